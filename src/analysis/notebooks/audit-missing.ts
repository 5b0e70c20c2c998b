// Finds the slow corners of a road that no note calls.
import type { Style } from "../../pacenote/style-schema.js";
import type { Pacenote } from "../types.js";
import { overlap, type Span } from "./align.js";
import { type Finding, finding } from "./findings.js";
import { cornerName } from "./grades.js";
import type { PlacedNote } from "./place.js";

/** A three or anything tighter, in the game's values. */
const SLOW_SEVERITY = 41.5;
/** Authors put waypoints by eye, so a call may stand this many metres beside its corner. */
const SLACK_METRES = 15;
/** A note that spans this share of a corner is that corner's note. */
const COVERING_SHARE = 0.5;

interface Corner extends Span {
  direction: number;
  found: Pacenote;
}

const extentOf = ({ start, end, calls }: PlacedNote): Span => ({
  start: Math.min(start, calls[0]?.start ?? start),
  end: Math.max(end, calls.at(-1)?.end ?? end),
});

/** The corners that a call of their direction stands at. A call serves one corner, that which it overlaps most. */
function matchedCorners(corners: readonly Corner[], notes: readonly PlacedNote[], wrongWay: Set<number>): Set<object> {
  const pairs = notes.flatMap((note) => {
    const near = corners.filter((corner) => overlap(corner, extentOf(note)) > -SLACK_METRES);
    return note.calls.flatMap((call) => {
      const direction = call.structured.cornerDirection * (wrongWay.has(note.number) ? -1 : 1);
      const alike = near.filter((corner) => corner.direction === direction);
      return alike.map((corner) => ({ call, corner, metres: overlap(corner, call) }));
    });
  });
  const matched = new Set<object>();
  for (const { call, corner } of pairs.sort((a, b) => b.metres - a.metres)) {
    if (!matched.has(call) && !matched.has(corner)) matched.add(call).add(corner);
  }
  return matched;
}

/** Words that call a bend without a direction. */
const BENDS = /chicane|twisty|hairpin/i;

function covers(note: PlacedNote, corner: Corner): boolean {
  const needed = COVERING_SHARE * (corner.end - corner.start);
  if (overlap(note, corner) < Math.min(needed, COVERING_SHARE * (note.end - note.start))) return false;
  if (note.unreadable || BENDS.test(note.text)) return true;
  // Analysis may see two corners in one long call.
  const isCalled = note.calls.some(({ structured }) => structured.cornerDirection === corner.direction);
  return isCalled && overlap(note, corner) >= needed;
}

export function missingFindings(
  found: readonly Pacenote[],
  notes: readonly PlacedNote[],
  wrongWay: Set<number>,
  stage: Span,
  style: Style,
): Finding[] {
  const corners = found
    .filter(({ structured }) => structured.cornerDirection !== 0)
    .map((note) => {
      return {
        start: note.start.distance,
        end: note.end.distance,
        direction: note.structured.cornerDirection,
        found: note,
      };
    });
  const matched = matchedCorners(corners, notes, wrongWay);
  return corners.flatMap((corner) => {
    const { structured, grading } = corner.found;
    const middle = (corner.start + corner.end) / 2;
    if (!structured.cornerSquare && structured.cornerSeverity < SLOW_SEVERITY) return [];
    if (middle < stage.start || middle > stage.end) return [];
    if (matched.has(corner) || notes.some((note) => covers(note, corner))) return [];
    const before = notes.findLast(({ start }) => start <= corner.start);
    const figures = grading
      ? ` (radius ${grading.tightestRadius.toFixed(0)} m, ${grading.angleDegrees.toFixed(0)}°)`
      : "";
    const place = before ? ` after note ${before.number}` : "";
    return finding(
      "missing-corner",
      null,
      corner.start,
      `No note calls the ${cornerName(structured, style)}${figures}${place}.`,
    );
  });
}
