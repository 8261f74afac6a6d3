import { copyVector, type Path } from '../../core/arrays.js';
import type { FlatModel, ViterbiKernel } from '../interfaces.js';
import type { ScoreWindow } from '../window.js';
import type { Workspace } from '../workspace.js';
import { resizeWindow } from './window.js';

const BLOCK_BACKPOINTERS = 2 ** 21;
const MIN_BLOCK_STEPS = 16;
const MAX_BLOCK_STEPS = 2 ** 16;

/** The Viterbi recurrence in plain TypeScript: the reference that every WebAssembly kernel must equal. */
export class ScalarViterbiKernel implements ViterbiKernel {
  readonly blockStepCount: number;
  window!: ScoreWindow;
  transitionWindow: ScoreWindow | undefined;
  /** For each step of the block and each state with several predecessors, its argmax source. */
  private backpointers!: Int32Array;
  /** Two rows of scores, which alternate as a step's input and output. */
  private readonly rows: Float64Array;
  /** Only states with several predecessors need a backpointer: their count, and each state's index among them or -1. */
  private readonly backpointerCount: number = 0;
  private readonly slots: Int32Array;
  private readonly isDense: boolean;

  constructor(
    private readonly model: FlatModel,
    private readonly workspace: Workspace,
  ) {
    const { stateCount, transitions, layout } = model;
    const { rowOffsets } = transitions;
    this.isDense =
      stateCount > 1 &&
      transitions.weights.length === stateCount ** 2 &&
      !layout.columns &&
      !model.transitionLayout;
    this.slots = new Int32Array(stateCount);
    for (let state = 0; state < stateCount; state++) {
      this.slots[state] = rowOffsets[state + 1] - rowOffsets[state] > 1 ? this.backpointerCount++ : -1;
    }
    const capacity = Math.floor(BLOCK_BACKPOINTERS / this.backpointerCount);
    this.blockStepCount = Math.min(Math.max(capacity, MIN_BLOCK_STEPS), MAX_BLOCK_STEPS);
    this.rows = new Float64Array(2 * stateCount);
  }

  prepareJob(stepCount: number): this {
    const requiredLength = Math.min(stepCount, this.blockStepCount) * this.backpointerCount;
    if (this.workspace.backpointers.length < requiredLength)
      this.workspace.backpointers = new Int32Array(requiredLength);
    this.backpointers = this.workspace.backpointers;
    this.window = resizeWindow(this.workspace.window, this.model.layout);
    const { transitionLayout } = this.model;
    this.transitionWindow =
      transitionLayout && resizeWindow(this.workspace.transitionWindow, transitionLayout);
    return this;
  }

  runForward(scores: Float64Array, nextScores: Float64Array, startStep: number, stepCount: number): number {
    const { rows } = this;
    copyVector(scores, rows);
    if (this.isDense) this.advanceDense(startStep, stepCount);
    else this.advanceSparse(startStep, stepCount);
    const lastOffset = (stepCount % 2) * nextScores.length;
    let maxScore = -Infinity;
    for (let state = 0; state < nextScores.length; state++) {
      const score = rows[lastOffset + state];
      nextScores[state] = score;
      maxScore = Math.max(maxScore, score);
    }
    return maxScore;
  }

  getPredecessor(step: number, state: number): number {
    const slot = this.slots[state];
    const { rowOffsets, columnIndices: sources } = this.model.transitions;
    return slot < 0 ? sources[rowOffsets[state]] : this.backpointers[step * this.backpointerCount + slot];
  }

  tracePath(state: number, startStep: number, endStep: number, path: Path, offset: number): number {
    const { isDense, backpointerCount, backpointers } = this;
    let current = state;
    for (let step = endStep - 1; step >= startStep; step--) {
      path[offset + step] = current;
      current = isDense
        ? backpointers[step * backpointerCount + current]
        : this.getPredecessor(step, current);
    }
    return current;
  }

  /** Only a strictly greater score replaces the maximum, so a tie goes to the lowest source. */
  private advanceDense(startStep: number, stepCount: number): void {
    const { rows, backpointers, window } = this;
    const { stateCount } = this.model;
    const { weights } = this.model.transitions;
    const { width, table } = this.model.layout;
    const { symbols } = window;
    const emissions = table ?? window.scores;
    for (let index = 0, previous = 0, slot = startStep * stateCount; index < stepCount; index++) {
      const next = stateCount - previous;
      const emissionOffset = (table ? symbols[index] : index) * width;
      // Two targets share each pass over the sources. With an odd count, the last is computed twice.
      for (let target = 0; target < stateCount; target += 2) {
        const secondTarget = Math.min(target + 1, stateCount - 1);
        const edges = target * stateCount;
        const secondEdges = secondTarget * stateCount;
        let maxScore = rows[previous] + weights[edges];
        let secondMaxScore = rows[previous] + weights[secondEdges];
        let argmax = 0;
        let secondArgmax = 0;
        for (let source = 1; source < stateCount; source++) {
          const score = rows[previous + source] + weights[edges + source];
          const secondScore = rows[previous + source] + weights[secondEdges + source];
          if (score > maxScore) {
            maxScore = score;
            argmax = source;
          }
          if (secondScore > secondMaxScore) {
            secondMaxScore = secondScore;
            secondArgmax = source;
          }
        }
        rows[next + target] = maxScore + emissions[emissionOffset + target];
        rows[next + secondTarget] = secondMaxScore + emissions[emissionOffset + secondTarget];
        backpointers[slot + target] = argmax;
        backpointers[slot + secondTarget] = secondArgmax;
      }
      slot += stateCount;
      previous = next;
    }
  }

  /** The same, along only the edges that exist. */
  private advanceSparse(startStep: number, stepCount: number): void {
    const { rows, backpointers, window } = this;
    const { stateCount } = this.model;
    const { rowOffsets, columnIndices: sources } = this.model.transitions;
    const weights = this.transitionWindow?.scores ?? this.model.transitions.weights;
    const weightStride = this.transitionWindow ? sources.length : 0;
    const { width, columns, table } = this.model.layout;
    const emissions = table ?? window.scores;
    for (let index = 0, previous = 0, slot = startStep * this.backpointerCount; index < stepCount; index++) {
      const next = stateCount - previous;
      const emissionOffset = (table ? window.symbols[index] : index) * width;
      const weightOffset = index * weightStride;
      for (let target = 0, edge = 0; target < stateCount; target++) {
        const end = rowOffsets[target + 1];
        let maxScore = edge < end ? rows[previous + sources[edge]] + weights[weightOffset + edge] : -Infinity;
        if (end - edge > 1) {
          let argmax = edge;
          while (++edge < end) {
            const score = rows[previous + sources[edge]] + weights[weightOffset + edge];
            if (score > maxScore) {
              maxScore = score;
              argmax = edge;
            }
          }
          backpointers[slot++] = sources[argmax];
        }
        rows[next + target] = maxScore + emissions[emissionOffset + (columns ? columns[target] : target)];
        edge = end;
      }
      previous = next;
    }
  }
}
