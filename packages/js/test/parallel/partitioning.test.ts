import { expect, test, vi } from 'vitest';
import { createHmm } from '../../src/index.js';
import { ModelRuntime } from '../../src/inference/runtime.js';
import { compileModel } from '../../src/model/compile.js';
import { readSequence } from '../../src/model/read-sequence.js';
import { decodeInGroups } from '../../src/parallel/batch.js';
import { SnapshotAllocator } from '../../src/parallel/snapshot.js';
import { createInferenceTasks } from '../../src/parallel/tasks.js';
import { captureResult, limitBlockSteps } from '../support/engines.js';
import { createArray, createRandomCase, runPropertyTest } from '../support/models.js';
import { createStepCase, sliceSequence } from '../transitions/support.js';
import { longSequence, summarizeDecodings, symbolSpec } from './support.js';

/** Runs `decodeInGroups` on this thread, with messages cloned and transferred as they are between threads. */
function decodeInTasks(runtime, batch, jobFields) {
  const tasks = createInferenceTasks(runtime);
  const job = {
    context: runtime.decoders.leaseValue(({ context }) => context),
    allocator: new SnapshotAllocator([]),
    minTaskSteps: 1,
    async runTask(name, createInput) {
      await null;
      const { input, transferList } = createInput();
      return structuredClone(tasks[name](structuredClone(input, { transfer: transferList })));
    },
    reportProgress() {},
    ...jobFields,
  };
  return decodeInGroups(
    job,
    batch.map((observations) => readSequence(runtime.model, observations)),
  );
}

test('every division into tasks gives the result or the error of decodeBatch', () =>
  runPropertyTest(150, async (random) => {
    const { spec, observations } = createRandomCase(random, {
      stateCount: 1 + random.nextInt(8),
      stepCount: random.pickElement([1024, 4096, 9000]),
    });
    if (random.nextFloat() < 0.2) observations[observations.length - 1 - random.nextInt(900)] = 'invalid';
    const batch = createArray(random.pickElement([1, 1, 3, 12]), (index) =>
      observations.slice(index && random.nextInt(observations.length + 1)),
    );
    const runtime = new ModelRuntime(compileModel(spec), { engine: random.pickElement(['wasm', 'pure']) });
    runtime.decoders.leaseValue((decoder) =>
      limitBlockSteps(decoder, random.pickElement([40, 700, Infinity])),
    );
    const actual = await decodeInTasks(runtime, batch, {
      threadCount: 1 + random.nextInt(5),
      maxTaskSteps: random.pickElement([1024, 3000, 1e6]),
    }).then(
      (decodings) => captureResult(() => summarizeDecodings(decodings)),
      (error) =>
        captureResult(() => {
          throw error;
        }),
    );
    expect(actual).toEqual(captureResult(() => summarizeDecodings(createHmm(spec).decodeBatch(batch))));
  }));

test('tasks receive the per-step inputs of their steps, and the time before those', () =>
  runPropertyTest(15, async (random) => {
    const { spec, sequence } = createStepCase(random, { stateCount: 1 + random.nextInt(3), stepCount: 5000 });
    const batch = [sequence, sliceSequence(sequence, 10, 30), sliceSequence(sequence, 0, 0)];
    const runtime = new ModelRuntime(compileModel(spec), {});
    const decodings = await decodeInTasks(runtime, batch, { threadCount: 3, maxTaskSteps: 1024 });
    expect(captureResult(() => summarizeDecodings(decodings))).toEqual(
      captureResult(() => summarizeDecodings(createHmm(spec).decodeBatch(batch))),
    );
  }));

test('without shared memory, snapshots are transferred and the input stays attached', async ({
  onTestFinished,
}) => {
  vi.stubGlobal('SharedArrayBuffer', undefined);
  onTestFinished(() => void vi.unstubAllGlobals());
  const input = longSequence.slice();
  const batch = [
    input,
    ...createArray(12, (index) => input.subarray(index, 20_000)),
    Float32Array.from(input.subarray(0, 9000)),
  ];
  const expected = summarizeDecodings(createHmm(symbolSpec).decodeBatch(batch));
  const decodings = decodeInTasks(new ModelRuntime(compileModel(symbolSpec), {}), batch, {
    threadCount: 3,
    maxTaskSteps: 1e6,
  });
  for (const sequence of batch) sequence.fill(0);
  expect(summarizeDecodings(await decodings)).toEqual(expected);
  expect(input).toHaveLength(longSequence.length);
});
