import type { HmmSpec, PlainSpec, ValidatedLiterals } from './core/spec.js';
import type { ObservationOf, StateOf } from './data/types.js';
import { Pool, type PoolOptions } from './parallel/pool.js';

export type { Pool, PoolOptions } from './parallel/pool.js';
export type { JobOptions } from './parallel/scheduler.js';
export { type AsyncTrainOptions, trainModelAsync } from './parallel/training/train-async.js';

/**
 * Validates and compiles a model for use on several threads, which start when a job first needs them.
 * @param spec The model, as for `createHmm`.
 * @param options The thread count and the engine selection.
 * @throws {ModelError} If the spec is malformed.
 * @example
 * await using pool = createPool(spec, { threads: 4 });
 * const results = await pool.decodeBatch(sequences);
 */
export function createPool<const Spec extends HmmSpec>(
  spec: Spec,
  options?: PoolOptions,
): Pool<StateOf<Spec>, ObservationOf<Spec>>;
/** The same, for imported JSON or a spec in a plain `const`. */
export function createPool<const Spec extends PlainSpec>(
  spec: Spec & NoInfer<ValidatedLiterals<Spec>>,
  options?: PoolOptions,
): Pool<StateOf<Spec>, ObservationOf<Spec>>;
export function createPool(spec: PlainSpec, options: PoolOptions = {}): Pool {
  return new Pool(spec, options);
}
