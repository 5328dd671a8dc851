import type { WebGLProgramParametersWithUniforms } from 'three';

/** The uniforms, varyings, constants, structs and functions that the source declares. */
function globalNames(glsl: string): string[] {
  let outside = glsl.replace(/\/\*[^]*?\*\/|\/\/.*|#.*/g, '');
  for (let before = ''; outside !== before;) {
    before = outside;
    outside = outside.replace(/\([^()]*\)/g, '').replace(/\{[^{}]*\}/g, ';');
  }
  return outside.replace(/=[^,;]*/g, '').match(/\b[a-z]\w*(?=\s*[,;[])/gi) ?? [];
}

/** Renames whatever a game's shader declares that this GLSL declares too, so that the two compile as one. */
export function makeRoomFor(glsl: string, shader: WebGLProgramParametersWithUniforms): void {
  const taken = new Set(globalNames(glsl));
  for (const name of new Set([shader.vertexShader, shader.fragmentShader].flatMap(globalNames))) {
    if (!taken.has(name)) continue;
    const [uses, renamed] = [new RegExp(`\\b${name}\\b`, 'g'), `games_${name}`];
    shader.vertexShader = shader.vertexShader.replace(uses, renamed);
    shader.fragmentShader = shader.fragmentShader.replace(uses, renamed);
    if (name in shader.uniforms) shader.uniforms[renamed] = shader.uniforms[name];
  }
}
