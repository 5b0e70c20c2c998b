// CORNERFIT_OTHER=../other-checkout npm run bench -- compare
import { toBatch } from "cornerfit";
import { inScratchFolder } from "../batch-command.js";
import { randomStage } from "../batch-inputs.js";
import { batchJobs } from "../batch-jobs.js";
import { checkout, startTimes } from "../checkout.js";
import { randomArc, randomCorner, seededRandom } from "../synthetic.js";
import { RUNS, race, rounded } from "../timing.js";

const TITLE = "This checkout beside another, best case";

const row = (work, [own, other]) => ({
  work,
  ms: rounded(own),
  "the other's": rounded(other),
  "time over the other's": rounded(own / other),
});

function libraryJobs() {
  const random = seededRandom(32);
  const [arcs, corners] = [randomArc, randomCorner].map((make) =>
    toBatch(Array.from({ length: 2000 }, () => make(random, 32))),
  );
  const stage = Object.fromEntries(
    Object.entries(randomStage(1, 5000)).map(([name, values]) => [name, Float64Array.from(values)]),
  );
  const text = (line) => Array.from(stage.x, (x, i) => line(x, stage.y[i])).join("\n");
  const csv = Buffer.from(`x,y\n${text((x, y) => `${x},${y}`)}`);
  const fixes = text((x, y) => `<trkpt lat="${(y / 1e5 + 9).toFixed(7)}" lon="${(x / 1e5 + 9).toFixed(7)}"/>`);
  const gpx = Buffer.from(`<gpx><trk><trkseg>${fixes}</trkseg></trk></gpx>`);
  const points = Array.from(arcs.x.subarray(0, 32), (x, i) => [x, arcs.y[i]]);
  return {
    "fitCircle, 1,000 calls": ({ fitCircle }) => {
      for (let call = 0; call < 1000; call++) fitCircle(points, { method: "taubin" });
    },
    "fitCircles, taubin": ({ fitCircles }) => fitCircles(arcs, { method: "taubin" }),
    "fitCircles, robust": ({ fitCircles }) => fitCircles(arcs, { method: "robust" }),
    measureCorners: ({ measureCorners }) => measureCorners(corners),
    "analyzeDriveline, 10 km": ({ analyzeDriveline }) => analyzeDriveline(stage),
    "measureCurves, 10 km": ({ measureCurves }) => measureCurves(stage),
    "readTracks, CSV": ({ readTracks }) => readTracks(csv),
    "readTracks, GPX": ({ readTracks }) => readTracks(gpx),
  };
}

async function libraryRows(both) {
  const [own, other] = await Promise.all(
    both.map(async ({ load }) => ({ ...(await load(".")), ...(await load("./formats")) })),
  );
  return Object.entries(libraryJobs()).map(([work, run]) => {
    const times = race({ own: () => run(own), other: () => run(other) }, { isBestCase: true });
    return row(work, [times.own / 1e6, times.other / 1e6]);
  });
}

async function batchRows(both, folder) {
  return (await batchJobs(folder)).map((job) => {
    const runs = Array.from({ length: RUNS }, () => both.map(({ command }) => job.run(command).cpuSeconds));
    return row(
      `${job.name}, CPU time`,
      both.map((_, i) => 1000 * Math.min(...runs.map((times) => times[i]))),
    );
  });
}

export default async function compare() {
  if (!process.env.CORNERFIT_OTHER) return [{ title: TITLE, skipped: "CORNERFIT_OTHER names no built checkout" }];
  const both = [checkout(), checkout(process.env.CORNERFIT_OTHER)];
  const startRows = Object.keys(both[0].starts).map((work) =>
    row(`${work}, beyond Node's start`, startTimes(both.map(({ starts }) => starts[work])).beyond),
  );
  const rows = [
    ...startRows,
    ...(await libraryRows(both)),
    ...(await inScratchFolder((folder) => batchRows(both, folder))),
  ];
  return [{ title: TITLE, rows }];
}
