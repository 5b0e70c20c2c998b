import { instantiateSync } from "@assemblyscript/loader";
import { bytesOf } from "./base64.js";
import { EXTENSION_BASE64 } from "./extension-binary.generated.js";
import type * as compiled from "./extension-exports.generated.js";
import { kernel } from "./instance.js";

type Extension = Awaited<ReturnType<typeof compiled.instantiate>>;

let instance: Extension | undefined;

/** The functions that fit alignments and match passes. They work in the kernel's memory. */
export function extension(): Extension {
  instance ??= instantiateSync(bytesOf(EXTENSION_BASE64), { env: { memory: kernel().memory } }).instance
    .exports as unknown as Extension;
  return instance;
}
