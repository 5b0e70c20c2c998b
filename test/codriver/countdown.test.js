import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { countdownLine, formatClock, loadStyle, StagedCountdown, StagedCountdownTest } from "../../src/index.js";
import { runCommand, scratchFile } from "../support/command.js";
import { cornerfitError } from "../support/errors.js";

const SEEDED = { seed: 7, numRuns: 300 };
const STAGED = { distance: 0.5, speed: 0 };
const AWAY = { distance: 8, speed: 0 };
const PAST = { distance: -0.1, speed: 2 };

/** A schedule whose clock shows this whole second, by way of the inexact `timeOfDay`. */
const scheduleAt = (second) => new StagedCountdownTest({ timeOfDay: ((second + 43_200) % 86_400) / 86_400 });
const brief = ({ type, epoch, value }) => [+epoch.toFixed(6) + 0, type, value].join(" ").trim();

/** The events of a start at epoch 60, for samples given as [epoch, car]. */
function play(samples, settings) {
  const countdown = new StagedCountdown(new StagedCountdownTest(), settings);
  return { countdown, events: samples.flatMap(([epoch, car]) => countdown.update(epoch, car)).map(brief) };
}

describe("StagedCountdownTest", () => {
  it.each([
    [undefined, 0],
    [0, 43_200],
    [0.25, 64_800],
    [0.5, 0],
    [1, 43_200],
  ])("begins time of day %s at %d s", (timeOfDay, seconds) => {
    const schedule = new StagedCountdownTest({ timeOfDay });
    expect(schedule).toMatchObject({ environmentStartTimeSecs: seconds, epoch: 0, scheduledEventTime: 60 });
  });

  it("starts on the first whole minute at least 15 s away, from every second of the day", () => {
    const wrong = [];
    for (let second = 0; second < 86_400; second++) {
      const left = 60 - (second % 60);
      const expected = left < 15 ? left + 60 : left;
      if (Math.abs(scheduleAt(second).scheduledEventTime - expected) > 1e-9) wrong.push(second);
    }
    expect(wrong).toEqual([]);
  });

  it("schedules from the present epoch, across midnight", () => {
    const schedule = scheduleAt(86_340);
    schedule.epoch = 45.1;
    expect(schedule.calculateScheduledEventTime()).toBeCloseTo(120, 9);
    expect(formatClock(schedule.getWallClockTime(120))).toBe("00:01:00");
    schedule.epoch = 70;
    expect(schedule.getWallClockTime()).toBeCloseTo(10, 9);
  });

  it("moves by exactly the slot, whatever the rounding error", () => {
    const error = fc.double({ min: -1e-8, max: 1e-8, noNaN: true });
    const property = fc.property(
      fc.double({ min: 0, max: 1, noNaN: true }),
      fc.integer({ min: 1, max: 5 }),
      error,
      (timeOfDay, slot, off) => {
        const schedule = new StagedCountdownTest({ timeOfDay });
        const first = schedule.scheduledEventTime;
        for (let count = 0; count < 20; count++) {
          schedule.scheduledEventTime += off;
          schedule.reschedule(slot, count, 20);
        }
        expect(schedule.scheduledEventTime - first).toBeCloseTo(20 * 60 * slot, 7);
      },
    );
    fc.assert(property, SEEDED);
  });

  it("rounds a start that is off the minute up, and marks the warnings that are past", () => {
    const schedule = Object.assign(new StagedCountdownTest(), { scheduledEventTime: 61, epoch: 150 });
    const triggered = new Set();
    expect(schedule.reschedule(1, 0, 3, [60, 30, 10], triggered)).toEqual({ ok: true, scheduledEventTime: 180 });
    expect([...triggered]).toEqual([60]);
  });

  it("moves nothing when no reschedule is left", () => {
    const triggered = new Set();
    const result = new StagedCountdownTest().reschedule(1, 3, 3, [600], triggered);
    expect(result).toEqual({ ok: false, scheduledEventTime: 60 });
    expect(triggered.size).toBe(0);
  });

  it.each([-0.1, 1.5, Number.NaN, "0.5"])("refuses time of day %s", (timeOfDay) => {
    expect(() => new StagedCountdownTest({ timeOfDay })).toThrow(cornerfitError("invalid-argument", /timeOfDay/));
  });
});

