// One workload for each kernel and interface. They take the library as an argument, to run on any revision of it.

import { join } from 'node:path';
import type * as Library from 'viterbi-hmm';
import {
  defineBanded,
  defineDense,
  defineGaussian,
  defineLeftToRight,
  defineMixture,
  defineNegativeBinomial,
  definePoisson,
  defineScores,
  defineShortSequences,
  defineSpokenWord,
  type Input,
  PITCH_NOISE,
  type Workload,
} from '../workloads/catalog.js';
import {
  BIN_PATH,
  createDecodeArguments,
  type InputWriter,
  runWithInput,
  writeCsv,
  writeFastaReads,
  writeJsonLines,
} from '../workloads/command-line.js';
import { drawRoadCandidates, scoreRoadEmission, scoreRoadTransition } from '../workloads/map-matching.js';
import {
  createArray,
  createBeatModel,
  createDenseModel,
  createLeftToRightModel,
  createRandom,
  createSparseModel,
  drawLogScores,
  drawUniformSymbols,
  normalizeRow,
  type Random,
  type SymbolSpec,
} from '../workloads/models.js';
import { drawSpeech } from '../workloads/speech.js';

interface Directories {
  /** The checkout that the library was loaded from. */
  rootDirectory: string;
  temporaryDirectory: string;
}

/** Does the untimed setup, and returns the function to time. */
type Prepare = (library: typeof Library, directories: Directories) => () => unknown;
type Operation = (hmm: Library.Hmm, sequences: Input[]) => unknown;

const CHUNK_STEP_COUNT = 4096;

/** `scale` multiplies the length of the workload's input. */
function prepareOperation(
  operation: Operation,
  { build }: Pick<Workload, 'build'>,
  scale = 1,
  engine: 'auto' | 'pure' = 'auto',
): Prepare {
  return ({ createHmm }) => {
    const { spec, sequences } = build(scale);
    const hmm = createHmm(spec, { engine });
    return () => operation(hmm, sequences);
  };
}

const decodeAll: Operation = (hmm, sequences) => hmm.decodeBatch(sequences);

/** Uses the batch method where the revision has it, as a user of that revision would. */
function createBatchOperation(method: 'logLikelihood' | 'posteriors', batchMethod: string): Operation {
  return (hmm, sequences) =>
    Reflect.get(hmm, batchMethod)?.call(hmm, sequences) ?? sequences.map((sequence) => hmm[method](sequence));
}

const computeLikelihoods = createBatchOperation('logLikelihood', 'computeBatchLogLikelihoods');
const computePosteriors = createBatchOperation('posteriors', 'computeBatchPosteriors');

function createChunkedOperation(method: 'stream' | 'filter'): Operation {
  return (hmm, [symbols]) => {
    const consumer = hmm[method]();
    for (let offset = 0; offset < symbols.length; offset += CHUNK_STEP_COUNT)
      consumer.push(symbols.subarray(offset, offset + CHUNK_STEP_COUNT));
    return consumer.position;
  };
}

const pushSingleSteps: Operation = (hmm, [symbols]) => {
  const stream = hmm.stream();
  for (const symbol of symbols) stream.push([symbol]);
  return stream.position;
};

/** A model with uniformly random symbols as its input, in place of its own samples. */
function defineUniformInput(
  createModel: (stateCount: number, random: Random) => SymbolSpec,
  stateCount: number,
  stepCount: number,
): Pick<Workload, 'build'> {
  return {
    build: () => ({
      spec: createModel(stateCount, createRandom(1)),
      sequences: [drawUniformSymbols(stepCount, createRandom(2))],
    }),
  };
}

/** With `tolerance: 0`, convergence does not end the run before `maxIterations`. */
function prepareEm({ build }: Workload, scale: number, maxIterations = 1): Prepare {
  return ({ train }) => {
    const { spec, sequences } = build(scale);
    return () => train(sequences, { model: spec, maxIterations, tolerance: 0 });
  };
}

