import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../bench/synthetic.js";
import { calibrateStyle, notebookFromNotes, writeNotebook } from "../../src/beamng.js";
import { analyzeDriveline, composeText, createRoad, loadStyle, parseNote } from "../../src/index.js";
import { loadStage } from "../../src/node.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { cornerfitError } from "../support/errors.js";
import { EXAMPLE_MISSION, left, notebookOf, right, stageOf, straight } from "../support/notebooks.js";
import { describeWithRealData, missionPath } from "../support/real-data.js";

/** A careful author, whose grades one to five end at these radii. */
const careful = (radius) => 1 + [35, 55, 85, 130, 210].filter((border) => radius > border).length;
const bold = (radius) => 1 + [16, 20, 26, 36, 60].filter((border) => radius > border).length;

/** A road of lone corners, with the notes of an author who grades them by `gradeOf` their radius. */
function authoredStage(seed, gradeOf, { count = 60, words = (grade, side) => `${grade} ${side}` } = {}) {
  const random = seededRandom(seed);
  const radii = Array.from({ length: count }, () => Math.exp(random.between(Math.log(18), Math.log(280))));
  const pieces = radii.flatMap((radius, i) => [straight(80), (i % 2 ? right : left)(radius, 65)]);
  const { line, span, note } = stageOf([...pieces, straight(80)]);
  const grades = radii.map(gradeOf);
  const notes = grades.map((grade, i) => note(span(2 * i + 1), words(grade, i % 2 ? "right" : "left")));
  return { driveline: line, notebook: notebookOf(notes), grades };
}

/** By how many grades analysis calls each corner faster than its author did. */
function gradesFaster({ driveline, grades }, style) {
  const values = [68, 57, 47, 36, 26, 15, 5];
  const corners = analyzeDriveline(driveline, { style }).pacenotes;
  expect(corners).toHaveLength(grades.length);
  return corners.map(({ structured }, i) => values.indexOf(structured.cornerSeverity) + 1 - grades[i]);
}

const sameShare = (stage, style) => gradesFaster(stage, style).filter((off) => off === 0).length / stage.grades.length;

