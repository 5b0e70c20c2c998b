// The input of view, which may be a track, a mission folder or a notebook.

import type { Sources } from "../beamng/stage/open.js";
import { CornerfitError } from "../errors.js";
import { isNotebook, readNotebook } from "../formats/notebook.js";
import type { ReadOptions } from "../formats/read-options.js";
import { readTracks } from "../formats/read-tracks.js";
import { inputName, readBytes, STANDARD_STREAM } from "../node/files.js";
import { findMission, isFolder, type Mission, missionAround, raceEnds } from "../node/mission.js";
import { loadTracks } from "../node/tracks.js";

interface ViewedOptions extends ReadOptions {
  driveline?: string;
  language?: string;
}

const missionIn = (path?: string): Mission | undefined =>
  path !== undefined && path !== STANDARD_STREAM && isFolder(path) ? findMission(path) : undefined;

export async function loadViewed(input: string, options: ViewedOptions): Promise<Omit<Sources, "options">> {
  const { driveline, language, ...reading } = options;
  if (input === STANDARD_STREAM && driveline === STANDARD_STREAM) {
    throw new CornerfitError("invalid-option", "Standard input can hold the notebook or the driveline, not both.");
  }
  const folder = missionIn(input);
  const file = folder ? folder.notebookPath : input;
  const name = inputName(file ?? input);
  const bytes = file === undefined ? undefined : await readBytes(file);
  if (bytes && !folder && driveline === undefined && !isNotebook(bytes)) {
    return { tracks: { name, lines: readTracks(bytes, { ...reading, name }) } };
  }
  const notebook = bytes && { name, content: readNotebook(bytes, { name }), language };
  const mission = folder ?? missionIn(driveline) ?? (input === STANDARD_STREAM ? undefined : missionAround(input));
  const linePath = driveline ?? (folder ? input : mission?.drivelinePath);
  return {
    notebook,
    tracks:
      linePath === undefined ? undefined : { name: inputName(linePath), lines: await loadTracks(linePath, reading) },
    race: mission && (await raceEnds(mission)),
  };
}
