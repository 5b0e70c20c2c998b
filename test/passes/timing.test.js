import { describe, expect, it } from "vitest";
import { comparePasses, createRoad, mergeRoads } from "../../build/src/index.js";
import { codesOf, left, straight } from "../support/roads.js";
import { CIRCUIT, driven, gateAt, HILL, LAP, LINE, lengthOf, logOf, repeated, session } from "../support/sessions.js";

const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 3) }, (_, i) => i + 1);
const startLine = gateAt({ x: LINE, y: 0 });
const whole = ({ passes }) => passes.filter(({ complete }) => complete);
const reasonsOf = (comparison) => whole(comparison).map(({ excluded }) => excluded);

function expectTimes(comparison, times, within = 0.05) {
  const passes = whole(comparison);
  expect(passes.map(({ seconds }) => seconds)).toEqual(
    times.map((time) => expect.toSatisfy((seconds) => Math.abs(seconds - time) <= within, `about ${time}`)),
  );
  const counted = passes.filter(({ excluded }) => !excluded).map(({ seconds }) => seconds);
  expect(comparison.passes.filter(({ best }) => best).map(({ seconds }) => seconds)).toEqual([Math.min(...counted)]);
}

const held = (fixes, rate) =>
  fixes.flatMap((fix) => Array.from({ length: rate }, (_, i) => ({ ...fix, time: fix.time + i / rate })));

function between(a, b, time) {
  const share = (time - a.time) / (b.time - a.time);
  return { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y), time };
}

