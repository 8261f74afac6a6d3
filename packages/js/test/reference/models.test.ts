import { describe, expect, test } from 'vitest';
import { createHmm, train } from '../../src/index.js';
import { ENGINES } from '../support/engines.js';
import { MODELS_DIRECTORY, readReferenceModel } from '../support/reference-models.js';

describe.skipIf(!MODELS_DIRECTORY)("moveHMM's elk model", () => {
  const readElk = () => {
    const reference = readReferenceModel('elk');
    return {
      ...reference,
      sequences: reference.groups.map((rows) => rows.map(({ step, angle }) => [step, angle])),
    };
  };

  test.each(ENGINES)('gives its likelihood, path and posteriors on the %s engine', (engine) => {
    const { model, sequences, logLikelihood, path, posteriorOfState1 } = readElk();
    const hmm = createHmm(model, { engine });
    expect(sequences.reduce((sum, sequence) => sum + hmm.logLikelihood(sequence), 0)).toBeCloseTo(
      logLikelihood,
      8,
    );
    expect(sequences.flatMap((sequence) => [...hmm.decode(sequence).path]).join('')).toBe(path);
    expect(
      sequences.flatMap((sequence) => [...hmm.posteriors(sequence)].filter((_, index) => index % 2)),
    ).toEqual(posteriorOfState1.map((probability) => expect.closeTo(probability, 8)));
  });

  test.each([0, 1, 2])('is reached by train with seed %d', (seed) => {
    const { sequences, logLikelihood, train: options } = readElk();
    const result = train(sequences, { ...options, smoothing: 0, seed });
    expect(result.logLikelihood).toBeGreaterThan(logLikelihood - 0.05);
    expect(result.warnings).toEqual([]);
  });
});

describe.skipIf(!MODELS_DIRECTORY)("mhsmm's model of response times, with durations", () => {
  const readResponses = () => {
    const reference = readReferenceModel('response-durations');
    return { ...reference, sequences: reference.groups.map((rows) => rows.map(({ rt }) => rt)) };
  };

  test.each(ENGINES)('gives its likelihood and path on the %s engine', (engine) => {
    const { model, sequences, logLikelihood, path, pathLogProbability } = readResponses();
    const hmm = createHmm(model, { engine });
    const decodings = hmm.decodeBatch(sequences);
    expect(hmm.computeBatchLogLikelihoods(sequences).reduce((sum, term) => sum + term)).toBeCloseTo(
      logLikelihood,
      8,
    );
    expect(decodings.reduce((sum, decoding) => sum + decoding.logProbability, 0)).toBeCloseTo(
      pathLogProbability,
      8,
    );
    expect(decodings.flatMap((decoding) => [...decoding.path]).join('')).toBe(path);
  });

  test.each([0, 1, 2])('is reached by train with seed %d', (seed) => {
    const { sequences, logLikelihood, train: options } = readResponses();
    const result = train(sequences, { ...options, smoothing: 0, seed });
    expect(result.logLikelihood).toBeGreaterThan(logLikelihood - 0.05);
    expect(result.warnings).toEqual([]);
  });
});

