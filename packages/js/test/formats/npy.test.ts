import { describe, expect, test } from 'vitest';
import { readNpy } from '../../src/io/formats/npy.js';
import { ACTIVITY_SCHEMA, createUnnamedSequence, readSequences, VECTOR_SCHEMA } from '../support/readers.js';

describe('.npy', () => {
  const createNpy = (descr, shape, data, fortran = 'False') => {
    const header = `{'descr': '${descr}', 'fortran_order': ${fortran}, 'shape': (${shape}), }\n`;
    return Buffer.concat([
      Buffer.from(`\x93NUMPY\x01\0${String.fromCharCode(header.length)}\0${header}`, 'latin1'),
      new Uint8Array(data.buffer),
    ]);
  };
  const readPairs = (content) => readSequences(content, (bytes) => readNpy(bytes, VECTOR_SCHEMA));
  const values = [1, -2, 3, 4, 5, 6];

  test.each([
    ['<f8', Float64Array.from(values)],
    ['<f4', Float32Array.from(values)],
    ['<f2', Uint16Array.of(0x3c00, 0xc000, 0x4200, 0x4400, 0x4500, 0x4600)],
    ['<i8', BigInt64Array.from(values, BigInt)],
    ['>i2', Buffer.from(Int16Array.from(values).buffer).swap16()],
  ])('of %s', async (descr, data) =>
    expect(await readPairs(createNpy(descr, '3, 2', data))).toEqual(createUnnamedSequence(...values)),
  );

  test('of half floats at their extremes', async () => {
    const bits = Uint16Array.of(0x0001, 0x8000, 0x7bff, 0x7c00, 0xfc00, 0x7e00);
    expect(await readPairs(createNpy('<f2', '3, 2', bits))).toEqual(
      createUnnamedSequence(2 ** -24, -0, 65_504, Infinity, -Infinity, NaN),
    );
  });

  test('of symbols, with NaN as missing, or of booleans', async () => {
    const readSymbols = (content) => readSequences(content, (bytes) => readNpy(bytes, ACTIVITY_SCHEMA));
    expect(await readSymbols(createNpy('<f8', '3,', Float64Array.of(0, NaN, 1)))).toEqual(
      createUnnamedSequence(0, null, 1),
    );
    expect(await readSymbols(createNpy('|b1', '2,', Uint8Array.of(1, 0)))).toEqual(
      createUnnamedSequence(1, 0),
    );
  });

  test('in column-major order, or with several sequences', async () => {
    expect(await readPairs(createNpy('<f8', '3, 2', Float64Array.of(1, 3, 5, -2, 4, 6), 'True'))).toEqual(
      createUnnamedSequence(...values),
    );
    expect(await readPairs(createNpy('<f8', '3, 1, 2', Float64Array.from(values)))).toEqual([
      ['0', 1, -2],
      ['1', 3, 4],
      ['2', 5, 6],
    ]);
  });

  test('is rejected with its cause', async () => {
    expect(await readPairs(createNpy('<f8', '2, 3', Float64Array.from(values)))).toContain('transpose');
    expect(await readPairs(createNpy('<f8', '4, 2', Float64Array.from(values)))).toContain('truncated');
    expect(await readPairs(createNpy('<f8', '2, 2', Float64Array.from(values)))).toContain(
      'more data follows',
    );
    expect(await readPairs(createNpy('|O', '3, 2', Float64Array.from(values)))).toContain(
      'integers or floats',
    );
    expect(await readPairs('year,flow\n1,2\n')).toContain('not a .npy file');
  });
});
