import { useLayoutEffect, useState } from "preact/hooks";
import { openNotebook, type StageNotes } from "../../beamng/stage/stage.js";
import { noteText } from "../../language/note-text.js";
import type { Notes } from "../../notes/document.js";
import type { Editor } from "../model/editor.js";
import type { Player } from "../model/player.js";
import type { Row } from "../model/rows.js";
import { fromStart } from "../model/units.js";
import { Icon } from "./controls.js";
import { LongList } from "./long-list.js";
import { Tiles } from "./tiles.js";

const ROW_HEIGHTS = { plain: 46, withSuggestions: 60 };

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

export function NoteList({ editor, player }: { editor: Editor; player?: Player }) {
  const { rows, selected, choices, stage } = editor;
  const [reached, setReached] = useState<Row>();
  useLayoutEffect(
    () => player?.follow((distance) => setReached(distance === undefined ? undefined : player.row)),
    [player],
  );
  return (
    <LongList
      label="Notes"
      items={rows}
      height={openNotebook(stage.input) ? ROW_HEIGHTS.withSuggestions : ROW_HEIGHTS.plain}
      whenEmpty={whyEmpty(editor.notes)}
      selected={selected}
      choices={choices}
      reached={reached}
      idOf={({ key }) => key}
      contentOf={(row) => <RowContent row={row} stage={stage} />}
      onChoose={(row) => editor.select(row)}
      onStep={(count) => (player ?? editor).step(count)}
    />
  );
}
