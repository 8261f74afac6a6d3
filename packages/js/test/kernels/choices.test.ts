// Every engine and kernel gives the same bits, so no result shows a slow choice. These tests watch the choices.
import { ForwardBackwardStrategy, Strategy } from '@viterbi-hmm/core-wasm/contract';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createHmm, forcedAlign, train } from '../../src/index.js';
import { LogDomainStep } from '../../src/inference/forward-backward/log-domain-step.js';
import { ModelRuntime } from '../../src/inference/runtime.js';
import { ScalarViterbiKernel } from '../../src/kernels/scalar/viterbi.js';
import { WasmAlignmentKernel } from '../../src/kernels/wasm/alignment.js';
import { WasmBatchKernel } from '../../src/kernels/wasm/batch.js';
import { WasmForwardBackwardKernel } from '../../src/kernels/wasm/forward-backward.js';
import { WasmViterbiKernel } from '../../src/kernels/wasm/viterbi.js';
import { WasmWindow } from '../../src/kernels/wasm/window.js';
import { compileModel } from '../../src/model/compile.js';
import { PartitionedDecoder } from '../../src/parallel/partitioned-decoder.js';
import { createInferenceTasks } from '../../src/parallel/tasks.js';
import { countLatticeSteps } from '../support/engines.js';
import { createArray, createRandomSource, indexedWeatherModel, logScores } from '../support/models.js';

const random = createRandomSource(1);
const createModel = (stateCount, hasEdge = () => true, canEmit = () => true) => ({
  scale: 'weight',
  start: createArray(stateCount, () => 1),
  transition: createArray(stateCount, (source) =>
    createArray(stateCount, (target) => (hasEdge(source, target) ? 0.1 + random.nextFloat() : 0)),
  ),
  emission: createArray(stateCount, (state) =>
    createArray(8, (symbol) => (canEmit(state, symbol) ? 0.1 + random.nextFloat() : 0)),
  ),
});
const shareColumns = (spec) => ({ ...spec, emission: { ...logScores, columns: spec.start.map(() => 0) } });
const drawSymbols = (stepCount) => new Uint8Array(stepCount).map(() => random.nextInt(8));

function captureStrategy(Kernel, run) {
  const forward = vi.spyOn(Kernel.prototype, Kernel === WasmViterbiKernel ? 'prepareJob' : 'runForward');
  onTestFinished(() => forward.mockRestore());
  run();
  return forward.mock.contexts[0]?.strategy;
}

describe("engine: 'auto'", () => {
  const countScalarSteps = (run) => {
    const forward = vi.spyOn(ScalarViterbiKernel.prototype, 'runForward');
    onTestFinished(() => forward.mockRestore());
    run();
    return forward.mock.calls.reduce((total, call) => total + call[3], 0);
  };

  test('runs a long job in WebAssembly', () =>
    expect(countScalarSteps(() => createHmm(createModel(4)).decode(drawSymbols(5000)))).toBe(0));

  test('decodes a short sequence with one call into WebAssembly', () => {
    const hmm = createHmm(indexedWeatherModel, { engine: 'wasm' });
    const forward = vi.spyOn(WasmViterbiKernel.prototype, 'runForward');
    onTestFinished(() => forward.mockRestore());
    hmm.decode(new Uint8Array(1023));
    expect(forward).not.toHaveBeenCalled();
    hmm.decode(new Uint8Array(1024));
    expect(forward).toHaveBeenCalled();
  });

  test('runs a tiny job in TypeScript', () =>
    expect(countScalarSteps(() => createHmm(indexedWeatherModel).decode([0, 1, 2]))).toBe(2));

  test('moves to WebAssembly once many short jobs have paid for loading the model', () =>
    expect(
      countScalarSteps(() => createHmm(createModel(4)).decodeBatch(createArray(500, () => drawSymbols(20)))),
    ).toBeLessThan(500));
});

