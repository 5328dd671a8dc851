extends "record.gd"
## The support graph and its state. Parts and bonds are numbered through the whole level.

const Constants := preload("constants.gd")

## The far end of a bond, in place of a part.
static var GROUND := Constants.code("GROUND")
## A part's holder is one of these, or the id of an island.
static var STANDING := Constants.code("STANDING")
static var BROKEN := Constants.code("BROKEN")
static var NO_PATH := Constants.code("NO_PATH")

## With a bearing, a rests on b. With cladding, a hangs on b and carries nothing.
static var BOND_WELD := Constants.code("BOND_WELD")
static var BOND_BEARING := Constants.code("BOND_BEARING")
static var BOND_CLADDING := Constants.code("BOND_CLADDING")
static var TRAIT_CLADDING := Constants.code("TRAIT_CLADDING")
static var TRAIT_CRUMBLING := Constants.code("TRAIT_CRUMBLING")
static var TRAIT_PROP := Constants.code("TRAIT_PROP")

# For each part.
var object_of: PackedInt32Array
var traits: PackedByteArray
var bedrock: PackedByteArray
var unbreakable: PackedByteArray
## In joules, as is [member damage].
var strengths: PackedFloat64Array
## The fewest bonds between it and the ground, while nothing is broken.
var depths: PackedInt32Array
var bond_starts: PackedInt32Array
var holders: PackedInt32Array
var damage: PackedFloat64Array

# For each bond.
var bond_a: PackedInt32Array
var bond_b: PackedInt32Array
var bond_kinds: PackedByteArray
var cut: PackedByteArray

var bonds_of_parts: PackedInt32Array

## Sets of what needs a new body: objects whose standing parts have changed, and islands.
var stale_objects: Dictionary[int, bool]
var stale_islands: Dictionary[int, bool]


func _init(fields: Dictionary) -> void:
	super(fields)
	holders.resize(object_of.size())
	holders.fill(STANDING)
	damage.resize(object_of.size())
	cut.resize(bond_a.size())


func set_holder(part: int, holder: int) -> void:
	if holders[part] != holder:
		mark_stale(part)
		holders[part] = holder
		mark_stale(part)


func mark_stale(part: int) -> void:
	if holders[part] == STANDING:
		stale_objects[object_of[part]] = true
	elif holders[part] != BROKEN:
		stale_islands[holders[part]] = true


func is_broken(part: int) -> bool:
	return holders[part] == BROKEN


## Cut ones included. The one that leads most steeply to the ground is last.
func bonds_of(part: int) -> PackedInt32Array:
	return bonds_of_parts.slice(bond_starts[part], bond_starts[part + 1])


func across(bond: int, part: int) -> int:
	return bond_b[bond] if bond_a[bond] == part else bond_a[bond]


func holder_across(bond: int, part: int) -> int:
	var other := across(bond, part)
	return STANDING if other == GROUND else holders[other]


func has_bond(part: int) -> bool:
	for bond in bonds_of(part):
		if not cut[bond]:
			return true
	return false
