// Results must keep the bits of release ae12638. A mismatch is a regression: never record these digests again.
import { describe, expect, test } from 'vitest';
import { createHmm } from '../../src/index.js';
import { ENGINES } from '../support/engines.js';
import { CASES_DIRECTORY, readReferenceCase } from '../support/reference-cases.js';
import randomDigests from './ae12638/random-digests.json';
import referenceDigests from './ae12638/reference-digests.json';
import { createCase, RANDOM_CASES } from './random-cases.js';
import { computeDigests } from './results.js';

describe.each(ENGINES)('the %s engine gives the bits of ae12638', (engine) => {
  test.each(randomDigests.map(({ name, digests }) => [name, digests]))('%s', (name, expected) => {
    const { spec, observations } = createCase(RANDOM_CASES.find((parameters) => parameters.name === name));
    expect(computeDigests(createHmm(spec, { engine }), [observations])).toEqual(expected);
  });

  test.runIf(CASES_DIRECTORY).each(referenceDigests)('reference case $name', ({ name, digests }) => {
    const { model, inputs } = readReferenceCase(name);
    expect(computeDigests(createHmm(model, { engine }), inputs)).toEqual(digests);
  });
});
