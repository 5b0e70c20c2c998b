// The files that make a stage, told apart by their content.

import { RACE } from "../beamng/place/mission-files.js";
import { type Race, raceIn } from "../beamng/place/race.js";
import type { Sources } from "../beamng/stage/open.js";
import type { NotebookFile, StageOptions } from "../beamng/stage/stage.js";
import { CornerfitError, within } from "../errors.js";
import { loadStyle } from "../notes/style.js";
import type { Style } from "../notes/style-schema.js";
import { namedApart, type TrackFile } from "../passes/recordings.js";
import { decodedText, hasSection, headOf } from "./detect-format.js";
import { isNotebook, readNotebook } from "./notebook.js";
import { parseJson } from "./parse-json.js";
import { withControls } from "./rbr/controls.js";
import type { ReadOptions } from "./read-options.js";
import { readTracks } from "./read-tracks.js";

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

const isStyle = (text: string): boolean => /^\s*\{/.test(text) && /"(severities|extends)"\s*:/.test(text);

function atMostOne<T extends { name: string }>(kind: string, files: readonly T[]): T | undefined {
  if (files.length <= 1) return files[0];
  const names = files.map(({ name }) => name).join(", ");
  throw new CornerfitError("ambiguous-input", `Open one ${kind} at a time, got ${names}.`);
}

/** Tells a track, a notebook and a style apart by their content, and a race by its name. The open stage's wording carries over. */
export function sourcesIn(
  files: readonly NamedBytes[],
  { style, units, detail }: StageOptions,
  reading: ReadOptions = {},
): Sources {
  const notebooks: NotebookFile[] = [];
  const styles: Style[] = [];
  let race: Race | undefined;
  const tracks: TrackFile[] = [];
  const timings: NamedBytes[] = [];
  for (const { name, bytes } of files) {
    const text = decodedText(bytes);
    const file = name.slice(name.lastIndexOf("/") + 1);
    if (file === RACE) race = within(name, () => raceIn(parseJson(text)));
    else if (isNotebook(text)) notebooks.push({ name: file, content: readNotebook(bytes, { name }) });
    else if (files.length > 1 && hasSection(headOf(text), "pacenotes")) timings.push({ name, bytes });
    else if (isStyle(text)) styles.push(within(name, () => loadStyle(parseJson(text))));
    else tracks.push({ name, lines: readTracks(bytes, { ...reading, name }) });
  }
  const timing = atMostOne("pacenotes.ini", timings);
  for (const track of tracks) {
    if (timing) track.lines = track.lines.map((line) => withControls(line, timing.bytes, timing.name));
  }
  const ownStyle = atMostOne("style", styles);
  return {
    tracks: tracks.length > 1 ? { name: tracks[0].name, lines: namedApart(tracks), isSeveral: true } : tracks[0],
    notebook: atMostOne("notebook", notebooks),
    race,
    options: ownStyle ? { style: ownStyle, detail } : { style, units, detail },
  };
}