test.each([
  ['2 states', 'TwoStates', createModel(2)],
  ['4 states', 'FourStates', createModel(4)],
  ['5 dense states', 'Lattice', createModel(5)],
  ['16 dense states', 'Lattice', createModel(16)],
  ['100 dense states', 'PrunedLattice', createModel(100)],
  ['a narrow band', 'Lattice', createModel(200, (source, target) => Math.abs(source - target) < 6)],
  ['a wide band', 'Lattice', createModel(600, (source, target) => Math.abs(source - target) < 50)],
  ['16 states with shared columns', 'Dense', shareColumns(createModel(16))],
  ['100 states with shared columns', 'PrunedDense', shareColumns(createModel(100))],
  [
    'a left-to-right model',
    'Banded',
    createModel(200, (source, target) => target >= source && target < source + 6),
  ],
  [
    'two wide bands',
    'PrunedBands',
    createModel(800, (source, target) => Math.abs((source % 400) - (target % 400)) < 25),
  ],
  ['a ring', 'Sparse', createModel(300, (source, target) => target === (source + 1) % 300)],
  [
    'states that each emit one symbol',
    'SparseEmission',
    createModel(16, undefined, (state, symbol) => state % 8 === symbol),
  ],
])('%s gets the %s kernel', (_, name, spec) => {
  expect(
    Strategy[captureStrategy(WasmViterbiKernel, () => createHmm(spec, { engine: 'wasm' }).decode([0, 0]))],
  ).toBe(name);
});

describe('the candidate lattice takes nearly every step', () => {
  const stepCount = 8192;
  const expectLattice = (run) => expect(countLatticeSteps(run)).toBeGreaterThan(0.95 * stepCount);

  test.each([5, 8, 9, 17, 32, 64, 100])('of decode at %i states', (stateCount) =>
    expectLattice(() => createHmm(createModel(stateCount)).decode(drawSymbols(stepCount))),
  );

  test('of a band', () =>
    expectLattice(() =>
      createHmm(createModel(400, (source, target) => Math.abs(source - target) <= 10)).decode(
        drawSymbols(stepCount),
      ),
    ));

  test('of scores', () => {
    const scores = new Float32Array(16 * stepCount).map(() => -10 * random.nextFloat());
    expectLattice(() => createHmm({ ...createModel(16), emission: logScores }).decode(scores));
  });

  test('of a stream', () =>
    expectLattice(() => createHmm(createModel(24)).stream().push(drawSymbols(stepCount))));
});

test('short sequences of a large sticky model do not take the lattice, which would be wide', () => {
  const spec = createModel(500);
  for (const [state, row] of spec.transition.entries()) row[state] = 1e5;
  const sequences = createArray(4, () => drawSymbols(100));
  expect(countLatticeSteps(() => createHmm(spec).decodeBatch(sequences))).toBe(0);
  expect(countLatticeSteps(() => createHmm(createModel(500)).decodeBatch(sequences))).toBe(4 * 99);
});

test.each([
  ['3 states', 'RegisterResident', createModel(3)],
  ['16 dense states', 'Dense', createModel(16)],
  ['a narrow band', 'Banded', createModel(200, (source, target) => Math.abs(source - target) < 6)],
  [
    'a left-to-right model',
    'LeftToRight',
    createModel(16, (source, target) => target >= source && target <= source + 2),
  ],
  ['scattered edges', 'Sparse', createModel(300, (source, target) => (target + source * 7) % 43 === 0)],
])('forward–backward on %s gets the %s kernel', (_, name, spec) => {
  expect(
    ForwardBackwardStrategy[
      captureStrategy(WasmForwardBackwardKernel, () => createHmm(spec).logLikelihood(drawSymbols(2000)))
    ],
  ).toBe(name);
});

test.each(['computeBatchLogLikelihoods', 'computeBatchPosteriors'])(
  '%s runs a window of short sequences in one call',
  (method) => {
    using runBatch = vi.spyOn(WasmBatchKernel.prototype, 'runBatch');
    using runForward = vi.spyOn(WasmForwardBackwardKernel.prototype, 'runForward');
    for (const stateCount of [2, 4, 16])
      createHmm(createModel(stateCount))[method](createArray(510, () => drawSymbols(20)));
    expect([runBatch.mock.calls.length, runForward.mock.calls.length]).toEqual([10 + 10 + 43, 0]);
  },
);

