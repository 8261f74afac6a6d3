import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { expectTexts, navigateBack } from '../support/browsers.js';
import { writeTemporaryFile } from '../support/files.js';
import {
  downloadBed,
  expectBestPath,
  GC_CONTENT,
  loadFile,
  runCliForBed,
  typeModel,
  typeObservations,
  usePlayground,
  WEATHER,
  waitUntilIdle,
} from './page.js';

const openPage = usePlayground();
const getErrorText = (page) => page.textContent('#observations-error');

describe('typed text', () => {
  const urns = WEATHER.replaceAll('walk', '红').replaceAll('shop', '白').replaceAll('clean', '黑');
  const spaced = WEATHER.replaceAll('shop', 'go shopping');

  test.each([
    ['Walk, Shop, Clean', WEATHER, ['walk', 'shop', 'clean']],
    ['clean, NA walk', WEATHER, ['clean', 'NA', 'walk']],
    ['红，白，红', urns, ['红', '白', '红']],
    ['红白红', urns, ['红', '白', '红']],
    ['acgtNN', GC_CONTENT, [...'ACGTNN']],
    ['acgtNN', GC_CONTENT.replace('{', '{ "unknown": "missing",'), [...'ACGTNN']],
    ['a c g t N', GC_CONTENT, [...'ACGTN']],
    ['A NA c', GC_CONTENT, ['A', 'NA', 'C']],
    ['>rna\nACGU', GC_CONTENT, [...'ACGT']],
    ['walk go shopping, Go Shopping', spaced, ['walk', 'go shopping', 'go shopping']],
  ])('%j is read', async (text, model, steps) => {
    const page = await openPage();
    await typeModel(page, model);
    await typeObservations(page, text);
    expect(await getErrorText(page)).toBe('');
    await expectTexts(page, '.observation span').toEqual(steps);
  });

  const createGaussianModel = () => ({
    ...JSON.parse(WEATHER),
    emission: { type: 'gaussian', means: [20, 60], variances: [9, 9] },
  });

  test('may be rows of a number and a label', async () => {
    const page = await openPage();
    const model = createGaussianModel();
    const labels = { type: 'categorical', symbols: ['wet', 'dry'], probabilities: [0.9, 0.1, 0.2, 0.8] };
    const factors = [model.emission, labels];
    await typeModel(page, JSON.stringify({ ...model, emission: { type: 'independent', factors } }));
    await typeObservations(page, '21 Wet\n58 NA\n61 dry');
    expect(await getErrorText(page)).toBe('');
    await expectTexts(page, '.observation span').toEqual(['21, wet', '58, NA', '61, dry']);
  });

  test('is a list of steps, whatever its lines and commas', async () => {
    const page = await openPage();
    const diceModel = WEATHER.replaceAll('walk', '1').replaceAll('shop', '2').replaceAll('clean', '6');
    for (const [model, text, steps] of [
      [WEATHER, 'walk\n\nshop\nclean\n', 'walk shop clean'],
      [{ ...JSON.parse(WEATHER), unknown: 'missing' }, 'walk, shop,clean', 'walk shop clean'],
      [diceModel, '1, 2, 2\n6, 6, 6\n', '1 2 2 6 6 6'],
      [diceModel, '1 2\n\n6 6\n2 1\n', '1 2 6 6 2 1'],
      [createGaussianModel(), '21,58', '21 58'],
      [createGaussianModel(), '21,58,60\n61,62', '21 58 60 61 62'],
      [createGaussianModel(), '21.5 58\n\n20 60\n', '21.5 58 20 60'],
    ]) {
      await typeModel(page, model);
      await typeObservations(page, text);
      expect(await getErrorText(page)).toBe('');
      await expectTexts(page, '.observation span').toEqual(steps.split(' '));
    }
  });

  test('with commas that could be decimal marks offers both readings', async () => {
    const page = await openPage();
    await typeModel(page, createGaussianModel());
    for (const [label, steps] of [
      ['Commas separate steps', ['21', '5', '58', '25']],
      ['Commas are decimal marks', ['21.5', '58.25']],
    ]) {
      for (const separator of [' ', ';']) {
        await typeObservations(page, `21,5${separator}58,25`);
        expect(await getErrorText(page)).toContain('The comma in "21,5" could be');
        await page.click(`text=${label}`);
        await waitUntilIdle(page);
        await expectTexts(page, '.observation span').toEqual(steps);
      }
    }
  });

  test('reports unlisted symbols, and is rejected if no symbol is listed', async () => {
    const page = await openPage();
    await typeModel(page, { ...JSON.parse(WEATHER), unknown: 'missing' });
    await typeObservations(page, 'walk swim shop');
    expect(await page.textContent('#notes')).toMatch(/1 of 3 symbols .*"swim"/);
    await typeObservations(page, 'swim run');
    expect(await getErrorText(page)).toContain('every step would be missing');
  });

  test('an error counts steps from 1, and a chosen format is obeyed', async () => {
    const page = await openPage();
    await typeObservations(page, 'walk swim');
    expect(await getErrorText(page)).toMatch(/^Step 2: "swim"/);
    expect(await page.isDisabled('#download')).toBe(true);
    await page.selectOption('#format', 'jsonl');
    await typeObservations(page, '"clean"\n"clean"');
    await expectBestPath(page).toBe('Rainy, Rainy');
  });
});

