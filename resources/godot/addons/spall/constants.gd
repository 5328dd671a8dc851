extends RefCounted
## The figures and codes of Spall's own runtime, which Spall writes to constants.json from its definitions.

const DATA: JSON = preload("constants.json")


static func figure(name: String) -> float:
	return DATA.data.figures[name]


static func code(name: String) -> int:
	return int(DATA.data.codes[name])


static func role(name: String) -> int:
	return int(DATA.data.roles[name])


static func role_name(number: int) -> StringName:
	return DATA.data.roles.find_key(float(number))
