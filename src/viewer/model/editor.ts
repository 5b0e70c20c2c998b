import { auditNotes, type NoteFinding } from "../../beamng/edit/fix.js";
import { rereadWithEdits } from "../../beamng/edit/reread.js";
import { openNotebook, type StageNotes } from "../../beamng/stage/stage.js";
import { CornerfitError } from "../../errors.js";
import { withEditsOf } from "../../language/carry.js";
import { mergeNotes } from "../../language/merge.js";
import { retypeNote } from "../../language/retype.js";
import { type Notes, nextId } from "../../notes/document.js";
import { addNote, deleteNote, edgeRange, moveNote, resetNote, roomNear } from "../../notes/edits.js";
import { type FieldName, plainCorner } from "../../notes/fields.js";
import { distanceOf, sampleAt } from "../../road/road.js";
import { clamp, closest, middleOf, type Stretch } from "../../road/stretch.js";
import type { Offer } from "./offers.js";
import { onPage } from "./reading.js";
import { type Row, rowsOf } from "./rows.js";
import { figure, unitsOf } from "./units.js";

const CORNER_FIELDS = Object.keys(plainCorner(0)) as FieldName[];

/** One open stage with its edits and its selection, which every panel shows and changes. */
export class Editor {
  stage: StageNotes;
  rows: Row[] = [];
  /** Those of an author's notes, as edited. */
  findings: readonly NoteFinding[] = [];
  selected: Row | undefined;
  /** Metres along the road of a chosen place that has no note. */
  spot: number | undefined;
  /** Counts the times that the user chose a note, so that the panels know when to bring it into view. */
  choices = 0;
  /** A call that is still being typed. */
  draft: { id: number; text: string } | undefined;
  onChange = (): void => {};

  /** Every version of the notes, for undo and redo, and which of them is shown. */
  #versions: Notes[];
  #shown = 0;
  #saved: Notes;
  readonly #audits = new WeakMap<Notes, NoteFinding[]>();
  #drag: { range: Stretch; draft: Notes } | undefined;

  constructor(stage: StageNotes) {
    this.stage = stage;
    this.#versions = [stage];
    this.#saved = stage;
    this.#refresh();
  }

  /** As edited. Those of `stage` are as it was opened. */
  get notes(): Notes {
    return this.#versions[this.#shown];
  }

  get canUndo(): boolean {
    return this.#shown > 0;
  }

  get canRedo(): boolean {
    return this.#shown < this.#versions.length - 1;
  }

  get hasUnsavedEdits(): boolean {
    return this.notes !== this.#saved || this.draft !== undefined;
  }

  markSaved(notes = this.notes): void {
    this.#saved = notes;
    this.onChange();
  }

