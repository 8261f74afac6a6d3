// The source of both `viterbi-hmm` and `viterbi-hmm/pure`, which `scripts/build.js` builds without WebAssembly.

export { createHmm } from './api/create-hmm.js';
export type { Decoding, StatePath } from './api/decoding.js';
export type { FilterOptions, HmmFilter } from './api/filter.js';
export type { Forecast } from './api/forecast.js';
export type { Hmm } from './api/hmm.js';
export type { Saved } from './api/saved.js';
export { type Segment, Segmenter } from './api/segments.js';
export type { HmmStream, StreamOptions } from './api/stream.js';
export { streamPaths, streamSegments, toTransformStream } from './api/stream-adapters.js';
export { type ViterbiOptions, type ViterbiResult, viterbi } from './api/viterbi.js';
export type { NumericArray, Path } from './core/arrays.js';
export type { ErrorCode, ErrorFields, ModelPath, Remedy } from './core/errors.js';
export { ImpossibleSequenceError, LimitError, ModelError, ObservationError } from './core/errors.js';
export type * from './core/spec.js';
export type { BatchOptions, Tensor } from './data/tensor.js';
export type {
  Observation,
  ObservationOf,
  Observations,
  ObservationsWithInputs,
  PerStepInputs,
  PlainObservations,
  StateOf,
} from './data/types.js';
export type { EngineOptions } from './kernels/engine.js';
export type { LearnableKind } from './model/emissions/registry.js';
export { stringifyModel } from './model/stringify.js';
export type { Alignment, TokenSpan, WordSpan } from './tasks/alignment/alignment.js';
export { type AlignOptions, forcedAlign } from './tasks/alignment/forced-align.js';
export { decodeLattice, type LatticeOptions, type LatticeResult } from './tasks/lattice/decode-lattice.js';
export { type LatticeStep, type LatticeStream, latticeStream } from './tasks/lattice/lattice-stream.js';
export type { LatticeStreamOptions } from './tasks/lattice/pass.js';
export {
  type CrfScores,
  type Entity,
  entitySpans,
  type TaggingOptions,
  taggingModel,
} from './tasks/tagging.js';
export type { TrainDiagnostic } from './training/diagnostics.js';
export type { DurationOptions } from './training/duration-options.js';
export { type EstimateOptions, estimate, type LabelledSequence } from './training/estimate.js';
export { type SampleOptions, sample } from './training/sample.js';
export { type SamplePathsOptions, samplePaths } from './training/sample-paths.js';
export { type TrainResult, train } from './training/train.js';
export type { TrainingSequence, TrainOptions, TrainProgress } from './training/train-options.js';
