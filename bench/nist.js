// NIST's reference pairs for least-squares circles, which lie beside the real stages.
import { readdirSync, readFileSync } from "node:fs";
import { dataPath } from "./real-data.js";

const numbersIn = (file) => readFileSync(dataPath("nist", file), "utf8").trim().split(/\s+/).map(Number);

/** Each pair as `{name, points, center, radius}`, with the coordinate along the circle's normal left out. */
export function nistPairs() {
  const names = readdirSync(dataPath("nist")).flatMap((file) => /^(.*)\.ds$/.exec(file)?.[1] ?? []);
  return names.map((name) => {
    const [count, ...values] = numbersIn(`${name}.ds`);
    const fit = numbersIn(`${name}.fit`);
    const axes = [0, 1, 2].filter((axis) => Math.abs(fit[3 + axis]) < 0.5);
    const points = Array.from({ length: count }, (_, i) => axes.map((axis) => values[3 * i + axis]));
    return { name, points, center: axes.map((axis) => fit[axis]), radius: fit[6] / 2 };
  });
}

/** The largest difference of a fit's centre or radius from a pair's. */
export function nistError({ center, radius }, pair) {
  return Math.max(...[center.x - pair.center[0], center.y - pair.center[1], radius - pair.radius].map(Math.abs));
}
