import { InputError } from '../input-error.ts';
import { LIMITS } from '../limits.ts';
import { isLfsPointer } from './signatures.ts';

// Readers give the place, the cause and the way out; their caller puts the file's name in front.

/** Deeper than any rig, and shallow enough that walking the nodes cannot overflow the stack. */
export const MAX_NODE_DEPTH = 512;

export function cutOff(detail: string): InputError {
  return new InputError(`the file is cut off: ${detail}. Copy or export it again.`);
}

export function damaged(detail: string): InputError {
  return new InputError(`the file is damaged: ${detail}. Export it again.`);
}

export function refusePastByteLimit(bytes: number): void {
  if (bytes <= LIMITS.modelBytes) return;
  const limit = LIMITS.modelBytes / (1024 * 1024 * 1024);
  throw new InputError(`the model takes more than the limit of ${limit} GB. Simplify it or split it.`);
}

export function refusePastTriangleLimit(triangles: number): void {
  if (triangles <= LIMITS.modelTriangles) return;
  const limit = LIMITS.modelTriangles.toLocaleString('en');
  throw new InputError(`the model has more than the limit of ${limit} triangles. Simplify it or split it.`);
}

export function damagedImage(cause?: unknown): InputError {
  return new InputError('it is damaged or cut off. Copy or save it again.', { cause });
}

export function refuseImagePointer(bytes: Uint8Array): void {
  if (isLfsPointer(bytes)) throw new InputError('it is a Git LFS pointer, not the image. Run "git lfs pull".');
}

export function refusePastSideLimit(width: number, height: number, most: number): void {
  if (Math.max(width, height) <= most) return;
  const limit = most.toLocaleString('en');
  throw new InputError(`it is ${width} × ${height} pixels, and the limit is ${limit} a side. Scale it down.`);
}
