// Bundled in a project that has installed the package, then run both in a page and in a Web Worker.
import { analyzeDriveline } from "cornerfit";
import { writeJson } from "cornerfit/formats";

// Eastward for 200 m, a quarter circle of radius 40 m to the left, then northward.
const line = { x: [], y: [] };
for (let along = -200; along < 260; along += 2) {
  const angle = Math.min(Math.max(along / 40, 0), Math.PI / 2);
  line.x.push(Math.min(along, 0) + 40 * Math.sin(angle));
  line.y.push(40 - 40 * Math.cos(angle) + Math.max(along - 20 * Math.PI, 0));
}
const json = writeJson([analyzeDriveline(line)]);
if (typeof document === "undefined") postMessage(json);
else globalThis.analysis = json;
