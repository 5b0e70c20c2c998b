import { type Command, InvalidArgumentError, Option } from "commander";
import { formatClock } from "../codriver/clock.js";
import { StagedCountdown } from "../codriver/procedure.js";
import { StagedCountdownTest, timeOfDayAt } from "../codriver/schedule.js";
import { simulateStart } from "../codriver/simulate.js";
import { countdownLine } from "../codriver/spoken.js";
import { CornerfitError } from "../errors.js";
import { START_WRITERS } from "../formats/writers.js";
import { readStyle } from "../node/style-file.js";
import { addStyleFlag } from "./analysis-flags.js";
import { parseNumber } from "./input-flags.js";
import { addOutputFlags, chooseFormat, emit, type OutputFlags } from "./output.js";

interface Flags extends OutputFlags {
  timeOfDay: number;
  stageAt: number;
  jumpStart?: number;
  backOut?: number;
  style: string;
}

function parseTimeOfDay(text: string): number {
  const clock = /^([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?$/.exec(text.trim());
  if (clock) return timeOfDayAt(Number(clock[1]) * 3600 + Number(clock[2]) * 60 + Number(clock[3] ?? 0));
  if (text.trim() !== "" && Number(text) >= 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError("It must be HH:MM or HH:MM:SS on the 24-hour clock, or from 0 to 1 (0 is noon).");
}

function parseSeconds(text: string): number {
  const seconds = parseNumber(text);
  if (seconds < 0) throw new InvalidArgumentError("It must be 0 or more.");
  return seconds;
}

/** Before the staging check the car may go where it likes, so an earlier move would show nothing. */
function checkAfterStaging(flag: string, seconds: number | undefined, { settings }: StagedCountdown): void {
  if (seconds === undefined || (seconds > 0 && seconds <= settings.stagingCheckTime)) return;
  const rule = `${flag} must be more than 0 and at most ${settings.stagingCheckTime}, the time of the staging check`;
  throw new CornerfitError("invalid-option", `${rule}; got ${seconds}.`);
}

async function countdown(flags: Flags): Promise<void> {
  const format = chooseFormat(START_WRITERS, flags);
  const style = await readStyle(flags.style);
  const schedule = new StagedCountdownTest({ timeOfDay: flags.timeOfDay });
  const procedure = new StagedCountdown(schedule);
  checkAfterStaging("--jump-start", flags.jumpStart, procedure);
  checkAfterStaging("--back-out", flags.backOut, procedure);
  const due = schedule.scheduledEventTime;
  const script = { stageAt: flags.stageAt, jumpBy: flags.jumpStart, backOutBy: flags.backOut };
  const events = simulateStart(procedure, script).map((event) => ({
    ...event,
    clock: formatClock(schedule.getWallClockTime(event.epoch), "tenths"),
    spoken: countdownLine(event, { style }),
  }));
  const { state, penalty } = procedure;
  await emit(START_WRITERS[format]({ schedule, due, state, penalty, events }), flags);
}

export function addCountdown(program: Command): void {
  const parseStageAt = (text: string): number => (text === "never" ? Infinity : parseSeconds(text));
  const command = program
    .command("countdown")
    .description("run a start procedure on a simulated clock")
    .addOption(
      new Option("--time-of-day <time>", "the clock at first: HH:MM[:SS], or 0 to 1 where 0 is noon")
        .argParser(parseTimeOfDay)
        .default(0, "12:00"),
    )
    .option("--stage-at <seconds|never>", "when the car stops at the line, counted from the beginning", parseStageAt, 0)
    .option("--jump-start <seconds>", "cross the line this long before the start", parseSeconds)
    .option("--back-out <seconds>", "back away once, this long before the start, and stage again", parseSeconds);
  addOutputFlags(addStyleFlag(command), START_WRITERS).action(countdown);
}
