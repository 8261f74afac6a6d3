// How many threads the machine and the process can support.

/** The address space of one thread in Node: its heap and code range, and its WebAssembly memory with guard regions. */
const THREAD_ADDRESS_BYTES = 1.5 * 2 ** 30;
const WASM_ADDRESS_BYTES = 8.5 * 2 ** 30;

export function getCoreCount(): number {
  return globalThis.navigator?.hardwareConcurrency ?? 1;
}

/**
 * How many workers fit beside the calling thread under Linux's `ulimit -v`, or Infinity without a limit.
 * Starting one more is not a recoverable error: V8 aborts the process if it cannot reserve a code range.
 */
export function getMaxWorkerCount(usesWasm: boolean): number {
  const threadBytes = THREAD_ADDRESS_BYTES + (usesWasm ? WASM_ADDRESS_BYTES : 0);
  return Math.max(Math.floor(readAddressSpaceLimit() / threadBytes) - 1, 0);
}

function readAddressSpaceLimit(): number {
  try {
    const limits = globalThis.process.getBuiltinModule('node:fs').readFileSync('/proc/self/limits', 'utf8');
    return Number(/^Max address space +(\d+)/m.exec(limits)?.[1] ?? Infinity);
  } catch {
    // Browsers and other operating systems have no such file.
    return Infinity;
  }
}
