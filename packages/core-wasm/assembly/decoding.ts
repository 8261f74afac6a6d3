// The exports that decoding needs. They are also compiled by themselves, for programs that only call `viterbi`.

export { addColumnScores, gatherColumn } from './emissions/columns';
export { computeGaussianLogDensities } from './emissions/gaussian-densities';
export {
  addVector,
  copyCachedScores,
  copyColumns,
  isBounded,
  sumMixtureComponents,
} from './emissions/scores';
export { computeLogsInPlace } from './logarithms';
export { allocateZeroed, getSymbolWindowAddress, reserveBytes, reserveWindow, resetHeap } from './memory';
export { createModel } from './model';
export * from './viterbi/exports';
