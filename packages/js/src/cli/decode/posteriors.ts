import { LimitError } from '../../core/errors.js';
import { MAX_STEP_ELEMENTS } from '../../core/limits.js';
import type { Hmm, Observations } from '../../index.js';
import type { ScoredPath } from '../../inference/viterbi/decoder.js';
import { type FileChunk, getValues } from '../../io/formats/chunk.js';
import { MAX_PENDING_ROWS } from '../../io/formats/limits.js';
import { computeStepConfidences } from '../../io/formats/writers/probability.js';
import { joinSequence } from '../../io/workflows/sequences.js';
import { createSequenceError } from '../errors.js';
import { type ChunkDecoder, selectMostProbableStates } from './chunk-decoder.js';
import type { PathOutput } from './path-output.js';

/** For input that is neither FASTA nor a table. */
const MAX_BUFFERED_STEP_COUNT = 2 ** 25;

/** For `--confidence` and `--posterior`. A posterior depends on all later steps, so each sequence is buffered whole. */
export class PosteriorDecoder implements ChunkDecoder {
  #chunks: FileChunk[] = [];
  #stepCount = 0;

  constructor(
    private readonly hmm: Hmm,
    private readonly output: PathOutput,
    private readonly options: { confidence?: boolean; posterior?: boolean; probabilities?: boolean },
  ) {}

  async decodeChunks(chunks: FileChunk[]): Promise<void> {
    for (const chunk of chunks) {
      this.#chunks.push(chunk);
      this.#stepCount += chunk.stepCount;
      if (chunk.stepCount > 0) this.#checkStepCount(chunk);
      if (!chunk.isLast) continue;
      this.#stepCount = 0;
      await this.writeSequence(this.#chunks.splice(0));
    }
  }

  /** Writes one whole sequence. `viterbiResult` is its best path, if another thread has found that already. */
  async writeSequence(chunks: FileChunk[], viterbiResult?: ScoredPath): Promise<void> {
    const { hmm, output, options } = this;
    const observations = joinSequence(chunks, hmm.symbols);
    let result: ScoredPath;
    let probabilities: Float64Array | undefined;
    try {
      probabilities = options.probabilities ? hmm.posteriors(observations) : undefined;
      result = viterbiResult ?? this.#decodePath(observations, probabilities);
      const confidence = options.confidence
        ? computeStepConfidences(hmm, observations, result.path)
        : undefined;
      output.beginSequence(chunks[0].id, confidence);
    } catch (error) {
      throw createSequenceError(error, chunks);
    }
    await output.writePath(result.path, probabilities);
    output.endSequence({ logProbability: result.logProbability });
  }

  #decodePath(observations: Observations, posteriors?: Float64Array): ScoredPath {
    if (!this.options.posterior) return this.hmm.decode(observations);
    const path = posteriors
      ? selectMostProbableStates(posteriors, this.hmm.states.length)
      : this.hmm.posteriorPath(observations).path;
    return { path, logProbability: this.hmm.scorePath(observations, path) };
  }

  #checkStepCount(chunk: FileChunk): void {
    const values = getValues(chunk);
    const isFasta = typeof values === 'string' || values instanceof Uint8Array;
    const maxStepCount = Math.min(
      Math.floor(MAX_STEP_ELEMENTS / this.hmm.trellisStateCount),
      isFasta ? Infinity : chunk.table ? MAX_PENDING_ROWS : MAX_BUFFERED_STEP_COUNT,
    );
    if (this.#stepCount > maxStepCount)
      throw createSequenceError(
        new LimitError(
          `${this.options.posterior ? '--posterior' : '--confidence'} buffers a whole sequence, and the limit for this model and format is ${maxStepCount} steps`,
        ),
        [chunk],
      );
  }
}
