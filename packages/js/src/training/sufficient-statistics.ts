import { sumValues } from '../core/arrays.js';
import { fitParameterRows, type MStepOptions } from '../model/estimator.js';
import {
  COMPONENT_NAMES,
  type ComponentName,
  type ComponentRows,
  type ModelStructure,
  mapComponents,
} from './model-structure.js';
import { fitStationaryTransitions } from './stationary-m-step.js';

/** The statistics of all components in one flat array: counted along known paths, or expected over all paths. */
export class SufficientStatistics {
  /** The log likelihood, and then each component's rows. */
  readonly values: Float64Array;
  /** Views of `values`. */
  readonly rows: ComponentRows;

  /** A view of `values`, or else zeros. The statistics are accumulated under `parameters`. */
  constructor(
    private readonly structure: ModelStructure,
    private readonly parameters: ComponentRows,
    values?: Float64Array,
  ) {
    const lengths = COMPONENT_NAMES.flatMap((name) =>
      parameters[name].map((row) => structure.estimators[name].countStatistics(row)),
    );
    this.values = values ?? new Float64Array(1 + sumValues(lengths));
    let rowIndex = 0;
    let end = 1;
    this.rows = mapComponents((name) =>
      parameters[name].map(() => {
        const start = end;
        end += lengths[rowIndex++];
        return this.values.subarray(start, end);
      }),
    );
  }

  get logLikelihood(): number {
    return this.values[0];
  }

  addLogLikelihood(logLikelihood: number): void {
    this.values[0] += logLikelihood;
  }

  /** Adds the `values` of other data under the same parameters. Only a fixed order of merges gives the same bits. */
  mergeValues(values: Float64Array): void {
    for (let index = 0; index < values.length; index++) this.values[index] += values[index];
  }

  /** The parameters that maximize the expected log likelihood, apart from the `fixed` components. */
  runMStep(
    options: MStepOptions,
    fixed: readonly ComponentName[] = [],
    startSmoothing = options.smoothing,
  ): ComponentRows {
    const { structure, parameters, rows } = this;
    return mapComponents((name) => {
      if (fixed.includes(name)) return parameters[name];
      if (name === 'transition' && structure.hasStationaryStart)
        return fitStationaryTransitions(
          rows,
          parameters.transition,
          structure.estimators.transition.successors,
          options,
        );
      const componentOptions = name === 'start' ? { ...options, smoothing: startSmoothing } : options;
      return fitParameterRows(structure.estimators[name], rows[name], parameters[name], componentOptions);
    });
  }
}
