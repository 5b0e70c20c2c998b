// What notes say besides their corners: crests, cautions, and where the recording is missing or poor.

import type { Crest } from "../road/crests.js";
import { modelOf, type Road, snapped } from "../road/road.js";
import { touching } from "../road/stretch.js";
import { addCall, type Calls } from "./calls.js";

/** A crest within this many metres of a corner is called with it; a lone one's note reaches as far to either side. */
const CREST_REACH = 8;

export function markCrest({ modJump, modCrest }: Calls, row: number, { isJump }: Crest): void {
  if (isJump) modJump[row] = 1;
  modCrest[row] = 1 - modJump[row];
}

/** Marks each crest on the nearest corner within reach, or else gives it a row of its own. Returns the rows in order. */
export function withCrests(calls: Calls, crests: readonly Crest[], road: Road): number[] {
  const { corners } = calls;
  const rows: number[] = [];
  let next = 0;
  for (const crest of crests) {
    while (next < corners.count && corners.end[next] < crest.distance) rows.push(next++);
    const behind = next > 0 ? crest.distance - corners.end[next - 1] : Infinity;
    const ahead = next < corners.count ? corners.start[next] - crest.distance : Infinity;
    if (Math.min(behind, ahead) <= CREST_REACH + road.step) markCrest(calls, ahead <= behind ? next : next - 1, crest);
    else {
      const reach = { start: crest.distance - CREST_REACH, end: crest.distance + CREST_REACH };
      const row = addCall(calls, snapped(road, reach));
      markCrest(calls, row, crest);
      rows.push(row);
    }
  }
  while (next < corners.count) rows.push(next++);
  return rows;
}

/** Effective diameters in metres: up to a two, up to a three, and up to a four on the built-in scale. */
const DIAMETER = { verySlow: 65, slow: 116, slowing: 190 };
/** After this many metres without a corner that slows the car, it arrives at speed. */
const FAST_METRES = 200;
/** A crest hides a corner that starts up to this many metres after it, or this many before. */
const HIDDEN = { after: 40, before: 8 };

/** One caution for a slow corner at the end of a fast stretch, and one for a slow corner behind a crest. */
export function addCautions({ corners, effectiveDiameter, caution }: Calls, crests: readonly Crest[]): void {
  let slowedAt = 0;
  let crest = 0;
  for (let row = 0; row < corners.count; row++) {
    const start = corners.start[row];
    const diameter = effectiveDiameter[row];
    if (diameter > DIAMETER.slowing) continue;
    while (crest < crests.length && crests[crest].distance < start - HIDDEN.after) crest++;
    const isHidden = crest < crests.length && crests[crest].distance <= start + HIDDEN.before;
    const run = start - slowedAt;
    const isSudden = diameter <= DIAMETER.verySlow ? run >= FAST_METRES : run >= 2 * FAST_METRES;
    if (diameter <= DIAMETER.slow) caution[row] = Number(isHidden) + Number(isSudden);
    slowedAt = corners.end[row];
  }
}

export function markUncertain({ count, start, end, uncertain }: Calls, road: Road): void {
  const { doubts } = modelOf(road);
  if (doubts.length === 0) return;
  for (let row = 0; row < count; row++) {
    if (touching(doubts, { start: start[row], end: end[row] }).length > 0) uncertain[row] = 1;
  }
}

export function markNoData({ noData, caution }: Calls, row: number): void {
  noData[row] = 1;
  caution[row] = 1;
}

/** The rows in order with one for each gap, which takes the room that its neighbours leave. */
export function withGaps(calls: Calls, rows: number[], road: Road): number[] {
  const { gaps } = road;
  if (gaps.length === 0) return rows;
  const all: number[] = [];
  let next = 0;
  for (const gap of gaps) {
    while (next < rows.length && calls.start[rows[next]] < gap.start) all.push(rows[next++]);
    const start = Math.max(gap.start, all.length > 0 ? calls.end[all[all.length - 1]] : 0);
    const end = Math.max(start, Math.min(gap.end, next < rows.length ? calls.start[rows[next]] : Infinity));
    const row = addCall(calls, snapped(road, { start, end }));
    markNoData(calls, row);
    all.push(row);
  }
  return all.concat(rows.slice(next));
}
