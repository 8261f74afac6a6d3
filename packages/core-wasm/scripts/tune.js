// A compiler transform, which runs before Binaryen optimizes.
import binaryen from 'assemblyscript/binaryen';

/** The short name of each export, which is the same in every module. */
export const exportNames = new Map();

function shortenExportNames(module) {
  const exports = Array.from({ length: module.getNumExports() }, (_, index) =>
    binaryen.getExportInfo(module.getExportByIndex(index)),
  );
  for (const { kind, name, value } of exports) {
    if (kind !== binaryen.ExternalFunction) continue;
    if (!exportNames.has(name)) exportNames.set(name, `$${exportNames.size}`);
    module.removeExport(name);
    module.addFunctionExport(value, exportNames.get(name));
  }
}

export default class Tune {
  afterCompile(module) {
    shortenExportNames(module);
    // Loops are inlined with constant arguments. Unless those are put in first, Binaryen folds the copies back into one.
    module.runPasses(['precompute-propagate', 'vacuum']);
    // It also copies small functions into their callers, which only adds bytes for set-up code, and makes V8 spill
    // registers in the kernels' loops.
    for (const pattern of [
      '*/allocate*',
      '*/reserve*',
      '*__new',
      '*__alloc',
      '*/findSource*',
      '*/computeRowsInRegisters',
      '*Kernel#advanceScores',
      '*/traceHints',
      '*/rescorePath',
    ]) {
      binaryen.setPassArgument('no-inline', pattern);
      module.runPasses(['no-inline']);
    }
  }
}
