// The start of a car that stands at a gate.

import { median } from "../../geometry/median.js";
import { type Clock, speedBeside, stepAt, timeOnStep } from "./clock.js";
import { judged, type Moment, momentOn, type Spot } from "./crossing-time.js";
import { driftOf, movingOff, type Stand, standBetween } from "./standing.js";

/** A car at a gate, with the first fix of its clock since the logger last paused. */
export interface Starter {
  clock: Clock;
  spot: Spot;
  first: number;
  /** The gate was only placed where some car stood. */
  isLoose: boolean;
  /** The gate ends a lap too, so a stop beside it is a pit stop. */
  isMidway: boolean;
}

/** A car starts at a gate if it stands so many metres behind it, or past it after rolling there at under this speed. */
const AT_GATE = { behind: 10, past: 25, speed: 4, aside: 6 };
/** A gate lies ahead of a car beyond so many metres, and so many times what its fixes wander or drift. */
const AHEAD = { metres: 0.25, errors: 3 };
/** In metres. Fixes that drift by more while a car stands cannot tell how far from the gate it is. */
const TELLING_DRIFT = 0.15;
/** In seconds. Fixes that lie further apart miss the shape of a launch. */
const SPARSE = 0.3;

function standOf({ clock, spot: { metres, aside = 0 }, first, isMidway }: Starter): Stand | undefined {
  const { along } = clock;
  const earliest = Math.max(metres - AT_GATE.behind, along[first] - AT_GATE.behind / 2);
  let stand = standBetween(clock, metres + AT_GATE.past, earliest);
  for (let i = Math.max(first, stepAt(clock, metres)); stand && stand.metres > metres + 1 && i < stand.fix; i++) {
    const hasLaunched = along[i] > metres && speedBeside(clock, i, 1) > AT_GATE.speed + 10 * stand.wander;
    if (hasLaunched || (isMidway && Math.abs(aside) > AT_GATE.aside)) stand = standBetween(clock, metres + 1, earliest);
  }
  return stand && stand.fix >= first ? stand : undefined;
}

/** When the car had gone so many metres from where it stood. */
function launched(clock: Clock, stand: Stand, ahead: number): Moment {
  const { along, time } = clock;
  const off = movingOff(clock, stand);
  if (ahead <= 0) return { time: off };
  // The fixes may have wandered over the gate while the car stood.
  const metres = stand.metres + ahead;
  let step = stepAt(clock, metres + AT_GATE.behind);
  while (step > stand.fix && along[step] >= metres) step--;
  if (time[step] > off + 1) return momentOn(clock, step, { metres }, []);
  if (time[step + 1] - time[step] <= SPARSE) return { time: timeOnStep(clock, step, metres) };
  return { time: off + Math.sqrt(ahead / (along[step + 1] - stand.metres)) * (time[step + 1] - off) };
}

/**
 * When each car moved off, or crossed the gate if that lay ahead. Undefined for a flying start. From rest a metre takes
 * over half a second, so where the fixes drift, all are taken to have stood at one place, as cars on a start line do.
 */
export function standingStarts(starters: readonly (Starter | undefined)[]): (Moment | undefined)[] {
  const standing = starters.map((starter) => {
    const stand = starter && standOf(starter);
    return (
      stand && { ...starter, stand, ahead: starter.spot.metres - stand.metres, drift: driftOf(starter.clock, stand) }
    );
  });
  const all = standing.filter((each) => each !== undefined);
  const [drift, usual] = [median(all.map((each) => each.drift)), median(all.map((each) => each.ahead))];
  return standing.map((each) => {
    if (!each) return undefined;
    const { clock, stand, spot, isLoose } = each;
    const isShared = drift > TELLING_DRIFT && Math.abs(each.ahead - usual) < AT_GATE.behind / 2;
    const [ahead, error] = isShared ? [usual, drift] : [each.ahead, stand.wander];
    const isAhead = !isLoose && ahead > Math.max(AHEAD.metres, AHEAD.errors * error);
    return judged({ ...launched(clock, stand, isAhead ? ahead : 0), isStanding: true }, spot);
  });
}
