import type { LengthUnit } from "../../driveline/grid.js";

/** LandXML's name for each unit that it has. */
export const LINEAR_UNITS: Partial<Record<LengthUnit, string>> = {
  millimetre: "millimeter",
  centimetre: "centimeter",
  metre: "meter",
  kilometre: "kilometer",
  inch: "inch",
  foot: "foot",
  "us-survey-foot": "USSurveyFoot",
  mile: "mile",
};
