extends RefCounted
## How parts answer blows, and what follows from a break.

## Before the part leaves its holder.
signal breaking(part: int, blow: Blow)
signal dented(object: LevelObject)
signal spilled(bag: int)

const Asset := preload("asset.gd")
const Blow := preload("blow.gd")
const Bodies := preload("bodies.gd")
const Constants := preload("constants.gd")
const Dents := preload("dents.gd")
const LevelObject := preload("level_object.gd")
const Structure := preload("structure.gd")
const Support := preload("support.gd")

## The speeds at which a crushed part, and one that has nothing left to hang on, come away, in m/s.
static var CRUSH_SPEED := Constants.figure("CRUSH_SPEED")
static var SHEDDING_SPEED := Constants.figure("SHEDDING_SPEED")
## A bag with this much damage, in joules, loses sand until it bursts.
static var HOLED := Constants.figure("HOLED")
## A bonded shard shares a bullet with those round it, over this many m².
static var BULLET_SPREAD := Constants.figure("BULLET_SPREAD")
static var PUFFS_A_SECOND := Constants.figure("PUFFS_A_SECOND")
static var SPILL_SPEED := Constants.figure("SPILL_SPEED")
static var SHOT_DAMAGE := Constants.figure("SHOT_DAMAGE")

var _structure: Structure
var _support: Support
var _bodies: Bodies
var _spilling: Array[int]
## A rule is breaking parts, so those breaks need not set it off again.
var _following := false


func _init(structure: Structure, support: Support, bodies: Bodies) -> void:
	_structure = structure
	_support = support
	_bodies = bodies
	support.crumbled.connect(crumble)


func strike(part: int, blow: Blow) -> void:
	if _structure.is_broken(part):
		return
	var object := _bodies.object_of(part)
	match object.asset.roles[part - object.first_part]:
		Asset.SHELL:
			_dent(object, blow)
		Asset.TILE when blow.cause == &"shot":
			for tile in _tiles_around(part, blow.point):
				_wear(tile, blow)
		Asset.SHARD when blow.cause == &"shot" and _structure.has_bond(part):
			_wear(part, blow, _share_of_bullet(object, part, blow))
		Asset.BAG:
			_wear(part, blow)
			if part not in _spilling:
				_spilling.append(part)
		_:
			_wear(part, blow)


## The blow goes to the nearest of the object's parts.
func strike_scenery(object: LevelObject, blow: Blow) -> void:
	var asset := object.asset
	var point := (_bodies.global_transform * object.pose).affine_inverse() * blow.point
	var nearest := -1
	var least := asset.bounds.size.length()
	for row in asset.roles.size():
		if asset.boxes[row].grow(least).has_point(point) and not _structure.is_broken(object.first_part + row):
			var gap := asset.nearest_point(row, point).distance_to(point)
			if gap < least:
				nearest = row
				least = gap
	if nearest >= 0:
		_wear(object.first_part + nearest, blow)


## Breaks the part outright, unless it is unbreakable. Islands that follow name [param cause].
func shatter(part: int, blow: Blow, cause := &"unsupported") -> void:
	if _structure.is_broken(part) or _structure.unbreakable[part]:
		return
	breaking.emit(part, blow)
	for hanger in _support.take_out(part, cause):
		crumble(hanger)
	if not _following:
		_following = true
		_follow(part, blow)
		_following = false


func crumble(part: int) -> void:
	shatter(part, outward_blow(part, SHEDDING_SPEED))


## For a part that breaks because another did: it leaves outward from its object's upright axis.
func outward_blow(part: int, speed: float, cause := &"collapse") -> Blow:
	var object := _bodies.object_of(part)
	var centroid := object.asset.centroids[part - object.first_part]
	var pose := _bodies.pose_of(part)
	return Blow.new(cause, pose * centroid, pose.basis * Vector3(centroid.x, 0, centroid.z).normalized(), speed)


func spill(seconds: float) -> void:
	if not _spilling:
		return
	_spilling = _spilling.filter(func(bag: int) -> bool: return _structure.damage[bag] >= HOLED)
	for bag in _spilling:
		var blow := outward_blow(bag, SPILL_SPEED)
		var sand := maxf(_structure.strengths[bag] - SHOT_DAMAGE, HOLED)
		blow.damage = sand * seconds / _bodies.object_of(bag).asset.spill_seconds
		if randf() < PUFFS_A_SECOND * seconds:
			spilled.emit(bag)
		_wear(bag, blow)


## By the shard's area across the shot, which is taken from its box.
func _share_of_bullet(object: LevelObject, part: int, blow: Blow) -> float:
	var row := part - object.first_part
	var along := (_bodies.pose_of(part).basis.inverse() * blow.direction).normalized()
	var depth := (object.asset.boxes[row].size * along).length()
	return minf(object.asset.volumes[row] / depth / BULLET_SPREAD, 1.0)


func _wear(part: int, blow: Blow, share := 1.0) -> void:
	var strength := _structure.strengths[part]
	if _structure.is_broken(part) or blow.damage <= 0.0 or is_inf(strength):
		return
	_structure.damage[part] += share * blow.damage
	if _structure.damage[part] >= strength * (1.0 - 1e-9):
		shatter(part, blow)


func _dent(object: LevelObject, blow: Blow) -> void:
	var dents := object.dents if object.dents else Dents.new(object.asset)
	if not object.unbreakable and dents.strike(blow, _bodies.pose_of(object.first_part), object.toughness):
		object.dents = dents
		_structure.mark_stale(object.first_part)
		dented.emit(object)


## The tile that was hit, then the others of its face, on the same body, that are near the impact.
func _tiles_around(hit: int, point: Vector3) -> Array[int]:
	var object := _bodies.object_of(hit)
	var asset := object.asset
	var impact := _bodies.pose_of(hit).affine_inverse() * point
	var tiles: Array[int] = [hit]
	for row in asset.tile_centers.size():
		var tile := object.first_part + row
		if tile == hit or asset.tile_faces[row] != asset.tile_faces[hit - object.first_part]:
			continue
		if _structure.holders[tile] == _structure.holders[hit]:
			if asset.tile_centers[row].distance_to(impact) <= asset.pop_radius:
				tiles.append(tile)
	return tiles


func _follow(lost: int, blow: Blow) -> void:
	var object := _bodies.object_of(lost)
	if object.asset.shatters_whole:
		for part: int in object.parts():
			shatter(part, blow)
	elif object.asset.roles[lost - object.first_part] == Asset.CELL:
		for layer in object.asset.layers:
			if lost - object.first_part in layer.cells:
				_apply_count_rule(layer, object.first_part)


## A layer that has too few cells left is crushed, and its tiles pop.
func _apply_count_rule(layer: Dictionary, first_part: int) -> void:
	var left := 0
	for row: int in layer.cells:
		if not _structure.is_broken(first_part + row):
			if _structure.unbreakable[first_part + row]:
				return
			left += 1
	if left <= layer.too_few:
		for row: int in layer.cells + layer.tiles:
			shatter(first_part + row, outward_blow(first_part + row, CRUSH_SPEED), &"count")
