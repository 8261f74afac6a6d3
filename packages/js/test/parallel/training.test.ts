import { execFileSync } from 'node:child_process';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createHmm, ImpossibleSequenceError, sample, train } from '../../dist/index.js';
import { createPool, trainModelAsync } from '../../dist/parallel.js';
import { captureError } from '../support/engines.js';
import { createArray } from '../support/models.js';
import { GROUND_TRUTH_MODELS } from '../support/training.js';
import { recordWorkers } from './support.js';

const sampleSequences = (spec, sequenceCount, stepCount) =>
  createArray(sequenceCount, (seed) => sample(spec, stepCount + (seed % 7), { seed }).observations);
const { symbols, poisson, diagonal, full } = GROUND_TRUTH_MODELS;
const rows = sampleSequences(diagonal, 2, 300);
const symbolBatch = sampleSequences(symbols, 400, 500);

/** Makes every job seem long, so that small ones start workers. Returns an array that receives each worker. */
function forceWorkers() {
  let time = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (time += 15));
  onTestFinished(() => clock.mockRestore());
  return recordWorkers();
}

/** The thread id of a worker that has exited is -1. */
const expectExited = (workers) => expect(workers.filter(({ threadId }) => threadId >= 0)).toEqual([]);

describe('trainModelAsync gives the result of train', () => {
  test.each([
    ['symbols', sampleSequences(symbols, 3, 200), { states: ['x', 'y', 'z'], seed: 3 }, 2],
    ['counts', sampleSequences(poisson, 1, 600), { states: { min: 1, max: 4 }, emission: 'poisson' }, 3],
    ['full covariances', sampleSequences(full, 2, 300), { states: 3, covariance: 'full' }, 1],
    ['tied covariances', sampleSequences(full, 2, 300), { states: 3, covariance: 'tied' }, 2],
    [
      'fixed means',
      sampleSequences(diagonal, 100, 500),
      { model: diagonal, fixed: ['means'], maxIterations: 12, tolerance: 0 },
      1,
    ],
    ['a stationary start', rows, { states: 3, start: 'stationary' }, 2],
    [
      'a topology',
      rows,
      { model: { start: [1, 0, 0], transition: [0.9, 0.1, 0, 0, 0.9, 0.1, 0.1, 0, 0.9] } },
      2,
    ],
    [
      'known states',
      rows.map((observations) => ({
        observations,
        states: observations.map(([x]) => (x > 4 ? 'high' : null)),
      })),
      { states: 3 },
      2,
    ],
    ['mixtures on the pure engine', rows, { states: 2, components: 2, engine: 'pure' }, 2],
    [
      'mixed columns with missing values',
      rows.map((sequence) =>
        sequence.map(([x], step) => [step % 9 ? x * x : null, x, x > 1 ? 'high' : 'low']),
      ),
      { states: 2, emission: ['gamma', 'student-t', 'categorical'] },
      5,
    ],
    ...[
      { transitionCovariates: ['step'] },
      { transition: 'rates' },
      { emissionCovariates: ['step'], emission: 'student-t' },
    ].map((options) => [
      Object.keys(options)[0],
      rows.map((observations) => {
        const steps = observations.map((_, step) => step * step);
        return { observations, covariates: { step: steps }, times: steps };
      }),
      { states: 2, restarts: 2, maxIterations: 30, ...options },
      2,
    ]),
    ['durations', sampleSequences(poisson, 2, 200), { states: 2, duration: { type: 'table', max: 20 } }, 2],
    ['many sequences', symbolBatch, { states: 2, restarts: 2, maxIterations: 30 }, 3],
    [
      'many sequences and a model',
      symbolBatch,
      { model: symbols, fixed: ['start'], maxIterations: 12, tolerance: 0 },
      4,
    ],
  ])('for %s', async (_, sequences, options, threads) => {
    const workers = forceWorkers();
    expect(await trainModelAsync(sequences, { ...options, threads })).toStrictEqual(
      train(sequences, options),
    );
    expect(workers.length).toBeGreaterThanOrEqual(Math.min(threads, 2));
    expectExited(workers);
    expect(workers.length).toBeLessThanOrEqual(threads);
  });

  test('without shared memory', async () => {
    const workers = forceWorkers();
    vi.stubGlobal('SharedArrayBuffer', undefined);
    onTestFinished(() => void vi.unstubAllGlobals());
    expect(await trainModelAsync(rows, { states: 3, threads: 2 })).toEqual(train(rows, { states: 3 }));
    expect(workers).toHaveLength(2);
  });

  test('without workers for a short job', async () => {
    const workers = recordWorkers();
    const options = { states: 2, restarts: 1, maxIterations: 2 };
    expect(await trainModelAsync(rows, options)).toEqual(train(rows, options));
    expect(workers).toHaveLength(0);
  });

  test('if the caller then modifies its arguments', async () => {
    const workers = forceWorkers();
    const [sequences, model] = structuredClone([symbolBatch, symbols]);
    const options = { model, fixed: ['start'], maxIterations: 40, tolerance: 0 };
    const expected = train(sequences, options);
    const result = trainModelAsync(sequences.values(), options);
    for (const sequence of sequences) sequence.fill('a');
    model.start.fill(0);
    options.fixed.push('emission');
    expect(await result).toEqual(expected);
    expect(workers).not.toHaveLength(0);
  });

  test('if workers die', async () => {
    const workers = forceWorkers();
    // The first reply is to the setup. A worker that died before it would be a failed startup, which is not retried.
    const terminateAfterFirstTask = (worker) => {
      let replyCount = 0;
      if (workers.length <= 2) worker.on('message', () => ++replyCount === 2 && worker.terminate());
    };
    process.on('worker', terminateAfterFirstTask);
    onTestFinished(() => void process.off('worker', terminateAfterFirstTask));
    expect(await trainModelAsync(rows, { states: 4, threads: 2 })).toEqual(train(rows, { states: 4 }));
    expect(workers.length).toBeGreaterThan(2);
  });

  test('if no worker can start', async () => {
    forceWorkers();
    const Worker = vi
      .spyOn(process.getBuiltinModule('worker_threads'), 'Worker')
      .mockImplementation(function throwError() {
        throw new Error('unsupported');
      });
    onTestFinished(() => Worker.mockRestore());
    expect(await trainModelAsync(rows, { states: 2 })).toEqual(train(rows, { states: 2 }));
    expect(Worker).toHaveBeenCalled();
  });
});

