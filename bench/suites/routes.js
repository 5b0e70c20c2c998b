// Andorra's routes by cornerfit's figures, and by the method of adamfranco/curvature on the same nodes.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fromGeographic } from "cornerfit/formats";
import { writeBatch } from "cornerfit/node";
import { inScratchFolder } from "../batch-command.js";
import { dataPath, hasRealData, NO_REAL_DATA } from "../real-data.js";
import { rounded } from "../timing.js";

const TITLE = "Andorra's routes of over 2 km, ranked by cornerfit and by length weighted by three-point radii";
/** That method's weight for a step of under each radius. A step has the smaller radius of its two ends. */
const WEIGHTS = [
  [30, 2],
  [60, 1.6],
  [100, 1.3],
  [175, 1],
];

function weightedLength(positions) {
  const { x, y } = fromGeographic({ lon: positions.map(([lon]) => lon), lat: positions.map(([, lat]) => lat) });
  const apart = (i, j) => Math.hypot(x[j] - x[i], y[j] - y[i]);
  const radiusAt = (i) => {
    const cross = (x[i] - x[i - 1]) * (y[i + 1] - y[i]) - (y[i] - y[i - 1]) * (x[i + 1] - x[i]);
    return (apart(i - 1, i) * apart(i, i + 1) * apart(i - 1, i + 1)) / (2 * Math.abs(cross)) || Infinity;
  };
  let sum = 0;
  for (let i = 1; i < x.length; i++)
    sum += apart(i - 1, i) * (WEIGHTS.find(([most]) => Math.min(radiusAt(i - 1), radiusAt(i)) < most)?.[1] ?? 0);
  return sum;
}

function agreement(routes, own, theirs) {
  const [a, b] = [own, theirs].map((score) => routes.toSorted((one, other) => score(other) - score(one)));
  const squares = a.reduce((sum, route, rank) => sum + (rank - b.indexOf(route)) ** 2, 0);
  return {
    routes: routes.length,
    "Spearman's correlation": rounded(1 - (6 * squares) / (routes.length ** 3 - routes.length), 2),
    "shared of the top ten": a.slice(0, 10).filter((route) => b.indexOf(route) < 10).length,
    first: `${a[0].route}; ${b[0].route}`,
  };
}

async function compare(folder) {
  const output = join(folder, "routes.jsonl");
  await writeBatch(dataPath("networks/andorra.osm.pbf"), output, { rows: "routes", jobs: 1 });
  const routes = readFileSync(output, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ length }) => length > 2000);
  const total = ({ geometry }) => geometry.coordinates.reduce((sum, line) => sum + weightedLength(line), 0);
  const rows = [
    {
      ranking: "curviness; weighted length a km",
      ...agreement(
        routes,
        (route) => route.curviness,
        (route) => total(route) / route.length,
      ),
    },
    {
      ranking: "length in classes D to F; weighted length",
      ...agreement(routes, (route) => route.lengthD + route.lengthE + route.lengthF, total),
    },
  ];
  return [{ title: TITLE, rows }];
}

export default () => (hasRealData ? inScratchFolder(compare) : [{ title: TITLE, skipped: NO_REAL_DATA }]);
