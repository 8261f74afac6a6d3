// Without these, a configuration that ran the other tests on the unchecked build would pass unnoticed.
import { expect, test } from 'vitest';
import { getModuleBytes } from '../src/kernels/wasm/backend.js';
import { WasmInstance } from '../src/kernels/wasm/instance.js';

const { core } = new WasmInstance(new WebAssembly.Module(getModuleBytes()));

test('an access past the padding of an allocation traps', () => {
  const scores = core.allocateZeroed(8 * 64);
  core.allocateZeroed(8 * 1024);
  expect(core.isBounded(scores, 64, 1)).toBe(1);
  expect(() => core.isBounded(scores, 256, 1)).toThrow(WebAssembly.RuntimeError);
});
