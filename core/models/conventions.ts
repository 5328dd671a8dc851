import type { Guide } from './model.ts';
import { plainName } from './names.ts';

/** A node's triangles of one material, before they are read. */
export interface SourceMesh {
  readonly path: readonly string[];
  readonly material: string;
  /** Where the file itself says that it is not shown. */
  readonly unseen?: 'hidden' | 'detail' | 'elsewhere';
}

/** Why a mesh is not part of the drawn model. */
export type Purpose = Guide | NonNullable<SourceMesh['unseen']> | 'collision' | 'engine';

const UNREAL_COLLISION = /^(UCX|UBX|UCP|USP|MCDCX)_(.*?)(_\d+)?$/i;
const GODOT_COLLISION = /[-_$](conv)?colonly[\d_ ]*$/i;
const ENGINE_HELPER = /[-_$](occonly|navmesh)[\d_ ]*$|^\$occlusion/i;
const NOT_FOR_IMPORT = /[-_$]noimp[\d_ ]*$/i;
const SKELETON = /^skeleton_/i;
/** `Wall_LOD1`, a group `LOD1`, and CryEngine's `$lod1_wall`. */
const DETAIL = /(?:^\$?|[-_. ])lod_?(\d+)(?=$|[-_. ])/i;

/** The name of the node that a skeleton moves, in lower case. Maya puts the skeleton's name on a group above the mesh. */
export function skeletonTarget(path: readonly string[]): string | undefined {
  const skeleton = path.map(plainName).findLast((name) => SKELETON.test(name));
  return skeleton?.replace(SKELETON, '').toLowerCase();
}

/** For each name in a path that gives a level of detail: what it is a level of, and which. */
function levelsOf(names: readonly string[]): [subject: string, level: number][] {
  return names.flatMap((name, depth): [string, number][] => {
    const match = DETAIL.exec(name);
    if (!match) return depth === names.length - 1 ? [[name.toLowerCase(), 0]] : [];
    const subject = name.replace(DETAIL, '').replace(/^[-_. ]/, '');
    return [[(subject || `${names.slice(0, depth).join('/')}/`).toLowerCase(), Number(match[1])]];
  });
}

/**
 * Reads the names that Unreal, Godot, Unity and CryEngine give to meshes which are not drawn. A name that is also an
 * ordinary word counts only with other signs of its convention, or where the technique asks for that sort of guide.
 */
export function purposesOf(meshes: readonly SourceMesh[], guides: readonly Guide[]): (Purpose | undefined)[] {
  const paths = meshes.map(({ path }) => path.map(plainName));
  const known = new Set(paths.flatMap((path) => path.map((name) => name.toLowerCase())));
  const isSkeleton = (path: readonly string[]): boolean => {
    const target = skeletonTarget(path);
    return target !== undefined && (known.has(target) || guides.includes('skeleton'));
  };
  const hasRig = paths.some(isSkeleton);
  const finest = new Map<string, number>();
  for (const [subject, level] of paths.filter((_, mesh) => !meshes[mesh].unseen).flatMap(levelsOf)) {
    finest.set(subject, Math.min(level, finest.get(subject) ?? level));
  }

  return meshes.map(({ material, unseen }, mesh): Purpose | undefined => {
    const path = paths[mesh];
    const name = path.at(-1) ?? '';
    if (unseen === 'elsewhere') return unseen;
    // Helpers are often hidden, so their names come first.
    if (hasRig && /^shell/i.test(name)) return 'shell';
    if (path.some((each) => /^\$physics/i.test(each)) || (hasRig && /^proxy/i.test(name))) return 'proxy';
    if (isSkeleton(path)) return 'skeleton';
    if (/no[\s_]?draw/i.test(material)) return 'proxy';
    if ((guides.includes('blob') ? /^blob/i : /^blob(?![a-z])/i).test(name)) return 'blob';
    const unreal = UNREAL_COLLISION.exec(name);
    // A USP is also a pistol.
    if (unreal && (!/^usp/i.test(name) || known.has(unreal[2].toLowerCase()))) return 'collision';
    if (GODOT_COLLISION.test(name)) return 'collision';
    if (ENGINE_HELPER.test(name) || path.some((each) => NOT_FOR_IMPORT.test(each))) return 'engine';
    if (unseen) return unseen;
    return levelsOf(path).some(([subject, level]) => level > finest.get(subject)!) ? 'detail' : undefined;
  });
}
