import type { Guide } from './model.ts';
import { matchesName } from './names.ts';

/** What the author, and the model's technique, ask of an import. */
export interface ImportChoices {
  /** Names of nodes to draw, whatever the importer makes of them. */
  readonly include?: readonly string[];
  /** Names of nodes to leave out. These come first. */
  readonly exclude?: readonly string[];
  readonly fileMaterials?: readonly MaterialRule[];
  /** The helper meshes to keep. */
  readonly guides?: readonly Guide[];
  /** Gives each mesh the number of its node, and each instance meshes of its own. */
  readonly numbered?: true;
}

/** Overrules what a file says of the materials with a name. */
export interface MaterialRule {
  readonly match: string;
  readonly opacity?: number;
  /** Whether its bump map is a normal map. */
  readonly normalMap?: boolean;
}

/** Something that the importer left out or guessed. */
export interface ImportNote {
  readonly message: string;
  /** The nodes that it left out, which `include` brings back. */
  readonly nodes?: readonly string[];
}

/** Of the rules that fit, the first to give each field. */
export function ruleFor(material: string, { fileMaterials = [] }: ImportChoices): Omit<MaterialRule, 'match'> {
  const rules = fileMaterials.filter(({ match }) => matchesName(match, material));
  return {
    opacity: rules.find((rule) => rule.opacity !== undefined)?.opacity,
    normalMap: rules.find((rule) => rule.normalMap !== undefined)?.normalMap,
  };
}
