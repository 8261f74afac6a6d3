import { validateOptions } from '../core/options.js';
import type { HmmSpec, PlainSpec, ValidatedLiterals } from '../core/spec.js';
import type { ObservationOf, StateOf } from '../data/types.js';
import { ModelRuntime } from '../inference/runtime.js';
import { ENGINE_OPTIONS, type EngineOptions } from '../kernels/engine.js';
import { compileModel } from '../model/compile.js';
import { Hmm } from './hmm.js';

/**
 * Validates and compiles a model once, for use on many sequences.
 * @param spec The model: its states, and its start, transition and emission parameters.
 * @param options The engine selection.
 * @throws {ModelError} If the spec is malformed. Its `path` locates the invalid value.
 * @example
 * const hmm = createHmm({
 *   start: [0.5, 0.5],
 *   transition: [[0.9, 0.1], [0.1, 0.9]],
 *   emission: { type: 'gaussian', means: [0, 5], variances: [1, 1] },
 * });
 * hmm.decode([0.2, -0.4, 5.1]).path; // Uint8Array [0, 0, 1]
 */
export function createHmm<const Spec extends HmmSpec>(
  spec: Spec,
  options?: EngineOptions,
): Hmm<StateOf<Spec>, ObservationOf<Spec>>;
/** The same, for imported JSON or a spec in a plain `const`. */
export function createHmm<const Spec extends PlainSpec>(
  spec: Spec & NoInfer<ValidatedLiterals<Spec>>,
  options?: EngineOptions,
): Hmm<StateOf<Spec>, ObservationOf<Spec>>;
export function createHmm(spec: PlainSpec, options: EngineOptions = {}, mappedArray?: unknown): Hmm {
  // `Array.map` passes an index and the array.
  const { engine, wasmModule }: EngineOptions =
    typeof options === 'number' && Array.isArray(mappedArray)
      ? {}
      : validateOptions('createHmm', options, ENGINE_OPTIONS);
  return new Hmm(new ModelRuntime(compileModel(spec), { engine, wasmModule }));
}
