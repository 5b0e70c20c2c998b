import { cpus } from "node:os";

export const MACHINE = { cpu: cpus()[0].model, cores: cpus().length, node: process.version };
export const MACHINE_WORDS = `${MACHINE.cpu}, ${MACHINE.cores} cores, Node ${MACHINE.node}`;
