import { describe, expect, it } from "vitest";
import { contestOf } from "../../src/analysis/pass-contest.js";
import { gateAt } from "../../src/beamng/stage/gates.js";
import { openRerouted, openSources } from "../../src/beamng/stage/open.js";
import { fromGeographic } from "../../src/driveline/projection.js";
import { sourcesIn } from "../../src/formats/stage-files.js";
import { loadStyle } from "../../src/index.js";
import { downloadOf } from "../../src/viewer/download.js";
import { GAIN_COLORS, gainShades } from "../../src/viewer/model/passes.js";
import { describeWithBrowser } from "../support/browser.js";
import { runCommand, scratchFile } from "../support/command.js";
import { inDegrees } from "../support/roads.js";
import { csvOfLog, driven, HILL, LINE, lengthOf, logOf, session } from "../support/sessions.js";
import { press, useViewer } from "../support/viewer.js";

const options = { style: loadStyle() };
const { rows, times, crossings } = session(3, 1);
const numbered = rows().map((row) => ({ ...row, lap: 6 + crossings.filter((time) => time <= row.time).length }));
const opened = (lines, timing, more) =>
  openSources({ tracks: { name: "day", lines }, options: { ...options, ...more }, timing }).stage;
const timesOf = ({ passes }) => passes.flatMap(({ timing }) => (timing.complete ? timing.seconds : []));
const about = (list) => list.map((seconds) => expect.closeTo(seconds, 1));
const saved = (stage) => JSON.parse(downloadOf(stage, "notebook").content);
const reopened = (notebook) =>
  openSources(sourcesIn([{ name: "saved", bytes: Buffer.from(JSON.stringify(notebook)) }], options)).stage;

describe("timing in the page", () => {
  it("times at a gate that is placed on a road in degrees, draws it there, and saves it", () => {
    const log = logOf(rows());
    const plain = opened([fromGeographic({ ...inDegrees(log), time: log.time })]);
    const there = plain.road.at(plain.road.locate({ lat: 46.5, lon: 10.4 + LINE / 76_763 }).distance);
    const { stage } = openRerouted(plain.input, { merge: "laps", gates: { startLine: gateAt(plain.road, there) } });
    expect(timesOf(stage)).toEqual(about(times));
    const [
      {
        ends: [left, right],
      },
    ] = stage.gates;
    const start = stage.road.at(0);
    expect(Math.hypot((left.x + right.x) / 2 - start.x, (left.y + right.y) / 2 - start.y)).toBeLessThan(2);
    expect(left.y - right.y).toBeGreaterThan(10);
    expect(timesOf(reopened(saved(stage)))).toEqual(timesOf(stage));
    const far = { startLine: gateAt(plain.road, { x: 5000, y: 5000 }) };
    expect(() => openRerouted(plain.input, { gates: far })).toThrow("never crosses");
  });

  it("opens a saved lap again, also one that was saved by its place among the logger's laps", () => {
    const stage = opened([logOf(numbered, "lap")], undefined, { lap: 8 });
    const notebook = saved(stage);
    expect(reopened(notebook).road.at(0)).toEqual(stage.road.at(0));
    const { isLapNumbered, ...old } = notebook.cornerfitViewer;
    const { road } = reopened({ ...notebook, cornerfitViewer: { ...old, options: { ...old.options, lap: 3 } } });
    expect([isLapNumbered, road.lap, road.at(0)]).toEqual([true, 8, stage.road.at(0)]);
  });

  it("colours the road where a pass loses and gains, and marks the faster in each corner", () => {
    const grips = [(metres) => (metres < 330 ? 10 : 8), (metres) => (metres < 330 ? 7 : 10)];
    const lines = grips.map((grip, i) => ({
      ...logOf(driven(HILL, { grip }).rows({ seed: i + 1 })),
      name: `run ${i}`,
    }));
    const { passes, road } = opened(lines, { merge: "tracks" });
    const { reference, deltas, corners } = contestOf(passes, [0, 1]);
    expect([reference, corners.map(({ fastest }) => fastest)]).toEqual([0, [0, 0, 1, 1]]);
    const shades = gainShades(deltas.get(1), road.step);
    const even = GAIN_COLORS.length >> 1;
    const sides = corners.map(({ start, end }) => Math.sign(shades[Math.round((start + end) / 2 / road.step)] - even));
    expect([shades[10], sides]).toEqual([even, [1, 1, -1, -1]]);
    expect(contestOf(passes, [1])).toBeUndefined();
  });

  it("refuses a lap that no file has, and an output that is one of the inputs", async () => {
    const files = [numbered, session(2, 2).rows()].map((list, i) => scratchFile(`${i}.csv`, csvOfLog(list)));
    expect((await runCommand(["view", ...files, "--lap", "40,41"])).stderr).toContain("lap is 40");
    expect(await runCommand(["view", ...files, "-o", files[1], "--force"])).toMatchObject({ status: 2 });
  });
});

