import { createArray, getPathConstructor, type Path } from '../../core/arrays.js';
import { createOptionError } from '../../core/errors.js';
import { checkCount } from '../../core/limits.js';
import type { CtcViterbi } from './ctc-viterbi.js';
import type { FrameLoader } from './frame-loader.js';

/** The frames from `start` up to, but not including, `end`. */
export interface Timing {
  start: number;
  end: number;
  /** The mean softmax probability of its tokens, over their frames. The wildcard's probability is 1. */
  confidence: number;
}

export interface TokenSpan extends Timing {
  token: number;
}

export interface WordSpan extends Timing {
  tokens: number[];
}

/** The frames of each token of a transcript. It keeps no reference to the scores. */
export class Alignment {
  /** The class of each frame: a token or the blank. Shape [frameCount]. */
  readonly path: Path;
  /** The sum of the input scores along the path. */
  readonly logProbability: number;
  readonly #tokens: Int32Array;
  readonly #blank: number;
  readonly #classCount: number;
  /** Shape [tokenCount, 3]: the start frame, the end frame, and the sum of the token's probabilities. */
  readonly #timings: Float64Array;

  /** @internal */
  constructor(loader: FrameLoader, { statePath, logProbability }: CtcViterbi) {
    const { tokens, blank, wildcard, classCount } = loader.transcript;
    const path = new (getPathConstructor(Math.max(classCount, wildcard + 1)))(statePath.length).fill(blank);
    const timings = new Float64Array(3 * tokens.length);
    for (let frame = 0; frame < statePath.length; frame++) {
      if (statePath[frame] % 2 === 0) continue;
      const index = statePath[frame] >> 1;
      path[frame] = tokens[index];
      if (timings[3 * index + 1] === 0) timings[3 * index] = frame;
      timings[3 * index + 1] = frame + 1;
      timings[3 * index + 2] += loader.computeProbability(frame, tokens[index]);
    }
    loader.checkPathPrecision(path, logProbability);
    this.path = path;
    this.logProbability = logProbability;
    this.#tokens = tokens;
    this.#blank = blank;
    this.#classCount = classCount;
    this.#timings = timings;
  }

  /** Returns one span for each token, in transcript order. */
  spans(): TokenSpan[] {
    return createArray(this.#tokens.length, (index) => {
      const { start, end, confidence } = this.#getTiming(index, index + 1);
      return { token: this.#tokens[index], start, end, confidence };
    });
  }

  /**
   * Returns one span for each run of tokens between separators.
   * @param separator The class index of the word separator, such as that of `' '` or `'|'`.
   */
  words(separator: number): WordSpan[] {
    checkCount('separator', separator, 0);
    const tokens = this.#tokens;
    if (tokens.length > 0 && (separator === this.#blank || separator >= this.#classCount))
      throw createOptionError(
        'separator',
        `a class index below ${this.#classCount} other than blank (${this.#blank})`,
        separator,
      );
    const words: WordSpan[] = [];
    for (let start = 0, end = 0; start < tokens.length; start = ++end) {
      while (end < tokens.length && tokens[end] !== separator) end++;
      if (end > start)
        words.push({ tokens: Array.from(tokens.subarray(start, end)), ...this.#getTiming(start, end) });
    }
    return words;
  }

  #getTiming(startToken: number, endToken: number): Timing {
    const timings = this.#timings;
    let frameCount = 0;
    let probabilitySum = 0;
    for (let offset = 3 * startToken; offset < 3 * endToken; offset += 3) {
      frameCount += timings[offset + 1] - timings[offset];
      probabilitySum += timings[offset + 2];
    }
    return {
      start: timings[3 * startToken],
      end: timings[3 * endToken - 2],
      confidence: probabilitySum / frameCount,
    };
  }
}
