import type { TrainingContext } from './context.js';
import type { ComponentRows, ModelStructure } from './model-structure.js';
import { SufficientStatistics } from './sufficient-statistics.js';

/** The cloneable form of an `EmRun`, from which any thread can continue it. */
export interface RunState {
  stateCount: number;
  /** The parameters that the last element of `history` belongs to. */
  parameters: ComponentRows;
  /** The log likelihood before the first iteration and after each. */
  history: number[];
  converged: boolean;
  /** Whether the last M step was speculative and lowered the likelihood, so that it must be repeated. */
  hasOvershot?: boolean;
  /** The `values` of the statistics under `parameters`, unless no further iteration is allowed. */
  statistics?: Float64Array;
  /** The same two fields, one iteration earlier. */
  previous?: Pick<RunState, 'parameters' | 'statistics'>;
}

/** When to pause a run that has not converged. */
export interface RunLimit {
  /** The last iteration to run. */
  maxIterations?: number;
  /** Pauses once an iteration gains less log likelihood than this for each step of the data. */
  tolerance?: number;
  /** Pauses once `EXTRAPOLATION_ITERATIONS` more gains like the last would not reach this. */
  targetLogLikelihood?: number;
}

/** The gains of earlier iterations do not predict later ones. */
export const MIN_TRIAL_ITERATIONS = 4;
const EXTRAPOLATION_ITERATIONS = 40;
const RELATIVE_ROUNDING_ERROR = 1e-13;

/** Expectation–maximization from one set of parameters. It can be paused and resumed. */
export class EmRun {
  readonly structure: ModelStructure;

  constructor(
    private readonly context: TrainingContext,
    public state: RunState,
  ) {
    this.structure = context.findStructure(state);
  }

  get parameters(): ComponentRows {
    return this.state.parameters;
  }

  get history(): number[] {
    return this.state.history;
  }

  get converged(): boolean {
    return this.state.converged;
  }

  get logLikelihood(): number {
    return this.history.at(-1) ?? -Infinity;
  }

  get statistics(): SufficientStatistics | undefined {
    return this.viewStatistics(this.state);
  }

  /** The statistics that `parameters` were fitted to. */
  get previousStatistics(): SufficientStatistics | undefined {
    return this.viewStatistics(this.state.previous);
  }

  /** The last iteration that `maxIterations` allows needs only the log likelihood. */
  get needsStatistics(): boolean {
    return this.history.length < this.context.maxIterations;
  }

  hasReachedLimit({ maxIterations = Infinity, tolerance, targetLogLikelihood }: RunLimit): boolean {
    const { context, history, logLikelihood } = this;
    if (this.converged || history.length > Math.min(maxIterations, context.maxIterations)) return true;
    if (history.length <= MIN_TRIAL_ITERATIONS) return false;
    const gain = logLikelihood - history[history.length - 2];
    return (
      gain < (tolerance ?? -Infinity) * context.eStep.data.stepCount ||
      logLikelihood + EXTRAPOLATION_ITERATIONS * gain < (targetLogLikelihood ?? -Infinity)
    );
  }

  runIteration(): void {
    const { structure } = this;
    const { eStep } = this.context;
    const parameters = this.runMStep();
    if (this.needsStatistics) this.addIteration(parameters, eStep.computeStatistics(structure, parameters));
    else this.addIteration(parameters, eStep.computeLogLikelihood(structure.compileParameters(parameters)));
  }

  /** Returns the parameters of the next iteration. */
  runMStep(): ComponentRows {
    return (
      this.statistics?.runMStep(
        { smoothing: 0, isEmIteration: true, isSpeculative: !this.state.hasOvershot },
        this.context.fixed,
      ) ?? this.parameters
    );
  }

  /** @param eStepResult Under `parameters`: the statistics if `needsStatistics`, and otherwise the log likelihood. */
  addIteration(parameters: ComponentRows, eStepResult: SufficientStatistics | number): void {
    const { state, context } = this;
    const [statistics, logLikelihood] =
      typeof eStepResult === 'number' ? [undefined, eStepResult] : [eStepResult, eStepResult.logLikelihood];
    const isRepetition = state.hasOvershot;
    state.hasOvershot =
      (this.structure.estimators.transition.mayOvershoot || context.estimator.mayOvershoot) &&
      !isRepetition &&
      logLikelihood < this.logLikelihood - RELATIVE_ROUNDING_ERROR * Math.abs(logLikelihood);
    if (state.hasOvershot) return;
    const minGain = context.tolerance * context.eStep.data.stepCount;
    // If a huge score rounds the gain away, the transition counts must stop changing instead.
    state.converged =
      Math.abs(logLikelihood) * Number.EPSILON < minGain
        ? logLikelihood - this.logLikelihood < minGain
        : !!statistics &&
          !!this.statistics?.rows.transition.every((row, source) =>
            row.every(
              (count, index) => Math.abs(count - statistics.rows.transition[source][index]) < minGain,
            ),
          );
    // A repeated step is short, so its gain says nothing about convergence.
    if (isRepetition) state.converged = false;
    state.previous = { parameters: state.parameters, statistics: state.statistics };
    state.parameters = parameters;
    state.statistics = statistics?.values;
    state.history.push(logLikelihood);
  }

  private viewStatistics(iteration: RunState['previous']): SufficientStatistics | undefined {
    return (
      iteration?.statistics &&
      new SufficientStatistics(this.structure, iteration.parameters, iteration.statistics)
    );
  }
}
