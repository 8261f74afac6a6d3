// Users cannot choose a kernel, so this is the only suite that imports internal modules.

import { Strategy } from '../../../packages/core-wasm/contract.js';
import { Hmm } from '../../../packages/js/src/api/hmm.js';
import { ModelRuntime } from '../../../packages/js/src/inference/runtime.js';
import type { WasmViterbiKernel } from '../../../packages/js/src/kernels/wasm/viterbi.js';
import { compileModel } from '../../../packages/js/src/model/compile.js';
import { formatRatio, formatTimePerStep } from '../report/format.js';
import { measureInterleaved, SCALE } from '../timing/time.js';
import { createRandom, createUnprunableModel, drawUniformSymbols } from '../workloads/models.js';
import type { Suite } from './suite.js';

export const runPruningSuite: Suite = (context) => {
  context.startTable('Nanoseconds a step, on models in which no source can be skipped.', [
    'states',
    'chosen kernel',
    'full SIMD loop',
    'time taken',
  ]);
  for (const stateCount of [32, 64, 256]) {
    const random = createRandom(stateCount);
    const spec = createUnprunableModel(stateCount, random);
    const input = drawUniformSymbols(Math.ceil((2e8 / stateCount ** 2) * SCALE), random);
    const prepareDecode = (strategy?: Strategy): (() => unknown) => {
      const runtime = new ModelRuntime(compileModel(spec), { engine: 'wasm' });
      runtime.decoders.leaseValue(({ engine }) => {
        (engine.getWasmKernel() as WasmViterbiKernel).strategy = strategy;
      });
      const hmm = new Hmm(runtime);
      return () => hmm.decode(input);
    };
    const [chosen, full] = measureInterleaved(prepareDecode(), prepareDecode(Strategy.Dense));
    context.addRow(
      String(stateCount),
      formatTimePerStep(chosen, input.length),
      formatTimePerStep(full, input.length),
      formatRatio(chosen.seconds / full.seconds),
    );
  }
};
