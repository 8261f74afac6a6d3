import { computeLogSumExp } from '../support/log-domain.js';
import { createArray } from '../support/models.js';

export const TRANSITION_TYPES = ['logit', 'rates', 'scores'];

const multiplyMatrices = (left, right) =>
  left.map((row) =>
    row.map((_, column) => row.reduce((sum, value, inner) => sum + value * right[inner][column], 0)),
  );

/** expm(Q × interval) by the plain Taylor series of Q × interval / 2⁸, and squaring. */
export function computeMatrixExponential(rates, interval) {
  const scaled = rates.map((row, source) =>
    row.map(
      (rate, target) =>
        ((source === target ? -row.reduce((sum, value) => sum + value) : rate) * interval) / 256,
    ),
  );
  let term = rates.map((row, source) => row.map((_, target) => Number(source === target)));
  let matrix = term;
  for (let order = 1; order < 14; order++) {
    term = multiplyMatrices(term, scaled).map((row) => row.map((value) => value / order));
    matrix = matrix.map((row, source) => row.map((value, target) => value + term[source][target]));
  }
  for (let squaring = 0; squaring < 8; squaring++) matrix = multiplyMatrices(matrix, matrix);
  return matrix;
}

/**
 * A log-scale model with zeros and its `sequence`. Also, computed independently: each step's log `matrices` and emission `scores`.
 */
export function createStepCase(
  random,
  { stateCount, stepCount, type = random.pickElement(TRANSITION_TYPES) },
) {
  const zeroProbability = random.pickElement([0, 0, 0.3]);
  const spread = random.pickElement([2, 2, 2, 900]);
  const createLogWeight = () =>
    random.nextFloat() < zeroProbability ? -Infinity : spread * (random.nextFloat() - 0.7);
  const createTable = (getElement) =>
    createArray(stateCount, (source) => createArray(stateCount, (target) => getElement(source, target)));
  const creators = {
    logit() {
      const base = createTable((source, target) =>
        source === target ? random.nextFloat() : createLogWeight(),
      );
      const coefficients = {
        wind: createTable(() => random.nextFloat() - 0.5),
        depth: createTable(() => random.nextInt(3) - 1),
      };
      const covariates = {
        wind: createArray(stepCount, () => spread * random.nextFloat()),
        depth: Float32Array.from({ length: stepCount }, random.nextFloat),
      };
      const transition = { type, base, coefficients };
      const inputs = { covariates };
      const matrices = createArray(stepCount, (step) =>
        createTable(
          (source, target) =>
            base[source][target] +
            coefficients.wind[source][target] * covariates.wind[step] +
            coefficients.depth[source][target] * covariates.depth[step],
        ).map((row) => row.map((logWeight) => logWeight - computeLogSumExp(row))),
      );
      return { transition, inputs, matrices };
    },
    rates() {
      const rates = createTable((source, target) =>
        source === target || random.nextFloat() < 2 * zeroProbability ? 0 : random.nextFloat(),
      );
      const intervals = [0, 0.25, 0.25, 1, 6.5];
      const exponentials = intervals.map((interval) =>
        computeMatrixExponential(rates, interval).map((row) => row.map(Math.log)),
      );
      const choices = createArray(stepCount, () => random.nextInt(intervals.length));
      let time = -3;
      const transition = { type, rates };
      const inputs = { times: choices.map((choice) => (time += intervals[choice])) };
      const matrices = choices.map((choice) => exponentials[choice]);
      return { transition, inputs, matrices };
    },
    scores() {
      const matrices = createArray(stepCount, () =>
        createTable((source, target) =>
          source === target ? spread * random.nextFloat() : createLogWeight(),
        ),
      );
      const transition = { type, scale: 'log' };
      const inputs = { transitions: matrices };
      return { transition, inputs, matrices };
    },
  };
  const { transition, inputs, matrices } = creators[type]();
  const start = createArray(stateCount, (state) => (state === 0 ? 0 : createLogWeight()));
  const end = random.nextFloat() < 0.3 ? createArray(stateCount, () => -random.nextFloat()) : undefined;
  const table = createArray(stateCount, (state) =>
    createArray(3, () => (state === 0 ? -random.nextFloat() : createLogWeight())),
  );
  const symbols = createArray(stepCount, () => random.nextInt(3));
  const scores = symbols.map((symbol) => table.map((row) => row[symbol]));
  const hasSymbols = random.nextFloat() < 0.5;
  return {
    spec: {
      scale: 'log',
      start,
      end,
      transition,
      emission: hasSymbols ? table : { type: 'scores', scale: 'log' },
    },
    sequence: { observations: hasSymbols ? symbols : scores, ...inputs },
    matrices,
    scores,
  };
}

export function sliceSequence({ observations, covariates, times, transitions }, start, end) {
  return {
    observations: observations.slice(start, end),
    covariates:
      covariates &&
      Object.fromEntries(
        Object.entries(covariates).map(([name, values]) => [name, values.slice(start, end)]),
      ),
    times: times?.slice(start, end),
    transitions: transitions?.slice(start, end),
  };
}

/** Divides a sequence into chunks of random lengths, some of them empty. */
export function splitSequence(random, sequence) {
  const maxLength = random.pickElement([3, 40, 1500]);
  const chunks = [];
  for (let start = 0, end = 0; start < sequence.observations.length; start = end) {
    end = start + random.nextInt(maxLength);
    chunks.push(sliceSequence(sequence, start, end));
  }
  return chunks;
}