describe.skipIf(!MODELS_DIRECTORY).each([
  ['elk-covariate', 8],
  ['cav', 7],
])('the per-step transitions of %s', (name, digitCount) => {
  const readCase = () => {
    const reference = readReferenceModel(name);
    const { groups, columns, covariates = [], times } = reference;
    const sequences = groups.map((rows) => ({
      observations: rows.map((row) =>
        columns.length > 1 ? columns.map((column) => row[column]) : row[columns[0]],
      ),
      covariates: Object.fromEntries(covariates.map((column) => [column, rows.map((row) => row[column])])),
      times: times && rows.map((row) => row[times]),
    }));
    return { ...reference, sequences };
  };

  test.each(ENGINES)('give its likelihood, path and posteriors on the %s engine', (engine) => {
    const { model, sequences, logLikelihood, path, posteriorOfState1 = [] } = readCase();
    const hmm = createHmm(model, { engine });
    expect(hmm.computeBatchLogLikelihoods(sequences).reduce((sum, term) => sum + term)).toBeCloseTo(
      logLikelihood,
      digitCount,
    );
    expect(
      hmm
        .decodeBatch(sequences)
        .map((best) => best.path.join(''))
        .join(''),
    ).toBe(path);
    const posteriors = hmm.computeBatchPosteriors(sequences).flatMap((rows) => [...rows]);
    for (const [step, probability] of posteriorOfState1.entries())
      expect(posteriors[step * hmm.states.length + 1]).toBeCloseTo(probability, digitCount);
  });

  test('are reached by train', () => {
    const { model, sequences, logLikelihood, train: options } = readCase();
    const rates = model.transition.rates?.map((row) => row.map((rate) => (rate > 0 ? 0.1 : 0)));
    const result = train(sequences, {
      ...(rates ? { model: { ...model, transition: { type: 'rates', rates } } } : options),
      smoothing: 0,
    });
    expect(result.logLikelihood).toBeGreaterThan(logLikelihood - 0.05);
    expect(result.warnings).toEqual([]);
  });
});

describe.skipIf(!MODELS_DIRECTORY)("moveHMM's elk model, with known states", () => {
  const readElk = () => {
    const reference = readReferenceModel('elk-known-states');
    const sequences = reference.groups.map((rows) => ({
      observations: rows.map(({ step, angle }) => [step, angle]),
      states: rows.map((row) => row[reference.knownStates]),
    }));
    return { ...reference, sequences };
  };

  test.each(ENGINES)('gives its joint likelihood on the %s engine', (engine) => {
    const { model, sequences, logLikelihood } = readElk();
    expect(train(sequences, { model, maxIterations: 0, smoothing: 0, engine }).logLikelihood).toBeCloseTo(
      logLikelihood,
      8,
    );
  });

  test.each([0, 1, 2])('is reached by train with seed %d', (seed) => {
    const { sequences, logLikelihood, train: options } = readElk();
    expect(train(sequences, { ...options, smoothing: 0, seed }).logLikelihood).toBeCloseTo(logLikelihood, 1);
  });
});

describe.skipIf(!MODELS_DIRECTORY)("statsmodels' switching autoregression", () => {
  const readRates = () => {
    const reference = readReferenceModel('fedfunds-tied');
    const [rows] = reference.groups;
    const createSequence = (selectedRows) => ({
      observations: selectedRows.map(({ rate }) => rate),
      covariates: { previous: selectedRows.map(({ previous }) => previous) },
    });
    return { ...reference, rows, createSequence, sequence: createSequence(rows) };
  };

  test.each(ENGINES)('gives its likelihood, posteriors and forecasts on the %s engine', (engine) => {
    const { model, rows, createSequence, sequence, ...expected } = readRates();
    const toMatchers = (values) => values.map((value) => expect.closeTo(value, 7));
    const hmm = createHmm(model, { engine });
    expect(hmm.logLikelihood(sequence)).toBeCloseTo(expected.logLikelihood, 8);
    expect([...hmm.posteriors(sequence)].filter((_, index) => index % 2)).toEqual(
      toMatchers(expected.posteriorOfState1),
    );
    const filter = hmm.filter();
    const forecasts = rows.map((row) => {
      const step = createSequence([row]);
      const [mean] = filter.forecastSteps(1, { covariates: step.covariates }).means;
      filter.push(step);
      return mean;
    });
    expect(forecasts).toEqual(toMatchers(expected.oneStepAheadMeans));
  });

  test.each([0, 1, 2])('is reached by train with seed %d', (seed) => {
    const { sequence, logLikelihood, train: options } = readRates();
    expect(train([sequence], { ...options, smoothing: 0, seed }).logLikelihood).toBeGreaterThan(
      logLikelihood - 0.05,
    );
  });
});
