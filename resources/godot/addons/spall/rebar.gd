extends Node3D
## The stretches of steel bar that no cell hides: drawn, and tying a pillar's pieces together.

const Bodies := preload("bodies.gd")
const Constants := preload("constants.gd")
const LevelObject := preload("level_object.gd")
const Structure := preload("structure.gd")

## In metres: how far a torn bar sticks out, and how much concrete a bar pulls free of at a crack with no width.
static var STUB_LENGTH := Constants.figure("STUB_LENGTH")
static var LEAST_FREE_LENGTH := Constants.figure("LEAST_FREE_LENGTH")
const RODS := 8


## A bare stretch. Its ends are in the level's space at rest, each on its own holder.
class Stretch:
	var lower: int
	var upper: int
	var from: Vector3
	var to: Vector3
	## The way in which it buckles.
	var outward: Vector3


class Bars:
	var stretches: Array[Stretch]
	var joints: Array[RID]
	var rods := MultiMeshInstance3D.new()


var _structure: Structure
var _bodies: Bodies
var _bars: Dictionary[LevelObject, Bars]
var _rod := CylinderMesh.new()
## What standing ends are tied to.
var _anchor := StaticBody3D.new()


func _init(structure: Structure, bodies: Bodies) -> void:
	_structure = structure
	_bodies = bodies
	add_child(_anchor)
	var steel := StandardMaterial3D.new()
	steel.albedo_color = Color.hex(Constants.code("BAR_COLOR") << 8 | 0xff)
	steel.metallic = Constants.figure("BAR_METALNESS")
	steel.roughness = Constants.figure("BAR_ROUGHNESS")
	_rod.material = steel
	_rod.height = 1.0
	_rod.top_radius = 1.0
	_rod.bottom_radius = 1.0
	_rod.radial_segments = 7
	_rod.rings = 0


func _process(_seconds: float) -> void:
	for object in _bars:
		for stretch in _bars[object].stretches:
			if _is_moving(stretch.lower) or _is_moving(stretch.upper):
				_draw(object)
				break


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for bars: Bars in _bars.values():
			bars.joints.map(PhysicsServer3D.free_rid)


func untie(object: LevelObject) -> void:
	if object in _bars:
		_bars[object].joints.map(PhysicsServer3D.free_rid)
		_bars[object].rods.free()
		_bars.erase(object)


func tie(object: LevelObject) -> void:
	var stretches: Array[Stretch] = []
	for bar in object.asset.bars:
		stretches.append_array(_stretches_of(bar, object))
	if not stretches:
		return
	var bars := Bars.new()
	_bars[object] = bars
	bars.stretches = stretches
	for stretch in stretches:
		if stretch.lower != stretch.upper:
			bars.joints.append(_tether(stretch))
	bars.rods.multimesh = MultiMesh.new()
	bars.rods.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	bars.rods.multimesh.mesh = _rod
	bars.rods.multimesh.instance_count = RODS * stretches.size()
	add_child(bars.rods)
	_draw(object)


func _stretches_of(bar: Dictionary, object: LevelObject) -> Array[Stretch]:
	var stretches: Array[Stretch] = []
	var cells: PackedInt32Array = bar.cells
	var from: Vector3 = bar.from
	var to: Vector3 = bar.to
	var tethered := object.asset.tethered
	var stub := STUB_LENGTH / from.distance_to(to)
	var outward := object.pose.basis * (Vector3(from.x, 0, from.z).normalized() if tethered else Vector3.BACK)
	var add := func(lower: int, start: float, upper: int, end: float) -> void:
		var stretch := Stretch.new()
		stretch.lower = lower
		stretch.upper = upper
		stretch.from = object.pose * from.lerp(to, start)
		stretch.to = object.pose * from.lerp(to, end)
		stretch.outward = outward
		stretches.append(stretch)

	# The holder that last gripped the bar, and where it let go, as a share of the bar's length.
	var last := Structure.STANDING if tethered and _is_rooted(object.first_part + cells[0]) else Structure.BROKEN
	var left := 0.0
	var is_held := false
	for index in cells.size():
		var holder := _structure.holders[object.first_part + cells[index]]
		if holder == Structure.BROKEN:
			continue
		var entry: float = bar.spans[2 * index]
		var is_bare := entry - left > 1e-4
		if last != Structure.BROKEN and (holder == last or tethered):
			if is_bare or holder != last:
				add.call(last, left, holder, entry)
		elif is_bare:
			# A wall's light mesh tears between two bodies.
			add.call(holder, left if tethered else maxf(entry - stub, left), holder, entry)
			if last != Structure.BROKEN:
				add.call(last, left, last, minf(left + stub, entry))
		last = holder
		left = bar.spans[2 * index + 1]
		is_held = true
	if is_held and left < 1.0 - 1e-4:
		add.call(last, left, last, 1.0 if tethered else minf(left + stub, 1.0))
	return stretches


