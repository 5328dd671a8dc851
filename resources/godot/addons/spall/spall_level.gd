@tool
class_name SpallLevel
extends Node3D
## A destructible level from Spall, live on Godot's physics.
##
## Points are in world space, and objects are named by their ids; a group's id means all that it holds. Actions run at
## the start of the next physics tick, so they are safe to call from anywhere. The node may be moved and turned before
## it enters the tree, but not scaled.

## [param role] is tile, cell, bag, shard, chunk or shell. [param cause] is shot, blast, collapse or demolish.
signal part_broken(object: String, role: StringName, part: int, point: Vector3, cause: StringName)
## The object has lost parts to an island. [param cause] is count or unsupported.
signal collapsed(object: String, cause: StringName)
## [param depth] is its deepest dent, in metres.
signal dented(object: String, depth: float)
## For a charge too.
signal blasted(center: Vector3, radius: float)
signal removed(object: String)
signal repaired(object: String)
## From a trigger or from [method fire_signal].
signal signal_fired(signal_name: String)
signal take_finished

const BakedLevel := preload("baked_level.gd")
const Blow := preload("blow.gd")
const Charges := preload("charges.gd")
const Constants := preload("constants.gd")
const LevelObject := preload("level_object.gd")
const Structure := preload("structure.gd")
const Take := preload("take.gd")
const Weapons := preload("weapons.gd")
const World := preload("world.gd")

## The .tres file of an exported level.
@export var baked: BakedLevel:
	set(level):
		baked = level
		if is_node_ready():
			_actions.append(_load)
## Whether to collide with the level's ground plane, if it has one. Turn it off to use your own floor.
@export var ground_plane := true
## The layers that parts and scenery are on.
@export_flags_3d_physics var collision_layer := 1
## The layers that islands and rubble land on, and that fire triggers.
@export_flags_3d_physics var collision_mask := 1
## Leave it out of other masks, and rubble pushes nothing.
@export_flags_3d_physics var rubble_layer := 1 << 19

## By id: the kind, name, parent, tags, properties and transform of everything that was placed.
var labels: Dictionary[String, Dictionary]

## Holds all that this node has made.
var _stage: Node3D
## Null while a take plays.
var _world: World
var _charges: Charges
## While it is, what was built to hang on a hinge comes loose with no collapse.
var _is_starting := false
var _actions: Array[Callable]
## Signals wait for the end of the tick, so that a listener finds the level settled.
var _events: Array[Callable]


func _ready() -> void:
	_load()


func _physics_process(seconds: float) -> void:
	while _actions:
		_actions.pop_front().call()
	if _world:
		_charges.step(seconds)
		_world.step(seconds)
	while _events:
		_events.pop_front().call()


## A ray that stops at the first unbroken part, or scenery, within [param reach]. In N·s, joules and metres.
func shoot(
	from: Vector3,
	toward: Vector3,
	impulse := Constants.figure("SHOT_IMPULSE"),
	damage := Constants.figure("SHOT_DAMAGE"),
	reach := INF,
) -> void:
	_act(func() -> void: Weapons.shoot(_world, from, toward, maxf(impulse, 0.0), damage, reach))


## Breaks parts in the radius, and pushes and dents what is near. With no damage given, it breaks concrete throughout.
func blast(center: Vector3, radius := Constants.figure("BLAST_RADIUS"), damage := -1.0) -> void:
	_act(_blast.bind(center, radius, damage))


## Takes the object away without a push.
func remove(object: String) -> void:
	_act(func() -> void:
		for each in _objects_under(object):
			_world.remove(each)
			_events.append(removed.emit.bind(each.id))
	)


## Breaks every part of the object.
func demolish(object: String) -> void:
	_act(func() -> void: _objects_under(object).map(_world.demolish))


## Restores that share of the object's broken or fallen parts, from the ground up, and of its dents.
func repair(object: String, amount := 1.0) -> void:
	_act(func() -> void:
		var objects := _objects_under(object)
		_world.repair(objects, clampf(amount, 0.0, 1.0))
		for each in objects:
			_events.append(repaired.emit.bind(each.id))
	)


## Starts the delay of the charges that wait for this signal.
func fire_signal(signal_name: String) -> void:
	_act(func() -> void:
		_charges.arm(signal_name)
		_events.append(signal_fired.emit.bind(signal_name))
	)


## Makes the level as it was exported, charges and triggers included. It stops a take.
func reset() -> void:
	_actions.append(_load)


func has_take() -> bool:
	return baked != null and "take" in baked.unpack()


## Plays the exported take from the intact level. Until it ends, parts do not collide and actions are ignored;
## then the ruin is live.
func play_take() -> void:
	if has_take():
		_actions.append(_start_take)
	else:
		push_error("Spall: this level has no take. Export it with one.")


