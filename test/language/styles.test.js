import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { syntheticRoad } from "../../bench/synthetic.js";
import { auditNotebook, notebookFromNotes } from "../../src/beamng.js";
import { analyzeDriveline, composeText, countdownLine, createNotes, loadStyle, parseNote } from "../../src/index.js";
import { reworded } from "../../src/language/reword.js";
import { labelOf, languageOf } from "../../src/language/style-forms.js";
import { readStyle } from "../../src/node.js";
import { severityRank } from "../../src/notes/ranks.js";
import { scratchFolder } from "../support/command.js";
import { cornerfitError } from "../support/errors.js";
import { left, right, straight } from "../support/roads.js";
import { faults } from "../support/schemas.js";

const NAMES = ["shorthand", "de", "fr", "it", "es", "fi"];
const shaded = (name) => loadStyle({ extends: name, name: `${name}+`, plusMinus: { plus: "plus", minus: "minus" } });
const norwegian = loadStyle({
  extends: "1-6",
  name: "no",
  order: ["grade", "length", "direction"],
  grades: { one: "en", two: "to", three: "tre", four: "fire", five: "fem", six: "seks" },
  words: { left: "venstre", right: "høyre", long: "lang", tightens: "nyper", into: "in", over: "" },
});
const FIVE_LEFT = { cornerDirection: -1, cornerSeverity: 26, cornerLength: 60, cornerRadiusChange: 60, modCrest: true };
const LINE = syntheticRoad(
  [14, 20, 27, 35, 45, 60, 80, 110, 150].flatMap((r, i) => [straight(120), (i % 2 ? left : right)(r, 60)]),
);

describe("a style's words", () => {
  it.each([
    [
      "de",
      "in Achtung, links 5 lang, macht zu, über Kuppe, 100",
      "in Achtung, links fünf lang, macht zu, über Kuppe, 100",
    ],
    ["fr", "dans attention, gauche 5 long, referme, ciel, 100", "dans attention, gauche cinq long, referme, ciel, 100"],
    ["shorthand", "→ ! L5 lg > / Cr, 100", "into caution, left five long, tightens, over crest, 100"],
  ])("are written and spoken in %s", (style, written, spoken) => {
    const say = (more) => composeText({ ...FIVE_LEFT, caution: 1 }, { style, gapBefore: 9, gapAfter: 99, ...more });
    expect([say(), say({ spoken: true })]).toEqual([written, spoken]);
  });

  const flags = ["cornerSquare", "modDontCut", "modNarrows", "modWater", "modJump", "modCrest", "modBumpy", "modBump"];
  const fields = fc.record({
    cornerSeverity: fc.integer({ min: -1, max: 100 }),
    cornerDirection: fc.constantFrom(-1, 0, 1),
    cornerLength: fc.constantFrom(40, 50, 60, 70),
    cornerRadiusChange: fc.constantFrom(40, 50, 60),
    caution: fc.constantFrom(0, 0, 1, 2, 3),
    ...Object.fromEntries([...flags, "finishLine"].map((name) => [name, fc.constantFrom(false, false, true)])),
  });
  const gap = fc.option(fc.oneof(fc.nat(60), fc.nat(3000)), { nil: undefined });
  const context = fc.record({ gapBefore: gap, gapAfter: gap, noData: fc.boolean(), uncertain: fc.boolean() });
  const styles = [...NAMES.map((name) => loadStyle(name)), ...["1-6", "de", "shorthand"].map(shaded), norwegian];

  it.each(styles)("give the same call again in $name, written and spoken", (style) => {
    const holds = (note, options, spoken) => {
      const { calls, extraWords } = parseNote(composeText(note, { style, spoken, ...options }), { style });
      const again = calls.map((call) => composeText(call.structured, { style, ...call.context }));
      expect([again, extraWords]).toEqual([[composeText(note, { style, ...options })].filter(Boolean), []]);
    };
    fc.assert(fc.property(fields, context, fc.boolean(), holds), { seed: 1, numRuns: 120 });
  });

  it.each([
    ["to lang høyre", norwegian, ["to lang høyre"]],
    ["tre venstre in to høyre", norwegian, ["tre venstre", "to høyre"]],
    ["links 3 rechts", "de", ["links 3", "rechts"]],
    ["rechts halten, links 3", "de", ["links 3"]],
    ["L5>2 R3", "shorthand", ["L5 >", "R3"]],
  ])("are read before English in %j", (text, style, expected) => {
    expect(parseNote(text, { style }).calls.map(({ structured }) => composeText(structured, { style }))).toEqual(
      expected,
    );
  });

  it("stay apart when shorthand is reworded", () => {
    expect(reworded("L5 lg", { cornerSeverity: 89 }, loadStyle("shorthand"))).toBe("L HP lg");
  });

  it.each(NAMES)("do not change the fields in %s", (style) => {
    const fieldsIn = (options) => analyzeDriveline(LINE, options).pacenotes.map(({ structured }) => structured);
    expect(fieldsIn({ style })).toEqual(fieldsIn());
    expect(loadStyle(JSON.parse(JSON.stringify(loadStyle(style))))).toEqual(loadStyle(style));
  });

  it("include a countdown, a voice and the book's labels", () => {
    const [english, german] = [loadStyle(), loadStyle("de")];
    expect(countdownLine({ type: "count", value: 2 }, { style: german })).toBe("zwei");
    expect([english, german].map(languageOf)).toEqual(["en", "de"]);
    const pageIn = (style) => labelOf(style, "page", { page: 1, pages: 3 });
    expect([english, german].map(pageIn)).toEqual(["Page 1 of 3", "Seite 1 von 3"]);
  });
});

