// Models, inputs and the results of established decoders. VITERBI_CASES names their directory.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const CASES_DIRECTORY = process.env.VITERBI_CASES;

export const listReferenceCases = () =>
  CASES_DIRECTORY ? readdirSync(CASES_DIRECTORY).filter((fileName) => fileName.endsWith('.json')) : [];

/** Returns the file's `model` and `sequences`, and as `inputs` the argument of `decode` for each sequence. */
export function readReferenceCase(fileName) {
  const { model, sequences } = JSON.parse(readFileSync(join(CASES_DIRECTORY, fileName), 'utf8'));
  const getLabel = (value) => (model.symbols && value !== null ? model.symbols[value] : value);
  const inputs = sequences.map(({ scores, observations }) => scores ?? observations.map(getLabel));
  return { model, sequences, inputs };
}