## What a shot would hit, as its object ("" for the ground plane or a heap), part (-1 for none), point and distance; or empty.
func raycast(from: Vector3, toward: Vector3, reach := INF) -> Dictionary:
	var hit := _world.queries.raycast(from, from.direction_to(toward), reach) if _world and from != toward else null
	if not hit:
		return {}
	return {"object": hit.object.id if hit.object else "", "part": hit.part, "point": hit.point, "distance": hit.distance}


## How many parts it has, how many are standing, its deepest dent, and the center of mass and the bounds of what is
## unbroken, which are null where nothing is. Empty while a take plays.
func report(object: String) -> Dictionary:
	return _world.queries.report(_objects_under(object)) if _world else {}


## Around the intact level, in this node's space.
func bounds() -> AABB:
	return baked.unpack().get("bounds", AABB()) if baked else AABB()


## How many pieces of rubble are simulated now.
func rubble_count() -> int:
	return _world.rubble.moving.size() if _world else 0


func _load() -> void:
	if _stage:
		_stage.free()
	_world = null
	_stage = Node3D.new()
	add_child(_stage, false, Node.INTERNAL_MODE_BACK)
	var data := baked.unpack() if baked else {}
	if not data:
		return
	if Engine.is_editor_hint():
		_stage.add_child(baked.instantiate_preview())
		return
	labels.clear()
	for label: Dictionary in data.labels:
		labels[label.id] = label
	if ground_plane and data.ground_plane:
		_add_ground()
	_charges = Charges.new(data.labels, collision_mask)
	_charges.detonated.connect(_blast)
	_charges.triggered.connect(fire_signal)
	_stage.add_child(_charges)
	_add_world()
	_is_starting = true
	_world.settle()
	_is_starting = false


func _add_world() -> void:
	_world = World.new(baked, collision_layer, collision_mask | collision_layer, rubble_layer)
	_world.damage.breaking.connect(_on_breaking)
	_world.damage.dented.connect(_on_dented)
	_world.support.fell.connect(_on_fell)
	_stage.add_child(_world)


func _add_ground() -> void:
	var shape := CollisionShape3D.new()
	shape.shape = WorldBoundaryShape3D.new()
	var ground := StaticBody3D.new()
	ground.collision_layer = collision_layer | rubble_layer
	# Jolt's planes end a kilometre from their middle.
	ground.position = bounds().get_center().slide(Vector3.UP)
	ground.add_child(shape)
	_stage.add_child(ground)


func _start_take() -> void:
	var film := baked.instantiate_take() if _world else null
	if not film:
		return
	_world.free()
	_world = null
	# The take has the charges that need no signal in it.
	_charges.disarm()
	_stage.add_child(film)
	var player: AnimationPlayer = film.find_children("*", "AnimationPlayer", false, false)[0]
	player.animation_finished.connect(func(_name: StringName) -> void: _actions.push_front(_end_take.bind(film)))
	player.play(player.get_animation_list()[0])


func _end_take(film: Node) -> void:
	film.free()
	_add_world()
	Take.apply(baked.unpack().take, baked.take_meshes, _world)
	_events.assign([take_finished.emit])


func _act(action: Callable) -> void:
	_actions.append(func() -> void:
		if _world:
			action.call()
	)


func _blast(center: Vector3, radius: float, damage: float) -> void:
	if radius > 0.0:
		_events.append(blasted.emit.bind(center, radius))
		Weapons.blast(_world, center, radius, damage)


func _objects_under(id: String) -> Array[LevelObject]:
	if id not in labels:
		push_error("Spall: the level has no object with the id %s." % JSON.stringify(id))
	var named := _world.objects.filter(func(object: LevelObject) -> bool: return object.id == id)
	return named if named else _world.objects.filter(func(object: LevelObject) -> bool:
		var ancestor: Variant = object.id
		while ancestor != null and ancestor != id:
			ancestor = labels.get(ancestor, {}).get("parent")
		return ancestor != null
	)


func _on_breaking(part: int, blow: Blow) -> void:
	var object := _world.bodies.object_of(part)
	var role := Constants.role_name(object.asset.roles[part - object.first_part])
	_events.append(part_broken.emit.bind(object.id, role, part, blow.point, blow.cause))


func _on_dented(object: LevelObject) -> void:
	_events.append(dented.emit.bind(object.id, object.dents.depth))


func _on_fell(parts: Array, cause: StringName) -> void:
	var ids: Dictionary[String, bool] = {}
	for part: int in parts:
		var hangs := _is_starting and _world.hinges.holds(_world.structure.holders[part])
		if not hangs and not _world.structure.traits[part] & Structure.TRAIT_PROP:
			ids[_world.bodies.object_of(part).id] = true
	for id in ids:
		_events.append(collapsed.emit.bind(id, cause))
