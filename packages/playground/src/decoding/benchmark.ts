import { createHmm, type HmmSpec, ModelError, type Observations, sample } from 'viterbi-hmm';

const TRANSITIONS_PER_RUN = 2e7;
const MAX_STEPS = 1e6;
const MAX_SEQUENCES = 10_000;
const DURATION_PER_ENGINE_MS = 400;

export interface BenchmarkResult {
  /** The length of each sequence. */
  stepCount: number;
  sequenceCount: number;
  results: { engine: string; stepsPerSecond: number }[];
  isIdentical: boolean;
  /** Why WebAssembly is unavailable. */
  fallbackReason?: string;
}

/**
 * Decodes the same samples on each engine, and reports each engine's fastest run.
 * @param feasibleStepCount A sequence length that the model allows.
 */
export function benchmarkEngines(spec: HmmSpec, feasibleStepCount: number): BenchmarkResult {
  const defaultHmm = createHmm(spec);
  const requestedStepCount = Math.ceil(
    Math.min(TRANSITIONS_PER_RUN / defaultHmm.states.length ** 2, MAX_STEPS / defaultHmm.dimensions),
  );
  const { stepCount, batch } = sampleBatch(spec, requestedStepCount, feasibleStepCount);
  const engines =
    defaultHmm.engine === 'wasm' ? [defaultHmm, createHmm(spec, { engine: 'pure' })] : [defaultHmm];
  const results = engines.map((hmm) => {
    let minDuration = Infinity;
    for (const deadline = performance.now() + DURATION_PER_ENGINE_MS; performance.now() < deadline; ) {
      const start = performance.now();
      hmm.decodeBatch(batch);
      minDuration = Math.min(minDuration, performance.now() - start);
    }
    return { engine: hmm.engine, stepsPerSecond: (1000 * stepCount * batch.length) / minDuration };
  });
  const [first, ...others] = engines.map((hmm) => hmm.decodeBatch(batch));
  const isIdentical = others.flat().every(({ path, logProbability }, index) => {
    const expected = first[index];
    return (
      logProbability === expected.logProbability && path.every((state, step) => state === expected.path[step])
    );
  });
  return {
    stepCount,
    sequenceCount: batch.length,
    results,
    isIdentical,
    fallbackReason: defaultHmm.fallbackReason,
  };
}

/** One long sample or, if the model allows no path of that length, many copies of a short one. */
function sampleBatch(
  spec: HmmSpec,
  requestedStepCount: number,
  feasibleStepCount: number,
): { stepCount: number; batch: Observations[] } {
  try {
    return { stepCount: requestedStepCount, batch: [sampleTypedArray(spec, requestedStepCount)] };
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    const copyCount = Math.min(Math.ceil(requestedStepCount / feasibleStepCount), MAX_SEQUENCES);
    return {
      stepCount: feasibleStepCount,
      batch: new Array(copyCount).fill(sampleTypedArray(spec, feasibleStepCount)),
    };
  }
}

/** Typed arrays, so that the benchmark measures decoding and not label lookup. */
function sampleTypedArray(spec: HmmSpec, stepCount: number): Observations {
  const { symbols, dimensions } = createHmm(spec);
  const { observations } = sample(spec, stepCount);
  if (observations[0] === null) return Float64Array.from({ length: stepCount * dimensions }, Math.random);
  if (!symbols) return Float64Array.from(observations.flat() as number[]);
  const indices = new Map<unknown, number>(symbols.map((symbol, index) => [symbol, index]));
  return {
    indices: (symbols.length <= 256 ? Uint8Array : Uint32Array).from(
      observations.map((symbol) => indices.get(symbol) as number),
    ),
  };
}
