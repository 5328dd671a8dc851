extends Node3D
## Clouds and chips, which are only drawn.

const MOST_IN_A_FRAME := 6
const MOST_AT_ONCE := 60
const COLOR := Color(0.74, 0.72, 0.68, 0.25)

var _cloud := QuadMesh.new()
var _chip := PrismMesh.new()
var _fading := Gradient.new()
var _frame := -1
var _in_this_frame := 0


func _init() -> void:
	var spot := GradientTexture2D.new()
	spot.gradient = _fading
	spot.fill = GradientTexture2D.FILL_RADIAL
	spot.fill_from = Vector2(0.5, 0.5)
	spot.fill_to = Vector2(0.5, 0.0)
	_fading.colors = [Color.WHITE, Color.TRANSPARENT]
	var haze := StandardMaterial3D.new()
	haze.albedo_texture = spot
	haze.albedo_color = COLOR
	haze.vertex_color_use_as_albedo = true
	haze.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	haze.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	haze.billboard_mode = BaseMaterial3D.BILLBOARD_PARTICLES
	haze.billboard_keep_scale = true
	_cloud.material = haze


## [param radius] is in metres. With [param chips], pieces of that material fly too.
func puff(point: Vector3, direction: Vector3, radius: float, chips: Material = null, color := Color.WHITE) -> void:
	if _frame != Engine.get_physics_frames():
		_frame = Engine.get_physics_frames()
		_in_this_frame = 0
	_in_this_frame += 1
	if _in_this_frame > MOST_IN_A_FRAME or get_child_count() >= MOST_AT_ONCE:
		return
	var cloud := _emitter(_cloud, direction, radius, 2.0 * radius, 1.5 * radius)
	cloud.gravity = Vector3.DOWN * 0.2
	cloud.color_ramp = _fading
	# Powder is paler than what it came from.
	cloud.color = color.lerp(Color.WHITE, 0.55).srgb_to_linear()
	_start(cloud, point)
	if chips:
		var spray := _emitter(_chip, direction, radius, 0.08 * radius, 3.0)
		spray.material_override = chips
		_start(spray, point)


func _emitter(mesh: Mesh, direction: Vector3, radius: float, size: float, speed: float) -> CPUParticles3D:
	var emitter := CPUParticles3D.new()
	emitter.mesh = mesh
	emitter.one_shot = true
	emitter.explosiveness = 1.0
	emitter.lifetime = 1.2
	emitter.direction = direction
	emitter.spread = 60.0
	emitter.emission_shape = CPUParticles3D.EMISSION_SHAPE_SPHERE
	emitter.emission_sphere_radius = radius / 2.0
	emitter.initial_velocity_min = speed / 3.0
	emitter.initial_velocity_max = speed
	emitter.scale_amount_min = size / 2.0
	emitter.scale_amount_max = size
	emitter.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	return emitter


func _start(emitter: CPUParticles3D, point: Vector3) -> void:
	emitter.top_level = true
	emitter.position = point
	add_child(emitter)
	emitter.create_tween().tween_callback(emitter.queue_free).set_delay(emitter.lifetime)
