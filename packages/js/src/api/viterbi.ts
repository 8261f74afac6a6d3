import { validateOptions } from '../core/options.js';
import type {
  HmmSpec,
  Label,
  LogitTransition,
  PlainSpec,
  RateTransition,
  Scale,
  ScoreTransition,
  Table,
  UnknownPolicy,
  Vector,
} from '../core/spec.js';
import type { EitherSpelling, ObservationOf, Observations } from '../data/types.js';
import { Decoder } from '../inference/viterbi/decoder.js';
import { ENGINE_OPTIONS, type EngineOptions } from '../kernels/engine.js';
import { getDecodingModuleBytes } from '../kernels/wasm/backend.js';
import { leaseWorkspace } from '../kernels/workspace.js';
import { exp } from '../math/functions.js';
import { compileMarkovModel } from '../model/compile.js';
import { readSequence } from '../model/read-sequence.js';
import { getPathLabels } from './decoding.js';

/** The optional fields of a model, and the engine selection. */
export interface ViterbiOptions<State extends Label = Label> extends EngineOptions {
  symbols?: readonly Label[];
  end?: Vector<State>;
  scale?: Scale | (string & {});
  unknown?: UnknownPolicy;
}

export interface ViterbiResult<State extends Label = Label> {
  /** The label of each step's state. */
  path: State[];
  /** Underflows to 0 after a few hundred steps; `logProbability` does not. */
  probability: number;
  /** The natural log of the joint probability of the path and the observations. */
  logProbability: number;
}

/** Makes a row for an unlisted state a compile error. */
type OnlyRowsOf<Rows, State extends Label> = Rows extends ArrayLike<unknown> | { type: string }
  ? unknown
  : Record<Exclude<keyof Rows, EitherSpelling<State>>, never>;

/**
 * Finds the most likely state sequence for one observation sequence, by the Viterbi algorithm.
 * @param observations One symbol, number or row of numbers for each step.
 * @param states The state labels, in the order of the tables' rows.
 * @param start Each state's probability at the first step.
 * @param transition Probabilities, stateCount × stateCount, indexed `[from][to]`; or a matrix that changes at each step.
 * @param emission Probabilities, stateCount × symbolCount, indexed `[state][symbol]`; or another emission family.
 * @param options The optional fields of a model, and the engine.
 * @throws {ModelError} If a table is malformed.
 * @throws {ObservationError} For a step that the model cannot read.
 * @throws {ImpossibleSequenceError} If every path has probability zero.
 * @example
 * viterbi('aab', ['X', 'Y'], [1, 0], [[0.5, 0.5], [0, 1]], { X: { a: 1 }, Y: { b: 1 } }).path; // ['X', 'X', 'Y']
 */
export function viterbi<
  const State extends Label,
  const Emission extends PlainSpec['emission'],
  const Options extends ViterbiOptions<State> = Record<never, never>,
>(
  observations: NoInfer<Observations<ObservationOf<Options & { emission: Emission }>>>,
  states: readonly State[],
  start: NoInfer<Vector<State>>,
  transition: NoInfer<Table<State, State>> | LogitTransition | RateTransition | ScoreTransition,
  emission: Emission & NoInfer<OnlyRowsOf<Emission, State>>,
  options?: Options,
): ViterbiResult<State> {
  const { engine, wasmModule, ...specFields }: ViterbiOptions = validateOptions<ViterbiOptions>(
    'viterbi',
    options ?? {},
    { symbols: 'object', end: 'object', scale: 'string', unknown: ['string', 'object'], ...ENGINE_OPTIONS },
  );
  const model = compileMarkovModel({ states, start, transition, emission, ...specFields } as HmmSpec);
  // Bypassing `Hmm` keeps streams and forward–backward out of the bundle of a program that calls only this.
  const { path, logProbability } = leaseWorkspace((workspace) =>
    new Decoder(
      model,
      { engine, wasmModule: wasmModule ?? getDecodingModuleBytes },
      workspace,
    ).decodeSequence(readSequence(model, observations)),
  );
  return {
    path: getPathLabels(path, model.states.list as typeof states),
    probability: exp(logProbability),
    logProbability,
  };
}