  /** The same road, analysed and worded anew. The edits stay. */
  restage(stage: StageNotes): void {
    this.stage = { ...stage, road: this.stage.road };
    const saved = this.#versions.indexOf(this.#saved);
    const notebook = openNotebook(stage.input);
    this.#versions = this.#versions.map((notes) =>
      notebook
        ? rereadWithEdits(notebook.content, notes, this.stage, { language: notebook.language })
        : withEditsOf(notes, this.stage),
    );
    this.#saved = this.#versions[saved] ?? this.#saved;
    // The measured notes are others now, so the selection goes by its place.
    this.#show(this.#shown, this.selected?.note?.origin === "measured" ? "" : undefined);
  }

  select(row: Row | undefined, spot?: number): void {
    this.selected = row;
    this.spot = row ? undefined : spot;
    this.choices++;
    this.onChange();
  }

  /** Selects the note within `reach` metres of a place on the road, or else the place. */
  selectAt(distance: number, reach: number): void {
    this.select(closest(this.rows, { start: distance, end: distance }, reach), distance);
  }

  /** Moves the selection this many rows on or back. */
  step(count: number): void {
    const { rows, spot = 0, selected } = this;
    const before = rows.filter(({ start }) => start < spot).length;
    const from = selected ? rows.indexOf(selected) : count > 0 ? before - 1 : before;
    this.select(rows[clamp(from + count, 0, rows.length - 1)]);
  }

  /** Changes the selected note. */
  edit(change: (notes: Notes, id: number) => Notes): void {
    if (this.selected?.note) this.#apply(change(this.notes, this.selected.note.id));
  }

  /** Gives a note these words, or returns why not. The selection may have moved on since they were typed. */
  retype(id: number, text: string): string | undefined {
    if (!this.notes.list.some((note) => note.id === id)) return undefined;
    return this.#refusalOf(() => this.#apply(retypeNote(this.notes, id, text.trim())));
  }

  /** Makes an edit of the call that is being typed, or returns why not. */
  keepDraft(): string | undefined {
    const { draft } = this;
    this.draft = undefined;
    return draft && this.retype(draft.id, draft.text);
  }

  accept({ notes, id }: Offer): void {
    this.#apply(notes, `note-${id}`);
  }

  /** Lets the selected note's corner follow the measurement again. Its cautions and modifiers stay. */
  resetGrade(): void {
    this.edit((notes, id) => resetNote(notes, id, CORNER_FIELDS));
  }

  rangeOf(edge: keyof Stretch): Stretch | undefined {
    const note = this.selected?.note;
    if (!note || note.noData) return undefined;
    return this.#drag?.range ?? edgeRange(this.notes, note, edge);
  }

  /** Shows the selected note with one edge moved. However many calls it takes, `endDrag` makes them one edit. */
  dragEdge(edge: keyof Stretch, distance: number): void {
    const range = this.rangeOf(edge);
    if (!this.selected?.note || !range) return;
    const { road } = this.stage;
    const moved = { [edge]: clamp(distanceOf(road, sampleAt(road, distance)), range.start, range.end) };
    this.#drag = { range, draft: moveNote(this.notes, this.selected.note.id, moved) };
    this.#refresh();
  }

  endDrag(): void {
    if (this.#drag) this.#apply(this.#drag.draft);
  }

  /** Adds a note after the selected one, at the chosen place, or else at `otherwise`. False where there is no room. */
  add(otherwise = 0): boolean {
    const { selected, spot, notes } = this;
    const room = roomNear(notes, selected ? middleOf(selected) : (spot ?? otherwise));
    if (!room) return false;
    this.choices++;
    this.#apply(addNote(notes, room), `note-${nextId(notes)}`);
    return true;
  }

  remove(): void {
    const { selected } = this;
    if (!selected?.note) return;
    this.selected = undefined;
    this.spot = middleOf(selected);
    this.#apply(deleteNote(this.notes, selected.note.id));
  }

  /** Merges the selected note with the next, or returns why not. A long straight goes only if the user `agrees`. */
  merge(agrees: (question: string) => boolean = () => false): string | undefined {
    return this.#refusalOf(() =>
      this.edit((notes, id) => {
        try {
          return mergeNotes(notes, id);
        } catch (error) {
          if (!(error instanceof CornerfitError && error.option === "acrossStraight")) throw error;
          const at = notes.list.findIndex((note) => note.id === id);
          const gap = figure(notes.list[at + 1].start - notes.list[at].end, unitsOf(this.stage).short);
          const question = `The next note is ${gap} away, and that straight would no longer be called. Merge anyway?`;
          return agrees(question) ? mergeNotes(notes, id, { acrossStraight: true }) : notes;
        }
      }),
    );
  }

  undo(): void {
    this.#show(this.#shown - 1);
  }

  redo(): void {
    this.#show(this.#shown + 1);
  }

  #refusalOf(edit: () => void): string | undefined {
    try {
      edit();
      return undefined;
    } catch (error) {
      if (error instanceof CornerfitError) return onPage(error.phrase, this.notes.style);
      throw error;
    }
  }

  #audit(notes: Notes): NoteFinding[] | undefined {
    const { options, race } = this.stage.input;
    const { from, to } = options;
    const { content, language } = openNotebook(this.stage.input) ?? {};
    if (content && !this.#audits.has(notes))
      this.#audits.set(notes, auditNotes(content, notes, { from, to, language, race }));
    return this.#audits.get(notes);
  }

  #apply(notes: Notes, key?: string): void {
    // First, so that an edit which the notebook cannot hold changes nothing.
    this.#audit(notes);
    if (notes !== this.notes) this.#versions.splice(++this.#shown, Infinity, notes);
    this.#show(this.#shown, key);
  }

  #show(version: number, key?: string): void {
    this.#drag = undefined;
    this.#shown = clamp(version, 0, this.#versions.length - 1);
    this.#refresh(key);
  }

  /** Where the selected note is gone, the selection passes to whichever now lies in its place. */
  #refresh(key = this.selected?.key): void {
    const { stage, selected, spot } = this;
    const findings = this.#audit(this.notes);
    this.findings = findings ?? [];
    this.rows = rowsOf(this.#drag?.draft ?? this.notes, findings && { findings, suggestions: stage.suggestions });
    const place = selected ?? (spot === undefined ? undefined : { start: spot, end: spot });
    this.selected = this.rows.find((row) => row.key === key) ?? (place && closest(this.rows, place, 0));
    this.spot = place && !this.selected ? middleOf(place) : undefined;
    this.onChange();
  }
}
