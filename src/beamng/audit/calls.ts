// Checks each written corner against the way that the road turns there, and how tightly.

import { cornerName } from "../../language/phrases.js";
import { say } from "../../messages/phrase.js";
import { measureNote } from "../../notes/analyze.js";
import { isTightening } from "../../notes/fields.js";
import { GRADES_OFF, gradeRank, severityRank } from "../../notes/ranks.js";
import type { Style } from "../../notes/style-schema.js";
import { type Turn, turnsIn } from "../../road/corners.js";
import type { Road } from "../../road/road.js";
import type { Stretch } from "../../road/stretch.js";
import { turnsFor } from "../place/align.js";
import type { PlacedCall, PlacedNote } from "../place/place.js";
import { cornerFigures, type Diagnosis, finding } from "./findings.js";

/** A span that turns less than this is nearly straight, and no evidence of a direction or of a slow corner. */
const EVIDENT_DEGREES = 10;
/** A call stands if the road turns its way by this share of what it turns the other way. */
const SUPPORTING_SHARE = 0.25;

const side = (direction: number): string => (direction < 0 ? "left" : "right");

export function bendsBothWays(road: Road, span: Stretch): boolean {
  return [-1, 1].every((direction) => degreesOf(road, span, direction) >= EVIDENT_DEGREES);
}

function largestTurn(road: Road, { start, end }: Stretch, direction: number): Turn | undefined {
  const turns = turnsIn(road, { start, end }).filter((turn) => turn.direction === direction);
  return turns.sort((a, b) => b.angleDegrees - a.angleDegrees)[0];
}

const degreesOf = (road: Road, span: Stretch, direction: number): number =>
  largestTurn(road, span, direction)?.angleDegrees ?? 0;

/** The turn that contradicts the corners of a note, if one does. */
function contraryTurn(road: Road, note: PlacedNote, calls: readonly PlacedCall[]): Turn | undefined {
  const directions = calls.map(({ structured }) => structured.cornerDirection);
  const isEvident = (turn?: Turn): turn is Turn => (turn?.angleDegrees ?? 0) >= EVIDENT_DEGREES;
  const [first] = directions;
  if (directions.every((direction) => direction === first)) {
    const turn = largestTurn(road, note, -first);
    return isEvident(turn) && degreesOf(road, note, first) < SUPPORTING_SHARE * turn.angleDegrees ? turn : undefined;
  }
  // Corners both ways are wrong where the road clearly shows their mirror image and not them.
  const mirrored = turnsFor(
    road,
    note,
    directions.map((direction) => -direction),
  );
  return mirrored?.every(isEvident) && !turnsFor(road, note, directions)?.every(isEvident) ? mirrored[0] : undefined;
}

function gradeFinding(road: Road, note: PlacedNote, call: PlacedCall, style: Style): Diagnosis | undefined {
  const written = gradeRank(call.structured, style);
  const turn = largestTurn(road, call, call.structured.cornerDirection);
  const measured = turn && measureNote(road, style, turn);
  if (written === undefined || !measured?.grading || measured.noData) return undefined;
  // "Five tightens to two" is right for anything from two to five, and "five tightens" for a four as well.
  const tightens = isTightening(call.structured.cornerRadiusChange);
  const final = call.finalSeverity === null ? written - Number(tightens) : severityRank(call.finalSeverity, style);
  const found = gradeRank(measured.structured, style) ?? written;
  const off = Math.min(Math.max(found, Math.min(written, final)), Math.max(written, final)) - found;
  if (Math.abs(off) < GRADES_OFF) return undefined;
  // A span that only clips the next corner shows that corner's radius.
  if (off > 0 && measured.grading.angleDegrees < EVIDENT_DEGREES) return undefined;
  const figures = cornerFigures(measured.grading);
  const verdict = `"${call.text}" is too ${off > 0 ? "fast" : "slow"}`;
  const doubt = measured.uncertain ? ", though the recording is inaccurate here" : "";
  const message = say`${verdict}: the road is ${cornerName(measured.structured, style)} ${figures}${doubt}.`;
  const { cornerSeverity, cornerSquare } = measured.structured;
  const remedy = { kind: "grade", call: note.calls.indexOf(call), corner: { cornerSeverity, cornerSquare } } as const;
  return { ...finding("wrong-grade", note.number, call.start, message), gradesTooFast: off, remedy };
}

/** Calls that could not be told apart on the road share one turn, which the slowest of them must fit. */
function isJudged(call: PlacedCall, calls: readonly PlacedCall[], style: Style): boolean {
  const rank = ({ structured }: PlacedCall): number => gradeRank(structured, style) ?? Infinity;
  const sharesTurn = ({ start, structured }: PlacedCall): boolean =>
    start === call.start && structured.cornerDirection === call.structured.cornerDirection;
  return call === calls.filter(sharesTurn).reduce((a, b) => (rank(b) < rank(a) ? b : a));
}

export function callFindings(road: Road, note: PlacedNote, style: Style): Diagnosis[] {
  const calls = note.calls.filter(({ structured }) => structured.cornerDirection !== 0);
  if (calls.length === 0) return [];
  const contrary = contraryTurn(road, note, calls);
  if (contrary && !measureNote(road, style, contrary).noData) {
    const turn = `${contrary.angleDegrees.toFixed(0)}° to the ${side(contrary.direction)}`;
    const called = side(calls[0].structured.cornerDirection);
    const message = say`"${note.text}" calls a ${called} where the road turns ${turn}.`;
    const remedy = { kind: "direction", direction: contrary.direction } as const;
    return [{ ...finding("wrong-direction", note.number, note.start, message), remedy }];
  }
  return calls
    .filter((call) => isJudged(call, calls, style))
    .flatMap((call) => gradeFinding(road, note, call, style) ?? []);
}
