/** `smoothNoise` runs from 0 to 1, with features one unit apart. */
export const NOISE_GLSL = /* glsl */ `
  float cellLuck(vec3 cell) {
    cell = fract(cell * 0.1031);
    cell += dot(cell, cell.zyx + 31.32);
    return fract((cell.x + cell.y) * cell.z);
  }
  float smoothNoise(vec3 point) {
    vec3 cell = floor(point), blend = smoothstep(0.0, 1.0, point - cell);
    vec4 corners;
    for (int i = 0; i < 4; i++) {
      vec3 corner = cell + vec3(i & 1, i >> 1, 0.0);
      corners[i] = mix(cellLuck(corner), cellLuck(corner + vec3(0.0, 0.0, 1.0)), blend.z);
    }
    vec2 sides = mix(corners.xy, corners.zw, blend.y);
    return mix(sides.x, sides.y, blend.x);
  }
`;
