extends RefCounted
## Finds unbroken parts, standing or fallen, in world space. It uses the baked shapes, as Spall's own runtime does,
## and not the colliders, which are merged, rounded and a step late.

const Asset := preload("asset.gd")
const Bodies := preload("bodies.gd")
const Heaps := preload("heaps.gd")
const LevelObject := preload("level_object.gd")

## In place of a part, for scenery, heaps and the ground plane.
const NO_PART := -1
## Boxes are 32-bit, so they are tested this much larger, in metres.
const SLACK := 0.001


class Hit:
	var part := NO_PART
	## Null for a heap and the ground plane.
	var object: LevelObject
	var distance: float
	var point: Vector3


var _bodies: Bodies
var _heaps: Heaps
var _has_ground: bool


func _init(bodies: Bodies, heaps: Heaps, has_ground: bool) -> void:
	_heaps = heaps
	_bodies = bodies
	_has_ground = has_ground


## Null for a miss. [param direction] is a unit vector.
func raycast(origin: Vector3, direction: Vector3, reach: float) -> Hit:
	var hit := Hit.new()
	hit.distance = reach
	for held: Bodies.Held in _bodies.standing.values() + _bodies.islands.values():
		if held.world_bounds().grow(SLACK).intersects_ray(origin, direction) != null:
			for object in held.rows:
				var into := (held.body.global_transform * object.pose).affine_inverse()
				_cast(hit, object, held, into * origin, into.basis * direction)
	_offer(hit, null, NO_PART, _heaps.raycast(origin, direction))
	var ground := _bodies.global_transform * Plane.PLANE_XZ
	var landing: Variant = ground.intersects_ray(origin, direction)
	if _has_ground and landing != null and ground.is_point_over(origin):
		_offer(hit, null, NO_PART, origin.distance_to(landing))
	hit.point = origin + direction * hit.distance
	return hit if hit.distance < reach else null


## The parts within [param reach], nearest first. Beyond [param exact], a part's box stands in for it.
func parts_near(center: Vector3, reach: float, exact: float) -> Array[Hit]:
	var found: Array[Hit] = []
	for held: Bodies.Held in _bodies.standing.values() + _bodies.islands.values():
		if not held.world_bounds().grow(reach).has_point(center):
			continue
		for object in held.rows:
			var pose := held.body.global_transform * object.pose
			var local := pose.affine_inverse() * center
			for row in held.rows[object]:
				var point := local.clamp(object.asset.boxes[row].position, object.asset.boxes[row].end)
				if point.distance_to(local) <= exact:
					point = object.asset.nearest_point(row, local)
				if point.distance_to(local) < reach:
					var hit := Hit.new()
					hit.part = object.first_part + row
					hit.object = object
					hit.distance = point.distance_to(local)
					hit.point = pose * point
					found.append(hit)
	found.sort_custom(func(a: Hit, b: Hit) -> bool: return [a.distance, a.part] < [b.distance, b.part])
	return found


func report(objects: Array[LevelObject]) -> Dictionary:
	var found := {"parts": 0, "standing": 0, "dent": 0.0, "center": null, "bounds": null}
	var mass := 0.0
	var moment := Vector3.ZERO
	for object in objects:
		found.parts += object.asset.roles.size()
		found.dent = maxf(found.dent, object.dents.depth if object.dents else 0.0)
		for part: int in object.parts():
			if _bodies.is_broken(part):
				continue
			var row := part - object.first_part
			var pose := _bodies.pose_of(part)
			var box := pose * object.asset.boxes[row]
			found.standing += int(_bodies.island_of(part) == null)
			found.bounds = box if found.bounds == null else box.merge(found.bounds)
			mass += object.asset.masses[row]
			moment += pose * object.asset.centroids[row] * object.asset.masses[row]
			found.center = moment / mass
	return found


func _cast(hit: Hit, object: LevelObject, held: Bodies.Held, origin: Vector3, direction: Vector3) -> void:
	var asset := object.asset
	if object.has_scenery() and held.body is StaticBody3D:
		var triangles := asset.meshes[asset.scenery_mesh].generate_triangle_mesh()
		_offer(hit, object, NO_PART, Asset.raycast_triangles(triangles, origin, direction))
	for row in held.rows[object]:
		var part := object.first_part + row
		# A part that broke earlier in this tick is still on its body.
		if _bodies.is_broken(part):
			continue
		if asset.metal:
			_offer(hit, object, part, Asset.raycast_triangles(object.metal_target(), origin, direction))
		elif asset.boxes[row].grow(SLACK).intersects_ray(origin, direction) != null:
			_offer(hit, object, part, asset.raycast(row, origin, direction))


static func _offer(hit: Hit, object: LevelObject, part: int, distance: float) -> void:
	if distance < hit.distance:
		hit.object = object
		hit.part = part
		hit.distance = distance
