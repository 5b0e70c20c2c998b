import type { Command } from "commander";

export function addBatch(_program: Command): void {}
