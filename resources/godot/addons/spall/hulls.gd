extends RefCounted
## Queries on a convex hull, given as its planes.

## In metres. It closes the seams that 32-bit planes leave between parts.
const SEAM := 0.00001
const PROJECTIONS := 24


## How far along the ray it lies; INF for a miss.
static func raycast(planes: Array, origin: Vector3, direction: Vector3) -> float:
	var enter := 0.0
	var leave := INF
	for plane: Plane in planes:
		var height := plane.distance_to(origin) - SEAM
		var closing := -plane.normal.dot(direction)
		if absf(closing) < 1e-9:
			if height > 0.0:
				return INF
		elif closing > 0.0:
			enter = maxf(enter, height / closing)
		else:
			leave = minf(leave, height / closing)
	return enter if enter <= leave else INF


## By Dykstra's method: it projects onto each plane in turn, and first takes back its last push from that plane.
static func nearest_point(planes: Array, point: Vector3) -> Vector3:
	var pushes := PackedFloat64Array()
	pushes.resize(planes.size())
	for turn in PROJECTIONS:
		var before := point
		for index in planes.size():
			var plane: Plane = planes[index]
			var push := maxf(plane.distance_to(point) + pushes[index], 0.0)
			point -= plane.normal * (push - pushes[index])
			pushes[index] = push
		if before.distance_to(point) < SEAM:
			break
	return point
