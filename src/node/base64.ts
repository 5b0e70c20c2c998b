/** The command's build uses this in place of kernel/base64.ts, whose loop is slow in a process that has just begun. */
export const bytesOf = (base64: string): Uint8Array => Buffer.from(base64, "base64");
