import { existsSync, readFileSync } from "node:fs";
import { comparePasses, createRoad, mergeRoads } from "cornerfit";
import { readTracks } from "cornerfit/formats";
import { loadTracks } from "cornerfit/node";
import { describe, expect, it } from "vitest";
import { runCommand, scratchFile } from "../support/command.js";
import { dataPath, describeWithRealData } from "../support/real-data.js";
import { csvOfLog, driven, HILL, LINE, lengthOf, logOf, session } from "../support/sessions.js";

const degrees = ({ x, y }) => ({ lat: 46.5 + y / 111_161, lon: 10.4 + x / 76_763 });
const secondsOf = (text) =>
  comparePasses(readTracks(text)).passes.flatMap(({ complete, seconds }) => (complete ? seconds : []));
const about = (list) => list.map((seconds) => expect.closeTo(seconds, 1));

function gpx(rows, waypoints) {
  const at = (place) => `lat="${degrees(place).lat}" lon="${degrees(place).lon}"`;
  const points = rows.map(
    (row) => `<trkpt ${at(row)}><time>${new Date(1.7e12 + 1000 * row.time).toISOString()}</time></trkpt>`,
  );
  const named = Object.entries(waypoints).map(([name, place]) => `<wpt ${at(place)}><name>${name}</name></wpt>`);
  return `<gpx>${named.join("")}<trk><trkseg>${points.join("\n")}</trkseg></trk></gpx>`;
}

function vbo(rows, lines) {
  const minutes = (place) => [-60 * degrees(place).lon, 60 * degrees(place).lat].map((value) => value.toFixed(7));
  const clock = (time) => (100_000 + 100 * Math.floor(time / 60) + (time % 60)).toFixed(2);
  const timing = Object.entries(lines).map(([name, ends]) => `${name} ${ends.flatMap(minutes).join(" ")} ¬ ${name}`);
  const data = rows.map((row) => `${clock(row.time)} ${minutes(row).join(" ")}`);
  return `[header]\ntime\n\n[laptiming]\n${timing.join("\n")}\n\n[column names]\ntime long lat\n\n[data]\n${data.join("\n")}\n`;
}

function trackAddict(rows, points) {
  const titles = Object.entries(points).map(
    ([name, place]) => `# ${name} Point: ${Object.values(degrees(place)).join(", ")}  @ -1.00 deg`,
  );
  const data = rows.map((row) => [row.time.toFixed(3), ...Object.values(degrees(row))].join());
  return ["# RaceRender Data: TrackAddict 4.3.5", ...titles, '"Time","Latitude","Longitude"', ...data, ""].join("\n");
}

describe("the gates of a file", () => {
  const car = driven(HILL);
  const [from, to] = [60, lengthOf(HILL) - 100];
  const [start, finish] = [from, to].map((metres) => car.placeAt(metres));
  const across = (metres) => [-5, 5].map((left) => car.placeAt(metres, left));
  const along = (metres) => [metres, metres - 50].map((each) => car.placeAt(each));
  const run = car.rows();

  it.each([
    ["GPX waypoints", gpx(run, { Start: start, Rock: car.placeAt(300), finish })],
    ["VBO's lines", vbo(run, { Start: across(from), Split: across(300), Finish: across(to) })],
    ["VBO's places, each with a point on its approach", vbo(run, { Start: along(from), Finish: along(to) })],
    ["TrackAddict's two points", trackAddict(run, { Start: start, End: finish })],
  ])("time a run by %s", (_, text) => {
    expect(secondsOf(text)).toEqual(about([car.timeAt(to) - car.timeAt(from)]));
  });

  const { rows, times } = session(3, 1);
  const [laps, line] = [rows(), { x: LINE, y: 0 }];

  it.each([
    ["one waypoint for both", gpx(laps, { "Start/Finish": line })],
    ["two waypoints in one place", gpx(laps, { Start: line, Finish: line })],
    ["TrackAddict's end point", trackAddict(laps, { End: line })],
  ])("time laps by %s", (_, text) => {
    expect(secondsOf(text)).toEqual(about(times));
  });

  it("are not the waypoints that an app puts at the ends of every recording", () => {
    expect(secondsOf(gpx(laps, { Start: laps[0], End: laps.at(-1) }))).toEqual(secondsOf(gpx(laps, {})));
  });
});

