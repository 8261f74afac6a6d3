import { readFileSync, statSync } from 'node:fs';
import { isRecord } from '../core/arrays.js';
import { checkLimit } from '../core/limits.js';
import { createHmm, type Hmm, type HmmSpec } from '../index.js';
import type { InputSchema } from '../io/formats/chunk.js';
import { InputError } from '../io/formats/errors.js';
import { MAX_MODEL_FILE_BYTES } from '../io/formats/limits.js';
import { createModelSchema } from '../io/formats/schema.js';
import { readInitialModel } from '../training/initial-model.js';
import { createFileError } from './errors.js';

export interface LoadedModel {
  spec: HmmSpec;
  hmm: Hmm;
  schema: InputSchema;
}

export function loadModel(path: string): LoadedModel {
  return readModelFile(path, compileSpec);
}

/** `train` also takes a topology: a model without `emission`, whose input is read by `trainingSchema`. */
export function loadModelOrTopology(
  path: string,
  trainingSchema: InputSchema,
): Pick<LoadedModel, 'spec' | 'schema'> {
  return readModelFile(path, (spec) => {
    if (!isRecord(spec) || spec.emission != null) return compileSpec(spec);
    const requiredInputs = readInitialModel({ model: spec })?.model.requiredInputs;
    return { spec, schema: { ...trainingSchema, requiredInputs } };
  });
}

function compileSpec(spec: HmmSpec): LoadedModel {
  const hmm = createHmm(spec);
  return { spec, hmm, schema: createModelSchema(spec, hmm) };
}

function readModelFile<Result>(path: string, readSpec: (spec: HmmSpec) => Result): Result {
  try {
    checkLimit('Bytes in a model file', statSync(path).size, MAX_MODEL_FILE_BYTES);
    const spec = parseJson(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path))) as HmmSpec;
    return readSpec(spec);
  } catch (error) {
    throw createFileError(path, error);
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const message = `not valid JSON: ${(error as Error).message.replace(/\s+/g, ' ')}`;
    const offset = /at position (\d+)/.exec(message)?.[1];
    const line = offset ? text.slice(0, Number(offset)).split('\n').length : undefined;
    throw new InputError('INVALID_SYNTAX', message, { location: { line } });
  }
}
