// The source of a user's program. It decodes with three entry points, on an input long enough for worker threads.

export const IMPORTS = `
  import * as main from 'viterbi-hmm';
  import * as pure from 'viterbi-hmm/pure';
  import { createPool } from 'viterbi-hmm/parallel';`;

export const REQUIRES = `
  const main = require('viterbi-hmm');
  const pure = require('viterbi-hmm/pure');
  const { createPool } = require('viterbi-hmm/parallel');`;

/** Defines `createReport()`, which returns `EXPECTED_REPORT` if WebAssembly and threads are available. */
export const REPORT_SOURCE = `
  const createWeights = (length, salt) => Array.from({ length }, (_, index) => 1 + ((index * salt + salt) % 7));
  const createRows = (width) => Array.from({ length: 16 }, (_, state) => createWeights(width, state));
  const spec = { scale: 'weight', start: createWeights(16, 1), transition: createRows(16), emission: createRows(4) };
  const input = Uint8Array.from({ length: 4000000 }, (_, step) => (step * step) % 11 % 4);
  const pool = createPool(spec, { threads: 2 });
  async function createReport() {
    const models = [main.createHmm(spec), pure.createHmm(spec)];
    const results = [await pool.decode(input), ...models.map((hmm) => hmm.decode(input))];
    return {
      engine: models[0].engine,
      wasmFallbackReason: models[0].fallbackReason,
      poolFallbackReason: pool.fallbackReason,
      distinctResultCount: new Set(results.map(({ path, logProbability }) => path.join() + logProbability)).size,
      hasSharedErrorClasses: main.ModelError === pure.ModelError,
    };
  }`;

export const EXPECTED_REPORT = { engine: 'wasm', distinctResultCount: 1, hasSharedErrorClasses: true };

const MAIN_SOURCE = `${REPORT_SOURCE} createReport().then((result) => console.log(JSON.stringify(result)));`;
export const SCRIPTS = { 'use.mjs': IMPORTS + MAIN_SOURCE, 'use.cjs': REQUIRES + MAIN_SOURCE };
