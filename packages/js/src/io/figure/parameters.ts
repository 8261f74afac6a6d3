// Describes the emission parameters of a state in words, for the figure's legend and the playground's table.

import { createArray, isList, sumValues } from '../../core/arrays.js';
import { Labels } from '../../core/labels.js';
import { forEachEntry, isTagged, splitRows } from '../../core/shapes.js';
import type { FactorEmission, HmmSpec, Label, TaggedEmission } from '../../core/spec.js';
import { formatNumber, formatPercentage } from './text.js';

const SIGNIFICANT_DIGITS = 3;
const MAX_LISTED_SYMBOLS = 3;

/** Returns one state's elements of a field of the emission, flattened. It is empty if the field is absent. */
type FieldReader = (name: string) => number[];

/** The description of each column, for the families whose fields are not easy to read as they are. */
const DESCRIBERS: Partial<Record<FactorEmission['type'], (readField: FieldReader) => string[]>> = {
  gaussian: describeGaussians,
  'gaussian-mixture': describeGaussians,
  'student-t': (readField) =>
    mapColumns(
      readField,
      ['locations', 'scales', 'degreesOfFreedom'],
      (location, scale, degreeCount) =>
        `location ${formatEstimate(location, scale)}, scale ${formatEstimate(scale)}, ${formatEstimate(degreeCount)} degrees of freedom`,
    ),
  gamma: (readField) => mapColumns(readField, ['means', 'variances', 'zeroProbabilities'], formatMoments),
  'log-normal': (readField) =>
    mapColumns(
      readField,
      ['logMeans', 'logVariances', 'zeroProbabilities'],
      (logMean, logVariance, zeroProbability) => {
        const mean = Math.exp(logMean + logVariance / 2);
        return formatMoments(mean, mean ** 2 * Math.expm1(logVariance), zeroProbability);
      },
    ),
  beta: (readField) =>
    mapColumns(readField, ['alphas', 'betas'], (alpha, beta) =>
      formatMoments(alpha / (alpha + beta), (alpha * beta) / ((alpha + beta) ** 2 * (alpha + beta + 1))),
    ),
  'von-mises': (readField) =>
    mapColumns(
      readField,
      ['means', 'concentrations'],
      (mean, concentration) =>
        `mean ${formatEstimate(mean)} rad, concentration ${formatEstimate(concentration)}`,
    ),
  poisson: (readField) => readField('rates').map((rate) => formatMoments(rate, rate)),
  'negative-binomial': (readField) =>
    mapColumns(readField, ['means', 'sizes'], (mean, size) => formatMoments(mean, mean + mean ** 2 / size)),
  bernoulli: (readField) =>
    readField('probabilities').map((probability) => `true ${formatPercentage(probability)}`),
  multinomial: (readField) =>
    readField('probabilities').map((probability) => `${formatPercentage(probability)} of the counts`),
};

/**
 * @param spec A valid model.
 * @param labels The states and symbols of the compiled model.
 * @returns A text for each value of a step, such as "mean 851, SD 124". Scores have none.
 */
export function describeEmission(
  spec: HmmSpec,
  labels: { states: readonly Label[]; symbols?: readonly Label[] },
  state: number,
): string[] {
  const states = new Labels('state', labels.states);
  const getRow = (table: unknown): unknown => splitRows(table, states, [])[state];
  const describeFactor = (emission: TaggedEmission): string[] => {
    if (emission.type === 'scores') return [];
    if (emission.type === 'independent') return emission.factors.flatMap(describeFactor);
    if (emission.type === 'categorical')
      return [describeSymbols(getRow(emission.probabilities), emission.symbols)];
    const fields: Record<string, unknown> = { ...emission };
    const readField: FieldReader = (name) =>
      fields[name] == null ? [] : flattenNumbers(getRow(fields[name]));
    const texts = DESCRIBERS[emission.type]?.(readField) ?? describeFields(readField, emission);
    return fields.coefficients ? texts.map((text) => `${text} if the covariates are 0`) : texts;
  };
  return isTagged(spec.emission)
    ? describeFactor(spec.emission as TaggedEmission)
    : [describeSymbols(getRow(spec.emission), labels.symbols ?? [], spec.scale === 'log')];
}

