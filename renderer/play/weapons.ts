import { z } from 'zod';
import { actionSchema, field, metres, normalize, scale, subtract, type Vec3 } from '../../core/authoring.ts';
import type { Action, World } from '../../core/index.ts';
import { spreadPellets } from './pellets.ts';
import { repairTarget } from './repair-target.ts';

/** A push that is held is recorded as a run of these, each aimed afresh. */
export const PUSH_SECONDS = 0.1;
/** A face is a side where its normal rises or falls by less than this. */
const UPRIGHT = 0.5;

export interface Aim {
  readonly from: Vec3;
  readonly toward: Vec3;
  readonly world: World;
}

/** A Play tool: it turns a click into the actions of a script. */
export interface Weapon {
  readonly id: string;
  readonly title: string;
  readonly hint: string;
  /** With a `rate`, it keeps firing while the button is held. */
  readonly settings: z.ZodObject;
  /** It acts for as long as the button is held, with no gaps. */
  readonly isSteady?: boolean;
  fire(aim: Aim, settings: unknown): Action[];
}

function weapon<Shape extends z.ZodRawShape>(
  [id, title, hint]: readonly [string, string, string],
  shape: Shape,
  fire: (aim: Aim, settings: z.output<z.ZodObject<Shape>>) => Action[],
): Weapon {
  const settings = z.object(shape);
  return { id, title, hint, settings, fire: (aim, chosen) => fire(aim, settings.parse(chosen ?? {})) };
}

function onObject(type: 'remove' | 'demolish'): (aim: Aim) => Action[] {
  return ({ world, from, toward }) => {
    const object = world.raycast(from, toward)?.object;
    return object ? [{ type, object }] : [];
  };
}

const [shot, blast, ball, , repair] = actionSchema.options.map((option) => option.shape) as ShapesOf<
  typeof actionSchema.options
>;
type ShapesOf<Options> = { [Index in keyof Options]: Options[Index] extends { shape: infer Shape } ? Shape : never };

const bullet = {
  damage: field(shot.damage.clone(), { title: 'Damage', description: 'What each hit deals.', unit: 'J' }),
  impulse: field(shot.impulse.clone(), { title: 'Impulse', description: 'How hard each hit pushes.', unit: 'N·s' }),
};

export const WEAPONS: readonly Weapon[] = [
  weapon(
    ['rifle', 'Rifle', 'Shoot; hold to keep firing'],
    {
      ...bullet,
      rate: field(z.number().min(0.5).max(60).default(10), { title: 'Rate', description: 'While held.', unit: '/s' }),
    },
    ({ from, toward }, { damage, impulse }) => [{ type: 'shot', from, toward, damage, impulse }],
  ),
  weapon(
    ['shotgun', 'Shotgun', 'Fire a spread of pellets'],
    {
      ...bullet,
      pellets: field(z.int().min(1).max(100).default(9), { title: 'Pellets', description: 'Shots in one round.' }),
      spread: field(z.number().min(0).max(60).default(5), {
        title: 'Spread',
        description: 'Across the cone.',
        unit: '°',
      }),
    },
    ({ world, ...aim }, { pellets, spread, ...rest }) =>
      spreadPellets({ ...aim, tick: world.tick }, pellets, spread).map((toward) => ({
        type: 'shot',
        from: aim.from,
        toward,
        ...rest,
      })),
  ),
  weapon(
    ['grenade', 'Grenade', 'Blast what is under the cursor'],
    {
      radius: field(metres.default(1), { title: 'Radius', description: 'How far the blast reaches.', unit: 'm' }),
      damage: field(blast.damage.clone(), {
        title: 'Damage',
        description: 'By default, enough to break concrete throughout the radius.',
        unit: 'J',
      }),
    },
    ({ world, from, toward }, settings) => {
      const hit = world.raycast(from, toward);
      return hit ? [{ type: 'blast', center: hit.point, ...settings }] : [];
    },
  ),
  weapon(
    ['cannon', 'Cannon ball', 'Throw a steel ball'],
    {
      mass: field(ball.mass.unwrap().default(200), { title: 'Mass', description: 'Of the steel ball.', unit: 'kg' }),
      speed: field(ball.speed.unwrap().default(50), { title: 'Speed', description: 'As it leaves.', unit: 'm/s' }),
    },
    ({ from, toward }, settings) => [{ type: 'throw', from, toward, ...settings }],
  ),
  weapon(['remove', 'Remove', 'Take an object away, without a push'], {}, onObject('remove')),
  weapon(
    ['repair', 'Repair', 'Restore an object, or the place where it stood'],
    {
      amount: field(repair.amount.clone(), {
        title: 'Amount',
        description: 'The share of its damage that a click mends.',
      }),
    },
    ({ world, from, toward }, { amount }) => {
      const object = repairTarget(world, from, toward);
      return object ? [{ type: 'repair', object, amount }] : [];
    },
  ),
  weapon(['demolish', 'Demolish', 'Destroy a whole object'], {}, onObject('demolish')),
  {
    ...weapon(
      ['push', 'Push', 'Hold to push what is under the cursor'],
      {
        force: field(z.number().min(0).max(1e12).default(500), {
          title: 'Force',
          description: 'Away from the camera, and level on a side. A person pushes with about 500 N.',
          unit: 'N',
        }),
      },
      ({ world, from, toward }, { force }) => {
        const hit = world.raycast(from, toward);
        if (!hit?.object) return [];
        const [x, y, z] = subtract(toward, from);
        // From a high camera, a push on a side would press the thing into the ground more than move it.
        const along = normalize([x, Math.abs(hit.normal[1]) < UPRIGHT ? 0 : y, z]);
        return [{ type: 'push', point: hit.point, force: scale(along, force), seconds: PUSH_SECONDS }];
      },
    ),
    isSteady: true,
  },
];

export function findWeapon(id: string): Weapon {
  return WEAPONS.find((each) => each.id === id) ?? WEAPONS[0];
}
