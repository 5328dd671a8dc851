extends SceneTree
## Runs the demo scene and works it as a player does, by the steps of res://steps.json. Saves pictures beside it.


func _initialize() -> void:
	var demo: Node = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	var broken := []
	demo.get_node("Level").part_broken.connect(func(object: String, ..._details: Array) -> void: broken.append(object))
	root.add_child(demo)
	await process_frame
	var camera := root.get_camera_3d()
	# Software rendering is slow, so only the pictures are drawn.
	RenderingServer.render_loop_enabled = false
	for step: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://steps.json")):
		if "from" in step:
			camera.look_at_from_position(_vector(step.from), _vector(step.at))
		for target: Array in step.get("click", []):
			var click := InputEventMouseButton.new()
			click.button_index = MOUSE_BUTTON_LEFT
			click.pressed = true
			click.shift_pressed = step.get("shift", false)
			click.position = camera.unproject_position(_vector(target))
			root.push_input(click, true)
			await physics_frame
		if "key" in step:
			var press := InputEventKey.new()
			press.keycode = OS.find_keycode_from_string(step.key)
			press.pressed = true
			root.push_input(press)
		for tick in 2 + roundi(60 * step.get("wait", 0.0)):
			await physics_frame
		if "picture" in step:
			await process_frame
			RenderingServer.force_draw()
			root.get_texture().get_image().save_png("res://%s.png" % step.picture)
	print("RESULT ", JSON.stringify(broken))
	quit()


func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])
