// The final check of a road's bends against the points that they came from. Smoothing and resampling can hide a turn or
// make one; the points, within their error, cannot.
import { range } from "../driveline/line.js";
import type { Quality } from "../driveline/quality.js";
import { RADIANS } from "../geometry/points.js";
import { type Bends, bendsAt, indicesOf, setBend } from "../kernel/bends.js";
import type { Profile } from "../kernel/profile.js";
import { SWERVE_REACHES } from "./model.js";
import { modelOf, type Road } from "./road.js";
import { clamp, countWhile, middleOf, type Stretch, touching } from "./stretch.js";

/** A bend with a smaller radius, in metres, may be called slow. */
const TIGHT_RADIUS = 70;
/** In a recording, a slight bend that is no longer than this may be one stray fix. */
const BLIP_METRES = 8;
/** In standard deviations of the noise: the least reach of a chord that shows a turn. */
const STRAY_REACH = 30;
/** A swerve of this angle is a turn that must be called. */
const REAL_TURN = 30 * RADIANS;
/** A bend stands for a real turn if it has this share of its angle. */
const LEAST_SHARE = 0.4;

/** Whether some point of a stretch, or else one beside it, swerves to `side` by more than it can be off. */
function isSupported(along: Float64Array, angles: Float64Array[], start: number, end: number, side: number): boolean {
  const first = countWhile(along, (distance) => distance < start);
  const last = countWhile(along, (distance) => distance <= end) - 1;
  for (let i = Math.min(first, last); i <= Math.max(first, last); i++) {
    if (angles.some((column) => side * column[i] > 0)) return true;
  }
  return false;
}

interface RealTurn extends Stretch {
  angle: number;
}

/** Where the points turn beyond their error: the sharpest point of each run that turns one way. */
function realTurns(
  along: Float64Array,
  angles: Float64Array,
  reach: number,
  { tolerance, spacing, isDrawn }: Quality,
): RealTurn[] {
  // Among thousands of fixes some are off by more than the tolerance, but none by twice that.
  const sureSwerve = isDrawn ? 0 : 2 * tolerance;
  const turns: RealTurn[] = [];
  let open: RealTurn | undefined;
  for (let i = 1; i < along.length - 1; i++) {
    const start = along[i] - reach;
    const end = along[i] + reach;
    const angle = angles[i];
    const leg = Math.min(Math.max(reach, spacing), along[i] - along[0], along[along.length - 1] - along[i]);
    if (Math.abs(angle) < REAL_TURN || leg * Math.sin(Math.abs(angle) / 2) < sureSwerve) open = undefined;
    else if (!open || open.angle * angle < 0 || start > open.end) {
      open = { start, end, angle };
      turns.push(open);
    } else if (Math.abs(angle) > Math.abs(open.angle)) Object.assign(open, { start, end, angle });
  }
  return turns;
}

/** Adds a bend for a turn that the search passed over. Where the samples lack the turn too, the points speak for it. */
function addBend(bends: Bends, { angle }: RealTurn, profile: Profile, first: number, last: number): void {
  const i = bends.first.length;
  setBend(bends, i, profile, first, last);
  if (bends.angle[i] / angle >= LEAST_SHARE) return;
  bends.angle[i] = angle;
  bends.peak[i] = Math.abs(angle) / ((last - first) * profile.step);
  bends.isDoubtful[i] = true;
}

/** The bends, with one for each of `turns` that had none. Where there is no room for one, its neighbours are doubtful. */
function withTurns(bends: Bends, turns: readonly RealTurn[], road: Road): Bends {
  const { profile, margin } = modelOf(road);
  const { step, count } = profile;
  const sampleOf = (distance: number): number => clamp(Math.round(distance / step) + margin, 0, count - 1);
  // New bends join the columns at their end, out of order.
  const [firsts, lasts] = [bends.first.slice(), bends.last.slice()];
  for (const turn of turns) {
    const from = sampleOf(turn.start);
    const to = sampleOf(turn.end);
    const near = range(
      countWhile(lasts, (last) => last < from),
      countWhile(firsts, (first) => first <= to) - 1,
    );
    const alike = near.filter((i) => bends.angle[i] * turn.angle > 0);
    if (alike.reduce((sum, i) => sum + bends.angle[i] / turn.angle, 0) >= LEAST_SHARE) continue;
    if (touching(road.gaps, turn).length > 0) continue;
    const middle = sampleOf(middleOf(turn));
    const others = bends.first.length > firsts.length ? [...near, bends.first.length - 1] : near;
    const first = Math.max(from, ...others.map((i) => (bends.first[i] <= middle ? bends.last[i] + 1 : 0)));
    const last = Math.min(to, ...others.map((i) => (bends.first[i] > middle ? bends.first[i] - 1 : count)));
    if (alike.length > 0 || last - first < 2)
      for (const i of alike.length > 0 ? alike : others) bends.isDoubtful[i] = true;
    else addBend(bends, turn, profile, first, last);
  }
  if (bends.first.length === firsts.length) return bends;
  return bendsAt(
    bends,
    indicesOf(bends).sort((a, b) => bends.first[a] - bends.first[b]),
  );
}

/** The bends, with one for each real turn that had none. Those that may be slow and lack support are doubtful. */
export function verified(found: Bends, road: Road): Bends {
  const { fixes, swerves, profile, margin, quality } = modelOf(road);
  if (!swerves) return found;
  const { first, last, angle, peak, isDoubtful } = found;
  const { step } = profile;
  const kept: number[] = [];
  for (let i = 0; i < first.length; i++) {
    const isTight = peak[i] * TIGHT_RADIUS >= 1;
    const isBlip = !quality.isDrawn && (last[i] - first[i]) * step <= BLIP_METRES;
    isDoubtful[i] =
      (isTight || isBlip) &&
      !isSupported(fixes.along, swerves, (first[i] - margin) * step, (last[i] - margin) * step, Math.sign(angle[i]));
    if (isTight || !isDoubtful[i]) kept.push(i);
  }
  let bends = kept.length < first.length ? bendsAt(found, kept) : found;
  for (const [scale, reach] of SWERVE_REACHES.entries()) {
    // Thinning leaves a stray fix as it was, and a short chord makes a corner of it.
    if (!quality.isDrawn && reach < Math.min(STRAY_REACH * quality.noise, Math.max(...SWERVE_REACHES))) continue;
    bends = withTurns(bends, realTurns(fixes.along, swerves[scale], reach, quality), road);
  }
  return bends;
}
