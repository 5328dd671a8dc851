import { boundsCenter, boundsSize } from '../geometry/bounds.ts';
import { length } from '../geometry/vector.ts';
import { groupBy } from '../group-by.ts';
import { packBonds } from '../structure/bonds.ts';
import type { BakedScene, SceneObject } from '../structure/scene.ts';
import { BLOW_CAUSES, MessageType, packFloats, writeMessage } from './messages.ts';

/** The stand-in for a technique is its object whose count of parts is nearest this. One with far more would slow loading. */
const BEST_PARTS = 100;
const MOST_PARTS = 3000;
/** Parts are broken one in each update by so many shots, and then up to so many at once by a blast. */
const SHOTS = 24;
const BLASTED = 48;

/** For each technique, by its name: a scene of one of its objects alone. */
export function standIns(scene: BakedScene): [string, BakedScene][] {
  const countOf = ({ asset }: SceneObject): number => scene.assets[asset].parts.count;
  const fitting = scene.objects
    .filter((object) => !object.unbreakable && countOf(object) > 0 && countOf(object) <= MOST_PARTS)
    .sort((a, b) => Math.abs(countOf(a) - BEST_PARTS) - Math.abs(countOf(b) - BEST_PARTS));
  return Array.from(
    groupBy(fitting, ({ asset }) => scene.assets[asset].technique),
    ([technique, [object]]) => [
      technique,
      {
        settings: scene.settings,
        assets: [scene.assets[object.asset]],
        assetKeys: [scene.assetKeys[object.asset]],
        objects: [{ ...object, asset: 0, firstPart: 0 }],
        partCount: countOf(object),
        outerBonds: packBonds([]),
        bedrock: new Uint32Array(0),
        entities: [],
      },
    ],
  );
}

/** Updates such as a server would send, in which a stand-in is shot to pieces and then blasted. */
export function madeUpUpdates({ objects: [{ bounds }], partCount }: BakedScene): Uint8Array[] {
  const update = (tick: number, cause: 'shot' | 'blast', steps: number[]): Uint8Array => {
    const code = BLOW_CAUSES.indexOf(cause);
    const impact = packFloats([code, ...boundsCenter(bounds), 0, 0, -1, length(boundsSize(bounds)), 1]);
    return writeMessage([MessageType.update, tick, { b: [[code, ...steps]], x: impact }]);
  };
  // Spread through the object, so that parts of every role break.
  const stride = (count: number): number => Math.ceil(partCount / count);
  const shot = Array.from({ length: Math.ceil(partCount / stride(SHOTS)) }, (_, at) => at * stride(SHOTS));
  const blasted = Array<number>(Math.floor((partCount - 1) / stride(BLASTED))).fill(stride(BLASTED));
  return [...shot.map((part, tick) => update(tick, 'shot', [part])), update(SHOTS, 'blast', blasted)];
}
