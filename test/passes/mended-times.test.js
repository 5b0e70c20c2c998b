import { describe, expect, it } from "vitest";
import { comparePasses } from "../../build/src/index.js";
import { gateAt, LINE, logOf, session } from "../support/sessions.js";

const { rows, times, crossings } = session(3, 3);
const lapsOf = (list) =>
  comparePasses([logOf(list)], { startLine: gateAt({ x: LINE, y: 0 }) }).passes.filter(({ complete }) => complete);

describe.each([1, 10])("a clock at %d Hz", (rate) => {
  const sound = rows({ rate });
  const fault = sound.findIndex(({ time }) => time > crossings[1] + 20);
  const shifted = (secondsAt) => sound.map((row, i) => ({ ...row, time: row.time + secondsAt(i) }));
  const TIMES = times.map((seconds) => expect.closeTo(seconds, 1));

  it.each([2, 3, 18])("that is put back %d s makes no best lap", (back) => {
    const laps = lapsOf(shifted((i) => (i >= fault ? -back : 0)));
    expect(laps.map(({ seconds }) => seconds)).toEqual(TIMES);
    expect(laps[1]).toMatchObject({ best: false, excluded: "clock jump" });
  });

  it.each([30, -30])("with one time that is %d s out costs no lap its time", (error) => {
    const laps = lapsOf(shifted((i) => (i === fault ? error : 0)));
    expect(laps.map(({ seconds }) => seconds)).toEqual(TIMES);
    expect(laps.filter(({ excluded }) => excluded)).toEqual([]);
  });
});
