// From tracks and notebooks to a stage. The command and the page both come this way.

import { CornerfitError, placed, within } from "../../errors.js";
import { isSameLine, type TrackFile } from "../../passes/recordings.js";
import { isOfAnotherRoad, lacksDriveline } from "../place/mismatch.js";
import { RACE } from "../place/mission-files.js";
import { placeNotes } from "../place/place.js";
import { isAnotherRace, type Race } from "../place/race.js";
import { restoredMarks, restoredNotes, type Saved, savedIn } from "../saved/saved-notes.js";
import { prepareStage } from "./prepare.js";
import {
  type NotebookFile,
  openNotebook,
  type Rerouting,
  rerouted,
  type StageInput,
  type StageNotes,
  type StageOptions,
} from "./stage.js";

/** What was given to open. */
export interface Sources {
  /** Those of one file, unless `isSeveral`. */
  tracks?: TrackFile & { isSeveral?: boolean };
  notebook?: NotebookFile;
  race?: Race;
  options: StageOptions;
  /** How the tracks are timed and compared. */
  timing?: Pick<StageInput, "merge" | "gates" | "compared" | "speeds">;
}

export interface Opened {
  stage: StageNotes;
  /** What it replaces of the open stage. Edits outlive only a change of wording. */
  novelty: "road" | "notes" | "wording";
  /** What the user would not expect of it. */
  remark?: string;
  offersMerge?: boolean;
}

/** The name of the stage's notebook, if that was written for another road. */
function strayNotebook({ input, road }: StageNotes): string | undefined {
  const { name, content, language } = openNotebook(input) ?? {};
  return content && isOfAnotherRoad(placeNotes(content, road, { language })) ? name : undefined;
}

function checkRoad(stage: StageNotes, ending = "this track, so it is the notebook of another road"): StageNotes {
  const name = strayNotebook(stage);
  if (name === undefined) return stage;
  throw new CornerfitError("invalid-argument", `${name}: its notes lie off ${ending}.`);
}

function checkRace(stage: StageNotes): StageNotes {
  const { road, input } = stage;
  if (!input.race || !isAnotherRace(road, input.race)) return stage;
  const message = `${RACE}: its gates lie off this track, so it is the race of another stage. If the track is only a part of its stage, open it without the race.`;
  throw new CornerfitError("invalid-argument", message);
}

/** Another road of the same file. On a track that its notes lie off, the notebook is set aside. */
export function openRerouted(open: StageInput, changes: Rerouting): Opened {
  const input = rerouted(open, changes);
  const stage = prepareStage(input);
  if (input.track === open.track) return { stage: checkRoad(stage), novelty: "road" };
  const name = strayNotebook(stage);
  if (name === undefined) return { stage, novelty: "road" };
  const remark = `${name}: its notes lie off this track, so these are the measured notes.`;
  return { stage: prepareStage({ ...input, isAfresh: true }), novelty: "road", remark };
}

/** The stage of the first line that can be analysed, and on which the notebook lies. */
function firstStage(name: string, input: Omit<StageInput, "track">): StageNotes {
  let failure: unknown;
  for (const track of input.lines.keys()) {
    try {
      return checkRace(checkRoad(prepareStage({ ...input, track })));
    } catch (error) {
      if (!(error instanceof CornerfitError)) throw error;
      failure ??= error;
    }
  }
  throw placed(name, failure);
}

function reopen({ input, notes, author }: Saved, file: NotebookFile): StageNotes {
  const notebook = notes ? undefined : { ...file, language: file.language ?? author?.language };
  const stage = prepareStage({ ...input, notebook });
  return { ...stage, ...(notes ? restoredNotes(notes, stage) : restoredMarks(author?.edited ?? [], stage)) };
}

/** The same files, read with other columns or axes: the stage keeps its direction, its ends, its notebook and its race. */
export function readAgain(sources: Sources, open: StageInput): Sources {
  const { notebook = open.notebook, race = open.race, options } = sources;
  return { ...sources, notebook, race, options: { ...options, ...open.options } };
}

/** A new stage from a track or a downloaded notebook; or the `open` one with another notebook or style. */
export function openSources({ tracks, notebook, race, options, timing }: Sources, open?: StageInput): Opened {
  const saved = notebook && within(notebook.name, () => savedIn(notebook.content));
  // With another recording of its road, a downloaded notebook opens like any other.
  if (notebook && saved && (tracks?.lines.some((line) => isSameLine(line, saved.input.lines[0])) ?? true)) {
    return { stage: within(notebook.name, () => reopen(saved, notebook)), novelty: "road" };
  }
  if (tracks && timing?.merge) {
    // A fault of a merge names its own pass.
    const stage = checkRoad(prepareStage({ lines: tracks.lines, track: 0, notebook, race, options, ...timing }));
    return { stage, novelty: "road" };
  }
  if (tracks) {
    const stage = firstStage(tracks.name, { lines: tracks.lines, notebook, race, options, ...timing });
    if (!tracks.isSeveral) return { stage, novelty: "road" };
    const remark = `${tracks.lines.length} tracks are open, and one is shown. Are they passes of one road?`;
    return { stage, novelty: "road", remark, offersMerge: true };
  }
  if (!open && notebook) throw lacksDriveline(notebook.name);
  if (!open) {
    const kind = race ? "A race" : "A style";
    throw new CornerfitError("invalid-argument", `${kind} needs a stage. Open a track first, or both at once.`);
  }
  const { style, units } = options;
  const stage = prepareStage({
    ...open,
    ...(notebook && { notebook, isAfresh: false }),
    race: race ?? open.race,
    options: { ...open.options, style, units },
  });
  if (notebook) checkRoad(stage, "the open stage. Open its track first, or both at once");
  if (race) checkRace(stage);
  return { stage, novelty: notebook ? "notes" : "wording" };
}
