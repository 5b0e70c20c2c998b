// Prints the bytes of WASM memory after a batch of N items. Memory never shrinks, so each size needs its own process.
import { fitCircles, measureCorners } from "../build/src/index.js";
import { circleKernel } from "../build/src/kernel/modules.js";
import { randomCorner, seededRandom } from "./synthetic.js";

const items = Number(process.argv[2]);
const corner = randomCorner(seededRandom(1), 32);
const column = (axis) => new Float64Array(items * corner.length).map((_, i) => corner[i % corner.length][axis]);
const batch = { x: column("x"), y: column("y"), offsets: new Uint32Array(items + 1).map((_, i) => i * corner.length) };
fitCircles(batch);
measureCorners(batch);
console.log(circleKernel.functions.memory.buffer.byteLength);
