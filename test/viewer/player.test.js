import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { syntheticRoad } from "../../bench/synthetic.js";
import { prepareStage } from "../../src/beamng/stage/prepare.js";
import { loadStyle, setNote } from "../../src/index.js";
import { Editor } from "../../src/viewer/model/editor.js";
import { Player } from "../../src/viewer/model/player.js";
import { voiceFor } from "../../src/viewer/speech.js";
import { left, right, straight } from "../support/notebooks.js";

/** It starts in a corner, and has corners that follow each other faster than they can be said. */
const LINE = syntheticRoad([
  ...[right(45, 50), straight(250), left(9, 170), straight(20), left(90, 40), right(50, 60), left(22, 70)],
  ...[right(140, 25), straight(100), { length: 60, hump: 1.5 }, straight(150), right(30, 80), straight(100)],
]);
const input = { lines: [LINE], track: 0, options: { style: loadStyle() } };
const STAGE = prepareStage(input);
const FRAME = 0.1;

/** A player with a clock that `run` drives, and a voice that takes `perWord` seconds a word. */
function rehearsal({ editor = new Editor(STAGE), perWord = 0.3, whySilent } = {}) {
  const heard = [];
  let [onFrame, speech] = [];
  const clock = (callback) => {
    onFrame = callback;
    return () => (onFrame = undefined);
  };
  const voice = {
    whySilent: () => whySilent,
    hush: () => (speech = undefined),
    say(text, _, speed, onEnd) {
      if (speech) throw new Error(`"${text}" interrupts "${speech.text}".`);
      speech = { text, onEnd, left: (text.split(" ").length * perWord) / speed };
    },
  };
  const player = new Player(editor, clock, voice);
  editor.onChange = () => player.catchUp();
  const run = (seconds, afterFrame) => {
    for (let frame = 0; frame * FRAME < seconds && onFrame; frame++) {
      if (speech) speech.left -= FRAME;
      if (speech?.left <= 0) {
        const { text, onEnd } = speech;
        speech = undefined;
        heard.push({ text, metres: player.distance });
        onEnd();
      }
      const callback = onFrame;
      onFrame = undefined;
      callback(FRAME);
      afterFrame?.();
    }
  };
  return { editor, player, heard, run, texts: () => heard.map(({ text }) => text) };
}