describe("formatClock", () => {
  it.each([
    [86_399.99, "tenths", "23:59:59.9"],
    [86_399.99, "seconds", "23:59:59"],
    [86_399.99, "minutes", "23:59"],
    [86_400, "tenths", "00:00:00.0"],
    [-1, "seconds", "23:59:59"],
    [0.7 + 0.1, "tenths", "00:00:00.8"],
  ])("writes %d in %s as %s", (seconds, precision, text) => expect(formatClock(seconds, precision)).toBe(text));

  it("shows the second that the time of day stands for", () => {
    const two = (number) => String(Math.floor(number)).padStart(2, "0");
    const property = fc.property(fc.nat(86_399), (second) => {
      const text = `${two(second / 3600)}:${two((second / 60) % 60)}:${two(second % 60)}.0`;
      expect(formatClock(scheduleAt(second).getWallClockTime(), "tenths")).toBe(text);
    });
    fc.assert(property, SEEDED);
  });
});

describe("StagedCountdown", () => {
  const WARNINGS = ["0 warning 60", "30 warning 30", "45 warning 15"];

  it("counts a staged car down", () => {
    const { events, countdown } = play([[100, STAGED]]);
    const counts = [5, 4, 3, 2, 1].map((count) => `${60 - count} count ${count}`);
    expect(events).toEqual([...WARNINGS, "50 armed", "50 warning 10", "55 running", ...counts, "60 launched"]);
    expect(countdown).toMatchObject({ state: "launched", penalty: 0, schedule: { epoch: 100 } });
  });

  it.each([
    [{ distance: 0, speed: 0.079 }, "50 armed"],
    [{ distance: 1, speed: 0 }, "50 armed"],
    [{ distance: 1.01, speed: 0 }, "50 rescheduled 120"],
    [{ distance: 0.5, speed: 0.08 }, "50 rescheduled 120"],
    [{ distance: 0.5, speed: -1 }, "50 rescheduled 120"],
    [{ distance: -0.01, speed: 0 }, "50 rescheduled 120"],
  ])("checks %o: %s", (car, event) =>
    expect(
      play([
        [0, AWAY],
        [50, car],
      ]).events[3],
    ).toBe(event),
  );

  it("holds a sample until the next, and warns afresh in each slot", () => {
    const { events } = play([
      [0, AWAY],
      [110, STAGED],
    ]);
    const again = ["60 warning 60", "90 warning 30", "105 warning 15", "110 armed", "110 warning 10"];
    expect(events).toEqual([...WARNINGS, "50 rescheduled 120", ...again]);
  });

  it("finishes without a start after three reschedules", () => {
    const { events, countdown } = play([
      [1000, AWAY],
      [1001, STAGED],
    ]);
    const changes = events.filter((event) => !event.includes("warning"));
    expect(changes).toEqual(["50 rescheduled 120", "110 rescheduled 180", "170 rescheduled 240", "230 finished"]);
    expect(countdown).toMatchObject({ state: "finished", rescheduleCount: 3 });
  });

  it.each([52, 59.99])("penalises a crossing at %d s, and says no more", (epoch) => {
    const { events, countdown } = play([
      [0, STAGED],
      [epoch, PAST],
      [100, PAST],
    ]);
    expect(events.at(-1)).toBe(`${epoch} falseStart 10`);
    expect(countdown).toMatchObject({ state: "launched", penalty: 10 });
  });

  it("lets the car go on the stroke of the start", () => {
    expect(
      play([
        [0, STAGED],
        [60, PAST],
      ]).events.at(-1),
    ).toBe("60 launched");
  });

  it("reschedules a car that backs out, and counts from five again", () => {
    const { events } = play([
      [0, STAGED],
      [57.5, AWAY],
      [70, STAGED],
      [115, STAGED],
    ]);
    expect(events.slice(8, 11)).toEqual(["57 count 3", "57.5 rescheduled 120", "60 warning 60"]);
    expect(events.at(-1)).toBe("115 count 5");
    expect(
      play(
        [
          [0, STAGED],
          [52, AWAY],
        ],
        { maxReschedules: 0 },
      ).events.at(-1),
    ).toBe("52 finished");
  });

  it("leaves out the warnings that were past when it began", () => {
    const events = new StagedCountdown(scheduleAt(40)).update(6, STAGED);
    expect(events.map(brief)).toEqual(["5 warning 15"]);
  });

  it("follows its settings", () => {
    const settings = { warningTimes: [2, 25, 25], stagingCheckTime: 20, stagingDistance: 9, countFrom: 2 };
    const { events } = play([[60, AWAY]], settings);
    expect(events.join()).toBe("35 warning 25,40 armed,58 running,58 count 2,58 warning 2,59 count 1,60 launched");
    expect(play([[50, AWAY]], { slotSizeMinutes: 2 }).events.at(-1)).toBe("50 rescheduled 180");
    expect(
      play(
        [
          [0, STAGED],
          [55, PAST],
        ],
        { falseStartPenalty: 30 },
      ).events.at(-1),
    ).toBe("55 falseStart 30");
  });

  it("gives the same events at any frame rate", () => {
    const moves = fc.uniqueArray(
      fc.tuple(fc.integer({ min: 1, max: 500 }), fc.constantFrom(STAGED, STAGED, AWAY, PAST)),
      {
        selector: ([halves]) => halves,
      },
    );
    const frame = fc.constantFrom(1 / 30, 0.1, 1 / 3, 1, 7.3);
    const property = fc.property(fc.nat(86_399), moves, frame, (second, unsorted, step) => {
      const samples = [
        [0, STAGED],
        ...unsorted.map(([halves, car]) => [halves / 2, car]).sort((a, b) => a[0] - b[0]),
        [320, STAGED],
      ];
      const [coarse, fine] = [0, 1].map(() => new StagedCountdown(scheduleAt(second)));
      const expected = samples.flatMap(([epoch, car]) => coarse.update(epoch, car));
      const events = samples.flatMap(([from, car], i) => {
        const found = fine.update(from, car);
        const until = (samples[i + 1]?.[0] ?? 0) - 1e-3;
        for (let epoch = from + step; epoch < until; epoch += step) found.push(...fine.update(epoch, car));
        return found;
      });
      expect(events).toEqual(expected);
      expect(["launched", "falseStart", "finished"]).toContain(events.at(-1).type);
      expect(events.every(({ epoch }, i) => i === 0 || epoch >= events[i - 1].epoch - 1e-6)).toBe(true);
    });
    fc.assert(property, { ...SEEDED, numRuns: 120 });
  });

  it("refuses bad settings and samples", () => {
    for (const settings of [{ countFrom: 11 }, { warningTimes: 5 }, { slotSizeMinutes: 0 }, { penalty: 1 }]) {
      expect(() => play([], settings)).toThrow(cornerfitError("invalid-option", new RegExp(Object.keys(settings)[0])));
    }
    expect(() =>
      play([
        [5, STAGED],
        [4, STAGED],
      ]),
    ).toThrow(cornerfitError("invalid-argument", /epoch .* from 5, got 4/));
    expect(() => play([[5, { speed: 0 }]])).toThrow(cornerfitError("invalid-argument", /distance/));
  });
});

