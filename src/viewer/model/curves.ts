// In the Alignment view, choosing a place on the road chooses the curve that lies there.

import type { Alignment, Curve } from "../../road/curves/types.js";
import { clamp, closest, type Stretch } from "../../road/stretch.js";
import type { Editor } from "./editor.js";

/** Two for a curve across a lap's seam, of which the first holds its centre. */
export function stretchesOf({ start, end, center }: Curve, { length }: Alignment): Stretch[] {
  if (start.distance < end.distance) return [{ start: start.distance, end: end.distance }];
  const parts = [
    { start: start.distance, end: length },
    { start: 0, end: end.distance },
  ];
  return center.distance >= start.distance ? parts : parts.reverse();
}

function curveNear(alignment: Alignment, distance: number, reach: number): Curve | undefined {
  const parts = alignment.curves.flatMap((curve) => stretchesOf(curve, alignment).map((part) => ({ ...part, curve })));
  return closest(parts, { start: distance, end: distance }, reach)?.curve;
}

export const chosenCurve = ({ spot }: Editor, alignment?: Alignment): Curve | undefined =>
  alignment && spot !== undefined ? curveNear(alignment, spot, 0) : undefined;

export function chosenStretches(editor: Editor, alignment?: Alignment): Stretch[] {
  const curve = chosenCurve(editor, alignment);
  return alignment && curve ? stretchesOf(curve, alignment) : [];
}

export const chooseCurve = (editor: Editor, curve?: Curve): void => editor.select(undefined, curve?.center.distance);

/** Chooses the curve within `reach` metres of a place while an alignment is shown, and else the note. */
export function chooseAt(editor: Editor, alignment: Alignment | undefined, distance: number, reach: number): void {
  if (alignment) chooseCurve(editor, curveNear(alignment, distance, reach));
  else editor.selectAt(distance, reach);
}

/** Moves the choice this many curves on or back. */
export function stepCurves(editor: Editor, alignment: Alignment, count: number): void {
  const { curves } = alignment;
  const chosen = chosenCurve(editor, alignment);
  const from = chosen ? curves.indexOf(chosen) : count > 0 ? -1 : 0;
  chooseCurve(editor, curves[clamp(from + count, 0, curves.length - 1)]);
}
