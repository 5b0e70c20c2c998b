import { FIT_METHODS, measureCorners, toBatch } from "cornerfit";
import { realCorners } from "../real-corners.js";
import { hasRealData, NO_REAL_DATA } from "../real-data.js";
import { race, rounded } from "../timing.js";

const title = "The fast split search against the exhaustive one, on the real stages' corners";

export default function search() {
  if (!hasRealData) return [{ title, skipped: NO_REAL_DATA }];
  const corners = realCorners();
  const batch = toBatch(corners);
  const rows = FIT_METHODS.map((method) => {
    const run = (search) => () => measureCorners(batch, { method, search });
    const [fast, exhaustive] = [run("fast")(), run("exhaustive")()];
    const split = [...corners.keys()].filter((i) => exhaustive.splitIndex[i] >= 0);
    const times = race({ fast: run("fast"), exhaustive: run("exhaustive") }, { milliseconds: 20 });
    return {
      method,
      corners: corners.length,
      split: split.length,
      "same split": split.filter((i) => fast.splitIndex[i] === exhaustive.splitIndex[i]).length,
      "fast ns": rounded(times.fast / corners.length),
      "exhaustive ns": rounded(times.exhaustive / corners.length),
    };
  });
  return [{ title, rows }];
}
