// The only module through which the rest of the library imports WebAssembly kernels.
// The build of `viterbi-hmm/pure` replaces it with `unavailable-backend.ts`, which must export the same names.

export { getAlignmentModuleBytes, getDecodingModuleBytes, getModuleBytes } from '@viterbi-hmm/core-wasm';
export { WasmAlignmentKernel } from './alignment.js';
export { WasmExpectedCountKernel } from './expected-counts.js';
export { WasmForwardBackwardKernel } from './forward-backward.js';
export { WasmStatisticsKernel } from './statistics.js';
export { WasmViterbiKernel } from './viterbi.js';
