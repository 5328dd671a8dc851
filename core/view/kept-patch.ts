import type { Material, WebGLProgramParametersWithUniforms, WebGLRenderer } from 'three';
import { memoize } from '../memoize.ts';

type Hooks = Pick<Material, 'onBeforeCompile' | 'customProgramCacheKey'>;

const kept = new WeakMap<Material, Hooks>();
const patched = new WeakSet<WebGLProgramParametersWithUniforms>();

/** The game's hook first, so that it finds three.js's own text. One that calls the hook it replaced patches only once. */
function compiling(material: Material, games?: Hooks['onBeforeCompile']): Hooks['onBeforeCompile'] {
  const hook = (shader: WebGLProgramParametersWithUniforms, renderer: WebGLRenderer): void => {
    const isOutermost = !patched.has(shader);
    patched.add(shader);
    games?.call(material, shader, renderer);
    if (isOutermost) kept.get(material)!.onBeforeCompile.call(material, shader, renderer);
  };
  // three.js tells programs apart by the text of their hooks.
  return Object.assign(hook, { toString: () => String(games) });
}

function keying(material: Material, games?: Hooks['customProgramCacheKey']): Hooks['customProgramCacheKey'] {
  return () => kept.get(material)!.customProgramCacheKey() + (games?.call(material) ?? material.onBeforeCompile);
}

/** A property that joins what is assigned to it to the kept hook. Deleting it, as `CSM.dispose` does, leaves that hook. */
function joining<Hook>(name: keyof Hooks, join: (material: Material, games?: Hook) => Hook): PropertyDescriptorMap {
  const holding = (games?: Hook): PropertyDescriptor => ({
    configurable: true,
    get(this: Material) {
      return join(this, games);
    },
    set(this: Material, next: Hook) {
      Object.defineProperty(this, name, holding(next));
    },
  });
  return { [name]: holding() };
}

const guarding = memoize((prototype: object): object =>
  Object.create(prototype, { ...joining('onBeforeCompile', compiling), ...joining('customProgramCacheKey', keying) }),
);

/** Makes the material's present `onBeforeCompile` last: a game that assigns its own then adds to it. */
export function keepPatch(material: Material): void {
  if (kept.has(material) || !Object.hasOwn(material, 'onBeforeCompile')) return;
  const key = material.customProgramCacheKey();
  kept.set(material, { onBeforeCompile: material.onBeforeCompile, customProgramCacheKey: () => key });
  for (const name of ['onBeforeCompile', 'customProgramCacheKey']) Reflect.deleteProperty(material, name);
  Object.setPrototypeOf(material, guarding(Object.getPrototypeOf(material)));
}
