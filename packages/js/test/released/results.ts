// What `record.ts` stores for a release, and what the tests compute again for comparison.
import { createHash } from 'node:crypto';

/** Hashes the bits of numbers and arrays of numbers, with their lengths. */
function computeDigest(values) {
  const hash = createHash('sha256');
  for (const value of values)
    hash
      .update(Float64Array.of(value.length ?? -1))
      .update(Float64Array.from(value.length === undefined ? [value] : value));
  return hash.digest('hex').slice(0, 12);
}

const CHUNK_LENGTHS = [1, 7, 300, 2, 1500, 64, 40_000];

/** Returns the output of each push, so that a digest also covers when states are finalized. */
function runStream(stream, observations) {
  const outputs = [];
  try {
    while (stream.position < observations.length) {
      const chunkLength = CHUNK_LENGTHS[outputs.length % CHUNK_LENGTHS.length];
      outputs.push(stream.push(observations.slice(stream.position, stream.position + chunkLength)));
    }
    const { path, logProbability } = stream.end();
    return [...outputs, path, logProbability, stream.forced];
  } catch (error) {
    // Decisions forced by maxLag may leave no surviving path, at a position that is part of the result.
    if (error.name !== 'LimitError') throw error;
    return [...outputs, error.position];
  }
}

const OPERATIONS = {
  decode(hmm, observations) {
    const { path, logProbability } = hmm.decode(observations);
    return [path, logProbability];
  },
  stream: (hmm, observations) => runStream(hmm.stream(), observations),
  streamWithMaxLag: (hmm, observations) => runStream(hmm.stream({ maxLag: 5 }), observations),
  logLikelihood: (hmm, observations) => [hmm.logLikelihood(observations)],
  posteriors: (hmm, observations) => [hmm.posteriors(observations)],
};

/** Returns one digest per operation, over all `sequences`. */
export function computeDigests(hmm, sequences) {
  return Object.fromEntries(
    Object.entries(OPERATIONS).map(([name, runOperation]) => [
      name,
      computeDigest(sequences.flatMap((observations) => runOperation(hmm, observations))),
    ]),
  );
}

/** Restores a saved stream or filter, pushes the `remainder` of its sequence, and returns the results. */
export function resumeSnapshot(hmm, { method, saved, remainder }) {
  const resumed = hmm[method]({ from: saved });
  const output = [...resumed.push(remainder)];
  const { position, logLikelihood, pending, forced } = resumed;
  if (method === 'filter') return { output, position, logLikelihood };
  const { path, logProbability } = resumed.end();
  return { output: [...output, ...path], position, pending, forced, logProbability };
}
