import { join } from "node:path";
import { inScratchFolder, targetsTable, timeBatch } from "../batch-command.js";
import { Stages } from "../batch-inputs.js";
import { rounded } from "../timing.js";

const ROUNDS = 2;

const runBatch = (stages, input, extension, jobs) =>
  timeBatch(input, join(stages.folder, `notes.${extension}`), stages.tracks, ["--jobs", jobs]);

async function throughput(folder) {
  const stages = new Stages(folder, { distinct: 100, copies: 50, points: 2000 });
  const inputs = {
    "JSON Lines files": stages.files(),
    "Snappy Parquet": await stages.table("snappy.parquet", "COMPRESSION snappy"),
    "Zstandard Parquet": await stages.table("zstd.parquet", "COMPRESSION zstd"),
  };
  // The first three make the ratios. They take turns, so that a busy moment hits them alike, and the best run counts.
  const cases = [
    ["JSON Lines files", "parquet", 1],
    ["JSON Lines files", "parquet", 2],
    ["Snappy Parquet", "parquet", 1],
    ["Snappy Parquet", "parquet", 2],
    ["Snappy Parquet", "jsonl", 1],
    ["Snappy Parquet", "csv", 1],
    ["Zstandard Parquet", "parquet", 1],
  ];
  const best = [];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, [input, output, jobs]] of cases.slice(0, round === 0 ? undefined : 3).entries()) {
      const run = runBatch(stages, inputs[input], output, jobs);
      if (!(best[i]?.seconds < run.seconds)) best[i] = run;
    }
  }
  const rows = cases.map(([input, output, jobs], i) => ({
    input,
    output,
    jobs,
    seconds: rounded(best[i].seconds),
    "CPU seconds": rounded(best[i].cpuSeconds),
    "main thread busy": `${Math.round((100 * best[i].mainThreadSeconds) / best[i].seconds)}%`,
    "million points/s": rounded(stages.points / 1e6 / best[i].seconds),
    "km per CPU second": rounded(best[i].kilometres / best[i].cpuSeconds),
  }));
  const table = { title: `cornerfit batch on ${stages.tracks} stages of 4 km, a point every 2 m`, rows };
  return { table, twoJobs: best[0].seconds / best[1].seconds, parquet: best[0].seconds / best[2].seconds };
}

async function memory(folder) {
  const rows = [];
  for (const copies of [10, 100]) {
    const stages = new Stages(join(folder, String(copies)), { distinct: 1000, copies, points: 200 });
    const input = await stages.table("points.parquet");
    for (const output of ["parquet", "jsonl"]) {
      const { seconds, peakMegabytes } = runBatch(stages, input, output, 2);
      rows.push({ tracks: stages.tracks, output, seconds: rounded(seconds), "peak MB": Math.round(peakMegabytes) });
    }
  }
  const peaks = rows.map((row) => row["peak MB"]);
  const table = { title: "Peak memory with two jobs, on Parquet tables of 200 points a track", rows };
  return { table, peak: Math.max(...peaks), growth: Math.max(peaks[2] / peaks[0], peaks[3] / peaks[1]) };
}

export default async function batch() {
  const speed = await inScratchFolder(throughput);
  const size = await inScratchFolder(memory);
  const targets = [
    ["two jobs over one, on JSON Lines", speed.twoJobs, "at least", 1.6],
    ["Snappy Parquet over JSON Lines", speed.parquet, "at least", 5],
    ["peak memory, MB", size.peak, "at most", 500],
    ["peak memory, 100,000 tracks over 10,000", size.growth, "at most", 1.25],
  ];
  return [speed.table, size.table, targetsTable(targets)];
}
