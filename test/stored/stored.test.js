// What users stored with a release opens whole. files/ holds each version of each format, made from the example stage
// by the first release that wrote it. They stand for users' files, so they never change.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { composeText, loadStyle } from "cornerfit";
import { migrateNotebook, readNotebook, writeNotebook } from "cornerfit/beamng";
import { curveRows, noteRows, writeCsv, writeCurveJson, writeJson } from "cornerfit/formats";
import { readStyle } from "cornerfit/node";
import { describe, expect, it } from "vitest";
import { openSources } from "../../src/beamng/stage/open.js";
import { sourcesIn } from "../../src/formats/stage-files.js";
import { downloadOf } from "../../src/viewer/download.js";
import { embeddedSources } from "../../src/viewer/embedded.js";
import { Editor } from "../../src/viewer/model/editor.js";
import { receivedStage, sentStage } from "../../src/viewer/sent.js";
import { EXAMPLE, runCommand, scratchFile } from "../support/command.js";
import { faults } from "../support/schemas.js";

const storedPath = (name) => join(import.meta.dirname, "files", name);
const storedText = (name) => readFileSync(storedPath(name), "utf8");
const stored = (name) => JSON.parse(storedText(name));
const textsOf = (notes) => notes.map(({ text }) => text);
const jsonFrom = async (...args) => JSON.parse((await runCommand([...args, "--format", "json"])).stdout);

describe("a stored style", () => {
  it("is valid, and loads with all that it holds", async () => {
    const style = stored("style-1.json");
    expect(faults("style", style)).toEqual([]);
    expect(loadStyle(style)).toMatchObject(style);
    expect(await readStyle(storedPath("style-1.json"))).toMatchObject(style);
  });

  it("words the command's calls", async () => {
    const { tracks } = await jsonFrom("analyze", EXAMPLE, "--style", storedPath("style-1.json"));
    expect(
      new Set(
        textsOf(tracks[0].pacenotes)
          .join()
          .match(/left|right|links|rechts/g),
      ),
    ).toEqual(new Set(["links", "rechts"]));
  });
});

describe("a stored result", () => {
  const result = stored("result-1.json");
  const [{ pacenotes }] = result.tracks;

  it("is valid, and is written again whole", () => {
    expect(faults("analysis", result)).toEqual([]);
    expect(JSON.parse(writeJson(result.tracks))).toMatchObject(result);
    expect(textsOf(noteRows(result.tracks[0]))).toEqual(textsOf(pacenotes));
    expect(writeCsv(result.tracks).trimEnd().split("\n")).toHaveLength(pacenotes.length + 1);
  });

  it("has fields that make the same calls", () => {
    const style = stored("style-1.json");
    for (const { structured, text } of pacenotes) {
      expect(faults("structured", structured)).toEqual([]);
      const call = composeText(structured, { style });
      expect([call.length > 0, text]).toEqual([true, expect.stringContaining(call)]);
    }
  });
});

describe("stored curves", () => {
  it("are valid, and are written again whole", () => {
    const curves = stored("curves-1.json");
    expect(faults("curves", curves)).toEqual([]);
    expect(JSON.parse(writeCurveJson(curves.tracks))).toEqual(curves);
    const [track] = curves.tracks;
    expect(curveRows(track).map(({ radius }) => radius)).toEqual(track.curves.map(({ radius }) => radius));
  });
});

describe("stored laps", () => {
  /** The example stage at a steady speed, with every `step`th point. */
  function passAt(speed, step) {
    const rows = readFileSync(EXAMPLE, "utf8").trim().split("\n").slice(1);
    const timed = rows.flatMap((row, i) => (i % step ? [] : `${row},${(2.5 * i) / speed}`));
    return scratchFile(`at-${speed}.csv`, ["x,y,z,time", ...timed].join("\n"));
  }

  it("have only keys that are still written, with the same units", async () => {
    const laps = stored("laps-1.json");
    const today = await jsonFrom("laps", passAt(20, 2), passAt(22, 3));
    const alike = (value) => {
      if (Array.isArray(value)) return value.length > 0 ? expect.arrayContaining([alike(value[0])]) : [];
      if (typeof value === "object") {
        return expect.objectContaining(
          Object.fromEntries(Object.entries(value).map(([key, each]) => [key, alike(each)])),
        );
      }
      return typeof value === "number"
        ? expect.toSatisfy((now) => Math.abs(now - value) < 0.1 * Math.abs(value) + 1)
        : expect.any(value.constructor);
    };
    expect(today).toEqual(alike(laps));
    expect(today.schemaVersion).toBe(laps.schemaVersion);
  });
});

