import { type Command, Option } from "commander";
import { within } from "../errors.js";
import type { FilePoints } from "../formats/choose-tracks.js";
import { FIT_WRITERS } from "../formats/writers.js";
import type { FitPlane } from "../geometry/choose-plane.js";
import { defaultMethod, FIT_METHODS, type FitMethod, type FitOptions, fitSettings } from "../geometry/fit-options.js";
import { inputName } from "../node/files.js";
import { loadPoints } from "../node/tracks.js";
import { addPointFlags, type InputFlags, parseCount, parseNumber, readOptions } from "./input-flags.js";
import { addOutputFlags, chooseFormat, emit, type OutputFlags } from "./output.js";
import { warn } from "./report.js";

type Tuning = Pick<FitOptions, "sigma" | "confidence" | "threshold" | "tolerance" | "seed" | "maxIterations">;
interface Flags extends InputFlags, OutputFlags, Tuning {
  method?: FitMethod | "all";
  plane?: FitPlane;
  residuals?: boolean;
}

async function planeFor(points: FilePoints, name: string, flags: Flags, options: FitOptions): Promise<FitPlane> {
  if (flags.plane) return flags.plane;
  const { choosePlane } = await import("../geometry/choose-plane.js");
  const { plane, ownRadius } = within(name, () => choosePlane(points, options));
  if (ownRadius !== undefined) {
    const radius = Number(ownRadius.toPrecision(5));
    warn(`the points are not level, and were fitted as seen from above; --plane own gives a radius of ${radius}.`);
  }
  return plane;
}

async function fitPoints(input: string, flags: Flags): Promise<void> {
  const { sigma, confidence, threshold, tolerance, seed, maxIterations, method = defaultMethod(flags) } = flags;
  const tuning: Tuning = { sigma, confidence, threshold, tolerance, seed, maxIterations };
  // A bad flag is reported before any input is awaited, and not as a fault of the file.
  const settings = fitSettings(tuning);
  const format = chooseFormat(FIT_WRITERS, flags);
  const methods = method === "all" ? FIT_METHODS : [method];
  if (tolerance !== undefined && !methods.includes("robust")) warn(`the ${method} fit does not use --tolerance.`);
  const { compareBy } = await import("../geometry/compare-fits.js");
  const points = await loadPoints(input, readOptions(flags));
  const name = inputName(input);
  const plane = await planeFor(points, name, flags, { ...tuning, method: method === "robust" ? method : undefined });
  const fit =
    plane === "own"
      ? (await import("../geometry/fit-circle-3d.js")).fitCircle3d
      : (await import("../geometry/fit-circle.js")).fitCircle;
  const fits = within(name, () => compareBy(fit, points, { ...tuning, methods }));

  for (const entry of fits) {
    if (entry.fit?.converged === false) warn(`the ${entry.method} fit did not converge; --max-iterations allows more.`);
  }
  await emit(
    FIT_WRITERS[format]({ name, points, plane, fits, confidence: settings.confidence, residuals: flags.residuals }),
    flags,
  );
}

export function addRobustFlags(command: Command): Command {
  return command
    .option("--threshold <sigmas>", "robust: how far off an inlier may lie (default: 2.5)", parseNumber)
    .option(
      "--tolerance <length>",
      "robust: the same as a distance, for when most points may be outliers",
      parseNumber,
    );
}

export function addFit(program: Command): void {
  const choice = (flag: string, help: string, values: readonly string[]): Option =>
    new Option(flag, help).choices(values);
  const command = program
    .command("fit")
    .description("fit a circle to points, or compare the methods on them")
    .argument("<points>", "a file of x, y and optional z and weights, any track file, or - for standard input")
    .addOption(
      choice("--method <method>", "how to fit; by default geometric, or robust with a tolerance", [
        ...FIT_METHODS,
        "all",
      ]),
    )
    .addOption(
      choice("--plane <plane>", "fit as seen from above, or in the points' own plane; by default, whichever is round", [
        "xy",
        "own",
      ]),
    )
    .option("--residuals", "also give each point's distance from the circle, which is all that csv lists")
    .option("--sigma <length>", "the points' standard deviation (default: from the residuals)", parseNumber)
    .option("--confidence <share>", "what the intervals cover (default: 0.95)", parseNumber);
  addRobustFlags(command)
    .option("--seed <number>", "robust: the seed of its random trials (default: 1)", parseNumber)
    .option("--max-iterations <count>", "geometric and robust: when to give up (default: 200)", parseCount);
  addPointFlags(addOutputFlags(command, FIT_WRITERS)).action(fitPoints);
}
