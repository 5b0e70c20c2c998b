import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { openNotebook, type StageNotes } from "../../beamng/stage/stage.js";
import { noteText } from "../../language/note-text.js";
import type { Notes } from "../../notes/document.js";
import { clamp } from "../../road/stretch.js";
import type { Editor } from "../model/editor.js";
import type { Player } from "../model/player.js";
import type { Row } from "../model/rows.js";
import { fromStart } from "../model/units.js";
import { Icon } from "./controls.js";
import { Tiles } from "./tiles.js";

const ROW_HEIGHTS = { plain: 46, withSuggestions: 60 };
const SPARE_ROWS = 6;
const STEPS: Record<string, number> = { PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity };

function RowContent({ row, stage }: { row: Row; stage: StageNotes }) {
  const { note, number, start, tiles, suggestions, findings } = row;
  const hasError = findings.some(({ level }) => level === "error");
  const kinds = findings.map(({ kind }) => kind).join(", ");
  return (
    <>
      <span class="place">
        <b>{number ?? "–"}</b>
        <span>{fromStart(stage, start)}</span>
      </span>
      <Tiles tiles={tiles} />
      <span class="words">
        <span class={row.text ? "call" : "call none"} title={row.text}>
          {note ? row.text || "empty note" : "not written"}
        </span>
        {openNotebook(stage.input) && (
          <span class="suggested">
            {suggestions.map((each) => noteText(each, stage.style)).join(" · ") || "nothing measured"}
          </span>
        )}
      </span>
      {note?.origin === "hand" && (
        <span class="edited" role="img" aria-label="edited" title="Edited by hand">
          <Icon name="pencil" />
        </span>
      )}
      {kinds && (
        <span class={hasError ? "error" : "warning"} role="img" aria-label={kinds} title={kinds}>
          <Icon name={hasError ? "error" : "warning"} />
        </span>
      )}
    </>
  );
}

const whyEmpty = ({ cleared }: Notes): string =>
  cleared.length > 0 ? "Every note is deleted. Add one, or undo." : "This line has no corners at this level of detail.";

/** Only the rows in view exist, since a long route has thousands. */
export function NoteList({ editor, player }: { editor: Editor; player?: Player }) {
  const { rows, selected, choices, stage } = editor;
  const list = useRef<HTMLDivElement>(null);
  const [scrolled, setScrolled] = useState(0);
  const [reached, setReached] = useState<Row>();
  const height = openNotebook(stage.input) ? ROW_HEIGHTS.withSuggestions : ROW_HEIGHTS.plain;
  const first = Math.max(0, Math.floor(scrolled / height) - SPARE_ROWS);
  const shown = rows.slice(first, first + Math.ceil(Math.max(innerHeight, screen.height) / height) + 2 * SPARE_ROWS);

  const bringIntoView = (row: Row | undefined): void => {
    const element = list.current;
    if (!element || !row) return;
    const top = rows.indexOf(row) * height;
    const room = Math.min(height, (element.clientHeight - height) / 2);
    element.scrollTop = clamp(element.scrollTop, top + height + room - element.clientHeight, top - room);
    setScrolled(element.scrollTop);
  };
  useLayoutEffect(() => bringIntoView(selected), [choices]);
  useLayoutEffect(() => bringIntoView(reached), [reached?.key]);
  useLayoutEffect(
    () => player?.follow((distance) => setReached(distance === undefined ? undefined : player.row)),
    [player],
  );

  const onKeyDown = (event: KeyboardEvent): void => {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    editor.step(STEPS[event.key], reached);
  };
  const onClick = ({ target }: MouseEvent): void => {
    const row = rows.find(({ key }) => key === (target as Element).closest("[role=option]")?.id);
    if (row) editor.select(row);
  };

  return (
    <div
      ref={list}
      class="note-list"
      role="listbox"
      aria-label="Notes"
      aria-activedescendant={selected?.key}
      tabIndex={0}
      onScroll={({ currentTarget }) => setScrolled(currentTarget.scrollTop)}
      onKeyDown={onKeyDown}
      onClick={onClick}
    >
      {rows.length === 0 && <p class="hint">{whyEmpty(editor.notes)}</p>}
      <div style={{ height: `${rows.length * height}px`, paddingTop: `${first * height}px` }}>
        {shown.map((row, i) => (
          <div
            key={row.key}
            id={row.key}
            class="row"
            style={{ height: `${height}px` }}
            role="option"
            tabIndex={-1}
            aria-selected={row === selected}
            aria-current={row === reached}
            aria-posinset={first + i + 1}
            aria-setsize={rows.length}
            onFocus={() => list.current?.focus()}
          >
            <RowContent row={row} stage={stage} />
          </div>
        ))}
      </div>
    </div>
  );
}
