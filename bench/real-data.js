// Other people's stages and tracks, read in place from a folder beside the checkout. Users do not have it.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const DATA = fileURLToPath(new URL("../../shared/data", import.meta.url));

export const hasRealData = existsSync(DATA);
export const NO_REAL_DATA = "the real stages and tracks (../shared/data) are not present";

export const dataPath = (...parts) => join(DATA, ...parts);
export const missionPath = (stage) => dataPath("stages", stage);
export const drivelinePath = (stage) => dataPath("stages", stage, "aipacenotes/recce/primary/driveline.json");
export const notebookPath = (stage) => dataPath("stages", stage, "aipacenotes/notebooks/primary.notebook.json");

export const stageNames = hasRealData
  ? readdirSync(dataPath("stages")).filter((name) => existsSync(drivelinePath(name)))
  : [];
