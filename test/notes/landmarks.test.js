import { describe, expect, it } from "vitest";
import { syntheticRoad } from "../../bench/synthetic.js";
import { openSources } from "../../src/beamng/stage/open.js";
import { savedNotebook } from "../../src/beamng/stage/save.js";
import { readTracks } from "../../src/formats.js";
import { analyzeDriveline, createNotes, loadStyle, mergeRoads, noteColumns, toTrack } from "../../src/index.js";
import { runCommand, scratchFile } from "../support/command.js";
import { cornerfitError } from "../support/errors.js";
import { reopened } from "../support/notebooks.js";
import { left, right, straight } from "../support/roads.js";
import { gpxOf, gpxTrack } from "../support/tracks.js";

/** Corners from 200 to 263 m, from 563 to 647 m, from 947 to 978 m and from 1378 m. It has a point every 2 m. */
const LINE = syntheticRoad([
  ...[straight(200), left(40, 90), straight(300), right(80, 60), straight(300), right(25, 70), straight(400)],
  ...[left(40, 90), straight(100)],
]);
const degrees = (x, y) => [y / 110_574, 20 + x / 111_319];
const at = (metres, east = 0) => degrees(LINE.x[metres / 2] + east, LINE.y[metres / 2]);
const pin = ([lat, lon], content) =>
  `<wpt lat="${lat}" lon="${lon}">${content.includes("<") ? content : `<name>${content}</name>`}</wpt>`;
const TRACK = gpxTrack(
  "Recce",
  Array.from(LINE.x, (x, i) => degrees(x, LINE.y[i])),
);
const lineWith = (...pins) => readTracks(gpxOf(...pins, TRACK))[0];
const startsOf = ({ pacenotes }) => pacenotes.map(({ start }) => Math.round(start.distance / 20) * 20);
const finishOf = ({ pacenotes }) => pacenotes.find(({ structured }) => structured.finishLine)?.start.distance;
const near = (metres) => expect.toSatisfy((value) => Math.abs(value - metres) <= 3);

describe("a GPX file's waypoints", () => {
  const HAZARDS = [pin(at(196), "Ditch"), pin(at(640), "rocks &amp; logs"), pin(at(400, 12), "Gate")];

  it("become words before or after their corner, or a note of their own", () => {
    const { pacenotes } = analyzeDriveline(lineWith(...HAZARDS));
    expect(pacenotes.map(({ words }) => words).slice(0, 4)).toEqual([
      { before: "Ditch" },
      { after: "Gate" },
      { after: "rocks & logs" },
      undefined,
    ]);
    expect(pacenotes[1]).toMatchObject({ text: "Gate, 150", start: { distance: near(400) } });
  });

  it("give the same notes as a document, as columns, after a merge and after a download", () => {
    const line = lineWith(...HAZARDS, pin(at(100), "Start"), pin(at(1100), "Finish"));
    const track = analyzeDriveline(line);
    const texts = track.pacenotes.map(({ text }) => text);
    expect(toTrack(createNotes(line))).toEqual(track);
    expect(noteColumns(line).columns).toMatchObject({ text: texts, finishLine: Uint8Array.of(0, 0, 0, 0, 1) });
    const passes = [10, 20].map((speed) => ({
      ...line,
      name: `${speed}`,
      time: line.x.map((_, i) => (2 * i) / speed),
    }));
    const wordsOf = ({ pacenotes }) => pacenotes.map(({ words }) => words);
    expect(wordsOf(analyzeDriveline(mergeRoads(passes)))).toEqual(wordsOf(track));
    const options = { style: loadStyle(), finish: line.x.length };
    const { stage } = openSources({ tracks: { name: "recce", lines: [line] }, options });
    const content = reopened(savedNotebook(stage, false).notebook);
    const again = openSources({ notebook: { name: "saved", content }, options }).stage;
    expect([toTrack(again), again.timed]).toEqual([toTrack(stage), { start: near(100), end: line.x.length }]);
  });

  it("never put a receiver's number in a call, and are counted where they lie off the road", () => {
    const numbered = pin(at(400), "<name>100</name><cmt>12-JUN-24 10:11:12</cmt>");
    const described = pin(at(800), "<name>WPT002</name><desc>Ford</desc>");
    const track = analyzeDriveline(lineWith(numbered, described, pin(at(400, 500), "Hotel"), pin(["", ""], "Lost")));
    expect(track.pacenotes.flatMap(({ words }) => words?.after ?? [])).toEqual(["waypoint", "Ford"]);
    expect(track.warnings).toContainEqual(
      expect.objectContaining({ code: "waypoints-ignored", figures: { count: 1, reach: 30 } }),
    );
  });

  it.each([
    ["Start", "Finish"],
    ["SS3 START", "Flying finish SS3"],
    ["Départ", "Arrivée"],
  ])("named %s and %s set the stage's ends, whichever way it is driven", (first, last) => {
    const line = lineWith(pin(at(300), first), pin(at(900), last));
    const track = analyzeDriveline(line);
    expect([startsOf(track), finishOf(track)]).toEqual([[560, 900, 940], near(900)]);
    expect(finishOf(analyzeDriveline(line, { reverse: true }))).toEqual(near(track.length - 300));
  });

  it("do not cut a stage that was recorded from its finish", () => {
    const line = lineWith(pin(at(900), "Start"), pin(at(300), "Finish"));
    const { pacenotes, warnings, length } = analyzeDriveline(line);
    expect([pacenotes.length, warnings.at(-1).code]).toEqual([4, "ends-ignored"]);
    expect(finishOf(analyzeDriveline(line, { reverse: true }))).toEqual(near(length - 300));
  });
});

describe("a start and a finish that are given", () => {
  it("are metres or a place, and win over the file's", async () => {
    const path = scratchFile("recce.gpx", gpxOf(pin(at(100), "Start"), pin(at(1300), "Finish"), TRACK));
    const flags = ["--start", "300", "--finish", at(600).join(","), "--format", "json"];
    const [track] = JSON.parse((await runCommand(["analyze", path, ...flags])).stdout).tracks;
    expect(track.pacenotes.map(({ text }) => text)).toEqual([expect.stringMatching(/right.*over finish$/)]);
    expect(finishOf(analyzeDriveline(LINE, { finish: { x: LINE.x[200], y: LINE.y[200] } }))).toEqual(near(400));
  });

  it.each([
    [{ start: 900, finish: 300 }, /start, at 900 m, must lie before the finish/],
    [{ finish: 5000 }, /finish is 5000 m, but the line is/],
    [{ start: { x: 100, y: -5000 } }, /start lies \d+ m from the line/],
    [{ start: "here" }, /start must be/],
  ])("are refused as %o", (options, message) => {
    expect(() => analyzeDriveline(LINE, options)).toThrow(cornerfitError("invalid-option", message));
  });
});
