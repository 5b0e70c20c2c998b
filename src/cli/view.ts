import type { Command } from "commander";

export function addView(_program: Command): void {}
