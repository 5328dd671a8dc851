import { Box3, Camera, FloatType, Matrix4, Points, Triangle, Vector3, WebGLRenderer, WebGLRenderTarget } from 'three';

await import('../paper-screen/register.ts');
const { DestructionView, loadScene } = await import('../../core/index.ts');

const SIDE = 1024;
const renderer = new WebGLRenderer();
const target = new WebGLRenderTarget(SIDE, SIDE, { type: FloatType, depthBuffer: false });
const stride = { value: 0 };
const probes = new WeakMap();

/** The material's own vertex shader, which then draws each vertex as one pixel whose colour is where it was put. */
function probeOf(material) {
  if (probes.has(material)) return probes.get(material);
  const probe = new material.constructor();
  probe.defines = material.defines;
  probe.customProgramCacheKey = () => `probe${material.customProgramCacheKey()}`;
  probe.onBeforeCompile = (shader) => {
    material.onBeforeCompile(shader);
    shader.uniforms.stride = stride;
    shader.vertexShader = `uniform int stride; flat varying vec3 vPlace;\n${shader.vertexShader}`.replace(
      /}\s*$/,
      `int pixel = gl_InstanceID * stride + gl_VertexID;
      gl_Position = vec4((vec2(pixel % ${SIDE}, pixel / ${SIDE}) + 0.5) * 2.0 / ${SIDE}.0 - 1.0, 0.0, 1.0);
      gl_PointSize = 1.0;
      vPlace = transformed; }`,
    );
    shader.fragmentShader = 'flat varying vec3 vPlace; void main() { gl_FragColor = vec4(vPlace, 1.0); }';
  };
  return probes.set(material, probe).get(material);
}

/** In the mesh's own space. `material` is the one for the picture, or the one for shadows. */
function trianglesOf({ geometry }, material): Triangle[] {
  const { index, attributes, drawRange, instanceCount = 1 } = geometry;
  stride.value = attributes.position.count;
  const rows = Math.ceil((instanceCount * stride.value) / SIDE);
  if (rows > SIDE) throw new Error('too many vertices to measure');
  renderer.setRenderTarget(target);
  renderer.render(Object.assign(new Points(geometry, probeOf(material)), { frustumCulled: false }), new Camera());
  const pixels = new Float32Array(4 * SIDE * rows);
  renderer.readRenderTargetPixels(target, 0, 0, SIDE, rows, pixels);

  const triangles = [];
  for (let instance = 0; instance < instanceCount; instance++) {
    const place = (corner) =>
      new Vector3().fromArray(pixels, 4 * (instance * stride.value + (index?.getX(corner) ?? corner)));
    for (let corner = 0; corner < (index?.count ?? drawRange.count); corner += 3)
      triangles.push(new Triangle(place(corner), place(corner + 1), place(corner + 2)));
  }
  return triangles.filter((triangle) => triangle.getArea() > 0);
}

/** Of parts and rubble, in world space. The volume is positive only where faces are closed and wound outward. */
function measure(view, pass: 'material' | 'customDepthMaterial') {
  const box = new Box3();
  let [area, volume] = [0, 0];
  view.updateMatrixWorld();
  view.traverseVisible((mesh) => {
    for (const triangle of mesh.customDepthMaterial ? trianglesOf(mesh, mesh[pass]) : []) {
      const { a, b, c } = triangle;
      area += triangle.getArea();
      volume += a.dot(b.clone().cross(c)) / 6;
      for (const corner of [a, b, c]) box.expandByPoint(corner.applyMatrix4(mesh.matrixWorld));
    }
  });
  return { area, volume, min: box.min.toArray(), max: box.max.toArray() };
}

Object.assign(globalThis, { page: { DestructionView, loadScene, measure, Matrix4 } });
