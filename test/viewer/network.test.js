import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { describeWithBrowser } from "../support/browser.js";
import { runCommand, scratchFile } from "../support/command.js";
import { collection, nodesOf, osmOf, way } from "../support/maps.js";
import { callsOn, choose, csvOfLine, drop, press, rowWith, THREE_BENDS, useViewer } from "../support/viewer.js";

const bend = (straight, radius, north) =>
  nodesOf(
    [
      [straight, 0],
      [radius * 1.5, 1 / radius],
      [300, 0],
    ],
    north,
  );
const MAP = osmOf([
  way(1, bend(100, 40, 0), { highway: "residential", name: "&lt;b>Côte&lt;/b>" }),
  way(2, bend(900, 50, 700), { highway: "primary", name: "Fast Road", ref: "A1" }),
  way(3, bend(100, 250, 1400), { highway: "primary", name: "Wide Road" }),
]);
const mapFile = () => scratchFile("valley.osm", MAP);

describeWithBrowser("the page of a network", () => {
  const view = useViewer();
  /** How many pixels of the map have a class's colour. */
  const pixelsIn = async (page, colour) => {
    await page.waitForSelector(".network-map canvas[aria-busy=false]");
    return page.locator(".network-map canvas").evaluate((canvas, wanted) => {
      const pixels = new Uint32Array(
        canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer,
      );
      return pixels.filter((pixel) => pixel === wanted).length;
    }, colour);
  };
  const [CLASS_F, CLASS_C] = [0xff2d12a5, 0xffc58f3f];

  it("lists the sharp curve after the long straight first, and sorts and filters list and map", async () => {
    const page = await view([mapFile()]);
    expect(await callsOn(page)).toEqual(["Fast Road", "<b>Côte</b>", "Wide Road"]);
    await choose(page, "Sort by", "Radius");
    expect(await callsOn(page)).toEqual(["<b>Côte</b>", "Fast Road", "Wide Road"]);
    expect(Math.min(await pixelsIn(page, CLASS_F), await pixelsIn(page, CLASS_C))).toBeGreaterThan(20);
    await page.getByRole("checkbox", { name: /^F/ }).click();
    expect([await callsOn(page), await pixelsIn(page, CLASS_F)]).toEqual([["Wide Road"], 0]);
    await page.getByRole("checkbox", { name: /^F/ }).click();
    await page.getByLabel("Find a road").fill("cote");
    expect(await callsOn(page)).toEqual(["<b>Côte</b>"]);
  });

  it("goes to a curve of the list, and chooses one on the map", async () => {
    const page = await view([mapFile()]);
    const details = () => page.getByRole("table", { name: "The curve" }).innerText();
    await rowWith(page, "Fast Road").click();
    expect(await details()).toMatch(
      /way\/2[\s\S]*A1, primary[\s\S]*50 m[\s\S]*86° left[\s\S]*0\.0089\d, 10\.00(?:79|80)\d/,
    );
    await press(page, "Close");
    await press(page, "Zoom out");
    await press(page, "Zoom out");
    await page.locator(".network-map canvas").click();
    expect(await details()).toContain("way/2");
  });

  it("opens a network that is dropped on a stage, and a stage on that", async () => {
    const page = await view();
    await drop(page, { "valley.osm": MAP });
    expect(await page.title()).toBe("valley · cornerfit");
    await drop(page, { "bends.csv": csvOfLine(THREE_BENDS) });
    expect(await page.getByRole("listbox", { name: "Notes" }).count()).toBe(1);
  });
});

it("takes a network from standard input, or a stage that begins like one", async () => {
  const isNetwork = async (input) => {
    const { stdout, status } = await runCommand(["view", "-"], { input });
    expect(status).toBe(0);
    return !stdout.includes('id="network"></script>');
  };
  expect(await isNetwork(readFileSync(mapFile(), "utf8"))).toBe(true);
  expect(await isNetwork(collection([way(1, nodesOf([[300, 1 / 100]]))]))).toBe(false);
});

it("opens one road of a network as a stage", async () => {
  const { stdout } = await runCommand(["view", mapFile(), "--track", "way/2"]);
  expect([stdout.includes('id="network"></script>'), stdout.includes('id="stage">{')]).toEqual([true, true]);
});
