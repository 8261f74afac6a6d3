/** The module of `assembly/inference.ts`. `viterbi.wasm` has the exports of all three modules. */
export function getModuleBytes(): Uint8Array<ArrayBuffer>;
/** A smaller module, with only the exports of `assembly/decoding.ts`. */
export function getDecodingModuleBytes(): Uint8Array<ArrayBuffer>;
/** The module of `assembly/alignment.ts`. */
export function getAlignmentModuleBytes(): Uint8Array<ArrayBuffer>;
/** Restores the names of an instance's functions, which the build has shortened. */
export function nameExports(exports: object): Core;

/** The exports of `assembly/index.ts`, which describes them. Objects cross as byte addresses. */
export interface Core {
  memory: WebAssembly.Memory;
  resetHeap(): void;
  allocateZeroed(byteCount: number): number;
  reserveBytes(byteCount: number): number;
  reserveWindow(byteCount: number): number;
  getSymbolWindowAddress(): number;

  // assembly/alignment.ts
  reserveAlignmentBuffers(byteCount: number): number;
  advanceAlignment(
    stateScores: number,
    skipWeights: number,
    tokenColumns: number,
    row: number,
    rowWidth: number,
    frameCount: number,
    startToken: number,
    endToken: number,
    tokenLimit: number,
    minFeasibleToken: number,
    history: number,
  ): void;
  packFrames(
    input: number,
    elementSize: number,
    classCount: number,
    frameCount: number,
    columnClasses: number,
    columnCount: number,
    window: number,
    frameMaxima: number,
  ): number;
  computeSoftmax(row: number, elementSize: number, classCount: number, classIndex: number): number;

  createModel(
    stateCount: number,
    rowOffsets: number,
    sources: number,
    weights: number,
    columnCount: number,
    columns: number,
    table: number,
    symbolCount: number,
    scores: number,
  ): number;

  // assembly/viterbi/exports.ts
  latticeStepCount: WebAssembly.Global;
  getPathAddress(): number;
  chooseViterbiStrategy(model: number): number;
  createViterbiKernel(model: number, strategy: number): number;
  getBlockStepCount(kernel: number): number;
  advanceViterbi(kernel: number, startStep: number, stepCount: number): number;
  getPredecessor(kernel: number, step: number, state: number): number;
  decodeWindow(kernel: number, start: number, end: number, stepCount: number, maxMagnitude: number): number;
  traceViterbiPath(kernel: number, state: number, startStep: number, endStep: number): number;

  // assembly/emissions/
  computeGaussianLogDensities(
    buffer: number,
    count: number,
    dimensions: number,
    isFull: boolean,
    values: number,
    stepCount: number,
    scores: number,
    threshold: number,
  ): number;
  sumMixtureComponents(
    mixtures: number,
    stateCount: number,
    componentCount: number,
    componentScores: number,
    stepCount: number,
    scores: number,
    terms: number,
  ): void;
  copyCachedScores(
    cache: number,
    entryCount: number,
    dimensions: number,
    values: number,
    stepCount: number,
    scores: number,
    stateCount: number,
  ): number;
  copyColumns(
    source: number,
    rowLength: number,
    columnCount: number,
    stepCount: number,
    target: number,
  ): void;
  gatherColumn(
    source: number,
    rowLength: number,
    stepCount: number,
    min: number,
    max: number,
    stateCount: number,
    target: number,
    rowOffsets: number,
  ): number;
  addColumnScores(
    term: number,
    coefficients: number,
    stateCount: number,
    count: number,
    values: number,
    features: number,
    rowOffsets: number,
    scores: number,
  ): void;
  computeLogsInPlace(start: number, end: number): void;
  addVector(source: number, length: number, target: number): void;
  isBounded(scores: number, length: number, bound: number): number;
  getStatisticsArenaAddress(): number;
  sumMoments4(
    values: number,
    dimensions: number,
    weights: number,
    stateCount: number,
    stepCount: number,
    tile: number,
  ): void;
  sumScatter4x4(
    values: number,
    dimensions: number,
    weights: number,
    stateCount: number,
    stepCount: number,
    center: number,
    order: number,
    scatter: number,
  ): void;

  // assembly/forward-backward/exports.ts
  chooseForwardBackwardStrategy(model: number): number;
  createForwardBackwardKernel(
    model: number,
    strategy: number,
    windowStepCount: number,
    transitionLogScale: number,
    hasExactZeros: boolean,
  ): number;
  createPerStepKernel(
    model: number,
    probabilities: number,
    stepLogScales: number,
    edgeScale: number,
    windowStepCount: number,
    transitionLogScale: number,
  ): number;
  exponentiateTransitions(kernel: number, stepCount: number): void;
  getRetainedStepCount(kernel: number): number;
  setFirstRow(kernel: number, firstRow: number): number;
  getPosteriorsAddress(kernel: number): number;
  getEmissionsAddress(kernel: number): number;
  getEmissionLogScalesAddress(kernel: number): number;
  getBatchAddress(kernel: number): number;
  runBatch(kernel: number, sequenceCount: number, needsPosteriors: boolean): void;
  getLogScaleAddress(kernel: number): number;
  exponentiateScores(kernel: number, stepCount: number): void;
  runForward(kernel: number, startStep: number, endStep: number, policy: number): number;
  runBackward(kernel: number, startStep: number, endStep: number, isCounting: boolean): void;
  normalizeRows(kernel: number, startStep: number, endStep: number): number;
  countSymbols(kernel: number, stepCount: number, symbolTotals: number): void;
  writeEdgeTotals(kernel: number, totals: number): void;
  clearEdgeTotals(kernel: number): void;
}
