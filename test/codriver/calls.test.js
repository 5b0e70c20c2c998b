import { describe, expect, it } from "vitest";
import { DEVICES, driven, fixesOf, fixesOfLog, moved, replayTo, scoreOf } from "../../bench/drives.js";
import { syntheticRoad } from "../../bench/synthetic.js";
import { notesOfNotebook } from "../../src/beamng.js";
import { createCodriver, createNotes, deleteNote, retypeNote, setNote } from "../../src/index.js";
import { loadStage, loadTracks } from "../../src/node.js";
import { cornerfitError } from "../support/errors.js";
import { EXAMPLE_MISSION, left, right, straight } from "../support/notebooks.js";
import { dataPath, describeWithRealData, missionPath } from "../support/real-data.js";

/** Five corners, which start at about 300, 660, 1,040, 1,370 and 1,750 m. The third is a hairpin with legs 16 m apart. */
const NOTES = createNotes(
  syntheticRoad([
    ...[straight(300), left(40, 90), straight(300), right(80, 60), straight(300), left(8, 180), straight(300)],
    ...[right(50, 90), straight(300), right(25, 70), straight(300)],
  ]),
);
const { road } = NOTES;
const ALL = [1, 2, 3, 4, 5];
const drive = (from, to, speed) => driven(road, { from, to, speed });
const replay = (notes, fixes, options) => replayTo(createCodriver(notes, options), notes, fixes, options?.rate);
const EIGHT = [straight(200), left(100, 270), straight(200), right(100, 270)];

