// Cars for the co-driver to call to, and how well it does.
import { seededRandom } from "./synthetic.js";

/** How often a device gives a fix, and its error in metres: `scatter` from fix to fix, and `drift` over half a minute. */
export const DEVICES = {
  sim: { hertz: 60, scatter: 0, drift: 0 },
  logger: { hertz: 10, scatter: 1, drift: 1 },
  phone: { hertz: 1, scatter: 2, drift: 3 },
};

const TICK = 1 / 60;

/**
 * The metres along the road, 60 times a second, of a driver who brakes for what lies within sight. `to` may lie laps further round
 * a circuit. The grip and the power are in m/s².
 */
export function driven(road, { from = 0, to = road.length, grip = 8, power = 3, top = 33, speed = 0 } = {}) {
  const cornering = Array.from(
    { length: Math.ceil(road.length) },
    (_, metre) => grip / Math.abs(road.at(metre).curvature),
  );
  const along = [];
  for (let at = from; at < to; at += speed * TICK) {
    let squared = Math.min(top, speed + power * TICK) ** 2;
    for (let ahead = 0; 2 * grip * ahead < squared; ahead += 2) {
      squared = Math.min(squared, Math.max(25, cornering[Math.floor((at + ahead) % road.length)]) + 2 * grip * ahead);
    }
    speed = Math.sqrt(squared);
    along.push(at);
  }
  return along;
}

/** The same for a car that goes steadily from one place to another, or stands. */
export const moved = (from, to, seconds) =>
  Array.from({ length: seconds / TICK }, (_, i) => from + ((to - from) * i * TICK) / seconds);

/** A device's fixes of a drive, each with its true `along`. An undefined place has no fix, and `aside(along)` is metres to the left. */
export function fixesOf(road, along, { hertz, scatter, drift }, { seed = 1, aside = () => 0 } = {}) {
  const random = seededRandom(seed);
  const kept = Math.exp(-1 / (30 * hertz));
  let bias = [0, 0];
  return along.flatMap((at, tick) => {
    if (tick % Math.round(1 / (hertz * TICK)) !== 0 || at === undefined) return [];
    const { x, y, heading } = road.at(at % road.length);
    bias = bias.map((each) => kept * each + drift * Math.sqrt(1 - kept ** 2) * random.normal());
    const [east, north] = bias.map((each) => each + scatter * random.normal());
    const left = aside(at);
    return {
      time: tick * TICK,
      x: x + east - left * Math.sin(heading),
      y: y + north + left * Math.cos(heading),
      along: at,
    };
  });
}

/** A real log's fixes in the order of their times. */
export const fixesOfLog = ({ time, lat, lon }) =>
  Array.from(time, (_, i) => ({ time: time[i], lat: lat[i], lon: lon[i] })).sort((a, b) => a.time - b.time);

/** The calls, each with the `lead` from its end, by one voice, to its note; and each change of status. */
export function replayTo(codriver, notes, fixes, rate = 200) {
  const { length } = notes.road;
  const starts = new Map(notes.list.map(({ id, start }) => [id, start]));
  const [calls, statuses] = [[], []];
  let [pending, silentAt] = [[], -Infinity];
  for (const { along, ...fix } of fixes) {
    const made = codriver.update(fix);
    const place = along ?? codriver.distance;
    for (const { id, text } of made) {
      silentAt = Math.max(silentAt, fix.time) + (text.split(" ").length * 60) / rate;
      const start = starts.get(id) + length * Math.round((place - starts.get(id)) / length);
      calls.push({ id, text, time: fix.time, place, start, endsAt: silentAt });
      pending.push(calls.at(-1));
    }
    for (const call of pending) if (place >= call.start) call.lead = fix.time - call.endsAt;
    pending = pending.filter(({ lead }) => lead === undefined);
    if (codriver.status !== statuses.at(-1)) statuses.push(codriver.status);
  }
  return { calls, statuses, ids: calls.map(({ id }) => id) };
}

/** Shares of the notes of some `{notes, calls}`: called exactly once, over 1 to 4 s before they begin, and not over by then. */
export function scoreOf(runs) {
  const each = runs.flatMap(({ notes, calls }) => notes.list.map(({ id }) => calls.filter((call) => call.id === id)));
  const share = (holds) => each.filter(holds).length / each.length;
  return {
    notes: each.length,
    once: share((own) => own.length === 1),
    timely: share(([call]) => call?.lead >= 1 && call.lead <= 4),
    late: share(([call]) => !(call?.lead >= 0)),
  };
}
