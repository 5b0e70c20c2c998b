// "Cut" is the one word that tells a driver to leave the road, so it counts only where nothing puts it in doubt.
import type { Term } from "./lexicon.js";
import { PAUSE } from "./tokens.js";

const PERMISSIONS = ["cut", "bigCut", "smallCut", "earlyCut", "lateCut"];
export const isPermission = ({ type }: { type: string | null }): boolean => PERMISSIONS.includes(type ?? "");
const DENIAL = /^(dont|no|not|never|nor|without|avoid|cannot|(ca|must|should|would|wo)nt)\b/;
/** These belong to a grade. */
const HARMLESS = ["plus", "minus"];

function isDoubted(terms: readonly Term[], at: number): boolean {
  const [before, term, after] = [terms[at - 1], terms[at], terms[at + 1]];
  if (after?.pause === PAUSE.none && after.kind === "other" && DENIAL.test(after.key)) return true;
  if (before?.kind === "other" && term.pause === PAUSE.none && !HARMLESS.includes(before.key)) return true;
  // A denial that stands alone reaches over a pause, as in "don't, cut".
  if (before && !before.key.includes(" ") && DENIAL.test(before.key)) return true;
  for (let i = at - 1; i >= 0 && terms[i + 1].pause === PAUSE.none && terms[i].kind !== "direction"; i--) {
    if (DENIAL.test(terms[i].key)) return true;
  }
  return false;
}

/** The terms, with each doubtful permission to cut as words that no form of note holds. Only English denials are known. */
export function withoutDoubtfulCuts(terms: readonly Term[], isEnglish: boolean): Term[] {
  return terms.map((term, at) => {
    const permits = term.kind === "modifier" && isPermission(term);
    return permits && (!isEnglish || isDoubted(terms, at)) ? { ...term, kind: "other" } : term;
  });
}
