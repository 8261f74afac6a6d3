// The inner loops that each engine implements, over flat arrays. Both engines give the same bits.

import type { Path } from '../core/arrays.js';
import type { CsrMatrix } from '../math/csr-matrix.js';
import type { ScoreLayout, ScoreWindow } from './window.js';

export interface FlatModel {
  stateCount: number;
  /** One row for each target state, with its source states in ascending order. */
  transitions: CsrMatrix;
  layout: ScoreLayout;
  /** Present if the weights change at each step. A kernel then reads them from its `transitionWindow`. */
  transitionLayout?: ScoreLayout;
}

/** A model in natural logs. `start` and `end` have `stateCount` elements. */
export interface ViterbiModel extends FlatModel {
  start: Float64Array;
  end: Float64Array | undefined;
}

/** A kernel's buffers belong to a workspace, so their contents are valid only until any kernel in it prepares its next job. */
export interface Kernel {
  readonly window: ScoreWindow;
  /**
   * For a model with a `transitionLayout`. Its `scores` have a row for each step of the window, with a log weight for
   * each edge. In Viterbi those lead into the step, and in forward–backward out of it.
   */
  readonly transitionWindow?: ScoreWindow;
  /** Prepares the buffers for a job of `stepCount` steps. */
  prepareJob(stepCount: number): this;
}

/** The max-plus recurrence over one block of steps, numbered from 0. Scores are natural logs, one for each state. */
export interface ViterbiKernel extends Kernel {
  /** The maximum number of steps in a block. */
  readonly blockStepCount: number;
  /**
   * Runs the window's first `stepCount` steps from `scores`, and records them in the block from `startStep` on.
   * @returns The maximum of `nextScores`, which receives the scores after those steps.
   */
  runForward(scores: Float64Array, nextScores: Float64Array, startStep: number, stepCount: number): number;
  /** The state before `step` on the best path into `state`, which must be reachable. */
  getPredecessor(step: number, state: number): number;
  /**
   * Traces the best path back from `state` at `endStep - 1`, and writes each step down to `startStep` at
   * `path[offset + step]`. Returns the state before `startStep`.
   */
  tracePath(state: number, startStep: number, endStep: number, path: Path, offset: number): number;
  /**
   * Decodes the window's first `stepCount` steps as a whole sequence, in one call, and writes the path at `path[offset]`.
   * Only an engine whose calls are expensive implements it.
   * @returns The path's log probability. It is NaN, and `path` is unchanged, if the magnitude of the maximum score
   * exceeds `maxMagnitude` at the first step, at the last step, or after adding `end`.
   */
  decodeWindow?(stepCount: number, maxMagnitude: number, path: Path, offset: number): number;
}

/** A model whose `transitions` hold probabilities, not logs: A(i, j) / exp(`transitionLogScale`), so that no row sums to more than 1. */
export interface ScaledModel extends FlatModel {
  /** A natural log. */
  transitionLogScale: number;
  /** Whether no product in a step can underflow, so that a zero always means that the state is unreachable. */
  hasExactZeros: boolean;
  /** The maximum number of steps in a window. */
  windowStepCount: number;
}

/**
 * The forward and backward recurrences over one window, on scaled probabilities. Steps count from the window's start,
 * and a range excludes `endStep`. b(t) is step t's emission probabilities, scaled to a maximum of 1.
 * Every sum adds its terms in ascending order of state, or in descending order of step.
 */
export interface ForwardBackwardKernel extends Kernel {
  /** stateCount values: p, which `runForward` updates, or r, which `runBackward` may overwrite. */
  readonly vector: Float64Array;
  /** One value, to which `runForward` adds the natural logs of each step's emission and transition scales. */
  readonly logScale: Float64Array;
  /** α and γ: windowStepCount × stateCount, row-major. */
  readonly alphas: Float64Array;
  readonly posteriors: Float64Array;
  /**
   * b of a window at position 0, with a row of stateCount for each symbol, or else for each step; and for each row,
   * the natural log of its scale plus `transitionLogScale`.
   */
  readonly emissionProbabilities: Float64Array;
  readonly emissionLogScales: Float64Array;
  /**
   * Selects the storage of α and b for the window that starts at `position` of a sequence, which may replace `alphas`.
   * @returns Whether no later window shares it, so that its contents are retained for the backward pass.
   */
  selectWindowRows(position: number): boolean;
  /** The windows that start before this position are retained. */
  readonly retainedStepCount?: number;
  /** For a layout without a table: computes b from the window's first `stepCount` rows of scores. */
  exponentiateScores(stepCount: number): void;
  /**
   * For a model with a `transitionLayout`: writes each row of the transition window's weights to its `scratch`, as
   * probabilities with a maximum of 1. A step's A is that row times the model's weights, which are all equal.
   */
  exponentiateTransitions?(stepCount: number): void;
  /**
   * For each step: α(t) = p ⊙ b(t), and then p = Aᵀα(t). It stops before a step that would leave p all zero, or with
   * an entry below `MIN_PREDICTION` that `policy` rejects.
   * @param policy An `UnderflowPolicy` of the WebAssembly contract.
   * @returns The first step that it did not run.
   */
  runForward(startStep: number, endStep: number, policy: number): number;
  /** For each step, in descending order: β = A r, γ(t) = α(t) ⊙ β, and then r = β ⊙ b(t). */
  runBackward(startStep: number, endStep: number): void;
  /**
   * For each step: γ(t) = α(t) × (1 / Σ α(t)). A row is summed in two lanes; with an odd state count, the first lane
   * starts from the first entry.
   * @returns The last step's sum.
   */
  normalizeRows(startStep: number, endStep: number): number;
  /** A shortcut for short sequences, if the engine has one for this model. */
  getBatchKernel?(): BatchKernel | undefined;
}

