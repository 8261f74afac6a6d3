import { ensureCapacity } from '../../core/arrays.js';
import { ObservationError } from '../../core/errors.js';
import type { Sequence } from '../../data/sequence.js';
import { Engine, type KernelClasses, type ResolvedEngineOptions } from '../../kernels/engine.js';
import type { ForwardBackwardKernel, ScaledModel } from '../../kernels/interfaces.js';
import { ScalarPerStepKernel } from '../../kernels/scalar/per-step.js';
import type { Workspace } from '../../kernels/workspace.js';
import type { Model } from '../../model/compile.js';
import { fillWindow } from '../../model/emissions/emission.js';
import { fillTransitionWindow } from '../../model/step-transitions/step-transitions.js';
import { ExtendedRangePass } from './extended-range.js';
import { LogDomainStep } from './log-domain-step.js';
import { scaleModel } from './scaled-model.js';

/** WebAssembly memory holds several copies of the edges, and more would not fit beside Viterbi's. */
const MAX_WASM_EDGES = 1 << 23;
/** 32 MB. The backward pass computes later per-step weights again. */
const MAX_CACHED_WEIGHTS = 1 << 22;

/** The state that all passes over one model share in one workspace. */
export class ForwardBackwardContext<Kernel extends ForwardBackwardKernel = ForwardBackwardKernel> {
  readonly scaled: ScaledModel;
  readonly logDomainStep: LogDomainStep;
  /** `loadWindow` sets this to false if a score exceeds `SCORE_BOUND`. */
  hasBoundedScores = true;
  /** If the weights change at each step: those that `logDomainStep` reads. */
  private readonly stepLogWeights: Float64Array | undefined;
  readonly #workspace: Workspace;
  private cachedExtendedRangePass: ExtendedRangePass | undefined;
  private readonly engine: Engine<ScaledModel, Kernel>;

  constructor(
    readonly model: Model,
    options: ResolvedEngineOptions,
    workspace: Workspace,
    kernelClasses: KernelClasses<ScaledModel, Kernel>,
  ) {
    this.#workspace = workspace;
    this.scaled = scaleModel(model);
    const isTooLarge = options.engine !== 'wasm' && model.transitions.weights.length > MAX_WASM_EDGES;
    this.engine = new Engine(
      this.scaled,
      isTooLarge ? { ...options, engine: 'pure' } : options,
      workspace,
      model.stepTransitions ? { ...kernelClasses, Scalar: ScalarPerStepKernel as never } : kernelClasses,
    );
    // Given probabilities of 0, as the edges' weights are, a log-domain step reads only the log weights.
    this.stepLogWeights = model.stepTransitions && model.transitions.weights.slice();
    this.logDomainStep = this.stepLogWeights
      ? new LogDomainStep(
          { ...model.transitions, weights: this.stepLogWeights },
          { ...this.scaled, transitions: model.transitions },
        )
      : new LogDomainStep(model.transitions, this.scaled);
  }

  /** Returns the faster kernel for a job of `stepCount` steps, ready to run. */
  prepareKernel(stepCount: number): Kernel {
    return this.engine.prepareKernel(stepCount);
  }

  /** Only filters need it, so it is created on first use. */
  get extendedRangePass(): ExtendedRangePass {
    this.cachedExtendedRangePass ??= new ExtendedRangePass(this.scaled, this.model.transitions.weights);
    return this.cachedExtendedRangePass;
  }

  /**
   * Scores the window that starts at `position`, and returns its step count. The window ends before an invalid
   * observation, so that an impossible step before that one is reported first.
   */
  loadWindow(
    kernel: ForwardBackwardKernel,
    sequence: Sequence,
    position: number,
    end = sequence.end,
  ): number {
    const stepCount = Math.min(end - position, this.scaled.windowStepCount);
    try {
      if (!fillWindow(this.model.emission, sequence, kernel.window, position, stepCount))
        this.hasBoundedScores = false;
    } catch (error) {
      if (!(error instanceof ObservationError) || error.position <= position) throw error;
      return this.loadWindow(kernel, sequence, position, error.position);
    }
    if (!this.scaled.layout.table) kernel.exponentiateScores(stepCount);
    return stepCount;
  }

  /**
   * Fills the kernel's transition window, if it has one, with the transitions into `stepCount` steps from `position` on.
   * @param cacheMode The forward pass of a whole sequence may write the weights to a cache, for the backward pass to read.
   */
  loadTransitions(
    kernel: ForwardBackwardKernel,
    sequence: Sequence,
    position: number,
    stepCount: number,
    cacheMode?: 'write' | 'read',
  ): void {
    const { stepTransitions } = this.model;
    const window = kernel.transitionWindow;
    if (!stepTransitions || !window) return;
    const { width } = stepTransitions;
    const workspace = this.#workspace;
    const length = stepCount * width;
    const offset = (position - 1) * width;
    const isCached = offset + length <= MAX_CACHED_WEIGHTS;
    if (isCached && cacheMode === 'read')
      window.scores.set(workspace.cachedWeights.subarray(offset, offset + length));
    else if (!fillTransitionWindow(stepTransitions, sequence, window, position, stepCount))
      this.hasBoundedScores = false;
    if (isCached && cacheMode === 'write') {
      workspace.cachedWeights = ensureCapacity(
        workspace.cachedWeights,
        Math.min(sequence.end * width, MAX_CACHED_WEIGHTS),
      );
      workspace.cachedWeights.set(window.scores.subarray(0, length), offset);
    }
    kernel.exponentiateTransitions?.(stepCount);
  }

  /** Makes `logDomainStep` use one row of the kernel's transition window, if it has one. */
  selectTransitions({ transitionWindow }: ForwardBackwardKernel, step: number): void {
    const { stepLogWeights } = this;
    if (!stepLogWeights || !transitionWindow) return;
    for (let edge = 0; edge < stepLogWeights.length; edge++)
      stepLogWeights[edge] = transitionWindow.scores[step * stepLogWeights.length + edge];
  }
}