/** Rounds to three significant digits, or to as many more as resolve the three leading digits of `spread`. */
export function formatEstimate(value: number, spread = value): string {
  const getExponent = (number: number): number => Math.floor(Math.log10(Math.abs(number)));
  const extraDigitCount = Math.max(getExponent(value) - getExponent(spread || value) || 0, 0);
  return formatNumber(Number(value.toPrecision(Math.min(SIGNIFICANT_DIGITS + extraDigitCount, 15))));
}

function flattenNumbers(entry: unknown): number[] {
  return isList(entry) ? Array.from(entry).flatMap(flattenNumbers) : [Number(entry)];
}

function mapColumns(
  readField: FieldReader,
  names: string[],
  formatColumn: (...parameters: number[]) => string,
): string[] {
  const fields = names.map(readField);
  return fields[0].map((_, column) => formatColumn(...fields.map((field) => field[column])));
}

/** Lists each field with its value, such as "alphas 2, betas 5". */
function describeFields(readField: FieldReader, emission: FactorEmission): string[] {
  const names = Object.keys(emission).filter((name) => name !== 'type');
  return mapColumns(readField, names, (...values) =>
    values.map((value, index) => `${names[index]} ${formatEstimate(value)}`).join(', '),
  );
}

/** With a `zeroProbability`, the moments are those of the other values. */
function formatMoments(mean: number, variance: number, zeroProbability = 0): string {
  const deviation = Math.sqrt(variance);
  const moments = `mean ${formatEstimate(mean, deviation)}, SD ${formatEstimate(deviation)}`;
  return zeroProbability > 0 ? `zero ${formatPercentage(zeroProbability)}, otherwise ${moments}` : moments;
}

/** The marginal moments of each column. A single Gaussian is a mixture of one component. */
function describeGaussians(readField: FieldReader): string[] {
  const [listedWeights, means, variances, covariances] = ['weights', 'means', 'variances', 'covariances'].map(
    readField,
  );
  const weights = listedWeights.length > 0 ? listedWeights : [1];
  const columnCount = means.length / weights.length;
  return createArray(columnCount, (column) => {
    const computeAverage = (getValue: (index: number) => number): number =>
      sumValues(weights.map((weight, component) => weight * getValue(component * columnCount + column)));
    const mean = computeAverage((index) => means[index]);
    return formatMoments(
      mean,
      computeAverage(
        (index) =>
          (variances[index] ?? covariances[index * columnCount + column]) + (means[index] - mean) ** 2,
      ),
    );
  });
}

/** The most probable symbols of a row of probabilities, weights or logs. */
function describeSymbols(row: unknown, symbols: readonly Label[], isLog = false): string {
  const entries: { symbol: Label; logWeight: number }[] = [];
  if (row != null)
    forEachEntry(row, new Labels('symbol', symbols), [], (index, value) => {
      const logWeight = isLog ? ((value as number | null) ?? -Infinity) : Math.log(value as number);
      if (logWeight > -Infinity) entries.push({ symbol: symbols[index], logWeight });
    });
  entries.sort((first, second) => second.logWeight - first.logWeight);
  const weights = entries.map(({ logWeight }) => Math.exp(logWeight - entries[0].logWeight));
  const totalWeight = sumValues(weights);
  const texts = entries
    .slice(0, MAX_LISTED_SYMBOLS)
    .map(({ symbol }, rank) => `${symbol} ${formatPercentage(weights[rank] / totalWeight)}`);
  return texts.join(', ') + (entries.length > MAX_LISTED_SYMBOLS ? ', …' : '');
}
