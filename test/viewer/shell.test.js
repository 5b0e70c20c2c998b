import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { byConcern } from "../../src/messages/concern.js";
import { describeWithBrowser } from "../support/browser.js";
import { EXAMPLE, runCommand, scratchFile, scratchFolder } from "../support/command.js";
import { EXAMPLE_MISSION } from "../support/notebooks.js";
import { csvOf } from "../support/tracks.js";
import { callsOn, csvOfLine, press, rowWith, settled, THREE_BENDS, useViewer } from "../support/viewer.js";

const BARE_PAGE = new URL("../../dist/viewer.html", import.meta.url).href;
const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

describe("the order of warnings", () => {
  it("is the road's own doubts, those of a pass, and then housekeeping", () => {
    const given = ["stops", "a:spikes", "a:noisy-input", "mine", "no-crests", "passes-disagree", "assumed-east"];
    const warnings = given.map((message) => {
      const [code, pass] = message.split(":").reverse();
      return { code, pass, message };
    });
    expect(byConcern(warnings).map(({ message }) => message)).toEqual([
      ...["assumed-east", "passes-disagree", "no-crests", "mine", "a:noisy-input", "stops", "a:spikes"],
    ]);
  });
});

describeWithBrowser("the page's shell", () => {
  const view = useViewer();

  it("greets a newcomer, and opens the example", async () => {
    const page = await view.open(BARE_PAGE);
    expect(await page.locator("main").innerText()).toContain("Drop a file here");
    expect(await page.getByRole("alert").count()).toBe(0);
    await press(page, "Try the example");
    await settled(page);
    const { stdout } = await runCommand(["analyze", EXAMPLE, "--format", "json"]);
    expect(await callsOn(page)).toEqual(JSON.parse(stdout).tracks[0].pacenotes.map(({ text }) => text));
  });

  it("is written by view without an input, outlives a bad file, and words a chosen one in the given style", async () => {
    const path = join(scratchFolder(), "index.html");
    expect(await runCommand(["view", "--style", "de", "-o", path])).toMatchObject({ status: 0 });
    expect(readFileSync(path, "utf8")).toContain('id="stage"></script>');
    const page = await view.open(pathToFileURL(path).href);
    const pick = async (file) => {
      const chooser = page.waitForEvent("filechooser");
      await press(page, "Choose a file");
      await (await chooser).setFiles(file);
    };
    await pick(scratchFile("empty.gpx", ""));
    expect(await page.getByRole("alert").innerText()).toContain("empty.gpx");
    await press(page, "Dismiss");
    await pick(scratchFile("bends.csv", csvOfLine(THREE_BENDS)));
    await settled(page);
    expect((await callsOn(page))[0]).toMatch(/^links/);
  });

  it("shows a gap before anything else, and folds repairs away", async () => {
    const rows = THREE_BENDS.x.flatMap((x, i) => (i > 170 && i < 330 ? [] : `${x},${THREE_BENDS.y[i]},${i / 10}`));
    const page = await view([scratchFile("gap.csv", csvOf("x,y,time", [rows[0], ",,0.05", ...rows.slice(1)]))]);
    const shown = () => page.locator(".warnings .notice:visible").allInnerTexts();
    expect(await shown()).toEqual([expect.stringContaining("loses the road")]);
    await page.getByText("1 routine repair").click();
    expect((await shown())[1]).toContain("Skipped 1 row");
  });

  it("has nothing to press on a phone that is smaller than a thumb", async () => {
    const page = await view([EXAMPLE_MISSION], PHONE);
    const small = () =>
      page
        .locator(":is(button, select, summary, label:has(input)):visible")
        .evaluateAll((all) =>
          all
            .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
            .map((each) => `${each.ariaLabel ?? each.textContent} ${each.offsetWidth}×${each.offsetHeight}`),
        );
    expect(await small()).toEqual([]);
    await page.getByRole("radio", { name: "Details" }).tap();
    expect(await small()).toEqual([]);
    await page.getByRole("radio", { name: "Notes" }).tap();
    await rowWith(page, "left").tap();
    await page.getByRole("radio", { name: "Details" }).tap();
    expect(await small()).toEqual([]);
    await press(page, "Play");
    expect(await small()).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
