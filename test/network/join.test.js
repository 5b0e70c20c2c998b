import { readTracks } from "cornerfit/formats";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { cornerfitError } from "../support/errors.js";
import { collection, way } from "../support/maps.js";

const joined = (features, options) =>
  readTracks(collection(features), { coordinates: "metres", join: true, ...options });
const idsOf = (lines) => lines.map(({ ways, id }) => ways?.map((each) => each.id).join("") ?? id).join(" ");

const [WEST, EAST, NORTH, SOUTH] = ["-20,0 0,0", "0,0 20,0", "0,0 0,20", "0,0 0,-20"];
const [N1, HIGH, LOW, ONE_WAY] = [{ ref: "N1" }, { name: "High St" }, { name: "Low St" }, { oneway: "yes" }];
const [ROAD, TRACK] = [{ highway: "secondary" }, { highway: "track" }];

describe("joining ways", () => {
  it("keeps a track for each feature unless asked, in the direction that it may be driven", () => {
    const lines = joined([way("a", WEST, { oneway: "-1" }), way(7, EAST)], { join: undefined });
    expect(lines.map(({ id, properties, x }) => [id, properties, ...x])).toEqual([
      ["a", { oneway: "-1" }, 0, -20],
      ["7", undefined, 0, 20],
    ]);
  });

  it("can be kept to the lines that have a road's tags", () => {
    const features = [
      way("a", WEST, ROAD),
      way("b", EAST, ROAD),
      way("c", "0,9 9,9", HIGH),
      way("d", "9,9 19,9", HIGH),
    ];
    expect(idsOf(joined(features, { join: "roads" }))).toBe("ab c d");
  });

  it("turns ways to fit, and says where each begins", () => {
    const [road] = joined([way("b", "0,0 10,0 20,1"), way("c", "30,3 20,1"), way("a", WEST, N1)]);
    expect([road.id, road.name, road.properties, [...road.x]]).toEqual(["a", "N1", N1, [-20, 0, 10, 20, 30]]);
    expect(road.ways).toMatchObject([
      { id: "a", first: 0, properties: N1 },
      { id: "b", first: 1 },
      { id: "c", first: 3 },
    ]);
  });

  /** A hairpin of 10 m with a node each 45°, cut at its apex, and a line that goes straight on from there. */
  const [INTO, OUT_OF, TANGENT] = ["-30,-10 0,-10 7,-7 10,0", "10,0 7,7 0,10 -30,10", "10,0 19,21"];
  it.each([
    ["three without names", [way("a", WEST), way("b", EAST), way("c", NORTH)], "ab c"],
    ["a ref that goes straight on", [way("a", WEST, N1), way("b", EAST, { ref: "E5; N1" }), way("c", NORTH)], "ab c"],
    ["a ref that turns off", [way("a", WEST, N1), way("b", NORTH, N1), way("c", EAST, LOW)], "ac b"],
    [
      "a name that turns at a crossroads",
      [way("a", WEST, HIGH), way("b", NORTH, HIGH), way("c", EAST, LOW), way("d", SOUTH)],
      "ac db",
    ],
    ["one way that turns at a junction", [way("a", "-20,0 0,0 0,20", HIGH), way("b", EAST, LOW)], "ab a"],
    ["a road that bends at a field track", [way("a", "-20,0 0,0 0,20", ROAD), way("b", EAST, TRACK)], "a b"],
    ["a fork, by its names", [way("a", WEST, HIGH), way("b", "0,0 20,1", LOW), way("c", "0,0 20,-3", HIGH)], "ac b"],
    ["a side road at a hairpin's apex", [way("a", INTO, HIGH), way("b", OUT_OF, HIGH), way("c", TANGENT, LOW)], "ab c"],
    [
      "a siding",
      [
        way("a", WEST, { railway: "rail" }),
        way("b", EAST, { railway: "rail", service: "siding" }),
        way("c", "0,0 20,2", { railway: "rail" }),
      ],
      "ac b",
    ],
    ["a turn into another street", [way("a", WEST, HIGH), way("b", NORTH, LOW)], "a b"],
    ["a change of name on a straight", [way("a", WEST, HIGH), way("b", EAST, LOW)], "ab"],
    ["a one-way stretch drawn against the first way", [way("a", WEST), way("b", "20,0 0,0", ONE_WAY)], "ba"],
    [
      "one-way stretches that oppose",
      [way("a", WEST, ONE_WAY), way("b", EAST), way("c", "20,0 40,0", { oneway: "-1" })],
      "ab c",
    ],
    ["the tip of a dual carriageway", [way("a", WEST, ONE_WAY), way("b", "0,0 -20,4", ONE_WAY)], "a b"],
    [
      "a roundabout",
      [way("a", WEST, ROAD), way("b", EAST, ROAD), way("c", "5,9 0,0 -5,9 5,9", { ...ROAD, junction: "roundabout" })],
      "a b",
    ],
    [
      "a roundabout that is not marked",
      [way("a", WEST, ROAD), way("b", "50,0 60,0 60,9 50,9 50,0", { ...ROAD, ...ONE_WAY })],
      "a",
    ],
    [
      "the tapers of two carriageways",
      [
        way("a", WEST, HIGH),
        way("b", "0,0 10,-4 90,-4", { ...HIGH, ...ONE_WAY }),
        way("c", "90,4 10,4 0,0", { ...HIGH, ...ONE_WAY }),
      ],
      "a b b c c",
    ],
    [
      "two carriageways that part inside a curve",
      [
        way("a", "-30,6 -15,1 0,0", HIGH),
        way("b", "0,0 15,1 30,6", { ...HIGH, ...ONE_WAY }),
        way("c", "27,14 14,5 0,0", { ...HIGH, ...ONE_WAY }),
      ],
      "ab c",
    ],
    [
      "a turning lane",
      [
        way("a", "-50,0 0,0 50,0", ROAD),
        way("b", "20,-50 20,20 20,50", ROAD),
        way("c", "0,0 16,4 20,20", { ...ROAD, ...ONE_WAY }),
      ],
      "a b",
    ],
    [
      "a junction's corner just before another",
      [way("a", WEST, HIGH), way("b", "0,0 0,20 -20,20", HIGH), way("c", "0,0 9,-20", LOW)],
      "a b c",
    ],
    [
      "a new name at a side road in a sparse curve",
      [way("a", "-80,30 -44,9 0,0", HIGH), way("b", "0,0 44,9 80,30", LOW), way("c", SOUTH)],
      "ab c",
    ],
    ["a ring", [way("a", WEST), way("b", "0,0 0,20 -20,20"), way("c", "-20,0 -20,20")], "abc"],
    ["a way that comes twice", [way("a", WEST), way("a", "0,0 -20,0"), way("b", EAST)], "ab"],
    ["a road that is drawn twice", [way("a", WEST, TRACK), way("b", WEST, ROAD)], "b"],
    ["a stage that is run twice", [way("a", WEST), way("b", WEST)], "a b"],
  ])("handles %s", (_, features, roads) => {
    expect(idsOf(joined(features))).toBe(roads);
  });

  const node = fc.tuple(fc.nat(4), fc.nat(3)).map(([x, y]) => [10 * x + (y * y) / 7, 10 * y + (x * x) / 9]);
  const tags = fc.record(
    { name: fc.constantFrom("A", "B"), oneway: fc.constantFrom("yes", "-1") },
    { requiredKeys: [] },
  );
  const network = fc
    .array(fc.tuple(fc.uniqueArray(node, { minLength: 2, maxLength: 3, selector: String }), tags), {
      minLength: 1,
      maxLength: 14,
    })
    .map((drawn) => drawn.map(([nodes, properties], i) => way(i, nodes, properties)));
  const pointsOf = ({ x, y }) => Array.from(x, (east, i) => String([east, y[i]]));

  it("uses every step of every way once, and drives none against its direction", () => {
    const property = fc.property(network, (features) => {
      const left = features.map(({ geometry }) => geometry.coordinates.length - 1);
      for (const road of joined(features)) {
        const points = pointsOf(road);
        for (let i = 1; i < points.length; i++) {
          const { id } = road.ways.findLast(({ first }) => first < i);
          const own = features[id].geometry.coordinates.map(String);
          const step = own.indexOf(points[i]) - own.indexOf(points[i - 1]);
          expect({ yes: [1], "-1": [-1] }[features[id].properties.oneway] ?? [1, -1]).toContain(step);
          left[id]--;
        }
      }
      expect(left.filter(Boolean)).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it("gives the same roads whatever the order or direction of the ways", () => {
    const turned = ({ id, geometry, properties }) =>
      way(id, geometry.coordinates.toReversed(), {
        ...properties,
        oneway: { yes: "-1", "-1": "yes" }[properties.oneway],
      });
    const shapes = (features) =>
      joined(features)
        .map((road) => [pointsOf(road).join(" "), pointsOf(road).reverse().join(" ")].sort()[0])
        .sort();
    const stepsOf = ({ geometry: { coordinates: points } }) =>
      points.slice(1).map((point, i) => String([point, points[i]].sort()));
    const isPlain = (features) => new Set(features.flatMap(stepsOf)).size === features.flatMap(stepsOf).length;
    const property = fc.property(network.filter(isPlain), fc.nat(), (features, flips) => {
      const other = features.map((feature, i) => ((flips >> i) & 1 ? turned(feature) : feature)).reverse();
      expect(shapes(other)).toEqual(shapes(features));
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe("choosing ways", () => {
  const kinds = {
    road: ROAD,
    path: { highway: "path" },
    rail: { railway: "rail" },
    ferry: { route: "ferry" },
    square: { highway: "service", area: "yes" },
    circle: { ...ROAD, junction: "roundabout" },
    overture: { subtype: "road", class: "primary", subclass: "link" },
    shop: { shop: "bakery" },
    boat: { subtype: "water" },
    steps: { subtype: "road", class: "steps" },
  };
  const features = Object.entries(kinds).map(([id, properties], i) => way(id, `0,${i} 20,${i}`, properties));

  it.each([
    [undefined, "road overture"],
    ["railway", "rail"],
    [["railway=tram", "highway=track,path"], "path"],
    ["highway=secondary,service,primary_link", "road overture"],
    ["junction=roundabout", "circle"],
    ["area", "square"],
  ])("by %j keeps %s", (tags, ids) => {
    expect(idsOf(joined(features, { tags }))).toBe(ids);
  });

  it("keeps other lines where a file has no road, and says so when nothing matches", () => {
    expect(idsOf(joined(features.slice(1, 3)))).toBe("path rail");
    expect(() => joined(features, { tags: "waterway" })).toThrow(
      cornerfitError("invalid-option", /none of the 10 ways/),
    );
  });
});
