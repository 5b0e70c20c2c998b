// A map draws two carriageways together at the node where they become one road. No car follows those few metres.
import { type Arm, armOf, wrapped } from "./arms.js";
import { Fact } from "./blocks.js";

const LONGEST_METRES = 60;
/** In degrees: what a taper turns at least, in all and at each node, and the widest angle between two. */
const LEAST_TURN = { whole: 8, node: 2 };
const WIDEST_SPREAD = 130;

/** How far an arm goes on turning to one side (1 is left), and by how much. A turn the other way counts against it. */
function turningBack(arm: Arm, side: number): { point: number; turn: number } {
  const found = { point: arm.next, turn: 0 };
  for (let [own, metres] = [arm, arm.metres]; own.next !== own.last && metres <= LONGEST_METRES; metres += own.metres) {
    const beyond = armOf(own.way, own.next, own.last);
    const turn = side * wrapped(beyond.heading - own.heading);
    if (turn < LEAST_TURN.node) return own === arm ? { ...found, turn } : found;
    [found.point, found.turn, own] = [own.next, found.turn + turn, beyond];
  }
  return found;
}

/** The point at which an arm's taper ends, if it has one towards `twin`. */
export function taperOf(arm: Arm, twin: Arm): number | undefined {
  const left = wrapped(twin.heading - arm.heading);
  const [side, spread] = [Math.sign(left), Math.abs(left)];
  if (arm.flow * twin.flow >= 0 || arm.metres > LONGEST_METRES || spread > WIDEST_SPREAD) return undefined;
  if ([Fact.name, Fact.kind].some((fact) => arm.way.fact(fact) !== twin.way.fact(fact))) return undefined;
  // A way of one step may be the taper itself.
  const { point, turn } = arm.next === arm.last ? { point: arm.next, turn: spread / 2 } : turningBack(arm, side);
  // The two come to run side by side, whereas in a true curve they turn the same way, and at a junction they part.
  const both = turn + turningBack(twin, -side).turn;
  return turn >= LEAST_TURN.whole && both >= spread / 3 && both <= 2 * spread ? point : undefined;
}
