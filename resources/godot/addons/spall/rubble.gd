extends Node3D
## Loose pieces of broken parts, under one first-in-first-out budget. They push nothing but each other.

const Asset := preload("asset.gd")
const Blow := preload("blow.gd")
const Bodies := preload("bodies.gd")
const Constants := preload("constants.gd")
const Dust := preload("dust.gd")

static var GRAVITY := Constants.figure("GRAVITY")
static var SCATTER := Constants.figure("SCATTER")
static var LIFT := Constants.figure("LIFT")
static var FASTEST_SPIN := Constants.figure("FASTEST_SPIN")
static var STAGGER := Constants.figure("STAGGER")
static var LEAST_PUFF := Constants.figure("LEAST_PUFF")
static var MOST_PUFF := Constants.figure("MOST_PUFF")
static var LAUNCH_LEAN := Constants.figure("LAUNCH_LEAN")
static var SLOWEST_LAUNCH := Constants.figure("SLOWEST_LAUNCH")
static var FASTEST_LAUNCH := Constants.figure("FASTEST_LAUNCH")
static var BLAST_LAG := Constants.figure("BLAST_LAG")
## A piece shrinks away over this many seconds.
static var FADE_SECONDS := Constants.figure("FADE_SECONDS")

## A piece starts in a socket that it would jam in, so for this many seconds it passes through parts.
const CHUNK_GHOST := 0.5
const PIECE_GHOST := 0.15


class Piece extends RigidBody3D:
	var part: int
	var age := 0.0
	## In seconds. A chunk's is INF: it stays until it is repaired.
	var life: float
	var ghost_seconds := 0.0
	var look := MeshInstance3D.new()


## Those that are simulated, oldest first.
var moving: Array[Piece]

var _settings: Dictionary
var _cuts: Array
var _cut_meshes: Dictionary[Vector2i, Mesh]
var _bodies: Bodies
var _dust: Dust
var _layer: int
var _random := RandomNumberGenerator.new()
## How many more bodies this tick may make.
var _room: int


func _init(data: Dictionary, bodies: Bodies, dust: Dust, layer: int) -> void:
	_settings = data.rubble
	_cuts = data.cuts
	_bodies = bodies
	_dust = dust
	_layer = layer
	_random.seed = data.seed
	_room = _settings.budget


## Call it while the part is still on its holder.
func break_up(part: int, blow: Blow) -> void:
	var object := _bodies.object_of(part)
	var asset := object.asset
	var row := part - object.first_part
	var pose := _bodies.pose_of(part).translated_local(asset.centroids[row])
	var size := asset.boxes[row].get_longest_axis_size()
	var is_shot := blow.cause == &"shot"
	var way := -blow.direction if is_shot else blow.direction
	var chips := asset.materials[asset.insides[row]]
	var color := asset.dusts[row] if row < asset.dusts.size() else Color.WHITE
	_dust.puff(blow.point if is_shot else pose.origin, way, clampf(size, LEAST_PUFF, MOST_PUFF), chips, color)
	if asset.roles[row] == Asset.CHUNK:
		if blow.cause != &"demolish":
			_launch_chunk(part, pose, blow, size)
	elif asset.piece_counts[row] == 1:
		if _room > 0:
			_throw(_whole(part), pose, blow, way)
	elif asset.piece_counts[row] > 1:
		_cut(part, pose, blow, way)


func spill(bag: int) -> void:
	var object := _bodies.object_of(bag)
	var row := bag - object.first_part
	var sand := object.asset.materials[object.asset.insides[row]]
	_dust.puff(_bodies.pose_of(bag) * object.asset.centroids[row], Vector3.DOWN, 0.3, sand)


## Puts a broken chunk, with no simulation, where the bake found room for it beside its building.
func lay(part: int) -> void:
	var piece := _whole(part)
	piece.freeze = true
	add_child(piece)
	_rest(piece)


func step(seconds: float) -> void:
	_room = _settings.budget
	for index in range(moving.size() - 1, -1, -1):
		var piece := moving[index]
		piece.age += seconds
		if piece.age > piece.life:
			moving.pop_at(index).free()
		elif piece.age > piece.life - FADE_SECONDS:
			piece.look.transform = piece.look.transform.scaled(Vector3.ONE * maxf(1.0 - 2.0 * seconds / FADE_SECONDS, 0.1))
		elif piece.age > piece.ghost_seconds and piece.collision_mask == _layer:
			_make_solid(piece)


func clear(parts: Array) -> void:
	for piece: Piece in get_children():
		if piece.part in parts:
			moving.erase(piece)
			piece.free()


func wake(place: AABB) -> void:
	for piece in moving:
		if piece.sleeping and place.grow(0.5).has_point(piece.global_position):
			piece.sleeping = false


## [param speed_at] gives the speed that a blast adds at a distance from its centre.
func scatter(center: Vector3, speed_at: Callable) -> void:
	for piece in moving:
		var away := piece.global_position - center
		piece.linear_velocity += away.normalized() * speed_at.call(away.length())


func _whole(part: int) -> Piece:
	var object := _bodies.object_of(part)
	var row := part - object.first_part
	var piece := _piece(part, object.asset.shapes_of(row), object.asset.masses[row])
	piece.look.mesh = object.asset.mesh_of([row])
	piece.look.position = -object.asset.centroids[row]
	return piece


