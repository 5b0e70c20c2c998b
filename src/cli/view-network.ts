// The input of view, where that is a network.
import type { Command } from "commander";
import { ROAD_OPTIONS } from "../driveline/driveline.js";
import { counted } from "../errors.js";
import type { CurveMap } from "../formats/curve-map.js";
import { keepStandardInput, STANDARD_STREAM } from "../node/files.js";
import { peekNetwork } from "../node/peek.js";
import { load } from "../node/tracks.js";
import { ANALYZE_OPTIONS } from "../notes/options.js";
import { pickOptions } from "../options.js";
import { checkRoadOptions } from "../road/create.js";
import { readOptions } from "./input-flags.js";
import type { AnyStageFlags } from "./opened-stage.js";
import { warn } from "./report.js";

/** Undefined for a stage, which one road of a network is too. */
export async function openNetwork(path: string, command: Command): Promise<CurveMap | undefined> {
  const flags = command.opts<AnyStageFlags>();
  const { track, driveline, join = "roads" } = flags;
  if (track !== undefined || driveline !== undefined) return undefined;
  if (["lap", "startLine", "finishLine"].some((name) => name in flags)) return undefined;
  if (!peekNetwork(path === STANDARD_STREAM ? await keepStandardInput() : path)) return undefined;
  const options = pickOptions(flags, ROAD_OPTIONS);
  checkRoadOptions(options);
  const { curveMapIn } = await import("../formats/curve-map.js");
  const map = await load(path, { ...readOptions(flags), join }, "track", (...given) => curveMapIn(...given, options));
  if (!map) return undefined;
  const unused = Object.keys(ANALYZE_OPTIONS).find(
    (name) => !(name in ROAD_OPTIONS) && command.getOptionValueSource(name) === "cli",
  );
  if (unused) warn(`--${unused} is not used, as a network has no notes; --track opens one of its roads as a stage.`);
  if (map.failures > 0) warn(`${counted(map.failures, "road")} could not be measured; cornerfit curves says why.`);
  return map;
}
