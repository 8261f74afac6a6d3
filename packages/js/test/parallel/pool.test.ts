import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createHmm, ObservationError } from '../../dist/index.js';
import { createPool } from '../../dist/parallel.js';
import { createArray } from '../support/models.js';
import { createSymbolSpec, longSequence, recordWorkers, summarizeDecodings, symbolSpec } from './support.js';

const hmm = createHmm(symbolSpec);

function createTestPool(spec, threads = 2) {
  const pool = createPool(spec, { threads });
  onTestFinished(() => pool.close());
  return pool;
}

/** Repeats a job until the pool starts its workers, so that it sends them the following jobs. */
async function createRunningPool(spec, threads = 2, observations: unknown = longSequence) {
  const workers = recordWorkers();
  const pool = createTestPool(spec, threads);
  for (let jobCount = 0; workers.length === 0 && jobCount < 200; jobCount++) await pool.decode(observations);
  expect(workers).toHaveLength(threads);
  return { pool, workers };
}

/** Runs `statements` in a new process, with `spec`, `createPool` and a job that starts workers, `input`, in scope. */
function runScript(statements, shellPrefix?: string) {
  const script = `
    import { createPool } from '${new URL('../../dist/parallel.js', import.meta.url)}';
    const spec = ${JSON.stringify(symbolSpec)};
    const input = new Uint8Array(8e6);
    ${statements}`;
  const command = [process.execPath, '--input-type=module', '-e', script];
  const [file, ...args] = shellPrefix ? ['sh', '-c', `${shellPrefix}; exec "$@"`, 'sh', ...command] : command;
  return execFileSync(file, args, { encoding: 'utf8', timeout: 60_000 });
}

describe('results', () => {
  test.each([
    [1, 'sticky'],
    [2, 'sticky'],
    [5, 'sticky'],
    [2, 'disconnected'],
    [3, 'leftToRight'],
  ])('on %i threads equal those of Hmm for a %s model', async (threads, topology) => {
    const spec = createSymbolSpec(topology);
    const { pool } = await createRunningPool(spec, threads);
    const batch = [300_000, 0, 5, 40_000, 70_000].map((length) => longSequence.subarray(1, 1 + length));
    expect(summarizeDecodings([await pool.decode(longSequence), ...(await pool.decodeBatch(batch))])).toEqual(
      summarizeDecodings(createHmm(spec).decodeBatch([longSequence, ...batch])),
    );
  });

  test.each(['computeBatchLogLikelihoods', 'computeBatchPosteriors'])(
    'of %s equal those of Hmm',
    async (method) => {
      const { pool } = await createRunningPool(symbolSpec);
      const input = longSequence.slice();
      const batch = createArray(240, (index) =>
        input.subarray(index, index + [0, 1, 30, 200, 3000][index % 5]),
      );
      const hashResults = (results) =>
        Array.from(results, (result) => (typeof result === 'number' ? result : hash('sha1', result)));
      const expected = hashResults(hmm[method](batch));
      await expect(pool[method](batch.with(200, Uint8Array.of(0, 9)))).rejects.toThrow(
        /^Sequence 200, position 1/,
      );
      expect(await pool[method](batch.slice(0, 3))).toEqual(hmm[method](batch.slice(0, 3)));
      const onProgress = vi.fn();
      const results = pool[method](batch, { onProgress });
      input.fill(0);
      expect(hashResults(await results)).toEqual(expected);
      expect(onProgress.mock.calls.length).toBeGreaterThan(2);
    },
  );

  test('include the first error, with its class, sequence and position', async () => {
    const invalidSequence = longSequence.with(399_000, 9);
    const { pool } = await createRunningPool(symbolSpec, 3);
    const error = await pool
      .decodeBatch([longSequence, invalidSequence, Uint8Array.of(9)])
      .catch((reason) => reason);
    expect(error).toBeInstanceOf(ObservationError);
    expect(error).toMatchObject({ sequence: 1, position: 399_000 });
    await expect(pool.decode(invalidSequence)).rejects.toThrow(/^Position 399000/);
    await expect(pool.decodeBatch([longSequence, [0], [0, 9]])).rejects.toThrow(/^Sequence 2, position 1/);
    // A function cannot be cloned.
    await expect(pool.decodeBatch([longSequence, [0, () => 1]])).rejects.toMatchObject({
      name: 'ObservationError',
      sequence: 1,
      position: 1,
    });
  });

  test('equal those of Hmm for a generator that reuses its buffer, and for an invalid container', async () => {
    function* reuseBuffer() {
      const buffer = new Uint8Array(3);
      for (const symbol of [0, 1, 2]) yield buffer.fill(symbol);
    }
    const pool = createTestPool(symbolSpec);
    expect(await pool.decodeBatch(reuseBuffer())).toEqual(hmm.decodeBatch(reuseBuffer()));
    await expect(pool.decodeBatch([[0], [9], 5])).rejects.toMatchObject({ sequence: 1 });
    await expect(pool.decodeBatch([[0], 5])).rejects.toMatchObject({ sequence: 1 });
  });
});