describe("cornerfit countdown", () => {
  it("speaks the style's system notes", async () => {
    const style = structuredClone(loadStyle());
    Object.assign(style.system, { countdown: ["drei", "zwei", "eins"], go: "los" });
    const { stdout } = await runCommand(["countdown", "--style", scratchFile("de.json", JSON.stringify(style))]);
    expect(stdout).toMatch(/12:00:56.0 .* 4\n12:00:57.0 .* drei\n.* zwei\n.* eins\n12:01:00.0 +60.0 +launched +los\n$/);
    expect(countdownLine({ type: "warning", epoch: 0, value: 30 })).toBe("30 seconds");
  });

  it("plays a late car that jumps the start, across midnight", async () => {
    const { stdout } = await runCommand("countdown --time-of-day 23:59:30 --stage-at 25 --jump-start 0.4".split(" "));
    expect(stdout).toMatch(/^It is 23:59:30, and the start is at 00:00:00/);
    expect(stdout).toMatch(/23:59:50.0 +20.0 +rescheduled to 00:01:00/);
    expect(stdout).toMatch(/00:00:59.6 +89.6 +false start, 10 s penalty +false start\n$/);
  });

  it.each([
    ["--stage-at never", "finished", 230],
    ["--back-out 3", "launched", 120],
  ])("with %s ends %s at %d s", async (flags, state, epoch) => {
    const result = JSON.parse((await runCommand(["countdown", "--format", "json", ...flags.split(" ")])).stdout);
    expect(result.state).toBe(state);
    expect(result.events.at(-1)).toMatchObject({ type: state, epoch });
  });

  it.each(["--time-of-day 24:10", "--time-of-day 9", "--jump-start 11", "--stage-at -1"])(
    "refuses %s",
    async (flags) => {
      const { status, stderr } = await runCommand(["countdown", ...flags.split(" ")]);
      expect(status).toBe(2);
      expect(stderr).toContain(flags.split(" ")[0]);
    },
  );
});
