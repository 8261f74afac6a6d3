import { createHmm, train } from 'viterbi-hmm';
import { findFastestPeer, getTimingPerCall } from '../peers/peers.js';
import { formatRatio, formatTimePerStep } from '../report/format.js';
import { measureTime, SCALE, type Timing } from '../timing/time.js';
import { type Dataset, FORWARD_BACKWARD_WORKLOADS } from '../workloads/catalog.js';
import type { Suite } from './suite.js';

type Call = 'logLikelihood' | 'posteriors' | 'train';

export const runForwardBackwardSuite: Suite = async (context) => {
  const peerNames = ['hmmlearn', 'deeptime', 'GHMM'] as const;
  for (const call of ['logLikelihood', 'posteriors', 'train'] as const) {
    const subject = call === 'train' ? 'An iteration of `train`' : `\`${call}\``;
    context.startTable(`${subject}, in nanoseconds a step.`, [
      'workload',
      'ours',
      ...peerNames,
      'against the fastest',
    ]);
    for (const { name, build } of FORWARD_BACKWARD_WORKLOADS) {
      if (!context.isSelected(`${call} ${name}`)) continue;
      const dataset = build(SCALE);
      const { dimensions } = createHmm(dataset.spec);
      const stepCount = dataset.sequences.reduce((sum, { length }) => sum + length / dimensions, 0);
      const measureLibrary = (): Timing[] => measureCall(call, dataset);
      const { library: own, peers } = (await context.peers?.compareTimings(
        call,
        dataset,
        dimensions,
        computeExpectedScore(call, dataset),
        measureLibrary,
      )) ?? { library: getTimingPerCall(measureLibrary()), peers: {} };
      const times = [own, ...peerNames.map((peer) => peers[peer])];
      const fastestPeer = findFastestPeer(peers);
      context.addRow(
        name,
        ...times.map((timing) => formatTimePerStep(timing, stepCount)),
        formatRatio(fastestPeer && fastestPeer.seconds / own.seconds),
      );
    }
  }
};

function measureCall(call: Call, dataset: Dataset): Timing[] {
  if (call === 'train')
    return [4, 1].map((iterations) => measureTime(() => runEmIterations(dataset, iterations)));
  const hmm = createHmm(dataset.spec);
  const batchMethod = call === 'posteriors' ? 'computeBatchPosteriors' : 'computeBatchLogLikelihoods';
  const { sequences } = dataset;
  return [measureTime(() => (sequences.length > 1 ? hmm[batchMethod](sequences) : hmm[call](sequences[0])))];
}

function runEmIterations({ spec, sequences }: Dataset, maxIterations: number): number[] {
  return train(sequences, { model: spec, maxIterations, tolerance: 0, smoothing: 0 }).history;
}

/** Computes the value that each peer's result must match. */
function computeExpectedScore(call: Call, dataset: Dataset): number {
  if (call === 'train') return runEmIterations(dataset, 4)[4];
  const hmm = createHmm(dataset.spec);
  const sumFirstColumn = (rows: Float64Array): number =>
    rows.reduce((sum, value, index) => (index % hmm.states.length ? sum : sum + value), 0);
  const scoreSequence = (sequence: Dataset['sequences'][0]): number =>
    call === 'posteriors' ? sumFirstColumn(hmm.posteriors(sequence)) : hmm.logLikelihood(sequence);
  return dataset.sequences.reduce((sum, sequence) => sum + scoreSequence(sequence), 0);
}
