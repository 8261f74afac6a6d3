// The readers, writers, figures and workflows that the command line and the playground share. None needs Node.

export { formatExplanation, formatValue, pluralizeCount } from './core/errors.js';
export { formatSuggestion } from './core/options.js';
export { computeTicks } from './io/figure/axis.js';
export { type Figure, FigureBuilder } from './io/figure/builder.js';
export { STATE_COLORS } from './io/figure/colors.js';
export { drawFigure } from './io/figure/draw.js';
export { getIndexLabel, getIndexName } from './io/figure/index-labels.js';
export { formatDuration, formatStateName, listLegendEntries } from './io/figure/legend.js';
export {
  extractMarks,
  KnownSymbols,
  listColumnNames,
  listNumericValues,
  listSeriesNames,
} from './io/figure/marks.js';
export { describeEmission } from './io/figure/parameters.js';
export { computeScale } from './io/figure/plot.js';
export { estimateTextWidth, formatNumber, formatPercentage } from './io/figure/text.js';
export {
  type Bytes,
  type Chunk,
  type FileChunk,
  FORMATS,
  type Format,
  getValues,
  type InputLocation,
  type InputSchema,
  joinChunks,
  type LineRange,
  type ReadOptions,
  type Table,
} from './io/formats/chunk.js';
export {
  formatInputError,
  formatLocation,
  InputError,
  type InputErrorCode,
  type InputRemedy,
} from './io/formats/errors.js';
export { isNucleotide, NUCLEOTIDE_AMBIGUITY_CODES } from './io/formats/fasta/letters.js';
export { openReader } from './io/formats/open.js';
export { adaptSpecToFormat, createModelSchema, createTrainingSchema } from './io/formats/schema.js';
export { isMissingLabel } from './io/formats/symbol-matcher.js';
export { type Column, listColumns } from './io/formats/table/list-columns.js';
export { formatBedLine, hasIntervalColumns, IntervalSegmenter } from './io/formats/writers/bed.js';
export { CsvWriter } from './io/formats/writers/csv-writer.js';
export { formatField } from './io/formats/writers/escape.js';
export {
  computeSegmentConfidence,
  computeStepConfidences,
  formatProbability,
} from './io/formats/writers/probability.js';
export { expandModelTables, type ModelTable, type ModelTables } from './io/workflows/model-tables.js';
export { groupSequences, joinSequence, nameChunks } from './io/workflows/sequences.js';
export { estimateFromChunks, type TrainingInput, trainFromChunks } from './io/workflows/training.js';
export { reportUnlistedSymbols } from './io/workflows/unlisted-symbols.js';