describe.each(Object.entries(DEVICES))("the co-driver, fed by a %s,", (_, device) => {
  const heard = (along, { aside, notes = NOTES, ...options } = {}) =>
    replay(notes, fixesOf(notes.road, along, device, { aside }), options);

  it.each([
    ["at rally pace", {}],
    ["on a recce", { grip: 2.5, power: 1.5, top: 14 }],
    ["on slicks", { grip: 13, power: 6, top: 55 }],
  ])("calls each corner once and in time %s", (_, driver) => {
    const { calls, statuses } = heard(driven(road, driver));
    expect(scoreOf([{ notes: NOTES, calls }])).toMatchObject({ notes: 5, once: 1, late: 0 });
    // Only a corner shows how this driver takes corners.
    for (const { lead } of calls.slice(1)) expect(Math.abs(lead - 2.5)).toBeLessThan(1.5);
    expect(statuses[0]).toBe("on-road");
    expect(statuses.filter((status) => status !== "finished")).toHaveLength(1);
  });

  it("keeps to the user's lead and rate", () => {
    const { calls } = heard(driven(road), { lead: 5, rate: 80 });
    for (const { lead } of calls.slice(1)) expect(Math.abs(lead - 5.4)).toBeLessThan(1.2);
  });

  it("starts midway, and calls no corner that the car is leaving", () => {
    expect(heard(drive(500, road.length, 30)).ids).toEqual([2, 3, 4, 5]);
    expect(heard(drive(730, road.length, 20)).ids).toEqual([3, 4, 5]);
  });

  it("repeats nothing for a long stop or a spin", () => {
    const stop = [...drive(0, 630), ...moved(630, 640, 2), ...moved(640, 640, 300)];
    const spin = [...drive(640, 1020), ...moved(1020, 1030, 1), ...moved(1030, 1022, 4), ...drive(1022)];
    expect(heard([...stop, ...spin]).ids).toEqual(ALL);
  });

  it("calls the corners again after a reset, and after backing up", () => {
    expect(heard([...drive(0, 800), ...moved(200, 200, 3), ...drive(200)]).ids).toEqual([1, 2, ...ALL]);
    const { ids, statuses } = heard([...drive(0, 760), ...moved(760, 765, 2), ...moved(765, 550, 40), ...drive(550)]);
    expect(ids).toEqual([1, 2, 2, 3, 4, 5]);
    expect(statuses.slice(0, 3)).toEqual(["on-road", "wrong-way", "on-road"]);
  });

  it.each([
    ["stands", 0],
    ["drives on", 33],
  ])("calls a corner again when a fast car is put 50 m back, and %s", (_, speed) => {
    for (let at = 630; at < 660; at += 3) {
      expect(heard([...drive(0, at), ...drive(at - 50, road.length, speed)]).ids, at).toEqual([1, 2, 2, 3, 4, 5]);
    }
  });

  it.each([
    [1, 45],
    [2, 45],
    [1, -30],
    [2, -30],
  ])("repeats nothing for %d stray fixes %d m behind a fast car", (count, metres) => {
    for (let at = 570; at < 630; at += 6) {
      const fixes = fixesOf(road, driven(road), device);
      const first = fixes.findIndex(({ along }) => along > at);
      for (const fix of fixes.slice(first, first + count)) fix.y -= device.hertz === 1 ? metres : metres / 4;
      expect(replay(NOTES, fixes).ids, at).toEqual(ALL);
    }
  });

  it("finds a car that was put further on within three fixes", () => {
    const fixes = fixesOf(road, [...drive(0, 200), ...drive(1200, 1500, 20)], device);
    const codriver = createCodriver(NOTES);
    const third = fixes.findIndex(({ along }) => along > 1000) + 2;
    for (const fix of fixes.slice(0, third + 1)) codriver.update(fix);
    expect(Math.abs(codriver.distance - fixes[third].along)).toBeLessThan(12);
  });

  it("calls nothing to a car that drives the stage backwards", () => {
    const { ids, statuses } = heard(moved(1700, 100, 100));
    expect([ids, statuses.at(-1)]).toEqual([[], "wrong-way"]);
  });

  it("goes on after a lost signal, without the corners that were passed", () => {
    expect(heard(driven(road).map((at) => (at > 450 && at < 850 ? undefined : at))).ids).toEqual([1, 3, 4, 5]);
  });

  it("is silent off the road, and says so", () => {
    // The detour crosses a later part of the road.
    const aside = (at) => Math.max(0, Math.min(60, at - 420, 860 - at));
    const { calls, statuses } = heard([...driven(road), ...moved(road.length - 0.1, road.length - 0.1, 1)], {
      aside,
      announce: true,
    });
    expect(calls.map(({ id, text }) => id ?? text)).toEqual([
      1,
      "off the route, no notes",
      3,
      4,
      5,
      NOTES.style.system.finish,
    ]);
    expect(statuses.slice(0, 3)).toEqual(["on-road", "off-road", "on-road"]);
  });

  it("goes on lap after lap, through a crossover", () => {
    const notes = createNotes(syntheticRoad(EIGHT));
    const { ids, calls, statuses } = heard(driven(notes.road, { to: 3 * notes.road.length - 100 }), { notes });
    expect([ids, statuses]).toEqual([[1, 2, 1, 2, 1, 2], ["on-road"]]);
    for (const { lead } of calls) expect(Math.abs(lead - 2.5)).toBeLessThan(1.5);
  });

  it("goes on round a circuit whose recording runs past its start", () => {
    const lap = createNotes(syntheticRoad(EIGHT)).road;
    const notes = createNotes(syntheticRoad([...EIGHT, straight(150)]));
    expect(replay(notes, fixesOf(lap, driven(lap, { to: 2 * lap.length }), device)).ids).toEqual([1, 2, 1, 2]);
  });

  it("tells the way back from the way out on one road", () => {
    const out = [straight(300), left(60, 60), straight(300)];
    const turn = [right(20, 60), left(20, 300), right(20, 60)];
    const notes = createNotes(syntheticRoad([...out, ...turn, straight(300), right(60, 60), straight(250)]));
    const ids = notes.list.map(({ id }) => id);
    expect(heard(driven(notes.road), { notes }).ids).toEqual(ids);
    expect(heard(driven(notes.road, { from: notes.road.length - 520, speed: 20 }), { notes }).ids).toEqual(
      ids.slice(-1),
    );
  });
});

