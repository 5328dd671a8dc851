extends Node3D
## One running level: its structure, and the bodies, rubble and rebar that follow it.

const Asset := preload("asset.gd")
const BakedLevel := preload("baked_level.gd")
const Blow := preload("blow.gd")
const Bodies := preload("bodies.gd")
const Constants := preload("constants.gd")
const Damage := preload("damage.gd")
const Dust := preload("dust.gd")
const Heaps := preload("heaps.gd")
const Hinges := preload("hinges.gd")
const LevelObject := preload("level_object.gd")
const Queries := preload("queries.gd")
const Rebar := preload("rebar.gd")
const Rubble := preload("rubble.gd")
const Structure := preload("structure.gd")
const Support := preload("support.gd")

## A push that would give frozen wreckage less speed than this, in m/s, leaves it frozen.
const THAW_SPEED := 0.2

static var DEMOLITION_SPEED := Constants.figure("DEMOLITION_SPEED")

var objects: Array[LevelObject]
var structure: Structure
var support: Support
var bodies: Bodies
var queries: Queries
var damage: Damage
var rubble: Rubble
var rebar: Rebar
var hinges: Hinges
var heaps: Heaps
var dust := Dust.new()

## Each is a part, a point and an impulse, for the body that the part will have once the world has settled.
var _pushes: Array[Array]


func _init(baked: BakedLevel, layer: int, mask: int, rubble_layer: int) -> void:
	var data := baked.unpack()
	var assets: Array[Asset] = []
	for fields: Dictionary in data.assets:
		assets.append(Asset.new(fields.merged({"meshes": baked.meshes, "materials": baked.materials})))
	for fields: Dictionary in data.objects:
		objects.append(LevelObject.new(fields.merged({"asset": assets[fields.asset_index]})))
	structure = Structure.new(data.structure)
	support = Support.new(structure)
	bodies = Bodies.new(objects, structure, support)
	bodies.layer = layer
	bodies.mask = mask
	heaps = Heaps.new(layer)
	queries = Queries.new(bodies, heaps, data.ground_plane)
	damage = Damage.new(structure, support, bodies)
	rubble = Rubble.new(data, bodies, dust, rubble_layer)
	rebar = Rebar.new(structure, bodies)
	hinges = Hinges.new(data.get("hinges", []), structure, bodies)
	damage.breaking.connect(rubble.break_up)
	damage.spilled.connect(rubble.spill)
	for child: Node in [bodies, rubble, rebar, hinges, heaps, dust]:
		add_child(child)


func step(seconds: float) -> void:
	damage.spill(seconds)
	settle()
	for each in _pushes:
		var island := bodies.island_of(each[0])
		if island:
			island.freeze = island.freeze and each[2].length() < THAW_SPEED * island.mass
			island.apply_impulse(each[2], each[1] - island.global_position)
	_pushes.clear()
	rubble.step(seconds)


func push(part: int, point: Vector3, impulse: Vector3) -> void:
	_pushes.append([part, point, impulse])


## Lets fall what has lost its support. [param placed] gives new islands a pose, at which they sleep.
func settle(placed: Dictionary[int, Transform3D] = {}) -> void:
	support.settle()
	if not structure.stale_objects and not structure.stale_islands:
		return
	var changing := bodies.changing_objects()
	for object in changing:
		rebar.untie(object)
	hinges.untie()
	var vacated := bodies.rebuild(placed)
	hinges.tie()
	for object in changing:
		rebar.tie(object)
	if not placed:
		_wake(vacated)


## Bedrock and unbreakable parts go too: this asks what would happen without the object.
func remove(object: LevelObject) -> void:
	for part: int in object.parts():
		if not structure.is_broken(part):
			support.take_out(part, &"unsupported")
	rubble.clear(object.parts())
	if object.asset.scenery_mesh >= 0:
		set_razed(object, not object.asset.building.is_empty())


func demolish(object: LevelObject) -> void:
	if object.unbreakable:
		return
	set_razed(object, not object.asset.building.is_empty())
	for part: int in object.parts():
		damage.shatter(part, damage.outward_blow(part, DEMOLITION_SPEED, &"demolish"))


func set_razed(object: LevelObject, razed: bool) -> void:
	if object.razed != razed:
		object.razed = razed
		structure.stale_objects[objects.find(object)] = true
	if razed:
		_cut_footings(object)


## Lets go of all that stands on scenery which is gone.
func cut_razed_footings() -> void:
	for object in objects:
		if object.razed:
			_cut_footings(object)


## Restores supports before what they carry, so that a partial repair stands.
func repair(mended: Array[LevelObject], amount: float) -> void:
	var parts := []
	for object in mended:
		parts.append_array(object.parts())
	var lost := parts.filter(func(part: int) -> bool: return structure.holders[part] != Structure.STANDING)
	lost.sort_custom(func(a: int, b: int) -> bool: return [structure.depths[a], a] < [structure.depths[b], b])
	var restored := lost.slice(0, ceili(amount * lost.size() - 1e-9))
	for part: int in restored:
		if not structure.is_broken(part):
			# Fallen cladding goes home with the last part that it hung on.
			restored.append_array(support.take_out(part, &"unsupported"))
	# Islands must let go of these parts while they are still broken.
	settle()
	for part: int in restored:
		structure.set_holder(part, Structure.STANDING)
	for part: int in restored:
		support.loosen(part, &"unsupported")
	for part: int in restored + parts if amount >= 1.0 else restored:
		for bond in structure.bonds_of(part):
			if structure.holder_across(bond, part) == Structure.STANDING:
				structure.cut[bond] = 0
	for part: int in parts:
		structure.damage[part] *= 1.0 - amount
	rubble.clear(restored)
	hinges.mend(restored)
	_wake(heaps.sweep(_is_whole))
	for object in mended:
		set_razed(object, object.razed and amount == 0.0)
		if object.stubs and amount > 0.0:
			object.stubs.clear()
			object.parts().map(structure.mark_stale)
		if object.dents:
			object.dents.ease_out(amount)
			object.dents = object.dents if amount < 1.0 else null
			structure.mark_stale(object.first_part)
	cut_razed_footings()
	settle()


func _wake(places: Array[AABB]) -> void:
	for place in places:
		rubble.wake(place)
		for held: Bodies.Held in bodies.islands.values():
			if (held.body.sleeping or held.body.freeze) and held.world_bounds().intersects(place):
				held.body.freeze = false
				held.body.sleeping = false


func _is_whole(object: int) -> bool:
	return not objects[object].parts().any(structure.is_broken)


func _cut_footings(object: LevelObject) -> void:
	for bond in object.footings:
		if not structure.cut[bond]:
			structure.cut[bond] = 1
			support.loosen(structure.bond_a[bond], &"unsupported")