describe("calibrateStyle", () => {
  it.each([careful, bold])("learns author %#'s borders well enough to call another road as they would", (author) => {
    const { style, improved, heldOut } = calibrateStyle([authoredStage(1, author), authoredStage(2, author)]);
    expect([improved, heldOut.by, heldOut.calls]).toEqual([true, "stage", 120]);
    const unseen = authoredStage(3, author);
    expect(sameShare(unseen, style)).toBeGreaterThan(Math.max(0.75, sameShare(unseen, "1-6") + 0.15));
  });

  it("scores each stage with borders that were learnt without it", () => {
    const [first, second] = [authoredStage(1, careful), authoredStage(2, careful)];
    const same = (stage, style) => Math.round(60 * sameShare(stage, style));
    const { base, learnt } = calibrateStyle([first, second]).heldOut;
    expect(base.sameGrade).toBe(same(first, "1-6") + same(second, "1-6"));
    expect(learnt.sameGrade).toBe(
      same(first, calibrateStyle([second]).style) + same(second, calibrateStyle([first]).style),
    );
  });

  it("does not try a stage on borders that were learnt from its reverse", () => {
    const random = seededRandom(7);
    const stage = authoredStage(1, (radius) => careful(radius * random.between(0.6, 1.6)));
    const driveline = createRoad(stage.driveline, { reverse: true });
    const pacenotes = stage.notebook.pacenotes.toReversed().map(({ notes, pacenoteWaypoints: [end, start] }) => ({
      notes: { english: notes.english.note.replace(/left|right/, (side) => (side === "left" ? "right" : "left")) },
      pacenoteWaypoints: [
        { ...start, pos: end.pos },
        { ...end, pos: start.pos },
      ],
    }));
    const { heldOut, style } = calibrateStyle([stage, { driveline, notebook: notebookOf(pacenotes) }]);
    expect([heldOut.by, heldOut.calls]).toEqual(["fifth", 120]);
    // The borders fit some of this author's whims, which cannot help on corners that were held out.
    expect(heldOut.learnt.sameGrade).toBeLessThan(2 * 60 * sameShare(stage, style));
  });

  it("keeps the borders where there is nothing to gain", () => {
    const { driveline } = authoredStage(4, careful);
    const notebook = notebookFromNotes(analyzeDriveline(driveline).pacenotes, { form: "flat" });
    const { style, improved, heldOut } = calibrateStyle([{ driveline, notebook }]);
    expect([improved, heldOut.by, heldOut.base.sameGrade]).toEqual([false, "fifth", 60]);
    expect(style.severities).toEqual(loadStyle("1-6").severities);
  });

  it("does not buy agreement with a slow corner that is called too fast", () => {
    // One tight corner is called as the built-in style would, against the author's bold habit.
    const stage = authoredStage(5, bold, { count: 120 });
    const offs = gradesFaster(stage, "1-6").map((off, i) => (stage.grades[i] + off <= 3 ? off : 0));
    const odd = offs.findLastIndex((off, i) => off <= -2 && stage.grades[i] === 5);
    stage.grades[odd] += offs[odd];
    stage.notebook.pacenotes[odd].notes.english.note = `${stage.grades[odd]} ${odd % 2 ? "right" : "left"}`;
    const { style, slowerOnly, heldOut } = calibrateStyle([stage]);
    expect([slowerOnly, heldOut.learnt.tooFast]).toEqual([true, 0]);
    expect(gradesFaster(stage, style)[odd]).toBeLessThan(2);
  });

  it("finds that an author counts from six down, unless it is told otherwise", () => {
    const stages = [authoredStage(1, careful, { words: (grade, side) => `${side} ${7 - grade}` })];
    const { base, style } = calibrateStyle(stages);
    expect([base.name, composeText({ cornerDirection: 1, cornerSeverity: 68 }, { style })]).toEqual([
      "6-1",
      "six right",
    ]);
    expect(calibrateStyle(stages, { style: "1-6" }).base.name).toBe("1-6");
  });

  it("learns three grades as well as six", () => {
    const words = (grade, side) => `${["hard", "medium", "easy"][(grade - 1) >> 1]} ${side}`;
    const { base, heldOut } = calibrateStyle([authoredStage(1, careful, { words })]);
    expect(base.name).toBe("descriptive");
    expect(heldOut.learnt.sameGrade).toBeGreaterThan(Math.max(45, heldOut.base.sameGrade));
  });

  it("takes over synonyms, but no spelling and no milder warning", () => {
    const words = (grade, side) => `care ${grade} ${side[0]} very long, dont cut`;
    const learnt = calibrateStyle([authoredStage(1, careful, { words })]);
    const fields = { caution: 1, cornerDirection: -1, cornerSeverity: 47, cornerLength: 70, modDontCut: true };
    const text = composeText(fields, { style: learnt.style });
    expect(text).toBe("caution, three l very long, don't cut");
    expect(parseNote(text, { style: learnt.style }).calls[0].structured).toMatchObject(fields);
  });

  it("refuses to learn from a few calls", () => {
    const few = [authoredStage(1, careful, { count: 10 })];
    expect(() => calibrateStyle(few)).toThrow(cornerfitError("invalid-argument", /needs 20 .* found 10/));
    expect(() => calibrateStyle([])).toThrow(cornerfitError("invalid-argument", /found 0/));
  });
});

describe("cornerfit calibrate", () => {
  it("reports the gain and writes a style that analyze takes", async () => {
    const { driveline, notebook } = authoredStage(1, careful);
    const [notes, line, out] = ["a.notebook.json", "a.csv", "mine.json"].map((name) => join(scratchFolder(), name));
    writeFileSync(notes, writeNotebook(notebook));
    writeFileSync(line, `x,y\n${driveline.x.map((x, i) => `${x},${driveline.y[i]}`).join("\n")}`);
    const { status, stdout } = await runCommand(["calibrate", notes, "--driveline", line, "-o", out]);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^60 graded calls.*borders gain \d+ calls/s)]);
    expect(JSON.parse(readFileSync(out, "utf8")).name).toBe("mine");
    const { tracks } = JSON.parse((await runCommand(["analyze", line, "--style", out, "--format", "json"])).stdout);
    const learnt = analyzeDriveline(driveline, { style: calibrateStyle([{ driveline, notebook }]).style });
    expect(tracks[0].pacenotes.map(({ text }) => text)).toEqual(learnt.pacenotes.map(({ text }) => text));
  });

  it("counts a mission once however often it is named, and writes nothing from too few calls", async () => {
    const out = join(scratchFolder(), "mine.json");
    const { status, stderr } = await runCommand(["calibrate", EXAMPLE_MISSION, `${EXAMPLE_MISSION}/.`, "-o", out]);
    expect([status, stderr, existsSync(out)]).toEqual([2, expect.stringMatching(/needs 20 graded calls/), false]);
  });
});

describeWithRealData("calibrating to a real author", () => {
  it("gains on held-out notes, and is no less safe", async () => {
    const { improved, heldOut } = calibrateStyle([await loadStage(missionPath("castelletto"))]);
    expect(improved).toBe(true);
    expect(heldOut.learnt.tooFast).toBeLessThanOrEqual(heldOut.base.tooFast);
  });
});
