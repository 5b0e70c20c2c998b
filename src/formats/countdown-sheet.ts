import { formatClock } from "../codriver/clock.js";
import type { CountdownEvent } from "../codriver/procedure.js";
import type { StagedCountdownTest } from "../codriver/schedule.js";
import { textTable } from "./plain-text.js";

const HEADINGS = ["Clock", "Epoch (s)", "Event", "Spoken"];

/** A start procedure that was run. */
export interface Start {
  schedule: StagedCountdownTest;
  /** The epoch at which the start was first due. */
  due: number;
  state: string;
  penalty: number;
  events: (CountdownEvent & { clock: string; spoken: string })[];
}

function described({ type, value = 0 }: CountdownEvent, schedule: StagedCountdownTest): string {
  if (type === "rescheduled") return `rescheduled to ${formatClock(schedule.getWallClockTime(value))}`;
  if (type === "falseStart") return `false start, ${value} s penalty`;
  return type === "finished" ? "finished without a start" : type;
}

export function writeStartSheet({ schedule, due, events }: Start): string {
  const [now, start] = [0, due].map((epoch) => formatClock(schedule.getWallClockTime(epoch)));
  const rows = events.map((event) => {
    return [event.clock, Math.abs(event.epoch).toFixed(1), described(event, schedule), event.spoken];
  });
  return `It is ${now}, and the start is at ${start}.\n\n${textTable(HEADINGS, rows, [0, 2, 3])}`;
}
