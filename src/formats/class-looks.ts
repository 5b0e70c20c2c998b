import type { Curve } from "../road/curves/types.js";

/** From gentle to sharp, which is also the order of painting, with the radii of each in metres. */
export const CLASS_LOOKS: Record<Curve["class"], { colour: string; radii: string }> = {
  A: { colour: "#7fbf9b", radii: "over 499" },
  B: { colour: "#8fb8d8", radii: "318–499" },
  C: { colour: "#3f8fc5", radii: "205–318" },
  D: { colour: "#e9b93a", radii: "125–205" },
  E: { colour: "#e8762c", radii: "62–125" },
  F: { colour: "#a5122d", radii: "under 62" },
};
