// tsc never deletes, so the output of a renamed or removed source file would otherwise be packed and tested.
import { rmSync } from "node:fs";

rmSync("dist", { recursive: true, force: true });
