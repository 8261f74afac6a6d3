// Baseline decoders: typed arrays, log probabilities and backpointers, with no validation.

import type { SparseSpec, SymbolSpec } from '../workloads/models.js';

type Decode<Input> = (input: Input) => number;

export function createPlainDenseDecoder({ start, transition, emission }: SymbolSpec): Decode<Uint8Array> {
  const stateCount = start.length;
  const transposeLogMatrix = (rows: number[][]): Float64Array =>
    Float64Array.from(rows[0].flatMap((_, column) => rows.map((row) => Math.log(row[column]))));
  const incoming = transposeLogMatrix(transition);
  const emissions = transposeLogMatrix(emission);
  return (symbols) => {
    const backpointers = new Uint16Array(symbols.length * stateCount);
    let previous = Float64Array.from(
      start,
      (value, state) => Math.log(value) + emissions[symbols[0] * stateCount + state],
    );
    let next = new Float64Array(stateCount);
    for (let step = 1; step < symbols.length; step++) {
      const row = symbols[step] * stateCount;
      for (let to = 0; to < stateCount; to++) {
        let maxScore = -Infinity;
        let argmaxSource = 0;
        for (let from = 0; from < stateCount; from++) {
          const score = previous[from] + incoming[to * stateCount + from];
          if (score > maxScore) {
            maxScore = score;
            argmaxSource = from;
          }
        }
        next[to] = maxScore + emissions[row + to];
        backpointers[step * stateCount + to] = argmaxSource;
      }
      const swapped = previous;
      previous = next;
      next = swapped;
    }
    return traceBack(previous, backpointers);
  };
}

export function createPlainSparseDecoder({ start, transition, emission }: SparseSpec): Decode<Float64Array> {
  const stateCount = start.length;
  const width = Math.max(...emission.columns) + 1;
  const columns = Int32Array.from(emission.columns);
  const order = transition.to.map((_, edge) => edge).sort((a, b) => transition.to[a] - transition.to[b]);
  const sources = Int32Array.from(order, (edge) => transition.from[edge]);
  const weights = Float64Array.from(order, (edge) => Math.log(transition.values[edge]));
  const rowOffsets = new Int32Array(stateCount + 1);
  for (const [rank, edge] of order.entries()) rowOffsets[transition.to[edge] + 1] = rank + 1;
  return (scores) => {
    const stepCount = scores.length / width;
    const backpointers = new Uint16Array(stepCount * stateCount);
    let previous = Float64Array.from(start, (value, state) => Math.log(value) + scores[columns[state]]);
    let next = new Float64Array(stateCount);
    for (let step = 1; step < stepCount; step++) {
      for (let to = 0; to < stateCount; to++) {
        let maxScore = -Infinity;
        let argmaxSource = 0;
        for (let edge = rowOffsets[to], end = rowOffsets[to + 1]; edge < end; edge++) {
          const score = previous[sources[edge]] + weights[edge];
          if (score > maxScore) {
            maxScore = score;
            argmaxSource = sources[edge];
          }
        }
        next[to] = maxScore + scores[step * width + columns[to]];
        backpointers[step * stateCount + to] = argmaxSource;
      }
      const swapped = previous;
      previous = next;
      next = swapped;
    }
    return traceBack(previous, backpointers);
  };
}

/** Builds the path, as a real decoder must, and returns its score. */
function traceBack(finalScores: Float64Array, backpointers: Uint16Array): number {
  const stateCount = finalScores.length;
  const path = new Uint16Array(backpointers.length / stateCount);
  const maxScore = Math.max(...finalScores);
  for (let step = path.length - 1, state = finalScores.indexOf(maxScore); step >= 0; step--) {
    path[step] = state;
    state = backpointers[step * stateCount + state];
  }
  return maxScore;
}

/** The textbook lattice decoder. */
export function decodePlainLattice<Candidate>(
  steps: Candidate[][],
  emission: (candidate: Candidate) => number,
  transition: (from: Candidate, to: Candidate) => number,
): { path: Candidate[]; logProbability: number } {
  let scores = steps[0].map(emission);
  const backpointers: number[][] = [[]];
  for (let step = 1; step < steps.length; step++) {
    const [previousCandidates, next, argmaxSources] = [steps[step - 1], [] as number[], [] as number[]];
    for (const candidate of steps[step]) {
      let maxScore = -Infinity;
      let argmaxSource = 0;
      for (let from = 0; from < previousCandidates.length; from++) {
        const score = scores[from] + transition(previousCandidates[from], candidate);
        if (score > maxScore) {
          maxScore = score;
          argmaxSource = from;
        }
      }
      next.push(maxScore + emission(candidate));
      argmaxSources.push(argmaxSource);
    }
    scores = next;
    backpointers.push(argmaxSources);
  }
  const logProbability = Math.max(...scores);
  const path = new Array<Candidate>(steps.length);
  for (
    let step = steps.length - 1, index = scores.indexOf(logProbability);
    step >= 0;
    index = backpointers[step--][index]
  )
    path[step] = steps[step][index];
  return { path, logProbability };
}
