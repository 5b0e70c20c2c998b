// What a stage is opened from: a track, a mission folder or a notebook.

import type { Sources } from "../beamng/stage/open.js";
import { isNotebook, readNotebook } from "../formats/notebook.js";
import type { ReadOptions } from "../formats/read-options.js";
import { readTracks } from "../formats/read-tracks.js";
import { inputName, readBytes } from "./files.js";
import { missionAround, missionIn, raceEnds } from "./mission.js";
import { checkStandardInput } from "./stage.js";
import { loadTracks, withControlsBeside } from "./tracks.js";

interface SourceOptions extends ReadOptions {
  driveline?: string;
  language?: string;
}

export async function loadSources(input: string, options: SourceOptions): Promise<Omit<Sources, "options">> {
  const { driveline, language, ...reading } = options;
  checkStandardInput(input, driveline);
  const folder = missionIn(input);
  const file = folder ? folder.notebookPath : input;
  const name = inputName(file ?? input);
  const bytes = file === undefined ? undefined : await readBytes(file);
  if (bytes && !folder && driveline === undefined && !isNotebook(bytes)) {
    return { tracks: { name, lines: await withControlsBeside(input, readTracks(bytes, { ...reading, name })) } };
  }
  const notebook = bytes && { name, content: readNotebook(bytes, { name }), language };
  const mission = folder ?? missionIn(driveline) ?? missionAround(input);
  const linePath = driveline ?? (folder ? input : mission?.drivelinePath);
  return {
    notebook,
    tracks:
      linePath === undefined ? undefined : { name: inputName(linePath), lines: await loadTracks(linePath, reading) },
    race: mission && (await raceEnds(mission)),
  };
}
