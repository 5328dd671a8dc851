@tool
class_name SpallBakedLevel
extends Resource
## A level that Spall exported. Its meshes and its take are the GLB files beside it.

const Constants := preload("constants.gd")

const FORMAT := 1
## Compressed vertices would open gaps between parts.
const NO_MESH_COMPRESSION := 64

@export_storage var size: int
@export_storage var packed: PackedByteArray

var meshes: Array[Mesh]
var materials: Array[BaseMaterial3D]
## Filled by [method instantiate_take].
var take_meshes: Array[Mesh]
var _data: Dictionary


## Everything that was baked, which also fills [member meshes] and [member materials]. Empty if it cannot be read.
func unpack() -> Dictionary:
	if _data:
		return _data
	var data: Variant = bytes_to_var(packed.decompress(size, FileAccess.COMPRESSION_DEFLATE)) if size > 0 else null
	if data is not Dictionary or data.get("format") != FORMAT:
		push_error("Spall: %s is damaged, or is for another version of the add-on. Export it again." % resource_path)
		return {}
	var state := _read(".glb", GLTFDocument.new())
	if state:
		meshes.assign(_meshes_of(state))
		materials.assign(state.get_materials())
		_data = data
	return _data


## The take's nodes, with an [AnimationPlayer] among them. Null if it cannot be read.
func instantiate_take() -> Node:
	var document := GLTFDocument.new()
	var state := _read(".take.glb", document)
	if not state:
		return null
	var film := document.generate_scene(state, Constants.figure("TAKE_RATE"), false, false)
	take_meshes.assign(_meshes_of(state))
	return film


## The intact level, only drawn.
func instantiate_preview() -> Node3D:
	var preview := Node3D.new()
	for object: Dictionary in unpack().get("objects", []):
		var mesh: int = _data.assets[object.asset_index].intact_mesh
		var look := MeshInstance3D.new()
		look.mesh = meshes[mesh] if mesh >= 0 else null
		look.transform = object.pose
		preview.add_child(look)
	return preview


static func _meshes_of(state: GLTFState) -> Array:
	return state.get_meshes().map(func(each: GLTFMesh) -> Mesh: return each.mesh.get_mesh())


func _read(ending: String, document: GLTFDocument) -> GLTFState:
	var path := resource_path.get_basename() + ending
	var state := GLTFState.new()
	state.set_handle_binary_image(GLTFState.HANDLE_BINARY_EMBED_AS_UNCOMPRESSED)
	var bytes := FileAccess.get_file_as_bytes(path)
	if bytes.is_empty() or document.append_from_buffer(bytes, "", state, NO_MESH_COMPRESSION) != OK:
		push_error("Spall: cannot read %s. Keep it beside %s, or export again." % [path, resource_path.get_file()])
		return null
	for material: BaseMaterial3D in state.get_materials():
		material.vertex_color_use_as_albedo = true
	for texture: ImageTexture in state.get_images():
		var image := texture.get_image() if texture else null
		if image and not image.has_mipmaps() and image.generate_mipmaps() == OK:
			texture.set_image(image)
	return state
