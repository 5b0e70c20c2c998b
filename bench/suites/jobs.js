import { inScratchFolder } from "../batch-command.js";
import { batchJobs } from "../batch-jobs.js";
import { absenceOf } from "../peers/readers.js";
import { RUNS, rangeOf } from "../timing.js";

async function measure(folder) {
  const jobs = (await batchJobs(folder)).map((job) => ({ ...job, own: [], theirs: [] }));
  for (let run = 0; run < RUNS; run++) {
    for (const job of jobs) {
      const { cpuSeconds, kilometres } = job.run();
      job.kilometres = kilometres;
      job.own.push(cpuSeconds);
      if (!job.peer.absent) job.theirs.push(await job.peer.cpuSeconds());
    }
  }
  return jobs;
}

function chartOf(jobs) {
  const dots = (side) => jobs.flatMap((job, i) => job[side].map((seconds) => [i, seconds]));
  return {
    title: "Whole batches, with a dot for each run: lower is better",
    x: { label: "input, and the peer that reads it", names: jobs.map(({ label, peer }) => `${label}, ${peer.name}`) },
    y: { label: "CPU seconds", isLog: true },
    series: [
      { name: "cornerfit reads, analyses and writes", color: 0, dots: dots("own") },
      { name: "the peer only reads", color: 1, dots: dots("theirs") },
    ],
  };
}

export default async function jobs() {
  const measured = await inScratchFolder(measure);
  const rows = measured.map(({ name, kilometres, own, theirs, peer }) => ({
    job: name,
    "CPU seconds": rangeOf(own),
    "km per CPU second": rangeOf(own.map((seconds) => kilometres / seconds)),
    peer: peer.name,
    "its CPU seconds": peer.absent ?? rangeOf(theirs),
    "time over the peer's": peer.absent ? "" : rangeOf(own.map((seconds, run) => seconds / theirs[run])),
  }));
  const title = "cornerfit batch to Parquet with one job, beside a peer that only reads the input";
  const skipped = absenceOf("osmium");
  return [{ title, rows, chart: chartOf(measured) }, ...(skipped ? [{ title: "Curves from PBF", skipped }] : [])];
}
