import { CornerfitError } from "../errors.js";
import { metres, option, say } from "../messages/phrase.js";
import { checkOptionNames } from "../options.js";
import { byHand, handFields, type Note, type Notes } from "./document.js";
import { noteOf, replaced } from "./edits.js";
import {
  type Corner,
  FIELD_NAMES,
  FLAGS,
  MOST_MODIFIERS_SPOKEN,
  RADIUS_CHANGE,
  type StructuredFields,
} from "./fields.js";
import { gradeRank } from "./ranks.js";
import { remeasured } from "./remeasure.js";
import type { Style } from "./style-schema.js";

/** In metres: some three seconds at speed. */
const LONG_STRAIGHT = 80;

export interface MergeOptions {
  /** Merge even where a long straight lies between the two notes. Without it, the error has this as its `option`. */
  acrossStraight?: boolean;
}

/** Why two neighbours cannot become one note, if they cannot. */
function obstacleTo(first: Note, second: Note | undefined): string | undefined {
  if (!second) return "This is the last note.";
  if (first.noData || second.noData) return "A gap in the recording cannot be merged.";
  const modifiers = FLAGS.filter(
    (flag) => flag !== "finishLine" && (first.structured[flag] || second.structured[flag]),
  );
  if (modifiers.length > MOST_MODIFIERS_SPOKEN) return "Together they have more warnings than one note can say.";
  const isOpposed = first.structured.cornerDirection * second.structured.cornerDirection < 0;
  return isOpposed ? "The next corner turns the other way, and one note holds one corner." : undefined;
}

/** What the merged note must call, given what it would: every warning, the slower grade, and any "tightens". */
function safeCall(merged: StructuredFields, parts: readonly StructuredFields[], style: Style): StructuredFields {
  const call = { ...merged, caution: Math.max(...[merged, ...parts].map(({ caution }) => caution)) };
  for (const flag of FLAGS) if (parts.some((part) => part[flag])) Object.assign(call, { [flag]: true });
  const corners = parts.filter(({ cornerDirection }) => cornerDirection !== 0);
  if (corners.length === 0) return call;
  const rank = (corner: Corner): number => gradeRank(corner, style) ?? Infinity;
  const [slowest] = [merged, ...corners].sort((a, b) => rank(a) - rank(b) || b.cornerSeverity - a.cornerSeverity);
  const [entry, exit] = [corners[0], corners[corners.length - 1]];
  const mayOpen = rank(exit) > rank(entry) || exit.cornerRadiusChange < RADIUS_CHANGE.steady;
  const tightens = corners.some(({ cornerRadiusChange }) => cornerRadiusChange > RADIUS_CHANGE.steady);
  const leastChange = tightens ? RADIUS_CHANGE.tightens : mayOpen ? RADIUS_CHANGE.opens : RADIUS_CHANGE.steady;
  return {
    ...call,
    cornerDirection: entry.cornerDirection,
    cornerSeverity: slowest.cornerSeverity,
    cornerSquare: slowest.cornerSquare,
    cornerRadiusChange: Math.max(leastChange, merged.cornerRadiusChange),
  };
}

/** Makes one note of this one and the next. It is never called faster than either was. */
export function mergeNotes(notes: Notes, id: number, options: MergeOptions = {}): Notes {
  checkOptionNames(options, { acrossStraight: true });
  const first = noteOf(notes, id);
  const second = notes.list[notes.list.indexOf(first) + 1];
  const obstacle = obstacleTo(first, second);
  if (obstacle) throw new CornerfitError("invalid-argument", obstacle);
  const straight = second.start - first.end;
  if (straight >= LONG_STRAIGHT && options.acrossStraight !== true) {
    const message = say`The next note is ${metres(straight)} away, and merging swallows that straight.`;
    throw new CornerfitError(
      "invalid-argument",
      say`${message} Give ${option("acrossStraight")} to merge all the same.`,
    );
  }
  const both = [first, second];
  const note = remeasured(notes, both, { start: first.start, end: Math.max(first.end, second.end) }, "auto");
  const fields = { ...handFields(first), ...handFields(second) };
  const merged = byHand(note, fields).structured;
  const call = safeCall(merged, [first.structured, second.structured], notes.style);
  const held = FIELD_NAMES.filter((name) => name in fields || call[name] !== merged[name]);
  return replaced(notes, both, [byHand(note, Object.fromEntries(held.map((name) => [name, call[name]])))]);
}
