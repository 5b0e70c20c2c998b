import { describe, expect, it } from "vitest";
import { figuresOver } from "../../src/analysis/pass-traces.js";
import { openRerouted, openSources } from "../../src/beamng/stage/open.js";
import { sourcesIn } from "../../src/formats/stage-files.js";
import { comparePasses, loadStyle, measureCurves, mergeRoads } from "../../src/index.js";
import { fittedCurvature } from "../../src/viewer/model/overlays.js";
import { firstChosen, toggled } from "../../src/viewer/model/passes.js";
import { receivedStage, sentStage } from "../../src/viewer/sent.js";
import { describeWithBrowser } from "../support/browser.js";
import { circuit, LAP_METRES, STAGE, timed } from "../support/passes.js";
import { drive, left, right, straight } from "../support/roads.js";
import { callsOn, choose, download, drop, press, rowWith, settled, useViewer } from "../support/viewer.js";

const options = { style: loadStyle() };
const shifted = (points, by) => points.map((point) => ({ ...point, x: point.x + by, y: point.y + by }));
const csv = (points) => {
  const columns = ["x", "y", "time"].filter((name) => name in points[0]);
  return [columns, ...points.map((point) => columns.map((name) => point[name].toFixed(3)))].join("\n");
};
/** In metres a second, so many metres into the stage. */
const rising = (metres) => 10 + metres / 100;
const STEADY = timed(shifted(drive(STAGE), -0.5), () => 20);
const RISING = timed(shifted(drive(STAGE), 0.5), (i) => rising(2 * i - 1));
const BOTH = { "steady.csv": csv(STEADY), "rising.csv": csv(RISING) };
const ELSEWHERE = csv(shifted(drive([straight(300), right(60, 120), straight(500)]), 5000));

function open(files) {
  const named = Object.entries(files).map(([name, text]) => ({ name, bytes: new TextEncoder().encode(text) }));
  return openSources(sourcesIn(named, options));
}
const rerouted = ({ input }, changes) => receivedStage(structuredClone(sentStage(openRerouted(input, changes).stage)));
const merged = (files, merge = "tracks") => rerouted(open(files).stage, { merge });
const cornersOf = ({ list }) => list.filter(({ structured }) => structured.cornerDirection !== 0);
const near = (value) => expect.closeTo(value, 0);

describe("several passes in the page", () => {
  const stage = merged(BOTH);

  it("offers to merge several files, into the library's road and figures", () => {
    const { stage: first, offersMerge } = open(BOTH);
    expect([offersMerge, first.passes, open({ "one.csv": csv(STEADY) }).offersMerge]).toEqual([true, [], undefined]);
    expect(stage.road.at(700)).toEqual(mergeRoads(first.input.lines).at(700));
    const shown = stage.passes.map(({ timing }) => cornersOf(stage).map((at) => figuresOver(timing, stage.road, at)));
    expect(shown).toEqual(comparePasses(first.input.lines).passes.map(({ corners }) => corners));
    expect(rerouted(stage, { merge: undefined }).road.at(700)).toEqual(first.road.at(700));
  });

  it.each([false, true])("puts each pass's line and speeds where they were driven; reverse %s", (reverse) => {
    const { road, passes, list } = rerouted(stage, { reverse });
    const { x, y, timing } = passes[1];
    expect([x[50], y[50]]).toEqual([RISING[50].x, RISING[50].y].map((value) => expect.closeTo(value, 1)));
    expect(timing.isOtherWay).toBe(reverse);
    for (const { start, end } of [...cornersOf({ list }), { start: 100, end: 500 }]) {
      const [entry, exit] = (reverse ? [road.length - end, road.length - start] : [start, end]).map(rising);
      const figures = figuresOver(timing, road, { start, end });
      expect([figures.entrySpeed, figures.minimumSpeed, figures.exitSpeed]).toEqual(
        [entry, entry, exit].map((speed) => expect.closeTo(speed, 1)),
      );
    }
  });

  it("shows nothing for a pass in its gap, and no speeds for a line without times", () => {
    const gapped = STEADY.filter((_, i) => i < 180 || i > 330);
    const { road, passes } = merged({
      "a.csv": csv(RISING),
      "b.csv": csv(gapped),
      "c.csv": csv(drive(STAGE).map(({ x, y }) => ({ x, y }))),
    });
    const over = (i) => figuresOver(passes[i].timing, road, { start: 300, end: 700 });
    expect([over(0).minimumSpeed, over(1), passes[2].timing]).toEqual([near(13), undefined, undefined]);
    expect(passes.map(({ x }) => x.filter(Number.isNaN).length)).toEqual([0, 1, 0]);
    expect([...firstChosen(passes).keys()]).toEqual([0, 1]);
  });

  it("merges the laps of one log, and plots the quickest in colours that stay", () => {
    const speeds = [15, 20, 25, 22];
    const log = timed(circuit(4), (i) => speeds[Math.min(3, Math.floor((2 * i) / LAP_METRES))]);
    const { passes } = merged({ "day.csv": csv(log) }, "laps");
    expect(passes.map(({ timing }) => timing.seconds)).toEqual(speeds.map((speed) => near(LAP_METRES / speed)));
    const chosen = firstChosen(passes);
    expect([...chosen.keys()]).toEqual([1, 2, 3]);
    const next = toggled(toggled(chosen, 1), 0);
    expect([next.get(3), new Set(next.values()).size]).toEqual([chosen.get(3), 3]);
  });

  it("refuses another road, and one recording twice, by name", () => {
    expect(() => merged({ ...BOTH, "far.csv": ELSEWHERE })).toThrow(/^"far" is not a pass of the same road/);
    expect(() => merged({ ...BOTH, "copy.csv": csv(STEADY) })).toThrow('"copy" is the same recording as "steady".');
  });
});

