// The edits that a person makes. A field that was set by hand, and every warning, outlives the others.

import { CornerfitError, invalidArgument, invalidOption, shown } from "../errors.js";
import { bareMetres, metres, say } from "../messages/phrase.js";
import { checkOptionNames } from "../options.js";
import { snapped } from "../road/road.js";
import { clamp, overlap, type Stretch } from "../road/stretch.js";
import { measureNote } from "./analyze.js";
import {
  byHand,
  CIRCLES,
  type Circles,
  checkNotes,
  handFields,
  inDrivingOrder,
  type Note,
  type Notes,
  nextId,
} from "./document.js";
import {
  checkedFields,
  FIELD_NAMES,
  type FieldName,
  isTightening,
  RADIUS_CHANGE,
  type StructuredFields,
} from "./fields.js";
import { checkedWords, type WordChanges, withWords } from "./own-words.js";
import { measuredAgain, withCircles } from "./remeasure.js";

/** In metres. */
export const SHORTEST_NOTE = 8;

export function noteOf(notes: Notes, id: number): Note {
  checkNotes(notes);
  const note = notes.list.find((each) => each.id === id);
  if (!note) throw invalidArgument("the id of one of the notes", id);
  return note;
}

export function replaced(notes: Notes, old: readonly Note[], fresh: readonly Note[]): Notes {
  const taken = old.filter(({ origin }) => origin === "measured" || fresh.length === 0);
  return {
    ...notes,
    list: inDrivingOrder([...notes.list.filter((note) => !old.includes(note)), ...fresh]),
    cleared: [...notes.cleared, ...taken.map(({ start, end }) => ({ start, end }))],
  };
}

function checkRoom({ road, list }: Notes, { start, end }: Stretch, moved?: Note): void {
  if (!(typeof start === "number" && typeof end === "number" && start >= 0 && start < end && end <= road.length)) {
    const rule = `A note must run forward, from 0 m to ${road.length.toFixed(1)} m at most`;
    throw new CornerfitError("invalid-argument", `${rule}; got ${shown(start)} to ${shown(end)}.`);
  }
  const other = list.find(
    (note) => note !== moved && overlap(note, { start, end }) > Math.max(0, moved ? overlap(note, moved) : 0),
  );
  if (!other) return;
  const place = say`${bareMetres(other.start, 1)} to ${metres(other.end, 1)}`;
  throw new CornerfitError("invalid-argument", say`The note would overlap the one with id ${other.id}, from ${place}.`);
}

function checkedChanges(fields: Partial<StructuredFields>): Partial<StructuredFields> {
  if (typeof fields !== "object" || fields === null) throw invalidArgument("the fields to set", fields);
  const names = Object.keys(fields).filter((name) => fields[name as FieldName] !== undefined) as FieldName[];
  const unknown = names.find((name) => !FIELD_NAMES.includes(name));
  if (unknown !== undefined) throw new CornerfitError("invalid-field", `A note has no field ${shown(unknown)}.`);
  const checked = checkedFields(fields);
  // "Square" replaces the grade, so a measured one must not hide a grade that was set.
  const grade = names.includes("cornerSeverity") && { cornerSquare: false };
  return { ...grade, ...Object.fromEntries(names.map((name) => [name, checked[name]])) };
}

/** Adds a note where there is none. It calls what is measured there, with `fields` set by hand. Its id is the highest. */
export function addNote(notes: Notes, stretch: Stretch, fields: Partial<StructuredFields> = {}): Notes {
  checkNotes(notes);
  checkRoom(notes, stretch ?? {});
  const note = { ...measureNote(notes.road, notes.style, stretch), id: nextId(notes) };
  return replaced(notes, [], [byHand(note, checkedChanges(fields))]);
}

/** Moves one end of a note or both, and measures it again. */
export function moveNote(notes: Notes, id: number, ends: Partial<Stretch>): Notes {
  const note = noteOf(notes, id);
  if (typeof ends !== "object" || ends === null) throw invalidArgument("{start, end} or one of them", ends);
  checkOptionNames(ends, { start: true, end: true });
  const { start = note.start, end = note.end } = ends;
  if (start === note.start && end === note.end) return notes;
  checkRoom(notes, { start, end }, note);
  return replaced(notes, [note], [measuredAgain(notes, note, { start, end }, note.circles)]);
}