function prepareAlignment(
  frameCount: number,
  tokenCount: number,
  classCount: number,
  readResult: (alignment: ReturnType<typeof Library.forcedAlign>) => unknown,
): Prepare {
  return ({ forcedAlign }) => {
    const { scores, tokens } = drawSpeech(frameCount, tokenCount, classCount, 0.03, createRandom(1));
    return () => readResult(forcedAlign(scores, tokens, { blank: 0 }));
  };
}

/** Times a whole process, including its startup. */
function prepareCommand(
  format: keyof ReturnType<typeof createDecodeArguments>,
  writeInput: InputWriter,
  ...extraArgs: string[]
): Prepare {
  return (_, { rootDirectory, temporaryDirectory }) => {
    const inputPath = join(temporaryDirectory, format);
    writeInput(inputPath, 15e6);
    const args = [
      join(rootDirectory, BIN_PATH),
      ...createDecodeArguments(temporaryDirectory)[format],
      ...extraArgs,
    ];
    return () => runWithInput(process.execPath, args, inputPath);
  };
}

const DENSE_STATE_COUNTS = [2, 3, 4, 5, 6, 7, 8, 12, 13, 16, 24, 32, 48, 64, 256];
const SHORT_SEQUENCES = defineShortSequences(4);
const LEFT_TO_RIGHT = defineLeftToRight(16);
const DENSE_SCORES = defineScores(
  'dense 17',
  () => ({
    ...createDenseModel(17, 'uniform', createRandom(17)),
    emission: { type: 'scores', scale: 'log' },
  }),
  17,
  50_000,
);

