import { expect, it } from "vitest";
import { describeWithBrowser } from "../support/browser.js";
import { runCommand, scratchFile } from "../support/command.js";
import { callsOn, csvOfLine, download, press, rowWith, settled, THREE_BENDS, useViewer } from "../support/viewer.js";

describeWithBrowser("the Alignment view in Chromium", () => {
  const view = useViewer();
  const heading = (page) => page.locator(".inspector h2").textContent();
  const show = async (page, isShown) => {
    await page.getByLabel("Alignment", { exact: true }).setChecked(isShown);
    await settled(page);
  };

  it("gives a chosen curve's figures and downloads as the command does", async () => {
    const file = scratchFile("bends.csv", csvOfLine(THREE_BENDS));
    const command = async (format) => (await runCommand(["curves", file, "--format", format])).stdout;
    const sheet = (await command("text")).split("\n").slice(3, -1);
    const page = await view([file]);
    const calls = await callsOn(page);
    await show(page, true);
    expect(await page.getByRole("listbox", { name: "Curves" }).getByRole("option").count()).toBe(3);
    for (const [i, designed] of [40, 80, 25].entries()) {
      await page.keyboard.press("ArrowDown");
      const [, , length, side, radius, interval, angle, ...rest] = sheet[i].trim().split(/ {2,}/);
      expect(Number(radius)).toBe(designed);
      await expect.poll(() => page.locator(".spoken").textContent()).toBe(`Radius ${radius} m, ${side}`);
      const cells = await page.getByRole("table", { name: "The curve" }).locator("td").allTextContents();
      expect(cells).toEqual([`${interval} m`, angle, `${length} m`, "none", "none", `${rest.at(-2)} m`, rest.at(-1)]);
    }

    const undated = (text) => text.replace(/ (?:date|time)="[^"]*"/g, "");
    const formats = { LandXML: "landxml", OpenDRIVE: "opendrive", DXF: "dxf", SVG: "svg", "Curves as CSV": "csv" };
    for (const [label, format] of Object.entries(formats))
      expect(undated((await download(page, label)).text)).toBe(undated(await command(format)));
    await show(page, false);
    expect([await heading(page), await callsOn(page)]).toEqual([expect.stringMatching(/^Note 3/), calls]);
  });

  it("takes the choice from a note, the list, the profile and the map, and writes only the curve's radius", async () => {
    const page = await view([scratchFile("bends.csv", csvOfLine(THREE_BENDS))]);
    await page.evaluate(() => {
      const { fillText } = CanvasRenderingContext2D.prototype;
      window.written = [];
      CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        if (this.canvas.closest(".flat-map")) window.written.push({ text, x, y });
        fillText.call(this, text, x, y);
      };
    });
    const lastWritten = () => page.evaluate(() => window.written.at(-1)?.text);
    await rowWith(page, "left").click();
    await expect.poll(lastWritten).toMatch(/^tightest/);
    await show(page, true);
    await expect.poll(lastWritten).toMatch(/^R \d+ m$/);
    expect(await heading(page)).toMatch(/^Curve 1/);

    await rowWith(page, "25 m").click();
    expect(await heading(page)).toMatch(/^Curve 3/);
    await press(page, "Show the whole profile");
    const profile = await page.locator(".u-over").first().boundingBox();
    await page.mouse.click(profile.x + (profile.width * 505) / 977, profile.y + profile.height / 2);
    await expect.poll(() => heading(page)).toMatch(/^Curve 2/);

    await page.evaluate(() => window.written.splice(0));
    await press(page, "Show the whole stage");
    const find = () => page.evaluate(() => window.written.findLast(({ text }) => text === "R 40 m"));
    await expect.poll(find).toBeDefined();
    const { x, y } = await find();
    await page.locator(".flat-map canvas").click({ position: { x, y } });
    await expect.poll(() => heading(page)).toMatch(/^Curve 1/);
    expect(await page.evaluate(() => window.written.filter(({ text }) => text.includes("tightest")))).toEqual([]);
  });
});
