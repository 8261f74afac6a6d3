import { isNumericArray } from '../core/arrays.js';
import type { PlainSpec } from '../core/spec.js';
import { compileModel } from './compile.js';

/**
 * Validates a model and serializes it as a model file, with typed arrays written as JSON arrays.
 * @param spec The model, in any layout that `createHmm` accepts.
 * @returns JSON text that includes the format version.
 * @throws {ModelError} If the spec is malformed.
 * @example
 * writeFileSync('model.json', stringifyModel(spec));
 */
export function stringifyModel(spec: PlainSpec): string {
  compileModel(spec);
  const replaceTypedArray = (_: string, value: unknown): unknown =>
    isNumericArray(value) ? Array.from(value) : value;
  const { version = 1, ...rest } = spec;
  const fields = Object.entries({ version, ...rest })
    .filter(([, value]) => value !== undefined)
    .map(([field, value]) => `  "${field}": ${JSON.stringify(value, replaceTypedArray)}`);
  return `{\n${fields.join(',\n')}\n}\n`;
}
