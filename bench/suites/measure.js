import { measureCorners, measureCornersInto, toBatch } from "cornerfit";
import { randomCorner, seededRandom } from "../synthetic.js";
import { race, rounded } from "../timing.js";
import { measureCornersTwin } from "../twins/measure-corners.js";

const POINTS_PER_BATCH = 160_000;

function cornersOf(points) {
  const random = seededRandom(points);
  return toBatch(Array.from({ length: POINTS_PER_BATCH / points }, () => randomCorner(random, points)));
}

function row(points, columns, contenders, target = null) {
  const { ours, theirs } = race(contenders, { isBestCase: true });
  const each = (time) => rounded((time * points) / POINTS_PER_BATCH);
  return {
    points,
    columns,
    "cornerfit ns": each(ours),
    "other ns": each(theirs),
    speedup: rounded(theirs / ours),
    target,
  };
}

export default function measure() {
  const rows = [8, 32, 128].map((points) => {
    const batch = cornersOf(points);
    const contenders = { ours: () => measureCorners(batch), theirs: () => measureCornersTwin(batch) };
    return row(points, "new", contenders, points === 32 ? 1.5 : null);
  });
  const batch = cornersOf(32);
  const [own, twin] = [measureCorners(batch), measureCornersTwin(batch)];
  rows.push(
    row(32, "reused", { ours: () => measureCornersInto(batch, own), theirs: () => measureCornersTwin(batch, twin) }),
  );
  return [{ title: "measureCorners against its JavaScript twin, per corner, best case", rows }];
}
