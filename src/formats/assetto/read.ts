// Assetto Corsa's fast_lane.ai: four integers, then each point's x, y, z, distance and index, little-endian with y up.

import { checkPointCount } from "../../driveline/driveline.js";
import { CornerfitError, invalidFile } from "../../errors.js";
import { type Reader, Recording } from "../recording.js";

const HEAD_BYTES = 16;
const POINT_BYTES = 20;

export const read: Reader = (content) => {
  const { buffer, byteOffset, byteLength } = content as Uint8Array;
  const view = new DataView(buffer, byteOffset, byteLength);
  const count = byteLength < HEAD_BYTES ? 0 : view.getUint32(4, true);
  checkPointCount(count);
  if (byteLength < HEAD_BYTES + count * POINT_BYTES) {
    const whole = Math.max(0, Math.floor((byteLength - HEAD_BYTES) / POINT_BYTES));
    throw invalidFile(`This Assetto Corsa line is cut off after ${whole} of its ${count} points.`);
  }
  const recording = new Recording("metres");
  const distances: number[] = [];
  for (let i = 0; i < count; i++) {
    const [x, y, z, distance] = [0, 4, 8, 12].map((at) => view.getFloat32(HEAD_BYTES + i * POINT_BYTES + at, true));
    if (!Number.isFinite(x + y + z))
      throw new CornerfitError("non-finite", `point ${i + 1}: its place must be finite.`);
    recording.add(x, y, z);
    distances.push(distance);
  }
  // Some editors leave the distances at 0.
  const isMeasured = distances[count - 1] > 0 && distances.every((distance, i) => distance >= (distances[i - 1] ?? 0));
  return [Object.assign(recording, { axes: "x,-z,y" }, isMeasured && { odometer: { distances } })];
};
