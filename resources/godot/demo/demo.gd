extends Node3D
## A flying camera that shoots the level.

const Level := preload("res://addons/spall/spall_level.gd")

## In radians for a pixel.
const LOOK_SPEED := 0.004
const EYE_HEIGHT := 1.7

## Across the level, in metres. It scales the camera's speed, the shadows and a blast.
var _size := 1.0

@onready var _level: Level = $Level
@onready var _camera: Camera3D = $Camera


func _ready() -> void:
	var bounds := _level.bounds()
	_size = maxf(bounds.size.length(), 1.0)
	var center := bounds.get_center()
	_camera.look_at_from_position(center + Vector3(0.45, 0.25, 1.0) * 0.95 * _size, center)
	for label: Dictionary in _level.labels.values():
		if label.kind == "marker":
			_camera.transform = label.transform.translated(Vector3.UP * (EYE_HEIGHT if label.role == "player" else 0.0))
			if label.role == "camera":
				break
	$Sun.directional_shadow_max_distance = 4.0 * _size
	$Ground.position = center.slide(Vector3.UP)
	$Ground.visible = _level.baked.unpack().get("ground_plane", true)
	if _level.has_take():
		$Help.text += "    T: play the take"


func _process(seconds: float) -> void:
	var way := Vector3(_axis(KEY_A, KEY_D), _axis(KEY_Q, KEY_E), _axis(KEY_W, KEY_S))
	_camera.translate_object_local(way * maxf(0.4 * _size, 3.0) * seconds)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and event.button_mask & MOUSE_BUTTON_MASK_RIGHT:
		_camera.rotation.y -= event.relative.x * LOOK_SPEED
		_camera.rotation.x = clampf(_camera.rotation.x - event.relative.y * LOOK_SPEED, -1.5, 1.5)
	elif event is InputEventMouseButton and event.pressed:
		match event.button_index:
			MOUSE_BUTTON_LEFT:
				_fire(event.position, event.shift_pressed)
			MOUSE_BUTTON_WHEEL_UP:
				_camera.translate_object_local(Vector3.FORWARD * 0.05 * _size)
			MOUSE_BUTTON_WHEEL_DOWN:
				_camera.translate_object_local(Vector3.BACK * 0.05 * _size)
	elif event is InputEventKey and event.pressed and not event.echo:
		match event.keycode:
			KEY_R:
				_level.reset()
			KEY_T when _level.has_take():
				_level.play_take()
			KEY_F:
				for label: Dictionary in _level.labels.values():
					if label.kind == "charge" and label.get("signal"):
						_level.fire_signal(label.signal)


func _fire(pixel: Vector2, blasts: bool) -> void:
	var from := _camera.project_ray_origin(pixel)
	var toward := from + _camera.project_ray_normal(pixel)
	if not blasts:
		_level.shoot(from, toward)
		return
	var hit := _level.raycast(from, toward)
	if hit:
		_level.blast(hit.point, clampf(0.1 * _size, 0.5, 2.0))


func _axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))
