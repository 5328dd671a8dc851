"""Fractures an L-shaped wall with Blender's Cell Fracture, exports the cells, and writes down their volumes."""

import json
import sys

import addon_utils
import bmesh
import bpy

folder = sys.argv[sys.argv.index("--") + 1]
addon_utils.enable("object_fracture_cell")
bpy.ops.object.select_all(action="SELECT")
bpy.ops.object.delete()

outline = [(0, 0), (4, 0), (4, 0.4), (0.4, 0.4), (0.4, 3), (0, 3)]
solid = bmesh.new()
base = solid.faces.new([solid.verts.new((x, y, 0)) for x, y in outline])
top = bmesh.ops.extrude_face_region(solid, geom=[base])["geom"]
bmesh.ops.translate(solid, vec=(0, 0, 3), verts=[each for each in top if isinstance(each, bmesh.types.BMVert)])
bmesh.ops.recalc_face_normals(solid, faces=solid.faces)
wall = bpy.data.objects.new("Wall", bpy.data.meshes.new("Wall"))
solid.to_mesh(wall.data)
for name in ("Outer", "Inner"):
    wall.data.materials.append(bpy.data.materials.new(name))
bpy.context.collection.objects.link(wall)
bpy.context.view_layer.objects.active = wall
wall.select_set(True)
wall.modifiers.new("sites", "PARTICLE_SYSTEM")
sites = wall.particle_systems[0].settings
sites.count, sites.frame_end, sites.emit_from, sites.distribution = 30, 1, "VOLUME", "RAND"
bpy.context.scene.frame_set(1)

bpy.ops.object.add_fracture_cell_objects(source={"PARTICLE_OWN"}, material_index=1, use_debug_redraw=False)
bpy.data.objects.remove(wall)

cells = []
for cell in bpy.context.scene.objects:
    mesh = bmesh.new()
    mesh.from_mesh(cell.data)
    inner = sum(face.calc_area() for face in mesh.faces if face.material_index == 1)
    cells.append({"volume": mesh.calc_volume(), "inner": inner})
with open(f"{folder}/measured.json", "w") as file:
    json.dump(cells, file)

bpy.ops.export_scene.gltf(filepath=f"{folder}/cells.glb")
bpy.ops.export_scene.fbx(filepath=f"{folder}/cells.fbx")
bpy.ops.wm.obj_export(filepath=f"{folder}/cells.obj", export_material_groups=True)
