import type { Core } from '@viterbi-hmm/core-wasm';
import { SCATTER_BATCH_STEPS, STATISTICS_ARENA_BYTES } from '@viterbi-hmm/core-wasm/contract';
import { addLowerTriangle, ScalarStatisticsKernel } from '../scalar/statistics.js';
import { MOMENT_COUNT, type Samples, type WeightedSteps } from '../statistics.js';
import type { Workspace } from '../workspace.js';
import { getWasmInstance } from './instance.js';

/** The states that `sumMoments4` sums at once. */
const TILE_STATE_COUNT = 4;

/** The statistics loops of `packages/core-wasm`. A call that does not fit in their arena runs in TypeScript. */
export class WasmStatisticsKernel extends ScalarStatisticsKernel {
  private readonly core: Core;
  /** The weights, the values, and then the loop's own elements. Valid until the memory grows. */
  private readonly arena: Float64Array;
  /** The estimators of several columns share one `WeightedSteps`, whose weights are then copied once. */
  private loadedSteps: WeightedSteps | undefined;

  constructor(workspace: Workspace, wasmModule: object) {
    super();
    const { core } = getWasmInstance(workspace, wasmModule);
    this.core = core;
    this.arena = new Float64Array(
      core.memory.buffer,
      core.getStatisticsArenaAddress(),
      STATISTICS_ARENA_BYTES / 8,
    );
  }

  override addMoments(
    steps: WeightedSteps,
    samples: Samples,
    centers: Float64Array[] | undefined,
    statistics: Float64Array[],
  ): void {
    const { core, arena } = this;
    const stateCount = statistics.length;
    const { dimensions } = samples;
    const tile = this.loadSteps(steps, samples, stateCount, MOMENT_COUNT * TILE_STATE_COUNT);
    if (!tile) {
      super.addMoments(steps, samples, centers, statistics);
      return;
    }
    const address = arena.byteOffset;
    for (let first = 0; first < stateCount; first += TILE_STATE_COUNT) {
      const laneCount = Math.min(TILE_STATE_COUNT, stateCount - first);
      for (let column = 0; column < dimensions; column++) {
        for (let lane = 0; lane < laneCount; lane++)
          arena[tile + lane] = centers ? centers[first + lane][column] : 0;
        const values = address + 8 * (steps.stepCount * stateCount + column);
        core.sumMoments4(
          values,
          dimensions,
          address + 8 * first,
          stateCount,
          steps.stepCount,
          address + 8 * tile,
        );
        for (let lane = 0; lane < laneCount; lane++)
          for (let moment = 0; moment < MOMENT_COUNT; moment++)
            statistics[first + lane][MOMENT_COUNT * column + moment] +=
              arena[tile + TILE_STATE_COUNT * moment + lane];
      }
    }
  }

  protected override addCompleteRows(
    steps: WeightedSteps,
    samples: Samples,
    centers: Float64Array[],
    statistics: Float64Array[],
  ): void {
    const { core, arena } = this;
    const stateCount = statistics.length;
    const { dimensions } = samples;
    const order = 4 * Math.ceil((dimensions + 1) / 4);
    const center = this.loadSteps(
      steps,
      samples,
      stateCount,
      order * (1 + order + 2 * SCATTER_BATCH_STEPS) + 2,
    );
    if (!center) {
      super.addCompleteRows(steps, samples, centers, statistics);
      return;
    }
    const address = arena.byteOffset;
    const values = address + 8 * steps.stepCount * stateCount;
    const scatter = center + order;
    statistics.forEach((matrix, state) => {
      for (let column = 0; column < dimensions; column++) arena[center + column] = centers[state][column];
      core.sumScatter4x4(
        values,
        dimensions,
        address + 8 * state,
        stateCount,
        steps.stepCount,
        address + 8 * center,
        order,
        address + 8 * scatter,
      );
      addLowerTriangle(arena, scatter, order, matrix, dimensions + 1);
    });
  }

  /** Copies the weights and values in. Returns the index of `extraLength` free elements, or 0 if they do not fit. */
  private loadSteps(
    steps: WeightedSteps,
    { values, dimensions }: Samples,
    stateCount: number,
    extraLength: number,
  ): number {
    const { arena } = this;
    const { firstStep, stepCount, weights } = steps;
    const end = 8 * Math.ceil((stepCount * (stateCount + dimensions)) / 8);
    if (end + extraLength > arena.length) return 0;
    if (steps !== this.loadedSteps) arena.set(weights.subarray(0, stepCount * stateCount));
    this.loadedSteps = steps;
    arena.set(
      values.subarray(firstStep * dimensions, (firstStep + stepCount) * dimensions),
      stepCount * stateCount,
    );
    return end;
  }
}
