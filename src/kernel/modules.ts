import * as align from "./align.generated.js";
import * as circles from "./circles.generated.js";
import { Kernel } from "./instance.js";
import * as match from "./match.generated.js";
import * as outline from "./outline.generated.js";
import * as road from "./road.generated.js";

/** Circle fits and corner measurement. */
export const circleKernel = /* @__PURE__ */ new Kernel<circles.Functions>(circles.BINARY);
/** A line's survey, resampling, bends and crests. */
export const roadKernel = /* @__PURE__ */ new Kernel<road.Functions>(road.BINARY);
export const alignKernel = /* @__PURE__ */ new Kernel<align.Functions>(align.BINARY);
export const matchKernel = /* @__PURE__ */ new Kernel<match.Functions>(match.BINARY);
export const outlineKernel = /* @__PURE__ */ new Kernel<outline.Functions>(outline.BINARY);
