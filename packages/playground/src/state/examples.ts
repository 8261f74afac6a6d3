import { sample } from 'viterbi-hmm/pure';
import casino from '../../../../examples/casino.json?raw';
import gcContent from '../../../../examples/gc-content.json?raw';
import phageLambda from '../../../../examples/phage-lambda.fa?raw';
import weather from '../../../../examples/weather.json?raw';
import type { EditorState } from './editor-state.js';

interface Example {
  /** URLs contain this, so it must not change. */
  id: string;
  name: string;
  state: EditorState;
}

/** Normalizes line endings as the text fields do, so that an unedited example equals their contents. */
function createExample(id: string, name: string, ...texts: [string, string]): Example {
  const [model, observations] = texts.map((text) => text.replaceAll('\r\n', '\n'));
  return { id, name, state: { model, observations } };
}

const rolls = sample(JSON.parse(casino), 300, { seed: 2 }).observations.join(' ');

export const EXAMPLES = [
  createExample('weather', 'Weather', weather, 'walk shop clean'),
  createExample('casino', 'The dishonest casino', casino, rolls),
  createExample('lambda', 'GC content of phage lambda', gcContent, phageLambda),
];

/** The example that equals the state, if any. */
export function findExample({ model, observations, format, readFields }: EditorState): Example | undefined {
  return EXAMPLES.find(
    ({ state }) => state.model === model && state.observations === observations && !format && !readFields,
  );
}
