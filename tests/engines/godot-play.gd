extends SceneTree
## Plays each run of res://runs.json through the add-on's public calls, and prints what happened.

const SIGNALS := ["part_broken", "collapsed", "dented", "blasted", "removed", "repaired", "signal_fired", "take_finished"]


## A game's character, who keeps walking one way.
class Walker extends CharacterBody3D:
	var pace: Vector3
	var highest := -INF

	func _init() -> void:
		var feet := CollisionShape3D.new()
		feet.shape = CapsuleShape3D.new()
		feet.position.y = 1.0
		add_child(feet)

	func _physics_process(seconds: float) -> void:
		velocity = pace + Vector3.UP * (0.0 if is_on_floor() else velocity.y - 9.81 * seconds)
		move_and_slide()
		if is_on_floor():
			highest = maxf(highest, position.y)


func _initialize() -> void:
	await process_frame
	var results := {}
	var runs: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://runs.json"))
	for name: String in runs:
		results[name] = await _play(runs[name])
	print("RESULT ", JSON.stringify(results))
	quit()


func _play(run: Dictionary) -> Dictionary:
	var level: Node3D = load(run.scene).instantiate()
	level.position = _vector(run.get("position", [0, 0, 0]))
	level.rotation.y = run.get("turn", 0.0)
	var result := {"events": [], "peakRubble": 0, "looks": []}
	for name: String in SIGNALS:
		level.connect(name, func(...details: Array) -> void: result.events.append([name] + details))
	if run.get("earlier"):
		level.baked = _as_first_released(level.baked)
	root.add_child(level)
	var actions: Array = run.actions.duplicate()
	for tick in roundi(run.seconds * Engine.physics_ticks_per_second):
		while actions and actions[0].at * Engine.physics_ticks_per_second <= tick + 0.5:
			_act(level, actions.pop_front(), result)
		await physics_frame
		result.peakRubble = maxi(result.peakRubble, level.rubble_count())
	result.merge(_look(level))
	result.labels = level.labels.values().map(func(label: Dictionary) -> Array: return [label.id, label.get("name")])
	level.free()
	return result


## Without all that exports have gained since.
func _as_first_released(baked: Resource) -> Resource:
	var earlier := ResourceLoader.load(baked.resource_path, "", ResourceLoader.CACHE_MODE_IGNORE)
	var data: Dictionary = earlier.unpack()
	data.erase("hinges")
	for key in ["heaps", "stubs", "hinges", "moving"]:
		data.take.erase(key)
	return earlier


func _act(level: Node3D, action: Dictionary, result: Dictionary) -> void:
	var at := func(key: String) -> Vector3: return level.to_global(_vector(action[key]))
	match action.type:
		"shot":
			level.shoot(at.call("from"), at.call("toward"), action.get("impulse", 10.0), action.get("damage", 2000.0))
		"blast":
			if "damage" in action:
				level.blast(at.call("center"), action.get("radius", 2.0), action.damage)
			else:
				level.callv("blast", [at.call("center")] + ([action.radius] if "radius" in action else []))
		"remove", "demolish":
			level.call(action.type, action.object)
		"repair":
			level.repair(action.object, action.get("amount", 1.0))
		"signal":
			level.fire_signal(action.signal)
		"take":
			level.play_take()
		"look":
			result.looks.append(_look(level))
		"probe":
			result.get_or_add("probes", []).append(action.points.map(_floor_under.bind(level)))
		"walk":
			var walker := Walker.new()
			walker.position = _vector(action.from)
			walker.pace = level.basis * _vector(action.pace)
			level.add_child(walker)
		"drop":
			var ball := RigidBody3D.new()
			ball.add_child(CollisionShape3D.new())
			ball.get_child(0).shape = SphereShape3D.new()
			ball.position = _vector(action.from)
			level.add_child(ball)


## The heights at which a physics ray and a shot, both straight down, stop.
func _floor_under(point: Array, level: Node3D) -> Array:
	var from := level.to_global(_vector(point))
	var hit := level.get_world_3d().direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(from, from + 99 * Vector3.DOWN))
	return [level.to_local(hit.position).y, level.to_local(level.raycast(from, from + Vector3.DOWN).point).y]


## Reports by id, the height of all that is drawn, the rods of rebar, and where the game's own bodies are.
func _look(level: Node3D) -> Dictionary:
	var look := {"objects": {}, "top": 0.0, "rods": 0, "rubble": level.rubble_count(), "balls": []}
	for id: String in level.labels:
		var report: Dictionary = level.report(id)
		if report.get("center") != null:
			report.center = _numbers(level.to_local(report.center))
			report.erase("bounds")
		look.objects[id] = report
	for mesh: MeshInstance3D in level.find_children("*", "MeshInstance3D", true, false):
		if mesh.mesh.get_surface_count() > 0:
			look.top = maxf(look.top, (mesh.global_transform * mesh.get_aabb()).end.y - level.position.y)
	for rods: MultiMeshInstance3D in level.find_children("*", "MultiMeshInstance3D", true, false):
		look.rods += rods.multimesh.instance_count
	look.climbs = level.get_children().map(func(body: Node3D) -> Variant: return body.get("highest"))
	look.balls = level.get_children().map(func(ball: Node3D) -> Array: return _numbers(ball.position))
	return look


func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func _numbers(vector: Vector3) -> Array:
	return [vector.x, vector.y, vector.z]
