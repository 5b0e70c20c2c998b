import { Presets, SingleBar } from "cli-progress";
import type { BatchPhase, BatchSummary, BatchWarning } from "../batch/results.js";
import type { BatchProgress } from "../batch/write.js";
import { counted, withCommas } from "../errors.js";
import { type Phrase, type Reader, say } from "../messages/phrase.js";
import { phraseOf } from "../messages/warnings.js";
import { lineOf, report } from "./report.js";

const LOG_EVERY_SECONDS = 5;
const MOST_ALIKE = 20;

const PHASES: Record<BatchPhase["name"], string> = {
  ways: "reading ways",
  nodes: "reading nodes",
  joining: "joining",
  routes: "finding routes",
  writing: "writing",
};

const figure = (value: number, digits = 0): string => withCommas(Number(value.toFixed(digits)));

function duration(seconds: number): string {
  if (seconds < 90) return `${figure(seconds, seconds < 10 ? 1 : 0)} s`;
  return seconds < 5400 ? `${figure(seconds / 60)} min` : `${figure(seconds / 3600, 1)} h`;
}

export function summaryLine(
  { tracks, length, notes, curves, routes, laps, warnings, failures }: BatchSummary,
  seconds: number,
): string {
  const [count, noun] = laps !== undefined ? [laps, "lap"] : curves !== undefined ? [curves, "curve"] : [notes, "note"];
  const found = counted(count, noun);
  const counts = [counted(tracks, "track"), `${figure(length / 1000, 1)} km`, found];
  if (routes !== undefined) counts.push(counted(routes, "route"));
  return `${[...counts, counted(warnings, "warning"), counted(failures, "failure")].join(", ")} in ${duration(seconds)}`;
}

/** A bar on a terminal, or a plain line now and then in a log. Both go to standard error. */
export class ProgressDisplay {
  readonly #bar?: SingleBar;
  /** Rates count from here, since a resumed run begins part of the way along. */
  #start?: BatchProgress & { seconds: number };
  #phase?: BatchPhase & { seconds: number };
  #loggedAt = process.uptime();
  #messages: string[] = [];
  readonly #warned = new Map<string, number>();
  readonly #units: Reader["units"];

  constructor(units: Reader["units"]) {
    this.#units = units;
    if (!process.stderr.isTTY || process.env.TERM === "dumb") return;
    // Long lines are cut rather than wrapping turned off, which a kill would leave off.
    const options = { format: "{bar} {status}", barsize: 20, clearOnComplete: true, linewrap: true };
    this.#bar = new SingleBar({ ...options, gracefulExit: false, forceRedraw: true }, Presets.shades_classic);
  }

  /** A table may give every track the same warning, which would bury the failures. */
  warn(warning: BatchWarning): void {
    const { source, track, code } = warning;
    const count = (this.#warned.get(code) ?? 0) + 1;
    this.#warned.set(code, count);
    if (count <= MOST_ALIKE) this.say(say`warning: ${source}: track ${track}: ${phraseOf(warning)}`);
    if (count === MOST_ALIKE + 1)
      this.say(`warning: further ${code} warnings show only in the output's warnings column.`);
  }

  /** Queues a line to stand above the bar. */
  say(message: string | Phrase): void {
    this.#messages.push(lineOf(message, this.#units));
  }

  update(progress: BatchProgress): void {
    const seconds = process.uptime();
    // Reading a network is no measure of how fast its roads go.
    if (!this.#start || this.#phase) this.#start = { ...progress, seconds };
    this.#phase = undefined;
    this.#show(progress.fraction, this.#status(progress, seconds), seconds);
  }

  updatePhase(phase: BatchPhase): void {
    const [seconds, { name, source, fraction }] = [process.uptime(), phase];
    if (this.#phase?.name !== name || this.#phase.source !== source) this.#phase = { ...phase, seconds };
    const start = this.#phase;
    const left = ((seconds - start.seconds) * (1 - fraction)) / (fraction - start.fraction);
    const status = `${PHASES[name]}: ${Math.floor(100 * fraction)}%`;
    this.#show(fraction, Number.isFinite(left) ? `${status}, ${duration(left)} left` : status, seconds);
  }

  #show(fraction: number, status: string, seconds: number): void {
    if (this.#bar && !this.#bar.isActive) this.#bar.start(1, fraction, { status });
    this.#flush();
    if (this.#bar) this.#bar.update(fraction, { status });
    else if (seconds - this.#loggedAt >= LOG_EVERY_SECONDS) {
      this.#loggedAt = seconds;
      report(status);
    }
  }

  stop(): void {
    this.#flush();
    this.#bar?.stop();
  }

  #status({ fraction, tracks, length }: BatchProgress, now: number): string {
    const start = this.#start;
    const parts = [`${Math.floor(100 * fraction)}%`, counted(tracks, "track")];
    if (start && fraction > start.fraction && length > start.length) {
      const seconds = now - start.seconds;
      const left = (seconds * (1 - fraction)) / (fraction - start.fraction);
      parts.push(`${figure((length - start.length) / 1000 / seconds)} km/s`);
      parts.push(fraction < 1 ? `${duration(left)} left` : "finishing");
    }
    return parts.join(", ");
  }

  #flush(): void {
    if (this.#messages.length === 0) return;
    if (this.#bar) {
      process.stderr.cursorTo(0);
      process.stderr.clearLine(0);
    }
    process.stderr.write(`${this.#messages.join("\n")}\n`);
    this.#messages = [];
  }
}
