import { describe, expect, test } from 'vitest';
import { createHmm, entitySpans, taggingModel } from '../../src/index.js';
import { ENGINES } from '../support/engines.js';
import { createArray, runPropertyTest } from '../support/models.js';

const SCHEMES = [
  [['[PAD]', 'O', 'I-Y', 'B-X', 'I-X'], /^(O|I-Y|B-X(I-X)*)*$/],
  [['O', 'B-X', 'I-X', 'I-Y', 'B-Y'], /^(O|B-(\w)(I-\2)*)*$/],
  [['B-X', 'I-X', 'E-X', 'S-X', 'O', 'S-Y'], /^(O|S-\w|B-X(I-X)*E-X)*$/],
  [['O', 'U-X', 'B-X', 'L-X', 'I-X'], /^(O|U-X|B-X(I-X)*L-X)*$/],
  [['O', 'B-X', 'I-X', 'E-X'], /^(O|B-X|B-X(I-X)*E-X)*$/],
  [['O', 'B-X', 'M-X', 'E-X', 'S-X'], /^(O|S-X|B-X(M-X)*E-X)*$/],
  [['B', 'M', 'E', 'S'], /^(S|BM*E)*$/],
  [['O', 'B-X', 'I-X', 'B-Y', 'I-Y'], /^(O|I-(\w)([BI]-\2)*)*$/, 'IOB1'],
  [['O', 'I-X', 'E-X', 'I-Y', 'E-Y'], /^(O|(?=[IE]-(\w))([IE]-\2)*I-\2)*$/, 'IOE1'],
  [['O', 'I-X', 'E-X', 'I-Y', 'E-Y'], /^(O|(I-X)*E-X|(I-Y)*E-Y)*$/, 'IOE2'],
];

describe.each(ENGINES)('taggingModel on the %s engine', (engine) => {
  test.each(SCHEMES)(
    'finds the best well-formed sequence of %j in a padded batch',
    (tags, wellFormed, scheme) =>
      runPropertyTest(30, (random) => {
        const createRow = () => tags.map(() => 4 * random.nextFloat() - 2);
        const crf = random.pickElement([
          undefined,
          { start: createRow(), transition: tags.map(createRow), end: createRow() },
        ]);
        const [logits, length] = [createArray(5, createRow), 1 + random.nextInt(4)];
        const paths = createArray(tags.length ** length, (code) =>
          createArray(length, (step) => Math.floor(code / tags.length ** step) % tags.length),
        );
        const scorePath = (candidatePath) =>
          candidatePath.reduce(
            (sum, tag, step) =>
              sum +
              logits[step][tag] +
              (crf ? (step ? crf.transition[candidatePath[step - 1]][tag] : crf.start[tag]) : 0),
            crf?.end[candidatePath.at(-1)] ?? 0,
          );
        const [best] = paths
          .filter((candidatePath) => wellFormed.test(candidatePath.map((tag) => tags[tag]).join('')))
          .sort((a, b) => scorePath(b) - scorePath(a));
        const batch = { data: Float64Array.from(logits.flat()), dims: [1, 5, tags.length] };
        const [{ path, logProbability }] = createHmm(taggingModel(tags, { ...crf, scheme }), {
          engine,
        }).decodeBatch(batch, {
          lengths: [length],
        });
        expect([[...path], logProbability]).toEqual([best, expect.closeTo(scorePath(best), 12)]);
      }),
  );
});

test.each([
  ['O B-PER I-PER E-PER', undefined, 'O B-PER O O B-PER E-PER'],
  ['O B-LOC I-LOC L-LOC', undefined, 'B-LOC B-LOC I-LOC L-LOC B-LOC'],
  ['O I-PER E-PER', 'IOE1', 'I-PER I-PER O'],
  ['O B-PER I-PER', 'IOB1', 'O I-PER O'],
])('the tag set %s with scheme %s decodes %s unchanged', (tagSet, scheme, sequence) => {
  const tags = tagSet.split(' ');
  const logits = sequence.split(' ').map((expected) => tags.map((tag) => (tag === expected ? 5 : 0)));
  expect(createHmm(taggingModel(tags, { scheme })).decode(logits).labels().join(' ')).toBe(sequence);
});

test.each([
  ['B-PER B-PER I-PER O B-WORK-OF-ART', 'PER 0 1, PER 1 3, WORK-OF-ART 4 5'],
  ['S-A B-A E-A U-B B-B I-B L-B', 'A 0 1, A 1 3, B 3 4, B 4 7'],
  ['I-A I-A I-B E-B E-B', 'A 0 2, B 2 4, B 4 5'],
  ['[CLS] B-ORG M-ORG E-ORG [SEP] <pad>', 'ORG 1 4'],
  ['<s> B-A </s> I-A', 'A 1 2, A 3 4'],
])('the entities of %s', (tags, expected) =>
  expect(
    entitySpans(tags.split(' '))
      .map(({ type, start, end }) => `${type} ${start} ${end}`)
      .join(', '),
  ).toBe(expected),
);

test.each([
  [() => taggingModel(['O', 'LABEL_1']), 'tags[1]: the tag is "LABEL_1"'],
  [() => taggingModel({ 0: 'O' }), 'Object.values(id2label)'],
  [() => taggingModel(['O', 'B-A'], { transitions: [] }), 'Did you mean "transition"?'],
  [() => taggingModel(['O', 'B-A'], { start: [0] }), 'each of 2 states'],
  [() => taggingModel(['O', 'I-A', 'E-A']), '"IOE1" or "IOE2"'],
  [() => taggingModel(['O', 'S-A'], { scheme: 'IOB2' }), 'not a tag of the scheme IOB2'],
  [() => taggingModel(['O'], { scheme: 'BIO2' }), 'scheme must be'],
  [() => entitySpans(Uint8Array.of(0)), 'labels()'],
  [() => entitySpans(['O', 'PER']), 'Position 1'],
])('%s is rejected', (call, message) => expect(call).toThrow(message));
