extends Node3D
## A static body for the standing parts of each object, and a rigid body for each island.
## Each has its origin at the level's until it moves, and is replaced when its parts change.

const LevelObject := preload("level_object.gd")
const Structure := preload("structure.gd")
const Support := preload("support.gd")


## The parts of one holder, with their body.
class Held:
	var body: PhysicsBody3D
	## The rows that it has of each object.
	var rows: Dictionary[LevelObject, PackedInt32Array]
	## In the body's space.
	var bounds: AABB

	func world_bounds() -> AABB:
		return body.global_transform * bounds


var layer: int
var mask: int
## By object, and by island.
var standing: Dictionary[int, Held]
var islands: Dictionary[int, Held]

var _objects: Array[LevelObject]
var _structure: Structure
var _support: Support


func _init(objects: Array[LevelObject], structure: Structure, support: Support) -> void:
	_objects = objects
	_structure = structure
	_support = support
	for object in objects.size():
		structure.stale_objects[object] = true


func object_of(part: int) -> LevelObject:
	return _objects[_structure.object_of[part]]


func is_broken(part: int) -> bool:
	return _structure.is_broken(part)


## Null for a part that stands or is broken.
func island_of(part: int) -> RigidBody3D:
	var holder := _structure.holders[part]
	return islands[holder].body if holder in islands else null


## The level's space at rest, to world space.
func motion_of(holder: int) -> Transform3D:
	return islands[holder].body.global_transform if holder in islands else global_transform


## Asset space to world space.
func pose_of(part: int) -> Transform3D:
	return motion_of(_structure.holders[part]) * object_of(part).pose


static func velocity_at(body: RigidBody3D, point: Vector3) -> Vector3:
	if not body:
		return Vector3.ZERO
	return body.linear_velocity + body.angular_velocity.cross(point - body.global_transform * body.center_of_mass)


## The objects that [method rebuild] is about to give other bodies.
func changing_objects() -> Array[LevelObject]:
	var changing: Dictionary[LevelObject, bool] = {}
	for object in _structure.stale_objects:
		changing[_objects[object]] = true
	for island in _structure.stale_islands:
		if island in islands:
			for object in islands[island].rows:
				changing[object] = true
	return changing.keys()


## [param placed] gives new islands a pose, at which they sleep. Returns where bodies were taken away.
func rebuild(placed: Dictionary[int, Transform3D]) -> Array[AABB]:
	var old: Array[Held] = []
	for object in _structure.stale_objects:
		if object in standing:
			old.append(standing[object])
		standing[object] = _stand(_objects[object])
	var before := islands.duplicate()
	for island in _structure.stale_islands:
		if island in islands:
			old.append(islands[island])
		_support.islands[island] = _support.parts_of(island)
		if _support.islands[island]:
			var parent: Held = before.get(_support.parents.get(island, island))
			islands[island] = _float(_support.islands[island], parent, placed.get(island))
		else:
			islands.erase(island)
			_support.islands.erase(island)
	_support.parents.clear()
	_structure.stale_objects.clear()
	_structure.stale_islands.clear()

	var vacated: Array[AABB] = []
	for held in old:
		vacated.append(held.world_bounds().grow(0.1))
		held.body.free()
	return vacated


func _stand(object: LevelObject) -> Held:
	var held := Held.new()
	held.body = StaticBody3D.new()
	held.body.set_meta(&"spall_object", object.id)
	held.bounds = object.pose * object.asset.bounds
	held.rows[object] = PackedInt32Array()
	for part: int in object.parts():
		if _structure.holders[part] == Structure.STANDING:
			held.rows[object].append(part - object.first_part)
	_enter(held, true)
	return held


func _float(parts: Array, parent: Held, pose: Variant) -> Held:
	var held := Held.new()
	var body := RigidBody3D.new()
	var mass := 0.0
	var moment := Vector3.ZERO
	parts.sort()
	for part: int in parts:
		var object := object_of(part)
		var row := part - object.first_part
		var box := object.pose * object.asset.boxes[row]
		held.bounds = held.bounds.merge(box) if held.rows else box
		held.rows.get_or_add(object, PackedInt32Array()).append(row)
		mass += object.asset.masses[row]
		moment += object.pose * object.asset.centroids[row] * object.asset.masses[row]
	held.body = body
	body.set_meta(&"spall_object", object_of(parts[0]).id)
	body.mass = mass
	body.center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
	body.center_of_mass = moment / mass
	if parent:
		var whole := parent.body as RigidBody3D
		body.transform = whole.transform
		body.linear_velocity = velocity_at(whole, whole.global_transform * body.center_of_mass)
		body.angular_velocity = whole.angular_velocity
	if pose != null:
		body.transform = pose
	_enter(held, false)
	body.sleeping = pose != null
	return held


# Shapes come first: a body that is already in the world is built again for each.
func _enter(held: Held, stands: bool) -> void:
	held.body.collision_layer = layer
	held.body.collision_mask = 0 if stands else mask
	for object in held.rows:
		object.add_to(held.body, held.rows[object], stands)
	add_child(held.body)
