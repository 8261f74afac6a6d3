import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeLattice, forcedAlign } from 'viterbi-hmm';
import { checkAgreement } from '../peers/peers.js';
import { formatRatio, formatTimePerStep } from '../report/format.js';
import { decodePlainLattice } from '../timing/plain-loops.js';
import { measureInterleaved, measureTime, SMOKE } from '../timing/time.js';
import {
  drawRoadCandidates,
  scoreRoadEmission as emission,
  type RoadCandidate,
  scoreRoadTransition as transition,
} from '../workloads/map-matching.js';
import { createRandom } from '../workloads/models.js';
import { REPOSITORY } from '../workloads/real-data.js';
import { drawSpeech, type Speech } from '../workloads/speech.js';
import type { Suite } from './suite.js';

/** Frame count, token count, class count, and the fraction of tokens whose peak is at a random class. */
const CLIPS = [
  [500, 150, 32, 0.03],
  [15_000, 4000, 32, 0.03],
  [15_000, 4000, 32, 0.15],
  [500, 150, 32, 1],
  [15_000, 4000, 32, 1],
  [1500, 400, 5000, 0.03],
];

export const runAlignmentSuite: Suite = (context) => {
  context.startTable('Nanoseconds a frame.', [
    'frames × tokens',
    'classes',
    'misheard',
    'wasm',
    'pure',
    'torchaudio',
    'against it',
  ]);
  for (const [frameCount, tokenCount, classCount, errorRate] of SMOKE ? CLIPS.slice(0, 1) : CLIPS) {
    const speech = drawSpeech(frameCount, tokenCount, classCount, errorRate, createRandom(frameCount));
    const computeAlignmentScore = (engine: 'auto' | 'pure'): number =>
      forcedAlign(speech.scores, speech.tokens, { blank: 0, engine }).logProbability;
    const [wasm, pure] = (['auto', 'pure'] as const).map((engine) =>
      measureTime(() => computeAlignmentScore(engine)),
    );
    const peer = measureTorchaudio(speech, computeAlignmentScore('auto'), context.temporaryDirectory);
    const cells = [wasm, pure, peer].map((timing) => formatTimePerStep(timing, frameCount));
    context.addRow(
      `${frameCount} × ${tokenCount}`,
      String(classCount),
      `${100 * errorRate}%`,
      ...cells,
      formatRatio(peer && peer.seconds / wasm.seconds),
    );
  }
};

function measureTorchaudio(
  { scores, tokens }: Speech,
  score: number,
  directory: string,
): { seconds: number } | undefined {
  const python = process.env.VITERBI_TORCH_PYTHON;
  if (!python) return;
  const files = [scores.data, Int32Array.from(tokens)].map((array, index) => {
    writeFileSync(join(directory, `speech${index}`), array);
    return join(directory, `speech${index}`);
  });
  const output = execFileSync(
    python,
    [join(REPOSITORY, 'benchmarks/src/peers/align.py'), ...files, String(scores.dims[1])],
    { encoding: 'utf8' },
  );
  const [seconds, plainTiming] = output.split(' ').map(Number);
  // torchaudio sums in float32, so its path may score slightly lower.
  checkAgreement('torchaudio', plainTiming, score, 1e-4);
  return { seconds };
}

export const runLatticeSuite: Suite = (context) => {
  const steps = drawRoadCandidates(SMOKE ? 10 : 3600);
  const decodePlain = (): number => decodePlainLattice(steps, emission, transition).logProbability;
  context.startTable('Nanoseconds a step, with 10 candidates and callbacks that cost almost nothing.', [
    'options',
    '`decodeLattice`',
    'plain loop',
    'against it',
    'pairs asked about',
  ]);
  for (const maxTransition of [undefined, 0]) {
    const [libraryTiming, plainTiming] = measureInterleaved(
      () => decodeLattice(steps, { emission, transition, maxTransition }),
      decodePlain,
    );
    let callCount = 0;
    const countTransition = (from: RoadCandidate, to: RoadCandidate): number => {
      callCount++;
      return transition(from, to);
    };
    checkAgreement(
      'The plain loop',
      decodePlain(),
      decodeLattice(steps, { emission, transition: countTransition, maxTransition }).logProbability,
    );
    const cells = [libraryTiming, plainTiming].map((timing) => formatTimePerStep(timing, steps.length));
    context.addRow(
      maxTransition === undefined ? 'none' : '`maxTransition`',
      ...cells,
      formatRatio(plainTiming.seconds / libraryTiming.seconds),
      `${Math.round(callCount / (steps.length - 1))}%`,
    );
  }
};
