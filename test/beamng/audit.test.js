import { describe, expect, it } from "vitest";
import { auditNotebook, measureNotebook, placeNotes } from "../../src/beamng.js";
import { loadStage } from "../../src/node.js";
import { left, notebookOf, right, slots, stageOf, straight } from "../support/notebooks.js";
import { describeWithRealData, missionPath, stageNames } from "../support/real-data.js";

const { line, at, span, note } = stageOf([
  ...[straight(100), left(10, 170), straight(150), right(120, 40), straight(150)],
  ...[left(40, 79), straight(10), right(40, 79), straight(200)],
]);
const [HAIRPIN, FAST, STRAIGHT, CHICANE] = [span(1), span(3), [540, 580].map((metres) => metres + 150), span(5, 7)];
const sound = () => [note(HAIRPIN, "hairpin left"), note(FAST, "5 right"), note(CHICANE, "3 left into 3 right")];
const audited = (notes, options) => auditNotebook(notebookOf(notes), line, options);
const brief = (findings) => findings.map(({ kind, note }) => `${kind} ${note}`);
const vector = (metres) => ({ x: at(metres)[0], y: at(metres)[1], z: 0 });

describe("placeNotes", () => {
  it("follows driving order where the line repeats exactly", () => {
    const lap = [straight(200), left(30, 180), straight(200), left(30, 180)];
    const laps = stageOf([...lap, ...lap, straight(50)]);
    const spans = [1, 3, 5, 7].map((piece) => laps.span(piece));
    // Every waypoint is taken from the first lap, so that nearness cannot decide.
    const notes = [0, 1, 0, 1].map((i) => laps.note(spans[i], "2 left"));
    const placed = placeNotes(notebookOf(notes), laps.line);
    for (const [i, { start, end }] of placed.entries()) {
      expect(Math.abs(start - spans[i][0]) + Math.abs(end - spans[i][1])).toBeLessThan(5);
    }
  });

  it("gives each corner of a note its own stretch", () => {
    const [first, second] = placeNotes(notebookOf(sound()), line)[2].calls;
    expect(Math.abs(first.end - span(5)[1])).toBeLessThan(8);
    expect(Math.abs(second.start - span(7)[0])).toBeLessThan(8);
  });

  it("reads the chosen language, and fields before text", () => {
    const notes = { english: "3 left", spanish: "4 right" };
    const notebook = notebookOf([note(FAST, "", { notes }), note(FAST, "3 left", { structured: { modCrest: true } })]);
    const texts = (options) => placeNotes(notebook, line, options).map(({ text }) => text);
    expect([texts(), texts({ language: "spanish" })]).toEqual([
      ["3 left", "over crest"],
      ["4 right", "over crest"],
    ]);
    expect(() => texts({ language: "german" })).toThrow(/english, spanish/);
  });
});

describe("measureNotebook", () => {
  it("measures between the waypoints with each note's own settings, and goes on after a failure", () => {
    const notes = measureNotebook(
      notebookOf([
        note(HAIRPIN, "a"),
        note(FAST, "b", { intensityVariation: 25 }),
        note(FAST.toReversed(), "c"),
        note([450, 451], "d"),
        note(CHICANE, "e", { intensityVariationAuto: false }),
        note(CHICANE, "f", { pacenoteWaypoints: [] }),
      ]),
      line,
    );
    expect(notes[0].measurements.corner1.radius).toBeCloseTo(10, 1);
    const { corner1, totalPointsLength } = notes[1].measurements;
    expect(corner1.pointsLength / totalPointsLength).toBeCloseTo(0.25, 1);
    expect(notes[4]).toMatchObject({ measurements: { corner2: null }, bendsBothWays: true });
    const problems = [null, null, /ends before/, /two points/, null, /lacks/];
    expect(notes.map(({ problem }) => problem)).toEqual(problems.map((each) => each && expect.stringMatching(each)));
  });

  it("measures the driveline backwards for a reverse stage", () => {
    const [{ measurements }] = measureNotebook(notebookOf([note(HAIRPIN.toReversed(), "")]), line, { reverse: true });
    expect(measurements.corner1.direction).toBe("right");
  });
});

