export const ROAD_STEP: f64 = 2;
