// A country's worth of roads: copies of Andorra side by side. CORNERFIT_COPIES=1000 gives 70 million nodes.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { loadTracks } from "cornerfit/node";
import { inScratchFolder, targetsTable, timeBatch } from "../batch-command.js";
import { dataPath, hasRealData, NO_REAL_DATA } from "../real-data.js";
import { rounded } from "../timing.js";

const TITLE = "cornerfit batch --rows curves, from copies of Andorra in one PBF to GeoParquet";
const COPIES = Number(process.env.CORNERFIT_COPIES ?? 50);

async function measure(folder) {
  const roads = (await loadTracks(dataPath("networks/andorra.osm.pbf"))).length;
  const run = (copies, jobsList) => {
    const input = join(folder, `${copies}.osm.pbf`);
    execFileSync(process.execPath, [dataPath("../tools/tile-network.mjs"), copies, input]);
    // Beyond this many, copies lie further south, where a few ways join otherwise.
    const tracks = copies <= 170 ? roads * copies : undefined;
    return jobsList.map((jobs) => ({
      copies,
      jobs,
      ...timeBatch(input, join(folder, "curves.parquet"), tracks, ["--rows", "curves", "--jobs", jobs]),
    }));
  };
  const [[tenth], [one, two]] = [run(Math.ceil(COPIES / 10), [2]), run(COPIES, [1, 2])];
  const rows = [tenth, one, two].map(({ copies, jobs, kilometres, seconds, cpuSeconds, peakMegabytes }) => ({
    copies,
    jobs,
    km: Math.round(kilometres),
    seconds: rounded(seconds),
    "CPU seconds": rounded(cpuSeconds),
    "peak MB": Math.round(peakMegabytes),
  }));
  const targets = [
    ["ten times the copies takes", two.seconds / tenth.seconds, "at most", 11],
    ["two jobs are as fast as one, times", one.seconds / two.seconds, "at least", 1.7],
    ["peak memory with two jobs, MB", two.peakMegabytes, "at most", 1500],
  ];
  return [{ title: TITLE, rows }, targetsTable(targets)];
}

export default () => (hasRealData ? inScratchFolder(measure) : [{ title: TITLE, skipped: NO_REAL_DATA }]);