describe("the co-driver", () => {
  const fixes = fixesOf(road, driven(road), DEVICES.logger);
  const textsOf = (notes, options) => replay(notes, fixes, options).calls.map(({ text }) => text);

  it("repeats nothing however a standing phone wanders", () => {
    const stop = [...drive(0, 630), ...moved(630, 640, 2), ...moved(640, 640, 600)];
    for (let seed = 1; seed <= 40; seed++) {
      const { ids, statuses } = replay(NOTES, fixesOf(road, stop, DEVICES.phone, { seed }));
      expect([ids, statuses]).toEqual([[1, 2], ["on-road"]]);
    }
  });

  it.each([0, -1, null])("times its calls by the fixes where every speed is given as %s", (speed) => {
    const feed = fixesOf(road, drive(500, road.length, 30), DEVICES.phone).map((fix) => ({ ...fix, speed }));
    const { calls } = replay(NOTES, feed);
    expect(calls.map(({ id, lead }) => [id, lead > 1])).toEqual([2, 3, 4, 5].map((id) => [id, true]));
  });

  it("speaks edited notes, and a style's spoken form", () => {
    const edited = retypeNote(deleteNote(NOTES, 2), 1, "two left rocks inside");
    expect(textsOf(edited).slice(0, 2)).toEqual([
      expect.stringMatching(/^two left, rocks inside/),
      expect.stringContaining("hairpin left"),
    ]);
    expect(textsOf(createNotes(road, { style: "shorthand" }))[0]).toMatch(/^left (three|four), 300$/);
  });

  it("speaks an author's notes", async () => {
    const { notebook, driveline } = await loadStage(EXAMPLE_MISSION);
    const notes = notesOfNotebook(notebook, createNotes(driveline).road);
    const { calls } = replay(notes, fixesOf(notes.road, driven(notes.road), DEVICES.logger));
    expect(calls.map(({ id }) => id)).toEqual(notes.list.map(({ id }) => id));
    expect(calls[1].text).toContain("keep in");
  });

  it("never begins a call over the last one, however close the corners", () => {
    const esses = Array.from({ length: 12 }, (_, i) => (i % 2 ? left : right)(30, 55));
    const notes = createNotes(syntheticRoad([straight(300), ...esses, straight(100)]));
    const { calls } = replay(notes, fixesOf(notes.road, driven(notes.road), DEVICES.sim), { rate: 110 });
    expect(calls).toHaveLength(12);
    for (const [i, { time, lead }] of calls.entries()) {
      expect(time).toBeGreaterThanOrEqual((calls[i - 1]?.endsAt ?? 0) - 1e-9);
      expect(lead).toBeGreaterThan(0);
    }
  });

  it("waits for a real voice, and drops what has been passed meanwhile", () => {
    const codriver = createCodriver(NOTES, { isSpeaking: () => codriver.distance < 800 });
    expect(fixes.flatMap((fix) => codriver.update(fix)).map(({ id }) => id)).toEqual([3, 4, 5]);
  });

  it("is not misled by stray, held, late or inexact fixes, or by a clock that starts again", () => {
    const feeds = [
      fixes.map((fix, i) => (i % 37 < 2 ? { ...fix, ...road.at((i * 97) % road.length), time: fix.time } : fix)),
      fixes.map(({ time }, i) => ({ ...fixes[i - (i % 10)], time })),
      fixes.flatMap((fix, i) => (i > 5 ? [fix, fixes[i - 5]] : fix)),
      fixes.map((fix, i) => (i % 50 > 40 ? { ...fix, x: 0, y: 0, accuracy: 900 } : fix)),
      fixes.map((fix) => ({ ...fix, time: fix.time % 20 })),
      fixes.map((fix) => ({ ...fix, speed: 200 })),
    ];
    for (const feed of feeds) expect(replay(NOTES, feed).ids).toEqual(ALL);
  });

  it("calls between fixes, and says when they stop", () => {
    const codriver = createCodriver(NOTES, { announce: true });
    const before = fixes.filter(({ along }) => along < 150);
    expect(before.flatMap((fix) => codriver.update(fix))).toEqual([]);
    const later = Array.from({ length: 600 }, (_, i) => codriver.wait(before.at(-1).time + i / 10)).flat();
    expect(later.map(({ id, text }) => id ?? text)).toEqual([1, "position lost, no notes"]);
    expect(codriver.status).toBe("lost");
  });

  it("makes an edited call again, and none for another style", () => {
    const heardAfter = (notes) => {
      const codriver = createCodriver(NOTES);
      return fixes.flatMap((fix) => {
        if (fix.along > 280) codriver.change({ notes });
        return codriver.update(fix).map(({ id }) => id);
      });
    };
    expect(heardAfter(setNote(NOTES, 1, { caution: 2 }))).toEqual([1, ...ALL]);
    expect(heardAfter(createNotes(road, { style: "de" }))).toEqual(ALL);
  });

  it.each([
    [() => createCodriver(road), "invalid-argument", /createNotes/],
    [() => createCodriver(NOTES, { leed: 2 }), "invalid-option", /"lead"/],
    [() => createCodriver(NOTES, { rate: 3 }), "invalid-option", /words a minute/],
    [() => createCodriver(NOTES).update({ x: 0, y: 0 }), "invalid-argument", /time/],
    [() => createCodriver(NOTES).update({ time: 0, x: Number.NaN, y: 0 }), "non-finite", /finite/],
    [() => createCodriver(NOTES).update({ time: 0, lat: 50, lon: 7 }), "invalid-argument", /in metres/],
    [
      () => createCodriver(NOTES).change({ notes: createNotes(syntheticRoad(EIGHT)) }),
      "invalid-argument",
      /another road/,
    ],
  ])("refuses what it cannot use (%#)", (act, code, message) => expect(act).toThrow(cornerfitError(code, message)));
});

