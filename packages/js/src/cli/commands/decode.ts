import { createHmm, type EngineOptions, type Hmm } from '../../index.js';
import type { ReadOptions } from '../../io/formats/chunk.js';
import { adaptSpecToFormat } from '../../io/formats/schema.js';
import type { Pool } from '../../parallel.js';
import { getContentExtension } from '../compression.js';
import type { ChunkDecoder } from '../decode/chunk-decoder.js';
import { FilteringDecoder } from '../decode/filtering.js';
import { isWorthOffloading, ParallelDecoder } from '../decode/parallel.js';
import { PathOutput } from '../decode/path-output.js';
import { PosteriorDecoder } from '../decode/posteriors.js';
import { StreamingDecoder } from '../decode/streaming.js';
import { printMessage, UserError } from '../errors.js';
import { type Input, openInput } from '../input/files.js';
import { getFileSize } from '../input/source.js';
import { loadModel } from '../model-file.js';
import { type Destination, writeOutput } from '../output/destination.js';
import { createProgressBar, StatusLine } from '../output/progress.js';
import { createWriter, type OutputFormat, type Writer } from '../output/writers.js';

const OUTPUT_BY_EXTENSION: Record<string, OutputFormat> = {
  '.csv': 'csv',
  '.tsv': 'csv',
  '.svg': 'svg',
  '.bed': 'bed',
  '.json': 'json',
  '.jsonl': 'json',
};

interface DecodeOptions extends ReadOptions, Pick<EngineOptions, 'engine'> {
  model: string;
  output?: OutputFormat;
  out?: string;
  maxLag?: number;
  threads?: number;
  confidence?: boolean;
  posterior?: boolean;
  probabilities?: boolean;
  filter?: boolean;
}

export async function runDecode(files: string[], options: DecodeOptions): Promise<void> {
  const { threads = 1, engine } = options;
  const output = options.output ?? OUTPUT_BY_EXTENSION[getContentExtension(options.out ?? '')] ?? 'states';
  if (output === 'svg' && options.confidence)
    throw new UserError('--output svg does not show --confidence. Choose another --output.');
  if (options.probabilities && !options.posterior)
    throw new UserError('--probabilities requires --posterior.');
  if (options.probabilities && output !== 'states' && output !== 'csv')
    throw new UserError(`--output ${output} does not show --probabilities. Choose states or csv.`);
  const inputBytes = files.includes('-')
    ? 0
    : files.reduce((byteCount, file) => byteCount + getFileSize(file), 0);
  const reportProgress = createProgressBar(inputBytes, options.out === undefined);
  const model = loadModel(options.model);
  const input = await openInput(files, model, { ...options, indices: true }, reportProgress);
  const spec = adaptSpecToFormat(input.format, model.spec, model.schema);
  const hmm = spec === model.spec && engine === 'auto' ? model.hmm : createHmm(spec, { engine });
  const pool =
    threads > 1 && isWorthOffloading(hmm, inputBytes)
      ? (await import('../../parallel.js')).createPool(spec, { threads, engine })
      : undefined;
  try {
    await writeOutput(options.out, [options.model, ...files], async (destination) => {
      const writer =
        output === 'svg'
          ? (await import('../output/svg-writer.js')).createSvgWriter(destination, spec, hmm, model.schema)
          : createWriter(hmm.states, destination, {
              ...options,
              output,
              format: input.format,
              probabilities: options.probabilities || options.filter,
            });
      await decodeInput(input, writer, destination, (pathOutput) =>
        createDecoder(hmm, pathOutput, pool, options),
      );
    });
    if (pool?.fallbackReason) printMessage(`--threads had no effect. ${pool.fallbackReason}`);
  } finally {
    StatusLine.clearText();
    await pool?.close();
  }
}

function createDecoder(
  hmm: Hmm,
  output: PathOutput,
  pool: Pool | undefined,
  options: DecodeOptions,
): ChunkDecoder {
  if (options.filter) return new FilteringDecoder(hmm, output);
  const serialDecoder =
    options.confidence || options.posterior
      ? new PosteriorDecoder(hmm, output, options)
      : new StreamingDecoder(hmm, output, options.maxLag);
  return pool ? new ParallelDecoder(hmm, output, pool, serialDecoder) : serialDecoder;
}

/** Writes all states of the input or, before it throws, all that the steps before the error decide. */
async function decodeInput(
  input: Input,
  writer: Writer,
  destination: Destination,
  createChunkDecoder: (output: PathOutput) => ChunkDecoder,
): Promise<void> {
  const output = new PathOutput(writer, destination);
  const decoder = createChunkDecoder(output);
  try {
    try {
      for await (const chunks of input.chunks) {
        let acceptedCount = 0;
        try {
          for (const chunk of chunks) {
            writer.addChunk?.(chunk);
            chunk.rows = undefined;
            acceptedCount++;
          }
        } finally {
          // If the writer rejects a chunk, the earlier ones are still decoded.
          await decoder.decodeChunks(chunks.slice(0, acceptedCount));
        }
        await destination.flushText();
      }
    } finally {
      // An error in the buffered input precedes a read error, and so replaces it.
      await decoder.flushInput?.();
    }
  } catch (error) {
    output.abortSequence();
    if (output.totalStepCount > 0) writer.finishOutput?.();
    throw error;
  }
  writer.finishOutput?.();
}
