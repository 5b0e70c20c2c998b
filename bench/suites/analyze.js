import { readFileSync } from "node:fs";
import { analyzeDriveline, noteColumns } from "cornerfit";
import { drivelinePath, hasRealData, NO_REAL_DATA, stageNames } from "../real-data.js";
import { randomStage, seededRandom, syntheticRoad } from "../synthetic.js";
import { race, rounded } from "../timing.js";

const AGAINST_PARSING = "analyzeDriveline, notes and text included, against JSON.parse of the stage's lines";

function againstParsing(stage) {
  const lines = readFileSync(drivelinePath(stage), "utf8").trim().split("\n");
  const parse = () => lines.map((line) => JSON.parse(line));
  const rows = parse();
  const column = (read) => Float64Array.from(rows, read);
  const line = {
    x: column(({ pos }) => pos.x),
    y: column(({ pos }) => pos.y),
    z: column(({ pos }) => pos.z),
    time: column(({ ts }) => ts),
  };
  const { length, pacenotes } = analyzeDriveline(line);
  const times = race({ analyze: () => analyzeDriveline(line), parse });
  return {
    stage,
    points: lines.length,
    notes: pacenotes.length,
    "analyze ns/point": rounded(times.analyze / lines.length),
    "JSON.parse ns/point": rounded(times.parse / lines.length),
    "km/s": rounded((1e6 * length) / times.analyze),
    speedup: rounded(times.parse / times.analyze),
    target: 10,
  };
}

const MOST_POINTS = 100_000;

function scaling(input, options, analyze = analyzeDriveline) {
  const whole = syntheticRoad(randomStage(seededRandom(1), 15_000), options);
  if (whole.x.length < MOST_POINTS) throw new Error(`The invented stage has only ${whole.x.length} points.`);
  const firstOf = (count) =>
    Object.fromEntries(
      Object.entries(whole).map(([name, values]) => [name, Float64Array.from(values.slice(0, count))]),
    );
  return [MOST_POINTS / 100, MOST_POINTS / 10].map((points) => {
    const [short, long] = [firstOf(points), firstOf(10 * points)];
    const times = race({ short: () => analyze(short), long: () => analyze(long) });
    return {
      input,
      points,
      "ns/point": rounded(times.short / points),
      "ten times the points costs": rounded(times.long / times.short),
      "at most": 12,
    };
  });
}

export default function analyze() {
  return [
    { title: AGAINST_PARSING, ...(hasRealData ? { rows: stageNames.map(againstParsing) } : { skipped: NO_REAL_DATA }) },
    {
      title: "analyzeDriveline by the length of an invented stage",
      rows: [
        ...scaling("clean, every 2 m", {}),
        ...scaling("noisy, every 15 m", { spacing: 15, noise: 0.6 }),
        ...scaling("noisy, by noteColumns", { spacing: 15, noise: 0.6 }, noteColumns),
      ],
    },
  ];
}
