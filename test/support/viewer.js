import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { syntheticRoad } from "../../bench/synthetic.js";
import { launchChromium, watchPage } from "./browser.js";
import { EXAMPLE, runCommand, scratchFolder } from "./command.js";
import { left, right, straight } from "./notebooks.js";
import { csvOf } from "./tracks.js";

/** A left of radius 40 m from 200 to 263 m, a right of 80 m from 463 to 547 m, and a right of 25 m from 747 m. */
export const THREE_BENDS = syntheticRoad([
  ...[straight(200), left(40, 90), straight(200), right(80, 60), straight(200), right(25, 70), straight(200)],
]);

export const csvOfLine = ({ x, y }) =>
  csvOf(
    "x,y",
    x.map((_, i) => `${x[i].toFixed(3)},${y[i].toFixed(3)}`),
  );

export const settled = (page) => page.waitForSelector(".app[aria-busy=false] .note-list");

/** The command's page for these arguments, or for the example stage. */
export async function pageFile(args) {
  const path = join(scratchFolder(), "page.html");
  expect(await runCommand(["view", ...(args.length > 0 ? args : [EXAMPLE]), "-o", path])).toMatchObject({ status: 0 });
  return path;
}

/** Starts Chromium for a suite, and gives it `view(args)`: the command's page, which must show no fault. `view.open(url)` opens any. */
export function useViewer() {
  let [browser, usual] = [];
  const contextWith = (options) =>
    browser.newContext({ viewport: { width: 1280, height: 1000 }, reducedMotion: "reduce", offline: true, ...options });
  beforeAll(async () => {
    browser = await launchChromium();
    usual = await contextWith();
  });
  afterAll(() => browser.close());
  const open = async (url, options = undefined) => {
    const page = await (options ? await contextWith(options) : usual).newPage();
    const faults = watchPage(page);
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    page.setDefaultTimeout(60_000);
    await page.goto(url);
    return page;
  };
  const view = async (args = [], options = undefined) => {
    const page = await open(pathToFileURL(await pageFile(args)).href, options);
    await settled(page);
    return page;
  };
  return Object.assign(view, { open });
}

/** Drops `{name: text}` on the page, and waits until it has dealt with them. */
export async function drop(page, files) {
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
  await settled(page);
}

/** Drops a folder of the disk, which a script in the page cannot do. */
export async function dropFolder(page, path) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data });
  }
}

export async function choose(page, label, option) {
  await page.getByLabel(label, { exact: true }).selectOption({ label: option });
  await settled(page);
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const callsOn = (page) => page.locator(".row .call").allTextContents();
export const rowWith = (page, text) => page.locator(".row", { hasText: text }).first();

export async function download(page, format) {
  await press(page, "Download");
  const arrival = page.waitForEvent("download");
  await page.locator("#downloads").getByText(format, { exact: true }).click();
  const file = await arrival;
  await settled(page);
  const bytes = readFileSync(await file.path());
  return { name: file.suggestedFilename(), bytes, text: bytes.toString() };
}

/** The text of each printed page. */
export async function printed(page, format) {
  const input = await page.pdf({ format });
  const text = execFileSync("pdftotext", ["-layout", "-", "-"], { input, encoding: "utf8" });
  return text
    .split("\f")
    .slice(0, -1)
    .map((each) => each.replace(/\s+/g, " "));
}
