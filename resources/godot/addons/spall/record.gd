extends RefCounted
## Takes its fields, by name, from a dictionary of the export.


func _init(fields: Dictionary) -> void:
	for key: String in fields:
		assert(key in self, "Spall: the add-on has no field %s." % key)
		if fields[key] is Array:
			get(key).assign(fields[key])
		else:
			set(key, fields[key])