it("draws the fitted curvature at each arc's radius, and not across a gap", () => {
  const points = timed(drive([straight(200), left(50, 90), straight(700), right(100, 60), straight(200)]), () => 20);
  const lines = fittedCurvature(measureCurves(points.filter((_, i) => i < 220 || i > 400)).elements);
  const peaks = lines.map((line) => line.map(([, curvature]) => curvature).sort((a, b) => b * b - a * a)[0]);
  expect(peaks.map((peak) => 1 / peak)).toEqual([near(50), near(-100)]);
});

describeWithBrowser("passes and the alignment in Chromium", () => {
  const view = useViewer();

  it("merges dropped files, compares a corner, fits the alignment and reopens its download", async () => {
    const page = await view();
    const titles = () => page.locator(".u-title").allTextContents();
    await drop(page, BOTH);
    await press(page, "Merge them");
    await settled(page);
    await expect
      .poll(titles)
      .toEqual(["Curvature, as radius (m)", "Speed (km/h)steadyrising", "Delta to steady (s)rising"]);
    await rowWith(page, "left").click();
    const steady = page.getByRole("table", { name: "Pass by pass" }).locator("tr", { hasText: "steady" });
    expect((await steady.locator("td").allTextContents()).slice(0, 3)).toEqual(["72", "72", "72"]);
    await page.getByLabel("rising", { exact: true }).uncheck();
    await choose(page, "Units", "yards");

    const picture = () => page.locator(".flat-map canvas").evaluate((canvas) => canvas.toDataURL());
    const plain = await picture();
    await page.getByLabel("Alignment").check();
    await settled(page);
    await expect.poll(titles).toEqual(["Curvature, as radius (yd)measuredfitted", "Speed (mph)steady"]);
    await expect.poll(picture).not.toBe(plain);

    await page.getByLabel("Alignment").uncheck();
    await settled(page);
    const calls = await callsOn(page);
    const { name, text } = await download(page, "Notebook");
    await drop(page, { "far.csv": ELSEWHERE, "steady.csv": BOTH["steady.csv"] });
    await press(page, "Merge them");
    await settled(page);
    expect(await page.getByRole("alert").textContent()).toContain("is not a pass of the same road");
    await drop(page, { [name]: text });
    expect(await callsOn(page)).toEqual(calls);
    expect(await page.getByRole("table", { name: "Passes" }).locator("th").allTextContents()).toEqual([
      "steady",
      "rising",
    ]);
  });
});
