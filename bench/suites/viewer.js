// What a frame costs the page's main thread, on a short stage, a long route and a network.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { findChromium, launchChromium, NO_CHROMIUM } from "../chromium.js";
import { waysOf, writeWays } from "../network-inputs.js";
import { dataPath, hasRealData, NO_REAL_DATA } from "../real-data.js";
import { rounded } from "../timing.js";

const EXAMPLE = fileURLToPath(new URL("../../examples/example-stage.csv", import.meta.url));
const COMMAND = fileURLToPath(new URL("../../dist/command/main.js", import.meta.url));
/** They have about 100,000 curves. */
const NETWORK_WAYS = 53_000;
const FRAMES = 120;
const TITLE = "Viewer: main-thread CPU ms a frame, and frames a second";

/** Sends an element one of two events by turns, one each frame, and returns the seconds that it took. */
async function inPage({ selector, type, inits, frames }) {
  const element = document.querySelector(selector);
  const began = performance.now();
  for (let i = 0; i < frames; i++) {
    const init = { ...inits[i % 2], bubbles: true, cancelable: true, clientX: 700, clientY: 300 };
    element.dispatchEvent(type === "wheel" ? new WheelEvent(type, init) : new KeyboardEvent(type, init));
    await new Promise(requestAnimationFrame);
  }
  return (performance.now() - began) / 1000;
}

async function rowsOf(browser, name, path) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, reducedMotion: "reduce" });
  page.setDefaultTimeout(120_000);
  await page.goto(pathToFileURL(path).href);
  await page.waitForSelector(".row");
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable");
  const cpu = async () =>
    (await tools.send("Performance.getMetrics")).metrics.find((m) => m.name === "ThreadTime").value;
  const rows = [];
  const measure = async (action, selector, type, inits) => {
    const before = await cpu();
    const seconds = await page.evaluate(inPage, { selector, type, inits, frames: FRAMES });
    const ms = rounded((1000 * ((await cpu()) - before)) / FRAMES, 2);
    rows.push({ stage: name, action, ms, fps: Math.round(FRAMES / seconds) });
  };
  const isNetwork = (await page.locator(".network").count()) > 0;
  const map = isNetwork ? ".network-map canvas" : ".flat-map canvas";
  const arrows = [{ key: "ArrowLeft" }, { key: "ArrowRight" }];
  await measure("pan, all in view", map, "keydown", arrows);
  await measure("zoom, all in view", map, "wheel", [{ deltaY: -60 }, { deltaY: 60 }]);
  await page.locator(".row").nth(4).click();
  await measure("pan, at a corner", map, "keydown", arrows);
  if (!isNetwork) await measure("drag an end", "#end-handle", "keydown", arrows);
  await page.close();
  return rows;
}

export default async function run() {
  if (!findChromium()) return [{ title: TITLE, skipped: NO_CHROMIUM }];
  const stages = {
    example: [EXAMPLE],
    ...(hasRealData && { "420 km": [dataPath("tracks/swiss-passes-planned.gpx")] }),
  };
  const folder = mkdtempSync(join(tmpdir(), "cornerfit-"));
  stages.network = [writeWays(join(folder, "ways.parquet"), waysOf(NETWORK_WAYS)), "--join"];
  const browser = await launchChromium();
  try {
    const rows = [];
    for (const [name, input] of Object.entries(stages)) {
      const path = join(folder, `${name}.html`);
      execFileSync(process.execPath, [COMMAND, "view", ...input, "-o", path], { stdio: "ignore" });
      rows.push(...(await rowsOf(browser, name, path)));
    }
    return [{ title: TITLE, rows }, ...(hasRealData ? [] : [{ title: "Viewer: 420 km", skipped: NO_REAL_DATA }])];
  } finally {
    await browser.close();
    rmSync(folder, { recursive: true });
  }
}
