// Follows every remedy of every reader's errors, and compares the steps that result with the expected ones.
import { expect, test } from 'vitest';
import { ACTIVITY_SCHEMA, DNA_SCHEMA, readInput, SCALAR_SCHEMA, VECTOR_SCHEMA } from '../support/readers.js';

const LEVEL = { column: ['level'] };
const LIST_OPTIONS = ['column', 'missing', 'skipLines'];
const PHRASES = { ...ACTIVITY_SCHEMA, symbols: ['light', 'rain', 'light rain'] };

function applyRemedy({ option, action, value }, schema, options) {
  if (option === 'dimensions') return [{ ...schema, dimensions: value }, options];
  if (action === 'remove') return [schema, { ...options, [option]: undefined }];
  return [
    schema,
    { ...options, [option]: LIST_OPTIONS.includes(option) ? [...(options[option] ?? []), value] : value },
  ];
}

// The last item maps each remedy to the values that it gives. `null` marks one whose condition does not hold.
test.each([
  ['a.csv', 'year,flow\n2001,5\n2002,3\n', SCALAR_SCHEMA, {}, { 'column flow': [5, 3] }],
  ['a.csv', 'a,b,c\n4,5,6\n1,2,3\n', VECTOR_SCHEMA, {}, { 'column a,b': [4, 5, 1, 2] }],
  ['a.csv', 'x,x\n4,5\n1,2\n', SCALAR_SCHEMA, {}, { 'column 1': [4, 1], 'column 2': [5, 2] }],
  [
    'a.csv',
    'day,flow\n2025-01-01,5\n',
    { ...SCALAR_SCHEMA, columnNames: ['level'] },
    {},
    { 'column flow': [5] },
  ],
  [
    'a.csv',
    'a,b\nyes,0\nno,1\n',
    { kind: 'numbers', valueTypes: [{ kind: 'binary' }] },
    {},
    { 'column a': [1, 0], 'column b': [0, 1], 'column a,b': [1, 0, 0, 1] },
  ],
  [
    'a.txt',
    '5 2\n3 4\n',
    SCALAR_SCHEMA,
    {},
    { 'column 1': [5, 3], 'column 2': [2, 4], 'format tokens': [5, 2, 3, 4] },
  ],
  [
    'a.csv',
    'Dauer\n3,6\n1,8\n',
    SCALAR_SCHEMA,
    {},
    { 'column 1': [3, 1], 'column 2': [6, 8], 'decimal ,': [3.6, 1.8] },
  ],
  [
    'a.tsv',
    'chr\tstart\tend\tx\nchr1\t0\t5\t7\nchr1\t5\t10\t6\n',
    SCALAR_SCHEMA,
    {},
    { 'format bedgraph': [7, 6] },
  ],
  [
    'a.csv',
    '0,1\n5,6\n',
    VECTOR_SCHEMA,
    {},
    { 'header false': [0, 1, 5, 6], 'header true': [5, 6], 'skipLines 1,1': [5, 6] },
  ],
  ['a.csv', 'n,level\n1,2\n2,ND\n3,ND\n4,5\n', SCALAR_SCHEMA, LEVEL, { 'missing ND': [2, NaN, NaN, 5] }],
  ['a.csv', 'n,level\n1,ND\n2,ND\n3,5\n', SCALAR_SCHEMA, LEVEL, { 'missing ND': [NaN, NaN, 5] }],
  ['a.csv', 'level\nND\nND\n5\n', SCALAR_SCHEMA, {}, { 'missing ND': [NaN, NaN, 5] }],
  ['a.csv', 'level\n5\n#DIV/0!\n', SCALAR_SCHEMA, {}, { 'missing #DIV/0!': [5, NaN] }],
  ['a.csv', 'x,level\ns,kg\n5,2\n1,3\n', SCALAR_SCHEMA, LEVEL, { 'skipLines 2,2': [2, 3] }],
  ['a.csv', 'n;level\n1;1.120\n', SCALAR_SCHEMA, LEVEL, { 'decimal .': [1.12], 'decimal ,': [1120] }],
  [
    'a.csv',
    'level\n1\n\n2\n',
    SCALAR_SCHEMA,
    {},
    { 'blankLines missing': [1, NaN, 2], 'blankLines split': [1, 2], 'blankLines skip': [1, 2] },
  ],
  ['a.csv', 'n,level\n1,2\nn,level\n2,3\n', SCALAR_SCHEMA, LEVEL, { 'skipLines 3,3': [2, 3] }],
  [
    'a.csv',
    'n,level\n1,2\n2,2\n3,2\nSubtotal,6\n4,3\n',
    SCALAR_SCHEMA,
    LEVEL,
    { 'index false': [2, 2, 2, 6, 3], 'skipLines 5,5': [2, 2, 2, 3] },
  ],
  [
    'a.csv',
    'id,level\na,1\nb,2\nTotal,3\n',
    SCALAR_SCHEMA,
    LEVEL,
    { 'skipLines 4,4': [1, 2], 'index false': [1, 2, 3] },
  ],
  [
    'a.csv',
    'day,level\n2025-01-03,3\n2025-01-02,2\n2025-01-01,1\n',
    SCALAR_SCHEMA,
    {},
    { 'reverse true': [1, 2, 3], 'index false': [3, 2, 1] },
  ],
  [
    'a.csv',
    'word\n"\nwalk\n"\n',
    { kind: 'symbols' },
    { column: ['word'] },
    { 'quotes false': ['"', 'walk', '"'] },
  ],
  [
    'a.csv',
    Buffer.from('débit\n7\n', 'latin1'),
    SCALAR_SCHEMA,
    {},
    { 'encoding windows-1252': [7], 'encoding utf-16le': null },
  ],
  [
    'a.csv',
    Buffer.from('\ufeffx\n7\n', 'utf16le'),
    SCALAR_SCHEMA,
    {},
    { 'encoding windows-1252': null, 'encoding utf-16le': [7] },
  ],
  ['a.csv', 'level\n7\n', SCALAR_SCHEMA, { lines: true }, { 'lines undefined': [7], 'format tokens': null }],
  ['a.fa', 'level\n7\n', SCALAR_SCHEMA, LEVEL, { 'column undefined': null, 'format csv': [7] }],
  [
    'a.bg',
    'c\t0\t20\t1\nc\t20\t50\t2\nc\t50\t60\t3\n',
    SCALAR_SCHEMA,
    {},
    { 'binSize row': [1, 2, 3], 'binSize 10': [1, 1, 2, 2, 2, 3] },
  ],
  ['a.bg', 'Depth in 2025\nc 0 5 1\n', SCALAR_SCHEMA, {}, { 'skipLines 1,1': [1] }],
  ['a.bg', 'c\t0\t5\t1\nTotal\t0\t5\t1\n', SCALAR_SCHEMA, {}, { 'skipLines 2,2': [1] }],
  [
    'a.csv',
    'a,b\n-,-\n5,2\n1,3\n',
    VECTOR_SCHEMA,
    {},
    { 'missing -': [NaN, NaN, 5, 2, 1, 3], 'skipLines 2,2': [5, 2, 1, 3] },
  ],
  [
    'a.bg',
    'chr\tstart\tend\tx\nc\t0\t5\t1\n',
    { ...SCALAR_SCHEMA, columnNames: ['y'] },
    {},
    { 'column x': [1] },
  ],
  ['a.txt', 'level\n1\n2\n', SCALAR_SCHEMA, {}, { 'missing level': [NaN, 1, 2], 'format csv': [1, 2] }],
  ['a.txt', '1,5\n', SCALAR_SCHEMA, {}, { 'format csv': null, 'decimal ,': [1.5] }],
  [
    'a.txt',
    '1 2 3\n4 5 6\n7\n',
    SCALAR_SCHEMA,
    {},
    { 'format csv': null, 'format tokens': [1, 2, 3, 4, 5, 6, 7] },
  ],
  ['a.txt', 'a,b c,d\n', {}, {}, { 'format tokens': ['a,b', 'c,d'], 'format csv': null }],
  ['a.txt', 'light rain\nrain\n', PHRASES, {}, { 'format csv': ['light rain', 'rain'] }],
  ['a.txt', '1.2\n', SCALAR_SCHEMA, { format: 'chars' }, { 'missing .': [1, NaN, 2] }],
  ['a.fa', 'ACG\n', DNA_SCHEMA, {}, { 'format chars': ['A', 'C', 'G'] }],
  [
    'a.jsonl',
    '[1,2]\n[3,4]\n',
    {},
    {},
    {
      'dimensions 2': [
        [1, 2],
        [3, 4],
      ],
      'dimensions 1': [1, 2, 3, 4],
    },
  ],
])('each remedy for %s with %j works', async (fileName, content, schema, options, expectedValues) => {
  const { error } = await readInput(fileName, content, schema, options);
  expect(error.message).not.toMatch(/--[a-z]/);
  const formatKey = ({ option, value }) => `${option} ${value}`;
  expect(error.remedies.map(formatKey)).toEqual(Object.keys(expectedValues));
  for (const remedy of error.remedies) {
    const expected = expectedValues[formatKey(remedy)];
    if (!expected) continue;
    const result = await readInput(fileName, content, ...applyRemedy(remedy, schema, options));
    expect(result, formatKey(remedy)).toMatchObject({ values: expected, error: undefined });
  }
});
