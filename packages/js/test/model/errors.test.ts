import { expect, test } from 'vitest';
import { formatExplanation } from '../../src/core/errors.js';
import { createHmm, train } from '../../src/index.js';
import { deserializeError, serializeError } from '../../src/parallel/messages.js';
import { captureError } from '../support/engines.js';
import { weather } from '../support/models.js';

const hmm = createHmm(weather);

const CASES = [
  [
    () => createHmm({ ...weather, start: [0.5, 0.2] }),
    { name: 'ModelError', code: 'INVALID_SUM', path: ['start'] },
    'start: probabilities must sum to 1; received a sum of 0.7. For unnormalized weights, set scale: "weight".',
  ],
  [
    () => hmm.decodeBatch([['walk'], ['walk', 'shop', 'swim']]),
    {
      name: 'ObservationError',
      code: 'UNKNOWN_SYMBOL',
      sequence: 1,
      position: 2,
      reason: '"swim" is not one of the model\'s symbols ("walk", "shop", "clean")',
    },
    'Sequence 1, position 2: "swim"',
  ],
  [
    () => hmm.trellis({ indices: new Uint8Array(2 ** 21 + 1) }),
    { name: 'LimitError', code: 'LIMIT_EXCEEDED', size: 2 ** 22 + 2, limit: 2 ** 22 },
    'trellis: stepCount × stateCount = 4194306 exceeds the maximum of 4194304',
  ],
  [
    () => hmm.stream({ maxLag: -1 }),
    { name: 'RangeError', code: 'INVALID_ARGUMENT', option: 'maxLag' },
    'maxLag must be an integer of at least 0; received -1',
  ],
  [
    () => hmm.stream({ maxlag: 1 }),
    { name: 'TypeError', code: 'UNKNOWN_OPTION', option: 'maxlag' },
    'maxlag is not an option of stream. Did you mean "maxLag"?',
  ],
  [
    () =>
      train(
        [
          [1, 2],
          [3, 4],
          [5, 6],
        ],
        { states: 2 },
      ),
    { name: 'TypeError', remedy: { option: 'dimensions', action: 'set', value: 1 } },
    'If each is a sequence, set dimensions to 1.',
  ],
];

test.each(CASES)('error %# has its fields and a complete message', (call, fields, message) => {
  const error = captureError(call);
  expect(error).toMatchObject(fields);
  expect(error.message).toContain(message);
});

test.each(CASES)('error %# keeps its class, fields and message between threads', (call) => {
  const error = captureError(call);
  const received = deserializeError(structuredClone(serializeError(error)));
  expect(received.constructor).toBe(error.constructor);
  expect({ ...received, message: received.message }).toEqual({
    ...error,
    name: error.name,
    message: error.message,
  });
});

test('an interface supplies its own option names', () => {
  const error = { option: 'a', reason: 'is too small', remedy: { option: 'b', action: 'decrease' } };
  expect(formatExplanation(error, (option) => `--${option}`)).toBe('--a is too small. Decrease --b.');
});
