// The caller gives each step's matrix, as a neural CRF does. There are no parameters.

import type { NumericArray } from '../../core/arrays.js';
import { checkChoice, checkFields } from '../../core/shapes.js';
import { log } from '../../math/functions.js';
import { createTransitionLayout, type StepTransitions, type TransitionSource } from './step-transitions.js';
import { createDenseEdges } from './tables.js';

export function compileScores({ node, path, states }: TransitionSource): StepTransitions {
  checkFields(node, path, ['type', 'scale']);
  states.checkOrdered(path);
  const isLog = checkChoice(node.scale, [...path, 'scale'], ['log', 'probability']) === 'log';
  const stateCount = states.count;
  const edges = createDenseEdges(stateCount);
  const edgeCount = edges.weights.length;
  const elementIndices = edges.columnIndices.map(
    (source, edge) => source * stateCount + Math.floor(edge / stateCount),
  );
  return {
    ...createTransitionLayout(edges),
    edges,
    requiredInputs: { transitionScores: { stateCount, isLog } },
    fingerprintParts: ['scores', node.scale],
    computeWeights(window, { origin, transitions }, position, stepCount) {
      const { scores, scratch } = window;
      const start = (position - origin) * edgeCount;
      const length = stepCount * edgeCount;
      scratch.set((transitions as NumericArray).subarray(start, start + length));
      for (let index = 0; !isLog && index < length; index++) scratch[index] = log(scratch[index]);
      for (let offset = 0; offset < length; offset += edgeCount)
        for (let edge = 0; edge < edgeCount; edge++)
          scores[offset + edge] = scratch[offset + elementIndices[edge]];
      return window.isBounded(scores, length);
    },
  };
}
