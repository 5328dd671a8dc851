extends RefCounted
## Draws one damaged alpha-clip building: its whole mesh with the missing chunks clipped away, and the backsides.

const Asset := preload("asset.gd")
const Constants := preload("constants.gd")
const SURFACE := preload("building.gdshader")
const BACKSIDES := preload("backsides.gdshader")

const BYTES_IN_A_BLOB_ROW := 16
## By [enum BaseMaterial3D.TextureFilter].
const FILTERS := ["nearest", "linear", "nearest_mipmap", "linear_mipmap", "nearest_mipmap_anisotropic", "linear_mipmap_anisotropic"]

static var TABLE_WIDTH := int(Constants.figure("TABLE_WIDTH"))
## The texture of broken faces repeats this often across a building.
static var MOST_REPEATS := Constants.figure("MOST_REPEATS")
## By the lines that are put before the surface's shader.
static var _variants: Dictionary[String, Shader] = {"": SURFACE}

var _asset: Asset
var _standing := ImageTexture.new()
var _materials: Array[ShaderMaterial]


func _init(asset: Asset) -> void:
	_asset = asset
	var data := asset.building
	if "mesh" not in data:
		_prepare(data)
	for surface: Dictionary in data.surfaces:
		_materials.append(_clipping(asset.materials[surface.material]))
	if data.backsides:
		_materials.append(_material(BACKSIDES, {}))


func show_on(look: MeshInstance3D, standing_rows: PackedInt32Array) -> void:
	var height := ceili((_asset.roles.size() + 1.0) / TABLE_WIDTH)
	var flags := PackedByteArray()
	flags.resize(TABLE_WIDTH * height)
	# A chunk's id is its row plus one. Surface in no blob has id 0, and always stands.
	flags[0] = 255
	for row in standing_rows:
		flags[row + 1] = 255
	_standing.set_image(Image.create_from_data(TABLE_WIDTH, height, false, Image.FORMAT_R8, flags))
	look.mesh = _asset.building.mesh
	for surface in _materials.size():
		look.set_surface_override_material(surface, _materials[surface])


## Adds the mesh and the textures that every copy of the building shares.
static func _prepare(data: Dictionary) -> void:
	var mesh := ArrayMesh.new()
	for surface: Dictionary in data.surfaces:
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, surface.arrays)
	if data.backsides:
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, data.backsides)
	var height := roundi(float(data.blobs.size()) / (BYTES_IN_A_BLOB_ROW * TABLE_WIDTH))
	var atlas := Image.create_from_data(data.atlas_size, data.atlas_size, false, Image.FORMAT_RGBA8, data.atlas)
	var blobs := Image.create_from_data(TABLE_WIDTH, height, false, Image.FORMAT_RGBAF, data.blobs)
	data["mesh"] = mesh
	data["atlas_texture"] = ImageTexture.create_from_image(atlas)
	data["blob_texture"] = ImageTexture.create_from_image(blobs)


## A shader fixes blending, lighting and how its textures are read, so each mix of those needs its own.
static func _shader_for(own: BaseMaterial3D, blends: bool) -> Shader:
	var defines := "#define BLENDS\n" if blends else ""
	if own.shading_mode == BaseMaterial3D.SHADING_MODE_UNSHADED:
		defines += "#define UNSHADED\n"
	if own.texture_filter != BaseMaterial3D.TEXTURE_FILTER_LINEAR_WITH_MIPMAPS:
		defines += "#define FILTER filter_%s\n" % FILTERS[own.texture_filter]
	if not own.texture_repeat:
		defines += "#define REPEAT repeat_disable\n"
	if defines not in _variants:
		_variants[defines] = Shader.new()
		_variants[defines].code = defines + SURFACE.code.replace('#include "', '#include "%s/' % SURFACE.resource_path.get_base_dir())
	return _variants[defines]


func _clipping(own: BaseMaterial3D) -> ShaderMaterial:
	var is_opaque := own.transparency == BaseMaterial3D.TRANSPARENCY_DISABLED
	var is_masked := own.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
	return _material(_shader_for(own, not is_opaque and not is_masked), {
		"atlas": _asset.building.atlas_texture,
		"blobs": _asset.building.blob_texture,
		"depth": _asset.building.depth,
		"shows_inside": is_opaque and own.cull_mode != BaseMaterial3D.CULL_DISABLED,
		"color": own.albedo_color,
		"color_map": own.albedo_texture,
		"cutoff": own.alpha_scissor_threshold if is_masked else 0.0,
		"uv_scale": Vector2(own.uv1_scale.x, own.uv1_scale.y),
		"uv_offset": Vector2(own.uv1_offset.x, own.uv1_offset.y),
		"roughness": own.roughness,
		"metallic": own.metallic,
		"finish_map": own.roughness_texture,
		"normal_map": own.normal_texture,
		"normal_scale": own.normal_scale,
		# The second texture coordinates are the atlas's here.
		"occlusion_map": own.ao_texture if own.ao_enabled and not own.ao_on_uv2 else null,
		"emission_energy": own.emission_energy_multiplier,
		"emission": own.emission if own.emission_enabled else Color.BLACK,
		"emission_map": own.emission_texture,
	})


func _material(shader: Shader, parameters: Dictionary) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = shader
	material.set_shader_parameter(&"standing", _standing)
	material.set_shader_parameter(&"broken_map", _asset.materials[_asset.insides[0]].albedo_texture)
	var image_size: float = _asset.building.get("image_size", 0.0)
	material.set_shader_parameter(&"broken_size", image_size if image_size > 0.0 else _asset.building.size / MOST_REPEATS)
	for key: String in parameters:
		material.set_shader_parameter(key, parameters[key])
	return material
