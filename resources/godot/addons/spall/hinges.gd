extends Node3D
## The level's hinges. Each ties the bodies that hold two parts, until one of the parts is broken.

const Bodies := preload("bodies.gd")
const Structure := preload("structure.gd")


class Hinge extends "record.gd":
	var entity: int
	## The part that turns, and the one that holds it, which may be the ground.
	var a: int
	var b: int
	## In the level's space at rest.
	var pivot: Vector3
	var axis: Vector3
	## In radians. Empty where it turns freely.
	var limits: Array[float]
	## The objects that it fits so closely that it must pass through them.
	var frame: PackedInt32Array

	var torn := false
	var joint: RID
	## The bodies that it was made for, by their instance ids.
	var made_for: Array

	func release() -> void:
		if joint:
			PhysicsServer3D.free_rid(joint)
		joint = RID()
		made_for = []


var _hinges: Array[Hinge]
var _structure: Structure
var _bodies: Bodies
## What standing ends are tied to.
var _anchor := StaticBody3D.new()


func _init(data: Array, structure: Structure, bodies: Bodies) -> void:
	_structure = structure
	_bodies = bodies
	add_child(_anchor)
	for fields: Dictionary in data:
		_hinges.append(Hinge.new(fields))


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for hinge in _hinges:
			hinge.release()


## Whether this holder hangs on a hinge.
func holds(holder: int) -> bool:
	for hinge in _hinges:
		if _is_working(hinge) and holder in [_holder_of(hinge.a), _holder_of(hinge.b)]:
			return true
	return false


## Tears all but these.
func keep_only(entities: PackedInt32Array) -> void:
	for hinge in _hinges:
		hinge.torn = hinge.entity not in entities


func mend(parts: Array) -> void:
	for hinge in _hinges:
		hinge.torn = hinge.torn and hinge.a not in parts


## Call it before bodies are replaced: a joint must not outlive one.
func untie() -> void:
	for hinge in _hinges:
		for part: int in [hinge.a, hinge.b]:
			var holder := _holder_of(part)
			if holder == Structure.BROKEN or holder in _structure.stale_islands:
				hinge.release()
		if not _is_working(hinge) or hinge.made_for != _ids_of(hinge):
			hinge.release()


func tie() -> void:
	for hinge in _hinges.filter(_is_working):
		var leaf := _body_of(hinge.a)
		if not hinge.joint:
			_make(hinge, leaf, _body_of(hinge.b))
		for object: int in hinge.frame:
			leaf.add_collision_exception_with(_bodies.standing[object].body)


func _make(hinge: Hinge, leaf: PhysicsBody3D, holder: PhysicsBody3D) -> void:
	# A Godot hinge turns about z. Its engines agree on limits only where they lie evenly about zero.
	var own := Transform3D(Basis(Quaternion(Vector3.BACK, hinge.axis)), hinge.pivot)
	var half := (hinge.limits[1] - hinge.limits[0]) / 2.0 if hinge.limits else PI
	var middle := hinge.limits[0] + half if hinge.limits else 0.0
	hinge.joint = PhysicsServer3D.joint_create()
	hinge.made_for = _ids_of(hinge)
	PhysicsServer3D.joint_make_hinge(hinge.joint, holder.get_rid(), own.rotated_local(Vector3.BACK, middle), leaf.get_rid(), own)
	PhysicsServer3D.joint_disable_collisions_between_bodies(hinge.joint, true)
	PhysicsServer3D.hinge_joint_set_flag(hinge.joint, PhysicsServer3D.HINGE_JOINT_FLAG_USE_LIMIT, half < PI)
	PhysicsServer3D.hinge_joint_set_param(hinge.joint, PhysicsServer3D.HINGE_JOINT_LIMIT_LOWER, -half)
	PhysicsServer3D.hinge_joint_set_param(hinge.joint, PhysicsServer3D.HINGE_JOINT_LIMIT_UPPER, half)


func _is_working(hinge: Hinge) -> bool:
	var ends := [_holder_of(hinge.a), _holder_of(hinge.b)]
	return not hinge.torn and ends[0] != ends[1] and Structure.BROKEN not in ends


func _holder_of(part: int) -> int:
	return Structure.STANDING if part == Structure.GROUND else _structure.holders[part]


func _body_of(part: int) -> PhysicsBody3D:
	var holder := _holder_of(part)
	return _bodies.islands[holder].body if holder in _bodies.islands else _anchor


func _ids_of(hinge: Hinge) -> Array:
	return [_body_of(hinge.a).get_instance_id(), _body_of(hinge.b).get_instance_id()]
