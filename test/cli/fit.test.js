import { describe, expect, it } from "vitest";
import { turned } from "../../bench/nist.js";
import { arcPoints } from "../../bench/synthetic.js";
import { compareFits, FIT_METHODS, fitCircle } from "../../src/index.js";
import { runCommand, scratchFile } from "../support/command.js";
import { cornerfitError } from "../support/errors.js";
import { readSvg } from "../support/svg.js";

const GANDER = "x,y\n1,7\n2,6\n5,8\n7,7\n9,5\n3,7\n";

describe("compareFits", () => {
  it("gives each method's own answer, and says why one has none", () => {
    const ring = arcPoints({ radius: 4, degrees: 300, count: 6 });
    const closed = [...ring, ring[0]];
    const [threePoint, ...others] = compareFits(closed);
    expect(threePoint).toMatchObject({ method: "three-point", fit: null, error: expect.stringMatching(/coincide/) });
    expect(others.map(({ fit }) => fit)).toEqual(
      FIT_METHODS.slice(1).map((method) => fitCircle(closed, { method, uncertainty: true })),
    );
  });

  it("throws where no method has an answer", () => {
    expect(() => compareFits({ x: [1, 2], y: [1, 2] })).toThrow(cornerfitError("degenerate"));
  });
});

describe("cornerfit fit", () => {
  it("prints a row for each method", async () => {
    const { status, stdout } = await runCommand(["fit", scratchFile("points.csv", GANDER), "--method", "all"]);
    expect(status).toBe(0);
    for (const method of FIT_METHODS) expect(stdout).toContain(`\n${method} `);
    expect(stdout).toMatch(
      /^geometric +4\.739782 +0\.48 +2\.983533 +1\.5 +4\.714226 +1\.2 +2\.\d+ to 2\d\.\d+ +0\.4523 /m,
    );
  });

  it("reads weights from standard input and writes JSON", async () => {
    const input = "x,y,weight\n5,0,1\n0,5,2\n-5,0,1\n3,4,1\n40,40,0\n";
    const { fits, points } = JSON.parse((await runCommand(["fit", "-", "--format", "json"], { input })).stdout);
    expect(points).toBe(5);
    expect(fits).toMatchObject([{ method: "geometric", fit: { radius: expect.closeTo(5, 12) }, error: null }]);
  });

  it("says when the points are a line, or the fit is unfinished", async () => {
    expect((await runCommand(["fit", "-"], { input: "0,0\n1,1\n2,2\n" })).stdout).toMatch(/Infinity .* straight line/);
    expect((await runCommand(["fit", "-", "--max-iterations", "1"], { input: GANDER })).stderr).toMatch(
      /did not converge/,
    );
  });

  const tableOf = (points) => `x,y,z\n${points.join("\n")}\n`;
  const fitJson = async (points, ...flags) => {
    const { stdout, stderr } = await runCommand(["fit", "-", "--format", "json", ...flags], { input: tableOf(points) });
    return { ...JSON.parse(stdout), stderr };
  };
  const arc = arcPoints({ radius: 10, degrees: 70, count: 12 });

  it.each([3, 60, 90])("fits a circle that is tilted by %d° in its own plane", async (degrees) => {
    const points = arc.map(({ x, y }) => turned([x, y, 0], [(degrees * Math.PI) / 180, 0, 1]));
    const { plane, fits, stderr } = await fitJson(points);
    expect([plane, fits[0].fit.radius, stderr]).toEqual(["own", expect.closeTo(10, 9), ""]);
    expect((await runCommand(["fit", "-"], { input: tableOf(points) })).stdout).toContain(`tilted by ${degrees}.0°`);
  });

  it("fits a climbing corner from above, and names the other answer", async () => {
    const points = arc.map(({ x, y }, i) => [x, y, 0.15 * i]);
    const { plane, fits, stderr } = await fitJson(points);
    expect([plane, fits[0].fit.radius]).toEqual(["xy", expect.closeTo(10, 9)]);
    const own = await fitJson(points, "--plane", "own");
    expect(stderr).toContain(`--plane own gives a radius of ${Number(own.fits[0].fit.radius.toPrecision(5))}`);
  });

  it("does not stand a gentle bend over a crest on end", async () => {
    const bend = arcPoints({ radius: 200, degrees: 20, count: 21, startDegrees: -10 });
    const points = bend.map(({ x, y }, i) => [x + 0.02 * (-1) ** i, y, 2 - (y * y) / 600]);
    expect(await fitJson(points)).toMatchObject({ plane: "xy", fits: [{ fit: { radius: expect.closeTo(200, -1) } }] });
  });

  it("lists residuals, and draws the points and circles", async () => {
    const input = tableOf([...arc.map(({ x, y }) => [x, y, 0]), [0, 7, 0]]);
    const { stdout } = await runCommand(["fit", "-", "--tolerance", "0.1", "--format", "csv"], { input });
    const rows = stdout
      .trim()
      .split("\n")
      .map((line) => line.split(","));
    expect(rows[0]).toEqual(["point", "x", "y", "z", "robust", "isInlier"]);
    expect(rows[13].map(Number)).toEqual([13, 0, 7, 0, expect.closeTo(-3, 9), 0]);

    const svg = (await runCommand(["fit", scratchFile("a&<b>.csv", input), "--method", "robust", "--format", "svg"]))
      .stdout;
    const { tags, texts } = readSvg(svg);
    expect(texts).toEqual(expect.arrayContaining([expect.stringContaining("a&<b>.csv"), "robust: radius 10"]));
    const line = tags
      .find(({ name }) => name === "polyline")
      .attributes.points.split(" ")
      .map((pair) => pair.split(",").map(Number));
    const circle = fitCircle(line);
    const dots = tags.filter(({ attributes }) => attributes.rx === "2.5").slice(0, 13);
    const radii = dots.map(({ attributes: { x, y } }) =>
      Math.hypot(+x + 2.5 - circle.center.x, +y + 2.5 - circle.center.y),
    );
    expect(radii.map((radius) => radius / circle.radius)).toEqual(
      [...Array(12).fill(1), 0.7].map((share) => expect.closeTo(share, 2)),
    );
  });

  it.each([
    [[], "x,y\n1,2\n3,4\n", /^cornerfit: standard input: .*3 distinct points, got 2\.\n$/],
    [["--sigma", "0"], GANDER, /^cornerfit: --sigma must be a number above 0, got 0\.\n$/],
    [["--method", "best"], GANDER, /Allowed choices/],
  ])("exits with 2 for %j on %j", async (flags, input, message) => {
    expect(await runCommand(["fit", "-", ...flags], { input })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  });
});