describe.each(SEEDS)("laps, seed %i", (seed) => {
  const { times, crossings, rows } = session(4, seed);
  const fixes = rows();
  const timed = (list, options = { startLine }, ...columns) => comparePasses([logOf(list, ...columns)], options);
  const isLost = (before, after) => (row) => row.time > crossings[2] - before && row.time < crossings[2] + after;

  it.each([
    ["25 Hz", () => rows({ rate: 25 }), 0.01],
    ["10 Hz with 0.3 m of scatter", () => rows({ noise: 0.3 }), 0.05],
    ["1 Hz with 0.5 m of scatter", () => rows({ rate: 1, noise: 0.5 }), 0.15],
    ["1 Hz held over 25 Hz rows", () => held(rows({ rate: 1 }), 25), 0.05],
    [
      "1 Hz interpolated to 20 Hz rows",
      () =>
        rows({ rate: 1 }).flatMap((fix, i, all) =>
          i ? held([all[i - 1]], 20).map(({ time }) => between(all[i - 1], fix, time)) : [],
        ),
      0.05,
    ],
    ["times in whole seconds", () => fixes.map((fix) => ({ ...fix, time: Math.floor(fix.time) })), 0.02],
    [
      "times in whole seconds, and rows lost",
      () => fixes.filter((_, i) => i % 23 > 0).map((fix) => ({ ...fix, time: Math.floor(fix.time) })),
      0.05,
    ],
    ["its newest row first", () => fixes.toReversed(), 0.01],
    ["a spike at the line", () => fixes.map((fix) => (isLost(0, 0.1)(fix) ? { ...fix, x: fix.x - 40 } : fix)), 0.02],
  ])("are timed from %s", (_, made, within) => {
    const comparison = timed(made());
    expectTimes(comparison, times, within);
    expect(reasonsOf(comparison)).toEqual([null, null, null, null]);
  });

  const lost = isLost(1 + (seed % 3), 3 - (seed % 3));
  const [lastSeen, nextSeen] = [fixes[fixes.findIndex(lost) - 1], fixes[fixes.findLastIndex(lost) + 1]];
  it.each([
    ["missing", fixes.filter((fix) => !lost(fix))],
    ["frozen", fixes.map((fix) => (lost(fix) ? { ...lastSeen, time: fix.time } : fix))],
    ["filled in", fixes.map((fix) => (lost(fix) ? between(lastSeen, nextSeen, fix.time) : fix))],
  ])("are estimated, and say so, where the fixes across the line are %s", (_, list) => {
    const comparison = timed(list);
    expectTimes(comparison, times, 0.15);
    expect(whole(comparison).map(({ estimated }) => estimated)).toEqual([false, true, true, false]);
    expect(codesOf(comparison)).toContain("pass-estimated");
  });

  it("are still two where a gap over several corners hides the line, and neither is best", () => {
    const comparison = timed(fixes.filter((fix) => !isLost(13, 14)(fix)));
    expectTimes(comparison, times, 1.5);
    expect(reasonsOf(comparison)).toEqual([null, "fixes missing at the line", "fixes missing at the line", null]);
  });

  it("cannot be best where time was lost somewhere in the gap", () => {
    const late = fixes
      .filter((fix) => !lost(fix))
      .map((fix) => ({ ...fix, time: fix.time + (fix.time > crossings[2] ? 3 : 0) }));
    expect(reasonsOf(timed(late)).slice(1, 3)).toEqual(["fixes missing at the line", "fixes missing at the line"]);
  });

  it("keep the logger's numbers, and take no time from its column", () => {
    const changes = crossings.map((time, i) => time - (i === 2 ? 3.4 : 0));
    const numbered = fixes.map((fix) => ({ ...fix, lap: 6 + changes.filter((time) => time <= fix.time).length }));
    const comparison = timed(numbered, {}, "lap");
    expectTimes(comparison, times);
    expect(whole(comparison).map(({ name, number }) => [name, number])).toEqual(
      [7, 8, 9, 10].map((n) => [`lap ${n}`, n]),
    );
    const line = logOf(numbered, "lap");
    expect(Math.abs(createRoad(line, { lap: 9 }).at(0).time - crossings[2])).toBeLessThan(0.3);
    expect(() => createRoad(line, { lap: 2 })).toThrow("holds 6 laps, numbered 6 to 11");
    const two = comparePasses([line], { lap: [7, 10] });
    expect([two.passes.map(({ number }) => number), two.corners]).toEqual([[7, 10], comparison.corners]);
    expectTimes(two, [times[0], times[3]]);
  });

  it("are one lap where a file holds a little before and after it", () => {
    const around = (i, seconds) =>
      logOf(fixes.filter(({ time }) => time > crossings[i] - seconds && time < crossings[i + 1] + seconds));
    expectTimes(comparePasses([around(0, 3)]), [times[0]]);
    expectTimes(comparePasses([around(0, 3), around(1, 2), around(2, 1)]), times.slice(0, 3));
  });

  it("of two files share the gate that one of them has", () => {
    const other = session(2, seed + 100);
    const lines = [logOf(other.rows()), { ...logOf(fixes), startLine }];
    expectTimes(comparePasses(lines), [...other.times, ...times]);
  });

  const pitLane = (metres) => -22 * Math.max(0, Math.min(1, 2.5 - Math.abs(metres - LINE - 3 * LAP) / 50));
  const pitted = session(4, seed, {
    aside: pitLane,
    limit: (metres) => (pitLane(metres) ? 14 : 45),
    stops: [[LINE + 3 * LAP + (seed % 2 ? 12 : -12), 20]],
  });

  it("count a lap through the pit lane as a slow lap", () => {
    const comparison = timed(pitted.rows());
    expectTimes(comparison, pitted.times);
    expect(reasonsOf(comparison)).toEqual([null, null, null, null]);
  });

  it("exclude a lap that is two, as it passed beside a line with two ends", () => {
    const comparison = timed(pitted.rows(), { startLine: [-6, 6].map((y) => ({ x: LINE, y })) });
    const [a, b, c, d] = pitted.times;
    expectTimes(comparison, [a, b + c, d]);
    expect(reasonsOf(comparison)).toEqual([null, "missed the line", null]);
    expect(Math.abs(comparison.length - LAP)).toBeLessThan(5);
  });

  it.each([
    ["of four laps", 4, 330, 520],
    ["of two laps", 2, 330, 520],
    ["that saves little", 4, 405, 510],
  ])("exclude a shortcut %s", (_, laps, from, to) => {
    const own = session(laps, seed);
    const all = own.rows();
    const [a, b] = [from, to].map((metres) => all.find((row) => row.metres > 2 * LAP + metres));
    const seconds = Math.round(Math.hypot(b.x - a.x, b.y - a.y) / 1.8) / 10;
    const across = held([a], 10 * seconds).map((_, i) => between(a, { ...b, time: a.time + seconds }, a.time + i / 10));
    const after = all.slice(all.indexOf(b)).map((row) => ({ ...row, time: row.time - (b.time - a.time - seconds) }));
    const comparison = timed([...all.slice(0, all.indexOf(a)), ...across, ...after]);
    expect(reasonsOf(comparison)).toEqual(own.times.map((_, i) => (i === 1 ? "shortcut" : null)));
    expect(Math.abs(comparison.length - LAP)).toBeLessThan(5);
  });

  it.each([
    ["one point", startLine],
    ["two ends", [-5, 5].map((y) => ({ x: LINE, y }))],
  ])("are not cut by a second straight 12 m from a line of %s", (_, line) => {
    const spiral = [straight(300), left(50, 180), straight(300), left(44, 180)];
    const pieces = [...spiral, straight(300), left(25, 180), straight(300), left(31, 180)];
    const car = driven(repeated(pieces, 4), { grip: (metres) => 9 + Math.sin(metres / 700) });
    const at = [0, 1, 2, 3].map((lap) => car.timeAt(LINE + lap * lengthOf(pieces)));
    expectTimes(
      timed(car.rows({ seed }), { startLine: line }),
      [1, 2, 3].map((i) => at[i] - at[i - 1]),
    );
  });

  it("name poor fixes as the cause, and follow the accurate lap", () => {
    const strayOf = ({ time }) => Math.max(0, Math.min(1, (time - crossings[1] - 5) / 20));
    const list = rows({ rate: 1 }).map((fix) => ({
      ...fix,
      x: fix.x * (1 - 0.15 * strayOf(fix)),
      y: fix.y + 50 * strayOf(fix),
      accuracy: 4 + 40 * strayOf(fix),
    }));
    const comparison = timed(list, { startLine }, "accuracy");
    expect(reasonsOf(comparison)).toEqual([null, "poor fixes", "poor fixes", "poor fixes"]);
    expect(Math.abs(comparison.length / LAP - 1)).toBeLessThan(0.02);
  });
});

