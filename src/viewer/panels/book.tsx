import { inNotebookOrder } from "../../beamng/edit/write-back.js";
import { openNotebook, type StageNotes } from "../../beamng/stage/stage.js";
import { type BookLine, bookLines, paginate } from "../../language/book.js";
import type { TextRun } from "../../language/compose-text.js";
import { labelOf, languageOf } from "../../language/style-forms.js";
import type { Editor } from "../model/editor.js";
import { marginOf, subtitleOf, variantOf, warningsOf } from "../model/wording.js";

const CLAUSE = /(?<=, )([^,]*[^,\s],?)/;

function Call({ phrases }: { phrases: TextRun[] }) {
  return (
    <span class="book-call">
      {phrases.map(({ text, kind }, i) => (
        <span key={i} class={kind}>
          {text.split(CLAUSE).map((part, at) =>
            at % 2 === 1 ? (
              <span key={at} class="clause">
                {part}
              </span>
            ) : (
              part
            ),
          )}
        </span>
      ))}
    </span>
  );
}

function PrintedLine({ line: { number, start, calls, distance }, stage }: { line: BookLine; stage: StageNotes }) {
  return (
    <div class="book-line">
      <div class="book-margin">
        <b>{marginOf(stage, start)}</b>
        <span>{labelOf(stage.style, "note", { number })}</span>
      </div>
      <div class="book-calls">
        {calls.map((phrases, i) => (
          <Call key={i} phrases={phrases} />
        ))}
      </div>
      <div class="book-distance">{distance}</div>
    </div>
  );
}

export function Book({ editor }: { editor: Editor }) {
  const { stage, notes } = editor;
  const { style } = stage;
  const numbered = openNotebook(stage.input) && inNotebookOrder(notes.list);
  const pages = paginate(bookLines(notes, numbered), warningsOf(stage));
  return pages.map(({ warnings, lines }, page) => {
    const next = pages[page + 1]?.lines.at(0)?.calls[0];
    return (
      <article key={page} class="book-page" lang={languageOf(style)}>
        <header>
          <h1>
            <span>{stage.road.name}</span>
            {variantOf(stage, style)}
          </h1>
          <b>{labelOf(style, "page", { page: page + 1, pages: pages.length })}</b>
          <span>{subtitleOf(editor)}</span>
        </header>
        {warnings.map((warning) => (
          <p key={warning} class="book-warning">
            <b>{labelOf(style, "warning")}:</b> <span lang="en">{warning}</span>
          </p>
        ))}
        {lines.map((line, i) => (
          <PrintedLine key={i} line={line} stage={stage} />
        ))}
        <footer>
          <p class="book-next">
            {next && (
              <>
                <small>{labelOf(style, "next")}</small> <Call phrases={next} />
              </>
            )}
            {page === pages.length - 1 && <small>{labelOf(style, "end")}</small>}
          </p>
          <p>{labelOf(style, "caveat")}</p>
        </footer>
      </article>
    );
  });
}
