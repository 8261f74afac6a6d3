import { formatValue } from '../../core/errors.js';
import { checkLimit, MAX_SAMPLE_VALUES } from '../../core/limits.js';
import type { StepInputs } from '../../data/step-inputs.js';
import { type HmmSpec, sample } from '../../index.js';
import type { FileChunk, InputSchema, ReadOptions } from '../../io/formats/chunk.js';
import { listInputNames } from '../../io/formats/table/input-columns.js';
import { formatCsvCell } from '../../io/formats/writers/csv-writer.js';
import { joinChunkInputs } from '../../io/workflows/sequences.js';
import { createSequenceError, UserError } from '../errors.js';
import { openInput } from '../input/files.js';
import { loadModel } from '../model-file.js';
import { writeOutput } from '../output/destination.js';

interface SampleOptions extends ReadOptions {
  model: string;
  length: number;
  inputs?: string;
  seed: number;
  total: number;
  output: 'csv' | 'tokens';
  out?: string;
}

export async function runSample(options: SampleOptions): Promise<void> {
  const { model, seed, total, output, out } = options;
  const { spec, hmm, schema } = loadModel(model);
  if (schema.kind === 'scores')
    throw new UserError(`${model}: a model of scores has no observations to sample`);
  const invalidToken = output === 'tokens' ? findInvalidToken(schema) : undefined;
  if (invalidToken !== undefined)
    throw new UserError(
      `${model}: the symbol ${formatValue(invalidToken)} would not read back as a token. Use --output csv.`,
    );
  const inputNames = listInputNames(schema, options);
  const chunks = await readInputChunks(schema, inputNames, options);
  const { covariates = {}, times }: Partial<StepInputs> = (chunks && joinChunkInputs(chunks)) ?? {};
  const inputColumns = inputNames.map((name) => covariates[name] ?? times);
  let drawn: ReturnType<typeof sample<HmmSpec>>;
  try {
    drawn = sample(spec, chunks ? inputColumns[0].length : options.length, {
      seed,
      total,
      covariates,
      times,
    });
  } catch (error) {
    throw chunks ? createSequenceError(error, chunks) : error;
  }
  const { path, observations } = drawn;
  const columnNames =
    spec.columnNames ??
    Array.from({ length: hmm.dimensions }, (_, index) =>
      hmm.dimensions > 1 ? `value${index + 1}` : 'value',
    );

  await writeOutput(out, [model, ...(options.inputs ? [options.inputs] : [])], async (destination) => {
    const { delimiter = ',' } = destination;
    const formatRow = (cells: unknown[]): string =>
      `${cells.map((cell) => formatCsvCell(String(cell), delimiter)).join(delimiter)}\n`;
    if (output === 'csv') destination.write(formatRow([...columnNames, ...inputNames, 'state']));
    for (const [step, observation] of observations.entries()) {
      const values = [observation].flat() as (string | number)[];
      destination.write(
        output === 'csv'
          ? formatRow([...values, ...inputColumns.map((column) => column[step]), hmm.states[path[step]]])
          : `${values.join(' ')}\n`,
      );
      if (destination.isFull) await destination.flushText();
    }
  });
}

/** The rows of `--inputs`, or `undefined` if the model needs none. */
async function readInputChunks(
  { requiredInputs }: InputSchema,
  inputNames: string[],
  { model, inputs, ...readOptions }: SampleOptions,
): Promise<FileChunk[] | undefined> {
  if (!requiredInputs && (inputs ?? readOptions.timeColumn) === undefined) return undefined;
  if (!requiredInputs)
    throw new UserError(
      `${model}: the model needs no covariates or times. Remove --inputs and --time-column.`,
    );
  if (inputs === undefined)
    throw new UserError(`${model}: the model needs inputs at each step. Give a table of them with --inputs.`);
  // A reader needs a column of observations, so it reads one of the inputs as unused symbols.
  const input = await openInput(
    [inputs],
    { schema: { kind: 'symbols', requiredInputs } },
    { ...readOptions, column: inputNames.slice(0, 1) },
  );
  const chunks: FileChunk[] = [];
  let stepCount = 0;
  for await (const batch of input.chunks) {
    for (const chunk of batch) {
      chunks.push({ ...chunk, observations: [], rows: undefined });
      stepCount += chunk.stepCount;
    }
    checkLimit('--inputs: rowCount × columnCount', stepCount * inputNames.length, MAX_SAMPLE_VALUES);
  }
  if (stepCount === 0) throw new UserError(`${inputs} has no rows.`);
  return chunks;
}

/** White space separates all tokens. In rows of numbers and labels, so do commas and semicolons. */
function findInvalidToken({ symbols, valueTypes = [] }: InputSchema): string | undefined {
  if (symbols) return symbols.find((symbol) => /^$|[\s\p{Cc}]/u.test(symbol));
  return valueTypes.flatMap((type) => type.symbols ?? []).find((label) => /^$|[\s\p{Cc},;]/u.test(label));
}
