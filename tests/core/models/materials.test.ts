import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { decode, encode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { exportScene, loadScene } from '../../../core/authoring.ts';
import { modelMaterial } from '../../../core/view/model-material.ts';
import { validatorFindings } from '../export/gltf.ts';
import { bakeFiles, caseFile } from './baked-models.ts';
import { scene, text } from './fbx-files.ts';
import { cubeGltf, importFiles, PNG } from './model-files.ts';

const near = (values) => values.map((value) => expect.closeTo(value, 5));
const pixel = (...data) => encode({ width: 1, height: 1, channels: 3, data: Uint8Array.from(data) });
/** Red under blue: rows run upward, and colours are stored as blue, green, red. */
const TGA = Uint8Array.of(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, 24, 0, 0, 0, 255, 255, 0, 0);
const TGA_PIXELS = [0, 0, 255, 255, 255, 0, 0, 255];

async function lastMaterial(files, fields = {}) {
  const { drawn, messages } = await bakeFiles(files, { technique: 'static', ...fields });
  return { ...drawn.materials.at(-1)!, images: drawn.images, messages };
}

async function exported(files) {
  const glb = await exportScene((await bakeFiles(files)).scene);
  expect(await validatorFindings(glb)).toEqual([]);
  const document = await new NodeIO().registerExtensions(ALL_EXTENSIONS).readBinary(glb);
  return { materials: document.getRoot().listMaterials(), model: (await loadScene(glb)).assets[0].partModel! };
}

describe('FBX', () => {
  const read = (options, fields?) => lastMaterial({ 'a.fbx': text(scene({ content: PNG, ...options })) }, fields);

  test('transparent.fbx is exported with an opacity of 0.3', async () => {
    const pane = (await exported(caseFile('transparent.fbx'))).materials.find((each) => each.getName() === 'Pane')!;
    expect([pane.getAlphaMode(), pane.getBaseColorFactor()]).toEqual(['BLEND', near([0.6, 0.8, 0.9, 0.3])]);
  });

  test.each([
    [{ TransparencyFactor: 0.7 }],
    [{ TransparencyFactor: 1, TransparentColor: [0.7, 0.7, 0.7] }],
    [{ TransparencyFactor: 0.7, TransparentColor: [1, 0, 0], Opacity: 0.3 }],
  ])('%j is 0.3 opaque, though the defaults say 1', async (paint) => {
    const defaults =
      'Definitions: {\nObjectType: "Material" {\nPropertyTemplate: "" {\nProperties70: {\nP: "Opacity","","","",1\n}}}}\n';
    const { color } = await lastMaterial({ 'a.fbx': text(scene({ paint })) + defaults });
    expect(color[3]).toBeCloseTo(0.3, 6);
  });

  test.each([
    [
      'Maya|',
      { baseColor: [0.2, 0.4, 0.8], base: 0.5, metalness: 1, specularRoughness: 0.3, opacity: [0.5, 0.5, 0.5] },
    ],
    ['Maya|', { base_color: [0.1, 0.2, 0.4], metallic: 1, roughness: 0.3, opacity: 0.5 }],
    [
      '3dsMax|Parameters|',
      { base_color: [0.1, 0.2, 0.4, 1], metalness: 1, roughness: 0.7, roughness_inv: 1, transparency: 0.5 / 0.65 },
    ],
  ])('a physical material comes before its stand-in: %s %j', async (prefix, values) => {
    const physical = Object.entries(values).map(([name, value]) => [prefix + name, value]);
    const material = await read({
      slot: 'Unknown',
      paint: { DiffuseColor: [1, 1, 1], ...Object.fromEntries(physical) },
    });
    expect([...material.color, material.metallic, material.roughness]).toEqual(near([0.1, 0.2, 0.4, 0.5, 1, 0.3]));
  });

  test.each([
    ['Maya|baseColor', 'color'],
    ['Maya|TEX_normal_map', 'normal'],
    ['Maya|TEX_ao_map', 'occlusion'],
    ['Maya|emissionColor', 'emissive'],
    ['3dsMax|Parameters|base_color_map', 'color'],
    ['3dsMax|main|norm_map', 'normal'],
  ])('a texture on %s is read', async (slot, use) => {
    const { textures, messages } = await read({ slot });
    expect([Object.keys(textures), messages]).toEqual([[use], []]);
  });

  test.each(['Maya|specularRoughness', 'SpecularColor', 'TransparentColor'])('one on %s is named', async (slot) => {
    expect((await read({ slot })).messages).toEqual([expect.stringMatching(/"blue" loses.* "Paint\.png"/)]);
  });

  test('a turned texture is turned, with a note', async () => {
    const { textures, messages } = await read({
      texture: { Rotation: [0, 0, 90], Scaling: [2, 3, 1], Translation: [0.5, 0, 0] },
    });
    const { offset, rotation, scale } = textures.color!.transform!;
    // The cube's (0.5, 0.25) is scaled to (1, 0.75), turned to (-0.75, 1) and moved to (-0.25, 1), with v running up.
    const [u, v] = [0.5 * scale[0], 0.75 * scale[1]];
    const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
    expect([offset[0] + cos * u + sin * v, 1 - (offset[1] - sin * u + cos * v)]).toEqual(near([-0.25, 1]));
    expect(messages).toEqual([expect.stringMatching(/"Paint\.png" is turned/)]);
  });

  test('an embedded TGA becomes a PNG', async () => {
    const { images, messages } = await read({ file: 'paint.TGA', content: TGA });
    expect([[...decode(images[0].bytes).data], messages]).toEqual([TGA_PIXELS, []]);
  });
});

describe('MTL', () => {
  const read = (lines, others = {}, fields?) =>
    lastMaterial(
      {
        'a.obj': 'mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n',
        'a.mtl': `newmtl m\n${lines}`,
        ...others,
      },
      fields,
    );

  test('map_d cuts by the alpha of the colour texture, and any other is named', async () => {
    const files = { 'leaf.png': PNG, 'mask.png': PNG };
    expect(await read('map_Kd leaf.png\nmap_d leaf.png', files)).toMatchObject({ alphaMode: 'MASK', messages: [] });
    expect((await read('map_Kd leaf.png\nmap_d mask.png', files)).messages).toEqual([
      expect.stringMatching(/"mask\.png"/),
    ]);
  });

  test.each(['d 0', 'Tr 1'])('%s is drawn opaque with a note, unless the author says otherwise', async (line) => {
    const guessed = await read(line);
    expect([guessed.color[3], guessed.messages]).toEqual([1, [expect.stringMatching(/"m" is invisible/)]]);
    const told = await read(line, {}, { fileMaterials: [{ match: 'M', opacity: 0.25 }] });
    expect([told.color[3], told.alphaMode, told.messages]).toEqual([0.25, 'BLEND', []]);
  });

  test.each([
    ['wall_nrm.png', pixel(255, 0, 0), true],
    ['wall2.png', pixel(128, 128, 255), true],
    ['wall2.png', pixel(90, 90, 90), false],
  ])('the bump map %s is judged by its name or colour, and can be overruled', async (name, image, isNormal) => {
    const line = `map_Bump -bm 0.5 ${name}`;
    const guessed = await read(line, { [name]: image });
    expect([!!guessed.textures.normal, guessed.normalScale]).toEqual([isNormal, isNormal ? 0.5 : undefined]);
    expect(guessed.messages).toEqual([expect.stringContaining(`"${name}"`)]);
    const told = await read(line, { [name]: image }, { fileMaterials: [{ normalMap: !isNormal }] });
    expect([!!told.textures.normal, told.messages]).toEqual([!isNormal, []]);
  });

  test('a TGA file is read, and a damaged one is named', async () => {
    expect([...decode((await read('map_Kd t.tga', { 't.tga': TGA })).images[0].bytes).data]).toEqual(TGA_PIXELS);
    const huge = TGA.with(13, 255).with(15, 255);
    for (const bytes of [huge, 'no image']) {
      expect((await read('map_Kd t.tga', { 't.tga': bytes })).messages).toEqual([expect.stringMatching(/"t\.tga"/)]);
    }
  });

  test('maps with no use are named, and so is a rule that fits no material', async () => {
    const { messages } = await read('map_Ks shine.png\ndisp lumps.png', {}, { fileMaterials: [{ match: 'n' }] });
    expect(messages).toEqual([
      expect.stringMatching(/names "n"/),
      expect.stringMatching(/"shine\.png" and "lumps\.png"/),
    ]);
  });
});

describe('glTF', () => {
  const withImages = (images, textures, material) => ({
    'a.gltf': cubeGltf({ images: images.map((uri) => ({ uri })), textures, materials: [{ name: 'm', ...material }] }),
    'a.png': PNG,
  });

  test('normal scale, occlusion strength and emissive strength reach the view and the export', async () => {
    const { materials, model } = await exported(
      withImages(['a.png'], [{ source: 0 }], {
        normalTexture: { index: 0, scale: 0.5 },
        occlusionTexture: { index: 0, strength: 0.25 },
        emissiveFactor: [1, 0, 0],
        extensions: { KHR_materials_emissive_strength: { emissiveStrength: 4 } },
      }),
    );
    const written = materials.find((each) => each.getName() === 'm')!;
    const glow = written.getExtension<any>('KHR_materials_emissive_strength').getEmissiveStrength();
    expect([written.getNormalScale(), written.getOcclusionStrength(), glow]).toEqual([0.5, 0.25, 4]);
    const drawn = modelMaterial(model, model.meshes, { assign() {} } as any);
    expect([drawn.normalScale.x, drawn.aoMapIntensity, drawn.emissiveIntensity]).toEqual([0.5, 0.25, 4]);
  });

  test.each(['KHR_materials_unlit', 'KHR_materials_clearcoat'])('%s is named', async (extension) => {
    const { notes } = await importFiles(withImages([], [], { extensions: { [extension]: {} } }));
    expect(notes.map((note) => note.message)).toEqual([expect.stringMatching(new RegExp(`"m" .*${extension}`))]);
  });

  test('KTX2 is passed over in silence where there is a PNG too, and named where there is none', async () => {
    const extensions = { KHR_texture_basisu: { source: 1 } };
    const material = { pbrMetallicRoughness: { baseColorTexture: { index: 0 } } };
    const both = await lastMaterial(withImages(['a.png', 'b.ktx2'], [{ source: 0, extensions }], material));
    expect([both.images.length, both.messages]).toEqual([1, []]);
    const alone = await lastMaterial(withImages(['a.png', 'b.ktx2'], [{ extensions }], material));
    expect(alone.messages).toEqual([expect.stringMatching(/"b\.ktx2" is not a PNG/)]);
  });
});
