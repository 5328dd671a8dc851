extends RefCounted
## Something that strikes a part, in world space.

## One of shot, blast, collapse and demolish.
var cause: StringName
var point: Vector3
## A unit vector.
var direction: Vector3
## What it adds to the speed of pieces that fly off, in m/s.
var speed: float
## In joules.
var damage := 0.0
## In N·s.
var impulse := 0.0
var blast_center: Vector3
var blast_radius := 0.0


func _init(its_cause: StringName, at: Vector3, along: Vector3, its_speed: float) -> void:
	cause = its_cause
	point = at
	direction = along
	speed = its_speed
