import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync, zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { decompressBytes } from '../../src/cli/compression.js';
import { createTestDirectory, getExamplePath } from '../support/cli.js';
import { createArray, createRandomSource, runPropertyTest, weather } from '../support/models.js';

const { directory, writeFile, getOutput, getErrorMessage } = createTestDirectory();
const DECODE = ['decode', '--model', getExamplePath('weather.json')];
const random = createRandomSource(1);
const text = createArray(40_000, () => `${random.pickElement(weather.symbols)}\n`).join('');

describe('--out', () => {
  const expectedBed = getOutput([...DECODE, '--output', 'bed'], text);
  function decodeToFile(name) {
    getOutput([...DECODE, '--out', name], text);
    return readFileSync(join(directory, name));
  }

  test.each([
    ['states.bed.gz', gunzipSync],
    ['states.bed.zst', zstdDecompressSync],
    ['STATES.BED.ZSTD', zstdDecompressSync],
  ])('%s is compressed as named', (name, decompress) => {
    expect(String(decompress(decodeToFile(name)))).toBe(expectedBed);
  });

  test('.bgz is a series of BGZF blocks that ends with the end-of-file marker', () => {
    const blocks = [];
    for (let bytes = decodeToFile('states.bed.bgz'); bytes.length > 0; ) {
      const blockLength = bytes.readUInt16LE(16) + 1;
      blocks.push(bytes.subarray(0, blockLength));
      bytes = bytes.subarray(blockLength);
    }
    expect(blocks.length).toBeGreaterThan(2);
    expect(blocks.map((block) => gunzipSync(block)).join('')).toBe(expectedBed);
    expect(blocks.at(-1).toString('hex')).toBe('1f8b08040000000000ff0600424302001b0003000000000000000000');
  });

  test.each(['states.bed.xz', 'states.bed.bz2'])('%s is rejected', (name) => {
    expect(getErrorMessage([...DECODE, '--out', name], 'walk')).toContain('Use .gz, .bgz or .zst');
    expect(existsSync(join(directory, name))).toBe(false);
  });
});

test('a zstd file has the format and the id of its name without .zst', () => {
  const file = writeFile('days.csv.zst', zstdCompressSync('day,activity\n1,walk\n'));
  expect(getOutput([...DECODE, file, '-c', 'activity', '-o', 'bed'])).toBe('days\t0\t1\tSunny\n');
});

describe.each([
  ['gzip', gzipSync],
  ['zstd', zstdCompressSync],
])('%s input', (format, compress) => {
  /** Decompresses `bytes`, delivered in chunks of random length. */
  async function decompressInChunks(bytes, random) {
    async function* readChunks() {
      for (let start = 0, end = 0; start < bytes.length; start = end) {
        end += 1 + random.nextInt(random.pickElement([2, 5000, 100_000]));
        yield bytes.subarray(start, end);
      }
    }
    const result = { text: '' };
    try {
      for await (const chunk of decompressBytes(readChunks())) result.text += chunk;
    } catch (error) {
      result.error = error.message;
    }
    return result;
  }
  const compressed = compress(text);

  test('is read whole if it is several concatenated streams', () =>
    runPropertyTest(10, async (random) => {
      const bytes = Buffer.concat([compress('clean\n'), compress(''), compressed, compress('walk\n')]);
      expect(await decompressInChunks(bytes, random)).toEqual({ text: `clean\n${text}walk\n` });
    }));

  test('that is truncated gives the same text in any chunking, and then an error', async () => {
    const bytes = compressed.subarray(0, -100);
    const expected = await decompressInChunks(bytes, createRandomSource(1));
    expect(expected.error).toContain(`the ${format} data is corrupt`);
    expect(expected.text.length).toBeGreaterThan(text.length / 2);
    expect(text.startsWith(expected.text)).toBe(true);
    await runPropertyTest(10, async (random) =>
      expect(await decompressInChunks(bytes, random)).toEqual(expected),
    );
  });

  test('that is followed by other data is rejected', () =>
    runPropertyTest(10, async (random) => {
      const { error } = await decompressInChunks(Buffer.concat([compressed, Buffer.from('walk\n')]), random);
      expect(error).toContain(`the ${format} data is corrupt`);
    }));
});

test("pzstd's skippable frames are skipped", () => {
  const skippableFrame = Buffer.from('502a4d180400000012000000', 'hex');
  const input = Buffer.concat(['walk ', 'clean'].flatMap((part) => [skippableFrame, zstdCompressSync(part)]));
  expect(getOutput(DECODE, input)).toBe('Sunny\nRainy\n');
});
