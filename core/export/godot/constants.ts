import { BAR_STEEL, STUB_LENGTH } from '../../looks/exposed-bars.ts';
import { FASTEST_SPIN, LEAST_PUFF, MOST_PUFF, STAGGER } from '../../runtime/followers/rubble/breakup.ts';
import { LIFT, SCATTER } from '../../runtime/followers/rubble/flight.ts';
import {
  BLAST_DENSITY,
  BLAST_PRESSURE,
  LEAST_FORCE,
  MOST_FORCE,
  OFF_CENTER,
  PUSH_REACH,
  RIM_SHARE,
} from '../../runtime/rules/blasts.ts';
import { DEMOLITION_SPEED } from '../../runtime/rules/object-actions.ts';
import { SHEDDING_SPEED } from '../../runtime/rules/rules.ts';
import { BondKind, GROUND } from '../../structure/bonds.ts';
import { BROKEN, STANDING } from '../../structure/holders.ts';
import { GRAVITY } from '../../structure/materials.ts';
import { Trait } from '../../structure/parts.ts';
import { NO_PATH } from '../../structure/support.ts';
import { BLAST_RADIUS, BLAST_SPEED, SHOT_DAMAGE, SHOT_IMPULSE, SHOT_SPEED } from '../../techniques/behaviour.ts';
import { TECHNIQUES } from '../../techniques/list.ts';
import { FADE_FRAMES } from '../take/take-animation.ts';
import { TAKE_RATE } from '../take/track.ts';
import { EXPORT_FACETS } from '../techniques/list.ts';

/** Under `resources/godot`, where `npm run schemas` writes it, and in an exported project. */
export const CONSTANTS_FILE = 'addons/spall/constants.json';

/**
 * Every figure and code that the add-on shares with the runtime. They go with the add-on and not with a level, so that
 * a level from any earlier export plays by them too.
 */
export function constantsJson(): string {
  const shared = {
    GRAVITY,
    SHOT_DAMAGE,
    SHOT_IMPULSE,
    SHOT_SPEED,
    SHEDDING_SPEED,
    DEMOLITION_SPEED,
    BLAST_RADIUS,
    BLAST_SPEED,
    BLAST_DENSITY,
    BLAST_PRESSURE,
    RIM_SHARE,
    PUSH_REACH,
    LEAST_FORCE,
    MOST_FORCE,
    OFF_CENTER,
    SCATTER,
    LIFT,
    FASTEST_SPIN,
    STAGGER,
    LEAST_PUFF,
    MOST_PUFF,
    STUB_LENGTH,
    BAR_METALNESS: BAR_STEEL.metalness,
    BAR_ROUGHNESS: BAR_STEEL.roughness,
    TAKE_RATE,
    FADE_SECONDS: FADE_FRAMES / TAKE_RATE,
  };
  const codes = {
    GROUND,
    STANDING,
    BROKEN,
    NO_PATH,
    BOND_WELD: BondKind.weld,
    BOND_BEARING: BondKind.bearing,
    BOND_CLADDING: BondKind.cladding,
    TRAIT_CLADDING: Trait.cladding,
    TRAIT_CRUMBLING: Trait.crumbling,
    TRAIT_PROP: Trait.prop,
    BAR_COLOR: BAR_STEEL.color,
  };
  const figures = Object.assign(shared, ...[...EXPORT_FACETS.values()].map((facet) => facet.godotConstants));
  const roles = Object.assign({}, ...TECHNIQUES.map((technique) => technique.roles));
  return `${JSON.stringify({ figures, codes, roles }, null, 2)}\n`;
}
