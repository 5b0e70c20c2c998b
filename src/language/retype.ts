// A call that is typed for a note.

import { invalidArgument } from "../errors.js";
import { METRES_PER_YARD } from "../messages/phrase.js";
import { byHand, type Note, type Notes, spokenFields } from "../notes/document.js";
import { type NoteChanges, noteOf, replaced, setNote } from "../notes/edits.js";
import { isTightening, MOST_MODIFIERS_SPOKEN } from "../notes/fields.js";
import { withWords } from "../notes/own-words.js";
import { SQUARE_SEVERITY } from "../notes/ranks.js";
import type { Style } from "../notes/style-schema.js";
import { contextAt } from "./context.js";
import { isFinalGrade } from "./corner-terms.js";
import type { Term } from "./lexicon.js";
import { FLAG_OF_TYPE } from "./modifier-types.js";
import { editableCall, withVariables } from "./note-call.js";
import { fieldsOfText, noteText } from "./note-text.js";
import { LONGEST_NOTE } from "./parse-note.js";
import { type CallTerms, callTermsOf, parseWording, readCall } from "./parse-wording.js";
import { roundedDistance } from "./phrases.js";
import { termsOf } from "./terms.js";
import { PAUSE } from "./tokens.js";
import { fieldsOfWording } from "./wording.js";

/** "Opens", "tightens" or "tightens to two". The fields hold one change, and no grade that a corner opens to. */
function heldChange(terms: readonly Term[]): Term[] {
  const at = terms.findIndex(({ kind }) => kind === "change");
  const final = [at + 1, at + 2].find((i) => isFinalGrade(terms, i));
  const tightens = (term: Term): boolean => term.kind === "change" && isTightening(term.value);
  if (at < 0 || (!tightens(terms[at]) && (final !== undefined || terms.some(tightens)))) return [];
  return terms.slice(at, (final ?? at) + 1);
}

/** The terms that the fields or the note's place can say again. A modifier before the corner must stay there. */
function sayable({ terms, corner }: CallTerms, note: Note): Set<Term> {
  const flags = new Set<string>();
  const length = terms.find(({ kind }) => kind === "length");
  const said = terms.filter((term, at) => {
    if (term.kind === "link") return at === 0;
    if (term.kind === "noData" || term.kind === "uncertain") return note[term.kind];
    if (term.kind !== "modifier") return term.kind === "caution" || at === corner?.direction || at === corner?.grade;
    const [flag, unsaid] = FLAG_OF_TYPE.get(term.type) ?? [];
    if (!flag || unsaid || at < (corner?.direction ?? 0)) return false;
    return flag === "finishLine" || flags.add(flag).size <= MOST_MODIFIERS_SPOKEN;
  });
  return new Set(corner ? [...said, ...heldChange(terms), ...(length ? [length] : [])] : said);
}

/**
 * The terms that become fields: those joined to the corner, and whole clauses. So "rocks on the crest" stays as it
 * was typed. A warning is taken wherever it stands.
 */
function heldTerms(call: CallTerms, said: Set<Term>): Term[] {
  const { terms, corner } = call;
  const change = heldChange(terms);
  const tightens = change[0]?.kind === "change" && isTightening(change[0].value);
  const runs: Term[][] = [];
  terms.forEach((term, at) => {
    if (!said.has(term)) return;
    if (said.has(terms[at - 1]) && term.pause === PAUSE.none) runs[runs.length - 1].push(term);
    else runs.push([term]);
  });
  const isBorder = (at: number): boolean => at === 0 || terms[at]?.pause !== PAUSE.none;
  const anchors = [terms[corner?.direction ?? -1], terms[corner?.grade ?? -1], ...(tightens ? change : [])];
  const isAnchor = (term: Term): boolean =>
    anchors.includes(term) || term.kind === "caution" || (term.kind === "modifier" && term.type === "dontCut");
  return runs.flatMap((run) => {
    const first = terms.indexOf(run[0]);
    const isClause = isBorder(first) && isBorder(first + run.length);
    return isClause || run.some(isAnchor) ? run : run.filter(({ kind }) => kind === "link");
  });
}

/** A typed call as fields, and every other word of it as the crew's own. */
function changesOf(text: string, note: Note, style: Style): NoteChanges {
  const [call = { terms: [] }] = callTermsOf(text, style);
  const held = heldTerms(call, sayable(call, note));
  const indexOf = (at: number): number => held.indexOf(call.terms[at]);
  const { direction, grade } = call.corner ?? {};
  const corner =
    direction === undefined
      ? undefined
      : { direction: indexOf(direction), grade: grade === undefined ? grade : indexOf(grade) };
  const final = held.find(
    (term) => isFinalGrade(call.terms, call.terms.indexOf(term)) && term !== call.terms[grade ?? -1],
  );
  const pivot =
    direction === undefined ? (held.find(({ kind }) => kind === "modifier")?.from ?? 0) : call.terms[direction].from;
  const rest = [0, ...held.map(({ to }) => to)]
    .map((from, i) => ({ from, words: text.slice(from, held[i]?.from).replace(/^[\s,.;:?!]+|[\s,.;:]+$/g, "") }))
    .filter(({ words }) => /[\p{L}\p{N}\p{S}]/u.test(words));
  const side = (isBefore: boolean): string =>
    rest.flatMap(({ from, words }) => (from < pivot === isBefore ? words : [])).join(", ");
  return {
    ...spokenFields(fieldsOfWording(readCall(text, held, corner)).structured),
    before: side(true),
    after: side(false),
    tightensTo: final ? ("value" in final ? final.value : SQUARE_SEVERITY) : null,
  };
}

/** A text without the distance that ends it, and that in metres unless it is the one that the road gives. */
function apartFromDistance(text: string, { list, style }: Notes, note: Note): [call: string, metres: number | null] {
  const distance = parseWording(text, style).at(-1)?.distance;
  const terms = termsOf(text, style);
  if (!distance || terms.length < 2) return [text, null];
  const { gapAfter } = contextAt(list, list.indexOf(note), style);
  const metres = style.units === "yards" ? distance * METRES_PER_YARD : distance;
  const isMeasured = !note.words?.distance && distance === roundedDistance(gapAfter, style);
  return [text.slice(0, terms[terms.length - 1].from), isMeasured ? null : metres];
}

/**
 * Gives a note this call. Its fields become those of the first corner, and the other words and a distance its own;
 * the link word still comes from the road. A notebook's note keeps the whole text as it was typed.
 */
export function retypeNote(notes: Notes, id: number, text: string): Notes {
  const note = noteOf(notes, id);
  const { style } = notes;
  if (typeof text !== "string" || text.length > LONGEST_NOTE) {
    throw invalidArgument(`a text of ${LONGEST_NOTE} characters at most`, text);
  }
  const index = notes.list.indexOf(note);
  if (text === noteText(note, style) || text === editableCall(notes, index)) return notes;
  if (note.typed === undefined) {
    const [call, distance] = apartFromDistance(text, notes, note);
    return setNote(notes, id, { ...changesOf(call, note, style), distance });
  }
  const typed = withWords({ ...note, typed: withVariables(notes, index, text) });
  return replaced(notes, [note], [byHand(typed, spokenFields(fieldsOfText(text, style)))]);
}
