import type { Path } from '../core/arrays.js';
import { checkLimit, MAX_LABELS } from '../core/limits.js';
import type { Label } from '../core/spec.js';
import type { ScoredPath } from '../inference/viterbi/decoder.js';
import { type Segment, Segmenter } from './segments.js';

/** A state for each step. */
export class StatePath<State extends Label = Label> {
  /** A state index for each step. The caller owns it. */
  readonly path: Path;
  readonly #states: readonly State[];

  /** @internal */
  constructor(path: Path, states: readonly State[]) {
    this.path = path;
    this.#states = states;
  }

  /** The label of each step's state. */
  labels(): State[] {
    return getPathLabels(this.path, this.#states);
  }

  /** The path as maximal runs of one state, in order. */
  segments(): Segment<State>[] {
    const segmenter = new Segmenter(this.#states);
    const segments = segmenter.push(this.path);
    segments.push(...segmenter.end());
    return segments;
  }
}

/** A path through a model, with its score. */
export class Decoding<State extends Label = Label> extends StatePath<State> {
  /** The natural log of the joint probability of the path and the observations. */
  readonly logProbability: number;

  /** @internal */
  constructor({ path, logProbability }: ScoredPath, states: readonly State[]) {
    super(path, states);
    this.logProbability = logProbability;
  }
}

export function getPathLabels<State>(path: Path, states: readonly State[]): State[] {
  checkLimit('labels: stepCount', path.length, MAX_LABELS, { hint: 'Use path or segments().' });
  const labels = new Array<State>(path.length);
  for (let step = 0; step < path.length; step++) labels[step] = states[path[step]];
  return labels;
}
