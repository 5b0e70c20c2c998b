import { invalidOption } from "../errors.js";
import { checkOptionNames, type OptionNames } from "../options.js";

/** How early the calls come. */
export interface CallTiming {
  /** Seconds from the end of a call to its corner, from 0 to 20. Default 2. */
  lead?: number;
  /** Words a minute at which the voice speaks, from 30 to 1,000. Default 200. */
  rate?: number;
}

export interface CodriverOptions extends CallTiming {
  /** Begin with the staged countdown: to a whole minute of the positions' clock, or this many seconds long. */
  countdown?: boolean | number;
  /** Also announce the finish, leaving the road, going the wrong way and a lost position. */
  announce?: boolean;
  /** Metres along the road at which the car is expected first. It decides between passes of one place. Default 0. */
  start?: number;
  /** With `false`, the calls end with the road, even where that closes on itself. */
  circuit?: boolean;
  /** For a program that knows when its voice is busy. Without it, each call is taken to last as `rate` says. */
  isSpeaking?(): boolean;
}

export const DEFAULT_TIMING: Required<CallTiming> = { lead: 2, rate: 200 };
export const TIMING_OPTIONS: OptionNames<CallTiming> = { lead: true, rate: true };
const OPTIONS: OptionNames<CodriverOptions> = {
  ...TIMING_OPTIONS,
  countdown: true,
  announce: true,
  start: true,
  circuit: true,
  isSpeaking: true,
};

const isWithin = (value: unknown, least: number, most: number): boolean =>
  typeof value === "number" && value >= least && value <= most;

export function checkCodriverOptions(options: CodriverOptions, names: object = OPTIONS): void {
  checkOptionNames(options, names);
  const { lead, rate, countdown, announce, start, circuit, isSpeaking } = options;
  const rules: Record<keyof CodriverOptions, [rule: string, holds: boolean]> = {
    lead: ["from 0 to 20 seconds", isWithin(lead, 0, 20)],
    rate: ["from 30 to 1,000 words a minute", isWithin(rate, 30, 1000)],
    countdown: [
      "true, false or from 0 to 3,600 seconds",
      typeof countdown === "boolean" || isWithin(countdown, 0, 3600),
    ],
    announce: ["true or false", typeof announce === "boolean"],
    start: ["0 metres or more", isWithin(start, 0, Number.MAX_VALUE)],
    circuit: ["true or false", typeof circuit === "boolean"],
    isSpeaking: ["a function", typeof isSpeaking === "function"],
  };
  for (const name of Object.keys(rules) as (keyof CodriverOptions)[]) {
    const [rule, holds] = rules[name];
    if (options[name] !== undefined && !holds) throw invalidOption(name, rule, options[name]);
  }
}
