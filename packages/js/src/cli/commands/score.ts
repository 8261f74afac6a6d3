import { checkLimit, MAX_STEP_ELEMENTS } from '../../core/limits.js';
import { createHmm } from '../../index.js';
import type { FileChunk, ReadOptions } from '../../io/formats/chunk.js';
import { MAX_BUFFERED_VALUES } from '../../io/formats/limits.js';
import { adaptSpecToFormat } from '../../io/formats/schema.js';
import { formatCsvCell } from '../../io/formats/writers/csv-writer.js';
import { formatField, formatJsonLabel } from '../../io/formats/writers/escape.js';
import { joinSequence } from '../../io/workflows/sequences.js';
import { getContentExtension } from '../compression.js';
import { createSequenceError } from '../errors.js';
import { openInput } from '../input/files.js';
import { loadModel } from '../model-file.js';
import { writeOutput } from '../output/destination.js';

interface ScoreOptions extends ReadOptions {
  model: string;
  out?: string;
}

interface ScoreFormat {
  header: string;
  formatLine(id: string, logLikelihood: number): string;
}

function selectScoreFormat(outputPath = ''): ScoreFormat {
  const extension = getContentExtension(outputPath);
  if (extension === '.json' || extension === '.jsonl')
    return {
      header: '',
      formatLine: (id, value) => `{"id":${formatJsonLabel(id)},"logLikelihood":${JSON.stringify(value)}}\n`,
    };
  const delimiter = { '.csv': ',', '.tsv': '\t' }[extension];
  if (!delimiter) return { header: '', formatLine: (id, value) => `${formatField(id)}\t${value}\n` };
  return {
    header: `sequence${delimiter}logLikelihood\n`,
    formatLine: (id, value) => `${formatCsvCell(id, delimiter)}${delimiter}${value}\n`,
  };
}

/** Writes each sequence's id and log likelihood. A filter would need no buffer, but it ignores the model's `end`. */
export async function runScore(files: string[], options: ScoreOptions): Promise<void> {
  const model = loadModel(options.model);
  const input = await openInput(files, model, { ...options, indices: true });
  const spec = adaptSpecToFormat(input.format, model.spec, model.schema);
  const hmm = spec === model.spec ? model.hmm : createHmm(spec);
  const maxValueCount = input.format === 'fasta' ? MAX_STEP_ELEMENTS : MAX_BUFFERED_VALUES;
  await writeOutput(options.out, [options.model, ...files], async (destination) => {
    const { header, formatLine } = selectScoreFormat(options.out);
    destination.write(header);
    let sequence: FileChunk[] = [];
    let valueCount = 0;
    for await (const chunks of input.chunks) {
      for (const chunk of chunks) {
        chunk.rows = undefined;
        sequence.push(chunk);
        valueCount += chunk.stepCount * hmm.dimensions;
        let logLikelihood: number;
        try {
          checkLimit('Values in one sequence', valueCount, maxValueCount);
          if (!chunk.isLast) continue;
          logLikelihood = hmm.logLikelihood(joinSequence(sequence, hmm.symbols));
        } catch (error) {
          throw createSequenceError(error, sequence);
        }
        destination.write(formatLine(sequence[0].id, logLikelihood));
        sequence = [];
        valueCount = 0;
      }
      await destination.flushText();
    }
  });
}
