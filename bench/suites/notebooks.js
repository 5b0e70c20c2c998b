// What parseNote, audit, migrate and calibrate make of real authors' stages. Nothing here is timed.

import { createNotes, parseNote } from "cornerfit";
import { auditNotebook, calibrateStyle, migrateNotebook, notebookFromNotes, rallyFolder } from "cornerfit/beamng";
import { loadStage } from "cornerfit/node";
import { hasRealData, missionPath, NO_REAL_DATA, stageNames } from "../real-data.js";

const textOf = ({ notes }) => notes.english.note.freeform ?? notes.english.note;

function countsOf(list) {
  const counts = {};
  for (const { kind } of list) counts[kind] = (counts[kind] ?? 0) + 1;
  return counts;
}

function parseRow(stages) {
  const texts = stages.flatMap(({ notebook }) => notebook.pacenotes).map(textOf);
  const sided = texts.filter((text) => /\b(lef|right)/i.test(text.replace(/keep (left|right)/gi, "")));
  const isGraded = ({ structured: s }) => s.cornerDirection !== 0 && (s.cornerSeverity > 0 || s.cornerSquare);
  const graded = sided.filter((text) => parseNote(text).calls.some(isGraded));
  return { notes: texts.length, "name a side": sided.length, "direction and grade found": graded.length };
}

const mirrored = (text) => text.replace(/left|right/gi, (side) => (/left/i.test(side) ? "right" : "left"));

/** How many notes of one corner the audit catches when each in turn is reworded. Notes five apart share a run. */
function plantedRow(stages, fault, { reword, severities: [least, most], isCaught }) {
  const row = { fault, planted: 0, caught: 0 };
  for (const { notebook, driveline, race } of stages) {
    const sound = auditNotebook(notebook, driveline, { race });
    const isTarget = (note, i) => {
      const [call, second] = parseNote(textOf(note)).calls;
      const severity = call?.structured.cornerSquare ? 60 : call?.structured.cornerSeverity;
      return !second && severity >= least && severity <= most && !sound.some((finding) => finding.note === i + 1);
    };
    for (let run = 0; run < 5; run++) {
      const targets = notebook.pacenotes.flatMap((note, i) => (i % 5 === run && isTarget(note, i) ? i + 1 : []));
      const pacenotes = notebook.pacenotes.map((note, i) =>
        targets.includes(i + 1) ? { ...note, notes: { english: reword(textOf(note)) } } : note,
      );
      const findings = auditNotebook({ ...notebook, pacenotes }, driveline, { race });
      row.planted += targets.length;
      row.caught += targets.filter((number) => findings.some((finding) => isCaught(finding, number))).length;
    }
  }
  return row;
}

const [SLOW, FAST] = [
  [47, 100],
  [1, 46],
];
const isWrongWay = ({ kind, note }, number) => kind === "wrong-direction" && note === number;
const isMissing = ({ kind, message }, number) =>
  kind === "missing-corner" && [number, number - 1].some((before) => message.endsWith(`after note ${before}.`));
const FAULTS = {
  "slow corner, mirrored": { reword: mirrored, severities: SLOW, isCaught: isWrongWay },
  "fast corner, mirrored": { reword: mirrored, severities: FAST, isCaught: isWrongWay },
  "slow corner, erased": { reword: () => "", severities: SLOW, isCaught: isMissing },
};

const WRITERS = {
  slots: ({ notebook, driveline }) => migrateNotebook(notebook, { driveline }),
  flat: ({ notebook, driveline }) => migrateNotebook(notebook, { to: "flat", driveline }),
  "rally folder": ({ notebook, driveline }) => rallyFolder(notebook, driveline),
  "rally folder, measured notes": ({ driveline }) => rallyFolder(notebookFromNotes(createNotes(driveline)), driveline),
};

function migrationRow(stages, to) {
  const results = stages.map(WRITERS[to]);
  const notes = results.flatMap(({ notebook }) => notebook.pacenotes);
  const corners = notes.filter(({ metadata }) => metadata.cornerfit.call.fields.cornerDirection !== 0);
  return { to, notes: notes.length, corners: corners.length, ...countsOf(results.flatMap(({ changes }) => changes)) };
}

/** The stages that are calibrated together, by how their names begin. Each group has one author. */
const GROUPS = [["castelletto"], ["pikes-peak"], ["sorland"], ["pikes-peak", "sorland"], ["ms1", "ms3"]];

function calibrationRow(stages, group) {
  const own = stages.filter((_, i) => group.some((name) => stageNames[i].startsWith(name)));
  const { heldOut, improved, slowerOnly } = calibrateStyle(own);
  const { by, calls, slowCalls, base, learnt } = heldOut;
  const change = (figure) => `${base[figure]} > ${learnt[figure]}`;
  const figures = { same: change("sameGrade"), withinOne: change("withinOne"), slowCalls, tooFast: change("tooFast") };
  return { stages: group.join(", "), by, calls, ...figures, improved, slowerOnly };
}

export default async function run() {
  if (!hasRealData) return [{ title: "Authors' notebooks", skipped: NO_REAL_DATA }];
  const stages = await Promise.all(stageNames.map((name) => loadStage(missionPath(name))));
  const findings = stages.flatMap(({ notebook, driveline, race }) => auditNotebook(notebook, driveline, { race }));
  const tooFast = findings.filter(({ gradesTooFast }) => gradesTooFast > 0).length;
  return [
    { title: "parseNote", rows: [parseRow(stages)] },
    { title: "audit: findings", rows: [{ ...countsOf(findings), "of the grades, too fast": tooFast }] },
    { title: "audit: planted faults", rows: Object.entries(FAULTS).map((fault) => plantedRow(stages, ...fault)) },
    { title: "migrate: notes changed", rows: Object.keys(WRITERS).map((to) => migrationRow(stages, to)) },
    { title: "calibrate: held-out calls, 1-6 > learnt", rows: GROUPS.map((group) => calibrationRow(stages, group)) },
  ];
}
