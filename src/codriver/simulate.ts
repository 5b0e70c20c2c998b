import type { CarSample, CountdownEvent, StagedCountdown } from "./procedure.js";

/** What the driver does. */
export interface StartScript {
  /** The epoch at which the car stops in the staging zone; Infinity for never. */
  stageAt: number;
  /** Cross the line this many seconds before the start. */
  jumpBy?: number;
  /** Once, back out of the zone this many seconds before the start, and then stage again. */
  backOutBy?: number;
}

const SECONDS_TO_RESTAGE = 5;

/** Plays a whole start for a scripted driver, and returns its events. */
export function simulateStart(
  countdown: StagedCountdown,
  { stageAt, jumpBy, backOutBy }: StartScript,
): CountdownEvent[] {
  const { schedule, settings } = countdown;
  const away: CarSample = { distance: settings.stagingDistance + 1, speed: 1 };
  const staged: CarSample = { distance: settings.stagingDistance / 2, speed: 0 };
  const events: CountdownEvent[] = [];
  const drive = (epoch: number, car: CarSample): void => {
    events.push(...countdown.update(Math.max(epoch, schedule.epoch), car));
  };
  const beforeStart = (seconds: number): number => schedule.scheduledEventTime - seconds;
  const waitForCheck = (car: CarSample): void => {
    while (countdown.state === "waiting") drive(beforeStart(settings.stagingCheckTime), car);
  };

  if (stageAt > schedule.epoch) drive(schedule.epoch, away);
  if (Number.isFinite(stageAt)) drive(stageAt, staged);
  waitForCheck(Number.isFinite(stageAt) ? staged : away);
  if (backOutBy !== undefined && backOutBy >= (jumpBy ?? 0)) {
    drive(beforeStart(backOutBy), away);
    drive(schedule.epoch + SECONDS_TO_RESTAGE, staged);
    waitForCheck(staged);
  }
  if (jumpBy !== undefined) drive(beforeStart(jumpBy), { distance: -1, speed: 1 });
  drive(beforeStart(0), staged);
  return events;
}
