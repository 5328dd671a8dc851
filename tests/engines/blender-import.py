"""Builds a scene, writes it in every format, and measures what Blender's own importers make of each file."""

import json
import math
import os
import sys

import bmesh
import bpy
import numpy

# Blender 3.4's add-ons use names that newer NumPy has dropped.
numpy.bool = bool
folder = sys.argv[sys.argv.index("--") + 1]


def image(name, color):
    made = bpy.data.images.new(name, 4, 4)
    made.pixels = list(color) * 16
    made.filepath_raw = os.path.join(folder, name)
    made.file_format = "TARGA" if name.endswith(".tga") else "PNG"
    made.save()
    return bpy.data.images.load(made.filepath_raw)


def material(name, **inputs):
    made = bpy.data.materials.new(name)
    made.use_nodes = True
    for key, value in inputs.items():
        made.node_tree.nodes["Principled BSDF"].inputs[key.replace("_", " ")].default_value = value
    return made


def textured(name):
    made = material(name)
    nodes, links = made.node_tree.nodes, made.node_tree.links
    color, bumps, normal = (nodes.new(kind) for kind in ["ShaderNodeTexImage"] * 2 + ["ShaderNodeNormalMap"])
    color.image, bumps.image = image("red brick.tga", (1, 0, 0, 1)), image("relief.png", (0.5, 0.5, 1, 1))
    normal.inputs["Strength"].default_value = 0.5
    links.new(color.outputs["Color"], nodes["Principled BSDF"].inputs["Base Color"])
    links.new(bumps.outputs["Color"], normal.inputs["Color"])
    links.new(normal.outputs["Normal"], nodes["Principled BSDF"].inputs["Normal"])
    return made


def place(name, materials, parent=None, location=(0, 0, 0), rotation=(0, 0, 0), scale=(1, 1, 1)):
    made = bpy.context.object
    made.name, made.parent, made.location, made.scale = name, parent, location, scale
    made.rotation_euler = [math.radians(angle) for angle in rotation]
    for each in materials:
        made.data.materials.append(each)
    return made


def build():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    steel = material("steel", Base_Color=(0.2, 0.3, 0.4, 1), Metallic=1, Roughness=0.25)
    glass = material("glass", Base_Color=(0.6, 0.8, 0.9, 1), Alpha=0.3)
    glass.blend_method = "BLEND"
    brick = textured("brick")

    bpy.ops.object.empty_add()
    yard = place("yard", [], location=(3, -2, 1), rotation=(10, 20, 30), scale=(2, 2, 2))
    bpy.ops.mesh.primitive_cube_add()
    wall = place("wall", [brick, glass], yard, (1, 0, 0), (0, 0, 45), (2, 0.15, 1.5))
    wall.data.polygons[1].material_index = 1
    bpy.ops.mesh.primitive_cone_add(vertices=7)
    place("mirrored", [steel], yard, (0, 4, 0), (70, 0, 10), (-1, 2, 0.5))
    bpy.ops.mesh.primitive_torus_add(major_segments=9, minor_segments=5)
    ring = place("ring", [steel], location=(-5, 1, 2))
    ring.rotation_mode = "ZXY"
    ring.rotation_euler = (0.3, 0.6, 0.9)
    bpy.ops.object.duplicate(linked=True)
    place("twin", [], location=(-5, 5, 2), scale=(0.5, 0.5, 0.5))

    # A concave face, with corners along its sides.
    bpy.ops.mesh.primitive_plane_add()
    mesh = bmesh.new()
    outline = [(2, 1), (1, 1), (1, 2), (0, 2), (0, 1), (0, 0), (1, 0), (2, 0)]
    mesh.faces.new([mesh.verts.new((x, y, 0)) for x, y in outline])
    mesh.to_mesh(place("floor", [glass], location=(0, -6, 0.5)).data)

    bpy.ops.mesh.primitive_cube_add(size=30)
    place("UCX_wall_01", [steel])


def measure():
    meshes = {}
    for each in bpy.context.scene.objects:
        if each.type != "MESH":
            continue
        each.data.calc_loop_triangles()
        # With Y up, as Spall has it.
        points = numpy.array([each.matrix_world @ vertex.co for vertex in each.data.vertices])[:, [0, 2, 1]] * [1, 1, -1]
        a, b, c = (points[[triangle.vertices[i] for triangle in each.data.loop_triangles]] for i in range(3))
        meshes[each.name] = {
            "triangles": len(a),
            "box": [*points.min(0), *points.max(0)],
            "area": numpy.linalg.norm(numpy.cross(b - a, c - a), axis=1).sum() / 2,
        }
    materials = {}
    for each in bpy.data.materials:
        inputs = each.node_tree.nodes["Principled BSDF"].inputs
        materials[each.name] = {
            "color": None if inputs["Base Color"].is_linked else list(inputs["Base Color"].default_value)[:3],
            "opacity": inputs["Alpha"].default_value,
            "roughness": inputs["Roughness"].default_value,
            "metallic": inputs["Metallic"].default_value,
            "normalMap": any(link.from_node.inputs["Color"].is_linked for link in inputs["Normal"].links),
        }
    return {"meshes": meshes, "materials": materials}


export, load = bpy.ops.export_scene, bpy.ops.import_scene
FILES = {
    "plain.fbx": (export.fbx, load.fbx, {}),
    "embedded.fbx": (export.fbx, load.fbx, {"path_mode": "COPY", "embed_textures": True, "use_triangles": True}),
    "z-up.fbx": (export.fbx, load.fbx, {"axis_up": "Z", "axis_forward": "X", "apply_scale_options": "FBX_SCALE_ALL"}),
    "x-up.fbx": (export.fbx, load.fbx, {"axis_up": "-X", "axis_forward": "Z"}),
    "plain.obj": (bpy.ops.wm.obj_export, bpy.ops.wm.obj_import, {}),
    "physical.obj": (bpy.ops.wm.obj_export, bpy.ops.wm.obj_import, {"export_pbr_extensions": True}),
    "plain.glb": (export.gltf, load.gltf, {}),
    "separate.gltf": (export.gltf, load.gltf, {"export_format": "GLTF_SEPARATE"}),
}
build()
for name, (write, _, options) in FILES.items():
    write(filepath=os.path.join(folder, name), **options)
measured = {}
for name, (_, read, _) in FILES.items():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    read(filepath=os.path.join(folder, name))
    bpy.context.view_layer.update()
    measured[name] = measure()
with open(os.path.join(folder, "measured.json"), "w") as file:
    json.dump(measured, file)
