import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, it } from "vitest";
import { syntheticRoad } from "../../bench/synthetic.js";
import { loadStyle } from "../../src/index.js";
import { describeWithBrowser } from "../support/browser.js";
import { EXAMPLE, runCommand, scratchFile } from "../support/command.js";
import { EXAMPLE_MISSION, left, straight } from "../support/notebooks.js";
import { dataPath, describeWithRealData } from "../support/real-data.js";
import { csvOf, gpxOf, gpxTrack, LEFT_BEND, onEarth } from "../support/tracks.js";
import {
  callsOn,
  choose,
  csvOfLine,
  download,
  drop,
  dropFolder,
  press,
  printed,
  rowWith,
  settled,
  THREE_BENDS,
  useViewer,
} from "../support/viewer.js";

const BENDS_CSV = csvOfLine(THREE_BENDS);
const NOTEBOOK = readFileSync(join(EXAMPLE_MISSION, "rally/notebooks/primary.notebook.json"), "utf8");
const bends = () => [scratchFile("bends.csv", BENDS_CSV)];
const analysed = async (...args) =>
  JSON.parse((await runCommand(["analyze", ...args, "--format", "json"])).stdout).tracks[0];
const textsOf = ({ pacenotes }) => pacenotes.map(({ text }) => text);
const poll = (read) => expect.poll(read, { timeout: 60_000 });
const figure = async (page, name) =>
  (await page.locator(".figures tr", { hasText: name }).locator("td").allTextContents()).map(Number.parseFloat);

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Where a handle comes to rest: the map is painted a frame after a change. */
async function handleAt(page, edge) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  return middleOf(page.getByRole("slider", { name: `Corner ${edge}` }));
}

