extends RefCounted
## What a shot and a blast do to a world, with the figures of Spall's own runtime.

const Blow := preload("blow.gd")
const Constants := preload("constants.gd")
const Queries := preload("queries.gd")
const World := preload("world.gd")

## The speed of the pieces from the usual shot, and from the centre of a blast, in m/s.
static var SHOT_SPEED := Constants.figure("SHOT_SPEED")
static var BLAST_SPEED := Constants.figure("BLAST_SPEED")
## A blast that names no damage leaves this many joules in a cubic metre at its centre, and this share at its rim.
static var BLAST_DENSITY := Constants.figure("BLAST_DENSITY")
static var RIM_SHARE := Constants.figure("RIM_SHARE")
## A blast pushes what lies within this many radii.
static var PUSH_REACH := Constants.figure("PUSH_REACH")
## Its impulse on a square metre at the centre, in N·s for each metre of radius.
static var BLAST_PRESSURE := Constants.figure("BLAST_PRESSURE")
static var LEAST_FORCE := Constants.figure("LEAST_FORCE")
static var MOST_FORCE := Constants.figure("MOST_FORCE")
static var OFF_CENTER := Constants.figure("OFF_CENTER")
static var SHOT_IMPULSE := Constants.figure("SHOT_IMPULSE")


static func shoot(world: World, from: Vector3, toward: Vector3, impulse: float, damage: float, reach: float) -> void:
	var direction := from.direction_to(toward)
	var hit := world.queries.raycast(from, direction, reach) if direction else null
	if not hit:
		return
	var blow := Blow.new(&"shot", hit.point, direction, minf(SHOT_SPEED * sqrt(impulse / SHOT_IMPULSE), BLAST_SPEED))
	blow.damage = damage
	blow.impulse = impulse
	world.dust.puff(hit.point, -direction, 0.15)
	if hit.part != Queries.NO_PART:
		world.damage.strike(hit.part, blow)
		var island := world.bodies.island_of(hit.part)
		if island:
			world.push(hit.part, hit.point, direction * minf(impulse, BLAST_SPEED * island.mass))
	elif hit.object:
		world.damage.strike_scenery(hit.object, blow)


## A negative [param damage] breaks concrete throughout the radius.
static func blast(world: World, center: Vector3, radius: float, damage: float) -> void:
	var density := BLAST_DENSITY if damage < 0.0 else damage / (4.0 / 3.0 * PI * radius ** 3)
	var force := clampf(sqrt(density / BLAST_DENSITY), LEAST_FORCE, MOST_FORCE)
	var strength_at := func(apart: float) -> float: return force * maxf(1.0 - apart / (PUSH_REACH * radius), 0.0) ** 2

	var blows: Dictionary[int, Blow] = {}
	for hit in world.queries.parts_near(center, PUSH_REACH * radius, radius):
		var asset := hit.object.asset
		var row := hit.part - hit.object.first_part
		var middle := world.bodies.pose_of(hit.part) * asset.centroids[row]
		var side := minf(asset.boxes[row].get_volume() ** (1.0 / 3.0), 2.0 * radius)
		var speed: float = BLAST_SPEED * strength_at.call((middle.distance_to(center) + hit.distance) / 2.0)
		var blow := Blow.new(&"blast", hit.point, center.direction_to(hit.point if hit.distance > 1e-4 else middle), speed)
		if hit.distance <= radius:
			blow.damage = density * (1.0 - (1.0 - RIM_SHARE) * hit.distance / radius) * asset.volumes[row]
		blow.impulse = BLAST_PRESSURE * radius * side * side * strength_at.call(hit.distance)
		blow.blast_center = center
		blow.blast_radius = radius
		blows[hit.part] = blow

	world.dust.puff(center, Vector3.UP, radius)
	world.rubble.scatter(center, func(apart: float) -> float: return BLAST_SPEED * strength_at.call(apart))
	for part in blows:
		world.damage.strike(part, blows[part])

	# What the blast has cut loose is pushed too, but no faster than its own pieces fly.
	world.settle()
	var spare: Dictionary[RigidBody3D, float] = {}
	for part in blows:
		var island := world.bodies.island_of(part)
		if island:
			var blow := blows[part]
			var impulse := minf(blow.impulse, spare.get_or_add(island, blow.speed * island.mass))
			spare[island] -= impulse
			var middle := island.global_transform * island.center_of_mass
			world.push(part, middle.lerp(blow.point, OFF_CENTER), blow.direction * impulse)
