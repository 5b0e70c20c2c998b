// tsc writes plain files, and `npx cornerfit` in a checkout runs this one directly.
import { chmodSync } from "node:fs";

chmodSync("dist/src/cli/main.js", 0o755);
