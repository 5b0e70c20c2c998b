import { invalidOption } from "../errors.js";
import { checkOptionNames, pickOptions } from "../options.js";

export interface CountdownSettings {
  /** Seconds before the start at which to warn. Default 60, 30, 15 and 10. */
  warningTimes: readonly number[];
  /** Seconds before the start at which the car must be staged. Default 10. */
  stagingCheckTime: number;
  /** A staged car is from 0 to this many metres before the line. Default 1. */
  stagingDistance: number;
  /** A staged car is slower than this, in m/s. Default 0.08. */
  stagingSpeed: number;
  /** The first number of the spoken count. Default 5. */
  countFrom: number;
  /** Default 3. */
  maxReschedules: number;
  /** How far one reschedule moves the start. Default 1. */
  slotSizeMinutes: number;
  /** Seconds. Default 10. */
  falseStartPenalty: number;
}

const DEFAULTS: CountdownSettings = {
  warningTimes: [60, 30, 15, 10],
  stagingCheckTime: 10,
  stagingDistance: 1,
  stagingSpeed: 0.08,
  countFrom: 5,
  maxReschedules: 3,
  slotSizeMinutes: 1,
  falseStartPenalty: 10,
};

const isPositive = (value: number): boolean => Number.isFinite(value) && value > 0;
const isWhole = (value: number): boolean => Number.isInteger(value) && value >= 0;

/** The defaults with `given` laid over them, checked. Warning times come out once each, the earliest warning first. */
export function countdownSettings(given: Partial<CountdownSettings>): CountdownSettings {
  checkOptionNames(given, DEFAULTS);
  const settings: CountdownSettings = { ...DEFAULTS, ...pickOptions(given, DEFAULTS) };
  const { warningTimes, stagingCheckTime, countFrom, falseStartPenalty } = settings;
  const rules: Record<keyof CountdownSettings, [rule: string, holds: boolean]> = {
    warningTimes: ["a list of seconds above 0", Array.isArray(warningTimes) && warningTimes.every(isPositive)],
    stagingCheckTime: ["more than 0", isPositive(stagingCheckTime)],
    stagingDistance: ["more than 0", isPositive(settings.stagingDistance)],
    stagingSpeed: ["more than 0", isPositive(settings.stagingSpeed)],
    countFrom: ["a whole number up to stagingCheckTime", isWhole(countFrom) && countFrom <= stagingCheckTime],
    maxReschedules: ["a whole number", isWhole(settings.maxReschedules)],
    slotSizeMinutes: ["more than 0", isPositive(settings.slotSizeMinutes)],
    falseStartPenalty: ["0 or more", falseStartPenalty === 0 || isPositive(falseStartPenalty)],
  };
  for (const name of Object.keys(settings) as (keyof CountdownSettings)[]) {
    const [rule, holds] = rules[name];
    if (!holds) throw invalidOption(name, rule, settings[name]);
  }
  return { ...settings, warningTimes: [...new Set(warningTimes)].sort((a, b) => b - a) };
}