describe.each(SEEDS)("runs, seed %i", (seed) => {
  const [START, FINISH] = [30, lengthOf(HILL) - 100];
  const runOf = (i, stand = START, logger = {}) => {
    const car = driven(HILL, {
      grip: () => 9 + Math.sin(seed + 2 * i),
      limit: (metres) => (metres < stand ? 2 : 45),
      stops: [
        [stand - 8, 2],
        [stand, 4 + 7.3 * i],
      ],
    });
    const rows = car.rows({ seed: 10 * seed + i, ...logger });
    return { car, rows, time: car.timeAt(FINISH) - car.timeAt(START) };
  };
  const [start, finish] = [START, FINISH].map((metres) => gateAt(runOf(0).car.placeAt(metres)));
  const gates = { startLine: start, finishLine: finish };
  const three = (...how) => [0, 1, 2].map((i) => runOf(i, ...how));
  const timesOf = (runs) => runs.map(({ time }) => time);
  const later = (rows, by) => rows.map((row) => ({ ...row, time: row.time + by }));

  it.each([
    ["on the line", START, {}, [], 0.05],
    ["3 m behind it", START - 3, {}, [], 0.05],
    ["on the line, with rows that repeat exactly", START, { noise: 0 }, [], 0.05],
    ["on the line, at 1 Hz", START, { rate: 1 }, [], 0.15],
    ["3 m behind it, at 1 Hz", START - 3, { rate: 1 }, [], 0.15],
    ["on the line, with scatter and the logger's speed", START, { noise: 0.3 }, ["speed"], 0.05],
  ])("count no waiting where the car stands %s", (_, stand, logger, columns, within) => {
    const runs = three(stand, logger);
    expectTimes(
      comparePasses(
        runs.map(({ rows }) => logOf(rows, ...columns)),
        gates,
      ),
      timesOf(runs),
      within,
    );
  });

  it("are timed from moving off without any gate, to where the first recording ends", () => {
    const runs = three();
    const cut = runs.map(({ rows }, i) => rows.filter(({ metres }) => metres > 8 * i && metres < FINISH + 9 * i));
    const end = cut[0].at(-1).metres;
    expectTimes(
      comparePasses(cut.map((rows) => logOf(rows))),
      runs.map(({ car }) => car.timeAt(end) - car.timeAt(START)),
    );
  });

  const runs = three();
  const returns = runs.flatMap(({ rows }, i) => {
    const back = rows.filter(({ speed }) => speed > 1).toReversed();
    const lap = ({ metres }) => Number(metres > START && metres < FINISH) * (i + 1);
    return later(
      [
        ...rows.map((row) => ({ ...row, lap: lap(row) })),
        ...back.map((row, k) => ({ ...row, y: row.y + 3, lap: 0, time: rows.at(-1).time + 1 + k / 5 })),
      ],
      400 * i,
    );
  });
  const paused = runs.flatMap(({ rows }, i) => later(rows, 600 * i));

  it.each([
    ["a return road, by both gates", logOf(returns), gates, 0.05],
    ["a return road, by the finish line alone", logOf(returns), { finishLine: finish }, 0.05],
    ["a return road, by the file's gates", { ...logOf(returns), ...gates }, {}, 0.05],
    ["a return road, by a lap column that falls back", logOf(returns, "lap"), {}, 0.1],
    [
      "a return road, by that column and the logger's one line",
      { ...logOf(returns, "lap"), startLine: finish },
      {},
      0.05,
    ],
    ["pauses, by both gates", logOf(paused), gates, 0.05],
  ])("are found in one log with %s", (_, line, options, within) => {
    const comparison = comparePasses([line], options);
    expectTimes(comparison, timesOf(runs), within);
    expect(comparison.passes.map(({ name }) => name)).toEqual(["run 1", "run 2", "run 3"]);
    expect(Math.abs(comparison.length - (FINISH - START))).toBeLessThan(10);
    expect(mergeRoads([line], options).length).toBe(comparison.length);
  });

  it.each([[{}], [{ startLine: start }]])("end where the logger pauses, given %j", (options) => {
    const end = Math.min(...runs.map(({ rows }) => rows.at(-1).metres));
    expectTimes(
      comparePasses([logOf(paused)], options),
      runs.map(({ car }) => car.timeAt(end) - car.timeAt(START)),
    );
  });

  it("do not let a run that was given up just short of the finish win", () => {
    const lines = runs.map(({ rows }, i) => logOf(rows.filter(({ metres }) => i !== 1 || metres < FINISH - 35)));
    const comparison = comparePasses(lines, gates);
    expectTimes(comparison, [runs[0].time, runs[2].time]);
    expect(comparison.passes[1].excluded).toBe("incomplete");
  });

  it("go on through a long loss of signal", () => {
    const rows = runs[0].rows.flatMap((row) => (row.metres < 330 ? row : row.metres > 560 ? later([row], 70) : []));
    expectTimes(comparePasses([logOf(rows)], gates), [runs[0].time + 70]);
  });

  it("all start alike where drift puts some cars behind the line and some past it", () => {
    const drifted = three().map(({ rows }, i) =>
      logOf(
        rows.map((row) => ({ ...row, x: row.x + 0.8 * Math.sin(row.time / 5 + 2 * i + seed) })),
        "speed",
      ),
    );
    expectTimes(comparePasses(drifted, gates), timesOf(runs));
  });

  it("count a stall just after the start", () => {
    const car = driven(HILL, {
      stops: [
        [START, 5],
        [START + 18, 3],
      ],
      limit: (metres) => (metres < START ? 2 : 45),
    });
    const time = car.timeAt(FINISH) - car.timeAt(START);
    expectTimes(comparePasses([logOf(car.rows({ seed })), logOf(runs[0].rows)], gates), [time, runs[0].time]);
  });
});

