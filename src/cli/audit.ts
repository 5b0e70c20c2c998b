import { basename } from "node:path";
import type { Command } from "commander";
import type { AuditOptions } from "../beamng/audit/audit.js";
import { lineMismatch, styleMismatch } from "../beamng/place/mismatch.js";
import { raceMismatch } from "../beamng/place/race.js";
import { CornerfitError } from "../errors.js";
import type { Audit } from "../formats/notebook-sheets.js";
import { AUDIT_WRITERS, NOTEBOOK_WRITERS } from "../formats/writers.js";
import { parseNumber } from "./input-flags.js";
import { warnOfChanges } from "./mission-output.js";
import { addOutputFlags, chooseFormat, emit, outputFile } from "./output.js";
import { EXIT, warnOf } from "./report.js";
import { addStageInput, neededRoad, type OpenStage, openStage, type StageFlags, stageTitle } from "./stage-input.js";

type Flags = StageFlags & { from?: number; to?: number; fix?: boolean };

async function fix(stage: OpenStage, options: AuditOptions, flags: Flags): Promise<Audit> {
  const { fixNotebook } = await import("../beamng/edit/fix.js");
  const { notebook, fixes, findings, changes } = fixNotebook(stage.notebook, neededRoad(stage), options);
  await emit(NOTEBOOK_WRITERS.notebook(notebook), flags);
  warnOfChanges(changes);
  return { name: basename(flags.output ?? ""), notes: notebook.pacenotes.length, findings, fixes };
}

async function list(stage: OpenStage, options: AuditOptions): Promise<Audit> {
  const { auditNotebook } = await import("../beamng/audit/audit.js");
  const findings = auditNotebook(stage.notebook, neededRoad(stage), options);
  return { name: stageTitle(stage), notes: stage.notebook.pacenotes.length, findings };
}

async function audit(input: string, flags: Flags): Promise<void> {
  if (flags.fix && outputFile(flags) === undefined) {
    throw new CornerfitError("invalid-option", "--fix needs -o FILE for the mended notebook.");
  }
  // With --fix the file is for the notebook, and the findings go to standard output.
  if (flags.fix) chooseFormat(NOTEBOOK_WRITERS, { ...flags, format: undefined });
  const forFindings = flags.fix ? { format: flags.format } : flags;
  const format = chooseFormat(AUDIT_WRITERS, forFindings);
  const stage = await openStage(input, flags);
  const { from = stage.savedRange?.from, to = stage.savedRange?.to } = flags;
  const result = await (flags.fix ? fix : list)(stage, { ...stage.options, race: stage.race, from, to }, flags);
  const { placeNotes } = await import("../beamng/place/place.js");
  const placed = placeNotes(stage.notebook, neededRoad(stage), stage.options);
  warnOf([...lineMismatch(placed), ...styleMismatch(placed), ...raceMismatch(neededRoad(stage), stage.race)]);
  await emit(AUDIT_WRITERS[format](result), forFindings);
  if (result.findings.some(({ level }) => level === "error")) process.exitCode = EXIT.findings;
}

export function addAudit(program: Command): void {
  const command = program
    .command("audit")
    .description("check a notebook's notes against the road")
    .option("--fix", "mend directions, waypoints and missing slow corners, and write the notebook to --output")
    .option("--from <metres>", "look for missing corners from here (default: the race's start)", parseNumber)
    .option("--to <metres>", "and up to here (default: the race's finish)", parseNumber);
  addStageInput(addOutputFlags(command, AUDIT_WRITERS)).action(audit);
}
