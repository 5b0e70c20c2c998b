import type { Calibration } from "../beamng/calibrate/calibrate.js";
import { counted } from "../errors.js";
import type { Agreement } from "../notes/calibrate-borders.js";
import { scaleOf } from "../notes/severity.js";
import { plainText, textTable } from "./plain-text.js";

function agreementTable({ base, heldOut }: Calibration): string {
  const share = (count: number): string => `${count} (${Math.round((100 * count) / heldOut.calls)}%)`;
  const row = (name: string, { sameGrade, withinOne, tooFast }: Agreement): string[] => {
    return [name, share(sameGrade), share(withinOne), `${tooFast} of ${heldOut.slowCalls}`];
  };
  const columns = ["Borders", "Same grade", "Within one", "Slow corners too fast"];
  return textTable(columns, [row(base.name, heldOut.base), row("learnt", heldOut.learnt)], [0]);
}

function borderTable({ base, style }: Calibration): string {
  const [before, after] = [base, style].map((each) => scaleOf(each).borders);
  const rows = style.severities.slice(0, -1).map(({ name }, i) => [name, before[i].toFixed(0), after[i].toFixed(0)]);
  return textTable(["Up to a diameter (m)", base.name, "learnt"], rows, [0]);
}

function verdictText({ base, improved, heldOut: { gained, lost } }: Calibration): string {
  const change = `The learnt borders gain ${counted(gained, "call")} and lose ${lost}`;
  if (!improved) return `${change}. That is no gain, so the style keeps the borders of ${plainText(base.name)}.`;
  // A sign test, at two standard deviations.
  return gained - lost > 2 * Math.sqrt(gained + lost) ? `${change}.` : `${change}, which may be chance.`;
}

const SLOWER_ONLY = "The best fit called more slow corners too fast, so the borders may only make calls slower.\n";

export function writeCalibrationSheet(calibration: Calibration): string {
  const { heldOut, improved, slowerOnly, words } = calibration;
  const part = heldOut.by === "stage" ? "Each stage" : "Each fifth of the calls";
  const changes = words.map(({ from, to }) => `"${to}" for "${from}"`).join(", ");
  return [
    `${counted(heldOut.calls, "graded call")}. ${part} was called with borders learnt from the others.\n`,
    ...(slowerOnly ? [SLOWER_ONLY] : []),
    agreementTable(calibration),
    `${verdictText(calibration)}\n`,
    ...(improved ? [borderTable(calibration)] : []),
    ...(changes ? [`Words: ${plainText(changes)}.\n`] : []),
  ].join("\n");
}