describe.each(SEEDS)("where the time went, seed %i", (seed) => {
  const { car, times, rows } = session(4, seed);
  const startOf = (lap) => LINE + (lap + 1) * LAP;
  const elapsed = (lap, metres) => car.timeAt(startOf(lap) + metres) - car.timeAt(startOf(lap));
  const quickest = times.indexOf(Math.min(...times));

  describe.each([
    ["10 Hz with speeds", {}, ["speed"], 0.03, 3],
    ["10 Hz", {}, [], 0.03, 5],
    ["1 Hz with speeds", { rate: 1 }, ["speed"], 0.1, 20],
  ])("from %s", (_, logger, columns, seconds, metres) => {
    const comparison = comparePasses([logOf(rows(logger), ...columns)], { startLine });
    const { distances, corners, idealSeconds, length } = comparison;
    const passes = whole(comparison);
    const truly = (distance) => (distance * LAP) / length;

    it("the delta follows the truth, and ends at the difference of the times", () => {
      for (const [lap, { delta }] of passes.entries()) {
        const misses = distances.map((at, i) =>
          Math.abs(delta[i] - elapsed(lap, truly(at)) + elapsed(quickest, truly(at))),
        );
        expect(Math.max(...misses)).toBeLessThan(seconds);
        expect([delta[0], delta.at(-1)]).toEqual([0, passes[lap].seconds - passes[quickest].seconds]);
      }
    });

    it("the ideal time is the sum of the best parts", () => {
      const ends = [0, ...corners.flatMap(({ start, end }) => [start.distance, end.distance]), length].map(truly);
      const bests = ends
        .slice(1)
        .map((end, i) => Math.min(...times.map((_, lap) => elapsed(lap, end) - elapsed(lap, ends[i]))));
      expect(Math.abs(idealSeconds - bests.reduce((a, b) => a + b))).toBeLessThan(2 * seconds);
    });

    it("the braking points are where the car braked", () => {
      for (const [lap, pass] of passes.entries()) {
        for (const i of corners.keys()) {
          const corner = startOf(lap) + truly(corners[i].start.distance);
          expect(Math.abs(pass.corners[i].brakingPoint - (corner - car.brakesBefore(corner + 10)))).toBeLessThan(
            metres,
          );
        }
      }
    });
  });
});

