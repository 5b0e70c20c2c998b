// Loaded ahead of a command with --import. It prints what the whole process used, worker threads included.
import { writeSync } from "node:fs";

process.on("exit", () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const usage = {
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
    mainThreadSeconds: performance.eventLoopUtilization().active / 1e3,
    peakMegabytes: (maxRSS * 1024) / 1e6,
  };
  writeSync(1, JSON.stringify(usage));
});