## Stretches a unit cube that was cut at export to the part's box, and shrinks it to the part's volume.
func _cut(part: int, pose: Transform3D, blow: Blow, way: Vector3) -> void:
	var object := _bodies.object_of(part)
	var asset := object.asset
	var row := part - object.first_part
	var index := 0
	while blow.cause == &"shot" and index + 1 < _cuts.size() and _cuts[index + 1].pieces.size() <= asset.piece_counts[row]:
		index += 1
	var pieces: Array = _cuts[index].pieces
	var filled: float = asset.volumes[row] / asset.boxes[row].get_volume() / _cuts[index].volume
	var turn := Basis(Vector3.UP, PI / 2.0 * _random.randi_range(0, 3))
	var stretch := Basis.from_scale(asset.boxes[row].size * minf(filled, 1.0) ** (1.0 / 3.0)) * turn
	for number in mini(pieces.size(), _room):
		var cut: Dictionary = pieces[number]
		var shape := Asset.convex_shape(Transform3D(stretch) * (cut.points as PackedVector3Array))
		var piece := _piece(part, [shape], asset.masses[row] / pieces.size())
		piece.look.mesh = _cut_mesh(Vector2i(index, number))
		piece.look.basis = stretch
		piece.look.material_override = asset.materials[asset.insides[row]]
		_throw(piece, pose.translated_local(stretch * cut.center), blow, way)


func _cut_mesh(key: Vector2i) -> Mesh:
	if key not in _cut_meshes:
		var mesh := ArrayMesh.new()
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, _cuts[key.x].pieces[key.y].arrays)
		_cut_meshes[key] = mesh
	return _cut_meshes[key]


## A chunk must jump out of the building, far enough to clear its own size.
func _launch_chunk(part: int, pose: Transform3D, blow: Blow, size: float) -> void:
	if _room <= 0:
		lay(part)
		return
	var object := _bodies.object_of(part)
	var outward := pose.origin - _bodies.pose_of(part) * object.asset.bounds.get_center()
	outward = (outward + 0.05 * size * _direction()).slide(Vector3.UP).normalized()
	var open := (LAUNCH_LEAN * outward - blow.direction).normalized() if blow.cause == &"shot" else outward
	var speed := _random.randf_range(SLOWEST_LAUNCH, FASTEST_LAUNCH) * sqrt(GRAVITY * size)
	speed += blow.speed / BLAST_LAG if blow.blast_radius else 0.0
	var piece := _whole(part)
	piece.life = INF
	piece.ghost_seconds = CHUNK_GHOST
	_spawn(piece, pose, (open + LAUNCH_LEAN * Vector3.UP) * speed, 2.0 * _direction())


func _throw(piece: Piece, pose: Transform3D, blow: Blow, way: Vector3) -> void:
	var seconds: float = _settings.blast_seconds if blow.cause == &"blast" else _settings.seconds
	piece.life = seconds * _random.randf_range(1.0 - STAGGER, 1.0)
	piece.ghost_seconds = 0.0 if blow.cause == &"blast" else PIECE_GHOST
	var velocity := (way + SCATTER * _direction() + LIFT * Vector3.UP) * blow.speed * _random.randf_range(0.5, 1.0)
	_spawn(piece, pose, velocity, _direction() * minf(3.0 * blow.speed, FASTEST_SPIN))


func _spawn(piece: Piece, pose: Transform3D, velocity: Vector3, spin: Vector3) -> void:
	if moving.size() >= _settings.budget:
		_retire(moving.pop_front())
	if piece.ghost_seconds > 0.0:
		piece.collision_layer = 0
		piece.collision_mask = _layer
	var carrier := _bodies.island_of(piece.part)
	piece.transform = global_transform.affine_inverse() * pose
	piece.linear_velocity = velocity + Bodies.velocity_at(carrier, pose.origin)
	piece.angular_velocity = spin + (carrier.angular_velocity if carrier else Vector3.ZERO)
	add_child(piece)
	moving.append(piece)
	_room -= 1


func _retire(piece: Piece) -> void:
	if is_finite(piece.life):
		piece.free()
		return
	var has_landed := piece.sleeping
	piece.freeze = true
	if not has_landed:
		_rest(piece)


func _rest(piece: Piece) -> void:
	var object := _bodies.object_of(piece.part)
	var row := piece.part - object.first_part
	piece.transform = (object.pose * object.asset.building.resting[row]).translated_local(object.asset.centroids[row])


func _piece(part: int, shapes: Array, mass: float) -> Piece:
	var piece := Piece.new()
	piece.part = part
	piece.mass = maxf(mass, 0.01)
	# So that sharp shards come to rest.
	piece.angular_damp = 1.0
	piece.add_child(piece.look)
	var holder := piece.create_shape_owner(piece)
	for shape: Shape3D in shapes:
		piece.shape_owner_add_shape(holder, shape)
	_make_solid(piece)
	return piece


func _make_solid(piece: Piece) -> void:
	piece.collision_layer = _layer if _settings.piles else 0
	piece.collision_mask = _bodies.mask | _bodies.layer | _layer


func _direction() -> Vector3:
	return Vector3(_random.randfn(), _random.randfn(), _random.randfn()).normalized()