it("gives no braking point for a corner that is taken flat out, or in which the car brakes for the next", () => {
  const car = driven([
    straight(200),
    left(250, 30),
    straight(150),
    left(250, 30),
    straight(25),
    left(20, 90),
    straight(90),
  ]);
  const [{ corners }] = comparePasses([logOf(car.rows(), "speed")]).passes;
  expect(corners.map(({ brakingPoint }) => brakingPoint !== null)).toEqual([false, false, true]);
});

describe("a log with nothing to time", () => {
  const rows = driven(repeated(CIRCUIT, 2)).rows();
  const part = (from, to) => logOf(rows.filter(({ metres }) => metres > from && metres < to));

  it("says which it is", () => {
    const { x, y } = part(0, 2 * LAP);
    expect(() => comparePasses([{ x, y }])).toThrow("has no times");
    expect(() => comparePasses([part(400, 900)], { startLine })).toThrow("never crosses `startLine`");
    expect(() => comparePasses([part(0, 900)], { finishLine: gateAt({ x: 9000, y: 0 }) })).toThrow(
      "never crosses `finishLine`.",
    );
    const swapped = { startLine: gateAt(rows.find(({ metres }) => metres > 700)), finishLine: startLine };
    expect(() => comparePasses([part(0, 900)], swapped)).toThrow("never crosses `finishLine` after the start");
    const partial = comparePasses([part(700, LAP + 600)], { startLine });
    expect([codesOf(partial)[0], partial.idealSeconds]).toEqual(["nothing-whole", null]);
    expect(partial.passes.some(({ best }) => best)).toBe(false);
    expect(codesOf(comparePasses([part(0, 800)]))[0]).toBe("no-lap");
    const once = comparePasses([part(0, 800)], { startLine });
    expect([codesOf(once)[0], once.passes[0].best]).toEqual(["nothing-whole", false]);
  });
});
