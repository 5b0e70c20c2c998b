// Puts the waypoints of notes that cornerfit wrote on the game's line, where the game will call them as written.

import { cornerOf } from "../../notes/fields.js";
import { locateInOrder } from "../../road/locate.js";
import { valueAt } from "../../road/nearest.js";
import type { Stretch } from "../../road/stretch.js";
import { aimedSpan, placeOnLine } from "../game/aim.js";
import { aimedItem, type CornerCall, gameCall, gradesTooFast, lengthOf } from "../game/call.js";
import type { GameLine } from "../game/line.js";
import { gameMeasure } from "../game/measure.js";
import { currentRecord, fingerprint, type NoteRecord, savedRecord, withAuthorsEnds } from "../notebook/record.js";
import { type CornerItem, cornerItemOf, isSlotted, itemsOf, withCornerItem } from "../notebook/slots.js";
import type { NotebookNote } from "../notebook/types.js";
import { cornerEnds, END_TYPES, newWaypoint, waypointOf, withWaypoints } from "../notebook/waypoints.js";
import { OFF_LINE_METRES } from "../place/own-points.js";
import { lostLength } from "./write-note.js";

/** The game's editor keeps neighbouring waypoints this far apart. */
const GAP_METRES = 2;

/** A note that nobody has edited since cornerfit wrote it as slots. */
interface Meant {
  record: NoteRecord;
  aim?: { call: CornerCall; item: CornerItem };
}

function meantBy(note: NotebookNote): Meant | undefined {
  const record = currentRecord(note);
  if (!record || !isSlotted(note.structured)) return undefined;
  const [corner, item] = [cornerOf(record.call.fields), cornerItemOf(itemsOf(note.structured))];
  return { record, aim: corner && item ? { call: { corner, isHalfLong: record.call.isHalfLong }, item } : undefined };
}

/** By how many grades the game would call a note that cornerfit wrote too fast. The wrong way, or none, is Infinity. */
export function miscall(note: NotebookNote, line: GameLine): number {
  const { call, item } = meantBy(note)?.aim ?? {};
  if (!call || !item) return 0;
  const { corner } = gameCall(item, gameMeasure(note, line, item));
  return corner.cornerDirection === call.corner.cornerDirection ? gradesTooFast(corner, call.corner) : Infinity;
}

function movedTo(note: NotebookNote, { record, aim }: Meant, span: Stretch, line: GameLine): NotebookNote {
  const ends = END_TYPES.map((type, i) => newWaypoint(type, ...placeOnLine(line, i === 0 ? span.start : span.end)));
  const moved = withWaypoints(note, ends);
  let lostWords = record.lostWords ?? [];
  if (aim) {
    const measure = gameMeasure(moved, line, aim.item);
    const item = aimedItem(aim.call, measure, aim.item);
    moved.structured = withCornerItem(note.structured ?? {}, item);
    lostWords = [...lostLength(aim.call, item, measure), ...lostWords.filter((words) => words !== lengthOf(aim.call))];
  }
  const cornerfit = {
    ...savedRecord(note),
    originalWaypoints: record.originalWaypoints ?? END_TYPES.map((type) => waypointOf(note, type)),
    lostWords: lostWords.length > 0 ? lostWords : undefined,
    written: fingerprint(moved),
  };
  const isOwnTodo = note.todo === true && (record.wasTodo === true || !record.lostWords);
  return {
    ...moved,
    todo: isOwnTodo || lostWords.length > 0,
    metadata: { ...note.metadata, cornerfit: { ...cornerfit, ...(isOwnTodo && { wasTodo: true }) } },
  };
}

/** The `chosen` notes on the line, drawn in as far as their calls need. Any that lies far off it stays. */
export function notesOnLine(
  notes: readonly NotebookNote[],
  line: GameLine,
  chosen: (note: NotebookNote, i: number) => boolean = () => true,
): NotebookNote[] {
  const spans = locateInOrder(line, notes.map(withAuthorsEnds).map(cornerEnds)).map((feet) => {
    if (!feet || feet.some(({ offset }) => offset > OFF_LINE_METRES)) return undefined;
    const [from, to] = feet.map(({ index }) => valueAt(line.metres, index));
    return { start: Math.min(from, to), end: Math.max(from, to) };
  });
  let reached = -GAP_METRES;
  return notes.map((note, i) => {
    const [span, meant] = [spans[i], meantBy(note)];
    const room = {
      start: reached + GAP_METRES,
      end: (spans[i + 1]?.start ?? line.metres[line.x.length - 1]) - GAP_METRES,
    };
    reached = span?.end ?? reached;
    if (!span || !meant || !chosen(note, i)) return note;
    const aimed = meant.aim ? aimedSpan(line, span, room, meant.aim.call, meant.aim.item) : span;
    reached = aimed.end;
    return movedTo(note, meant, aimed, line);
  });
}
