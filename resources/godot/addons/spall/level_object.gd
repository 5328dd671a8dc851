extends "record.gd"
## One placed object, and how any of its parts are drawn and collide.

const Asset := preload("asset.gd")
const Building := preload("building.gd")
const Dents := preload("dents.gd")

var id: String
var asset_index: int
## Asset space to the level's.
var pose: Transform3D
var first_part: int
var unbreakable: bool
var toughness: float
## The bonds by which other objects stand on its scenery.
var footings: PackedInt32Array

var asset: Asset
## Each is made when it is first needed.
var building: Building
var dents: Dents
## Bars that a take left sticking out: each has a mesh, its middle, and the rows that hold it.
var stubs: Array[Dictionary]
## A demolition or a removal has taken its scenery too.
var razed := false


func parts() -> Array:
	return range(first_part, first_part + asset.roles.size())


func has_scenery() -> bool:
	return asset.scenery_mesh >= 0 and not razed


## What shots meet, for a deformable.
func metal_target() -> TriangleMesh:
	return dents.target if dents else asset.metal_rig.target


## Gives a body these rows. The one that [param stands] has the scenery too.
func add_to(body: PhysicsBody3D, rows: PackedInt32Array, stands: bool) -> void:
	var is_whole := rows.size() == asset.roles.size()
	var look := _draw(rows, stands, is_whole)
	look.transform = pose
	body.add_child(look)
	for each in stubs:
		if Array(each.rows).all(rows.has):
			var bars := MeshInstance3D.new()
			bars.mesh = each.mesh
			bars.position = each.middle
			look.add_child(bars)
	if stands and has_scenery():
		_collide(body, asset.scenery_shape(), Vector3.ZERO)
	if is_whole and dents:
		for shape in dents.shapes:
			_collide(body, shape, asset.centroids[0])
	elif is_whole and asset.solids:
		for index in asset.solids.size():
			_collide(body, asset.solid_shapes()[index], asset.solids[index].get_center())
	else:
		for row in rows:
			for shape: Shape3D in asset.shapes_of(row):
				_collide(body, shape, asset.centroids[row])


func _draw(rows: PackedInt32Array, stands: bool, is_whole: bool) -> MeshInstance3D:
	var look := MeshInstance3D.new()
	if is_whole and dents:
		look.mesh = dents.mesh
	elif is_whole and asset.intact_mesh >= 0 and (asset.scenery_mesh < 0 or (stands and not razed)):
		look.mesh = asset.meshes[asset.intact_mesh]
	elif asset.building and stands and not razed:
		if not building:
			building = Building.new(asset)
		building.show_on(look, rows)
	else:
		look.mesh = asset.mesh_of(rows)
	return look


# A node for each of hundreds of shapes would cost more than all the rest of a break.
func _collide(body: PhysicsBody3D, shape: Shape3D, center: Vector3) -> void:
	var holder := body.create_shape_owner(body)
	body.shape_owner_set_transform(holder, pose.translated_local(center))
	body.shape_owner_add_shape(holder, shape)
