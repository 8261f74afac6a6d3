import type { Hmm, HmmFilter } from '../../index.js';
import type { FileChunk } from '../../io/formats/chunk.js';
import { sliceChunk, toObservations } from '../../io/workflows/sequences.js';
import { type ChunkDecoder, pushValidSteps, selectMostProbableStates } from './chunk-decoder.js';
import type { PathOutput } from './path-output.js';

/** Steps × states in one push. It makes memory independent of the chunk length and the state count. */
const MAX_PROBABILITY_COUNT = 2 ** 15;

/** Writes each step as soon as it is read, with each state's probability given the steps so far. */
export class FilteringDecoder implements ChunkDecoder {
  #filter: HmmFilter | undefined;

  constructor(
    private readonly hmm: Hmm,
    private readonly output: PathOutput,
  ) {}

  async decodeChunks(chunks: FileChunk[]): Promise<void> {
    const maxStepCount = Math.ceil(MAX_PROBABILITY_COUNT / this.hmm.states.length);
    for (const chunk of chunks) {
      if (!this.#filter) this.output.beginSequence(chunk.id);
      const filter = this.#filter ?? this.hmm.filter({ reuseRows: true });
      this.#filter = chunk.isLast ? undefined : filter;
      for (let start = 0; start < chunk.stepCount; start += maxStepCount) {
        const slice = sliceChunk(chunk, start, Math.min(start + maxStepCount, chunk.stepCount));
        await pushValidSteps(slice, filter.position, (validChunk) =>
          this.#writeProbabilities(filter.push(toObservations(validChunk))),
        );
      }
      if (chunk.isLast) this.output.endSequence({ logLikelihood: filter.logLikelihood });
    }
  }

  #writeProbabilities(probabilities: Float64Array): Promise<void> | undefined {
    return this.output.writePath(
      selectMostProbableStates(probabilities, this.hmm.states.length),
      probabilities,
    );
  }
}
