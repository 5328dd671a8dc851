import { Matrix4, Quaternion, Vector3 } from 'three';
import { boundsAround } from '../../geometry/bounds.ts';
import { composePoses, IDENTITY_POSE, invertPose, unapplyPose, type Pose } from '../../geometry/pose.ts';
import { addScaled, type Vec3 } from '../../geometry/vector.ts';
import { barRuns, type BarRun, type Cage } from '../../looks/exposed-bars.ts';
import { barExits, bentBar } from '../../looks/reinforcement.ts';
import { memoize } from '../../memoize.ts';
import { partTree } from '../../structure/asset-trees.ts';
import type { Asset } from '../../structure/asset.ts';
import { GROUND } from '../../structure/bonds.ts';
import { BROKEN, STANDING } from '../../structure/holders.ts';
import { ductilityOf } from '../../structure/materials.ts';
import { heightOverPart, hullsOfPart } from '../../structure/parts.ts';
import type { Structure } from '../../structure/structure.ts';
import type { Recording } from './recording.ts';
import { Track, trackFrom } from './track.ts';

/** The part across a crack is sought this far past the face, in metres. */
const PROBE = 0.002;

/** A stretch of bar that keeps its shape, in asset space. It moves with a part, or with none stays where it is. */
interface RigidBar {
  readonly row: number | undefined;
  readonly points: readonly Vec3[];
  readonly shown: Track<boolean>;
}

/** A stretch between two bodies, which bends as they move. Its points are in the space of its object at rest. */
interface BendingBar {
  readonly points: Track<readonly Vec3[]>;
  readonly shown: Track<boolean>;
}

interface TakeBars {
  readonly rigid: readonly RigidBar[];
  readonly bending: readonly BendingBar[];
}

const framesOf = (tracks: readonly (Track<unknown> | undefined)[]): number[] =>
  [...new Set(tracks.flatMap((track) => track?.frames ?? []))].sort((a, b) => a - b);

/** Each bar that would stick out of a part of reinforced concrete, if the part across it went. */
const stubsOf = memoize((asset: Asset) =>
  [...asset.parts.materials].flatMap((material, row) => {
    if (ductilityOf(asset.materials[material]) !== 'hangs') return [];
    const exits = hullsOfPart(asset, row).flatMap((hull) => barExits(asset.parts, hull));
    return exits.flatMap((exit) => {
      const beyond = addScaled(exit.point, exit.direction, PROBE);
      const across = partTree(asset)
        .overlapping(boundsAround(beyond, 0))
        .find((other) => heightOverPart(asset, other, beyond) <= 0);
      const bar = across === undefined || across === row ? undefined : bentBar(exit, PROBE, false);
      return bar ? { row, across: across!, points: bar.knots.map(({ center }) => center) } : [];
    });
  }),
);

/** The bars that stick out of an object's breaks, where it is of reinforced concrete. */
export function stubTracks(structure: Structure, recording: Recording, object: number): TakeBars {
  const { firstPart } = structure.scene.objects[object];
  const rigid = stubsOf(structure.assetOfObject(object)).flatMap(({ row, across, points }) => {
    const [own, other] = [row, across].map((each) => recording.holders.get(firstPart + each));
    const shown = trackFrom(false);
    for (const frame of framesOf([own, other])) {
      const holder = own?.at(frame) ?? STANDING;
      // It goes with its part in any case.
      const isBare = holder === BROKEN ? shown.values.at(-1)! : holder !== (other?.at(frame) ?? STANDING);
      if (isBare !== shown.values.at(-1)) shown.set(frame, isBare);
    }
    return shown.values.includes(true) ? { row, points, shown } : [];
  });
  return { rigid, bending: [] };
}

const matrixFrom = ({ position, rotation }: Pose): Matrix4 =>
  new Matrix4().compose(new Vector3(...position), new Quaternion(...rotation), new Vector3(1, 1, 1));

/** The stretches of an object's own bars that its cells leave bare, as the view draws them. */
export function cageTracks(structure: Structure, recording: Recording, object: number, cage: Cage): TakeBars {
  const { firstPart, pose } = structure.scene.objects[object];
  const holders = (cell: number): Track<number> | undefined => recording.holders.get(firstPart + cell);
  const cells = [...new Set(cage.bars.flatMap((bar) => [...bar.cells]))];
  const changes = new Set(framesOf(cells.map(holders)));
  const rooted = new Set(
    cells.filter((cell) => structure.bondsOf(firstPart + cell).some((bond) => structure.bondB[bond] === GROUND)),
  );
  const [rigid, bending] = [new Map<string, RigidBar>(), new Map<string, BendingBar>()];
  let live = new Set<RigidBar | BendingBar>();
  // Bodies that a bar may tie, whose every move changes its shape.
  let tied: number[] = [];

  for (let frame = 0; frame <= recording.lastFrame; frame++) {
    if (!changes.has(frame) && !tied.some((holder) => recording.hasMoved(holder, frame))) continue;
    const holderOf = (cell?: number): number =>
      cell === undefined ? STANDING : (holders(cell)?.at(frame) ?? STANDING);
    const present = new Set([STANDING, ...cells.map(holderOf)].filter((holder) => holder !== BROKEN));
    const motions = new Map(
      [...present].map((holder) => {
        const motion = composePoses(invertPose(pose), composePoses(recording.poseAt(holder, frame), pose));
        return [holder, holder === STANDING ? IDENTITY_POSE : motion];
      }),
    );
    const matrices = new Map([...motions].map(([holder, motion]) => [holder, matrixFrom(motion)]));
    tied = cage.tethered ? [...present] : [];

    const follow = ({ bar, grips, points }: BarRun): RigidBar | BendingBar => {
      const [row, holder] = [grips[0], holderOf(grips[0])];
      if (grips.some((cell) => holderOf(cell) !== holder)) {
        const key = `${bar} ${grips}`;
        if (!bending.has(key)) bending.set(key, { points: new Track(), shown: trackFrom(false) });
        bending.get(key)!.points.set(frame, points);
        return bending.get(key)!;
      }
      const own = points.map((point) => unapplyPose(motions.get(holder)!, point));
      const key = `${bar} ${grips} ${own.at(-1)!.map((metres) => Math.round(1000 * metres))}`;
      if (!rigid.has(key)) rigid.set(key, { row, points: own, shown: trackFrom(false) });
      return rigid.get(key)!;
    };
    const matrixOf = (cell?: number): Matrix4 => matrices.get(holderOf(cell))!;
    const bare = new Set(barRuns(cage, { holderOf, matrixOf, isRooted: (cell) => rooted.has(cell) }).map(follow));
    for (const each of live) if (!bare.has(each)) each.shown.set(frame, false);
    for (const each of bare) if (!live.has(each)) each.shown.set(frame, true);
    live = bare;
  }
  return { rigid: [...rigid.values()], bending: [...bending.values()] };
}
