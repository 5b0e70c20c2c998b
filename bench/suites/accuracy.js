// The fits' bias and error come from `cornerfit bench`.
import { fitCircle3d, fitCircles } from "cornerfit";
import { trialMaker } from "../../build/src/geometry/benchmark-trials.js";
import { coverage } from "../coverage.js";
import { nistError, nistPairs, turnedPair } from "../nist.js";
import { hasRealData, NO_REAL_DATA } from "../real-data.js";
import { rounded } from "../timing.js";

const TRIALS = 5000;
const percent = (share) => rounded(100 * share);
const settingOf = ([points, degrees, noise, outliers]) => ({ points, degrees, noise, outliers });

function coverageTable() {
  const settings = [
    [4, 180, 0.01, 0],
    [6, 90, 0.005, 0],
    [32, 20, 0.002, 0],
    [32, 90, 0.05, 0],
    [200, 340, 0.1, 0],
    [10, 180, 0.01, 0.2],
    [32, 180, 0.01, 0.3],
    [100, 300, 0.01, 0.4],
  ];
  const rows = settings.map(settingOf).map((setting) => {
    const methods = setting.outliers > 0 ? ["robust"] : ["geometric", "kasa", "robust"];
    return {
      ...setting,
      ...Object.fromEntries(methods.map((method) => [method, percent(coverage(setting, { method }, TRIALS).radius)])),
    };
  });
  return { title: `Per cent of 95% intervals that hold the radius (${TRIALS} trials)`, rows };
}

function robustTable() {
  const settings = [
    [12, 180, 0.002, 0.3],
    [32, 180, 0.002, 0.1],
    [32, 180, 0.002, 0.3],
    [32, 180, 0.002, 0.45],
    [100, 90, 0.002, 0.65],
    [100, 180, 0.002, 0.65],
  ];
  const rows = settings.map(settingOf).map((setting) => {
    const { batch } = trialMaker(setting, 1)(TRIALS);
    const found = ({ radius }) => percent(radius.filter((value) => Math.abs(value - 1) < 0.02).length / TRIALS);
    return {
      ...setting,
      robust: found(fitCircles(batch, { method: "robust" })),
      "tolerance 0.03": found(fitCircles(batch, { tolerance: 0.03 })),
    };
  });
  return { title: `Per cent of robust fits within 2% of the radius (${TRIALS} trials)`, rows };
}

function nistTable() {
  const title = "fitCircle3d against NIST's reference fits: centre, normal and radius";
  if (!hasRealData) return { title, skipped: NO_REAL_DATA };
  const pairs = nistPairs();
  const planes = { "as published": pairs, turned: pairs.map((pair, i) => turnedPair(pair, [i + 1, 2 * i, 3 * i])) };
  const rows = Object.entries(planes).map(([plane, each]) => {
    const errors = each.map((pair) => nistError(fitCircle3d(pair.points), pair));
    return { plane, pairs: errors.length, "largest difference": rounded(Math.max(...errors), 2), target: 1e-9 };
  });
  return { title, rows };
}

export default function accuracy() {
  return [coverageTable(), robustTable(), nistTable()];
}
