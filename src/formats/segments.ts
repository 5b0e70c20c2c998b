import { metresBetween } from "../driveline/projection.js";
import { checkTrackCount } from "./limits.js";
import type { Recording } from "./recording.js";

/** A segment that starts this near the end of the one before carries on from it, as after a stop. */
const JOIN_METRES = 20;

function metresApart(a: Recording, i: number, b: Recording, j: number): number {
  if (a.coordinates === "degrees") return metresBetween(a.y[i], a.x[i], b.y[j], b.x[j]);
  return Math.hypot(b.x[j] - a.x[i], b.y[j] - a.y[i]);
}

/** Whether the step from `part` to `next` is like the one before it, as when a logger marks a lap at speed. */
function keepsPace(part: Recording, next: Recording, jump: number): boolean {
  const last = part.length - 1;
  const pause = next.time[0] - part.time[last];
  if (!(pause >= 0 && pause <= 2 * (part.time[last] - part.time[last - 1]))) return false;
  return jump <= JOIN_METRES + 2 * metresApart(part, last - 1, part, last);
}

/** The segments of one track, joined where they carry on. Where road is missing between two, a new part begins. */
export function joinSegments(segments: readonly Recording[], name: string | undefined): Recording[] {
  const parts: Recording[] = [];
  for (const segment of segments) {
    if (segment.length === 0) continue;
    const part = parts.at(-1);
    if (part) {
      const jump = metresApart(part, part.length - 1, segment, 0);
      if (jump <= JOIN_METRES || keepsPace(part, segment, jump)) {
        const { x, y, z, time, accuracy } = segment;
        for (let i = 0; i < x.length; i++) part.add(x[i], y[i], z[i], time[i], accuracy[i]);
        continue;
      }
      const message = `The recording resumes ${jump.toFixed(0)} m from where it broke off, so this part is a track of its own.`;
      segment.warnings.push({ code: "track-split", message });
    }
    checkTrackCount(parts.push(segment));
  }
  parts.forEach((part, i) => {
    part.name = name && parts.length > 1 ? `${name} (part ${i + 1})` : name;
  });
  return parts;
}