describe('a file', () => {
  const fasta = `>chrA first\r\n${'at'.repeat(50)}NN\r\n${'GC'.repeat(200)}\r\n>empty\r\n><b>\r\nATA`;

  /** A gzip member whose extra field has its length, as bgzip writes it. */
  function createBgzfBlock(text) {
    const rest = gzipSync(text).subarray(10);
    const header = Buffer.from('1f8b08040000000000ff0600424302000000', 'hex');
    header.writeUInt16LE(header.length + rest.length - 1, 16);
    return Buffer.concat([header, rest]);
  }

  test.each([
    ['plain.fa', Buffer.from(fasta)],
    ['compressed.fa.gz', gzipSync(fasta)],
    ['blocks.fa.bgz', Buffer.concat([fasta.slice(0, 90), fasta.slice(90), ''].map(createBgzfBlock))],
  ])('%s shows each record by name', async (name, content) => {
    const page = await openPage();
    await page.selectOption('#example', 'lambda');
    const path = writeTemporaryFile(name, content);
    await loadFile(page, path);
    await expectTexts(page, '#record option').toEqual(['chrA', 'empty', '<b>']);
    await expectTexts(page, '#segments tbody td:first-child').toEqual(['AT-rich', 'GC-rich']);
    await page.selectOption('#record', '<b>');
    await expectBestPath(page).toBe('AT-rich, AT-rich, AT-rich');
    expect(await downloadBed(page)).toBe(runCliForBed(GC_CONTENT, path));
  });

  test('is rejected if it is corrupt or exceeds the limit after decompression', async () => {
    const page = await openPage();
    await page.selectOption('#example', 'lambda');
    await loadFile(page, writeTemporaryFile('cut.fa.gz', gzipSync(fasta).subarray(0, -6)));
    expect(await getErrorText(page)).toContain('gzip data is corrupt');
    await loadFile(page, writeTemporaryFile('large.fa.gz', gzipSync(`>a\n${'A'.repeat(21e6)}`)));
    expect(await getErrorText(page)).toContain('up to 20 MB');
  });

  test('may be dropped, even on the editor', async () => {
    const page = await openPage();
    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(['clean clean'], 'dropped.txt'));
      return transfer;
    });
    await page.dispatchEvent('.cm-content', 'drop', { dataTransfer });
    await expectBestPath(page).toBe('Rainy, Rainy');
    await expectTexts(page, '.cm-content').toEqual([expect.not.stringContaining('clean clean')]);
  });

  test('of JSON that is dropped on the editor is the model, until Back', async () => {
    const page = await openPage();
    const dataTransfer = await page.evaluateHandle(
      (model) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([model], 'model.json'));
        return transfer;
      },
      `\ufeff${WEATHER.replaceAll('Rainy', 'Wet').replaceAll('\n', '\r\n')}`,
    );
    await page.dispatchEvent('.cm-content', 'drop', { dataTransfer });
    await expectBestPath(page).toBe('Sunny, Wet, Wet');
    await navigateBack(page);
    await expectBestPath(page).toBe('Sunny, Rainy, Rainy');
  });

  test('that holds a model replaces the model and keeps the typed observations', async () => {
    const page = await openPage();
    await typeObservations(page, 'clean walk');
    for (const [input, name, label] of [
      ['#file', 'model.json', 'Wet'],
      ['#file', 'model.txt', 'Damp'],
      ['#model-file', 'model', 'Gray'],
    ]) {
      await page.setInputFiles(input, writeTemporaryFile(name, WEATHER.replaceAll('Rainy', label)));
      await expectBestPath(page).toBe(`${label}, Sunny`);
    }
    await loadFile(page, writeTemporaryFile('invalid.json', WEATHER.replace('0.7,', '0.7')));
    expect(await page.textContent('#model-diagnostics')).toContain('A comma is missing');
    expect(await page.inputValue('#observations')).toBe('clean walk');
  });

  test('of JSON observations is not read as a model', async () => {
    const page = await openPage();
    await loadFile(page, writeTemporaryFile('days.json', '["clean", "clean"]'));
    await expectBestPath(page).toBe('Rainy, Rainy');
  });

  test.each([
    ['words, by the button', WEATHER, (page) => page.click('text=Use the GC content model')],
    ['words, by the menu', WEATHER, (page) => page.selectOption('#example', 'lambda')],
    [
      'other letters',
      { start: [1], transition: [[1]], emission: [{ H: 0.5, T: 0.5 }] },
      (page) => page.click('text=Use the GC content model'),
    ],
  ])('of FASTA gets a DNA model in place of one of %s', async (_, model, acceptOffer) => {
    const page = await openPage();
    await typeModel(page, model);
    await loadFile(page, writeTemporaryFile('gene.fa', '>gene\nATA\n'));
    await acceptOffer(page);
    await expectBestPath(page).toBe('AT-rich, AT-rich, AT-rich');
    expect(await page.textContent('#file-name')).toBe('gene.fa');
  });

  test('of intervals gives BED in its own coordinates', async () => {
    const emission = { type: 'gaussian', means: [0, 5], variances: [1, 1] };
    const model = JSON.stringify({ ...JSON.parse(WEATHER), emission });
    const path = writeTemporaryFile(
      'depth.bedgraph',
      'c1\t100\t200\t0\nc1\t200\t300\t1\nc1\t400\t500\t0\nc2\t7\t9\t5\n',
    );
    const page = await openPage();
    await typeModel(page, model);
    await loadFile(page, path);
    const bed = await downloadBed(page);
    expect(bed).toMatch(/^c1\t100\t300\tRainy/);
    expect(bed).toBe(runCliForBed(model, path));
  });
});
