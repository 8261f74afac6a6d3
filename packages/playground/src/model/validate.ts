import { type Node, type ParseError, parseTree } from 'jsonc-parser';
import { createHmm, type Hmm, type HmmSpec } from 'viterbi-hmm';
import { expandModelTables, type ModelTables } from 'viterbi-hmm/io';
import { createDiagnostic, type Diagnostic } from './diagnostic.js';
import { diagnoseInconsistentSymbols, diagnoseStateWithoutRow } from './labels.js';
import { locateError } from './locate.js';
import { diagnoseDecimalComma, diagnoseDuplicateKeys, diagnoseSyntaxError } from './syntax.js';

const MAX_TABLE_STATES = 12;
const MAX_TABLE_SYMBOLS = 30;

export interface Model {
  spec: HmmSpec;
  hmm: Hmm;
  /** Present only for a small model. */
  tables?: ModelTables;
}

/** The library decides whether the model is valid. This adds source locations, and looks for likely typos. */
export function validateModelText(text: string): { model?: Model; diagnostics: Diagnostic[] } {
  if (!text.trim())
    return { diagnostics: [createDiagnostic('error', 'Write a model here, or pick an example.')] };
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { disallowComments: true }) as Node;
  if (errors.length > 0) return { diagnostics: [diagnoseSyntaxError(text, errors[0])] };
  const duplicates = diagnoseDuplicateKeys(root);
  try {
    const spec = JSON.parse(text);
    const hmm = createHmm(spec);
    const { states, symbols } = hmm;
    const displayedSymbols = symbols && symbols.length <= MAX_TABLE_SYMBOLS ? symbols : undefined;
    const tables =
      states.length <= MAX_TABLE_STATES ? expandModelTables(spec, states, displayedSymbols) : undefined;
    const model = { spec, hmm, tables };
    const stateWarning = diagnoseStateWithoutRow(root, 'warning') ?? [];
    return { model, diagnostics: duplicates.concat(stateWarning, diagnoseInconsistentSymbols(root)) };
  } catch (error) {
    const { message } = error as Error;
    const node = locateError(root, error as Error);
    const typo = (node && diagnoseDecimalComma(text, node)) ?? diagnoseStateWithoutRow(root, 'error');
    return { diagnostics: [typo ?? createDiagnostic('error', message, node), ...duplicates] };
  }
}
