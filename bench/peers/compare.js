// The circle fits beside their peers, all on the same arcs.
import { fitCircles, fitCirclesInto } from "cornerfit";
import { trialMaker } from "../../build/src/geometry/benchmark-trials.js";
import { quickest } from "../timing.js";
import { fitCirclesTwin } from "../twins/fit-circles.js";
import { fitByLevenbergMarquardt, stepsToAgree } from "../twins/levenberg-marquardt.js";
import { nativePeer, pythonPeer } from "./programs.js";

const SETTING = { degrees: 90, noise: 0.02, points: 32, outliers: 0 };
const FITS = 5000;
const ROUNDS = 5;

export const SETTING_WORDS = `${SETTING.points} points on ${SETTING.degrees}° with ${100 * SETTING.noise}% noise`;

const inProcess = (run) => () => ({ nanoseconds: quickest(run), radius: run().radius });

/** Each contender's quickest time for an item, in each turn and of all, and its radii. They take turns; a slow one may take fewer. */
export function takeTurns(contenders) {
  const results = [];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, { run, rounds = ROUNDS, name, family }] of contenders.entries()) {
      if (round >= rounds) continue;
      const { nanoseconds, radius } = run();
      const turns = [...(results[i]?.turns ?? []), nanoseconds / radius.length];
      results[i] = { name, family, radius, turns, nanoseconds: Math.min(...turns) };
    }
  }
  return results;
}

/** Throws unless a peer did the same work: it found the same radii, but for a share of `strays`. */
export function checkAgreement(ours, peer, tolerance, strays = 0) {
  const differing = ours.radius.filter((radius, i) => !(Math.abs(peer.radius[i] / radius - 1) < tolerance)).length;
  if (differing > strays * ours.radius.length)
    throw new Error(`${peer.name} and ${ours.name} disagree on ${differing} items.`);
}

export function compareWithPeers(native = nativePeer()) {
  const { batch, leastVariances } = trialMaker(SETTING, 1)(FITS);
  const contenders = ["kasa", "taubin", "geometric", "robust"].map((method) => {
    const columns = fitCircles(batch, { method });
    return {
      name: `cornerfit ${method}`,
      family: method,
      run: inProcess(() => fitCirclesInto(batch, columns, { method })),
    };
  });
  const twin = fitCirclesTwin(batch, "taubin");
  const steps = stepsToAgree(batch, fitCircles(batch).radius);
  const library = inProcess(() => ({ radius: fitByLevenbergMarquardt(batch, steps) }));
  contenders.push(
    { name: "Taubin in JavaScript", family: "taubin", run: inProcess(() => fitCirclesTwin(batch, "taubin", twin)) },
    { name: "ml-levenberg-marquardt, tuned", family: "geometric", run: library, rounds: 2 },
  );
  const [skimage, scipy] = [pythonPeer("scikit-image", "skimage"), pythonPeer("scipy", "scipy")];
  const others = [
    [native, { name: "Taubin in C, -O3 -march=native", family: "taubin", run: () => native.run("taubin", batch) }],
    [
      skimage,
      { name: `scikit-image ${skimage.version} CircleModel`, family: "kasa", run: () => skimage.run(batch), rounds: 2 },
    ],
    [scipy, { name: `SciPy ${scipy.version} leastsq`, family: "geometric", run: () => scipy.run(batch), rounds: 2 }],
  ];
  const results = takeTurns([
    ...contenders,
    ...others.flatMap(([peer, contender]) => (peer.absent ? [] : [contender])),
  ]);

  const fits = results.map((result) => {
    const ours = results.find(({ family }) => family === result.family);
    checkAgreement(ours, result, 1e-4);
    const squares = result.radius.reduce((sum, radius) => sum + (radius - 1) ** 2, 0);
    return { ...result, ours, errorOverBound: Math.sqrt(squares / FITS / leastVariances[0]) };
  });
  const titles = ["Taubin in C", "scikit-image", "SciPy"];
  return {
    fits,
    skipped: others.flatMap(([{ absent }], i) => (absent ? [{ title: titles[i], skipped: absent }] : [])),
  };
}
