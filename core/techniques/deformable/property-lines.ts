import { modelFields, type MetalFields } from './kinds.ts';

/** CryEngine's names for a skeleton's properties, without their underscores, and Spall's own. */
const FIELD_NAMES = {
  stiffness: 'stiffness',
  hardness: 'hardness',
  maxstretch: 'maxStretch',
  maximpulse: 'maxImpulse',
  skindist: 'skinDistance',
  skindistance: 'skinDistance',
  thickness: 'thickness',
  explosionscale: 'explosionScale',
  mass: 'skeletonMass',
  skeletonmass: 'skeletonMass',
} as const satisfies Record<string, keyof MetalFields>;

/** It keeps CryEngine from turning a mesh into a box or a cylinder, which Spall never does. */
const NEEDLESS = 'notaprim';

export interface SkeletonProperties {
  readonly fields: Partial<Record<(typeof FIELD_NAMES)[keyof typeof FIELD_NAMES], number>>;
  /** For each line that was left out, why. */
  readonly faults: string[];
}

/** Reads `key=value` lines, as typed into the user properties of 3ds Max or Maya. */
export function parsePropertyLines(text: string): SkeletonProperties {
  const result: SkeletonProperties = { fields: {}, faults: [] };
  for (const line of linesOf(text)) {
    const known = readLine(line, result);
    if (!known) result.faults.push(`"${line.slice(0, 60)}" is not a skeleton property.`);
  }
  return result;
}

/** Reads a node's glTF extras or FBX user properties, any of which may itself hold lines. Others' keys are ignored. */
export function readNodeProperties(properties: Readonly<Record<string, unknown>>): SkeletonProperties {
  const result: SkeletonProperties = { fields: {}, faults: [] };
  for (const [key, value] of Object.entries(properties)) {
    if (readLine(`${key}=${String(value)}`, result) || typeof value !== 'string') continue;
    for (const line of linesOf(value)) readLine(line, result);
  }
  return result;
}

/** Without comments, or the bullets of a list that was copied from a page. */
function linesOf(text: string): string[] {
  const lines = text.split(/[\r\n;]/).map((line) => line.replace(/(#|\/\/).*|^\s*[-*•]/g, '').trim());
  return lines.filter(Boolean);
}

/** False if the key is not one of a skeleton's. */
function readLine(line: string, { fields, faults }: SkeletonProperties): boolean {
  const [written, ...rest] = line.split('=');
  const key = written.trim().toLowerCase().replaceAll('_', '');
  if (!Object.hasOwn(FIELD_NAMES, key)) return key === NEEDLESS;
  const name = FIELD_NAMES[key as keyof typeof FIELD_NAMES];
  const text = rest.join('=').trim().replace(',', '.');
  const value = modelFields.shape[name].safeParse(text === '' ? NaN : Number(text));
  if (value.success) fields[name] = value.data;
  else faults.push(`"${line.slice(0, 60)}" does not give ${written.trim()} a number in its range.`);
  return true;
}
