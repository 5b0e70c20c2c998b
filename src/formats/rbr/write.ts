// A stage's notes as the pacenotes.ini of Richard Burns Rally, at the game's own distances.

import { alignCorners } from "../../beamng/place/align.js";
import { CornerfitError } from "../../errors.js";
import { noteText } from "../../language/note-text.js";
import { withOwnWords } from "../../language/own-wording.js";
import { parseWording } from "../../language/parse-wording.js";
import { type Wording, wordingOfFields } from "../../language/wording.js";
import { option, say } from "../../messages/phrase.js";
import { inWords, type Warning, warning } from "../../messages/warnings.js";
import { checkNotes, type Note, type Notes } from "../../notes/document.js";
import { severityOf } from "../../notes/ranks.js";
import type { Style } from "../../notes/style-schema.js";
import { controlDistance, odometerOf } from "../../road/odometer.js";
import { modelOf } from "../../road/road.js";
import type { Stretch } from "../../road/stretch.js";
import { type Code, codesOf } from "./codes.js";
import { CONTROL_TYPES, type Control } from "./controls.js";

export interface RbrNotes {
  text: string;
  /** One for each word that the game has no code for, and one if the stage's controls had to be made up. */
  warnings: Warning[];
}

type Entry = Code & { distance: number };

/** The game speaks its entries by their distance, so those of one call lie this many metres apart. */
const APART_METRES = 0.5;
/** The game ends a stage at its stop control, this many metres after the finish where the line has room. */
const STOP_METRES = 100;

function callsOf(note: Note, style: Style): Wording[] {
  const { typed, structured, words, noData, uncertain } = note;
  const calls = typed !== undefined || words ? parseWording(noteText(note, style), style) : [];
  if (typed !== undefined || calls.length > 1) return calls;
  const wording = words ? withOwnWords(structured, words, style).wording : wordingOfFields(structured);
  return [{ ...wording, noData, uncertain }];
}

/** The stage's own controls, with any end that was set otherwise. Without them, the line's ends stand in. */
function controlsOf({ road, ends = {} }: Notes, odometer: (distance: number) => number): [Control[], Warning[]] {
  const own = modelOf(road).recording.odometer?.controls ?? [];
  const last = odometer(road.length);
  const [start, finish] = (["start", "finish"] as const).map((kind): Control => {
    const [given, control] = [ends[kind], own.find((each) => each.kind === kind)];
    if (control && (given === undefined || given === controlDistance(road, kind))) return control;
    return { kind, distance: odometer(given ?? (kind === "start" ? 0 : road.length)), flag: 0 };
  });
  const isOwn = own.includes(start) && own.includes(finish);
  if (isOwn) return [[...own], []];
  const splits = own.filter(
    ({ kind, distance }) => kind === "split" && distance > start.distance && distance < finish.distance,
  );
  const end = own.find(({ kind, distance }) => kind === "end" && distance > finish.distance);
  const stop = end ?? { kind: "end", distance: Math.min(last, finish.distance + STOP_METRES), flag: 0 };
  const isKnown = own.length > 0 || (ends.start !== undefined && ends.finish !== undefined);
  return [[start, ...splits, finish, stop], isKnown ? [] : [warning("no-controls", {})]];
}

/** The text of a pacenotes.ini. No grade is made faster, and the game adds its own link words. */
export function writeRbrNotes(notes: Notes): RbrNotes {
  checkNotes(notes);
  const { road, style, list } = notes;
  if (road.reverse && modelOf(road).recording.odometer) {
    const message = say`The game's distances run one way along its line, so its notes cannot be written with ${option("reverse")}.`;
    throw new CornerfitError("invalid-option", message);
  }
  const odometer = odometerOf(road);
  const uncoded = new Map<string, Stretch[]>();
  const entries: Entry[] = [];
  for (const note of list) {
    const calls = callsOf(note, style);
    const directions = calls.map(({ corner }) => corner?.cornerDirection ?? 0);
    const stretches = calls.length > 1 ? alignCorners(road, note, note, directions) : undefined;
    calls.forEach((call, c) => {
      const { codes, corner, unsaid } = codesOf(call, severityOf(note.measured), style);
      const at = odometer(stretches?.[c].start ?? note.start);
      codes.forEach((code, i) => {
        const earliest = (entries.at(-1)?.distance ?? -APART_METRES) + APART_METRES;
        entries.push({
          ...code,
          distance: Number(Math.max(earliest, at + APART_METRES * (i - Math.max(0, corner))).toFixed(2)),
        });
      });
      for (const words of unsaid)
        uncoded.set(words, [...(uncoded.get(words) ?? []), { start: note.start, end: note.end }]);
    });
  }
  const [controls, ofControls] = controlsOf(notes, odometer);
  const all = [...controls.map(({ kind, ...rest }) => ({ type: CONTROL_TYPES[kind], ...rest })), ...entries];
  const lines = all
    .sort((a, b) => a.distance - b.distance)
    .flatMap(({ type, distance, flag }, i) => [
      "",
      `[P${i}]`,
      `type=${type}`,
      `distance=${Number(distance.toFixed(6))}`,
      `flag=${flag}`,
    ]);
  const warnings = [...ofControls, ...[...uncoded].map(([words, places]) => warning("no-code", { words }, places))];
  return {
    text: ["[PACENOTES]", `count=${all.length}`, ...lines, ""].join("\r\n"),
    warnings: warnings.map((each) => inWords(each, { units: style.units })),
  };
}