/** Runs many sequences of symbols that are concatenated in one window of a `ForwardBackwardKernel`. */
export interface BatchKernel {
  /** Input: the step after each sequence's last, up to `windowStepCount`, which is also this array's length. No sequence may be empty. */
  readonly ends: Int32Array;
  /** Output: each sequence's final log scale, or NaN if `runForward` would stop early, and then the sum of its last α. */
  readonly logScalesAndSums: Float64Array;
  /** The window's symbols from `startStep` on. */
  getSymbolView(startStep: number): Int32Array;
  /**
   * Runs each sequence forward from the kernel's `vector` and `logScale`, which it does not change.
   * @param needsPosteriors Whether to run backward too, and write each step's row of the kernel's `posteriors`.
   */
  runBatch(sequenceCount: number, needsPosteriors: boolean): void;
}

/** Adds Baum–Welch's expected counts. Totals start from zero, and are valid until another kernel is opened. */
export interface ExpectedCountKernel extends ForwardBackwardKernel {
  /**
   * Whether each step of `runBackward` first adds α(t)[i] × r[j] to the total of each edge i → j.
   * With a transition window, it replaces the step's row of that window's `scratch` with ξ(t) instead.
   */
  isCounting: boolean;
  /** For a layout with a table: adds the first `stepCount` rows of γ to the totals of their symbols. */
  countSymbols(stepCount: number): void;
  /** A total for each edge, in the order of `transitions`. */
  getEdgeTotals(): Float64Array;
  /** (symbolCount + 1) × stateCount, like the layout's table. */
  getSymbolTotals(): Float64Array;
  /** Resets the edge totals and the symbol totals to zero. */
  clearTotals(): void;
}

/** A transcript for CTC alignment. The per-token arrays have one extra entry, which represents the final blank. */
export interface FlatTranscript {
  /** The scores in an input frame. */
  classCount: number;
  /** The class that each column of a packed frame is read from. Column 0 is the blank. Shape [columnCount]. */
  columnClasses: Int32Array;
  /** Each token's column in a packed frame. Shape [tokenCount + 1]. */
  tokenColumns: Int32Array;
  /** 0 if a token may directly follow the previous one, -Infinity if a blank must separate them. Shape [tokenCount + 1]. */
  skipWeights: Float64Array;
}

/** What an alignment kernel is constructed from. */
export interface AlignmentLayout {
  transcript: FlatTranscript;
  /** The capacity of `input`, in frames. */
  inputFrameCount: number;
  /** The capacity of `window`, in scores. */
  windowLength: number;
  /** Whether every score is a float32, so that `input` may be a `Float32Array`. */
  isFloat32: boolean;
}

/** The tokens in [startToken, endToken) have scores. Each frame increments `endToken`, up to `tokenLimit`. */
export interface TokenRange {
  startToken: number;
  endToken: number;
  tokenLimit: number;
  /** A lower token cannot reach the target token in the remaining frames. Each frame increments it. */
  minFeasibleToken: number;
}

/**
 * The Viterbi recurrence of CTC, on natural-log scores. State 2k is the blank before token k, and state 2k + 1 is that
 * token. Offsets count elements.
 */
export interface AlignmentKernel {
  /** Frames as the caller provides them. Shape [inputFrameCount, classCount]. */
  readonly input: Float32Array | Float64Array;
  /** Packed or gathered frames. Shape [windowLength]. */
  readonly window: Float64Array;
  /** δ for each state; valid only within the current token range. Shape [tokenCount + 1, 2]. */
  readonly stateScores: Float64Array;
  /** `stateScores` after each recorded frame, from `startToken` on. Shape [MAX_ALIGNED_FRAMES, MAX_ALIGNED_FRAMES + 1, 2]. */
  readonly history: Float64Array;
  /** The maximum of each row that `packFrames` last wrote. Shape [inputFrameCount]. */
  readonly frameMaxima: Float64Array;
  /**
   * Copies the `columnClasses` of `frameCount` input frames to the window, and may overwrite one element after them.
   * Returns false if any score of those input frames is NaN or +Infinity.
   */
  packFrames(inputOffset: number, frameCount: number, windowOffset: number): boolean;
  /**
   * Advances `stateScores` by `frameCount` ≤ `MAX_ALIGNED_FRAMES` rows of the window. It does not modify `range`.
   * @param gatheredWidth 0 for packed rows. Otherwise the width of rows that hold the blank's score, and then one
   * score for each token from `range.startToken` on.
   */
  advanceFrames(
    windowOffset: number,
    frameCount: number,
    range: TokenRange,
    gatheredWidth: number,
    recordsHistory: boolean,
  ): void;
  /** Returns one class's softmax probability in an input frame. It sums even and odd classes separately, in order. */
  computeSoftmax(inputOffset: number, classIndex: number): number;
}
