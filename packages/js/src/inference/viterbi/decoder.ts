import { createPath, type Path } from '../../core/arrays.js';
import { mapSequences } from '../../core/errors.js';
import { countSteps, type Sequence } from '../../data/sequence.js';
import { Engine, type ResolvedEngineOptions } from '../../kernels/engine.js';
import type { ViterbiKernel, ViterbiModel } from '../../kernels/interfaces.js';
import { ScalarViterbiKernel } from '../../kernels/scalar/viterbi.js';
import { WasmViterbiKernel } from '../../kernels/wasm/backend.js';
import type { Workspace } from '../../kernels/workspace.js';
import type { Model } from '../../model/compile.js';
import { readSequence } from '../../model/read-sequence.js';
import { CheckpointTraceback } from './traceback.js';
import {
  type Checkpoint,
  MAX_WINDOW_MAGNITUDE,
  RESCALE_STEPS,
  ViterbiContext,
  ViterbiPass,
} from './viterbi-pass.js';

export interface ScoredPath {
  path: Path;
  logProbability: number;
}

/** The best paths of a batch, concatenated, and the log probability of each. */
export interface ConcatenatedPaths {
  path: Path;
  logProbabilities: number[];
}

/** A compiled model with its Viterbi kernels, for one workspace. */
export class Decoder {
  readonly engine: Engine<ViterbiModel, ViterbiKernel>;
  readonly context: ViterbiContext;
  /** Reused by every call, which saves short sequences an allocation. */
  readonly pass: ViterbiPass;

  constructor(
    readonly model: Model,
    options: ResolvedEngineOptions,
    workspace: Workspace,
  ) {
    const flatModel: ViterbiModel = {
      stateCount: model.trellisStateCount,
      transitions: model.transitions,
      layout: model.emission,
      transitionLayout: model.stepTransitions,
      start: model.start,
      end: model.end,
    };
    this.engine = new Engine<ViterbiModel, ViterbiKernel>(flatModel, options, workspace, {
      Scalar: ScalarViterbiKernel,
      Wasm: WasmViterbiKernel,
    });
    this.context = new ViterbiContext(model);
    this.pass = new ViterbiPass(this.context);
  }

  /** For the model's own states. */
  createPath(stepCount: number): Path {
    return createPath(this.model.states.count, stepCount);
  }

  /** The best path of a whole sequence. */
  decodeSequence(sequence: Sequence): ScoredPath {
    const path = this.createPath(sequence.end);
    return { path, logProbability: this.writeBestPath(sequence, path, 0) };
  }

  /** One allocation for all paths is much cheaper than one for each, and so is sending it to another thread. */
  decodeConcatenated(sequences: Sequence[]): ConcatenatedPaths {
    const path = this.createPath(countSteps(sequences));
    let offset = 0;
    const logProbabilities = mapSequences(sequences, (sequence) => {
      offset += sequence.end;
      return this.writeBestPath(sequence, path, offset - sequence.end);
    });
    return { path, logProbabilities };
  }

  /** The best path through `observations`, which are the steps from `start` to the end of a sequence. */
  decodeFromCheckpoint(start: Checkpoint, observations: unknown, previousTime?: number): ScoredPath {
    const sequence = readSequence(this.model, observations, start.position, previousTime);
    const path = this.createPath(sequence.end - start.position);
    const kernel = this.engine.prepareKernel(path.length);
    const logProbability = this.decodeToEnd(this.pass.restoreCheckpoint(start), kernel, sequence, path);
    return { path, logProbability };
  }

  /** Calls `visit` after each step of a whole sequence. Returns the finished pass. */
  forEachStep(sequence: Sequence, visit: (pass: ViterbiPass) => void): ViterbiPass {
    const pass = this.pass.resetPosition();
    const kernel = this.engine.prepareKernel(sequence.end);
    while (pass.position < sequence.end) {
      pass.advanceScores(kernel, sequence, pass.position, pass.position + 1);
      visit(pass);
    }
    return pass;
  }

  /** Writes the best path of a whole sequence at `path[offset]`. Returns its log probability. */
  private writeBestPath(sequence: Sequence, path: Path, offset: number): number {
    const { context } = this;
    const stepCount = sequence.end;
    if (stepCount === 0) return 0;
    const kernel = this.engine.prepareKernel(stepCount);
    // `decodeWindow` writes trellis states.
    const fitsInWindow =
      !this.model.stateMap &&
      !kernel.transitionWindow &&
      stepCount <= Math.min(context.windowStepCount, kernel.blockStepCount, RESCALE_STEPS - 1);
    if (fitsInWindow && kernel.decodeWindow && context.fillBoundedWindow(kernel, sequence, 0, stepCount)) {
      const logProbability = kernel.decodeWindow(stepCount, MAX_WINDOW_MAGNITUDE, path, offset);
      // A pass adds an offset of 0, which turns -0 into 0.
      if (!Number.isNaN(logProbability)) return 0 + logProbability;
    }
    const target = path.length === stepCount ? path : path.subarray(offset, offset + stepCount);
    return this.decodeToEnd(this.pass.resetPosition(), kernel, sequence, target);
  }

  private decodeToEnd(pass: ViterbiPass, kernel: ViterbiKernel, sequence: Sequence, path: Path): number {
    const traceback = new CheckpointTraceback(this.context, kernel, sequence, path);
    traceback.traceExactPath(pass, { position: sequence.end, selectState: findFinalState });
    return pass.getLogProbability(pass.findFinalState());
  }
}

function findFinalState(pass: ViterbiPass): number {
  return pass.findFinalState();
}
