// Each adapter pushes only as fast as its output is read, and ends the stream when its input ends.
// They are functions so that programs which do not use them do not bundle them.

import type { Path } from '../core/arrays.js';
import type { Label } from '../core/spec.js';
import type { Observations } from '../data/types.js';
import { type Segment, Segmenter } from './segments.js';
import type { HmmStream } from './stream.js';

type Chunks<Step> = AsyncIterable<Observations<Step>> | Iterable<Observations<Step>>;

/**
 * Yields the path in chunks, as it becomes final.
 * @param stream It is ended after the last chunk, and stays open after an error.
 * @param chunks Consecutive parts of one sequence.
 * @example
 * for await (const path of streamPaths(hmm.stream(), source)) use(path);
 */
export async function* streamPaths<Step>(
  stream: HmmStream<Label, Step>,
  chunks: NoInfer<Chunks<Step>>,
): AsyncGenerator<Path, void> {
  for await (const chunk of chunks) {
    const path = stream.push(chunk);
    if (path.length > 0) yield path;
  }
  const { path } = stream.end();
  if (path.length > 0) yield path;
}

/**
 * Yields segments, joined across chunks. Before it throws, it yields the final steps of the open segment.
 * @param stream It is ended after the last chunk, and stays open after an error. Positions count from its start.
 * @param chunks Consecutive parts of one sequence.
 * @example
 * for await (const { state, start, end } of streamSegments(hmm.stream(), source)) use(state, start, end);
 */
export async function* streamSegments<State extends Label, Step>(
  stream: HmmStream<State, Step>,
  chunks: NoInfer<Chunks<Step>>,
): AsyncGenerator<Segment<State>, void> {
  const segmenter = new Segmenter(stream.states);
  const origin = stream.position - stream.pending;
  const addOrigin = ({ state, start, end }: Segment<State>): Segment<State> => ({
    state,
    start: origin + start,
    end: origin + end,
  });
  try {
    for await (const path of streamPaths(stream, chunks)) yield* segmenter.push(path).map(addOrigin);
  } catch (error) {
    // The stream has already returned these steps, so `stream.end()` would not include them.
    yield* segmenter.end().map(addOrigin);
    throw error;
  }
  yield* segmenter.end().map(addOrigin);
}

/**
 * A web stream from chunks of observations to chunks of the path. Node's `pipeline` also accepts it.
 * @param stream It is ended when the writable side closes.
 * @example
 * readings.pipeThrough(toTransformStream(hmm.stream()));
 */
export function toTransformStream<Step>(
  stream: HmmStream<Label, Step>,
): TransformStream<Observations<Step>, Path> {
  const enqueuePath = (path: Path, controller: TransformStreamDefaultController<Path>): void => {
    if (path.length > 0) controller.enqueue(path);
  };
  return new TransformStream({
    transform: (chunk, controller) => enqueuePath(stream.push(chunk), controller),
    flush: (controller) => enqueuePath(stream.end().path, controller),
  });
}