describe("plus and minus grades", () => {
  const style = shaded("de");

  it("are their whole grade in any other style, and in rank", () => {
    const [plain, fine] = ["de", style].map((each) => analyzeDriveline(LINE, { style: each }).pacenotes);
    expect(fine.map(({ text }) => text).join()).toMatch(/\d\+/);
    expect(fine.map(({ structured }) => composeText(structured))).toEqual(
      plain.map(({ structured }) => composeText(structured)),
    );
    for (const { value } of style.severities) expect(severityRank(value, style)).toBe(severityRank(value, loadStyle()));
  });

  it("give an audit nothing to find a whole grade away", () => {
    const notes = createNotes(LINE, { style });
    const faster = ({ structured }) => ({ ...structured, cornerSeverity: Math.max(5, structured.cornerSeverity - 9) });
    const list = notes.list.map((note) => ({ ...note, structured: faster(note) }));
    expect(auditNotebook(notebookFromNotes({ ...notes, list }, { form: "flat" }), LINE, { style })).toEqual([]);
  });
});

describe("extends", () => {
  it.each([
    [{ extends: "nope" }, /built-in styles/],
    [{ grades: { seven: "7" } }, /grades: "seven"/],
    [{ order: ["grade", "grade", "length"] }, /order/],
    [{ words: { left: "" } }, /words\.left/],
    [{ language: "German" }, /language/],
    [{ extends: "descriptive", plusMinus: { plus: "+", minus: "-" } }, /plusMinus/],
  ])("refuses %j", (change, message) => {
    expect(() => loadStyle({ extends: "de", name: "mine", ...change })).toThrow(
      cornerfitError("invalid-style", message),
    );
  });

  it("needs no name, and does not pass for the style that it changes", () => {
    const partial = { extends: "de", words: { tightens: "zieht zu" } };
    expect(composeText(FIVE_LEFT, { style: partial })).toContain("zieht zu");
    expect(loadStyle(partial).name).not.toBe("de");
    expect(faults("style", partial)).toEqual([]);
  });

  it("follows files beside it, but not in a circle", async () => {
    const folder = scratchFolder();
    const save = (name, data) => writeFileSync(join(folder, name), JSON.stringify({ name, ...data }));
    save("team.json", { extends: "de", words: { tightens: "zieht zu" } });
    save("mine.json", { extends: "team.json", words: { over: "" } });
    const style = await readStyle(join(folder, "mine.json"));
    expect(composeText(FIVE_LEFT, { style })).toBe("links 5 lang, zieht zu, Kuppe");
    save("team.json", { extends: "mine.json" });
    await expect(readStyle(join(folder, "mine.json"))).rejects.toThrow(/extends itself/);
  });
});
