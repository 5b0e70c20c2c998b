/** Where a module's own static data ends; the memory above it is the caller's to lay out. */
export function heapBase(): usize {
  return __heap_base;
}
