// The bends of a profile, as columns. Positions are indices of its samples.

import { BendField } from "../../assembly/road/layout.js";
import type { Pointer } from "./instance.js";
import { roadKernel as kernel } from "./modules.js";
import type { Profile } from "./profile.js";

/** Lengths are in metres, angles in radians. src/road/tuning.ts explains those without a comment. */
export interface CornerSettings {
  /** A road whose radius is larger is straight. */
  straightRadius: number;
  /** At most 1, or the search for dips would not advance. */
  dipShare: number;
  splitAngle: number;
  leastAngle: number;
  /** A turn this large is always called. */
  sureAngle: number;
  contextShare: number;
  /** How far from its middle a bend's context reaches. */
  contextReach: number;
  /** A corner's ends are dropped while under this share of its sharpest turning... */
  edgeShare: number;
  /** ...but never by more than this angle each. */
  trimAngle: number;
}

export const SURROUND_METRES = 100;

/** Bend `i` is at index `i` of each. */
export interface Bends {
  first: number[];
  last: number[];
  /** The change of heading in radians; positive is left. */
  angle: number[];
  /** The largest smoothed curvature, without its sign. */
  peak: number[];
  /** The mean size of the curvature within `SURROUND_METRES` of the middle. */
  surround: number[];
  /** What the road's other evidence says of it, which is for later steps to set. */
  isDoubtful: boolean[];
}

export const noBends = (): Bends => ({ first: [], last: [], angle: [], peak: [], surround: [], isDoubtful: [] });

const reachOf = ({ step }: Profile): number => Math.round(SURROUND_METRES / step);

/** Reads `count` measured rows into `bends` from index `at` on. Their samples count from `origin`. */
function readRows(rows: Pointer, count: number, origin: number, bends: Bends, at: number): void {
  const memory = kernel.floats;
  for (let i = at, row = rows / 8; i < at + count; i++, row += BendField.Count) {
    bends.first[i] = (origin + memory[row + BendField.First]) | 0;
    bends.last[i] = (origin + memory[row + BendField.Last]) | 0;
    bends.angle[i] = memory[row + BendField.Angle];
    bends.peak[i] = memory[row + BendField.Peak];
    bends.surround[i] = memory[row + BendField.Surround];
    bends.isDoubtful[i] = false;
  }
}

/** Makes bend `i`, which may be a new last one, that from sample `first` to sample `last`. */
export function setBend(bends: Bends, i: number, profile: Profile, first: number, last: number): void {
  const reach = reachOf(profile);
  const [from, to] = [Math.max(0, first - reach), Math.min(profile.count, last + reach + 1)];
  kernel.run(({ measureBends }) => {
    const [turning, curvature] = [profile.turning, profile.curvature].map((all) =>
      kernel.copyIn(all.subarray(from, to)),
    );
    const row = kernel.reserve(BendField.Count);
    kernel.floats[row / 8 + BendField.First] = first - from;
    kernel.floats[row / 8 + BendField.Last] = last - from;
    measureBends(turning, curvature, to - from, reach, row, 1);
    readRows(row, 1, from, bends, i);
  });
}

/** The bends at some indices, in their order. */
export function bendsAt(bends: Bends, indices: readonly number[]): Bends {
  const picked = <Value>(column: readonly Value[]): Value[] => indices.map((i) => column[i]);
  return {
    first: picked(bends.first),
    last: picked(bends.last),
    angle: picked(bends.angle),
    peak: picked(bends.peak),
    surround: picked(bends.surround),
    isDoubtful: picked(bends.isDoubtful),
  };
}

export function indicesOf({ first }: Bends, holds: (i: number) => boolean = () => true): number[] {
  const indices: number[] = [];
  for (let i = 0; i < first.length; i++) if (holds(i)) indices.push(i);
  return indices;
}

export function findBends(profile: Profile, settings: CornerSettings): Bends {
  return kernel.run((exports) => {
    const { count, step } = profile;
    exports.configureCorners(
      1 / settings.straightRadius,
      settings.dipShare,
      settings.splitAngle,
      settings.leastAngle,
      settings.sureAngle,
      settings.contextShare,
      Math.min(count, Math.round(settings.contextReach / step)),
      settings.edgeShare,
      settings.trimAngle,
    );
    const rows = kernel.reserve(BendField.Count * Math.ceil(count / 3));
    const [turning, curvature] = [kernel.copyIn(profile.turning), kernel.copyIn(profile.curvature)];
    const found = exports.findCorners(turning, curvature, count, step, rows);
    exports.measureBends(turning, curvature, count, reachOf(profile), rows, found);
    const bends = noBends();
    readRows(rows, found, 0, bends, 0);
    return bends;
  });
}
