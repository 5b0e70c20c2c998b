import { strFromU8, unzipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { syntheticRoad } from "../../bench/synthetic.js";
import { openSources } from "../../src/beamng/stage/open.js";
import { prepareStage } from "../../src/beamng/stage/prepare.js";
import { readNotebook } from "../../src/beamng.js";
import { sourcesIn } from "../../src/formats/stage-files.js";
import { loadStyle, setNote } from "../../src/index.js";
import { bookLines } from "../../src/language/book.js";
import { downloadOf } from "../../src/viewer/download.js";
import { Editor } from "../../src/viewer/model/editor.js";
import { Player } from "../../src/viewer/model/player.js";
import { circlesOf } from "../../src/viewer/model/rows.js";
import { arcLabelsOf, subtitleOf, variantOf } from "../../src/viewer/model/wording.js";
import { voiceFor } from "../../src/viewer/speech.js";
import { left, right, straight } from "../support/notebooks.js";

/** A five left, 200 m, a three left, 100 m, a three right and 150 m to a last right. */
const LINE = syntheticRoad([
  ...[straight(100), left(70, 60), straight(200), left(45, 70), straight(100), right(45, 70)],
  ...[straight(150), right(70, 60), straight(100)],
]);
const stageIn = (style, options) =>
  prepareStage({ lines: [LINE], track: 0, options: { style: loadStyle(style), ...options } });
const set = (editor, changes) => editor.edit((notes, id) => setNote(notes, id, changes));
const saved = ({ stage, notes }, format) => downloadOf({ ...stage, ...notes }, format).content;
const printedIn = (editor) =>
  bookLines(editor.notes).map(({ calls, distance }) => [
    calls
      .flat()
      .map(({ text }) => text)
      .join(""),
    distance,
  ]);

/** What a rehearsal of the whole stage says, and in which language. */
function played(editor) {
  const [texts, frames] = [[], []];
  const say = (text, _language, _speed, onEnd) => onEnd(texts.push(text));
  const player = new Player(editor, (onFrame) => frames.push(onFrame), { whySilent() {}, hush() {}, say });
  player.seek(-Infinity);
  while (frames.length > 0) frames.pop()(0.25);
  return { texts, language: player.speaker.language };
}
const heardIn = (editor) => played(editor).texts;

function editorIn(style, selected = 0) {
  const editor = new Editor(stageIn(style));
  editor.select(editor.rows[selected]);
  return editor;
}

describe("a style in the page", () => {
  it.each([
    ["de", "de", "links 5", "links fünf", "los"],
    ["shorthand", "en", "L5", "left five", "go"],
  ])("writes one form and says another (%s)", (style, language, written, spoken, go) => {
    const editor = editorIn(style);
    expect(editor.rows[0].text).toBe(`${written}, 200`);
    expect(printedIn(editor)[0]).toEqual([written, "200"]);
    expect(heardIn(editor)).toEqual(expect.arrayContaining([`${spoken}, 200`, go]));
    expect(played(editor).language).toBe(language);
  });

  it("labels the book, and not the page", () => {
    const stage = stageIn("de", { reverse: true });
    expect(subtitleOf(new Editor(stage))).toBe("0,91 km · 4 Ansagen · Stil de · Ansagen in Metern, Rand in Kilometern");
    expect([variantOf(stage, stage.style), variantOf(stage)]).toEqual([", Gegenrichtung", ", reversed"]);
  });

  it("comes from a file that only extends another, and finds its voice", () => {
    const file = { extends: "de", name: "norsk", language: "no", words: { left: "venstre" } };
    const bytes = new TextEncoder().encode(JSON.stringify(file));
    const { input } = stageIn();
    const { stage } = openSources(sourcesIn([{ name: "norsk.json", bytes }], input.options), input);
    const { language, texts } = played(new Editor(stage));
    expect(texts).toContain("venstre fünf, 200");
    const voices = ["de-DE", "nb-NO"].map((lang) => ({ lang, localService: true }));
    expect(voiceFor(language, voices)).toBe(voices[1]);
  });
});

describe("a crew's own words", () => {
  const words = { before: "=at the barn", tightensTo: 57, after: "<b>rocks</b>" };
  function typed() {
    const editor = editorIn();
    editor.retype(editor.selected.note.id, "=at the barn four left tightens to two <b>rocks</b>");
    return editor;
  }

  it("reach the list, the tiles, the voice and the book, also in another style", () => {
    const editor = typed();
    expect(editor.selected.note.words).toEqual(words);
    expect(editor.selected.tiles).toMatchObject([
      { before: words.before, after: words.after, mark: { label: "tightens to two" } },
    ]);
    expect(heardIn(editor)).toContain("=at the barn, four left, tightens to two, <b>rocks</b>, 200");
    expect(printedIn(editor)[0]).toEqual(["=at the barn, 4 left, tightens to 2, <b>rocks</b>", "200"]);
    editor.restage(stageIn("de"));
    expect(editor.selected.spoken).toBe("=at the barn, links vier, macht zu zwei, <b>rocks</b>, 200");
  });

  it("are in every download, and no formula in CSV", () => {
    const editor = typed();
    expect(JSON.parse(saved(editor, "json")).tracks[0].pacenotes[0].words).toEqual(words);
    expect(saved(editor, "csv")).toContain(`"'=at the barn, four left, tightens to two, <b>rocks</b>, 200"`);
    expect(strFromU8(unzipSync(saved(editor, "rally"))["rally/notebooks/structured.notebook.json"])).toContain(
      words.after,
    );
  });

  it.each(["notebook", "flat"])("open again, also on a note without a corner (%s)", (format) => {
    const editor = typed();
    editor.retype(editor.rows[2].note.id, "spectators");
    const notebook = { name: "saved", content: readNotebook(saved(editor, format)) };
    const { rows } = new Editor(openSources({ notebook, options: editor.stage.input.options }).stage);
    expect(rows[0].note.words).toEqual(words);
    expect(rows.map(({ text }) => text)).toEqual(editor.rows.map(({ text }) => text));
    expect(rows[2].text).toBe("spectators, 150");
  });
});

describe("an edit in the page", () => {
  it("keeps a grade that was set when an end moves", () => {
    const editor = editorIn();
    set(editor, { cornerSeverity: 89 });
    editor.dragEdge("end", editor.selected.start + 20);
    editor.endDrag();
    expect(editor.selected.text).toMatch(/^hairpin left/);
  });

  it("asks before a merge swallows a straight, and keeps the slower grade and tightens", () => {
    const editor = editorIn();
    set(editor, { cornerRadiusChange: 60 });
    const before = editor.notes;
    const asked = [];
    expect(editor.merge((question) => asked.push(question) < 0)).toBeUndefined();
    expect(asked).toEqual([expect.stringMatching(/^The next note is (19|20)\d m away/)]);
    expect(editor.notes).toBe(before);
    editor.merge(() => true);
    expect(editor.rows).toHaveLength(3);
    expect(editor.selected.text).toMatch(/^three left.*tightens/);
  });

  it("leaves an emptied note unsaid, and one distance across it in speech and the book", () => {
    const editor = editorIn(undefined, 2);
    editor.retype(editor.selected.note.id, "");
    expect(editor.selected).toMatchObject({ text: "", spoken: "", tiles: [] });
    expect(printedIn(editor).slice(1)).toEqual([
      ["3 left", "300"],
      ["5 right", null],
    ]);
    expect(heardIn(editor).slice(-3, -1)).toEqual(["three left, 300", "five right"]);
  });
});

describe("a corner's figures", () => {
  it("have no circles that miss the road or the angle, unless the user chose them", () => {
    const { note } = editorIn().selected;
    const { measurements, grading } = note;
    const offRoad = { ...note, measurements: { ...measurements, corner1: { ...measurements.corner1, rmse: 10 } } };
    const offAngle = { ...note, grading: { ...grading, angleDegrees: 169 } };
    const shown = [note, offRoad, offAngle, { ...offRoad, circles: "one" }].map((each) => circlesOf({ note: each }));
    expect(shown).toEqual([measurements, null, null, offRoad.measurements]);
  });

  it("are one radius and one angle in 3D", () => {
    expect(arcLabelsOf(editorIn())).toEqual([expect.stringMatching(/^tightest radius (69|70)\.\d m\nangle (59|60)°$/)]);
  });
});