describe("auditNotebook", () => {
  it("finds nothing in sound notes", () => {
    expect(audited(sound())).toEqual([]);
  });

  it("reports a wrong direction once, as an error with its distance", () => {
    const findings = audited(sound().with(0, note(HAIRPIN, "hairpin right")));
    expect(findings).toMatchObject([{ kind: "wrong-direction", level: "error", note: 1 }]);
    expect(Math.abs(findings[0].distance - 100)).toBeLessThan(2);
  });

  it("reports a chicane that is called the other way round", () => {
    expect(brief(audited(sound().with(2, note(CHICANE, "3 right into 3 left"))))).toEqual(["wrong-direction 3"]);
  });

  it("takes a nearly straight span as no evidence", () => {
    const slight = note([FAST[0], FAST[0] + 15], "6 left");
    expect(audited([...sound().with(1, slight), note(STRAIGHT, "6 left")])).toEqual([]);
  });

  it("puts too-fast grades before too-slow ones, and allows for tightening", () => {
    const notes = sound().with(1, note(FAST, "1 right")).with(2, note(CHICANE, "3 left into 6 right"));
    const findings = audited(notes.with(0, note(HAIRPIN, "5 left tightens to 1")));
    expect(brief(findings)).toEqual(["wrong-grade 3", "wrong-grade 2"]);
    expect(findings.map(({ level, gradesTooFast }) => [level, gradesTooFast > 0])).toEqual([
      ["warning", true],
      ["warning", false],
    ]);
  });

  it("misses slow corners only, and only between start and finish", () => {
    const notes = sound().slice(2);
    expect(audited(notes)).toMatchObject([{ kind: "missing-corner", level: "error", note: null }]);
    expect(audited(notes, { race: { start: vector(200), finish: vector(750) } })).toEqual([]);
    expect(audited(sound().slice(0, 2), { race: { start: vector(0), finish: vector(450) } })).toEqual([]);
  });

  it.each([
    ["a neighbour's note", note(span(5), "3 left"), 1],
    ["half a call", note(CHICANE, "3 left"), 1],
    ["a crest", note(CHICANE, "over crest"), 2],
    ["a mere warning", note(CHICANE, "care, keep middle"), 2],
    ["the word chicane", note(CHICANE, "chicane left entry"), 0],
  ])("counts the corners that %s leaves uncalled", (_, written, count) => {
    expect(audited(sound().with(2, written)).map(({ kind }) => kind)).toEqual(Array(count).fill("missing-corner"));
  });

  it("does not grade a slight call by the corner that its span clips", () => {
    const slight = note([CHICANE[0] - 40, CHICANE[0] + 4], "6 left");
    expect(audited(sound().toSpliced(2, 0, slight))).toEqual([]);
  });

  it("warns of waypoints that are reversed, out of order, off the line or missing", () => {
    const astray = note(STRAIGHT, "crest");
    astray.pacenoteWaypoints[0].pos = [5000, 5000, 0];
    const [first, second, third] = sound();
    const notes = [
      note(HAIRPIN.toReversed(), "hairpin left"),
      third,
      second,
      astray,
      { ...first, pacenoteWaypoints: [] },
    ];
    const findings = audited(notes);
    expect(brief(findings)).toEqual(["reversed 1", "out-of-order 3", "off-line 4", "missing-waypoint 5"]);
    expect(findings.every(({ level }) => level === "warning")).toBe(true);
  });

  it("checks a slots corner as the game would call it", () => {
    const corner = (descriptor) => note(HAIRPIN, "", { structured: slots({ 4: { type: "corner", descriptor } }) });
    expect(audited(sound().with(0, corner("hairpin")))).toEqual([]);
    expect(brief(audited(sound().with(0, corner("flat"))))).toEqual(["wrong-grade 1"]);
  });
});

describeWithRealData("auditing authors' stages", () => {
  it("finds the known faults, and few other wrong directions", async () => {
    const found = [];
    for (const stage of stageNames) {
      const { notebook, driveline, race } = await loadStage(missionPath(stage));
      found.push(...brief(auditNotebook(notebook, driveline, { race })).map((finding) => `${stage} ${finding}`));
    }
    const of = (kind) => found.filter((finding) => finding.includes(kind)).map((each) => each.replace(` ${kind}`, ""));
    const wrongWay = ["ms1-alt 1", "ms1-alt 11", "ms1-mainrev 56", "ms3-alt 66", "pikes-peak 65"];
    expect(of("wrong-direction")).toEqual(expect.arrayContaining(wrongWay));
    expect(of("wrong-direction").length).toBeLessThanOrEqual(10);
    expect([of("reversed"), of("out-of-order"), of("off-line")]).toEqual([["pikes-peak 77"], ["pikes-peak 95"], []]);
  });
});
