import { isList } from '../../core/arrays.js';
import {
  createRangeError,
  createTypeError,
  formatRequirement,
  formatValue,
  ImpossibleSequenceError,
} from '../../core/errors.js';
import { checkLimit, MAX_STATES, MAX_TOKENS } from '../../core/limits.js';
import type { FlatTranscript } from '../../kernels/interfaces.js';

export interface Transcript extends FlatTranscript {
  /** The caller's class indices. Shape [tokenCount]. */
  tokens: Int32Array;
  blank: number;
  /** The wildcard's class index, or -1 if there is none. */
  wildcard: number;
  /** The wildcard's packed column, or -1 if no token is the wildcard. Its entry in `columnClasses` is a placeholder. */
  wildcardColumn: number;
}

interface TranscriptOptions {
  blank: number;
  wildcard: number;
  /** Undefined if there are no frames. */
  classCount: number | undefined;
  frameCount: number;
}

/** Validates the tokens, and assigns a packed column to each distinct class among them. */
export function compileTranscript(input: unknown, options: TranscriptOptions): Transcript {
  const { blank, wildcard, classCount = MAX_STATES, frameCount } = options;
  if (!isList(input) && !(input instanceof BigInt64Array))
    throw createTypeError(formatRequirement('an array of class indices', input), { option: 'tokens' });
  checkLimit('forcedAlign: classCount', Math.max(classCount, wildcard), MAX_STATES);
  checkLimit('forcedAlign: tokenCount', input.length, MAX_TOKENS);
  if (blank >= classCount)
    throw createRangeError(`is ${blank}, but a frame has only ${classCount} classes`, { option: 'blank' });
  if (wildcard === blank)
    throw createRangeError(`and blank must differ, but both are ${blank}`, { option: 'wildcard' });

  const tokens = new Int32Array(input.length);
  const tokenColumns = new Int32Array(input.length + 1);
  const skipWeights = new Float64Array(input.length + 1).fill(-Infinity);
  const columnClasses = [blank];
  const columnsByClass: number[] = [];
  let minFrameCount = input.length;
  for (let index = 0; index < input.length; index++) {
    const token = typeof input[index] === 'bigint' ? Number(input[index]) : (input[index] as number);
    const isClass = Number.isInteger(token) && token >= 0 && (token < classCount || token === wildcard);
    if (!isClass || token === blank) {
      const reason = isClass ? 'the blank' : `not a class from 0 to ${classCount - 1}`;
      throw createRangeError(`is ${formatValue(token)}, which is ${reason}`, { option: `tokens[${index}]` });
    }
    tokens[index] = token;
    columnsByClass[token] ??= columnClasses.push(token === wildcard ? blank : token) - 1;
    tokenColumns[index] = columnsByClass[token];
    if (index > 0 && token === tokens[index - 1]) minFrameCount++;
    else skipWeights[index] = 0;
  }
  if (minFrameCount > frameCount) {
    throw new ImpossibleSequenceError(
      `${input.length} tokens, with a blank between repeats, need ${minFrameCount} frames, but there are ${frameCount}`,
      Math.max(frameCount - 1, 0),
    );
  }
  return {
    tokens,
    blank,
    wildcard,
    wildcardColumn: columnsByClass[wildcard] ?? -1,
    classCount: options.classCount ?? 1,
    columnClasses: Int32Array.from(columnClasses),
    tokenColumns,
    skipWeights,
  };
}
