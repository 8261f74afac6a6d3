// The n best paths, by a backward best-first search over the Viterbi scores δ (Soong and Huang, 1991):
//
//   deficit(deviation to i at t) = deficit(parent) + maxₖ (δ(t)[k] + A[k, j]) − (δ(t)[i] + A[i, j]),  j = parent(t + 1)
//
// Every path but the best deviates from a better one: it keeps that path's suffix, takes a worse state at one step,
// and before that follows the best path into that state. The forward scores give each deviation's score deficit,
// so paths are enumerated best first, with one traceback each.

import Heap from 'tinyqueue';
import { createPath, type Path } from '../../core/arrays.js';
import { checkCount, checkLimit, MAX_BEST_PATHS, MAX_STEP_ELEMENTS } from '../../core/limits.js';
import type { Sequence } from '../../data/sequence.js';
import type { Model } from '../../model/compile.js';
import { toModelPath } from '../../model/state-map.js';
import { createWeightReader } from '../../model/step-transitions/weight-reader.js';
import type { Decoder, ScoredPath } from './decoder.js';

interface PathDeviation {
  /** The path whose steps after `step` it keeps. */
  parent: Path;
  step: number;
  state: number;
  /** The best path's log probability minus this path's. */
  deficit: number;
}

const compareDeficits = (left: PathDeviation, right: PathDeviation): number => left.deficit - right.deficit;

export function findBestPaths(decoder: Decoder, sequence: Sequence, pathCount: number): ScoredPath[] {
  const { model } = decoder;
  const { rowOffsets, columnIndices: sources } = model.transitions;
  const readWeights = createWeightReader(model, sequence);
  const stateCount = model.trellisStateCount;
  const stepCount = sequence.end;
  checkCount('k', pathCount, 1);
  checkLimit('nBest: stepCount × stateCount', stepCount * stateCount, MAX_STEP_ELEMENTS);
  if (stepCount === 0) return [decoder.decodeSequence(sequence)];

  const trellis = new Float64Array(stepCount * stateCount);
  const pass = decoder.forEachStep(sequence, ({ position, scores }) =>
    trellis.set(scores, (position - 1) * stateCount),
  );
  const finalState = pass.findFinalState();
  const maxLogProbability = pass.getLogProbability(finalState);
  const maxPathCount = Math.min(MAX_BEST_PATHS, Math.floor(MAX_STEP_ELEMENTS / stepCount));
  if (pathCount > maxPathCount)
    checkLimit(
      'nBest: pathCount',
      Math.min(pathCount, countPaths(model, trellis, readWeights)),
      maxPathCount,
    );

  const results: ScoredPath[] = [];
  let queue = new Heap<PathDeviation>([], compareDeficits);
  /** The queue already has enough deviations with a deficit of at most this. */
  let maxDeficit = Infinity;

  function addDeviation(parent: Path, step: number, state: number, deficit: number): void {
    if (!(deficit < maxDeficit)) return;
    queue.push({ parent, step, state, deficit });
    const remainingCount = pathCount - results.length;
    if (queue.length <= 2 * remainingCount) return;
    const deviations = queue.data.sort(compareDeficits);
    maxDeficit = deviations.splice(remainingCount)[0].deficit;
    queue = new Heap(deviations, compareDeficits);
  }

  const rootPath = createPath(stateCount, stepCount);
  for (let state = 0; state < stateCount; state++) {
    const deficit =
      pass.scores[finalState] -
      pass.scores[state] +
      (model.end ? model.end[finalState] - model.end[state] : 0);
    if (state !== finalState) addDeviation(rootPath, stepCount - 1, state, Math.max(deficit, 0));
  }

  let deviation: PathDeviation | undefined = {
    parent: rootPath,
    step: stepCount - 1,
    state: finalState,
    deficit: 0,
  };
  for (; deviation && results.length < pathCount; deviation = queue.pop()) {
    const path = deviation.parent.slice();
    results.push({ path, logProbability: maxLogProbability - deviation.deficit });
    path[deviation.step] = deviation.state;
    for (let step = deviation.step - 1; step >= 0; step--) {
      const startEdge = rowOffsets[path[step + 1]];
      const endEdge = rowOffsets[path[step + 1] + 1];
      const rowOffset = step * stateCount;
      const weights = readWeights(step + 1);
      let maxScore = -Infinity;
      for (let edge = startEdge; edge < endEdge; edge++) {
        const score = trellis[rowOffset + sources[edge]] + weights[edge];
        if (score > maxScore) {
          maxScore = score;
          path[step] = sources[edge];
        }
      }
      for (let edge = startEdge; edge < endEdge; edge++) {
        const state = sources[edge];
        if (state !== path[step])
          addDeviation(
            path,
            step,
            state,
            deviation.deficit + (maxScore - (trellis[rowOffset + state] + weights[edge])),
          );
      }
    }
  }
  for (const result of results) result.path = toModelPath(model, result.path);
  return results;
}

/** The number of paths with non-zero probability. */
function countPaths(
  { transitions, trellisStateCount, end }: Model,
  trellis: Float64Array,
  readWeights: (position: number) => Float64Array,
): number {
  const { rowOffsets, columnIndices: sources } = transitions;
  let counts = new Float64Array(trellisStateCount);
  for (let rowOffset = 0; rowOffset < trellis.length; rowOffset += trellisStateCount) {
    const weights = readWeights(rowOffset / trellisStateCount);
    counts = counts.map((_, state, previousCounts) => {
      if (trellis[rowOffset + state] === -Infinity) return 0;
      if (rowOffset === 0) return 1;
      return sources
        .subarray(rowOffsets[state], rowOffsets[state + 1])
        .reduce(
          (sum, source, index) =>
            weights[rowOffsets[state] + index] > -Infinity ? sum + previousCounts[source] : sum,
          0,
        );
    });
  }
  return counts.reduce((sum, count, state) => (end?.[state] === -Infinity ? sum : sum + count), 0);
}
