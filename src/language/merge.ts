// Two notes as one: one corner where that loses nothing, and else both calls in their order.

import { CornerfitError } from "../errors.js";
import { metres, option, say } from "../messages/phrase.js";
import { byHand, handFields, type Note, type Notes, spokenFields } from "../notes/document.js";
import { noteOf, replaced } from "../notes/edits.js";
import {
  type Corner,
  FIELD_NAMES,
  FLAGS,
  LENGTH,
  MOST_MODIFIERS_SPOKEN,
  RADIUS_CHANGE,
  type StructuredFields,
} from "../notes/fields.js";
import { LONGEST_WORDS, mergedWords, withWords } from "../notes/own-words.js";
import { gradeRank } from "../notes/ranks.js";
import { remeasured } from "../notes/remeasure.js";
import type { Style } from "../notes/style-schema.js";
import { checkOptionNames } from "../options.js";
import { isPermission } from "./cutting.js";
import { fieldsOfText, noteText } from "./note-text.js";
import { LONGEST_NOTE } from "./parse-note.js";
import { parseWording, spokenText } from "./parse-wording.js";
import { distanceCall, linkWord } from "./phrases.js";
import { termsOf } from "./terms.js";
import type { Wording } from "./wording.js";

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
  const isOpposed = first.structured.cornerDirection * second.structured.cornerDirection < 0;
  return isOpposed ? "The next corner turns the other way, and one note holds one corner." : undefined;
}

/** What the merged note must call, given what it would: every warning, the slower grade, the greater length and any "tightens". */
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
    cornerLength: Math.max(merged.cornerLength, ...corners.map(({ cornerLength }) => cornerLength)),
    cornerRadiusChange: Math.max(leastChange, merged.cornerRadiusChange),
  };
}

/** Whether the fields and own words of one corner can say all that two notes do, and nothing of the wrong place. */
function fitOneCorner(both: readonly Note[], style: Style): boolean {
  if (both.some(({ typed }) => typed !== undefined) || both[0].words?.distance) return false;
  const modifiers = FLAGS.filter((flag) => flag !== "finishLine" && both.some(({ structured }) => structured[flag]));
  const { before = "", after = "" } = mergedWords(both.map(({ words }) => words)) ?? {};
  if (modifiers.length > MOST_MODIFIERS_SPOKEN || Math.max(before.length, after.length) > LONGEST_WORDS) return false;
  // A cut, a change of radius or another corner belongs to its own place in the order.
  return !termsOf(`${before}; ${after}`, style).some(
    (term) =>
      ["direction", "change", "length"].includes(term.kind) ||
      (term.kind === "modifier" ? isPermission(term) : /\bcut/.test(term.key)),
  );
}

function asOneCorner(note: Note, both: readonly Note[], style: Style): Note {
  const fields = { ...handFields(both[0]), ...handFields(both[1]) };
  const merged = byHand(note, fields).structured;
  const call = safeCall(
    merged,
    both.map(({ structured }) => structured),
    style,
  );
  const held = FIELD_NAMES.filter((name) => name in fields || call[name] !== merged[name]);
  return byHand(note, Object.fromEntries(held.map((name) => [name, call[name]])));
}

/** Whether `text` may stand for the corner of `bare` too, because that is no more than the same grade and direction. */
function standsFor(text: string, bare: string, style: Style): boolean {
  const [[call, ...later], [other]] = [text, bare].map((each): Wording[] => parseWording(each, style));
  if (!call?.corner || !other?.corner || later.length > 0 || termsOf(bare, style).length > 2) return false;
  const isSame = JSON.stringify({ ...other.corner, ...shapeOf(call.corner) }) === JSON.stringify(call.corner);
  const isUngraded = gradeRank(other.corner, style) === undefined;
  const isLocal =
    call.link || call.distance || call.corner.cornerLength < LENGTH.normal || call.remarks.some(isPermission);
  return isSame && !isUngraded && !isLocal && call.corner.cornerRadiusChange >= RADIUS_CHANGE.steady;
}

const shapeOf = ({ cornerLength, cornerRadiusChange }: Corner) => ({ cornerLength, cornerRadiusChange });

/** Both calls as they were said. A semicolon parts them where words would otherwise join the wrong corner. */
function bothTexts(first: string, gap: number, second: string, style: Style): string {
  if (spokenText(first) === "" || standsFor(second, first, style)) return second;
  if (spokenText(second) === "" || standsFor(first, second, style)) return first;
  const [earlier, [next]] = [parseWording(first, style), parseWording(second, style)];
  const last = earlier.at(-1);
  const link = linkWord(gap, style);
  // The game's placeholders would stand for what lies around the merged note, and not between its calls.
  const filled = second.replaceAll("{dl}", link).trim();
  const rest = next?.link || last?.distance || second.includes("{dl}") ? filled : `${link} ${filled}`.trim();
  const lead = first.replaceAll("{dt}", distanceCall(gap, style)).replace(/[\s,]+$/, "");
  const plain = `${lead}${/[.?!;]$/.test(lead) ? "" : ","} ${rest}`;
  const isParted = parseWording(plain, style)[earlier.length - 1]?.text === parseWording(lead, style).at(-1)?.text;
  return isParted || !last?.corner || !next?.corner ? plain : `${lead.replace(/[.?!]+$/, "")}; ${rest}`;
}

function asBothCalls(note: Note, [first, second]: readonly Note[], style: Style): Note {
  const typed = bothTexts(noteText(first, style), second.start - first.end, noteText(second, style), style);
  if (typed.length > LONGEST_NOTE) {
    throw new CornerfitError("invalid-argument", `Together they are longer than a note's ${LONGEST_NOTE} characters.`);
  }
  return byHand(withWords({ ...note, typed }), spokenFields(fieldsOfText(typed, style)));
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
  const merge = fitOneCorner(both, notes.style) ? asOneCorner : asBothCalls;
  return replaced(notes, both, [merge(note, both, notes.style)]);
}
