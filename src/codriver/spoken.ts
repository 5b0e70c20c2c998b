import { invalidArgument } from "../errors.js";
import { loadStyle, type StyleChoice } from "../notes/style.js";
import type { Style } from "../notes/style-schema.js";
import { checkOptionNames } from "../options.js";
import type { CountdownEvent } from "./procedure.js";
import type { CodriverStatus } from "./tracker.js";

/** For the system notes that a style may leave out. */
const ENGLISH = {
  seconds: "seconds",
  falseStart: "false start",
  rescheduled: "our start has moved",
  noStart: "we have missed our start",
  offRoad: "off the route, no notes",
  wrongWay: "wrong way",
  lost: "position lost, no notes",
};

/** What the co-driver says at a countdown event, from the style's system notes; empty for a silent event. */
export function countdownLine(event: CountdownEvent, options: { style?: StyleChoice } = {}): string {
  checkOptionNames(options, { style: true });
  if (typeof event?.type !== "string") throw invalidArgument("an event of the countdown", event);
  const { type, value = 0 } = event;
  const system = { ...ENGLISH, ...loadStyle(options.style).system };
  switch (type) {
    case "warning":
      return `${value} ${system.seconds}`;
    case "count":
      return system.countdown.at(-value) ?? String(value);
    case "launched":
      return system.go;
    case "falseStart":
    case "rescheduled":
      return system[type];
    case "finished":
      return system.noStart;
    default:
      return "";
  }
}

const TROUBLES = { "off-road": "offRoad", "wrong-way": "wrongWay", lost: "lost" } as const;

/** What the co-driver says when the calls stop, since a driver would take silence for a straight. */
export function statusLine(status: CodriverStatus, { system }: Style): string {
  if (!Object.hasOwn(TROUBLES, status)) return "";
  const name = TROUBLES[status as keyof typeof TROUBLES];
  return system[name] ?? ENGLISH[name];
}
