// The samplers use this library's `log` and `exp`, so a seed gives the same numbers in every runtime.

import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import { checkCount } from '../core/limits.js';
import { exp, log } from './functions.js';
import { findMax } from './log-vectors.js';

/** Returns a uniform number from 0 up to, but not including, 1. */
export type Random = () => number;

/**
 * A xoroshiro128+ generator whose state is a hash of all its arguments.
 * @param streamKeys Select one of the seed's independent streams, such as that of one restart.
 */
export function createRandom(seed: number, ...streamKeys: number[]): Random {
  checkCount('seed', seed, 0);
  const words = new Int32Array(Float64Array.of(seed + 0, ...streamKeys).buffer);
  const state = [1, 2, 3, 4].map((lane) =>
    words.reduce((hash, word) => mixBits(hash + word), mixBits(Math.imul(lane, 0x9e3779b9))),
  );
  const generator = xoroshiro128plusFromState(state);
  return () => uniformFloat64(generator);
}

/** A bijection of 32-bit integers in which each input bit affects every output bit: the finalizer of MurmurHash3. */
function mixBits(word: number): number {
  const first = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}

/** Returns a function that draws an index with probability proportional to `exp(logWeights[index])`. */
export function createCategoricalSampler(logWeights: Float64Array, random: Random): () => number {
  const maxLogWeight = findMax(logWeights);
  let sum = 0;
  const cumulativeWeights = logWeights.map((logWeight) => {
    sum += exp(logWeight - maxLogWeight);
    return sum;
  });
  return () => sampleCumulative(cumulativeWeights, random);
}

/** Draws an index with probability proportional to its weight, given the running sums of the weights. */
export function sampleCumulative(cumulativeWeights: Float64Array, random: Random): number {
  let high = cumulativeWeights.length - 1;
  const target = random() * cumulativeWeights[high];
  let low = 0;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (cumulativeWeights[middle] <= target) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A standard normal number, by Marsaglia's polar method. */
export function sampleNormal(random: Random): number {
  for (;;) {
    const x = 2 * random() - 1;
    const y = 2 * random() - 1;
    const squaredRadius = x * x + y * y;
    if (squaredRadius > 0 && squaredRadius < 1)
      return y * Math.sqrt((-2 * log(squaredRadius)) / squaredRadius);
  }
}

/** A gamma number with scale 1, by the method of Marsaglia and Tsang (2000), whose symbols these are. */
export function sampleGamma(shape: number, random: Random): number {
  if (shape < 1) return sampleGamma(shape + 1, random) * exp(log(1 - random()) / shape);
  const d = shape - 1 / 3;
  for (;;) {
    const x = sampleNormal(random);
    const cubeRoot = 1 + x / Math.sqrt(9 * d);
    const v = cubeRoot * cubeRoot * cubeRoot;
    if (v > 0 && log(1 - random()) < (x * x) / 2 + d * (1 - v + log(v))) return d * v;
  }
}

/** Counts the arrivals of a unit Poisson process up to time `rate`. The time of the nth is gamma, so most are drawn at once. */
export function samplePoisson(rate: number, random: Random): number {
  let count = 0;
  for (let remainingTime = rate; ; ) {
    // Ten standard deviations below the expected number, which fewer than one draw in 10²³ overshoots.
    const batchSize = Math.max(Math.floor(remainingTime - 10 * Math.sqrt(remainingTime) - 30), 1);
    remainingTime -= batchSize > 1 ? sampleGamma(batchSize, random) : -log(1 - random());
    if (remainingTime <= 0) return count + batchSize - 1;
    count += batchSize;
  }
}

/** The ratio of two gamma numbers, taken in logs because small shapes make them underflow. */
export function sampleBeta(alpha: number, beta: number, random: Random): number {
  const sampleLogGamma = (shape: number): number =>
    log(sampleGamma(shape + 1, random)) + log(1 - random()) / shape;
  return 1 / (1 + exp(sampleLogGamma(beta) - sampleLogGamma(alpha)));
}

/** Counts the uniform numbers below `probability`. Their median is beta, so each draw settles half of them. */
export function sampleBinomial(trialCount: number, probability: number, random: Random): number {
  if (trialCount === 0 || probability >= 1) return trialCount;
  const rank = Math.ceil(trialCount / 2);
  const median = sampleBeta(rank, trialCount + 1 - rank, random);
  return median < probability
    ? rank + sampleBinomial(trialCount - rank, (probability - median) / (1 - median), random)
    : sampleBinomial(rank - 1, probability / median, random);
}
