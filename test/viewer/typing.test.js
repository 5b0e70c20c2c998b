import { expect, it } from "vitest";
import { loadStyle } from "../../src/index.js";
import { describeWithBrowser } from "../support/browser.js";
import { scratchFile } from "../support/command.js";
import {
  callsOn,
  choose,
  csvOfLine,
  download,
  drop,
  press,
  printed,
  settled,
  THREE_BENDS,
  useViewer,
} from "../support/viewer.js";

describeWithBrowser("an author on the page", () => {
  const view = useViewer();
  const bends = () => view([scratchFile("bends.csv", csvOfLine(THREE_BENDS))]);

  async function type(page, row, text) {
    await page.locator(".row").nth(row).click();
    await page.locator("#typed-call").fill(text);
  }

  it("is asked before a call that is being typed is lost, and finds it in a print", async () => {
    const page = await bends();
    await type(page, 0, "two left, moose 120");
    const isAsked = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
    expect(await isAsked()).toBe(true);
    await page.keyboard.press("Escape");
    expect(await isAsked()).toBe(false);
    await page.locator("#typed-call").fill("two left, moose 120");
    expect((await printed(page, "A4"))[0]).toMatch(/2 left, moose 120/);
  });

  it.each([
    ["calls of 120 characters", "three left, ".padEnd(120, "mind the wall, and a deep ditch on the outside of it, ")],
    ["capitals", "three left, ".padEnd(120, "WOW MOW THE WEEDS ")],
    ["the longest call", `${"w".repeat(490)}, three left, ${"rocks and logs ".repeat(32)}`],
  ])("prints %s on numbered sheets, under a long style name", async (_, text) => {
    const page = await view();
    await drop(page, { "style.json": JSON.stringify({ ...loadStyle(), name: "A long name ".repeat(5) }) });
    for (const row of [0, 1, 2, 3, 5, 8]) {
      await type(page, row, text);
      await page.keyboard.press("Enter");
    }
    for (const format of ["A4", "Letter"]) {
      const sheets = await printed(page, format);
      expect(sheets.map((sheet) => /Page (\d+) of (\d+)/i.exec(sheet)?.slice(1).map(Number))).toEqual(
        sheets.map((_, i) => [i + 1, sheets.length]),
      );
    }
    await page.emulateMedia({ media: "print" });
    await page.setViewportSize({ width: 695, height: 1000 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(695);
  });

  it("sets the start and the finish, keeps the edits, and opens them again", async () => {
    const page = await bends();
    await type(page, 1, "four right, rocks");
    await page.keyboard.press("Enter");
    await press(page, "Back to the stage");
    for (const [label, metres] of [
      [/^Start \(/, "300"],
      [/^Finish \(/, "500"],
    ]) {
      await page.getByLabel(label).fill(metres);
      await page.keyboard.press("Enter");
      await settled(page);
    }
    expect(await callsOn(page)).toEqual(["four right, rocks, over finish"]);
    await page.getByLabel(/^Finish \(/).fill("650");
    await page.keyboard.press("Enter");
    await settled(page);
    const calls = await callsOn(page);
    expect(calls.slice(0, 2)).toEqual(["four right, rocks, 100", "over finish, 90"]);
    const { name, text } = await download(page, "Notebook");
    const other = await view();
    await drop(other, { [name]: text });
    expect([await callsOn(other), await other.locator(".title .hint").textContent()]).toEqual([
      calls,
      "0.35 km · 3 notes",
    ]);
  });

  it("keeps the direction when a file is opened again, and is told when every note is deleted", async () => {
    const page = await view();
    await drop(page, { "bends.csv": csvOfLine(THREE_BENDS) });
    await choose(page, "Driven", "in reverse");
    const calls = await callsOn(page);
    await page.getByText("Columns and axes").click();
    await press(page, "Open again");
    await settled(page);
    expect(await callsOn(page)).toEqual(calls);
    for (const _ of calls) {
      await page.locator(".row").first().click();
      await press(page, "Delete");
    }
    expect(await page.locator(".note-list").textContent()).toMatch(/^Every note is deleted/);
  });
});
