// Notes that are measured again, after an edit or in another style.

import { modelOf, type Road } from "../road/road.js";
import type { Stretch } from "../road/stretch.js";
import { measureNote } from "./analyze.js";
import { byHand, type Circles, handFields, type Note, type Notes } from "./document.js";
import { cornerOf, FLAGS, isTightening } from "./fields.js";
import { mergedWords, withWords } from "./own-words.js";
import { severityOf } from "./ranks.js";

/** A stretch measured anew in place of `old`. Their warnings and words stay, and a lone crest does not become a corner. */
export function remeasured({ road, style }: Notes, old: readonly Note[], stretch: Stretch, circles: Circles): Note {
  const note = measureNote(road, style, stretch, circles);
  const measured = {
    ...note.measured,
    caution: Math.max(note.measured.caution, ...old.map((each) => each.measured.caution)),
  };
  for (const flag of FLAGS) if (old.some((each) => each.measured[flag])) Object.assign(measured, { [flag]: true });
  if (old.every((each) => each.measured.cornerDirection === 0)) measured.cornerDirection = 0;
  const [{ typed }] = old;
  const [source, ...later] = old.flatMap((each) => each.source ?? []);
  const absorbed = [source?.absorbed ?? [], ...later.map((each) => [each.number, ...(each.absorbed ?? [])])].flat();
  return {
    ...withWords(note, mergedWords(old.map(({ words }) => words))),
    ...(typed !== undefined && { typed }),
    ...(source && { source: later.length > 0 ? { ...source, absorbed } : source }),
    ...(old.some(({ todo }) => todo) && { todo: true }),
    id: old[0].id,
    measured,
    uncertain: note.uncertain || old.some(({ uncertain }) => uncertain),
    noData: note.noData || old.some(({ noData }) => noData),
  };
}

/** A corner across a closed lap's seam was graded whole. Its note holds only a part, which must not make it faster. */
function acrossSeam(road: Road, old: Note, fresh: Note): Note {
  const [was, now] = [old, fresh].map(({ measured }) => cornerOf(measured));
  const both = [old, fresh];
  const isAtSeam = both.every(({ start }) => start === 0) || both.every(({ end }) => end === road.length);
  if (modelOf(road).lapLength === undefined || !isAtSeam || !was) return fresh;
  if (now && severityOf(now) >= severityOf(was)) return fresh;
  return { ...fresh, measured: { ...fresh.measured, ...was }, grading: old.grading };
}

/** A note measured anew under its hand edits. A grade that was set holds its corner, whatever is measured now. */
export function measuredAgain(notes: Notes, note: Note, stretch: Stretch, circles: Circles): Note {
  const fresh = acrossSeam(notes.road, note, remeasured(notes, [note], stretch, circles));
  const fields = handFields(note);
  const { cornerDirection } = note.structured;
  const isGraded = "cornerSeverity" in fields || fields.cornerSquare || note.words?.tightensTo;
  const isLost = isGraded && cornerDirection !== 0 && fresh.measured.cornerDirection !== cornerDirection;
  return byHand(fresh, isLost ? { ...fields, cornerDirection } : fields);
}

/** The same stretch under other circles. They may show that it tightens, but the road is no faster than it was. */
export function withCircles(notes: Notes, note: Note, circles: Circles): Note {
  const fresh = remeasured(notes, [note], note, circles);
  const was = cornerOf(note.measured);
  if (!was) return fresh;
  const cornerRadiusChange = isTightening(was.cornerRadiusChange)
    ? was.cornerRadiusChange
    : fresh.measured.cornerRadiusChange;
  return { ...fresh, measured: { ...fresh.measured, ...was, cornerRadiusChange } };
}
