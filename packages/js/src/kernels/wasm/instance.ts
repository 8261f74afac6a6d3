import { type Core, nameExports } from '@viterbi-hmm/core-wasm';
import type { Workspace } from '../workspace.js';

/**
 * Loaded models may total this many bytes, or twice the largest model; then all are evicted. The module starts with
 * twice this much untouched memory, because growing detaches a buffer, after which V8 runs every typed-array loop in
 * the process more slowly.
 */
const MODEL_CACHE_BYTES = 64 * 2 ** 20;
const MAX_MODEL_CACHE_BYTES = 2 ** 30;

/** One instance serves every model of a workspace, because each reserves gigabytes of address space and never shrinks. */
export class WasmInstance {
  readonly core: Core;
  /** Incremented when the models are evicted. */
  generation = 0;
  /** Growing the memory detaches its views, so this one is then replaced, which marks all others as stale. */
  doubles: Float64Array<ArrayBuffer>;
  private readonly heapStart: number;
  private heapEnd: number;
  private maxModelBytes = 0;

  constructor(module: WebAssembly.Module) {
    this.core = nameExports(new WebAssembly.Instance(module).exports);
    this.core.resetHeap();
    this.heapStart = this.heapEnd = this.allocateBytes(0);
    this.doubles = new Float64Array(this.core.memory.buffer);
  }

  /** Runs `load`, which allocates one model, after evicting all models if the cache is full. */
  loadModel(load: () => void): void {
    if (
      this.heapEnd - this.heapStart >
      Math.min(Math.max(MODEL_CACHE_BYTES, 2 * this.maxModelBytes), MAX_MODEL_CACHE_BYTES)
    ) {
      this.core.resetHeap();
      this.generation++;
    }
    const modelStart = this.allocateBytes(0);
    // If `load` runs out of memory, the next model finds the cache full.
    this.heapEnd = Infinity;
    try {
      load();
      this.heapEnd = this.allocateBytes(0);
      this.maxModelBytes = Math.max(this.maxModelBytes, this.heapEnd - modelStart);
    } finally {
      const { buffer } = this.core.memory;
      if (buffer !== this.doubles.buffer) this.doubles = new Float64Array(buffer);
    }
  }

  allocateBytes(bytes: number): number {
    return this.core.allocateZeroed(bytes) >>> 0;
  }

  /** Copies an array into memory. Returns its byte address, or 0 for `undefined`. */
  uploadArray(array: Int32Array | Float64Array | undefined): number {
    if (!array) return 0;
    const address = this.allocateBytes(array.byteLength);
    const { buffer } = this.core.memory;
    (array instanceof Int32Array ? new Int32Array(buffer, address) : new Float64Array(buffer, address)).set(
      array,
    );
    return address;
  }
}

/**
 * Returns the workspace's instance of a module.
 * @param module A `WebAssembly.Module`, or a function that returns the bytes of one.
 * @throws If WebAssembly with SIMD cannot run.
 */
export function getWasmInstance({ wasmInstances }: Workspace, module: object): WasmInstance {
  let instance = wasmInstances.get(module);
  if (!instance) {
    try {
      instance = new WasmInstance(typeof module === 'function' ? new WebAssembly.Module(module()) : module);
    } catch (cause) {
      instance = new Error(`WebAssembly with SIMD cannot run here: ${(cause as Error).message}`, { cause });
    }
    wasmInstances.set(module, instance);
  }
  if (instance instanceof Error) throw instance;
  return instance;
}
