extends Node3D
## The heaps that a take leaves: drawn as at its end, and solid. They never grow, since the add-on makes none.

const Asset := preload("asset.gd")


## One square of the heaps.
class Tile extends StaticBody3D:
	## The objects that it came from.
	var givers: PackedInt32Array
	var triangles := TriangleMesh.new()
	var bounds: AABB


var _layer: int


func _init(layer: int) -> void:
	_layer = layer


func add(heap: Dictionary, mesh: Mesh) -> void:
	var tile := Tile.new()
	tile.position = heap.origin
	tile.collision_layer = _layer
	tile.collision_mask = 0
	tile.givers = heap.givers
	tile.triangles.create_from_faces(heap.faces)
	tile.bounds = mesh.get_aabb()
	var solid := CollisionShape3D.new()
	solid.shape = ConcavePolygonShape3D.new()
	solid.shape.set_faces(heap.faces)
	tile.add_child(solid)
	var look := MeshInstance3D.new()
	look.mesh = mesh
	tile.add_child(look)
	add_child(tile)


## How far along the ray a heap lies; INF for a miss.
func raycast(origin: Vector3, direction: Vector3) -> float:
	var nearest := INF
	for tile: Tile in get_children():
		var into := tile.global_transform.affine_inverse()
		nearest = minf(nearest, Asset.raycast_triangles(tile.triangles, into * origin, into.basis * direction))
	return nearest


## Takes away the tiles whose objects are all whole again. Returns where they were.
func sweep(is_whole: Callable) -> Array[AABB]:
	var vacated: Array[AABB] = []
	for tile: Tile in get_children():
		if Array(tile.givers).all(is_whole):
			vacated.append(tile.global_transform * tile.bounds)
			tile.free()
	return vacated
