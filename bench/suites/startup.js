import { checkout, startTimes } from "../checkout.js";
import { rounded } from "../timing.js";

export default function startup() {
  const { starts } = checkout();
  const times = startTimes(Object.values(starts));
  const rows = Object.keys(starts).map((work, i) => ({ work, ms: rounded(times[i]) }));
  return [{ title: "A new process, beyond bare Node's start (wall time, best case)", rows }];
}
