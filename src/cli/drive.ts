import { type Command, Option } from "commander";
import type { StageNotes } from "../beamng/stage/stage.js";
import { type Call, type Codriver, createCodriver } from "../codriver/codriver.js";
import { type CallTiming, DEFAULT_TIMING } from "../codriver/options.js";
import { CARRIES_ON, type CodriverStatus } from "../codriver/tracker.js";
import { CornerfitError, counted, invalidFile } from "../errors.js";
import { plainJson, plainText } from "../formats/plain-text.js";
import { isPosition, PositionLines } from "../formats/position-lines.js";
import { checkedAxes } from "../formats/read-options.js";
import { labelOf } from "../language/style-forms.js";
import { metres, type Phrase, say } from "../messages/phrase.js";
import { STANDARD_STREAM } from "../node/files.js";
import { linesOf } from "../node/lines.js";
import { loadStyle } from "../notes/style.js";
import { samplesOf } from "../road/road.js";
import { parseNumber } from "./input-flags.js";
import { type AnyStageFlags, addAnyStageFlags, openAnyStage } from "./opened-stage.js";
import { EXIT, report, warn } from "./report.js";

interface Flags extends AnyStageFlags, CallTiming {
  countdown?: true | number;
  announce?: boolean;
  positionAxes?: string;
  format: "text" | "json";
}

type Printer = (calls: Call[], time: number) => void;

const SILENCE = CARRIES_ON + 0.1;
const INPUT = "standard input";
const MOST_COMPLAINTS = 5;

const STATUSES: Record<CodriverStatus, (place: Phrase) => Phrase> = {
  waiting: () => say`Waiting for a position.`,
  "on-road": (place) => say`On the road${place}.`,
  "off-road": () => say`Off the road; nothing is called.`,
  "wrong-way": (place) => say`Going the wrong way${place}; nothing is called.`,
  lost: () => say`The position is lost; nothing is called.`,
  finished: () => say`At the end of the road.`,
};

/** Prints calls on standard output, and each change of status on standard error. */
function printerFor(codriver: Codriver, stage: StageNotes, format: Flags["format"]): Printer {
  let told = codriver.status;
  return (calls, time) => {
    const { status } = codriver;
    const distance = codriver.distance ?? null;
    if (status !== told) report(STATUSES[status](say` at ${metres(distance ?? 0)}`), stage.style.units);
    told = status;
    for (const { id, text } of calls) {
      const line = format === "json" ? plainJson({ time, distance, id, text }) : plainText(text);
      process.stdout.write(`${line}\n`);
    }
  };
}

/** Feeds the co-driver until the input ends, and returns how many positions came. A line that is no use is passed over. */
async function follow(feed: PositionLines, codriver: Codriver, stage: StageNotes, print: Printer): Promise<number> {
  let [lines, unread, positions, lostAt] = [0, 0, 0, 0];
  const leniently = <T>(work: () => T): T | undefined => {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof CornerfitError)) throw error;
      if (++unread <= MOST_COMPLAINTS) warn(say`${INPUT}, line ${lines}: ${error.phrase}`);
      return undefined;
    }
  };
  // The feed's own clock stops with the feed, so a silence is timed by the real one.
  const watchdog = setTimeout(() => positions > 0 && print(codriver.wait(lostAt), lostAt), 1000 * SILENCE).unref();
  for await (const line of linesOf(process.stdin)) {
    lines++;
    const given = leniently(() => feed.read(line));
    if (!given) continue;
    if ("lat" in given && !("x" in given) && !samplesOf(stage.road).lat) {
      throw invalidFile(`${INPUT}: the positions are in degrees, and the stage is in metres. Give x and y.`);
    }
    const isPlaced = isPosition(given);
    const calls = leniently(() => (isPlaced ? codriver.update(given) : codriver.wait(given.time)));
    if (!calls) continue;
    print(calls, given.time);
    positions += Number(isPlaced);
    lostAt = given.time + SILENCE;
    watchdog.refresh();
  }
  clearTimeout(watchdog);
  if (unread > MOST_COMPLAINTS) warn(`${counted(unread, "line")} could not be read.`);
  return positions;
}

async function drive(path: string, flags: Flags, command: Command): Promise<void> {
  if (path === STANDARD_STREAM) {
    throw new CornerfitError("invalid-argument", "The stage must be a file, as the positions come on standard input.");
  }
  const { lead, rate, countdown, announce, positionAxes = flags.axes } = flags;
  const { stage } = await openAnyStage(path, command);
  const codriver = createCodriver(stage, { lead, rate, countdown, announce, start: stage.driven.start });
  const feed = new PositionLines(() => Date.now() / 1000, checkedAxes(positionAxes, "positionAxes"));
  if (process.stderr.isTTY) report(labelOf(loadStyle(), "caveat"));
  if (process.stdin.isTTY) report(`Waiting for positions on ${INPUT}, as NMEA or JSON lines.`);
  const positions = await follow(feed, codriver, stage, printerFor(codriver, stage, flags.format));
  if (positions === 0)
    throw invalidFile(
      `${INPUT}: no position came. Give NMEA sentences or JSON lines, with fixes that are not marked as void.`,
    );
  if (codriver.distance !== undefined) return;
  warn("No position lay on the road, so nothing was called.");
  process.exitCode = EXIT.findings;
}

export function addDrive(program: Command): void {
  const command = program
    .command("drive")
    .description("call a stage's notes as positions arrive on standard input, as NMEA or JSON lines")
    .argument("<stage>", "a track file, a mission folder or a notebook")
    .option("--lead <seconds>", "from the end of a call to its corner", parseNumber, DEFAULT_TIMING.lead)
    .option("--rate <words>", "how many words the voice says in a minute", parseNumber, DEFAULT_TIMING.rate)
    .option("--countdown [seconds]", "begin with the staged countdown, to a whole minute or this long", parseNumber)
    .option("--announce", "also call the finish, leaving the road, going the wrong way and a lost position")
    .option("--position-axes <east,north,up>", "the positions' frame, such as x,-z,y (default: that of --axes)")
    .addOption(
      new Option("--format <format>", "json adds each call's time, distance and id")
        .choices(["text", "json"])
        .default("text"),
    );
  addAnyStageFlags(command).action(drive);
}
