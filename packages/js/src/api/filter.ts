import { checkCount, checkLimit, MAX_SAMPLE_VALUES } from '../core/limits.js';
import { rejectExtraArgument, validateOptions } from '../core/options.js';
import type { Label } from '../core/spec.js';
import type { Observation, Observations, PerStepInputs } from '../data/types.js';
import { ForwardFilter } from '../inference/forward-backward/filtering.js';
import type { ModelRuntime } from '../inference/runtime.js';
import type { Model } from '../model/compile.js';
import { readSequence } from '../model/read-sequence.js';
import { ChunkReader } from './chunk-reader.js';
import { createForecast, type Forecast } from './forecast.js';
import { parseLogVector, parseSnapshot, type Saved, serializeLogVector, serializeSnapshot } from './saved.js';

export interface FilterOptions {
  /** The result of `save()` on a filter of the same model, from which this filter continues. */
  from?: Saved;
  /** Lets `push` overwrite its previous result if that has the right length, instead of allocating an array. */
  reuseRows?: boolean;
}

/** Computes each state's probability given the observations so far, in constant memory. */
export class HmmFilter<State extends Label = Label, Step = Observation> {
  /** The label of each column of `push`'s result. */
  readonly states: readonly State[];
  readonly #model: Model;
  readonly #filter: ForwardFilter;
  readonly #reader: ChunkReader;

  /** @internal */
  constructor({ model, forwardBackwards }: ModelRuntime, options: FilterOptions) {
    const { from, reuseRows } = validateOptions('filter', options, { from: 'object', reuseRows: 'boolean' });
    const filter = new ForwardFilter(forwardBackwards, reuseRows);
    const saved = from === undefined ? undefined : parseSnapshot('filter', model, from);
    this.states = model.states.list as readonly State[];
    this.#model = model;
    this.#filter = filter;
    this.#reader = new ChunkReader(model, saved?.halfCharacter as string, saved?.time as number);
    if (!saved) return;
    filter.state.position = saved.position as number;
    filter.state.isLogDomain = saved.inLogs as boolean;
    filter.state.logScale = saved.logScale as number;
    filter.deserializePredictions(parseLogVector(saved.predicted));
    filter.logLikelihood = saved.logLikelihood as number;
  }

  /** The number of steps accepted so far. */
  get position(): number {
    return this.#filter.state.position;
  }

  /** The natural log of P(all observations pushed). It excludes the model's `end`, because the sequence may continue. */
  get logLikelihood(): number {
    return this.#filter.logLikelihood;
  }

  /**
   * Processes the next steps. If it throws, the filter is unchanged.
   * @param chunk Any number of observations, in any container that `decode` accepts.
   * @param index Not used. It lets `Array.map` call this method.
   * @returns stepCount × stateCount, row-major: each state's probability given the observations up to that step.
   * @throws The same errors as `decode`.
   */
  push(chunk: Observations<Step>, index?: number): Float64Array {
    rejectExtraArgument('push', index, 'Pass all steps in one array.');
    return this.#reader.readChunk(chunk, this.position, this.#filter);
  }

  /**
   * Predicts the next steps from the observations so far, given that the sequence continues. The filter is unchanged.
   * @param horizon The number of steps.
   * @param inputs The covariates, times or transitions of those steps, if the model needs any.
   * @throws {ImpossibleSequenceError} If no path has that many more steps.
   */
  forecastSteps(horizon: number, inputs: PerStepInputs = {}): Forecast {
    const model = this.#model;
    validateOptions('forecastSteps', inputs, {
      covariates: 'object',
      times: 'object',
      transitions: 'object',
    });
    checkCount('horizon', horizon, 0);
    checkLimit('horizon × dimensions', horizon * model.emission.dimensions, MAX_SAMPLE_VALUES);
    // To filter missing observations is to apply the transitions alone.
    const chunk = { ...inputs, observations: new Array(horizon).fill(null) };
    const sequence = readSequence(model, chunk, this.position, this.#reader.previousTime);
    return createForecast(model, this.#filter.copyFilter().pushChunk(sequence), sequence.inputs);
  }

  /** The filter's state, as plain data. `hmm.filter({ from })` continues from it, with bit-identical results. */
  save(): Saved {
    const { position, logScale, isLogDomain } = this.#filter.state;
    const { logLikelihood } = this;
    return serializeSnapshot('filter', this.#model, {
      position,
      halfCharacter: this.#reader.pendingSurrogate,
      time: this.#reader.previousTime,
      logLikelihood,
      logScale,
      inLogs: isLogDomain,
      predicted: serializeLogVector(this.#filter.serializePredictions()),
    });
  }
}
