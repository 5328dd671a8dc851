# Prints what Godot's own glTF importer makes of pieces.glb and take.glb, with no add-on.
extends SceneTree


func import_glb(path: String) -> Node:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.append_from_file(path, state)
	var scene := document.generate_scene(state)
	root.add_child(scene)
	return scene


func describe_body(body: RigidBody3D) -> Dictionary:
	var shape: ConvexPolygonShape3D = body.find_children("*", "CollisionShape3D", true, false)[0].shape
	var points := Array(shape.points).map(func(point: Vector3) -> Array: return [point.x, point.y, point.z])
	return {"mass": body.mass, "points": points, "meshes": body.find_children("*", "MeshInstance3D", true, false).size()}


func top_of(scene: Node, pattern: String) -> float:
	var top := -INF
	for mesh: MeshInstance3D in scene.find_children(pattern, "MeshInstance3D", true, false):
		if mesh.scale.x < 0.5:
			continue
		for point in mesh.mesh.get_faces():
			top = maxf(top, (mesh.global_transform * point).y)
	return top


func _process(_delta: float) -> bool:
	var bodies := import_glb("res://pieces.glb").find_children("*", "RigidBody3D", true, false)
	var take := import_glb("res://take.glb")
	var player: AnimationPlayer = take.find_child("AnimationPlayer", true, false)
	var barrel: MeshInstance3D = take.find_child("barrel_piece_0", true, false)
	var moments := []
	player.play("Take")
	for seconds in [0.0, player.current_animation_length]:
		player.seek(seconds, true)
		var dent := barrel.get_blend_shape_value(barrel.get_blend_shape_count() - 1)
		moments.append({"top": top_of(take, "pillar_piece_*"), "dent": dent})
	print("RESULT ", JSON.stringify({"bodies": bodies.map(describe_body), "moments": moments}))
	return true