describe('trainModelAsync rejects', () => {
  test('with the error of the first impossible sequence', async () => {
    const workers = recordWorkers();
    const model = { ...symbols, symbols: [...'abcd'], emission: symbols.emission.map((row) => [...row, 0]) };
    const sequences = createArray(40, (index) => 'abc'.repeat(20_000) + (index % 20 === 15 ? 'd' : ''));
    const error = await trainModelAsync(sequences, { model, threads: 4 }).catch((error) => error);
    expect(error).toBeInstanceOf(ImpossibleSequenceError);
    expect(error).toMatchObject({ sequence: 15, position: 60_000 });
    expect(error.message).toBe(captureError(() => train(sequences, { model })).message);
    expect(workers.length).toBeGreaterThan(1);
  });

  test.each(['an abort', 'an error in onProgress'])('after %s, and terminates its workers', async (cause) => {
    const workers = forceWorkers();
    const controller = new AbortController();
    const reason = new Error('stop');
    let lateReportCount = 0;
    function onProgress() {
      if (workers.length < 2) return;
      lateReportCount++;
      if (cause !== 'an abort') throw reason;
      controller.abort(reason);
    }
    const options = { states: 4, threads: 2, signal: controller.signal, onProgress };
    await expect(trainModelAsync(rows, options)).rejects.toBe(reason);
    expect(lateReportCount).toBe(1);
    expectExited(workers);
  });

  test('after an abort while a worker starts, and terminates it', async () => {
    const workers = forceWorkers();
    const controller = new AbortController();
    process.once('worker', () => controller.abort());
    const options = { states: 4, threads: 2, signal: controller.signal };
    await expect(trainModelAsync(rows, options)).rejects.toMatchObject({ name: 'AbortError' });
    expect(workers.length).toBeGreaterThan(0);
    expectExited(workers);
  });

  test('after an abort while it runs on the calling thread', async () => {
    const options = { states: 8, restarts: 1000, signal: AbortSignal.timeout(1) };
    await expect(trainModelAsync([rows[0].slice(0, 100)], options)).rejects.toMatchObject({
      name: 'TimeoutError',
    });
  });

  test.each([
    [{ threads: 0 }, 'threads'],
    [{ threads: 257 }, 'threads'],
    [{ signal: {} }, 'an AbortSignal'],
    [{ signal: AbortSignal.abort() }, 'aborted'],
    [{ thread: 2 }, 'thread is not an option of trainModelAsync'],
  ])('the options %j', (options, message) =>
    expect(trainModelAsync(rows, { states: 2, ...options })).rejects.toThrow(message),
  );
});

test.each([
  ['a search', rows, { states: { min: 2, max: 4 } }],
  ['a model', symbolBatch, { model: symbols }],
])('the progress of %s rises to 1', async (_, sequences, options) => {
  forceWorkers();
  const fractions = [];
  await trainModelAsync(sequences, { ...options, onProgress: ({ fraction }) => fractions.push(fraction) });
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(fractions[0]).toBeGreaterThan(0);
  expect(fractions[0]).toBeLessThan(0.1);
  expect(fractions.some((fraction) => fraction > 0.3 && fraction < 0.9)).toBe(true);
  expect(fractions.indexOf(1)).toBe(fractions.length - 1);
});

test('Node stays alive until a job ends, and then exits', () => {
  const script = `
    import { trainModelAsync } from '${new URL('../../dist/parallel.js', import.meta.url)}';
    process.once('worker', () => console.log('worker'));
    const values = new Float64Array(400_000).map((_, step) => (step % 200 < 100 ? 0 : 50) + (step % 7));
    trainModelAsync([values], { states: 2, maxIterations: 10 }).then(({ spec }) => console.log(spec.emission.means.map(Math.round)));`;
  const args = ['--input-type=module', '-e', script];
  expect(execFileSync(process.execPath, args, { encoding: 'utf8', timeout: 60_000 })).toBe(
    'worker\n[ 3, 53 ]\n',
  );
});

test('a model may be a Proxy', async () => {
  const model = new Proxy({ ...diagonal, transition: new Proxy(diagonal.transition, {}) }, {});
  const options = { fixed: ['transition'], maxIterations: 3 };
  const expected = train(rows, { model: diagonal, ...options });
  expect(train(rows, { model, ...options })).toEqual(expected);
  expect(await trainModelAsync(rows, { model, ...options })).toEqual(expected);
  await using pool = createPool(model);
  expect((await pool.decode(rows[0])).path).toEqual(createHmm(diagonal).decode(rows[0]).path);
});
