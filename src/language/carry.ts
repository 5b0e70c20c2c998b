// Hand edits outlive a new analysis of their road, in another style or at another level of detail.

import { byHand, handFields, inDrivingOrder, isClaimed, type Note, type Notes, nextId } from "../notes/document.js";
import { isTightening } from "../notes/fields.js";
import { withWords } from "../notes/own-words.js";
import { measuredAgain } from "../notes/remeasure.js";
import { gradeCircles, scaleOf } from "../notes/severity.js";
import type { Style } from "../notes/style-schema.js";
import { closest } from "../road/stretch.js";
import { callText } from "./compose-text.js";
import { noteText } from "./note-text.js";
import { parseWording } from "./parse-wording.js";
import { isGrade, termsOf } from "./terms.js";
import { fieldsOfWording, type Remark } from "./wording.js";

const gradesOf = ({ severities }: Style): string =>
  JSON.stringify(severities.map(({ name, spoken, of, aliases, ...grade }) => grade));

const isAfterCorner = ({ beforeCorner }: Remark): boolean => !beforeCorner;

/** "to two", as it is left over from "tightens to two". */
const namesGrade = (words: string, style: Style): boolean => {
  const terms = termsOf(words, style);
  return terms.length <= 2 && isGrade(terms.at(-1));
};

const vocabularyOf = ({ severities, words }: Style): string => JSON.stringify([severities, words]);

/** The fields keep only the first call in step, so a later "two left" would be read as another style's two. */
function restyled(note: Note, from: Style, to: Style): Note {
  if (note.typed === undefined || note.origin !== "hand" || vocabularyOf(from) === vocabularyOf(to)) return note;
  const calls = parseWording(noteText(note, from), from);
  if (calls.length < 2) return note;
  const texts = calls.map((call) => {
    const { structured, extraWords } = fieldsOfWording({ ...call, remarks: call.remarks.filter(isAfterCorner) });
    const isTighter = call.finalSeverity !== null && isTightening(structured.cornerRadiusChange);
    const before = call.remarks.flatMap((remark) => (isAfterCorner(remark) ? [] : remark.words)).join(", ");
    const after = extraWords.filter((words) => !isTighter || !namesGrade(words, from)).join(", ");
    const words = { before, after, ...(isTighter && { tightensTo: call.finalSeverity ?? undefined }) };
    const body = callText(structured, to, { uncertain: call.uncertain, words });
    return [call.link && to.words[call.link], call.distance ? `${body}, ${call.distance}` : body]
      .filter(Boolean)
      .join(" ");
  });
  return withWords({ ...note, typed: texts.join("; ") });
}

/** The finish may have moved onto an edited note, or off it. */
function withFinishOf(own: readonly Note[], claimed: readonly Note[]): Note[] {
  const finish = claimed.find(({ measured }) => measured.finishLine);
  const host = finish && closest(own, finish, 0);
  return own.map((note) => {
    const finishLine = note === host;
    if (note.origin !== "hand" || note.measured.finishLine === finishLine) return note;
    const moved = { ...note, measured: { ...note.measured, finishLine } };
    return byHand(moved, { ...handFields(note), ...(note.setByHand.includes("finishLine") && { finishLine }) });
  });
}

/** The `fresh` notes, with the edits that were made to `edited`. */
export function withEditsOf(edited: Notes, fresh: Notes): Notes {
  const isRegraded = gradesOf(edited.style) !== gradesOf(fresh.style);
  const regraded = (note: Note): Note => measuredAgain(fresh, note, note, note.circles);
  const renamed = (note: Note): Note => ({
    ...note,
    measurements: note.measurements && gradeCircles(structuredClone(note.measurements), scaleOf(fresh.style)),
  });
  const own = edited.list
    .filter(({ origin }) => origin !== "measured")
    .map((note) => restyled(note, edited.style, fresh.style))
    .map((note) => (isRegraded && note.origin === "hand" ? regraded(note) : renamed(note)));
  const claims = [...edited.cleared, ...own];
  const firstId = nextId({ ...edited, list: own });
  const measured = fresh.list
    .filter((note) => !isClaimed(note, claims))
    .map((note, i) => ({ ...note, id: firstId + i }));
  const claimed = fresh.list.filter((note) => isClaimed(note, claims));
  const kept = edited.ends?.finish === fresh.ends?.finish || fresh.list.length === 0 ? own : withFinishOf(own, claimed);
  return { ...fresh, list: inDrivingOrder([...measured, ...kept]), cleared: edited.cleared };
}
