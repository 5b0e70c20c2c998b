import { measureCorners, toBatch } from "cornerfit";
import { randomCorner, seededRandom } from "../synthetic.js";
import { race, rounded } from "../timing.js";
import { measureCornersTwin } from "../twins/measure-corners.js";

const POINTS_PER_BATCH = 160_000;

export default function measure() {
  const rows = [8, 32, 128].map((points) => {
    const random = seededRandom(points);
    const count = POINTS_PER_BATCH / points;
    const batch = toBatch(Array.from({ length: count }, () => randomCorner(random, points)));
    const { wasm, twin } = race(
      { wasm: () => measureCorners(batch), twin: () => measureCornersTwin(batch) },
      { isBestCase: true },
    );
    return {
      points,
      "measureCorners ns": rounded(wasm / count),
      "twin ns": rounded(twin / count),
      speedup: rounded(twin / wasm),
      target: points === 32 ? 1.5 : null,
    };
  });
  return [{ title: "measureCorners against its JavaScript twin, per corner, best case", rows }];
}
