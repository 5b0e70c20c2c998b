// A road's alignment as a file to download.

import { dxfCoordinates } from "../formats/cad/dxf.js";
import { CURVE_WRITERS, ENDINGS } from "../formats/writers.js";
import type { Alignment } from "../road/curves/types.js";
import type { Road } from "../road/road.js";

export type CurveFormat = Exclude<keyof typeof CURVE_WRITERS, "text">;

/** `system` is a DXF's coordinate system, which programs cannot read from it. */
export async function curveDownloadOf(road: Road, alignment: Alignment, format: CurveFormat) {
  const content = await CURVE_WRITERS[format]({ tracks: [alignment], lines: [road], options: {} });
  const system = format === "dxf" ? dxfCoordinates([alignment], {}) : "";
  return { name: `${road.name || "stage"}.curves${ENDINGS[format][0]}`, content, system };
}
