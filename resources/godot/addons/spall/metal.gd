extends "record.gd"
## A deformable asset at rest: a coarse skeleton, and the points that follow it.
## A skin gives each point a triangle of the skeleton, or -1, and the weights of its second and third corners.

var points: PackedVector3Array
var triangles: PackedInt32Array
## Two points each.
var edges: PackedInt32Array
var pinned: PackedByteArray
## The mean length of an edge, and the farthest that a point may go along each axis.
var spacing: float
var travel: Vector3
## The impulse of a hit of strength 1, in N·s.
var resistance: float
var stiffness: float
var hardness: float
var max_stretch: float
var max_impulse: float
var explosion_scale: float

## What is drawn: each has a material, mesh arrays and, unless it stays still, a skin.
var surfaces: Array[Dictionary]
## What shots meet.
var target_points: PackedVector3Array
var target_triangles: PackedInt32Array
var target_skin: Dictionary
var target: TriangleMesh
## What bodies meet: hulls within hulls, depth first. For each, its first point, and the first hull not inside it.
var cell_points: PackedVector3Array
var cell_skin: Dictionary
var cell_starts: PackedInt32Array
var cell_skips: PackedInt32Array


func _init(fields: Dictionary) -> void:
	super(fields)
	target = target_through(target_points)


func target_through(corners: PackedVector3Array) -> TriangleMesh:
	var faces := PackedVector3Array()
	for corner in target_triangles:
		faces.append(corners[corner])
	var made := TriangleMesh.new()
	made.create_from_faces(faces)
	return made


## For each point of a skin, the blend of a vector that the skeleton has at each of its own.
func blend(skin: Dictionary, vectors: PackedVector3Array) -> PackedVector3Array:
	var bound: PackedInt32Array = skin.triangles
	var weights: PackedFloat32Array = skin.weights
	var blended := PackedVector3Array()
	blended.resize(bound.size())
	for point in bound.size():
		var corner := 3 * bound[point]
		if corner >= 0:
			var first := vectors[triangles[corner]]
			blended[point] = (
				first
				+ (vectors[triangles[corner + 1]] - first) * weights[2 * point]
				+ (vectors[triangles[corner + 2]] - first) * weights[2 * point + 1]
			)
	return blended


## How the skeleton has turned at each point, as the axis times the tangent of half the angle.
func tilts(offsets: PackedVector3Array) -> PackedVector3Array:
	var sums := PackedVector3Array()
	var counts := PackedInt32Array()
	sums.resize(points.size())
	counts.resize(points.size())
	for corner in range(0, triangles.size(), 3):
		var a := triangles[corner]
		var b := triangles[corner + 1]
		var c := triangles[corner + 2]
		var u := points[b] - points[a]
		var v := points[c] - points[a]
		var before := u.cross(v).normalized()
		var after := (u + offsets[b] - offsets[a]).cross(v + offsets[c] - offsets[a]).normalized()
		for point: int in [a, b, c]:
			sums[point] += before.cross(after) / (1.0 + maxf(before.dot(after), 0.0))
			counts[point] += 1
	for point in points.size():
		sums[point] /= maxi(counts[point], 1)
	return sums
