// A compiler transform. A constant is folded into a load or store only where the first kilobyte of memory is unused,
// which the compiler no longer assumes once it is given a `memoryBase`.
import { Transform } from "assemblyscript/transform";

export default class extends Transform {
  afterCompile() {
    this.binaryen.setLowMemoryUnused(true);
  }
}
