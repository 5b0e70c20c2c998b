import { loadStyle, measureCorner, Structured } from "cornerfit";
import { describe, expect, it } from "vitest";
import { STYLE_NAMES } from "../../build/src/notes/style.js";
import { EXAMPLE, runCommand } from "../support/command.js";
import { describeWithRealData, drivelinePath, stageNames } from "../support/real-data.js";
import { faults, schemaOf } from "../support/schemas.js";

const analyzed = async (path) => JSON.parse((await runCommand(["analyze", path, "--format", "json"])).stdout);

describe("the schema of structured fields", () => {
  const defaults = new Structured().onSerialize();

  it("accepts the defaults, and states them", () => {
    expect(faults("structured", defaults)).toEqual([]);
    const { properties } = schemaOf("structured");
    expect(Object.fromEntries(Object.entries(properties).map(([name, rule]) => [name, rule.default]))).toEqual(
      defaults,
    );
  });

  it.each([{ cornerSeverity: 101 }, { cornerDirection: 2 }, { caution: 1.5 }, { modJump: "yes" }, { modJmup: true }])(
    "refuses %o",
    (change) => expect(faults("structured", { ...defaults, ...change })).toHaveLength(1),
  );
});

describe("the schema of styles", () => {
  it.each(STYLE_NAMES)("accepts the built-in %s", (name) => expect(faults("style", loadStyle(name))).toEqual([]));

  it.each([{ severities: [] }, { units: "feet" }, { schemaVersion: 2 }])("refuses %o", (change) => {
    expect(faults("style", { ...loadStyle("1-6"), ...change })).toHaveLength(1);
  });
});

describe("the schema of the analyze output", () => {
  it("accepts the example stage", async () => {
    const analysis = await analyzed(EXAMPLE);
    expect(analysis.tracks[0].pacenotes.length).toBeGreaterThan(5);
    expect(faults("analysis", analysis)).toEqual([]);
  });

  it("accepts the null that JSON makes of a straight's infinite radius", async () => {
    const analysis = await analyzed(EXAMPLE);
    const straight = JSON.parse(JSON.stringify(measureCorner([0, 10, 20, 30].map((x) => [x, 0]))));
    expect(straight.corner1.radius).toBeNull();
    analysis.tracks[0].pacenotes[0].measurements = straight;
    expect(faults("analysis", analysis)).toEqual([]);
  });

  it("names a field that is wrong", async () => {
    const analysis = await analyzed(EXAMPLE);
    analysis.tracks[0].pacenotes[1].end.distance = "far";
    expect(faults("analysis", analysis)).toEqual(["/tracks/0/pacenotes/1/end/distance must be number"]);
  });
});

describeWithRealData("the schema of the analyze output, on real files", () => {
  it.each(stageNames)("accepts %s", async (stage) =>
    expect(faults("analysis", await analyzed(drivelinePath(stage)))).toEqual([]),
  );
});