describe.each(["slots", "flat"])("a notebook that was migrated to %s", (form) => {
  const name = `record-1-${form}.notebook.json`;

  it("is written and migrated again without a change", () => {
    const notebook = readNotebook(storedText(name));
    expect(JSON.parse(writeNotebook(notebook))).toEqual(stored(name));
    expect(JSON.parse(writeNotebook(migrateNotebook(notebook, { to: form }).notebook))).toEqual(stored(name));
  });

  it("keeps its author's words in the other form", () => {
    const originals = ({ pacenotes }) => pacenotes.map(({ metadata }) => metadata.cornerfit.original.notes);
    const { notebook } = migrateNotebook(readNotebook(storedText(name)), { to: form === "flat" ? "slots" : "flat" });
    expect(originals(notebook)).toEqual(originals(stored(name)));
  });

  it("has the same calls", async () => {
    const { notes } = await jsonFrom("measure", storedPath(name), "--driveline", EXAMPLE);
    expect(textsOf(notes)).toEqual(stored(`record-1-${form}.calls.json`));
  });
});

describe("a download from the viewer", () => {
  const opened = (text) => {
    const sources = sourcesIn([{ name: "download", bytes: Buffer.from(text) }], { style: loadStyle() });
    return receivedStage(structuredClone(sentStage(openSources(sources).stage)));
  };

  /** Any note may be pinned to keep its call, but one that was edited must still be marked, with the circles chosen. */
  function expectShown(stage, name) {
    const shown = stored(`${name}.shown.json`);
    const chosen = stored(`${name}.notebook.json`).cornerfitViewer.notes.map(({ hand }) => hand?.circles ?? "auto");
    const { rows } = new Editor(stage);
    expect(textsOf(rows)).toEqual(textsOf(shown));
    expect(rows.map(({ note }) => note.circles)).toEqual(chosen);
    const result = JSON.parse(downloadOf(stage, "json").content);
    expect(faults("analysis", result)).toEqual([]);
    const notes = result.tracks[0].pacenotes.map((note, i) => ({
      ...note,
      edited: rows[i].note.origin === "hand",
      circles: [note.measurements?.corner1, note.measurements?.corner2].filter(Boolean).length,
    }));
    const near = (metres) => ({ distance: expect.closeTo(metres, 0) });
    expect(notes).toMatchObject(
      shown.map(({ text, structured, start, end, edited, circles }, i) => ({
        ...{ text, structured, start: near(start), end: near(end) },
        ...(edited && { edited }),
        ...(chosen[i] !== "auto" && { circles }),
      })),
    );
  }

  it.each(["viewer-1", "viewer-1-reversed", "viewer-2", "viewer-2-merged"])(
    "keeps the calls and edits of %s, and does again",
    (name) => {
      const stage = opened(storedText(`${name}.notebook.json`));
      expectShown(stage, name);
      expectShown(opened(downloadOf(stage, "notebook").content), name);
    },
  );

  it("keeps the passes that were merged", () => {
    const { passes } = opened(storedText("viewer-2-merged.notebook.json"));
    expect(passes.map(({ timing }) => Math.round(timing.corners[0].figures.entrySpeed))).toEqual([20, 22]);
  });

  it.each(["viewer-1", "viewer-2"])("opens %s with the command", async (name) => {
    const { stdout } = await runCommand(["view", storedPath(`${name}.notebook.json`)]);
    const { stage } = openSources(embeddedSources(/id="stage">(.*?)<\/script>/.exec(stdout)[1]));
    expectShown(stage, name);
  });
});