test('a left-to-right filter runs almost no step in the log domain', () => {
  using predict = vi.spyOn(LogDomainStep.prototype, 'computePredictions');
  const spec = createModel(16, (source, target) => target === source || target === source + 1);
  // The last state gains on all others at every step, so they underflow.
  spec.transition[15][15] = 10;
  const filter = createHmm(spec).filter();
  filter.push(drawSymbols(20_000));
  expect(filter.save().inLogs).toBe(true);
  expect(predict.mock.calls.length).toBeLessThan(100);
});

test('repeated Poisson counts are scored from the cache, in WebAssembly', () => {
  using copyCachedScores = vi.spyOn(WasmWindow.prototype, 'copyCachedScores');
  const emission = { type: 'poisson', rates: [1, 2, 3, 4] };
  createHmm({ ...createModel(4), emission }).decode(drawSymbols(20_000));
  const cachedStepCount = copyCachedScores.mock.results.reduce((total, { value }) => total + value, 0);
  expect(cachedStepCount).toBeGreaterThan(0.9 * 20_000);
});

test("a Gaussian mixture's components are summed in WebAssembly", () => {
  using sumMixtureComponents = vi.spyOn(WasmWindow.prototype, 'sumMixtureComponents');
  const createRows = (row) => createArray(4, () => row);
  const emission = {
    type: 'gaussian-mixture',
    weights: createRows([0.5, 0.5]),
    means: createRows([1, 5]),
    variances: createRows([1, 2]),
  };
  createHmm({ ...createModel(4), emission }).decode(drawSymbols(20_000));
  const stepCount = sumMixtureComponents.mock.calls.reduce((total, call) => total + call[3], 0);
  expect(stepCount).toBeGreaterThanOrEqual(20_000);
});

test("forcedAlign and its spans' confidences run in WebAssembly", () => {
  using advanceFrames = vi.spyOn(WasmAlignmentKernel.prototype, 'advanceFrames');
  using computeSoftmax = vi.spyOn(WasmAlignmentKernel.prototype, 'computeSoftmax');
  const scores = { data: new Float32Array(200 * 5000).map(() => random.nextFloat()), dims: [200, 5000] };
  const tokens = createArray(50, (index) => index + 1);
  forcedAlign(scores, tokens, { blank: 0 }).spans();
  expect(advanceFrames).toHaveBeenCalled();
  expect(computeSoftmax.mock.calls.length).toBeGreaterThanOrEqual(tokens.length);
});

test('train runs on WebAssembly', () =>
  expect(
    captureStrategy(WasmForwardBackwardKernel, () =>
      train([drawSymbols(2000)], { model: createModel(3), maxIterations: 1 }),
    ),
  ).toBe(ForwardBackwardStrategy.RegisterResident));

describe('where paths merge, few steps are computed twice', () => {
  const observations = drawSymbols(400_000);
  const createCountingDecoder = () => {
    const runtime = new ModelRuntime(compileModel(createModel(8)), { engine: 'wasm' });
    const decoder = runtime.decoders.leaseValue((decoder) => decoder);
    const forward = vi.spyOn(decoder.engine.prepareKernel(1), 'runForward');
    const getPassCount = () =>
      forward.mock.calls.reduce((total, call) => total + call[3], 0) / observations.length;
    return { runtime, decoder, getPassCount, sequence: decoder.model.emission.readSequence(observations, 0) };
  };

  test('on one thread', () => {
    const { decoder, getPassCount, sequence } = createCountingDecoder();
    decoder.decodeSequence(sequence);
    expect(getPassCount()).toBeGreaterThan(0.99);
    expect(getPassCount()).toBeLessThan(1.05);
  });

  test("when a pool's partitions are joined", async () => {
    const { runtime, decoder, getPassCount, sequence } = createCountingDecoder();
    const tasks = createInferenceTasks(runtime);
    const job = {
      context: decoder.context,
      threadCount: 4,
      minTaskSteps: 1,
      maxTaskSteps: 1e6,
      runTask: async (name, createInput) => tasks[name](createInput().input),
      reportProgress() {},
    };
    await new PartitionedDecoder(job as never, sequence).decodeSequence();
    expect(getPassCount()).toBeGreaterThan(0.99);
    expect(getPassCount()).toBeLessThan(1.15);
  });
});