export const REGRESSION_WORKLOADS: Record<string, Prepare> = {
  ...Object.fromEntries(
    DENSE_STATE_COUNTS.map((stateCount) => [
      `decode, dense ${stateCount}`,
      prepareOperation(
        decodeAll,
        defineDense(stateCount, 'uniform'),
        stateCount < 8 ? 0.3 : stateCount < 32 ? 0.1 : 0.25,
      ),
    ]),
  ),
  'decode, sticky 64': prepareOperation(decodeAll, defineDense(64, 'sticky'), 0.2),
  'decode, pure engine, dense 8': prepareOperation(decodeAll, defineDense(8, 'uniform'), 0.02, 'pure'),
  'decode, float32 scores 17': ({ createHmm }) => {
    const { spec, sequences } = DENSE_SCORES.build(1);
    const hmm = createHmm(spec);
    const scores = Float32Array.from(sequences[0]);
    return () => hmm.decode(scores);
  },
  'decode, banded 400': prepareOperation(decodeAll, defineBanded(400, 12), 2),
  'decode, wide bands': prepareOperation(decodeAll, PITCH_NOISE, 0.2),
  'decode, sparse chains': ({ createHmm }) => {
    const hmm = createHmm(createBeatModel());
    const rows = createArray(600, (step) => Array.from(drawLogScores(2, createRandom(step))));
    return () => hmm.decode(rows);
  },
  'decode, left to right 128': prepareOperation(
    decodeAll,
    defineUniformInput(createLeftToRightModel, 128, 10_000),
  ),
  'decode, gaussian 4 × 1': prepareOperation(decodeAll, defineGaussian(4, 1), 0.5),
  'decode, gaussian 4 × 13': prepareOperation(decodeAll, defineGaussian(4, 13), 0.2),
  'decode, gaussian 4 × 13 full': prepareOperation(decodeAll, defineGaussian(4, 13, true), 0.05),
  'decode, poisson 4': prepareOperation(decodeAll, definePoisson(4), 0.4),
  'decode, mixture 4 × 1': prepareOperation(decodeAll, defineMixture(4, 1, 3), 0.4),
  'decode, mixture 8 × 13': prepareOperation(decodeAll, defineMixture(8, 13, 4), 0.2),
  'decode, 2,000 short': prepareOperation(decodeAll, SHORT_SEQUENCES),
  'decode, sentences with sparse emissions': ({ createHmm }) => {
    const symbols = createArray(16, (symbol) => `word${symbol}`);
    const emission = createArray(16, (state) =>
      normalizeRow(symbols.map((_, symbol) => Number(symbol >> 1 === state >> 1))),
    );
    const hmm = createHmm({ ...createDenseModel(16, 'uniform', createRandom(1)), symbols, emission });
    const sentences = createArray(2000, (salt) =>
      Array.from(drawUniformSymbols(12, createRandom(salt)), (symbol) => symbols[symbol]),
    );
    return () => hmm.decodeBatch(sentences);
  },

  'stream, dense 24': prepareOperation(createChunkedOperation('stream'), defineDense(24, 'uniform'), 0.1),
  'stream, single steps': prepareOperation(pushSingleSteps, defineDense(4, 'sticky'), 0.01),
  'stream, left to right 16': prepareOperation(
    (hmm, [symbols]) => hmm.stream().push(symbols),
    defineUniformInput(createLeftToRightModel, 16, 50_000),
  ),
  'filter, left to right 16': prepareOperation(createChunkedOperation('filter'), LEFT_TO_RIGHT),

  'likelihood, 2,000 short': prepareOperation(computeLikelihoods, SHORT_SEQUENCES),
  'likelihood, left to right 16': prepareOperation(computeLikelihoods, LEFT_TO_RIGHT),
  'posteriors, sticky 4': prepareOperation(
    (hmm, [symbols]) => hmm.posteriors(symbols),
    defineDense(4, 'sticky'),
    0.02,
  ),
  'posteriors, 2,000 short': prepareOperation(computePosteriors, SHORT_SEQUENCES),
  'posteriors, sparse 300': prepareOperation(
    computePosteriors,
    defineUniformInput(createSparseModel, 300, 500),
  ),
  'posteriors, left to right 16': prepareOperation(
    computePosteriors,
    defineUniformInput(createLeftToRightModel, 16, 10_000),
  ),
  'posteriors, spoken words': prepareOperation(computePosteriors, defineSpokenWord(8, 13), 0.5),

  '1 EM iteration, dense 3': prepareEm(defineDense(3, 'uniform'), 0.03),
  '1 EM iteration, dense 8': prepareEm(defineDense(8, 'uniform'), 0.01),
  '1 EM iteration, dense 16': prepareEm(defineDense(16, 'uniform'), 0.005),
  '1 EM iteration, banded 100': prepareEm(defineBanded(100, 5), 0.1),
  '4 EM iterations, gaussian 4 × 1': prepareEm(defineGaussian(4, 1), 0.1, 4),
  '4 EM iterations, gaussian 4 × 13 full': prepareEm(defineGaussian(4, 13, true), 0.02, 4),
  '4 EM iterations, negative binomial 4': prepareEm(defineNegativeBinomial(4), 0.04, 4),
  'train from scratch, gaussian 4 × 3': ({ train }) => {
    const { sequences } = defineGaussian(4, 3).build(0.02);
    return () => train(sequences, { states: 4, emission: 'gaussian', dimensions: 3 });
  },
  'sample, gaussian 4 × 1': ({ sample }) => {
    const { spec } = defineGaussian(4, 1).build(0);
    return () => sample(spec, 50_000, { seed: 1 });
  },

  'forcedAlign, 32 classes': prepareAlignment(5000, 1400, 32, ({ path }) => path),
  'forcedAlign, 5,000 classes, with spans': prepareAlignment(1500, 400, 5000, (alignment) =>
    alignment.spans(),
  ),
  latticeStream: ({ latticeStream }) => {
    const steps = drawRoadCandidates(3600).map((candidates, step, allCandidates) => ({
      candidates,
      emissions: candidates.map(scoreRoadEmission),
      transitions: allCandidates[step - 1]?.map((from) =>
        candidates.map((to) => scoreRoadTransition(from, to)),
      ),
    }));
    return () => {
      const stream = latticeStream();
      for (const step of steps) stream.push(step);
      return stream.end();
    };
  },

  'cli, 150-base reads': prepareCommand('fasta', writeFastaReads),
  'cli, CSV in and out': prepareCommand('csv', writeCsv, '--output', 'csv'),
  'cli, JSON Lines': prepareCommand('jsonl', writeJsonLines),
};
