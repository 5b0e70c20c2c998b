import { useRef } from "preact/hooks";
import { openNotebook } from "../../beamng/stage/stage.js";
import { DETAILS } from "../../road/tuning.js";
import type { DownloadFormat } from "../download.js";
import { pickedMission } from "../folders.js";
import type { Editor } from "../model/editor.js";
import { sizeOf } from "../model/wording.js";
import { NetworkTitle } from "../network/view.js";
import { isSameStyle, type Session } from "../session.js";
import { Button, FilePicker, Select } from "./controls.js";
import { CurveDownloads } from "./curves.js";
import { StageName } from "./stage-name.js";

/** Each with its purpose, and with another where an author's notebook is open. */
const DOWNLOADS: [DownloadFormat, name: string, purpose: string, forAuthor?: string][] = [
  ["notebook", "Notebook", "Keeps your edits, to open again", "Your own file with your edits, to open again"],
  ["rally", "Mission folder", "The rally/ folder for the current game, as a zip"],
  ["flat", "Notebook, flat", "With the 14 fields of older versions"],
  ["json", "JSON", "Notes with all their measurements"],
  ["csv", "CSV", "A row for each note"],
  ["gpx", "GPX", "The line and a waypoint for each note"],
  ["kml", "KML", "The same, for Google Earth"],
  ["rbr", "Richard Burns Rally", "The stage's pacenotes.ini"],
];

function Title({ session, editor }: { session: Session; editor: Editor }) {
  const { input } = editor.stage;
  return (
    <div class="title">
      <StageName stage={editor.stage} />
      <span class="hint">
        {sizeOf(editor)}
        {editor.hasUnsavedEdits && " · unsaved edits"}
      </span>
      {input.lines.length > 1 && !input.merge && (
        <Select
          label="Track"
          value={input.track}
          options={input.lines.map(({ name }, i) => [i, `${i + 1} of ${input.lines.length}: ${name ?? ""}`])}
          onChoose={(chosen) => session.reroute({ track: chosen })}
        />
      )}
    </div>
  );
}

function OpenMenu({ session }: { session: Session }) {
  const [files, folder] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  return (
    <>
      <FilePicker picker={files} onPick={(picked) => session.openFiles(picked)} />
      <FilePicker picker={folder} picksFolder onPick={(picked) => session.openFiles(pickedMission(picked))} />
      <Button icon="open" label="Open" popovertarget="openings" />
      <div id="openings" class="menu" popover="auto">
        <button type="button" popovertarget="openings" onClick={() => files.current?.click()}>
          <b>Files</b> <span class="hint">Tracks, a network, a notebook or a style</span>
        </button>
        <button type="button" popovertarget="openings" onClick={() => folder.current?.click()}>
          <b>Mission folder</b> <span class="hint">Its line, notebook and race. Nothing leaves this device</span>
        </button>
      </div>
    </>
  );
}

function DownloadMenu({ session, editor }: { session: Session; editor: Editor }) {
  const isOnEarth = editor.stage.road.at(0).lat !== undefined;
  const offered = DOWNLOADS.filter(([format]) =>
    format === "gpx" || format === "kml" ? isOnEarth : format !== "rbr" || !isOnEarth,
  );
  return (
    <>
      <Button icon="download" label="Download" popovertarget="downloads" />
      <div id="downloads" class="menu" popover="auto">
        {session.alignment && <CurveDownloads session={session} alignment={session.alignment} menu="downloads" />}
        {offered.map(([format, name, purpose, forAuthor = purpose]) => (
          <button key={format} type="button" popovertarget="downloads" onClick={() => session.download(format)}>
            <b>{name}</b> <span class="hint">{openNotebook(editor.stage.input) ? forAuthor : purpose}</span>
          </button>
        ))}
      </div>
    </>
  );
}

export function Toolbar({ session }: { session: Session }) {
  const { editor, player } = session;
  return (
    <header class="toolbar">
      <span class="brand">
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <circle cx="13" cy="13" r="9" />
          <path d="M4 23V13a9 9 0 0 1 9-9h10" />
        </svg>
        <span>cornerfit</span>
      </span>
      {editor && <Title session={session} editor={editor} />}
      {session.network && <NetworkTitle model={session.network} />}
      <nav aria-label="Actions">
        {editor && (
          <>
            <Button icon="undo" label="Undo" look="quiet" disabled={!editor.canUndo} onClick={() => editor.undo()} />
            <Button icon="redo" label="Redo" look="quiet" disabled={!editor.canRedo} onClick={() => editor.redo()} />
          </>
        )}
        <OpenMenu session={session} />
        {editor && (
          <>
            <DownloadMenu session={session} editor={editor} />
            <Button icon="print" label="Print" title="Print the pacenote book" onClick={() => print()} />
            <Button
              icon="locate"
              label="Follow"
              title="Call the notes as this device moves"
              onClick={() => session.follow()}
            />
            <Button
              icon={player ? "close" : "play"}
              label={player ? "Stop" : "Play"}
              look="primary"
              onClick={() => (player ? session.stop() : session.play())}
            />
          </>
        )}
      </nav>
    </header>
  );
}

/** How the notes are written. */
export function Settings({ session, editor }: { session: Session; editor: Editor }) {
  const { style, input } = editor.stage;
  const { styles } = session;
  return (
    <div class="settings">
      <Select
        label="Style"
        value={styles.find((each) => isSameStyle(each, input.options.style))}
        options={styles.map((each) => [each, each.name])}
        onChoose={(chosen) => session.reanalyse({ style: chosen })}
      />
      <Select
        label="Detail"
        value={input.options.detail ?? "normal"}
        options={DETAILS.map((detail) => [detail, detail])}
        onChoose={(detail) => session.reanalyse({ detail })}
      />
      <Select
        label="Units"
        value={style.units}
        options={(["metres", "yards"] as const).map((units) => [units, units])}
        onChoose={(units) => session.reanalyse({ units })}
      />
      <Button icon="plus" label="Add a note" look="quiet" onClick={() => session.add()} />
    </div>
  );
}