describe('a job uses the input as it was at the call', () => {
  // With 64 states, even plain arrays are sent to the workers.
  const createSpec = (emission) => ({
    scale: 'log',
    start: createArray(64, () => 0),
    transition: createArray(64, (source) =>
      createArray(64, (target) => -((source * 7 + target * 13) % 23) / 5),
    ),
    ...emission,
  });
  const symbols = longSequence.subarray(0, 40_000);
  const clearValues = (observations) => {
    const values = observations.indices ?? observations.data ?? observations;
    if (typeof values[0] === 'object') for (const row of values) row.fill(0);
    else values.fill?.(0);
  };
  const createRows = (createRow) =>
    createArray(20_000, (step) => createRow([symbols[2 * step], symbols[2 * step + 1]]));

  test.each([
    [
      'symbols',
      {
        symbols: [0, 1, 2, 3],
        emission: createArray(64, (state) => createArray(4, (symbol) => -((state + 1) * (symbol + 2)) % 7)),
      },
      () => [
        symbols.slice(),
        Buffer.from(symbols),
        Float16Array.from(symbols),
        Array.from(symbols),
        symbols.join(''),
        { indices: Int32Array.from(symbols) },
        { indices: Array.from(symbols) },
      ],
    ],
    [
      'rows of numbers',
      {
        emission: {
          type: 'gaussian',
          means: createArray(64, (state) => [state % 4, state / 16]),
          variances: createArray(64, () => [1, 1]),
        },
      },
      () => [
        Float16Array.from(symbols),
        Float64Array.from(symbols),
        createRows((row) => row),
        createRows((row) => Float32Array.from(row)),
        { data: Float32Array.from(symbols), dims: [20_000, 2] },
        { data: Array.from(symbols), dims: [20_000, 2] },
      ],
    ],
  ])('in every container of %s', async (_, emission, createInputs) => {
    const spec = createSpec(emission);
    const { pool } = await createRunningPool(spec, 2, createInputs()[0]);
    const expected = createHmm(spec).decode(createInputs()[0]);
    const [singleInputs, mixedBatch] = [createInputs(), createInputs()];
    const uniformBatches = createInputs().map((input) => createArray(6, () => input));
    const jobs = [
      ...singleInputs.map((input) => pool.decode(input)),
      ...[mixedBatch, ...uniformBatches].map((batch) => pool.decodeBatch(batch)),
    ];
    for (const input of [...singleInputs, ...mixedBatch, ...uniformBatches.map(([first]) => first)])
      clearValues(input);
    const decodings = (await Promise.all(jobs)).flat();
    expect(summarizeDecodings(decodings)).toEqual(
      summarizeDecodings(createArray(8 * singleInputs.length, () => expected)),
    );
  });

  test('in a padded tensor', async () => {
    const spec = createSpec({ emission: { type: 'scores', scale: 'log' } });
    const data = Float32Array.from({ length: 20 * 1000 * 64 }, (_, index) => -longSequence[index % 399_989]);
    const { pool } = await createRunningPool(spec, 2, data);
    const tensor = { data, dims: [20, 1000, 64] };
    const options = { lengths: createArray(20, (index) => 1000 - 10 * index) };
    const expected = summarizeDecodings(createHmm(spec).decodeBatch(tensor, options));
    const decodings = pool.decodeBatch(tensor, options);
    data.fill(0);
    expect(summarizeDecodings(await decodings)).toEqual(expected);
  });
});

