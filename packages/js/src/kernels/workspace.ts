// Working memory. A public call leases a workspace for its duration and passes it to the kernels. User code that runs
// during the call, such as a getter among the observations, may call a model too: that call leases another workspace.

import { createWindow } from './scalar/window.js';
import type { WasmInstance } from './wasm/instance.js';
import { MAX_WINDOW_STEPS } from './window.js';

/** Buffers that all models share. Their contents are valid until the next kernel is opened in the workspace. */
export class Workspace {
  /** The scalar kernels' buffers, which grow on demand. */
  readonly window = createWindow();
  readonly transitionWindow = createWindow();
  backpointers = new Int32Array(0);
  forwardBackwardRows: Float64Array = new Float64Array(0);
  /** The per-step log weights that a forward pass keeps for its backward pass. */
  cachedWeights: Float64Array = new Float64Array(0);
  /** One window of observations, while it is converted to symbol indices. `lookupWords` is a view of `lookupBytes`. */
  readonly lookupDoubles = new Float64Array(MAX_WINDOW_STEPS);
  readonly lookupBytes = new Uint8Array(MAX_WINDOW_STEPS);
  readonly lookupWords = new Int32Array(this.lookupBytes.buffer);
  /** By module. An error is cached so that it is not retried. */
  readonly wasmInstances = new Map<object, WasmInstance | Error>();

  /** @param depth The number of leases that enclose any lease of this workspace. */
  constructor(readonly depth: number) {}
}

/** A stack: the first `leasedCount` workspaces are in use, and the others are idle. */
const workspaces: Workspace[] = [];
let leasedCount = 0;

/** Runs the synchronous `callback` with exclusive use of a workspace. */
export function leaseWorkspace<Result>(callback: (workspace: Workspace) => Result): Result {
  const depth = leasedCount;
  workspaces[depth] ??= new Workspace(depth);
  leasedCount = depth + 1;
  try {
    return callback(workspaces[depth]);
  } finally {
    leasedCount = depth;
  }
}

/** One lazily created value for each workspace, such as a model's decoder. */
export class WorkspaceCache<Value> {
  private readonly values: Value[] = [];

  constructor(private readonly createValue: (workspace: Workspace) => Value) {}

  getValue(workspace: Workspace): Value {
    this.values[workspace.depth] ??= this.createValue(workspace);
    return this.values[workspace.depth];
  }

  /** Leases a workspace, and runs the synchronous `callback` with that workspace's value. */
  leaseValue<Result>(callback: (value: Value) => Result): Result {
    return leaseWorkspace((workspace) => callback(this.getValue(workspace)));
  }
}
