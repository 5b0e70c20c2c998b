import { openNotebook } from "../../beamng/stage/stage.js";
import type { Circles, Note } from "../../notes/document.js";
import { setNote } from "../../notes/edits.js";
import type { Editor } from "../model/editor.js";
import type { Row } from "../model/rows.js";
import { figure, placeOn, unitsOf } from "../model/units.js";
import type { Session } from "../session.js";
import { CallBox } from "./call-box.js";
import { CallForm } from "./call-form.js";
import { Button, Notice, Section, Segments } from "./controls.js";
import { Figures, GradedBy } from "./figures.js";
import { Overview } from "./overview.js";
import { PassFigures } from "./passes.js";
import { RowReview } from "./review.js";
import { Tiles } from "./tiles.js";

const CIRCLE_CHOICES: [Circles, string][] = [
  ["auto", "Automatic"],
  ["one", "One circle"],
  ["two", "Two circles"],
];

function Heading({ editor, title, place }: { editor: Editor; title: string; place: string }) {
  return (
    <header class="inspector-heading">
      <h2>
        {title} <span class="hint">{place}</span>
      </h2>
      <Button icon="previous" label="Previous note" look="quiet" onClick={() => editor.step(-1)} />
      <Button icon="next" label="Next note" look="quiet" onClick={() => editor.step(1)} />
      <Button icon="close" label="Back to the stage" look="quiet" onClick={() => editor.select(undefined)} />
    </header>
  );
}

function Call({ session, editor, row, note }: { session: Session; editor: Editor; row: Row; note: Note }) {
  return (
    <div class="section headline">
      <Tiles tiles={row.tiles} />
      <p class="spoken" aria-live="polite">
        {row.text || "Empty note"}
      </p>
      <CallBox key={note.id} session={session} editor={editor} note={note} />
      {note.noData && <Notice>The recording has a gap here. The road is unknown, and may not be straight.</Notice>}
      {note.uncertain && <Notice>The recording is too inaccurate here to trust this call.</Notice>}
    </div>
  );
}

function Corrections({ session, editor, note }: { session: Session; editor: Editor; note: Note }) {
  const unit = unitsOf(editor.stage).short;
  return (
    <>
      {note.measurements && note.structured.cornerDirection !== 0 && (
        <Section title="Measurement">
          {note.grading && <GradedBy grading={note.grading} unit={unit} />}
          <Segments
            label="Circles"
            value={note.circles}
            options={CIRCLE_CHOICES}
            onChoose={(circles) => editor.edit((notes, id) => setNote(notes, id, { circles }))}
          />
          <Figures note={note} unit={unit} />
        </Section>
      )}
      <Section title="Call">
        <CallForm editor={editor} note={note} />
      </Section>
      <div class="section actions">
        <Button icon="merge" label="Merge with next" onClick={() => session.merge()} />
        <Button icon="trash" label="Delete" onClick={() => editor.remove()} />
      </div>
    </>
  );
}

/** The selected note, or the chosen place, or else the stage as a whole. */
export function Inspector({ session, editor }: { session: Session; editor: Editor }) {
  const { selected: row, spot, stage } = editor;
  const at = row?.start ?? spot;
  if (at === undefined) return <Overview session={session} editor={editor} />;
  const units = unitsOf(stage);
  const length = row?.note ? ` · ${figure(row.end - row.start, units.short)}` : "";
  return (
    <>
      <Heading
        editor={editor}
        title={row?.note ? `Note ${row.number}` : "No note"}
        place={`${placeOn(stage, at)}${length}`}
      />
      {row?.note && <Call session={session} editor={editor} row={row} note={row.note} />}
      {row && openNotebook(stage.input) && <RowReview editor={editor} row={row} />}
      {row && <PassFigures session={session} editor={editor} stretch={row} />}
      {row?.note ? (
        <Corrections session={session} editor={editor} note={row.note} />
      ) : (
        <div class="section actions">
          <Button icon="plus" label="Add a note here" onClick={() => session.add()} />
        </div>
      )}
      <div class="section actions">
        <Button icon="play" label="Start the stage here" onClick={() => session.reanalyse({ start: at })} />
        <Button icon="finish" label="Finish it here" onClick={() => session.reanalyse({ finish: row?.end ?? at })} />
      </div>
    </>
  );
}
