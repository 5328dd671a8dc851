import { strFromU8, strToU8, zlibSync } from 'fflate';
import { encodeVariant, type Variant } from './variant.ts';

/** Under `resources/godot`, and at the same paths in the project. */
export const ADDON_FILES: readonly string[] = [
  'asset.gd',
  'backsides.gdshader',
  'baked_level.gd',
  'blow.gd',
  'bodies.gd',
  'building.gd',
  'building.gdshader',
  'charges.gd',
  'chunks.gdshaderinc',
  'constants.gd',
  'damage.gd',
  'denting.gd',
  'dents.gd',
  'dust.gd',
  'heaps.gd',
  'hinges.gd',
  'hulls.gd',
  'level_object.gd',
  'metal.gd',
  'plugin.cfg',
  'plugin.gd',
  'queries.gd',
  'rebar.gd',
  'record.gd',
  'rubble.gd',
  'spall_level.gd',
  'structure.gd',
  'support.gd',
  'take.gd',
  'weapons.gd',
  'world.gd',
].map((name) => `addons/spall/${name}`);

/** These name the level as `LEVEL_NAME`. */
export const DEMO_FILES: readonly string[] = [
  'project.godot',
  'demo/demo.gd',
  'demo/demo.tscn',
  'demo/ground.gdshader',
];

/**
 * All of the author's text that reaches a path, a scene or the project's settings. Letters, digits, `_` and `-` mean
 * nothing more in any of them; ids, names, tags and properties travel only inside the encoded data.
 */
export function safeName(name: string): string {
  const words = name.normalize('NFC').match(/[\p{L}\p{N}_-]+/gu) ?? ['level'];
  return Array.from(words.join('_')).slice(0, 50).join('');
}

/** A `.tres`, which Godot loads with no import step and packs into a game by itself. */
export function bakedLevelResource(data: Variant): Uint8Array {
  const bytes = encodeVariant(data);
  return strToU8(`[gd_resource type="Resource" load_steps=2 format=4]

[ext_resource type="Script" path="res://addons/spall/baked_level.gd" id="1"]

[resource]
script = ExtResource("1")
size = ${bytes.length}
packed = PackedByteArray("${btoa(strFromU8(zlibSync(bytes, { level: 4 }), true))}")
`);
}

export function levelScene(name: string): Uint8Array {
  return strToU8(`[gd_scene load_steps=3 format=3]

[ext_resource type="Script" path="res://addons/spall/spall_level.gd" id="1"]
[ext_resource type="Resource" path="${name}.tres" id="2"]

[node name="${name}" type="Node3D"]
script = ExtResource("1")
baked = ExtResource("2")
`);
}

/** Beside a GLB: Godot's editor then leaves it as it is, and packs it into a game for the add-on to read. */
export const KEEP_FILE = strToU8('[remap]\n\nimporter="keep"\n');
