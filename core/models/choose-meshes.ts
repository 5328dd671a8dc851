import { groupBy } from '../group-by.ts';
import { InputError } from '../input-error.ts';
import { purposesOf, type Purpose, type SourceMesh } from './conventions.ts';
import type { ModelFiles } from './model-files.ts';
import type { Guide } from './model.ts';
import { foldName, listNames, matchesName, plainName } from './names.ts';

const REASONS: Record<Purpose, string> = {
  hidden: 'hidden in the file',
  elsewhere: "not in the file's default scene",
  detail: 'a coarser level of detail',
  collision: 'a collision mesh',
  engine: 'a helper for another engine',
  proxy: 'a physics proxy',
  skeleton: "a deformable's skeleton",
  shell: "a deformable's safety shell",
  blob: 'the blob of an alpha-clip chunk',
};

/** The meshes that have one of these names, or lie in a group that has, and the names that fit none. */
function findByName(
  meshes: readonly SourceMesh[],
  patterns: readonly string[],
): { found: Set<SourceMesh>; idle: string[] } {
  const named = groupBy(
    (patterns.length > 0 ? meshes : []).flatMap((mesh) =>
      (mesh.path.length > 0 ? mesh.path : ['']).flatMap((name) =>
        [name, plainName(name)].map((each) => ({ name: each, mesh })),
      ),
    ),
    ({ name }) => foldName(name.trim()),
  );
  const found = new Set<SourceMesh>();
  const idle = patterns.filter((pattern) => {
    // A list may name thousands of nodes, so a plain name is looked up.
    const names = pattern.includes('*')
      ? [...named.keys()].filter((name) => matchesName(pattern, name))
      : [foldName(pattern.trim())].filter((name) => named.has(name));
    for (const name of names) for (const { mesh } of named.get(name)!) found.add(mesh);
    return names.length === 0;
  });
  return { found, idle };
}

/** The meshes that belong in the model, in their order. What is left out without the author's word is noted. */
export function chooseMeshes<Mesh extends SourceMesh>(
  meshes: readonly Mesh[],
  files: ModelFiles,
): (Mesh & { guide?: Guide })[] {
  const { include = [], exclude = [], guides = [] } = files.choices;
  const nameOf = (mesh: Mesh): string => mesh.path.at(-1) ?? '';
  const [included, excluded] = Object.entries({ include, exclude }).map(([field, patterns]) => {
    const { found, idle } = findByName(meshes, patterns);
    if (idle.length > 0) {
      files.warn(
        `"${field}" names ${listNames(idle)}, which it does not have. It has ${listNames(meshes.map(nameOf))}.`,
      );
    }
    return found;
  });

  const wanted = meshes.filter((mesh) => !excluded.has(mesh));
  if (wanted.length === 0 && meshes.length > 0) throw new InputError('"exclude" leaves out all of it. Remove a name.');
  const purposes = purposesOf(wanted, guides);
  const judged = wanted.map((mesh, index) => ({
    mesh,
    purpose: included.has(mesh) ? undefined : purposes[index],
  }));
  if (judged.length > 0 && judged.every(({ purpose }) => purpose)) {
    const reason = REASONS[judged[0].purpose!];
    files.note(
      `"${nameOf(wanted[0])}" seems to be ${reason}, but the file has nothing else to draw, so all of it is kept.`,
    );
    return wanted;
  }

  const isKept = (purpose?: Purpose): purpose is Guide | undefined => !purpose || guides.includes(purpose as Guide);
  for (const [purpose, group] of groupBy(judged, (each) => each.purpose)) {
    if (isKept(purpose)) continue;
    const nodes = [...new Set(group.map(({ mesh }) => nameOf(mesh)))];
    const [left, which] = nodes.length > 1 ? ['are left out, as each is', 'one'] : ['is left out, as it is', 'it'];
    files.note(`${listNames(nodes)} ${left} ${REASONS[purpose]}. To keep ${which}, add its name to "include".`, nodes);
  }
  return judged.flatMap(({ mesh, purpose }) => (isKept(purpose) ? [{ ...mesh, guide: purpose }] : []));
}
