// Replaces `backend.ts` in the build of `viterbi-hmm/pure`.

class UnavailableKernel {
  constructor() {
    throw new Error("'viterbi-hmm/pure' holds no WebAssembly; import 'viterbi-hmm' for that");
  }
}

export {
  UnavailableKernel as getAlignmentModuleBytes,
  UnavailableKernel as getDecodingModuleBytes,
  UnavailableKernel as getModuleBytes,
  UnavailableKernel as WasmAlignmentKernel,
  UnavailableKernel as WasmExpectedCountKernel,
  UnavailableKernel as WasmForwardBackwardKernel,
  UnavailableKernel as WasmStatisticsKernel,
  UnavailableKernel as WasmViterbiKernel,
};
