import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { prepareStage } from "../../src/beamng/stage/prepare.js";
import { savedNotebook } from "../../src/beamng/stage/save.js";
import * as beamng from "../../src/beamng.js";
import { loadStyle } from "../../src/index.js";
import * as node from "../../src/node.js";
import { EXAMPLE, scratchFile, scratchFolder } from "../support/command.js";
import { cornerfitError } from "../support/errors.js";
import { EXAMPLE_MISSION } from "../support/notebooks.js";

const { notebook, driveline } = await node.loadStage(EXAMPLE_MISSION);
const notes = beamng.notesOfNotebook(notebook, driveline);

it.each([
  ...["audit", "measure", "fix", "notesOf"].map((verb) => [
    `${verb}Notebook`,
    "reversed",
    "reverse",
    [notebook, driveline],
  ]),
  ["placeNotes", "styel", "style", [notebook, driveline]],
  ["rallyFolder", "missionLine", "missionRoad", [notebook, driveline]],
  ["auditNotes", "form", "from", [notebook, notes]],
  ["notebookWithEdits", "lang", "language", [notebook, notes]],
  ["migrateNotebook", "driveLine", "driveline", [notebook]],
  ["notebookFromNotes", "format", "form", [notes]],
  ["calibrateStyle", "styles", "style", [[{ notebook, driveline }]]],
  ["readNotebook", "names", "name", [beamng.writeNotebook(notebook)]],
  ["loadStage", "driveLine", "driveline", [EXAMPLE_MISSION]],
  ["loadTracks", "column", "columns", [EXAMPLE]],
  ["loadPoints", "axis", "axes", [EXAMPLE]],
])("%s refuses the option %s, and offers %s", async (name, wrong, right, given) => {
  const call = async () => ({ ...beamng, ...node })[name](...given, { [wrong]: true });
  await expect(call()).rejects.toEqual(cornerfitError("invalid-option", new RegExp(`"${wrong}".*"${right}"`)));
});

it("saves nothing where an option is misspelt", async () => {
  const path = join(scratchFolder(), "new");
  const refusal = cornerfitError("invalid-option", /"forced".*"force"/);
  await expect(node.saveNotebook(path, notebook, { forced: true })).rejects.toEqual(refusal);
  await expect(node.saveRallyFolder(path, { "rally/a.json": "{}" }, { forced: true })).rejects.toEqual(refusal);
  expect(existsSync(path)).toBe(false);
});

it("takes a download's saved options in every function that reads a notebook on its line", async () => {
  const options = { style: loadStyle("6-1"), detail: "more", units: "yards", reverse: true, from: 300, to: 1500 };
  const stage = prepareStage({ lines: [driveline], track: 0, options });
  const file = scratchFile("saved.notebook.json", beamng.writeNotebook(savedNotebook(stage, true).notebook));
  const { notebook: own, driveline: line, saved, savedRange } = await node.loadStage(file);
  const starts = stage.list.map(({ start }) => expect.closeTo(start, 1));
  expect(beamng.measureNotebook(own, line, saved).map(({ distance }) => distance)).toEqual(starts);
  expect(beamng.notesOfNotebook(own, line, saved).list.map(({ start }) => start)).toEqual(starts);
  for (const { changes } of [
    beamng.rallyFolder(own, line, saved),
    beamng.migrateNotebook(own, { ...saved, driveline: line }),
  ]) {
    expect(changes.map(({ kind }) => kind)).not.toContain("direction");
  }
  expect(beamng.auditNotebook(own, line, { ...saved, ...savedRange })).toEqual([]);
  expect(beamng.auditNotebook(own, line, saved)[0].kind).toBe("missing-corner");
});