describe('workers', () => {
  const expected = summarizeDecodings([hmm.decode(longSequence)]);
  const expectCorrectResult = async (decoding) =>
    expect(summarizeDecodings([await decoding])).toEqual(expected);

  test('do not start for a job that takes less time than their startup', async () => {
    const workers = recordWorkers();
    await expectCorrectResult(createTestPool(symbolSpec).decode(longSequence));
    await new Promise(setImmediate);
    expect(workers).toHaveLength(0);
  });

  test('report progress, and remain usable after an abort', async () => {
    const { pool } = await createRunningPool(symbolSpec);
    const batch = createArray(20, () => longSequence.subarray(0, 50_000));
    const controller = new AbortController();
    const { signal } = controller;
    await expect(
      pool.decodeBatch(batch, { signal, onProgress: () => controller.abort() }),
    ).rejects.toMatchObject({ name: 'AbortError' });
    await expect(pool.decode([0], { signal })).rejects.toMatchObject({ name: 'AbortError' });
    const reports = [];
    await pool.decodeBatch(batch, { onProgress: (progress) => reports.push(progress) });
    expect(reports.length).toBeGreaterThan(2);
    expect(reports.at(-1)).toEqual({ done: 1e6, total: 1e6 });
    await expectCorrectResult(pool.decode(longSequence));
  });

  test('may die, busy or idle, without failing a job', async () => {
    const { pool, workers } = await createRunningPool(symbolSpec);
    const decoding = pool.decode(longSequence);
    workers[0].terminate();
    await expectCorrectResult(decoding);
    await Promise.all(workers.map((worker) => worker.terminate()));
    await expectCorrectResult(pool.decode(longSequence));
    expect(workers.length).toBeGreaterThan(2);
  });

  test('exit after the idle timeout, and the pool remains usable', async () => {
    const { pool, workers } = await createRunningPool(symbolSpec);
    expect(await Promise.all(workers.map((worker) => once(worker, 'exit')))).toHaveLength(2);
    await expectCorrectResult(pool.decode(longSequence));
  });

  test('that cannot start leave the job to the calling thread, with a reason', async () => {
    const Worker = vi
      .spyOn(process.getBuiltinModule('worker_threads'), 'Worker')
      .mockImplementation(function throwError() {
        throw new Error('unsupported');
      });
    onTestFinished(() => Worker.mockRestore());
    const pool = createTestPool(symbolSpec);
    for (let jobCount = 0; !pool.fallbackReason && jobCount < 200; jobCount++)
      await expectCorrectResult(pool.decode(longSequence));
    expect(pool.fallbackReason).toBe('No thread can start here: unsupported');
  });

  test.runIf(process.platform === 'linux').each([
    [8_000_000, 2, 'No thread can start here: the address space limit (ulimit -v) is too low'],
    [24_000_000, 16, undefined],
  ])('are limited to those that fit under ulimit -v %i', (kilobytes, threads, fallbackReason) => {
    const output = runScript(
      `const pool = createPool(spec, { threads: ${threads} });
      console.log((await pool.decode(input)).logProbability, pool.fallbackReason);`,
      `ulimit -v ${kilobytes}`,
    );
    expect(output).toBe(`${hmm.decode(new Uint8Array(8e6)).logProbability} ${fallbackReason}\n`);
  });

  test.each(['', 'await pool.close();'])('keep Node alive only during a job: %s', (lastStatement) => {
    const output = runScript(`
      const pool = createPool(spec, { threads: 2 });
      for (const length of [8e6, 4e5]) console.log((await pool.decode(input.subarray(0, length))).path.length);
      ${lastStatement} console.log('done');`);
    expect(output).toBe('8000000\n400000\ndone\n');
  });
});

describe('closing a pool', () => {
  test('rejects its jobs', async () => {
    const { pool } = await createRunningPool(symbolSpec);
    const rejection = expect(pool.decode(longSequence)).rejects.toMatchObject({ code: 'POOL_CLOSED' });
    await pool.close();
    await rejection;
    await expect(pool.decode([0])).rejects.toMatchObject({ code: 'POOL_CLOSED' });
  });

  test('happens at the end of the scope of await using', async () => {
    const { pool, workers } = await createRunningPool(symbolSpec);
    {
      await using scopedPool = pool;
      await scopedPool.decode([0]);
    }
    expect(workers.map(({ threadId }) => threadId)).toEqual([-1, -1]);
    await expect(pool.decode([0])).rejects.toMatchObject({ code: 'POOL_CLOSED' });
  });
});
