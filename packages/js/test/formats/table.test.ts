import { describe, expect, test } from 'vitest';
import {
  ACTIVITY_SCHEMA,
  createUnnamedSequence,
  parseTable,
  SCALAR_SCHEMA,
  SCORE_SCHEMA,
  VECTOR_SCHEMA,
} from '../support/readers.js';

describe('a table', () => {
  const flow = { column: ['flow'] };

  test.each([
    'year,flow\n1,3.5\n2,\n3,1200\n',
    '\ufeffyear,flow\r\n1,3.5\r\n2,NA\r\n3,1200\r\n\r\n,\r\n',
    'year,flow\r1,3.5\r2,NaN\r3,1.2e3',
    'Flow, by year\n\nYear; Flow\n1;3,5\n2;\n3;1.200\n',
    'sep=;\nyear;flow;\n1;3,5;\n\n2;n/a;\n3;1 200;\n',
    'year\tflow\tnote\n1\t3.5\t"two\nlines"\n2\t\tx\n3\t1,200\t\n',
    '"year","flow"\n"1","3,5"\n"2",""\n"3","1200"\n',
    'flow\n3,5\nNA\n1200\n\n\n',
  ])('%j has the same column', async (content) => {
    expect(await parseTable(content, SCALAR_SCHEMA, flow)).toEqual(createUnnamedSequence(3.5, NaN, 1200));
  });

  test.each([
    'a,b\n1,2.5\n,\n3,4\n',
    'Title,\n,\na,b\n1,2.5\nNA,NA\n3,4\n\n',
    '# made by x\n1;2,5\n;\n3;4\n',
    'Title\na\tb\n1\t2.5\n\t\n3\t4\n',
  ])('%j needs no --column', async (content) =>
    expect(await parseTable(content, VECTOR_SCHEMA)).toEqual(createUnnamedSequence(1, 2.5, NaN, NaN, 3, 4)),
  );

  test('is read by the names that are given or remembered, in their order', async () => {
    for (const [schema, options] of [
      [VECTOR_SCHEMA, { column: ['b,a'] }],
      [VECTOR_SCHEMA, { column: ['b', 'a'] }],
      [{ ...VECTOR_SCHEMA, columnNames: ['b', 'a'] }, {}],
    ]) {
      expect(await parseTable('a,x,b\n1,2,3\n', schema, options)).toEqual(createUnnamedSequence(3, 1));
    }
    expect(await parseTable('n;flow, m³\n1;2\n', SCALAR_SCHEMA, { column: ['flow, m³'] })).toEqual(
      createUnnamedSequence(2),
    );
  });

  test('has no header in a row of data that happens to hold the name of a column', async () => {
    expect(await parseTable('2001,7\n2002,2\n2003,9\n', SCALAR_SCHEMA, { column: ['2'] })).toEqual(
      createUnnamedSequence(7, 2, 9),
    );
    expect(await parseTable('walk\nshop\nclean\n', { ...ACTIVITY_SCHEMA, columnNames: ['shop'] })).toEqual(
      createUnnamedSequence('walk', 'shop', 'clean'),
    );
  });

  test('keeps missing steps at either end, where the file or an option shows that they are steps', async () => {
    expect(await parseTable('x\n""\n1\n""\n', SCALAR_SCHEMA)).toEqual(createUnnamedSequence(NaN, 1, NaN));
    expect(await parseTable(',\n1,2\n', VECTOR_SCHEMA, { header: false })).toEqual(
      createUnnamedSequence(NaN, NaN, 1, 2),
    );
    expect(await parseTable('x\n\nNA\n1\n\n', SCALAR_SCHEMA, { blankLines: 'missing' })).toEqual(
      createUnnamedSequence(NaN, NaN, 1, NaN),
    );
  });

  test.each([
    [
      '2024-01-01,1000,\n2024-01-02,990,\n2024-01-03,1,ok\n',
      SCALAR_SCHEMA,
      { column: ['2'] },
      [1000, 990, 1],
    ],
    ['2024-01-01,\n2024-01-02,\n2024-01-03,1000\n', SCALAR_SCHEMA, { column: ['2'] }, [NaN, NaN, 1000]],
    ['Mon,\nTue,\nWed,1000\n', SCALAR_SCHEMA, { column: ['2'] }, [NaN, NaN, 1000]],
    [',\n0,10\n10,0\n', VECTOR_SCHEMA, {}, [NaN, NaN, 0, 10, 10, 0]],
    ['\n1000\n1\n', SCALAR_SCHEMA, { blankLines: 'missing' }, [NaN, 1000, 1]],
    [',x\n0,1.5\n1,2.5\n2,1000\n', SCALAR_SCHEMA, {}, [1.5, 2.5, 1000]],
    ['"","x"\n"1",1.5\n"2",2\n"3",5\n', SCALAR_SCHEMA, {}, [1.5, 2, 5]],
    ['"step"\t"depth"\n"1"\t-0.8\t49.9\n"2"\t0.3\t51.6\n', SCALAR_SCHEMA, { column: ['step'] }, [-0.8, 0.3]],
    ['"a" "b c"\n"1" 7 8\n"2" 5 6\n', VECTOR_SCHEMA, {}, [7, 8, 5, 6]],
    ['# x y\n  1  2\n 30  4\n', VECTOR_SCHEMA, { column: ['y,x'] }, [2, 1, 4, 30]],
    ['x,note\n1.5,"\nhello\n"\n5.5,b\n', SCALAR_SCHEMA, { column: ['x'] }, [1.5, 5.5]],
    ['x,note\n\n,ok\n3,\n', SCALAR_SCHEMA, { column: ['x'] }, [NaN, 3]],
    ['Daily readings\nx\n1\n2\n', SCALAR_SCHEMA, {}, [1, 2]],
    ['Readings\n\nx\n1\n2\n', SCALAR_SCHEMA, {}, [1, 2]],
    ['sep=;\nx\n1\n2\n', SCALAR_SCHEMA, {}, [1, 2]],
    ['Flow\nyear,flow\n1,2\n', SCALAR_SCHEMA, flow, [2]],
    ['Price,flow\n"Ticker,ABC\nDate,\n0,1.5\n', SCALAR_SCHEMA, { ...flow, skipLines: [[2, 3]] }, [1.5]],
    ['B,A\n0.9,0.1\nNA,NA\n', SCORE_SCHEMA, {}, [0.1, 0.9, 1, 1]],
    ['# B,A\n0.9,0.1\n', SCORE_SCHEMA, {}, [0.1, 0.9]],
    ['rating,flow\naverage,1\ngood,2\naverage,3\n', SCALAR_SCHEMA, flow, [1, 2, 3]],
    ['Serial,1234\nday,flow,mass\n1,2,3\n4,5,6\n', SCALAR_SCHEMA, flow, [2, 5]],
    ['word,note\nwalk,ok\nshop,5\n', {}, { column: ['word'] }, ['walk', 'shop']],
    ['w\nNA\nEU\n', {}, { keepNa: true }, ['NA', 'EU']],
  ])('%j has every step and no other', async (content, schema, options, steps) => {
    expect(await parseTable(content, schema, options)).toEqual(createUnnamedSequence(...steps));
  });

  test("takes NumPy's header, and one column of decimal commas", async () => {
    expect(await parseTable('# x,y\n1,2\n', VECTOR_SCHEMA, { column: ['x,y'] })).toEqual(
      createUnnamedSequence(1, 2),
    );
    expect(await parseTable('x\n1,5\n2,5\n', SCALAR_SCHEMA, { decimal: ',' })).toEqual(
      createUnnamedSequence(1.5, 2.5),
    );
  });

  test('splits by group or at blank lines', async () => {
    expect(await parseTable('id,x\na,1\na,2\nb,3\n', SCALAR_SCHEMA, { group: 'id' })).toEqual([
      ['a', 1, 2],
      ['b', 3],
    ]);
    expect(await parseTable('x\n1\n\n\n2\n', SCALAR_SCHEMA, { blankLines: 'split' })).toEqual([
      ['2', 1],
      ['5', 2],
    ]);
    expect(await parseTable('x\n1\n\n2\n', SCALAR_SCHEMA, { blankLines: 'missing' })).toEqual(
      createUnnamedSequence(1, NaN, 2),
    );
  });

  test('of symbols ignores letter case', async () => {
    expect(await parseTable('activity\nWalk\nNA\n shop\n', ACTIVITY_SCHEMA)).toEqual(
      createUnnamedSequence('walk', null, 'shop'),
    );
    expect(await parseTable('walk\nshop\n', ACTIVITY_SCHEMA)).toEqual(createUnnamedSequence('walk', 'shop'));
    expect(await parseTable('word\nwalk\nWalk\nnone\n', { ...ACTIVITY_SCHEMA, isStrict: false })).toEqual(
      createUnnamedSequence('walk', 'walk', 'none'),
    );
  });

  test('may be in another encoding, if that is named', async () => {
    const content = Buffer.from('\ufeffdébit\n7\n', 'utf16le');
    expect(await parseTable(content, SCALAR_SCHEMA)).toMatch(/--encoding/);
    expect(await parseTable(content, SCALAR_SCHEMA, { encoding: 'utf-16le', column: ['débit'] })).toEqual(
      createUnnamedSequence(7),
    );
  });

  test.each([
    ['year,flow\n1,2\n', SCALAR_SCHEMA, {}, /^line 1: .*The columns are "year", "flow".*--column flow/],
    ['year,flow\n1,2\n', SCALAR_SCHEMA, { column: ['flo'] }, /no column is named "flo"/],
    ['flow,flow\n1,2\n', SCALAR_SCHEMA, flow, /more than one column/],
    ['flow\n1\n\n2\n', SCALAR_SCHEMA, {}, /^line 3: .*blank line/],
    ['n,flow\n"a\nb",1\nc,oops\n', SCALAR_SCHEMA, flow, /^line 4: "oops" is not a number/],
    ['11x20\n1160\n', SCALAR_SCHEMA, {}, /^line 1: "11x20"/],
    ['year,flow\n1,3,5\n', SCALAR_SCHEMA, flow, /^line 2: the table has 2 columns, but this row has 3/],
    ['year;flow\n1;1.120\n', SCALAR_SCHEMA, flow, /^line 2: .*--decimal/],
    ['year;flow\n1;1,5\n2;2.5\n', SCALAR_SCHEMA, flow, /^line 3: .*"," as its decimal mark/],
    ['year,flow\n1,2\n"3,4\n5,6\n', SCALAR_SCHEMA, flow, /^line 3: a quote is opened/],
    ['year,flow\n1,2\nTotal,2\n', SCALAR_SCHEMA, flow, /^line 3: .*summary/],
    ['0\n1.5\n', SCALAR_SCHEMA, {}, /--no-header.*--header/],
    [',0\n0,1.5\n', SCALAR_SCHEMA, { column: ['2'] }, /--no-header.*--header/],
    ['walk\nshop\nwalk\n', {}, {}, /--no-header.*--header/],
    ['#DIV/0!\n1\n', SCALAR_SCHEMA, {}, /^line 1: "#DIV/],
    ['word\ttag\n"\tP\nwalk\tV\n"\tP\n', ACTIVITY_SCHEMA, { column: ['word'] }, /^line 2: .*--no-quotes/],
    ['word\n"\nwalk\n"\n', ACTIVITY_SCHEMA, {}, /^line 2: .*--no-quotes/],
    ['0,1\n5,6\n', VECTOR_SCHEMA, {}, /--no-header.*--header/],
    ['a,b\n1.5,2\n,\n0.5,3\n', SCALAR_SCHEMA, { column: ['b'] }, /^line 3: .*--blank-lines/],
    ['\n1000\n1\n', SCALAR_SCHEMA, {}, /^line 1: .*--blank-lines/],
    ['<5\n1000\n1\n', SCALAR_SCHEMA, {}, /^line 1: "<5" is not a number/],
    ['x\nND\n1\n', SCALAR_SCHEMA, {}, /^line 2: .*--skip-lines 2-2/],
    ['ND,5\n1,6\n2,7\n', SCALAR_SCHEMA, { column: ['2'] }, /^line 1: .*--no-header.*--header/],
    ['1,2\nyear,flow\n3,4\n', SCALAR_SCHEMA, flow, /no column is named "flow"/],
    ['day,flow,mass\ns,,kg\n1,2,3\n', SCALAR_SCHEMA, flow, /^line 2: .*--skip-lines 2-2/],
    ['Price,flow\nTicker,ABC\nDate,\n0,1.5\n', SCALAR_SCHEMA, flow, /^line 3: .*--skip-lines 2-3/],
    ['n,word\n1,walk\nn,word\n', {}, { column: ['word'] }, /^line 3: the header is repeated/],
    ['n,flow\n1,NA\nn,flow\n2,5\n', SCALAR_SCHEMA, flow, /^line 3: the header is repeated/],
    ['weir,walk\nmill,shop\n', {}, { column: ['2'] }, /^line 1: .*--no-header.*--header/],
    ['rt,answer\n0.8,miss\n', VECTOR_SCHEMA, { column: ['rt,answer'] }, /^line 2.*: "miss" is not a number/],
    [',x\n0,1.5\n1,2.5\n', VECTOR_SCHEMA, {}, /a step has 2 values, but 1 column/],
    ['"","x"\n"1",1.5\n"2",2\n', VECTOR_SCHEMA, {}, /a step has 2 values, but 1 column/],
    ['Report,\n,\n0,10\n', VECTOR_SCHEMA, {}, /^line 1: .*--skip-lines 1-2/],
    ['a,1\nb,2,3\nc,4,5\n', SCALAR_SCHEMA, { column: ['2'] }, /^line 1: .*--skip-lines 1-1/],
    ['id,x\na,1\na,2\nTotal,3\n', SCALAR_SCHEMA, { group: 'id' }, /^line 4: .*summary/],
    ['B,C\n1,2\n', SCORE_SCHEMA, {}, /no column is named "A"/],
    ['id,x\na,1\nb,2\na,3\n', SCALAR_SCHEMA, { group: 'id' }, /^line 4: the rows of "a" are not consecutive/],
    ['a,b\n-1,\n', { ...VECTOR_SCHEMA, kind: 'scores' }, {}, /^line 2: score 2/],
  ])('%j is rejected with its cause', async (content, schema, options, message) => {
    expect(await parseTable(content, schema, options)).toMatch(message);
  });
});
