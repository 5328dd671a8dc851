extends RefCounted
## After bonds are cut, works out what falls and how islands split.

## A part that is never in an island has lost its support, and must break now.
signal crumbled(part: int)
signal fell(parts: Array, cause: StringName)

const Structure := preload("structure.gd")

## The parts of each island. Some may have left it since.
var islands: Dictionary[int, Array]
## For an island that has no body yet, the holder whose motion it takes on.
var parents: Dictionary[int, int]

var _structure: Structure
var _next_island := 0
## Standing parts that have lost a bond, each with the cause; and islands that have lost a part.
var _loosened: Array[Array]
var _cracked: Dictionary[int, bool]


func _init(structure: Structure) -> void:
	_structure = structure
	for part in structure.depths.size():
		if structure.depths[part] == Structure.NO_PATH:
			loosen(part, &"unsupported")


## Has the part's support, or its island, looked at again.
func loosen(part: int, cause: StringName) -> void:
	if part == Structure.GROUND or _structure.is_broken(part):
		return
	if _structure.holders[part] == Structure.STANDING:
		_loosened.append([part, cause])
	else:
		_cracked[_structure.holders[part]] = true


## Marks the part broken and cuts its bonds. Gives the cladding that now hangs on nothing.
func take_out(part: int, cause: StringName) -> Array[int]:
	var s := _structure
	var hangers: Array[int] = []
	loosen(part, cause)
	s.set_holder(part, Structure.BROKEN)
	s.damage[part] = 0.0
	for bond in s.bonds_of(part):
		if s.cut[bond]:
			continue
		s.cut[bond] = 1
		var other := s.across(bond, part)
		loosen(other, cause)
		if s.bond_kinds[bond] == Structure.BOND_CLADDING and other == s.bond_a[bond] and not s.has_bond(other):
			hangers.append(other)
	return hangers


func settle() -> void:
	while _loosened or _cracked:
		for island: int in _cracked.keys():
			_release(_welded_groups(parts_of(island)).slice(1), island)
		_cracked.clear()
		# The last cut comes first, since it is the one that names the cause.
		var loosened := _loosened
		_loosened = []
		loosened.reverse()
		var proved: Dictionary[int, bool] = {}
		for each in loosened:
			_drop(_unsupported_from(each[0], proved), each[1])


func parts_of(island: int) -> Array:
	return islands[island].filter(func(part: int) -> bool: return _structure.holders[part] == island)


func add_island(parts: Array, parent: int) -> int:
	_next_island += 1
	islands[_next_island] = parts
	parents[_next_island] = parents.get(parent, parent)
	for part: int in parts:
		_structure.set_holder(part, _next_island)
	return _next_island


## The standing part and all that it could lean on, if none of them is supported; else none.
func _unsupported_from(start: int, proved: Dictionary[int, bool]) -> Array:
	var s := _structure
	if s.holders[start] != Structure.STANDING or s.traits[start] & Structure.TRAIT_CLADDING:
		return []
	var came_from: Dictionary[int, int] = {start: Structure.GROUND}
	var stack: Array[int] = [start]
	while stack:
		var part: int = stack.pop_back()
		var supported := part in proved or s.bedrock[part] == 1
		for bond in s.bonds_of(part):
			if s.cut[bond] or (s.bond_kinds[bond] != Structure.BOND_WELD and s.bond_a[bond] != part):
				continue
			var other := s.across(bond, part)
			if other == Structure.GROUND:
				supported = true
			elif other not in came_from:
				came_from[other] = part
				stack.append(other)
		if supported:
			while part != Structure.GROUND:
				proved[part] = true
				part = came_from[part]
			return []
	return came_from.keys()


func _drop(unsupported: Array, cause: StringName) -> void:
	for part: int in unsupported:
		if _structure.traits[part] & Structure.TRAIT_CRUMBLING:
			crumbled.emit(part)
	var groups := _welded_groups(unsupported)
	_release(groups, Structure.STANDING)
	var fallen := []
	for group in groups:
		fallen.append_array(group)
	if fallen:
		fell.emit(fallen, cause)


## Splits the unbroken parts into the groups that uncut welds join, largest first. Cladding is left out.
func _welded_groups(parts: Array) -> Array[Array]:
	var s := _structure
	var waiting: Dictionary[int, bool] = {}
	for part: int in parts:
		if not s.is_broken(part) and not s.traits[part] & Structure.TRAIT_CLADDING:
			waiting[part] = true
	var groups: Array[Array] = []
	for start: int in parts:
		if not waiting.erase(start):
			continue
		var group := [start]
		for part: int in group:
			for bond in s.bonds_of(part):
				if not s.cut[bond] and s.bond_kinds[bond] == Structure.BOND_WELD and waiting.erase(s.across(bond, part)):
					group.append(s.across(bond, part))
		groups.append(group)
	groups.sort_custom(func(a: Array, b: Array) -> bool: return a.size() > b.size())
	return groups


## Makes an island of each group, with the cladding that has nothing else to hang on.
func _release(groups: Array[Array], from: int) -> void:
	var s := _structure
	for group in groups:
		add_island(group, from)
	for group in groups:
		var island := s.holders[group[0]]
		# Cladding joins the end of the group, so its other bonds are cut in their turn.
		for part: int in group:
			for bond in s.bonds_of(part):
				if s.cut[bond]:
					continue
				var other := s.across(bond, part)
				var is_hanger := s.bond_kinds[bond] == Structure.BOND_CLADDING and s.bond_a[bond] == other
				if is_hanger and s.holders[other] == from and not _stays_behind(other, from):
					s.set_holder(other, island)
					group.append(other)
				elif s.holder_across(bond, part) != island or s.bond_kinds[bond] == Structure.BOND_BEARING:
					s.cut[bond] = 1
					if s.holder_across(bond, part) == Structure.STANDING:
						loosen(other, &"unsupported")


func _stays_behind(tile: int, holder: int) -> bool:
	for bond in _structure.bonds_of(tile):
		if not _structure.cut[bond] and _structure.holder_across(bond, tile) == holder:
			return true
	return _structure.bedrock[tile] == 1
