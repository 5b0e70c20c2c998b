// A stage as a file to download.

import { strToU8, zipSync } from "fflate";
import { toTrack } from "../analysis/track.js";
import { type Differences, savedFolder, savedNotebook } from "../beamng/stage/save.js";
import { openNotebook, type StageNotes } from "../beamng/stage/stage.js";
import { writeNotebook } from "../formats/notebook.js";
import { writeRbrNotes } from "../formats/rbr/write.js";
import { writeCsv, writeJson } from "../formats/write-notes.js";
import { writeGpx, writeKml } from "../formats/xml/write.js";
import { type Phrase, say } from "../messages/phrase.js";
import { phraseOf } from "../messages/warnings.js";

/** `notebook` is an open one in its own generation, or else a new one in slots. */
export type DownloadFormat = "notebook" | "rally" | "flat" | "json" | "csv" | "gpx" | "kml" | "rbr";

export interface Download {
  name: string;
  content: string | Uint8Array<ArrayBuffer>;
  /** It opens again as the page was left, and so makes the edits safe. */
  isWhole?: boolean;
  /** Where the game will say something else. */
  remarks?: Phrase[];
}

const remarksOn = ({ changes, warnings }: Differences): Phrase[] => [
  ...warnings.map(phraseOf),
  ...changes.map(({ kind, note, phrase }) => say`${note ? `Note ${note}` : "A new note"}, ${kind}: ${phrase}`),
];

export function downloadOf(stage: StageNotes, format: DownloadFormat): Download {
  const stem = stage.road.name || "stage";
  if (format === "json" || format === "csv") {
    return { name: `${stem}.notes.${format}`, content: (format === "json" ? writeJson : writeCsv)([toTrack(stage)]) };
  }
  if (format === "gpx" || format === "kml") {
    const write = format === "gpx" ? writeGpx : writeKml;
    return { name: `${stem}.notes.${format}`, content: write([toTrack(stage)], [stage.road]) };
  }
  if (format === "rbr") {
    const { text, warnings } = writeRbrNotes(stage);
    return { name: `${stem}.pacenotes.ini`, content: text, remarks: warnings.map(phraseOf) };
  }
  if (format === "rally") {
    const folder = savedFolder(stage);
    const files = Object.entries(folder.files).map(([path, text]) => [path, strToU8(text)]);
    return { name: `${stem}.rally.zip`, content: zipSync(Object.fromEntries(files)), remarks: remarksOn(folder) };
  }
  const { notebook, isWhole, ...differences } = savedNotebook(stage, format === "flat");
  const own = openNotebook(stage.input)?.name;
  const name = isWhole && own?.endsWith(".json") ? own : `${stem}.notebook.json`;
  return { name, content: writeNotebook(notebook), isWhole, remarks: remarksOn(differences) };
}