describe("the player", () => {
  const jump = (act) => ({ act, isJump: true });
  const action = fc.oneof(
    fc.integer({ min: -10, max: 70 }).map((time) => jump(({ player }) => player.seek(time))),
    fc.constant(jump(({ player }) => player.seek(0))),
    fc.nat(STAGE.list.length - 1).map((i) => jump(({ editor }) => editor.select(editor.rows[i]))),
    fc.constantFrom(0.5, 1, 2, 4).map((pace) => ({ act: ({ player }) => player.adjust({ pace }) })),
    fc.constant({ act: ({ player }) => player.time < player.playback.ends && player.toggle() }),
    fc.nat(3).map((caution) => ({ act: ({ editor }) => editor.edit((notes, id) => setNote(notes, id, { caution })) })),
  );

  it("has called in full, since the last jump, every note that the marker enters, and reaches the end", () => {
    const holds = (steps, perWord) => {
      const played = rehearsal({ perWord });
      const { editor, player, heard, run, texts } = played;
      let before = player.distance;
      const check = () => {
        const { distance } = player;
        const driven = editor.rows.filter(({ start, end }) => Math.min(end, distance) - Math.max(start, before) > 1e-6);
        const missed = driven.find(({ spoken }) => !texts().some((text) => text.endsWith(spoken)));
        if (missed) throw new Error(`"${missed.spoken}" was not called by ${distance} m.`);
        before = distance;
      };
      for (const [tenths, { act, isJump }] of steps) {
        run(tenths / 10, check);
        act(played);
        if (isJump) [heard.length, before] = [0, player.distance];
      }
      if (!player.isPlaying && player.time < player.playback.ends) player.toggle();
      run(1000, check);
      expect([player.isPlaying, player.distance]).toEqual([false, expect.closeTo(STAGE.road.length)]);
    };
    const steps = fc.array(fc.tuple(fc.nat(120), action), { maxLength: 12 });
    fc.assert(fc.property(steps, fc.constantFrom(0.1, 0.35, 1.2), holds), { seed: 1, numRuns: 80 });
  });

  it.each([1, 4])("counts down and says each line once, at a pace of %i", (pace) => {
    const { editor, player, run, texts } = rehearsal();
    player.adjust({ pace });
    run(1000);
    const [first, ...others] = editor.rows.map(({ spoken }) => spoken);
    const count = ["five", "four", "three", "two", "one", "go"];
    expect(texts()).toEqual([
      "10 seconds",
      `the first note is ${first}`,
      ...count,
      ...others,
      STAGE.style.system.finish,
    ]);
  });

  it("starts with the call of the selected note", () => {
    for (const i of STAGE.list.keys()) {
      const editor = new Editor(STAGE);
      editor.select(editor.rows[i]);
      const { heard, run } = rehearsal({ editor });
      run(15);
      const { text, metres } = heard.find((each) => each.text !== "go");
      expect(text).toBe(editor.selected.spoken);
      expect(metres).toBeLessThanOrEqual(editor.selected.start + 1e-6);
    }
  });

  it("sends an edit to the chosen note after the marker has left it", () => {
    const { editor, player, run } = rehearsal();
    editor.select(editor.rows[1]);
    run(10);
    expect(player.row.number).toBeGreaterThan(2);
    const { time } = player;
    editor.edit((notes, id) => setNote(notes, id, { modWater: true }));
    expect(editor.rows.filter(({ note }) => note.structured.modWater).map(({ number }) => number)).toEqual([2]);
    expect(player.time).toBe(time);
  });

  it.each(["playing", "paused"])("repeats no call after a change of style while %s", (state) => {
    const { editor, player, run, heard } = rehearsal();
    player.seek(0);
    while (player.speaker.called.length < 2 || player.speaker.unsaid.length === 0) run(FRAME);
    if (state === "paused") player.toggle();
    const english = heard.length + (state === "paused" ? 0 : 1);
    const before = editor.rows.map(({ spoken }) => spoken);
    editor.restage(prepareStage({ ...input, options: { style: loadStyle("de") } }));
    if (state === "paused") player.toggle();
    run(1000);
    const after = editor.rows.map(({ spoken }) => spoken);
    expect(heard.slice(0, -1).map(({ text }) => text)).toEqual([...before.slice(0, english), ...after.slice(english)]);
  });

  it("steps past a row without a call, both ways", () => {
    const editor = new Editor(STAGE);
    editor.selectAt(150, 0);
    editor.add();
    editor.retype(editor.selected.note.id, "");
    expect(editor.rows.slice(0, 3).map(({ spoken }) => spoken !== "")).toEqual([true, false, true]);
    editor.select(editor.rows[3]);
    const { player } = rehearsal({ editor });
    const steps = [-1, -1, 1, 1].map((count) => {
      player.step(count);
      return [editor.selected.number, player.row.number];
    });
    expect(steps).toEqual([3, 1, 3, 4].map((number) => [number, number]));
  });

  it("does not wait for a voice that is not there", () => {
    const { player, heard, run } = rehearsal({ whySilent: "None." });
    run(20);
    expect([player.time, heard]).toEqual([expect.closeTo(10, 0), []]);
  });

  it("runs a race from its start, and announces the finish where it is crossed", () => {
    const gate = (metres) => ({ x: LINE.x[metres / 2], y: LINE.y[metres / 2], z: LINE.z[metres / 2] });
    const editor = new Editor(prepareStage({ ...input, race: { start: gate(150), finish: gate(760) } }));
    const { player, heard, run } = rehearsal({ editor, perWord: 0.01 });
    expect(player.distance).toBeCloseTo(150, -1);
    run(1000);
    expect(heard.find(({ text }) => text === STAGE.style.system.finish).metres).toBeCloseTo(772, -1.3);
  });
});

describe("the choice of a voice", () => {
  const voices = [
    { name: "remote", lang: "fi-FI", localService: false },
    ...["Italian+whisper", "Italian"].map((name) => ({ name, lang: "it", voiceURI: `urn:moz-tts:speechd:${name}?it` })),
    ...[
      ["Filipino", "fil"],
      ["American", "en-US", true],
      ["British", "en_GB"],
      ["German", "de"],
    ].map(([name, lang, isDefault]) => ({ name, lang, default: isDefault, localService: true })),
  ];

  it.each([
    ["en", "American"],
    ["en-GB", "British"],
    ["de-AT", "German"],
    ["it", "Italian"],
    ["fi", undefined],
  ])("for %s is %s", (language, name) => {
    expect(voiceFor(language, voices)?.name).toBe(name);
  });
});
