// Writes an invented hill climb and a drive up it into examples/. Run after a build: node scripts/make-example.js
import { writeFileSync } from "node:fs";
import { createNotes } from "cornerfit";
import { driven, fixesOf, moved } from "../bench/drives.js";
import { syntheticRoad } from "../bench/synthetic.js";

const straight = (length, hump = 0) => ({ length, hump });
const left = (radius, degrees) => ({ radius, degrees });
const right = (radius, degrees) => ({ radius, degrees: -degrees });

const valley = [
  ...[straight(120), left(110, 35), straight(30), right(60, 60), straight(70), straight(60, 1.4), straight(60)],
  ...[left(70, 45), left(28, 70), straight(14), right(40, 75), straight(110), right(170, 22), straight(260)],
];
const hairpins = [
  ...[left(9, 170), straight(150), right(90, 20), straight(30), right(8, 165), straight(90), left(45, 40)],
  ...[straight(60), left(11, 150), straight(50), right(24, 55), right(65, 45), straight(80)],
];
const ridge = [
  ...[left(10, 90), straight(90), straight(44, 1.6), straight(70), right(55, 50), straight(12), left(50, 55)],
  ...[straight(120), straight(56, 1.3), left(22, 80), straight(60), right(85, 95), straight(140)],
];

// The gradient changes a little with each piece, so that only the humps are crests.
const pieces = [...valley, ...hairpins, ...ridge].map((piece, i, all) => ({
  ...piece,
  slope: 0.08 * Math.sin((Math.PI * i) / all.length),
}));
const { x, y, z } = syntheticRoad(pieces, { spacing: 2.5, noise: 0.01 });
const rows = x.map((_, i) => [x[i], y[i], 400 + z[i]].map((value) => value.toFixed(2)).join(","));
writeFileSync(new URL("../examples/example-stage.csv", import.meta.url), `x,y,z\n${rows.join("\n")}\n`);

const { road } = createNotes({ x, y });
const fixes = fixesOf(road, [...moved(0, 0, 2), ...driven(road)], { hertz: 2, scatter: 0.3, drift: 0.5 });
const lines = fixes.map((fix) => `{"time":${fix.time.toFixed(1)},"x":${fix.x.toFixed(1)},"y":${fix.y.toFixed(1)}}\n`);
writeFileSync(new URL("../examples/example-drive.log", import.meta.url), lines.join(""));
