// Standard output must not depend on how the input is split into chunks, even if one line is invalid.
import { expect, onTestFinished, test, vi } from 'vitest';
import { runDecode } from '../../src/cli/commands/decode.js';
import { UserError } from '../../src/cli/errors.js';
import { createTestDirectory } from '../support/cli.js';
import { createArray, runPropertyTest } from '../support/models.js';

const source = vi.hoisted(() => ({ chunks: [] }));
vi.mock('../../src/cli/input/source.js', () => ({
  getFileSize: () => 0,
  async *readBytes() {
    yield* source.chunks;
  },
}));

const { directory, writeFile } = createTestDirectory();
// Each observation identifies its state, so that the valid steps decide all of their states.
const writeModel = (name, emissionFields) =>
  `${directory}/${writeFile(name, {
    start: [0.5, 0.5],
    transition: [
      [0.6, 0.4],
      [0.3, 0.7],
    ],
    ...emissionFields,
  })}`;
const SYMBOL_MODEL = writeModel('symbols.json', {
  symbols: ['A', 'C'],
  emission: [
    [1, 0],
    [0, 1],
  ],
});
const NUMBER_MODEL = writeModel('numbers.json', { emission: { type: 'bernoulli', probabilities: [0, 1] } });
const INVALID_UTF8 = '\xff';

function createNpyHeader(stepCount) {
  const header = `{'descr': '|u1', 'fortran_order': False, 'shape': (${stepCount},), }\n`;
  return `\x93NUMPY\x01\0${String.fromCharCode(header.length)}\0${header}`;
}

const CASES = [
  {
    format: 'fasta',
    model: SYMBOL_MODEL,
    header: '>a\n',
    formatStep: (state) => 'AC'[state],
    invalidLines: ['!', INVALID_UTF8],
  },
  {
    format: 'chars',
    model: SYMBOL_MODEL,
    formatStep: (state) => 'AC'[state],
    invalidLines: ['G', INVALID_UTF8],
  },
  {
    format: 'tokens',
    model: SYMBOL_MODEL,
    formatStep: (state) => 'AC'[state],
    invalidLines: ['G', INVALID_UTF8],
  },
  { format: 'tokens', formatStep: String, invalidLines: ['x', '7', INVALID_UTF8] },
  { format: 'jsonl', formatStep: String, invalidLines: ['{]', '[0]', '7', INVALID_UTF8] },
  { format: 'csv', header: 'wet\n', formatStep: String, invalidLines: ['x', '7', '"1"x', INVALID_UTF8] },
  {
    format: 'csv',
    column: ['wet'],
    header: 'Weir\n\nday,wet,note\n',
    formatStep: (state, step) => `${step},${state},${step % 5 === 4 ? '"a,\nb"' : ''}`,
    invalidLines: ['999,x,', '999,7,', '999,1,,more', '999;1', '999,1,"a"b"', 'day,wet,note', INVALID_UTF8],
  },
  {
    format: 'bedgraph',
    header: 'track\n',
    formatStep: (state, step) => `c\t${10 * step}\t${10 * step + 10}\t${state}`,
    invalidLines: ['c\tx\t5\t1', 'c\t0\t10\t1', 'd\t0\t10\tx', 'd\t0\t10\t7', 'd\t0\t10', INVALID_UTF8],
  },
  {
    format: 'npy',
    header: createNpyHeader,
    formatStep: (state) => String.fromCharCode(state),
    invalidLines: ['\x07'],
    lineEndings: [''],
  },
];

async function decodeChunks(chunks, options) {
  source.chunks = chunks;
  let output = '';
  const write = vi.spyOn(process.stdout, 'write').mockImplementation((text, onWritten) => {
    output += text;
    onWritten?.();
    return true;
  });
  const error = await runDecode(['input'], { engine: 'auto', ...options }).catch((caught) => caught);
  write.mockRestore();
  expect(error).toBeInstanceOf(UserError);
  return output;
}

function splitRandomly(bytes, { nextInt, pickElement }) {
  const maxLength = pickElement([1, 8, 200]);
  const chunks = [];
  for (let offset = 0; offset < bytes.length; offset += chunks.at(-1).length)
    chunks.push(bytes.subarray(offset, offset + 1 + nextInt(maxLength)));
  return chunks;
}

test.each(CASES)('$format has the same output in any chunking (case %#)', (testCase) => {
  const { format, column, model = NUMBER_MODEL, header = '', formatStep, invalidLines } = testCase;
  // Each run adds a listener to standard output.
  const maxListeners = process.stdout.getMaxListeners();
  process.stdout.setMaxListeners(0);
  onTestFinished(() => void process.stdout.setMaxListeners(maxListeners));

  return runPropertyTest(25, async (random) => {
    const { nextInt, pickElement } = random;
    const states = createArray(pickElement([4, 12, 230]), () => nextInt(2));
    const validCount = 1 + nextInt(states.length - 1);
    const lines = states.map((state, step) =>
      step === validCount ? pickElement(invalidLines) : formatStep(state, step),
    );
    const lineEnding = pickElement(testCase.lineEndings ?? ['\n', '\r\n']);
    const text =
      (typeof header === 'string' ? header : header(lines.length)) + lines.join(lineEnding) + lineEnding;
    const bytes = Buffer.from(text, 'latin1');
    const options = {
      format,
      column,
      model,
      ...pickElement([{}, { filter: true }, { maxLag: 3 }, { output: 'csv' }, { output: 'bed' }]),
    };

    const expected = await decodeChunks([bytes], options);
    const description = JSON.stringify({ text, options });
    expect(await decodeChunks(splitRandomly(bytes, random), options), description).toBe(expected);
    if (!options.output)
      expect(expected.match(/^\d/gm)?.map(Number), description).toEqual(states.slice(0, validCount));
  });
});