describeWithBrowser("the viewer in Chromium", () => {
  const view = useViewer();

  it("opens on the example stage with the command's notes, analysed in a worker", async () => {
    const page = await view();
    expect(await callsOn(page)).toEqual(textsOf(await analysed(EXAMPLE)));
    expect(page.workers()).toHaveLength(1);
    expect(await page.locator(".u-title").allTextContents()).toEqual(["Curvature, as radius (m)", "Height (m)"]);
    const scale = await page.locator(".scale-bar").textContent();
    for (let i = 0; i < 2; i++) await press(page, "Zoom in");
    await poll(() => page.locator(".scale-bar").textContent()).not.toBe(scale);

    await choose(page, "Units", "yards");
    await rowWith(page, "left").click();
    await poll(() => page.locator(".app").innerText()).not.toMatch(/\d k?m\b|\(m\)/);
    expect(await page.locator(".graded-by").textContent()).toMatch(/^Tightest radius[\d.]+ ydAngle\d+°$/);
  });

  it("selects from the list, the keyboard, the profile and the map, and shows the circle in 3D", async () => {
    const page = await view(bends());
    const chosen = () => page.locator(".row[aria-selected=true] .call").allTextContents();
    const calls = await callsOn(page);
    await rowWith(page, "left").click();
    expect(await figure(page, "Radius")).toEqual([expect.closeTo(40, -0.5)]);
    await page.keyboard.press("ArrowDown");
    expect(await chosen()).toEqual([calls[1]]);
    expect(await figure(page, "Radius")).toEqual([expect.closeTo(80, -1)]);

    const plot = await page.locator(".u-over").boundingBox();
    await page.mouse.click(plot.x + (plot.width * 762) / 977, plot.y + plot.height / 2);
    expect(await chosen()).toEqual([calls[2]]);

    const { x, y } = await handleAt(page, "start");
    await page.keyboard.press("Escape");
    expect(await chosen()).toEqual([]);
    await page.mouse.click(x, y);
    expect(await chosen()).toEqual([calls[2]]);
    await page.locator(".flat-map canvas").press("ArrowUp");
    expect(await chosen()).toEqual([calls[1]]);
    await page.getByRole("radio", { name: "3D" }).check();
    await page.keyboard.press("ArrowDown");
    expect(await chosen()).toEqual([calls[2]]);

    await page.getByRole("radio", { name: "Two circles" }).check();
    await poll(() => page.locator(".arc-label").allTextContents()).toEqual(
      Array(2).fill(expect.stringMatching(/^length .* m\ndiameter 5\d.* m\nangle \d+°\nfit /)),
    );
  });

  it("measures a corner again while its end is dragged, and undoes the drag in one step", async () => {
    const page = await view(bends());
    await rowWith(page, "left").click();
    const [angle] = await figure(page, "Angle");
    const [start, end] = [await handleAt(page, "start"), await handleAt(page, "end")];
    await page.mouse.move(end.x, end.y);
    await page.mouse.down();
    // The nearest point to the chord's middle is the arc's.
    await page.mouse.move((start.x + end.x) / 2, (start.y + end.y) / 2, { steps: 4 });
    await poll(() => figure(page, "Angle")).toEqual([expect.closeTo(angle / 2, -1)]);
    await page.mouse.up();
    await page.waitForSelector("text=unsaved edits");
    await page.keyboard.press("Control+z");
    expect(await figure(page, "Angle")).toEqual([angle]);
    expect(await page.getByRole("button", { name: "Undo" }).isDisabled()).toBe(true);
  });

  it("keeps edits through another style and detail, and in a notebook that opens by itself", async () => {
    const page = await view(bends());
    await rowWith(page, "left").click();
    await page.keyboard.press("]");
    await page.keyboard.press("Shift+ArrowLeft");
    await page.getByRole("radio", { name: "Two circles" }).check();
    await choose(page, "Grade", "one");
    await page.getByLabel("don't cut").check();
    await press(page, "Next note");
    page.once("dialog", (dialog) => dialog.accept());
    await press(page, "Merge with next");
    await choose(page, "Style", "6-1");
    await choose(page, "Detail", "more");
    const calls = await callsOn(page);
    expect(calls).toEqual([expect.stringMatching(/six left.*don't cut/), expect.stringContaining("right")]);

    const { name, text } = await download(page, "Notebook");
    expect(name).toBe("bends.notebook.json");
    expect(await page.locator(".title").textContent()).not.toContain("unsaved");
    await choose(page, "Style", "1-6");
    await drop(page, { [name]: text });
    expect([await callsOn(page), await page.locator(".row .edited").count()]).toEqual([calls, 2]);
  });

  it("fixes the example mission's wrong-way note, and downloads every other as it was", async () => {
    const page = await view([EXAMPLE_MISSION]);
    const before = JSON.parse(NOTEBOOK);
    await page.getByRole("button", { name: "wrong-direction" }).click();
    const row = page.locator(".row[aria-selected=true]");
    expect(await row.locator(".words > *").allTextContents()).toEqual(["five left?", expect.stringContaining("right")]);
    expect(await row.getByRole("img", { name: "wrong-direction" }).count()).toBe(1);
    await press(page, "Change to “five right?”");
    expect(await page.getByRole("img", { name: "wrong-direction" }).count()).toBe(0);
    const { name, text } = await download(page, "Notebook");
    const { cornerfitViewer, ...after } = JSON.parse(text);
    const wrong = (await row.locator(".place b").textContent()) - 1;
    const fixed = JSON.parse(JSON.stringify(before.pacenotes[wrong]).replace("five left?", "five right?"));
    expect(fixed).not.toEqual(before.pacenotes[wrong]);
    expect([name, after]).toEqual([
      "primary.notebook.json",
      { ...before, pacenotes: before.pacenotes.with(wrong, fixed) },
    ]);

    await page.keyboard.press("t");
    await page.getByLabel("Type the call").fill("five right at the barn");
    await press(page, "Next note");
    await page.getByLabel("Type the call").fill("a slip");
    await page.keyboard.press("Escape");
    expect(await page.locator(".row:has(.edited) .call").allTextContents()).toEqual(["five right at the barn"]);
    const zip = unzipSync((await download(page, "Mission folder")).bytes);
    expect(strFromU8(zip["rally/notebooks/structured.notebook.json"])).toContain("five right at the barn");

    page.on("dialog", (dialog) => dialog.accept());
    await press(page, "Back to the stage");
    const written = () => page.locator(".row:has(.tile) .suggested").count();
    const pick = (_, path) => page.locator("input[webkitdirectory]").setInputFiles(path);
    for (const open of [pick, dropFolder]) {
      await press(page, "Start afresh from the measured notes");
      await poll(written).toBe(0);
      await open(page, EXAMPLE_MISSION);
      await poll(written).toBe(before.pacenotes.length);
    }
  });

  it("asks before unsaved edits are lost", async () => {
    const page = await view(bends());
    await rowWith(page, "left").click();
    await press(page, "Delete");
    const asked = [];
    page.on("dialog", (dialog) => dialog.dismiss().then(() => asked.push(dialog.type())));
    await drop(page, { "other.csv": BENDS_CSV });
    expect(await callsOn(page)).toHaveLength(2);
    await page.close({ runBeforeUnload: true });
    await poll(() => asked).toEqual(["confirm", "beforeunload"]);
  });

  it("opens a dropped track, notebook and style, and leaves the stage as it was after a bad file", async () => {
    const page = await view();
    await drop(page, { "primary.notebook.json": NOTEBOOK });
    expect(await callsOn(page)).toEqual(expect.arrayContaining(["five left?", "not written"]));

    const style = loadStyle();
    const german = JSON.stringify({ ...style, name: "mine", words: { ...style.words, left: "links" } });
    const gpx = gpxOf(gpxTrack("First", onEarth(LEFT_BEND, 50, 7)), gpxTrack("Second", onEarth(LEFT_BEND, 51, 7)));
    await drop(page, { "two.gpx": gpx, "mine.json": german });
    await choose(page, "Track", "2 of 2: Second");
    expect(await callsOn(page)).toEqual([expect.stringContaining("links")]);
    await choose(page, "Driven", "in reverse");
    const calls = await callsOn(page);
    expect(calls).toEqual([expect.stringContaining("right")]);

    const cut = gpx.slice(0, 900);
    const { stderr } = await runCommand(["analyze", scratchFile("cut.gpx", cut)]);
    await drop(page, { "cut.gpx": cut });
    expect(await page.getByRole("alert").textContent()).toBe(stderr.slice(stderr.indexOf("cut.gpx")).trim());
    await drop(page, { "primary.notebook.json": NOTEBOOK });
    expect(await page.getByRole("alert").textContent()).toContain("its notes lie off the open stage");
    expect([await page.title(), await callsOn(page)]).toEqual(["Second, reversed · cornerfit", calls]);
  });

  it("offers controls for the columns of a refused file and for its laps, and puts a refused lap back", async () => {
    const page = await view(bends());
    const lap = [straight(200), left(40, 180), straight(200), left(40, 180)];
    await drop(page, { "oval.csv": csvOfLine(syntheticRoad([...lap, ...lap, ...lap])).replace("x,y", "p,q") });
    expect(await page.getByRole("alert").textContent()).toContain("with “X column” and “Y column”");
    await page.getByLabel("X column").fill("p");
    await page.getByLabel("Y column", { exact: true }).pressSequentially("2");
    await press(page, "Open again");
    await press(page, "Show the controls");
    const box = page.getByLabel("Lap", { exact: true });
    for (const number of ["2", "9"]) {
      await box.fill(number);
      await box.press("Enter");
      await settled(page);
      await poll(() => page.title()).toBe("oval, lap 2 · cornerfit");
    }
    expect(await page.getByRole("alert").textContent()).toContain("holds 3 laps");
    expect(await box.inputValue()).toBe("2");
  });

  it("asks whether a file is in Web Mercator, and takes the answer", async () => {
    const page = await view(bends());
    // At 60° N, where Web Mercator doubles every length.
    const rows = LEFT_BEND.map(([x, y]) => `${2_783_000 + 2 * x},${8_399_738 + 2 * y}\n`);
    await drop(page, { "map.csv": `x,y\n${rows.join("")}` });
    expect(await page.getByRole("alert").textContent()).toContain("“Coordinates: web-mercator”");
    await page.getByLabel("Coordinates").selectOption("web-mercator");
    await press(page, "Open again");
    await poll(() => callsOn(page)).toEqual([expect.stringContaining("three left")]);
  });

  it("keeps names and notes as text", async () => {
    const name = "</script><!--<script><b id=made>$& $`</b>";
    const geometry = { type: "LineString", coordinates: onEarth(LEFT_BEND, 50, 7).map(([lat, lon]) => [lon, lat]) };
    const track = scratchFile("odd.geojson", JSON.stringify({ type: "Feature", properties: { name }, geometry }));
    const pacenotes = [{ notes: { english: name }, pacenoteWaypoints: [] }];
    const page = await view([scratchFile("odd.notebook.json", JSON.stringify({ pacenotes })), "--driveline", track]);
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    expect(await page.locator("h1").allTextContents()).toEqual([name, name]);
    expect(await page.locator(".row .call").first().textContent()).toContain("<b id=made>$& $`</b>");
    expect(await page.locator("#made").count()).toBe(0);
  });

  it("plays from the selected note, pauses on Space, and says when it has no voice", async () => {
    const page = await view(bends());
    const calls = await callsOn(page);
    const install = (lang) =>
      page.evaluate((lang) => {
        window.said = [];
        window.SpeechSynthesisUtterance = class {
          constructor(text) {
            this.text = text;
          }
        };
        speechSynthesis.getVoices = () => [{ localService: true, lang }];
        speechSynthesis.speak = (utterance) => window.said.push(utterance);
        speechSynthesis.dispatchEvent(new Event("voiceschanged"));
      }, lang);
    const said = () => page.evaluate(() => window.said.map(({ text }) => text));
    await install("en-GB");
    await page.locator(".row").nth(1).click();
    await press(page, "Play");
    await poll(said).toEqual([calls[1]]);
    await page.keyboard.press("Space");
    await press(page, "Resume");
    await poll(said).toEqual([calls[1], calls[1]]);
    await page.evaluate(() => window.said[1].onend());
    await page.keyboard.press("ArrowDown");
    await poll(said).toEqual([calls[1], calls[1], calls[2]]);
    expect(await page.locator(".row[aria-current=true] .call").textContent()).toBe(calls[2]);

    await install("de");
    expect(await page.locator(".silence").textContent()).toContain("no offline voice for English");
  });

  it.each(["A4", "Letter"])("prints every call on %s, with the name and page count on each page", async (format) => {
    const page = await view([EXAMPLE, "--style", "descriptive"]);
    const pages = await printed(page, format);
    expect(pages.length).toBeGreaterThan(1);
    for (const [i, text] of pages.entries()) {
      expect(text).toContain(`example-stage Page ${i + 1} of ${pages.length}`);
      expect(text).toContain("on a recce");
    }
    const sides = (text) => text.match(/left|right/g);
    const body = pages.map((text) => text.replace(/N ?E ?X ?T .*/, "")).join();
    expect(sides(body)).toEqual(sides((await callsOn(page)).join()));
  });

  it("takes a typed call in German, asks before a long merge, and prints a German book", async () => {
    const page = await view(bends());
    await choose(page, "Style", "de");
    await rowWith(page, "rechts").click();
    await page.getByLabel("Type the call").fill("rechts 5 macht zu <i>Steine</i>");
    await page.keyboard.press("Enter");
    await choose(page, "Tightens to", "2");
    const calls = await callsOn(page);
    expect(calls[1]).toBe("rechts 5, macht zu 2, <i>Steine</i>, 200");
    expect((await printed(page, "A4"))[0]).toMatch(/Seite 1 von 1.*macht zu 2,.*<i>Steine<\/i>/);
    for (const [answer, count] of [
      ["dismiss", 3],
      ["accept", 2],
    ]) {
      page.once("dialog", (dialog) => dialog[answer]());
      await press(page, "Merge with next");
      expect(await callsOn(page)).toHaveLength(count);
    }
  });

  it("shows gaps, uncertain notes and warnings in the page and the book", async () => {
    const rows = THREE_BENDS.x.flatMap((x, i) =>
      i > 170 && i < 330 ? [] : `${x},${THREE_BENDS.y[i]},${i / 10},${i > 340 ? 40 : 3}`,
    );
    const file = scratchFile("poor.csv", csvOf("x,y,time,accuracy", rows));
    const page = await view([file]);
    const { warnings } = await analysed(file);
    expect(warnings.map(({ code }) => code)).toContain("signal-gap");
    for (const text of [await page.locator(".app").innerText(), (await printed(page, "A4")).join()]) {
      for (const { message } of warnings) expect(text).toContain(message);
      const rest = warnings.reduce((left, { message }) => left.replace(message, ""), text);
      expect(rest).toMatch(/caution ?, no data/);
      expect(rest).toMatch(/right[ a-z]*, uncertain/);
    }
  });

  it("fits a phone, and follows its dark setting", async () => {
    const options = { viewport: { width: 360, height: 700 }, hasTouch: true, colorScheme: "dark" };
    const page = await view([EXAMPLE_MISSION], options);
    await rowWith(page, "left").tap();
    await page.getByRole("radio", { name: "Details" }).tap();
    await page.getByLabel("narrows").tap();
    expect(await page.locator(".spoken").textContent()).toContain("narrows");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    // The median, since the road or a label may cover any one pixel.
    const red = () =>
      page.locator(".flat-map canvas").evaluate((map) => {
        const { data } = map.getContext("2d").getImageData(0, 0, map.width, map.height);
        const reds = data.filter((_, i) => i % 4 === 0).sort();
        return reds[reds.length >> 1];
      });
    expect(await red()).toBeLessThan(60);
    await page.emulateMedia({ colorScheme: "light" });
    await poll(red).toBeGreaterThan(200);

    await page.setViewportSize({ width: 667, height: 320 });
    await page.getByRole("radio", { name: "Notes" }).tap();
    const { y, height } = await page.getByRole("listbox", { name: "Notes" }).boundingBox();
    expect(height).toBeGreaterThan(160);
    expect(y + height).toBeLessThanOrEqual(320);
  });

  describeWithRealData("the viewer on real tracks", () => {
    it("reaches the last note of the 420 km route, with only the rows in view made", async () => {
      const route = dataPath("tracks/swiss-passes-planned.gpx");
      const page = await view();
      await page.locator("input[type=file]").first().setInputFiles(route);
      await settled(page);
      await page.getByRole("listbox", { name: "Notes" }).press("End");
      const { pacenotes } = await analysed(route);
      const [number, kilometres] = (await page.locator(".inspector h2").textContent()).match(/[\d.]+/g);
      // The page projects the route itself, and engines differ in the last bits of a sine.
      expect(number / pacenotes.length).toBeCloseTo(1, 2);
      expect(Number(kilometres)).toBeCloseTo(pacenotes.at(-1).start.distance / 1000, 1);
      expect(await page.locator(".row").count()).toBeLessThan(60);
    });
  });
});
