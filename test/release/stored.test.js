// What users stored with a release opens whole.

import { composeText, loadStyle } from "cornerfit";
import { migrateNotebook, noteRows, readNotebook, writeCsv, writeJson, writeNotebook } from "cornerfit/formats";
import { readStyle } from "cornerfit/node";
import { describe, expect, it } from "vitest";
import { openSources } from "../../src/beamng/stage/open.js";
import { sourcesIn } from "../../src/formats/stage-files.js";
import { downloadOf } from "../../src/viewer/download.js";
import { embeddedSources } from "../../src/viewer/embedded.js";
import { Editor } from "../../src/viewer/model/editor.js";
import { receivedStage, sentStage } from "../../src/viewer/sent.js";
import { EXAMPLE, runCommand } from "../support/command.js";
import { faults } from "../support/schemas.js";
import { stored, storedPath, storedText } from "./stored.js";

const textsOf = (notes) => notes.map(({ text }) => text);
const jsonFrom = async (...args) => JSON.parse((await runCommand([...args, "--format", "json"])).stdout);

describe("a released style", () => {
  it("is valid, and loads with all that it holds", async () => {
    const style = stored("style.json");
    expect(faults("style", style)).toEqual([]);
    expect(loadStyle(style)).toMatchObject(style);
    expect(await readStyle(storedPath("style.json"))).toMatchObject(style);
  });

  it("words the command's calls", async () => {
    const { tracks } = await jsonFrom("analyze", EXAMPLE, "--style", storedPath("style.json"));
    expect(
      new Set(
        textsOf(tracks[0].pacenotes)
          .join()
          .match(/left|right|links|rechts/g),
      ),
    ).toEqual(new Set(["links", "rechts"]));
  });
});

describe("a released result", () => {
  const result = stored("result.json");
  const [{ pacenotes }] = result.tracks;

  it("is valid, and is written again whole", () => {
    expect(faults("analysis", result)).toEqual([]);
    expect(JSON.parse(writeJson(result.tracks))).toMatchObject(result);
    expect(textsOf(noteRows(result.tracks[0]))).toEqual(textsOf(pacenotes));
    expect(writeCsv(result.tracks).trimEnd().split("\n")).toHaveLength(pacenotes.length + 1);
  });

  it("has fields that make the same calls", () => {
    const style = stored("style.json");
    for (const { structured, measurements, text } of pacenotes) {
      expect(faults("structured", structured)).toEqual([]);
      const call = composeText(structured, { style, measurements });
      expect([call.length > 0, text]).toEqual([true, expect.stringContaining(call)]);
    }
  });
});

describe.each(["slots", "flat"])("a notebook that the release migrated to %s", (form) => {
  const name = `${form}.notebook.json`;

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
    expect(textsOf(notes)).toEqual(stored(`${form}.calls.json`));
  });
});

describe("a download from the released viewer", () => {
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

  it.each(["download", "download-reversed"])("keeps the calls and edits of %s, and does again", (name) => {
    const stage = opened(storedText(`${name}.notebook.json`));
    expectShown(stage, name);
    expectShown(opened(downloadOf(stage, "notebook").content), name);
  });

  it("opens with the command", async () => {
    const { stdout } = await runCommand(["view", storedPath("download.notebook.json")]);
    const { stage } = openSources(embeddedSources(/id="stage">(.*?)<\/script>/.exec(stdout)[1]));
    expectShown(stage, "download");
  });
});
