import type { Command } from "commander";

export function addCountdown(_program: Command): void {}
