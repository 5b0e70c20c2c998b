import { describe, expect, it } from "vitest";
import { syntheticRoad } from "../../bench/synthetic.js";
import { SWITCHED_OFF } from "../../bench/terms.js";
import { analyzeRoad } from "../../src/notes/analyze.js";
import { roadOf } from "../../src/road/create.js";
import { TUNING } from "../../src/road/tuning.js";
import { left, right, straight } from "../support/roads.js";

const alone = (...pieces) => [straight(150), ...pieces, straight(150)];
const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const wiggles = (count) => Array.from({ length: count }, (_, i) => (i % 2 ? left : right)(15, 100));

/** For each term, what it is there for. `notesOf` analyses a road of pieces, or a drawn line of nodes. */
const PURPOSES = {
  hysteresis: [
    "the halves of a chicane do not cancel",
    (notesOf) => notesOf(alone(left(15, 30), right(15, 30))).every(({ grading }) => grading.effectiveDiameter < 100),
  ],
  dipShare: [
    "two corners with a slack between are two",
    (notesOf) => notesOf(alone(left(25, 60), left(300, 6), left(25, 60))).length === 2,
  ],
  splitAngle: [
    "a slight rise after a corner is part of it",
    (notesOf) => notesOf(alone(left(25, 80), left(600, 3), left(150, 7))).length === 1,
  ],
  leastAngle: ["a bend of two degrees has no note", (notesOf) => notesOf(alone(left(400, 2))).length === 0],
  contextShare: [
    "a slight bend between tight ones has no note",
    (notesOf) => notesOf(alone(left(15, 120), straight(20), right(150, 8), straight(20), left(15, 120))).length === 2,
  ],
  noiseWindow: [
    "noise does not tighten a corner",
    (notesOf) =>
      SEEDS.every((seed) =>
        notesOf(alone(left(50, 120)), { spacing: 4, noise: 0.4, seed }).some(
          ({ grading }) => grading.tightestRadius > 38 && grading.angleDegrees > 90,
        ),
      ),
  ],
  calmRadius: [
    "noise does not split a wide bend",
    (notesOf) =>
      SEEDS.every((seed) =>
        notesOf(alone(left(150, 70)), { spacing: 10, noise: 0.4, seed }).some(
          ({ grading }) => grading.angleDegrees > 40,
        ),
      ),
  ],
  noiseAllowance: [
    "a bend of four degrees is too slight to trust through noise",
    (notesOf) =>
      SEEDS.every(
        (seed) =>
          notesOf(alone(left(20, 90), straight(120), left(400, 3.5)), { spacing: 20, noise: 0.2, seed }).length === 1,
      ),
  ],
  drawnShare: [
    "a slight bend that a mapper drew has a note",
    (notesOf) =>
      notesOf([
        [0, 0],
        [40, 0],
        [80, 0],
        [120, 1.8],
        [160, 3.6],
      ]).length === 1,
  ],
  cut: [
    "a right angle at one node is slow",
    (notesOf) =>
      notesOf([
        [0, 0],
        [100, 0],
        [200, 0],
        [200, 100],
        [200, 200],
      ])[0].structured.cornerSquare,
  ],
  anglePower: [
    "a brief tight corner is not called fast",
    (notesOf) => notesOf(alone(left(15, 30)))[0].grading.effectiveDiameter < 65,
  ],
  roughAnglePower: [
    "nor is it when drawn at one node",
    (notesOf) =>
      notesOf([
        [0, 0],
        [50, 0],
        [100, 0],
        [145, 21],
        [190, 42],
      ])[0].grading.effectiveDiameter < 55,
  ],
  openPower: [
    "a corner is called slower on an open road than among others",
    (notesOf) => {
      const [open, twisty] = [[], wiggles(4)].map((around) =>
        notesOf(alone(...around, right(50, 90), ...around.slice(1))).find(({ grading }) => grading.tightestRadius > 40),
      );
      return open.grading.effectiveDiameter < 0.95 * twisty.grading.effectiveDiameter;
    },
  ],
};

const notesWith = (tuning) => (road, recording) =>
  analyzeRoad(roadOf(Array.isArray(road[0]) ? road : syntheticRoad(road, recording), {}, tuning), {}).list;

describe.each(Object.entries(SWITCHED_OFF))("%s", (term, off) => {
  const [purpose, holds] = PURPOSES[term];
  it(`is why ${purpose}`, () => {
    expect({ with: holds(notesWith(TUNING)), without: holds(notesWith({ ...TUNING, [term]: off })) }).toEqual({
      with: true,
      without: false,
    });
  });
});
