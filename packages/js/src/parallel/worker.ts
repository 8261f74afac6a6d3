// The script that each worker of a pool runs.

import { ModelRuntime } from '../inference/runtime.js';
import { compileModel } from '../model/compile.js';
import { serveTasks } from './serve-tasks.js';
import { createInferenceTasks, type InferenceSetup } from './tasks.js';

serveTasks(({ spec, options }: InferenceSetup) =>
  createInferenceTasks(new ModelRuntime(compileModel(spec), options)),
);
