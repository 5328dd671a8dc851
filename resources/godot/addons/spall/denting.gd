extends RefCounted
## One hit on a deformable's skeleton: position-based cloth that takes each step's shape as its new rest.

const Blow := preload("blow.gd")
const Constants := preload("constants.gd")
const Metal := preload("metal.gd")

## In metres, for a hit of strength 1. Metal springs back from a blast weaker than CRUSH_YIELD.
static var SHOT_DEPTH := Constants.figure("SHOT_DEPTH")
static var CRUSH_DEPTH := Constants.figure("CRUSH_DEPTH")
static var CRUSH_YIELD := Constants.figure("CRUSH_YIELD")
## In spacings of the skeleton.
static var SHOT_RADIUS := Constants.figure("SHOT_RADIUS")
static var BLUNT_RADIUS := Constants.figure("BLUNT_RADIUS")
static var SLACK_RADIUS := Constants.figure("SLACK_RADIUS")
static var LEAST_DEPTH := Constants.figure("LEAST_DEPTH")
## Beyond this share of the way across, the object stays put, or a hard hit would shift it and not dent it.
static var FAR_SIDE := Constants.figure("FAR_SIDE")
## A dent is at least this many times as wide, from its middle, as it is deep.
static var SPREAD := Constants.figure("SPREAD")
## The stiffness and the hardness at which half of a step's bending or stretching is undone.
static var HALF_STIFFNESS := Constants.figure("HALF_STIFFNESS")
static var HALF_HARDNESS := Constants.figure("HALF_HARDNESS")
## As multiples of the skeleton's travel.
static var DEEPEST_SHOT := Constants.figure("DEEPEST_SHOT")
static var DEEPEST_CRUSH := Constants.figure("DEEPEST_CRUSH")
static var WIDEST_BLAST := Constants.figure("WIDEST_BLAST")
static var LIMIT_PASSES := int(Constants.figure("LIMIT_PASSES"))
static var OVERSHOOT := Constants.figure("OVERSHOOT")

const STEPS := 3

var _metal: Metal
var _points: PackedVector3Array
## The push on each point that is free to move, and the first end of each edge that has such a point.
var _pushes: Dictionary[int, Vector3]
var _edges: PackedInt32Array


## [param into] takes the blow to asset space.
func _init(metal: Metal, offsets: PackedVector3Array, blow: Blow, into: Transform3D, toughness: float) -> void:
	_metal = metal
	var direction := into.basis * blow.direction
	var depth := _depth_of(blow, direction, toughness)
	if depth <= LEAST_DEPTH * metal.spacing:
		return
	var middle := into * blow.point
	var farthest := 0.0
	var deepest := 0.0
	for point in offsets.size():
		_points.append(metal.points[point] + offsets[point])
		farthest = maxf(farthest, _points[point].distance_to(middle))
		deepest = maxf(deepest, (_points[point] - middle).dot(direction))
	var least := SHOT_RADIUS * metal.spacing
	var radius := maxf(BLUNT_RADIUS * metal.spacing if blow.blast_radius else least, SPREAD * depth)
	radius = maxf(radius, minf(blow.blast_radius / 2.0, WIDEST_BLAST * metal.travel[metal.travel.max_axis_index()]))
	var outer := minf(radius + SLACK_RADIUS * metal.spacing, maxf(FAR_SIDE * farthest, least))
	for point in offsets.size():
		var away := _points[point] - middle
		if metal.pinned[point] or away.length() > outer or away.dot(direction) > maxf(FAR_SIDE * deepest, least):
			continue
		var nearness := maxf(1.0 - away.length_squared() / minf(radius, outer) ** 2, 0.0)
		var way := (into * blow.blast_center).direction_to(_points[point]) if blow.blast_radius else direction
		_pushes[point] = way * depth * nearness * nearness
	for end in range(0, metal.edges.size(), 2):
		if metal.edges[end] in _pushes or metal.edges[end + 1] in _pushes:
			_edges.append(end)


## Changes the offsets in place. False for a hit too weak to leave a mark.
func solve(offsets: PackedVector3Array) -> bool:
	for step in STEPS if _pushes else 0:
		var before := _points.duplicate()
		for point in _pushes:
			_points[point] += _pushes[point] / STEPS
		_resist_bending(before, _metal.stiffness / (_metal.stiffness + HALF_STIFFNESS))
		_shorten(before, 1.0, _metal.hardness / (_metal.hardness + HALF_HARDNESS))
	for turn in LIMIT_PASSES:
		if not _shorten(_metal.points, 1.0 + _metal.max_stretch, OVERSHOOT):
			break
	for point in _pushes:
		var offset := _points[point] - _metal.points[point]
		offsets[point] = offset / maxf((offset / _metal.travel).length(), 1.0)
	return not _pushes.is_empty()


func _depth_of(blow: Blow, direction: Vector3, toughness: float) -> float:
	var impulse := minf(blow.impulse * (_metal.explosion_scale if blow.blast_radius else 1.0), _metal.max_impulse)
	var strength := impulse / _metal.resistance / maxf(toughness, 1e-6)
	var unheld := CRUSH_DEPTH * maxf(strength - CRUSH_YIELD, 0.0) if blow.blast_radius else SHOT_DEPTH * sqrt(strength)
	var most := (DEEPEST_CRUSH if blow.blast_radius else DEEPEST_SHOT) * (direction * _metal.travel).length()
	return unheld * most / (unheld + most) if unheld > 0.0 else 0.0


## Draws each point's move toward the mean of its neighbours'.
func _resist_bending(before: PackedVector3Array, share: float) -> void:
	var sums := PackedVector3Array()
	var counts := PackedInt32Array()
	sums.resize(_points.size())
	counts.resize(_points.size())
	for end in _edges:
		var a := _metal.edges[end]
		var b := _metal.edges[end + 1]
		var shear := _points[b] - before[b] - _points[a] + before[a]
		sums[a] += shear
		sums[b] -= shear
		counts[a] += 1
		counts[b] += 1
	for point in _pushes:
		_points[point] += share * sums[point] / maxi(counts[point], 1)


## Takes [param share] of what each edge has beyond [param allowed] times its length in [param rest]. False if none had.
func _shorten(rest: PackedVector3Array, allowed: float, share: float) -> bool:
	var any := false
	for end in _edges:
		var a := _metal.edges[end]
		var b := _metal.edges[end + 1]
		var span := _points[b] - _points[a]
		var excess := span.length() - allowed * rest[a].distance_to(rest[b])
		if excess > 1e-6:
			any = true
			var pull := span.normalized() * share * excess / (int(a in _pushes) + int(b in _pushes))
			_points[a] += pull * int(a in _pushes)
			_points[b] -= pull * int(b in _pushes)
	return any
