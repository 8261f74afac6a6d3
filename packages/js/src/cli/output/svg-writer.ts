import { FigureBuilder } from '../../io/figure/builder.js';
import { drawFigure } from '../../io/figure/draw.js';
import type { Destination } from './destination.js';
import type { Writer } from './writers.js';

/** Writes one figure of all sequences, after the last. */
export function createSvgWriter(
  destination: Destination,
  ...builderArguments: ConstructorParameters<typeof FigureBuilder>
): Writer {
  const builder = new FigureBuilder(...builderArguments);
  return Object.assign(builder, { finishOutput: () => destination.write(drawFigure(builder.figure)) });
}
