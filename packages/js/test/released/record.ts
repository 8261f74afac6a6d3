// Records the results of a released build, for the tests in this directory:
//
//   VITERBI_CASES=CASES_DIRECTORY node record.ts RELEASE/packages/js/dist/index.js OUTPUT_DIRECTORY
//
// Existing files are never overwritten, because they are the evidence of what that release did.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { listReferenceCases, readReferenceCase } from '../support/reference-cases.ts';
import { createCase, FAMILY_NAMES, RANDOM_CASES } from './random-cases.ts';
import { computeDigests, resumeSnapshot } from './results.ts';

const [entryPath, outputDirectory] = process.argv.slice(2);
const { createHmm, stringifyModel } = await import(pathToFileURL(entryPath).href);

function writeRecords(fileName, records) {
  const lines = records.map((record) => JSON.stringify(record));
  writeFileSync(join(outputDirectory, fileName), `[\n${lines.join(',\n')}\n]\n`, { flag: 'wx' });
}

/** Saves two streams and a filter after `prefix`, each with the results of resuming it on `remainder`. */
function recordSnapshots(name, spec, prefix, remainder) {
  const modelFile = stringifyModel(spec);
  const hmm = createHmm(JSON.parse(modelFile));
  const variants = [['stream'], ['stream', { maxLag: 2, memoryLimit: 2 ** 20 }], ['filter']];
  const snapshots = variants.map(([method, options]) => {
    const original = hmm[method](options);
    original.push(prefix);
    const saved = JSON.parse(JSON.stringify(original.save()));
    return { method, saved, expected: resumeSnapshot(hmm, { method, saved, remainder }) };
  });
  return { name, modelFile, remainder, snapshots };
}

function recordRandomSnapshots(family, topology, seed, prefixLength) {
  const { spec, observations } = createCase({
    seed,
    family,
    topology,
    stateCount: 4,
    stepCount: prefixLength + 6,
    hasEnd: seed % 2 === 0,
    hasMissing: true,
  });
  const name = `${family}, ${topology}, after ${prefixLength} steps`;
  return recordSnapshots(name, spec, observations.slice(0, prefixLength), observations.slice(prefixLength));
}

const textModel = {
  states: ['calm', 'excited'],
  symbols: ['😀', 'a', 'b'],
  start: [0.6, 0.4],
  transition: { calm: { calm: 0.9, excited: 0.1 }, excited: { calm: 0.2, excited: 0.8 } },
  emission: [
    [0.2, 0.4, 0.4],
    [0.5, 0.3, 0.2],
  ],
};
// After the prefix, state 1 is e^-2000 times as likely as state 0, which only the log domain can represent.
const underflowModel = {
  start: [0.5, 0.5],
  transition: { type: 'sparse', from: [0, 1], to: [0, 1], values: [1, 1] },
  emission: { type: 'scores', scale: 'log' },
};

mkdirSync(outputDirectory, { recursive: true });
writeRecords('snapshots.json', [
  // The survivors of a disconnected model never merge, so every step is pending.
  ...FAMILY_NAMES.map((family, seed) => recordRandomSnapshots(family, 'disconnected', seed, 25)),
  recordRandomSnapshots('symbols', 'sticky', 20, 0),
  recordRandomSnapshots('symbols', 'dense', 21, 70_000),
  recordRandomSnapshots('gaussian', 'left-to-right', 22, 3000),
  recordSnapshots('half of a surrogate pair', textModel, 'ab😀a\ud83d', '\ude00😀ba'),
  recordSnapshots('log domain', underflowModel, Array(4).fill([0, -500]), Array(5).fill([-500.25, 0])),
]);
writeRecords(
  'random-digests.json',
  RANDOM_CASES.map((parameters) => {
    const { spec, observations } = createCase(parameters);
    return { name: parameters.name, digests: computeDigests(createHmm(spec), [observations]) };
  }),
);
writeRecords(
  'reference-digests.json',
  listReferenceCases().map((name) => {
    const { model, inputs } = readReferenceCase(name);
    return { name, digests: computeDigests(createHmm(model), inputs) };
  }),
);
