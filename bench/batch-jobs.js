// The batches that users wait for, each with a peer that reads the same input.
import { join } from "node:path";
import { timeBatch } from "./batch-command.js";
import { Stages } from "./batch-inputs.js";
import { writeExtract } from "./network-inputs.js";
import { absenceOf, duckdbReader, gpsbabelReader, osmiumReader } from "./peers/readers.js";

const WAYS = 16_000;
const WAYS_PER_ROAD = 4;

/** Writes the inputs into `folder`. A job's `run` takes the path of a command, and uses one worker. */
export async function batchJobs(folder) {
  const stagesOf = (copies) => new Stages(folder, { distinct: 100, copies, points: 2000 });
  const job = (name, label, input, tracks, peer, flags = []) => ({
    name,
    label,
    peer,
    run: (command) => timeBatch(input, join(folder, "rows.parquet"), tracks, ["--jobs", 1, ...flags], command),
  });
  async function tableJob(name, label, stages, file, options) {
    const input = await stages.table(file, options);
    return job(
      name,
      label,
      input,
      stages.tracks,
      duckdbReader(input, ["length(track_id)", "x", "y", "z", "time"], stages.points),
    );
  }

  const files = stagesOf(10);
  const [gpx, recce] = [files.files("gpx"), files.files()];
  const recceReader = duckdbReader(join(recce, "*.jsonl"), ["pos.x", "pos.y", "pos.z", "ts"], files.points);
  const jobs = [
    await tableJob(
      "Notes from Parquet, 10 million rows",
      "Parquet",
      stagesOf(50),
      "points.parquet",
      "COMPRESSION snappy",
    ),
    await tableJob("Notes from CSV, 5 million rows", "CSV", stagesOf(25), "points.csv"),
    job("Notes from 1,000 recce files", "Recce", recce, files.tracks, recceReader),
    job("Notes from 1,000 GPX files", "GPX", gpx, files.tracks, gpsbabelReader(gpx)),
  ];
  // Osmium also writes the extract.
  if (absenceOf("osmium")) return jobs;
  const extract = writeExtract(join(folder, "ways.osm.pbf"), WAYS);
  const name = `Curves from PBF, ${WAYS.toLocaleString("en")} ways`;
  return [...jobs, job(name, "PBF", extract, WAYS / WAYS_PER_ROAD, osmiumReader(extract), ["--rows", "curves"])];
}
