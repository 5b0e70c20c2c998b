// Writes examples/example-mission: the example stage with a 2024 notebook that has deliberate faults.
// Run: node scripts/make-example-mission.js && npx biome format --write examples
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

const SPACING = 2.5;
const [RACE_START, RACE_FINISH] = [20, 2300];

// Metres from, metres to, and the call. The hairpin left at 1503 m has no note.
const NOTES = [
  [120, 187, "five left?"],
  [217, 280, "and 4 right keep in?"],
  [360, 400, "over crest?"],
  [470, 626, "four left tightens, into 3 right, dont cut?"],
  [736, 801, "five right?"],
  [1061, 1088, "caution, brake, Left Hairpin."],
  [1238, 1269, "five left?"], // the road turns right
  [1299, 1322, "and hairpin right, rocks inside?"],
  [1412, 1443, "three left?"],
  [1582, 1656, "two right opens?"],
  [1736, 1752, "square left onto gravel?"],
  [1850, 1878, "over jump?"],
  [1956, 2064, "3 right cut into 3 left?"],
  [2200, 2271, "crest into five left?"], // far too fast
  [2290, 2310, "over finish."],
  [2331, 2472, "four right long?"],
];

const examples = new URL("../examples/", import.meta.url);
const [, ...rows] = readFileSync(new URL("example-stage.csv", examples), "utf8").trim().split("\n");
const points = rows.map((row) => row.split(",").map(Number));
const pointAt = (metres) => points[Math.round(metres / SPACING)];

let lastId = 1;
function marker(name, metres) {
  const along = pointAt(metres + SPACING).map((value, axis) => value - pointAt(metres)[axis]);
  const normal = along.map((value) => Number((value / Math.hypot(...along)).toFixed(3)));
  return { name, oldId: ++lastId, pos: pointAt(metres), normal, radius: 8 };
}

const notebook = {
  name: "Example",
  description: "Invented notes with deliberate faults.",
  authors: "cornerfit",
  version: "2",
  created_at: 1704067200,
  updated_at: 1704067200,
  codrivers: [{ name: "Co-driver", language: "english", voice: "british_female", oldId: 1 }],
  pacenotes: NOTES.map(([from, to, note], i) => ({
    name: `Pacenote ${i + 1}`,
    oldId: ++lastId,
    notes: { english: { before: "", note, after: "" } },
    pacenoteWaypoints: [
      { ...marker("corner start", from), waypointType: "cornerStart" },
      { ...marker("corner end", to), waypointType: "cornerEnd" },
    ],
  })),
};

const files = {
  "race.race.json": { name: "Example", pathnodes: [marker("Start", RACE_START), marker("Finish", RACE_FINISH)] },
  "rally/finalDriveline.json": { points },
  "rally/notebooks/primary.notebook.json": notebook,
};
mkdirSync(new URL("example-mission/rally/notebooks/", examples), { recursive: true });
for (const [path, data] of Object.entries(files)) {
  writeFileSync(new URL(`example-mission/${path}`, examples), JSON.stringify(data));
}