func _is_rooted(cell: int) -> bool:
	for bond in _structure.bonds_of(cell):
		if _structure.bond_b[bond] == Structure.GROUND:
			return true
	return false


func _is_moving(holder: int) -> bool:
	var held: Bodies.Held = _bodies.islands.get(holder)
	return held and not held.body.sleeping and not held.body.freeze


## Godot has no rope, so the upper end is free within a box about the lower one, as tall as the bare steel allows.
func _tether(stretch: Stretch) -> RID:
	var length := maxf(stretch.from.distance_to(stretch.to), LEAST_FREE_LENGTH)
	var along := stretch.from.direction_to(stretch.to) if length > LEAST_FREE_LENGTH else Vector3.UP
	var frame := Basis(Quaternion(Vector3.UP, along))
	var joint := PhysicsServer3D.joint_create()
	PhysicsServer3D.joint_make_generic_6dof(
		joint,
		_body_of(stretch.lower), Transform3D(frame, stretch.from),
		_body_of(stretch.upper), Transform3D(frame, stretch.to),
	)
	PhysicsServer3D.joint_disable_collisions_between_bodies(joint, false)
	for axis: Vector3.Axis in [Vector3.AXIS_X, Vector3.AXIS_Y, Vector3.AXIS_Z]:
		var play := length if axis == Vector3.AXIS_Y else length / 2.0
		PhysicsServer3D.generic_6dof_joint_set_flag(joint, axis, PhysicsServer3D.G6DOF_JOINT_FLAG_ENABLE_ANGULAR_LIMIT, false)
		PhysicsServer3D.generic_6dof_joint_set_flag(joint, axis, PhysicsServer3D.G6DOF_JOINT_FLAG_ENABLE_LINEAR_LIMIT, true)
		PhysicsServer3D.generic_6dof_joint_set_param(joint, axis, PhysicsServer3D.G6DOF_JOINT_LINEAR_LOWER_LIMIT, -play)
		PhysicsServer3D.generic_6dof_joint_set_param(joint, axis, PhysicsServer3D.G6DOF_JOINT_LINEAR_UPPER_LIMIT, play)
	return joint


func _body_of(holder: int) -> RID:
	return (_bodies.islands[holder].body if holder in _bodies.islands else _anchor).get_rid()


## What length a bar has to spare goes into the first buckling mode.
func _draw(object: LevelObject) -> void:
	var multimesh := _bars[object].rods.multimesh
	var radius := object.asset.bar_radius
	var into := global_transform.affine_inverse()
	var index := 0
	for stretch in _bars[object].stretches:
		var lower := into * _bodies.motion_of(stretch.lower)
		var from := lower * stretch.from
		var to := into * _bodies.motion_of(stretch.upper) * stretch.to
		var spare := stretch.from.distance_squared_to(stretch.to) - from.distance_squared_to(to)
		var bulge := lower.basis * stretch.outward * sqrt(maxf(spare, 0.0)) / 2.0
		var start := from
		for rod in range(1, RODS + 1):
			var end := from.lerp(to, float(rod) / RODS) + bulge * sin(PI * rod / RODS) ** 2
			var along := start.direction_to(end) if start.distance_to(end) > 1e-5 else Vector3.UP
			var size := Basis.from_scale(Vector3(radius, start.distance_to(end) + radius, radius))
			multimesh.set_instance_transform(index, Transform3D(Basis(Quaternion(Vector3.UP, along)) * size, (start + end) / 2.0))
			start = end
			index += 1
