#!/usr/bin/env node
import { fileError } from "../node/files.js";
import { run } from "./program.js";
import { EXIT, report } from "./report.js";

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe early, which is no fault.
  if (error.code === "EPIPE") process.exit();
  report(`cornerfit: ${(fileError("standard output", error) as Error).message}`);
  process.exit(EXIT.badInput);
});

await run(process.argv.slice(2));
