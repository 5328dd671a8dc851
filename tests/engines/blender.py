"""Imports a GLB, and at each of some frames measures its visible meshes and renders it.

blender -b --factory-startup -P blender.py -- FILE.glb FOLDER FRAME...
"""

import json
import sys

import bpy
import numpy
from mathutils import Vector

# The importer of Debian 12's Blender uses an alias that Debian 12's NumPy has dropped.
numpy.bool = bool

path, folder, *frames = sys.argv[sys.argv.index("--") + 1 :]
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps = 30
bpy.ops.import_scene.gltf(filepath=path)
meshes = [each for each in scene.objects if each.type == "MESH"]


def measure():
    """The box of each visible mesh, as deformed, with Y up."""
    graph = bpy.context.evaluated_depsgraph_get()
    boxes = {}
    for mesh in meshes:
        if mesh.matrix_world.to_scale().x < 0.5:
            continue
        points = [mesh.matrix_world @ vertex.co for vertex in mesh.evaluated_get(graph).data.vertices]
        points = numpy.array([(x, z, -y) for x, y, z in points])
        boxes[mesh.name] = {"min": points.min(0).tolist(), "max": points.max(0).tolist(), "mean": points.mean(0).tolist()}
    return boxes


def add(name, data, location, toward):
    added = bpy.data.objects.new(name, data)
    scene.collection.objects.link(added)
    added.location = location
    added.rotation_euler = (toward - location).to_track_quat("-Z", "Y").to_euler()
    return added


scene.frame_set(0)
corners = numpy.array([box[side] for box in measure().values() for side in ("min", "max")])
x, y, z = (corners.min(0) + corners.max(0)) / 2
centre = Vector((x, -z, y))
span = float(numpy.linalg.norm(corners.max(0) - corners.min(0)))
scene.camera = add("camera", bpy.data.cameras.new("camera"), centre + span * Vector((0.5, -1.6, 0.5)), centre)
add("sun", bpy.data.lights.new("sun", "SUN"), centre + Vector((-1, -2, 3)), centre).data.energy = 3
scene.world = bpy.data.worlds.new("sky")
scene.world.color = (0.4, 0.45, 0.5)
scene.render.engine = "CYCLES"
scene.cycles.samples = 6
scene.cycles.use_denoising = False
scene.render.film_transparent = True
scene.render.resolution_x, scene.render.resolution_y = 480, 360

measured = []
for frame in frames:
    scene.frame_set(int(frame))
    measured.append(measure())
    scene.render.filepath = f"{folder}/{frame}.png"
    bpy.ops.render.render(write_still=True)
with open(f"{folder}/measured.json", "w") as file:
    json.dump(measured, file)