describeWithBrowser("timing in Chromium", () => {
  const view = useViewer();
  const listed = (page) => page.getByRole("table", { name: "Passes" }).locator("tr").allTextContents();
  const idle = (page) => page.waitForSelector(".app[aria-busy=false]");
  const titles = (page) => page.locator(".u-title").allTextContents();

  it("compares two files between gates, which move by pointer and by key", async () => {
    const finish = lengthOf(HILL) - 100;
    const cars = [9, 10].map((grip) => driven(HILL, { grip: () => grip }));
    const files = cars.map((car, i) => scratchFile(`${"ab"[i]}.csv`, csvOfLog(car.rows({ seed: i + 1 }))));
    const { x, y } = cars[0].placeAt(finish);
    const page = await view([...files, "--start-line", "30,0", "--finish-line", `${x},${y}`, "--speeds", "mph"]);
    const shown = async () => (await listed(page)).map((text) => Number(/0:(\d\d\.\d\d)/.exec(text)[1]));
    const from = (metres) => about(cars.map((car) => car.timeAt(finish) - car.timeAt(metres)));
    expect(await shown()).toEqual(from(30));
    await expect.poll(() => titles(page)).toEqual(["Curvature, as radius (m)", "Speed (mph)ab", "Delta to b (s)a"]);
    expect(await page.getByRole("table", { name: "Corner by corner" }).locator(".key").allTextContents()).toEqual([
      ..."bbbb",
    ]);

    const handle = page.getByRole("button", { name: "Start line", exact: true });
    const scaleOf = () =>
      page.locator(".scale-bar").evaluate((bar) => bar.offsetWidth / Number.parseFloat(bar.textContent));
    const whole = await scaleOf();
    await press(page, "Zoom out");
    await expect.poll(scaleOf).toBeLessThan(0.7 * whole);
    const scale = await scaleOf();
    await handle.press("Shift+ArrowRight");
    await idle(page);
    await expect.poll(shown).toEqual(from(40));
    await expect.poll(() => handle.evaluate((button) => button === document.activeElement)).toBe(true);

    const box = await handle.boundingBox();
    await page.mouse.move(box.x + 11, box.y + 11);
    await page.mouse.down();
    await page.mouse.move(box.x + 11 - 25 * scale, box.y + 11, { steps: 3 });
    await page.mouse.up();
    await idle(page);
    await expect.poll(shown).toEqual(from(15));
    await expect.poll(scaleOf).toBe(scale);
  });

  it("places a gate with a click, and keeps the tab and the focus when the lap changes", async () => {
    const page = await view([scratchFile("day.csv", csvOfLog(numbered, "lap"))], {
      viewport: { width: 420, height: 900 },
    });
    await page.getByRole("radio", { name: "Details" }).check();
    const box = page.getByLabel("Lap", { exact: true });
    await box.fill("8");
    await box.press("Enter");
    await idle(page);
    await expect.poll(() => page.title()).toBe("day, lap 8 · cornerfit");
    expect([await box.isVisible(), await box.evaluate((input) => input === document.activeElement)]).toEqual([
      true,
      true,
    ]);

    await press(page, "Place the start line");
    await page.locator(".placing").click({ position: { x: 200, y: 60 } });
    await idle(page);
    await expect.poll(async () => (await listed(page)).filter((text) => text.endsWith("best")).length).toBe(1);
    await press(page, "Use the file's own gates");
    await idle(page);
    await expect.poll(async () => (await listed(page))[1]).toContain(`lap 70:${times[0].toFixed(1).slice(0, 2)}`);
  });
});
