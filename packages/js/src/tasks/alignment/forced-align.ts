import { isList } from '../../core/arrays.js';
import { formatMismatch, ObservationError } from '../../core/errors.js';
import { checkCount } from '../../core/limits.js';
import { validateEnum, validateOptions } from '../../core/options.js';
import { NumericSequence } from '../../data/numeric-sequence.js';
import { isTensor, readTensor, type Tensor } from '../../data/tensor.js';
import { ENGINE_OPTIONS, type EngineOptions } from '../../kernels/engine.js';
import type { AlignmentKernel } from '../../kernels/interfaces.js';
import { ScalarAlignmentKernel } from '../../kernels/scalar/alignment.js';
import { getAlignmentModuleBytes, WasmAlignmentKernel } from '../../kernels/wasm/backend.js';
import { leaseWorkspace } from '../../kernels/workspace.js';
import { Alignment } from './alignment.js';
import { CtcViterbi } from './ctc-viterbi.js';
import { FrameLoader, planBuffers } from './frame-loader.js';
import { compileTranscript } from './transcript.js';

export interface AlignOptions extends EngineOptions {
  /** The blank's class index. It has no default, because it differs between models. */
  blank: number;
  /**
   * The class index of a token that matches any frame, with a log probability of 0. It needs no column in `scores`.
   * If it has one, that column is ignored, also by the softmax.
   */
  wildcard?: number;
}

/**
 * Computes the exact most likely CTC alignment of a transcript to the frames of a speech model.
 * @param scores Logits or natural-log probabilities of shape [frameCount, classCount], as rows or as a tensor.
 * @param tokens The transcript, as class indices. Shape [tokenCount].
 * @throws {ObservationError} If a score is NaN or Infinity. Its position is the frame index.
 * @throws {RangeError} If a token is the blank, or is neither a class nor the wildcard.
 * @throws {ImpossibleSequenceError} If there are too few frames, or scores of -Infinity leave no alignment.
 * @example
 * const aligned = forcedAlign(logits, tokens, { blank: 0 });
 * aligned.words(vocabulary.indexOf('|')); // [{ tokens, start, end, confidence }, …]
 */
export function forcedAlign(
  scores: readonly (ArrayLike<number | null> | null)[] | Tensor,
  tokens: ArrayLike<number | bigint>,
  options: AlignOptions,
): Alignment {
  const {
    blank,
    wildcard,
    engine = 'auto',
    wasmModule,
  } = validateOptions('forcedAlign', options, { blank: 'number', wildcard: 'number', ...ENGINE_OPTIONS });
  validateEnum('engine', engine, ['auto', 'wasm', 'pure']);
  checkCount('blank', blank, 0);
  checkCount('wildcard', wildcard ?? 0, 0);
  const { classCount, float32Scores } = inspectScores(scores);
  const sequence = new NumericSequence(scores, 0, {
    dimensions: classCount ?? 1,
    nullElementValue: -Infinity,
    nullRowValue: 0,
  });
  const frameCount = sequence.end;
  const transcript = compileTranscript(tokens, { blank, wildcard: wildcard ?? -1, classCount, frameCount });
  const layout = { transcript, ...planBuffers(transcript, frameCount), isFloat32: !!float32Scores };
  return leaseWorkspace((workspace) => {
    let kernel: AlignmentKernel | undefined;
    try {
      if (engine !== 'pure')
        kernel = new WasmAlignmentKernel(layout, workspace, wasmModule ?? getAlignmentModuleBytes);
    } catch (error) {
      if (engine === 'wasm') throw error;
    }
    kernel ??= new ScalarAlignmentKernel(layout);
    const loader = new FrameLoader(sequence, float32Scores, transcript, kernel);
    return new Alignment(loader, new CtcViterbi(loader));
  });
}

/** `classCount` is undefined for an empty array. `float32Scores` is the data of a float32 tensor. */
function inspectScores(scores: unknown): { classCount?: number; float32Scores?: Float32Array } {
  if (isTensor(scores)) {
    const { data, shape } = readTensor(scores, 2, 0);
    return { classCount: shape[1], float32Scores: data instanceof Float32Array ? data : undefined };
  }
  const row = Array.isArray(scores) ? scores.find((frame) => frame !== null) : scores;
  if (isList(row) && row !== scores && !isList(row[0])) return { classCount: row.length };
  if (Array.isArray(scores) && scores.length === 0) return {};
  throw new ObservationError(
    formatMismatch('a row of scores for each frame, or a tensor of { data, dims }', row ?? null),
    0,
  );
}
