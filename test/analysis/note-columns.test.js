import { analyzeDriveline, createNotes, createRoad, loadStyle, noteColumns, toTrack } from "cornerfit";
import { fromGeographic, noteRows } from "cornerfit/formats";
import { describe, expect, it } from "vitest";
import { randomStage } from "../../bench/batch-inputs.js";
import { cornerfitError } from "../support/errors.js";

const stage = randomStage(3, 2000);
const mapped = (change) =>
  Object.fromEntries(Object.entries(stage).map(([name, values]) => [name, change(values, name)]));
const LINES = {
  "a stage": stage,
  "a stage with crests": { ...stage, z: stage.z.map((_, i) => 4 * Math.sin(i / 20)) },
  "a log with a gap": mapped((values) => values.toSpliced(800, 200)),
  "a line in degrees": fromGeographic({
    lat: stage.y.map((y) => 45 + y / 111e3),
    lon: stage.x.map((x) => 7 + x / 78e3),
  }),
};

describe("analyzeDriveline", () => {
  const base = loadStyle("beamng");
  const withoutCrests = loadStyle({ ...base, words: { ...base.words, crest: "" } });

  it.each(Object.keys(LINES))("words %s as its document is worded", (name) => {
    for (const options of [{}, { units: "yards", detail: "more" }, { style: "de" }, { style: withoutCrests }]) {
      const track = toTrack(createNotes(createRoad(LINES[name]), options));
      expect(analyzeDriveline(LINES[name], options)).toEqual(track);
      expect(noteColumns(LINES[name], options).columns.text).toEqual(track.pacenotes.map(({ text }) => text));
    }
  });

  it("calls the distance past a note that says nothing", () => {
    const { pacenotes } = analyzeDriveline(LINES["a stage with crests"], { style: withoutCrests });
    expect(pacenotes.some(({ text }) => text === "")).toBe(true);
    const level = analyzeDriveline({ ...stage, z: undefined }, { style: withoutCrests });
    const distances = (notes) => notes.filter(({ text }) => text).map(({ text }) => /\d+$/.exec(text)?.[0]);
    expect(distances(pacenotes)).toEqual(distances(level.pacenotes));
  });
});

describe("noteColumns", () => {
  it.each(Object.keys(LINES))("holds the figures of analyzeDriveline for %s", (name) => {
    for (const options of [{}, { reverse: true, from: 500, to: 2500, units: "yards" }]) {
      const track = analyzeDriveline(LINES[name], options);
      const rows = noteRows(track).map(({ track, id, ids, properties, ...row }) => row);
      const { columns, ...rest } = noteColumns(LINES[name], options);
      expect(rest).toEqual({ count: rows.length, length: track.length, warnings: track.warnings });
      expect(Object.keys(columns)).toEqual(Object.keys(rows[0]));
      for (const [key, cells] of Object.entries(columns)) {
        const cellOf = ({ [key]: value }) => (typeof value === "boolean" ? Number(value) : (value ?? Number.NaN));
        expect([...cells], key).toEqual(rows.map(cellOf));
      }
    }
  });

  it("fills only the columns asked for, in an earlier result's buffers while they are large enough", () => {
    const only = ["tightestRadius", "caution"];
    const first = noteColumns(stage, { only, to: 2000 });
    const smaller = noteColumns(stage, { only, to: 1000, into: first });
    expect(Object.keys(smaller.columns)).toEqual(only);
    expect(smaller.columns.caution.buffer).toBe(first.columns.caution.buffer);
    expect(smaller).toEqual(noteColumns(stage, { only, to: 1000 }));
    expect(noteColumns(stage, { only, into: smaller })).toEqual(noteColumns(stage, { only }));
  });

  it.each([{ only: ["radius"] }, { only: "text" }, { into: [] }])("refuses %o", (options) =>
    expect(() => noteColumns(stage, options)).toThrow(cornerfitError("invalid-option")),
  );
});
