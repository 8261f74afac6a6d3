import { pluralizeCount } from '../../core/errors.js';
import type { IndependentEmission } from '../../core/spec.js';
import { mergeRequirements } from '../../data/step-inputs.js';
import { type HmmSpec, stringifyModel, type TrainProgress, type TrainResult, train } from '../../index.js';
import type { InputSchema, ReadOptions } from '../../io/formats/chunk.js';
import { createTrainingSchema } from '../../io/formats/schema.js';
import { escapeControlCharacters } from '../../io/formats/writers/escape.js';
import { estimateFromChunks, type TrainingInput, trainFromChunks } from '../../io/workflows/training.js';
import { type AsyncTrainOptions, trainModelAsync } from '../../parallel.js';
import { validateDurationOptions } from '../../training/duration-options.js';
import { printMessage, UserError } from '../errors.js';
import { openInput } from '../input/files.js';
import { loadModelOrTopology } from '../model-file.js';
import { writeOutput } from '../output/destination.js';
import { formatProgress, StatusLine } from '../output/progress.js';
import { convertToKebabCase } from '../remedies.js';

/** The options that `train` has and `estimate` lacks. */
const SEARCH_OPTIONS = ['states', 'fixed', 'start', 'threads', 'transitionCovariates', 'timeColumn'] as const;

interface TrainCommandOptions extends ReadOptions, Omit<AsyncTrainOptions, 'model' | 'duration'> {
  model?: string;
  duration?: string;
  minDuration?: number;
  maxDuration?: number;
  end?: boolean;
  out?: string;
}

export async function runTrain(files: string[], options: TrainCommandOptions): Promise<void> {
  const { states, emission, covariance, components, smoothing, stateColumn, keepNa, missing } = options;
  const { fixed, restarts, seed, maxIterations, end } = options;
  if (!states && !options.model && !stateColumn)
    throw new UserError(
      'Give --states for a new model, --model to improve one, or --state-column for labeled rows.',
    );
  if (options.partialStates && !(stateColumn && (states || options.model)))
    throw new UserError('--partial-states requires --state-column, and either --states or --model.');
  const searchOption = SEARCH_OPTIONS.find((name) => options[name] !== undefined);
  if (stateColumn && !options.partialStates && searchOption)
    throw new UserError(
      `--${convertToKebabCase(searchOption)} cannot be used with --state-column, unless --partial-states is given.`,
    );
  if (emission === 'symbols' && (options.dimensions ?? 1) > 1)
    throw new UserError(`--dimensions must be 1 for --emission symbols; received ${options.dimensions}.`);
  if (Array.isArray(emission) && (options.dimensions ?? emission.length) !== emission.length)
    throw new UserError(
      `--dimensions must be ${emission.length}, the number of families in --emission; received ${options.dimensions}.`,
    );
  const { duration: type, minDuration: min, maxDuration: max } = options;
  const duration = type || min || max ? { type, min, max } : undefined;
  validateDurationOptions({ duration });
  const trainingSchema = createTrainingSchema(options);
  const initialModel =
    options.model === undefined ? undefined : loadModelOrTopology(options.model, trainingSchema);
  const schema = initialModel?.schema ?? trainingSchema;
  const input = await openInput(
    files,
    { ...initialModel, schema: addRequiredInputs(schema, options) },
    options,
  );
  const trainingInput = { ...input, keepNa, missing, onWarning: printMessage };
  const modelOptions = {
    model: initialModel?.spec,
    duration,
    emission,
    covariance,
    components,
    smoothing,
    emissionCovariates: options.emissionCovariates,
  };

  await writeOutput(options.out, files, async (destination) => {
    const spec =
      stateColumn && !options.partialStates
        ? await estimateFromChunks(trainingInput, { ...modelOptions, end })
        : await trainWithReport(trainingInput, {
            ...modelOptions,
            states,
            transitionCovariates: options.transitionCovariates,
            transition: options.timeColumn === undefined ? undefined : 'rates',
            fixed,
            start: options.start,
            restarts,
            seed,
            maxIterations,
            threads: options.threads,
          });
    destination.write(stringifyModel(spec));
  });
}

/** Adds the covariates and times that the options name to those that the initial model requires. */
function addRequiredInputs(schema: InputSchema, options: TrainCommandOptions): InputSchema {
  const { requiredInputs } = schema;
  return {
    ...schema,
    requiredInputs: mergeRequirements(
      { covariateNames: [...(options.transitionCovariates ?? []), ...(options.emissionCovariates ?? [])] },
      options.timeColumn === undefined ? requiredInputs : { ...requiredInputs, needsTimes: true },
    ),
  };
}

/** Trains a model, and prints the progress, the outcome and the warnings to standard error. */
async function trainWithReport(
  input: TrainingInput,
  { threads, ...options }: AsyncTrainOptions,
): Promise<HmmSpec> {
  const { spec, converged, iterations, logLikelihood, warnings, comparison } = await trainFromChunks(
    input,
    { ...options, ...(threads !== 1 && { threads }), onProgress: createProgressReporter() },
    threads === 1 ? train : trainModelAsync,
  );
  StatusLine.clearText();
  if (typeof options.states === 'object') printComparison(comparison, spec.states?.length);
  const outcome = converged ? 'Converged' : 'Not converged (see --max-iterations)';
  const { type = 'symbol', factors } = spec.emission as Partial<IndependentEmission>;
  const family = factors?.map((factor) => factor.type).join(' × ') ?? type;
  console.error(
    `${outcome} after ${pluralizeCount(iterations, 'iteration')}, with ${family} emissions and log-likelihood ${logLikelihood.toFixed(4)}.`,
  );
  for (const warning of warnings) console.error(`Warning: ${escapeControlCharacters(warning)}`);
  return spec;
}

function createProgressReporter(): (progress: TrainProgress) => void {
  const statusLine = new StatusLine();
  let startTime: number | undefined;
  return ({ fraction, states, iteration, logLikelihood }) => {
    startTime ??= performance.now();
    statusLine.setText(
      `${formatProgress(fraction, performance.now() - startTime)} | ${pluralizeCount(states, 'state')}, iteration ${iteration}: log-likelihood ${logLikelihood.toFixed(4)}`,
    );
  };
}

function printComparison(comparison: TrainResult['comparison'], chosenStateCount: number | undefined): void {
  const formatRow = (stateCount: string | number, cells: string[]): string =>
    String(stateCount).padStart(6) + cells.map((cell) => cell.padStart(16)).join('');
  console.error(formatRow('states', ['log-likelihood', 'AIC', 'BIC']));
  for (const { states: stateCount, logLikelihood, aic, bic } of comparison) {
    const cells = [logLikelihood, aic, bic].map((value) => value.toFixed(2));
    console.error(formatRow(stateCount, cells) + (stateCount === chosenStateCount ? '  chosen' : ''));
  }
  if (comparison.length > 1 && comparison.at(-1)?.states === chosenStateCount)
    console.error('The chosen state count is the maximum of --states, so a larger one may have a lower BIC.');
}
