extends Node3D
## The level's charges and triggers. Each works once.

signal detonated(center: Vector3, radius: float, damage: float)
signal triggered(signal_name: String)

var _waiting: Array[Dictionary]
## Each is the time at which a charge goes off, and the charge.
var _armed: Array[Array]
var _now := 0.0


## A trigger fires when a moving body on a layer of [param mask] enters it.
func _init(labels: Array, mask: int) -> void:
	for label: Dictionary in labels:
		if label.kind == "charge":
			_waiting.append(label)
		elif label.kind == "trigger":
			_add_trigger(label, mask)
	arm("")


## Starts the delay of the charges that wait for this signal.
func arm(signal_name: String) -> void:
	for charge: Dictionary in _waiting.duplicate():
		if charge.get("signal", "") == signal_name:
			_waiting.erase(charge)
			_armed.append([_now + charge.delay, charge])


func disarm() -> void:
	_armed.clear()


func step(seconds: float) -> void:
	for each: Array in _armed.duplicate():
		if each[0] < _now + seconds / 2.0:
			_armed.erase(each)
			detonated.emit(global_transform * each[1].transform.origin, each[1].radius, each[1].get("damage", -1.0))
	_now += seconds


func _add_trigger(label: Dictionary, mask: int) -> void:
	var box: AABB = label.box.abs()
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = box.size
	shape.position = box.get_center()
	var area := Area3D.new()
	area.transform = label.transform
	area.collision_layer = 0
	area.collision_mask = mask
	area.add_child(shape)
	area.body_entered.connect(_on_entered.bind(area, label.signal))
	add_child(area)


func _on_entered(body: Node3D, area: Area3D, signal_name: String) -> void:
	if (body is RigidBody3D or body is CharacterBody3D) and not area.is_queued_for_deletion():
		area.queue_free()
		triggered.emit(signal_name)
