import { measureCorners, measureCornersInto, toBatch } from "cornerfit";
import { checkAgreement, compareWithPeers, SETTING_WORDS, takeTurns } from "../peers/compare.js";
import { nativePeer } from "../peers/programs.js";
import { randomCorner, seededRandom } from "../synthetic.js";
import { quickest, rangeOf, rounded } from "../timing.js";

const CORNERS = 5000;

function cornersTable(native) {
  const title = "measureCornersInto against C, per corner of 32 points, best case";
  if (native.absent) return { title, skipped: native.absent };
  const random = seededRandom(32);
  const batch = toBatch(Array.from({ length: CORNERS }, () => randomCorner(random, 32)));
  const columns = measureCorners(batch);
  const run = () => ({
    nanoseconds: quickest(() => measureCornersInto(batch, columns)),
    radius: columns.corner1.radius,
  });
  const [ours, theirs] = takeTurns([
    { name: "cornerfit", run },
    { name: "C", run: () => native.run("corners", batch) },
  ]);
  // The C version calls no half of a noisy corner straight.
  checkAgreement(ours, theirs, 1e-9, 0.001);
  return {
    title,
    rows: [
      {
        "cornerfit, ns": rangeOf(ours.turns),
        "C, ns": rangeOf(theirs.turns),
        "cornerfit's speedup": speedup(ours, theirs),
      },
    ],
  };
}

/** Of turns that were taken one after the other. */
const speedup = (ours, theirs) => rangeOf(theirs.turns.map((time, i) => time / ours.turns[i]));

function chartOf(fits) {
  // Equal methods are equally accurate, so names in a legend would leave a row of dots to be told apart by colour.
  const series = fits
    .toSorted((a, b) => a.nanoseconds - b.nanoseconds)
    .map(({ name, nanoseconds, errorOverBound }, i) => ({
      name: `${i + 1}  ${name}: ${rounded(nanoseconds / 1000, 2)} µs`,
      tag: String(i + 1),
      color: name.startsWith("cornerfit") ? 0 : 1,
      dots: [[nanoseconds / 1000, errorOverBound]],
    }));
  return {
    title: `Circle fits of ${SETTING_WORDS}: lower left is better`,
    x: { label: "microseconds for each fit of a batch, best case", isLog: true },
    y: { label: "error of the radius over the Cramér–Rao bound" },
    series,
  };
}

export default function peers() {
  const native = nativePeer();
  const { fits, skipped } = compareWithPeers(native);
  const rows = fits.map((fit) => ({
    fit: fit.name,
    ns: rangeOf(fit.turns),
    "error over bound": rounded(fit.errorOverBound),
    "cornerfit's speedup": fit.name === fit.ours.name ? "" : speedup(fit.ours, fit),
    target: fit.name.startsWith("Taubin in C") ? 0.8 : null,
  }));
  const title = `Circle fits of ${SETTING_WORDS}, per fit, best case`;
  return [{ title, rows, chart: chartOf(fits) }, cornersTable(native), ...skipped];
}
