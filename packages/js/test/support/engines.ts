import { Hmm } from '../../src/api/hmm.js';
import { ModelRuntime } from '../../src/inference/runtime.js';
import { getModuleBytes } from '../../src/kernels/wasm/backend.js';
import { getWasmInstance } from '../../src/kernels/wasm/instance.js';
import { leaseWorkspace } from '../../src/kernels/workspace.js';
import { compileModel } from '../../src/model/compile.js';

export const ENGINES = ['wasm', 'pure'];

/** A model on one engine, with a forced `strategy`, or with a `blockStepCount` so low that small inputs span many blocks. */
export function createHmmWithKernel(
  spec,
  { engine = 'wasm', strategy = undefined, blockStepCount = Infinity },
) {
  const runtime = new ModelRuntime(compileModel(spec), { engine });
  runtime.decoders.leaseValue((decoder) => {
    if (engine === 'wasm') decoder.engine.getWasmKernel().strategy = strategy;
    limitBlockSteps(decoder, blockStepCount);
  });
  return new Hmm(runtime);
}

export function limitBlockSteps({ engine }, maxStepCount) {
  const prepareKernel = engine.prepareKernel.bind(engine);
  engine.prepareKernel = (stepCount) => {
    const kernel = prepareKernel(stepCount);
    return Object.assign(kernel, { blockStepCount: Math.min(kernel.blockStepCount, maxStepCount) });
  };
}

/** Calls `run`, and counts the Viterbi steps that it takes on a candidate lattice, and not in a float64 kernel. */
export function countLatticeSteps(run) {
  const readCounter = () =>
    leaseWorkspace((workspace) => getWasmInstance(workspace, getModuleBytes).core.latticeStepCount.value);
  const countBefore = readCounter();
  run();
  return (readCounter() - countBefore) | 0;
}

/** A result or an error, in a form that `toEqual` compares bit for bit. */
export function captureResult(run) {
  try {
    const { path, logProbability } = run();
    return { path: path.join(), logProbability };
  } catch (error) {
    if (error.position === undefined) throw error;
    return { error: error.name, position: error.position, message: error.message };
  }
}

export function captureError(run) {
  try {
    run();
  } catch (error) {
    return error;
  }
  throw new Error('Expected an error');
}
