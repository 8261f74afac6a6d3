import { type EngineOptions, resolveEngineOptions } from '../kernels/engine.js';
import type { ForwardBackwardKernel } from '../kernels/interfaces.js';
import { ScalarForwardBackwardKernel } from '../kernels/scalar/forward-backward.js';
import { WasmForwardBackwardKernel } from '../kernels/wasm/backend.js';
import { WorkspaceCache } from '../kernels/workspace.js';
import type { Model } from '../model/compile.js';
import { ForwardBackwardContext } from './forward-backward/context.js';
import { ForwardBackward } from './forward-backward/forward-backward.js';
import { OnlineScratch } from './online/online-viterbi.js';
import { Decoder } from './viterbi/decoder.js';

/** A compiled model with the state of its algorithms, which is created on first use in each workspace. */
export class ModelRuntime {
  readonly decoders: WorkspaceCache<Decoder>;
  readonly onlineScratches: WorkspaceCache<OnlineScratch>;
  readonly forwardBackwards: WorkspaceCache<ForwardBackward>;

  /** @throws If `engineOptions.engine` is invalid, or is `'wasm'` and WebAssembly cannot run. */
  constructor(
    readonly model: Model,
    engineOptions: EngineOptions,
  ) {
    const options = resolveEngineOptions(engineOptions);
    this.decoders = new WorkspaceCache((workspace) => new Decoder(model, options, workspace));
    this.onlineScratches = new WorkspaceCache(
      (workspace) => new OnlineScratch(this.decoders.getValue(workspace)),
    );
    this.forwardBackwards = new WorkspaceCache(
      (workspace) =>
        new ForwardBackward(
          new ForwardBackwardContext<ForwardBackwardKernel>(model, options, workspace, {
            Scalar: ScalarForwardBackwardKernel,
            Wasm: WasmForwardBackwardKernel,
          }),
        ),
    );
    // Creating a decoder validates the options.
    this.decoders.leaseValue(() => {});
  }
}
