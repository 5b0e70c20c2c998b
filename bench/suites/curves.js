import { analyzeDriveline, fitAlignment, measureCurves } from "cornerfit";
import { loadTracks } from "cornerfit/node";
import { mapped, randomDesign, recorded } from "../designs.js";
import { dataPath, hasRealData, NO_REAL_DATA } from "../real-data.js";
import { race, rounded } from "../timing.js";

/** The smallest radius of mountain, rural and highway roads, and the metres between a logger's fixes there. */
const ROADS = [
  [15, 10],
  [80, 18],
  [400, 28],
];
const CURVES = 25;
const logged = (elements, spacing) => recorded(elements, { spacing, noise: 0.5 });
const typed = ({ x, y }) => ({ x: Float64Array.from(x), y: Float64Array.from(y) });
const BEST_CASE = { isBestCase: true };

function speed(input, record) {
  const lines = ROADS.map(([radius, spacing], i) =>
    typed(record(randomDesign(i + 1, CURVES, radius).elements, spacing)),
  );
  const each = (work) => () => lines.map((line) => work(line));
  const times = race({ curves: each(measureCurves), analyze: each(analyzeDriveline) }, BEST_CASE);
  return {
    input,
    "µs/curve": rounded(times.curves / 1000 / (CURVES * ROADS.length)),
    "time over analyzeDriveline's": rounded(times.curves / times.analyze),
    "at most": 10,
  };
}

function scaling(input, linesOf) {
  const [few, many] = [linesOf(1), linesOf(10)].map((lines) => () => lines.map((line) => measureCurves(line)));
  const times = race({ few, many }, BEST_CASE);
  return {
    input,
    ms: rounded(times.few / 1e6),
    "ten times as much costs": rounded(times.many / times.few),
    "at most": 12,
  };
}

const longLog = (times) => [typed(logged(randomDesign(4, 100 * times).elements, 18))];
const ways = (times) => Array.from({ length: 100 * times }, (_, i) => typed(mapped(randomDesign(i, 2).elements)));

/** Curves of two cars match if they turn the same way and their centres lie within a quarter of their length or 15 m. */
async function twoCars() {
  const load = async (car) =>
    measureCurves((await loadTracks(dataPath("passes", `finland-car-${car}.csv`), {}))[0]).curves;
  const [first, second] = [await load(1), await load(2)];
  const apart = ({ center: a }, { center: b }) =>
    111_320 * Math.hypot(a.lat - b.lat, (a.lon - b.lon) * Math.cos((a.lat * Math.PI) / 180));
  const pairs = first.flatMap((a) => {
    const [b] = second.filter(({ direction }) => direction === a.direction).sort((p, q) => apart(a, p) - apart(a, q));
    return apart(a, b) <= Math.max(15, a.length / 4) ? [[a, b]] : [];
  });
  const differences = pairs
    .map(([a, b]) => Math.max(a.radius / b.radius, b.radius / a.radius) - 1)
    .sort((a, b) => a - b);
  const share = (holds) => rounded(pairs.filter(holds).length / pairs.length, 2);
  return {
    curves: `${first.length} and ${second.length}`,
    matched: pairs.length,
    "median difference": rounded(differences[pairs.length >> 1], 2),
    "within 10%": rounded(differences.filter((difference) => difference <= 0.1).length / pairs.length, 2),
    "same class": share(([a, b]) => a.class === b.class),
    "intervals overlap": share(([a, b]) => a.radiusLow <= b.radiusHigh && b.radiusLow <= a.radiusHigh),
  };
}

async function outlines() {
  const load = async (stage) => (await loadTracks(dataPath("stages", stage), {}))[0];
  const lines = await Promise.all(["pikes-peak", "castelletto", "sorland"].map(load));
  const points = lines.reduce((sum, { x }) => sum + x.length, 0);
  return [false, true].map((spirals) => {
    const outline = () => lines.flatMap((line) => fitAlignment(line, { tolerance: 0.25, spirals }).elements);
    const times = race({ outline }, BEST_CASE);
    return { spirals, points, elements: outline().length, "µs/point": rounded(times.outline / 1000 / points) };
  });
}

export default async function curves() {
  return [
    {
      title: "measureCurves on invented roads",
      rows: [speed("logger", logged), speed("mapped", (elements) => mapped(elements))],
    },
    {
      title: "measureCurves by the size of its input",
      rows: [scaling("a log of 100 curves", longLog), scaling("100 ways", ways)],
    },
    {
      title: "The radii of two rally cars on one stage",
      ...(hasRealData ? { rows: [await twoCars()] } : { skipped: NO_REAL_DATA }),
    },
    {
      title: "fitAlignment on three real stages, within 0.25 m",
      ...(hasRealData ? { rows: await outlines() } : { skipped: NO_REAL_DATA }),
    },
  ];
}
