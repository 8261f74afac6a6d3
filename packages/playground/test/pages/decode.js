// One job that is long enough to be sent to threads, the same in every runtime.
import { createHmm, sample } from 'viterbi-hmm';
import { createPool } from 'viterbi-hmm/parallel';

const createRow = (length, salt) =>
  Array.from({ length }, (_, index) => 1 + ((index * 7 + salt * salt * 13) % 11));
const createRows = (width) => Array.from({ length: 16 }, (_, state) => createRow(width, state));
const spec = {
  scale: 'log',
  start: createRow(16, 0),
  transition: createRows(16).map((logs) => logs.map((log) => -log / 8)),
  emission: createRows(4).map((logs) => logs.map((log) => -log / 4)),
};

const summarizeDecoding = ({ path, logProbability }) => ({
  pathHash: path.reduce((hash, state) => (Math.imul(hash, 31) + state) | 0, 0),
  logProbability,
});

export async function decodeDirectAndPooled() {
  const symbols = Uint8Array.from(sample(spec, 4_000_000).observations);
  const hmm = createHmm(spec);
  const pool = createPool(spec, { threads: 2 });
  const pooled = summarizeDecoding(await pool.decode(symbols));
  await pool.close();
  return {
    engine: hmm.engine,
    wasmFallbackReason: hmm.fallbackReason,
    threadFallbackReason: pool.fallbackReason,
    direct: summarizeDecoding(hmm.decode(symbols)),
    pooled,
  };
}
