// The entries of a stage's pacenotes.ini that time it. Without them the stage neither starts nor ends.

import { CONTROL_KINDS, type Driveline, type Odometer } from "../../driveline/driveline.js";
import { invalidFile, shown, within } from "../../errors.js";
import type { Content } from "../recording.js";
import { sectionsOf } from "./ini.js";

export type Control = NonNullable<Odometer["controls"]>[number];

export const CONTROL_TYPES: Record<Control["kind"], number> = { start: 21, finish: 22, split: 23, end: 24 };

function controlsIn(content: Content): Control[] {
  const sections = sectionsOf(content);
  const head = sections.get("pacenotes");
  if (!head) throw invalidFile("there is no [PACENOTES] section.");
  // The game passes over the entries beyond the count.
  const count = Number.parseInt(head.get("count")?.value ?? "", 10);
  return [...sections].flatMap(([name, entries]) => {
    const kind = CONTROL_KINDS.find((each) => CONTROL_TYPES[each] === Number(entries.get("type")?.value));
    if (!kind || !/^p\d+$/.test(name) || Number(name.slice(1)) >= count) return [];
    const { value = "", line = entries.get("type")?.line } = entries.get("distance") ?? {};
    const distance = value === "" ? Number.NaN : Number(value.replace(",", "."));
    if (!Number.isFinite(distance))
      throw invalidFile(`line ${line}: the ${kind} needs a distance, got ${shown(value)}.`);
    return { kind, distance, flag: Number(entries.get("flag")?.value) || 0 };
  });
}

/** A sim's line with the start, splits, finish and end of a pacenotes.ini, which is called `name` in messages. */
export function withControls(line: Driveline, content: Content, name: string): Driveline {
  const controls = within(name, () => controlsIn(content));
  if (line.odometer) return { ...line, odometer: { ...line.odometer, controls } };
  throw invalidFile(`${name}: it goes with a driveline.ini, and ${shown(line.name)} is none.`);
}
