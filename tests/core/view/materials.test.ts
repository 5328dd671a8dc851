import { MeshStandardMaterial } from 'three';
import { expect, test } from 'vitest';
import { DestructionView } from '../../../core/index.ts';
import { Skin } from '../../../core/view/skin.ts';
import { bake } from './drawn.ts';

test('a game hears once of every material, those that damage brings too, and its hook keeps their shaders apart', async () => {
  const view = new DestructionView(await bake([{ id: 'b', kind: 'block' }]));
  const heard = [];
  const keys = new Map();
  view.setupMaterials((material) => {
    heard.push(material);
    keys.set(material, material.customProgramCacheKey());
    material.onBeforeCompile = () => {};
  });
  await view.warmUp({ render() {} }, undefined, undefined);
  const unheard = [];
  view.traverse(({ material }) => material && !heard.includes(material) && unheard.push(material));
  expect(unheard).toEqual([]);
  const late = new Skin(new MeshStandardMaterial(), view.state, []);
  expect(heard).toContain(late.material);
  expect(new Set(heard).size).toBe(heard.length);
  const lit = heard.filter((material) => !material.isShaderMaterial);
  expect(new Set(lit.map((each) => each.customProgramCacheKey())).size).toBe(
    new Set(lit.map((each) => keys.get(each))).size,
  );
});
