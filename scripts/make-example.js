// Writes the invented stage, drive, laps and road network of examples/. Run after a build: node scripts/make-example.js
import { writeFileSync } from "node:fs";
import { createNotes } from "cornerfit";
import { driven, fixesOf, moved } from "../bench/drives.js";
import { syntheticRoad } from "../bench/synthetic.js";

const write = (name, lines) => writeFileSync(new URL(`../examples/${name}`, import.meta.url), `${lines.join("\n")}\n`);
/** Metres east and north of 61.9° N, 25.4° E, as a latitude and a longitude. */
const degrees = (x, y) => [(61.9 + y / 111_450).toFixed(7), (25.4 + x / 52_570).toFixed(7)];

const straight = (length, hump = 0) => ({ length, hump });
const left = (radius, turn) => ({ radius, degrees: turn });
const right = (radius, turn) => left(radius, -turn);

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
write("example-stage.csv", ["x,y,z", ...rows]);

const { road } = createNotes({ x, y });
const fixes = fixesOf(road, [...moved(0, 0, 2), ...driven(road)], { hertz: 2, scatter: 0.3, drift: 0.5 });
write(
  "example-drive.log",
  fixes.map((fix) => `{"time":${fix.time.toFixed(1)},"x":${fix.x.toFixed(1)},"y":${fix.y.toFixed(1)}}`),
);

// Two like halves, each of which turns by 180°, close on themselves.
const half = [straight(200), left(25, 120), straight(70), right(45, 60), straight(50), left(35, 120), straight(60)];
const circuit = createNotes(syntheticRoad([...half, ...half], { spacing: 0.5 })).road;
const drivers = [
  { grip: 8, power: 4 },
  { grip: 9.5, power: 3.5 },
  { grip: 9, power: 4.2 },
];
const laps = drivers.flatMap((driver, i) => {
  const [from, to] = [i * circuit.length, (i + 1) * circuit.length + (i === 2 ? 30 : 0)];
  return driven(circuit, { ...driver, from, to, speed: 26 });
});
const logged = fixesOf(circuit, laps, { hertz: 5, scatter: 0.1, drift: 0.3 });
write("example-laps.csv", ["time,lat,lon", ...logged.map((fix) => [fix.time.toFixed(1), ...degrees(fix.x, fix.y)])]);

// Each road is split into ways at its junction, as a map's are.
const SPACING = 8;
const nodes = [];
function waysOf(name, highway, shape, from = { x: 0, y: 0 }, turn = 0) {
  const line = syntheticRoad(shape, { spacing: SPACING, noise: 0.1 });
  const own = line.x.map((east, i) => {
    if (i === 0 && from.id) return from;
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    nodes.push({
      id: nodes.length + 1,
      x: from.x + east * cos - line.y[i] * sin,
      y: from.y + east * sin + line.y[i] * cos,
    });
    return nodes.at(-1);
  });
  const middle = Math.round(300 / SPACING);
  return [own.slice(0, middle + 1), own.slice(middle)].map((part) => ({ name, highway, nodes: part }));
}
const main = waysOf("Valley Road", "primary", [
  straight(400),
  left(300, 40),
  straight(150),
  right(120, 70),
  straight(300),
]);
const ways = [
  ...main,
  ...waysOf("Pass Road", "secondary", [straight(200), ...hairpins], main[1].nodes[0], Math.PI / 2),
  ...waysOf(
    "Lake Road",
    "tertiary",
    [straight(150), right(60, 50), straight(160), left(80, 90), straight(120)],
    main[1].nodes[4],
    -Math.PI / 2,
  ),
];
write("example-roads.osm", [
  '<osm version="0.6">',
  ...nodes.map((node) => `<node id="${node.id}" lat="${degrees(node.x, node.y).join('" lon="')}"/>`),
  ...ways.map(({ name, highway, nodes: own }, i) => {
    const refs = own.map(({ id }) => `<nd ref="${id}"/>`).join("");
    return `<way id="${i + 1}">${refs}<tag k="highway" v="${highway}"/><tag k="name" v="${name}"/></way>`;
  }),
  "</osm>",
]);