it("cornerfit laps gives the delta, the ideal time and braking points in the sheet and in CSV", async () => {
  const { rows, times } = session(2, 1);
  const args = ["laps", scratchFile("day.csv", csvOfLog(rows(), "speed")), "--start-line", `${LINE},0`, "--lap", "2,3"];
  const output = async (...flags) => (await runCommand([...args, ...flags])).stdout;
  const table = async (...flags) => {
    const [names, ...lines] = (await output(...flags))
      .trim()
      .split("\n")
      .map((line) => line.replace(/".*"/, "").split(","));
    return lines.map((cells) => Object.fromEntries(names.map((name, i) => [name, cells[i]])));
  };
  const { passes, idealSeconds } = JSON.parse(await output("--format", "json"));
  const slower = passes.find(({ best }) => !best);
  expect(await output()).toMatch(new RegExp(`Ideal +0:${idealSeconds.toFixed(2)}.*Brakes \\(m\\) +Delta`, "s"));
  const corners = (await table("--format", "csv")).filter(({ best }) => best === "false");
  expect(corners.map(({ brakingPoint }) => Number(brakingPoint))).toEqual(
    slower.corners.map((each) => each.brakingPoint),
  );
  const [first] = corners;
  expect(first.deltaAtExit - first.deltaAtEntry).toBeCloseTo(Number(first.secondsLost), 1);
  const trace = (await table("--rows", "trace")).filter(({ pass }) => pass === slower.name);
  expect(Number(trace.at(-1).delta)).toBeCloseTo(Math.abs(times[0] - times[1]), 1);
});

it.each([false, true])("places what each pass met on the merged road; reverse %s", (reverse) => {
  const detour = (metres) => 40 * Math.max(0, 1 - ((metres - 720) / 45) ** 2);
  const [plain, spiked, strayed] = [{}, {}, { aside: detour }].map((how, i) => driven(HILL, how).rows({ seed: i + 1 }));
  const spike = spiked.find(({ metres }) => metres > 500);
  spike.y += 900;
  const road = mergeRoads(
    [plain, spiked.slice(12), strayed].map((rows) => logOf(rows)),
    { reverse },
  );
  const placeOf = (code) =>
    road.warnings.find((each) => each.code === code).places.map(({ start, end }) => (start + end) / 2);
  const near = (metres) => [expect.closeTo(reverse ? road.length - metres : metres, -1.5)];
  expect([placeOf("spikes"), placeOf("pass-left-out")]).toEqual([near(spike.metres), near(720)]);
});

describeWithRealData("real and simulated logs", () => {
  const cases = dataPath("../cases");
  const truths = existsSync(cases) ? JSON.parse(readFileSync(`${cases}/truths.json`, "utf8")) : {};

  it.each(Object.entries(truths).filter(([, { command }]) => command[0] === "laps"))(
    "time %s",
    async (name, { command, files = [name], truth }) => {
      const args = command.flatMap((word) => (word === "FILE" ? files.map((file) => `${cases}/${file}`) : word));
      const passes = JSON.parse((await runCommand([...args, "--format", "json"])).stdout).passes.filter(
        ({ complete }) => complete,
      );
      const quickest = Math.min(...truth.seconds.filter((_, i) => i !== truth.shortcut));
      expect(passes).toMatchObject(
        truth.seconds.map((seconds, i) => ({
          seconds: expect.toSatisfy((own) => Math.abs(own - seconds) <= truth.within),
          best: seconds === quickest,
          excluded: i === truth.shortcut ? "shortcut" : null,
          estimated: truth.unsure?.includes(i) ?? false,
        })),
      );
    },
  );

  it("give each fix of a log that begins with VTG its own speed", async () => {
    const [{ speed }] = await loadTracks(`${cases}/files/vtg-first.nmea`);
    expect([...speed]).toEqual([...speed].map((_, i) => expect.closeTo((i * 1852) / 3600, 6)));
  });

  it("find Tianma's braking points where the logger's own speed peaks before each slow corner", async () => {
    const paths = ["tracks/racechrono-v3-tianma.csv", "passes/racechrono-v3-tianma-lap13.csv"];
    const lines = (await Promise.all(paths.map((path) => loadTracks(dataPath(path))))).flat();
    const { passes, corners, idealSeconds } = comparePasses(lines);
    expect(createRoad(lines[1]).laps.map(({ number }) => number)).toEqual([13]);
    expect(passes[0].delta.at(-1)).toBeCloseTo(76.329 - 75.934, 2);
    expect(idealSeconds).toSatisfy((seconds) => seconds < passes[1].seconds && seconds > passes[1].seconds - 1);
    for (const [p, { lat, lon, speed }] of lines.entries()) {
      const road = mergeRoads(lines);
      const along = Array.from(lat, (_, i) => road.locate({ lat: lat[i], lon: lon[i] }).distance);
      for (const c of [0, 3, 4, 7]) {
        const { distance } = corners[c].start;
        const before = [...along.keys()].filter((i) => along[i] < distance && along[i] > distance - 120);
        const peak = before.reduce((a, b) => (speed[b] > speed[a] ? b : a));
        expect(Math.abs(passes[p].corners[c].brakingPoint - (distance - along[peak]))).toBeLessThan(15);
      }
    }
  });
});
