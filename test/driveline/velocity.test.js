import { describe, expect, it } from "vitest";
import { cleanLine } from "../../build/src/driveline/clean/clean-line.js";
import { fromGeographic } from "../../build/src/formats.js";
import { createRoad } from "../../build/src/index.js";
import { onEarth } from "../support/tracks.js";

const SPEED = 15;
const curvatureAt = (metres) => Math.sin(metres / 60) / 50;

/** A winding road at a fix a second, and the true curvature at each fix. */
function logOf(scatter, seed = 1) {
  const uniform = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const log = { x: [], y: [], time: [], speed: [], course: [] };
  const truth = [];
  let [x, y] = [0, 0];
  const headingAt = (metres) => 1.2 * (1 - Math.cos(metres / 60));
  for (let metres = 0; metres < 3000; metres++) {
    if (metres % SPEED === 0) {
      truth.push({ x, y, curvature: curvatureAt(metres) });
      log.x.push(x + scatter * normal());
      log.y.push(y + scatter * normal());
      log.time.push(metres / SPEED);
      log.speed.push(SPEED + 0.1 * normal());
      log.course.push((450 - (headingAt(metres) * 180) / Math.PI + 0.4 * normal()) % 360);
    }
    x += Math.cos(headingAt(metres + 0.5));
    y += Math.sin(headingAt(metres + 0.5));
  }
  return { log, truth };
}

const bare = ({ speed, course, ...line }) => line;

function curvatureError(line, truth) {
  const road = createRoad(line);
  const squares = truth
    .slice(3, -3)
    .map((place) => (road.at(road.locate(place).distance).curvature - place.curvature) ** 2);
  return Math.sqrt(squares.reduce((sum, square) => sum + square) / squares.length);
}

describe("a logger's own velocity", () => {
  it.each([1, 2, 3])("brings a scattered 1 Hz log's curvature nearer the truth, with seed %d", (seed) => {
    const { log, truth } = logOf(1.5, seed);
    expect(curvatureError(log, truth)).toBeLessThan(0.75 * curvatureError(bare(log), truth));
  });

  it("moves latitudes and longitudes with the metres", () => {
    const { x, y, ...motion } = logOf(1.5).log;
    const places = onEarth(
      x.map((east, i) => [east - x[0], y[i] - y[0]]),
      60,
      25,
    );
    const line = fromGeographic({ ...motion, lat: places.map(([lat]) => lat), lon: places.map(([, lon]) => lon) });
    const fused = cleanLine(line, {}).line;
    expect(fused.x[50]).not.toBe(line.x[50]);
    for (const i of [50, 100, 150]) {
      const place = { x: fused.x[i], y: fused.y[i], lat: fused.lat[i], lon: fused.lon[i] };
      const [[lat, lon]] = onEarth([[place.x, place.y]], 60, 25);
      expect(Math.hypot(place.lat - lat, (place.lon - lon) / 2) * 111_200).toBeLessThan(0.1);
    }
  });

  it.each([
    ["fixes that are better than it", 0, (log) => log],
    ["a magnetic course", 0.5, (log) => ({ ...log, course: log.course.map((degrees) => degrees + 12) })],
    ["a speed in another unit", 0.5, (log) => ({ ...log, speed: log.speed.map((speed) => 3.6 * speed) })],
    ["a course that never changes", 0.5, (log) => ({ ...log, course: log.course.map(() => 0) })],
  ])("is left alone beside %s", (_, scatter, change) => {
    const line = change(logOf(scatter).log);
    expect(createRoad(line).at(1000)).toEqual(createRoad(bare(line)).at(1000));
  });
});
