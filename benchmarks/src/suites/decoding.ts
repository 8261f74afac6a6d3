import { createHmm } from 'viterbi-hmm';
import { checkAgreement, findFastestPeer } from '../peers/peers.js';
import { type Bar, renderBarChart } from '../report/chart.js';
import { formatNumber, formatRatio, formatTimePerStep } from '../report/format.js';
import { createPlainDenseDecoder, createPlainSparseDecoder } from '../timing/plain-loops.js';
import { measureOnce, measureTime, SCALE, type Timing } from '../timing/time.js';
import { BEAT, type Dataset, DECODING_WORKLOADS, defineDense } from '../workloads/catalog.js';
import type { SparseSpec, SymbolSpec } from '../workloads/models.js';
import type { Suite } from './suite.js';

interface EngineTimings {
  wasm: Timing;
  pure: Timing;
  score: number;
  stepCount: number;
}

function measureEngines({ spec, sequences }: Dataset): EngineTimings {
  const [wasm, pure] = (['wasm', 'pure'] as const).map((engine) => {
    const hmm = createHmm(spec, { engine });
    const score = hmm.decodeBatch(sequences).reduce((sum, { logProbability }) => sum + logProbability, 0);
    return { ...measureTime(() => hmm.decodeBatch(sequences)), score, dimensions: hmm.dimensions };
  });
  const { score, dimensions } = wasm;
  if (score !== pure.score) throw new Error(`The engines score ${score} and ${pure.score}`);
  return {
    wasm,
    pure,
    score,
    stepCount: sequences.reduce((sum, { length }) => sum + length / dimensions, 0),
  };
}

export const runEnginesSuite: Suite = (context) => {
  context.startTable('Nanoseconds a step.', [
    'workload',
    'wasm',
    'pure',
    'plain loop',
    'wasm against pure',
    'wasm against plain',
    'pure against plain',
  ]);
  for (const workload of [...[2, 8, 64, 256].map((states) => defineDense(states, 'uniform')), BEAT]) {
    if (!context.isSelected(workload.name)) continue;
    const dataset = workload.build(SCALE);
    const { wasm, pure, score, stepCount } = measureEngines(dataset);
    const decodePlain =
      workload === BEAT
        ? createPlainSparseDecoder(dataset.spec as SparseSpec)
        : createPlainDenseDecoder(dataset.spec as SymbolSpec);
    const runLoop = (): number => decodePlain(dataset.sequences[0] as never);
    checkAgreement('The plain loop', runLoop(), score);
    const plain = measureTime(runLoop);
    const ratios = [pure.seconds / wasm.seconds, plain.seconds / wasm.seconds, plain.seconds / pure.seconds];
    context.addRow(
      workload.name,
      ...[wasm, pure, plain].map((timing) => formatTimePerStep(timing, stepCount)),
      ...ratios.map(formatRatio),
    );
  }
};

export const runDecodingSuite: Suite = async (context) => {
  const peerNames = ['hmmlearn', 'librosa', 'deeptime', 'GHMM'] as const;
  context.startTable('Nanoseconds a step, and the milliseconds that `createHmm` takes.', [
    'workload',
    'ours',
    ...peerNames,
    'against the fastest',
    'compile',
  ]);
  const bars: Bar[] = [];
  const measuredPeers = new Set<string>();
  for (const { name, build } of DECODING_WORKLOADS) {
    if (!context.isSelected(name)) continue;
    const dataset = build(SCALE);
    const compileSeconds = measureOnce(() => createHmm(dataset.spec));
    const hmm = createHmm(dataset.spec, { engine: 'wasm' });
    const results = hmm.decodeBatch(dataset.sequences);
    const score = results.reduce((sum, { logProbability }) => sum + logProbability, 0);
    const stepCount = results.reduce((sum, { path }) => sum + path.length, 0);
    const measureLibrary = (): Timing[] => [measureTime(() => hmm.decodeBatch(dataset.sequences))];
    const { library: wasm, peers } = (await context.peers?.compareTimings(
      'decode',
      dataset,
      hmm.dimensions,
      score,
      measureLibrary,
    )) ?? {
      library: measureLibrary()[0],
      peers: {},
    };
    for (const peer of Object.keys(peers)) measuredPeers.add(peer);
    const fastestPeer = findFastestPeer(peers);
    if (fastestPeer)
      bars.push({ name, ratio: fastestPeer.seconds / wasm.seconds, peerName: fastestPeer.name });
    const times = [wasm, ...peerNames.map((peer) => peers[peer])].map((timing) =>
      formatTimePerStep(timing, stepCount),
    );
    context.addRow(
      name,
      ...times,
      formatRatio(fastestPeer && fastestPeer.seconds / wasm.seconds),
      formatNumber(compileSeconds * 1000),
    );
  }
  if (bars.length > 0)
    context.writeAttachment(
      'speed.svg',
      renderBarChart(
        `Decoding speed, as a multiple of the fastest of ${[...measuredPeers].join(', ')}`,
        bars,
      ),
    );
};