export type NoteChanges = Partial<StructuredFields> & WordChanges & { circles?: Circles };

/** A note stops tightening to a grade when it stops tightening. */
const inStep = (note: Note): Note =>
  isTightening(note.structured.cornerRadiusChange) ? note : withWords(note, { ...note.words, tightensTo: null });

/** Sets some of the 14 fields by hand, the crew's own words, or how many `circles` measure the corner. */
export function setNote(notes: Notes, id: number, changes: NoteChanges): Notes {
  const note = noteOf(notes, id);
  const {
    circles = note.circles,
    before,
    after,
    tightensTo,
    distance,
    ...rest
  }: NoteChanges = changes ?? checkedChanges(changes);
  if (!Object.hasOwn(CIRCLES, circles)) throw invalidOption("circles", "auto, one or two", circles);
  const given = Object.entries({ before, after, tightensTo, distance }).filter(([, value]) => value !== undefined);
  const words = checkedWords({ ...note.words, ...Object.fromEntries(given) });
  const fields = {
    ...handFields(note),
    ...checkedChanges(rest),
    ...(tightensTo && { cornerRadiusChange: RADIUS_CHANGE.tightens }),
  };
  const needsMeasuring = circles !== note.circles || (fields.cornerDirection && !note.grading);
  const base = needsMeasuring ? withCircles(notes, note, circles) : note;
  return replaced(notes, [note], [inStep(withWords(byHand(base, fields), words))]);
}

/** Lets these fields, by default all, follow the measurement again. The crew's own texts stay. */
export function resetNote(notes: Notes, id: number, names: readonly FieldName[] = FIELD_NAMES): Notes {
  const note = noteOf(notes, id);
  if (!Array.isArray(names) || !names.every((name) => FIELD_NAMES.includes(name))) {
    throw invalidArgument("a list of the names of fields", names);
  }
  const released = names.includes("cornerSeverity") ? [...names, "cornerSquare"] : names;
  const setByHand = note.setByHand.filter((name) => !released.includes(name));
  return replaced(notes, [note], [inStep(byHand(note, handFields({ ...note, setByHand })))]);
}

export function deleteNote(notes: Notes, id: number): Notes {
  return replaced(notes, [noteOf(notes, id)], []);
}

/** Where one end of a note may lie: it stops at the neighbouring note, and short of the other end. */
export function edgeRange({ list, road }: Notes, note: Note, edge: keyof Stretch): Stretch {
  // An author's notes may overlap, or lie one within another, so the next in the list is not always the nearest.
  const behind = list.filter(({ start, end }) => start < note.start || end <= note.start);
  const ahead = list.filter(({ start, end }) => end > note.end || start >= note.end);
  const [least, most] =
    edge === "start"
      ? [behind.reduce((last, { end }) => Math.max(last, end), 0), note.end - SHORTEST_NOTE]
      : [note.start + SHORTEST_NOTE, ahead.reduce((first, { start }) => Math.min(first, start), road.length)];
  return { start: Math.min(least, note[edge]), end: Math.max(most, note[edge]) };
}

const NEW_NOTE_LENGTH = 40;

/** Room for a new note: around `distance` if no note is there, or else in the next gap that is long enough. */
export function roomNear({ list, road }: Notes, distance: number): Stretch | undefined {
  let from = 0;
  for (const { start: to, end } of [...list, { start: road.length, end: road.length }]) {
    if (to >= distance && to - from >= SHORTEST_NOTE) {
      const length = Math.min(NEW_NOTE_LENGTH, to - from);
      const start = clamp(distance - length / 2, from, to - length);
      const room = snapped(road, { start, end: start + length });
      return { start: Math.max(from, room.start), end: Math.min(to, room.end) };
    }
    from = Math.max(from, end);
  }
  return undefined;
}