describe.each(Object.entries(DEVICES))("the countdown, fed by a %s,", (_, device) => {
  const heard = (along, countdown, shift = 0) => {
    const fixes = fixesOf(road, along, device).map((fix) => ({ ...fix, time: fix.time + shift }));
    return replay(NOTES, fixes, { countdown }).calls;
  };
  const said = (calls) => calls.map(({ id, text }) => id ?? text.replace(/ is .*/, ""));
  const COUNT = ["10 seconds", "the first note", "five", "four", "three", "two", "one", "go"];

  it("ends on a whole minute of the positions' clock, and the notes follow", () => {
    const calls = heard([...moved(0, 0, 41), ...driven(road)], true, 1_700_000_000);
    expect(said(calls)).toEqual(["30 seconds", "15 seconds", ...COUNT, ...ALL]);
    expect(calls.find(({ text }) => text === "go").time % 60).toBeCloseTo(0, 1);
  });

  it("calls a false start, and then the notes", () => {
    const lines = said(heard([...moved(0, 0, 6), ...driven(road)], 14));
    expect(lines.slice(-6)).toEqual(["false start", ...ALL]);
    expect(lines).not.toContain("go");
  });

  it("gives way to the notes for a car that drives off", () => {
    expect(said(heard(driven(road), 100))).toEqual(ALL);
  });
});

describeWithRealData("the co-driver on real roads", () => {
  const lineOf = async (path) => (await loadTracks(path))[0];

  it.each([
    ["finland-car-1.csv", "finland-car-2.csv"],
    ["finland-mapped.geojson", "finland-car-1.csv"],
  ])("calls the notes of %s to the rally car of %s", async (...names) => {
    const [line, log] = await Promise.all(names.map((name) => lineOf(dataPath("passes", name))));
    const notes = createNotes(line);
    const { once, timely, late } = scoreOf([{ notes, ...replay(notes, fixesOfLog(log)) }]);
    expect([once, timely > 0.95, late < 0.01]).toEqual([1, true, true]);
  });

  it("keeps to its lap in a phone's log of several, whose fixes are held", async () => {
    const log = await lineOf(dataPath("tracks/trackaddict-android-spreewaldring.csv"));
    const notes = createNotes(log);
    expect(replay(notes, fixesOfLog(log)).ids).toEqual(notes.list.map(({ id }) => id));
  });

  it.each([dataPath("tracks/stelvio-planned.gpx"), dataPath("tracks/tumftm-suzuka.csv"), missionPath("ms3-main")])(
    "keeps a phone on the right leg of %s",
    async (path) => {
      const notes = createNotes(await lineOf(path));
      const along = [...moved(0, 0, 3), ...driven(notes.road)];
      for (let seed = 1; seed <= 10; seed++) {
        const { ids } = replay(notes, fixesOf(notes.road, along, DEVICES.phone, { seed }));
        expect(ids).toEqual(notes.list.map(({ id }) => id));
      }
    },
  );
});
