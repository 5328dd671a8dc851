extends RefCounted
## Leaves a fresh world as the level's take leaves it.

const Dents := preload("dents.gd")
const Structure := preload("structure.gd")
const World := preload("world.gd")


## [param meshes] are the take's own. Earlier exports say nothing of heaps, stubs, hinges or motion.
static func apply(take: Dictionary, meshes: Array[Mesh], world: World) -> void:
	var structure := world.structure
	var holders: PackedInt32Array = take.holders
	var groups: Array[Array] = []
	groups.resize(take.poses.size())
	for object: int in take.razed:
		world.set_razed(world.objects[object], true)
	for part in holders.size():
		var object := world.bodies.object_of(part)
		if holders[part] >= 0:
			groups[holders[part]].append(part)
			continue
		structure.set_holder(part, holders[part])
		if holders[part] == Structure.BROKEN and object.asset.building and not object.razed:
			world.rubble.lay(part)

	var placed: Dictionary[int, Transform3D] = {}
	for index in groups.size():
		placed[world.support.add_island(groups[index], Structure.STANDING)] = take.poses[index]
	for bond in structure.cut.size():
		var part := structure.bond_a[bond]
		var parted := structure.holder_across(bond, part) != structure.holders[part]
		structure.cut[bond] = int(parted or structure.is_broken(part))
	world.cut_razed_footings()
	for dent: Dictionary in take.dents:
		var object := world.objects[dent.object]
		object.dents = Dents.new(object.asset)
		object.dents.reshape(dent.offsets)
		structure.mark_stale(object.first_part)
	for heap: Dictionary in take.get("heaps", []):
		world.heaps.add(heap, meshes[heap.mesh])
	for stubs: Dictionary in take.get("stubs", []):
		world.objects[stubs.object].stubs.append(stubs.merged({"mesh": meshes[stubs.mesh]}, true))
	world.hinges.keep_only(take.get("hinges", []))
	world.settle(placed)

	var moving: PackedInt32Array = take.get("moving", [])
	for index in groups.size():
		var part: int = groups[index][0]
		var body := world.bodies.island_of(part)
		if not body:
			continue
		if index in moving:
			body.sleeping = false
		# Wreckage lies bedded in heaps and in other wreckage, and would jump out if a footstep woke it.
		elif not structure.traits[part] & Structure.TRAIT_PROP and not world.hinges.holds(structure.holders[part]):
			body.freeze = true
