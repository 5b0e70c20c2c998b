import { basename } from "node:path";
import type { Command } from "commander";
import type { AuditOptions } from "../beamng/audit/audit.js";
import type { Finding } from "../beamng/audit/findings.js";
import type { Fix } from "../beamng/edit/fix.js";
import type { PlacedNote } from "../beamng/place/place.js";
import { CornerfitError, counted } from "../errors.js";
import { plainText, resultJson, textTable } from "../formats/plain-text.js";
import { STANDARD_STREAM } from "../node/files.js";
import { parseNumber } from "./input-flags.js";
import { EXIT, emit, textOrJson, warn } from "./output.js";
import {
  addStageInput,
  neededRoad,
  type OpenStage,
  openStage,
  type StageFlags,
  stageTitle,
  warnOfChanges,
} from "./stage-input.js";

type Flags = StageFlags & { format: "text" | "json"; from?: number; to?: number; fix?: boolean };

const HEADINGS = ["Level", "Kind", "Note", "At (m)", "Finding"];

const isError = ({ level }: Finding): boolean => level === "error";

function sheetOf(name: string, notes: number, findings: readonly Finding[]): string {
  const errors = findings.filter(isError).length;
  const counts = [counted(notes, "note"), counted(errors, "error"), counted(findings.length - errors, "warning")];
  const rows = findings.map(({ level, kind, note, distance, message }) => {
    return [level, kind, String(note ?? ""), distance?.toFixed(0) ?? "", message];
  });
  return `${plainText(name)}: ${counts.join(", ")}\n${rows.length > 0 ? `\n${textTable(HEADINGS, rows, [0, 1, 4])}` : ""}`;
}

const isMostly = (notes: readonly PlacedNote[], holds: (note: PlacedNote) => boolean): boolean =>
  notes.filter(holds).length > Math.max(1, notes.length / 2);

/** Why the findings mean little, where the notes do not go with the line. */
function lineMismatch(notes: readonly PlacedNote[]): string | undefined {
  if (isMostly(notes, ({ offLine }) => offLine))
    return "most notes lie off the line; is this the notebook's own driveline?";
  if (isMostly(notes, ({ reversed }) => reversed))
    return "most notes end before they start; --reverse turns the driveline round.";
  return undefined;
}

function styleMismatch(notes: readonly PlacedNote[]): string | undefined {
  const isUngraded = ({ calls }: PlacedNote): boolean =>
    !calls.some(({ structured }) => structured.cornerSeverity > 0 || structured.cornerSquare);
  if (!isMostly(notes, isUngraded)) return undefined;
  return "most notes call no grade that the style knows, and were not checked; --style names the author's system.";
}

const fixLine = ({ note, kind, message, text }: Fix): string =>
  plainText(`Fixed note ${note}, now "${text}": ${kind}: ${message}`);

/** The notebook goes to the output file, and what was mended and what is left to standard output. */
async function fix(stage: OpenStage, options: AuditOptions, flags: Flags): Promise<Finding[]> {
  const { fixNotebook } = await import("../beamng/edit/fix.js");
  const { writeNotebook } = await import("../formats/notebook.js");
  const { notebook, fixes, findings, changes } = fixNotebook(stage.notebook, neededRoad(stage), options);
  await emit(writeNotebook(notebook), flags);
  warnOfChanges(changes);
  const summary = `${counted(fixes.length, "fix", "fixes")} made, each marked todo.\n`;
  const sheet = [
    ...fixes.map(fixLine),
    summary,
    sheetOf(basename(flags.output ?? ""), notebook.pacenotes.length, findings),
  ].join("\n");
  await emit(flags.format === "json" ? resultJson({ fixes, findings }) : sheet, {});
  return findings;
}

async function list(stage: OpenStage, options: AuditOptions, flags: Flags): Promise<Finding[]> {
  const { auditNotebook } = await import("../beamng/audit/audit.js");
  const findings = auditNotebook(stage.notebook, neededRoad(stage), options);
  const { length } = stage.notebook.pacenotes;
  await emit(flags.format === "json" ? resultJson({ findings }) : sheetOf(stageTitle(stage), length, findings), flags);
  return findings;
}

async function audit(input: string, flags: Flags): Promise<void> {
  if (flags.fix && (flags.output ?? STANDARD_STREAM) === STANDARD_STREAM) {
    throw new CornerfitError("invalid-option", "--fix needs -o FILE for the mended notebook.");
  }
  const stage = await openStage(input, flags);
  const { from = stage.savedRange?.from, to = stage.savedRange?.to } = flags;
  const options = { ...stage.options, race: stage.race, from, to };
  const { placeNotes } = await import("../beamng/place/place.js");
  const placed = placeNotes(stage.notebook, neededRoad(stage), stage.options);
  const ofLine = lineMismatch(placed);
  if (ofLine && flags.fix) throw new CornerfitError("invalid-argument", `Nothing was fixed, as ${ofLine}`);
  for (const mismatch of [ofLine, styleMismatch(placed)]) if (mismatch) warn(mismatch);
  const findings = await (flags.fix ? fix : list)(stage, options, flags);
  if (findings.some(isError)) process.exitCode = EXIT.findings;
}

export function addAudit(program: Command): void {
  const command = program
    .command("audit")
    .description("check a notebook's notes against the road")
    .addOption(textOrJson())
    .option("--fix", "mend directions, waypoints and missing slow corners, and write the notebook to --output")
    .option("--from <metres>", "look for missing corners from here (default: the race's start)", parseNumber)
    .option("--to <metres>", "and up to here (default: the race's finish)", parseNumber);
  addStageInput(command).action(audit);
}
