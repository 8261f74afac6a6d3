import type { InputRemedy } from 'viterbi-hmm/io';
import type { EditorState } from '../state/editor-state.js';

/** A change that the page offers as a button: new values for the state, the model of an example, or a read option. */
export interface Fix {
  label: string;
  change?: Partial<EditorState>;
  exampleId?: string;
  remedy?: InputRemedy;
}

export function addFixes(error: unknown, ...fixes: Fix[]): unknown {
  return Object.assign(error as Error, { fixes });
}
