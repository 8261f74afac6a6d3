import { createHmm } from 'viterbi-hmm';
import { createPool } from 'viterbi-hmm/parallel';
import { formatRatio, formatTimePerStep } from '../report/format.js';
import { measureTimeAsync, SCALE } from '../timing/time.js';
import {
  createArray,
  createDenseModel,
  createDisconnectedModel,
  createLeftToRightModel,
  createRandom,
  drawUniformSymbols,
  type SymbolSpec,
} from '../workloads/models.js';
import type { Suite } from './suite.js';

export const runThreadsSuite: Suite = async (context) => {
  const random = createRandom(16);
  const rows: [string, SymbolSpec, number[]][] = [
    [
      '400 sequences, 16 states',
      createDenseModel(16, 'uniform', random),
      createArray(400, () => 2e4 * random()),
    ],
    [
      '200 sequences, 64 states',
      createDenseModel(64, 'sticky', random),
      createArray(200, () => 1e4 * random()),
    ],
    ['one sequence, 2 states', createDenseModel(2, 'sticky', random), [3e7]],
    ['one sequence, 16 states', createDenseModel(16, 'uniform', random), [4e6]],
    ['one sequence, 64 states', createDenseModel(64, 'sticky', random), [1e6]],
    ['one sequence, 256 states', createDenseModel(256, 'uniform', random), [1e5]],
    ['one sequence, 16 states, left to right', createLeftToRightModel(16, random), [4e6]],
    ['one sequence, 16 states, disconnected', createDisconnectedModel(16, random), [4e6]],
  ];
  context.startTable('Nanoseconds a step.', ['job', 'one thread', 'pool of two', 'speed-up']);
  for (const [name, spec, lengths] of rows) {
    if (!context.isSelected(name)) continue;
    const batch = lengths.map((length) => drawUniformSymbols(Math.ceil(length * SCALE), random));
    const stepCount = batch.reduce((sum, { length }) => sum + length, 0);
    const hmm = createHmm(spec);
    const pool = createPool(spec, { threads: 2 });
    const single = await measureTimeAsync(async () => hmm.decodeBatch(batch));
    const pooled = await measureTimeAsync(() =>
      batch.length > 1 ? pool.decodeBatch(batch) : pool.decode(batch[0]),
    );
    await pool.close();
    context.addRow(
      name,
      formatTimePerStep(single, stepCount),
      formatTimePerStep(pooled, stepCount),
      formatRatio(single.seconds / pooled.seconds),
    );
  }
};
