// The corners that the real stages' authors marked, as runs of their recce's points.
import { readFileSync } from "node:fs";
import { drivelinePath, notebookPath, stageNames } from "./real-data.js";

/** A stage may pass one place twice, so a waypoint is sought only this many points ahead of the one before. */
const REACH = 400;

function nearest(points, [x, y, z], from, to) {
  const distances = points.slice(from, to).map((point) => Math.hypot(point.x - x, point.y - y, point.z - z));
  return from + distances.indexOf(Math.min(...distances));
}

function cornersOf(stage) {
  const lines = readFileSync(drivelinePath(stage), "utf8").trim().split("\n");
  const points = lines.map((line) => JSON.parse(line).pos);
  let previous = 0;
  return JSON.parse(readFileSync(notebookPath(stage), "utf8")).pacenotes.map(({ pacenoteWaypoints }) => {
    const position = (type) => pacenoteWaypoints.find(({ waypointType }) => waypointType === type).pos;
    const first = nearest(points, position("cornerStart"), Math.max(0, previous - REACH / 4), previous + REACH);
    previous = first;
    return points.slice(first, nearest(points, position("cornerEnd"), first, first + REACH) + 1);
  });
}

/** Those long enough to split. */
export const realCorners = () => stageNames.flatMap(cornersOf).filter((points) => points.length >= 5);
