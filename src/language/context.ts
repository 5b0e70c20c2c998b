// Where a note stands among its neighbours. Every text, tile and spoken call takes its distances from here.

import type { Note } from "../notes/document.js";
import { loadStyle } from "../notes/style.js";
import type { Style } from "../notes/style-schema.js";
import type { NoteContext } from "./compose-text.js";
import { noteText } from "./note-text.js";
import { spokenText } from "./parse-wording.js";

function isSilent(note: Note, style: Style): boolean {
  if (note.structured.cornerDirection !== 0 || (note.structured.modCrest && style.words.crest)) return false;
  return spokenText(noteText(note, style)) === "";
}

/** A note that says nothing has no link word and no distance, and its neighbours' reach past it. */
export function contextAt(list: readonly Note[], i: number, style: Style = loadStyle()): NoteContext {
  const { start, end, noData, uncertain, words } = list[i];
  const isSaid = !isSilent(list[i], style);
  let previous = i - 1;
  let next = i + 1;
  while (isSaid && previous >= 0 && isSilent(list[previous], style)) previous--;
  while (isSaid && next < list.length && isSilent(list[next], style)) next++;
  return {
    gapBefore: isSaid && previous >= 0 ? start - list[previous].end : undefined,
    gapAfter: isSaid && next < list.length ? list[next].start - end : undefined,
    noData,
    uncertain,
    words,
  };
}
