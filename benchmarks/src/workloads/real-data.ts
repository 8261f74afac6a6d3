// Workloads on data that is not in this repository appear only when a variable says where it is.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { normalizeRow, type SymbolSpec } from './models.js';

export const REPOSITORY = fileURLToPath(new URL('../../', import.meta.resolve('viterbi-hmm/package.json')));
export const { VITERBI_CASES: CASES, VITERBI_GENOME: GENOME } = process.env;

export const LAMBDA = join(REPOSITORY, 'examples/phage-lambda.fa');

/** The bases of a FASTA file, as indices into ACGT. */
export function readGenome(file = GENOME ?? LAMBDA, repeatCount = 1): Uint8Array {
  const bytes = readFileSync(file);
  const bases = (file.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().replace(/>.*|\s/g, '');
  return Buffer.from(bases.repeat(repeatCount)).map((code) => 'ACGT'.indexOf(String.fromCharCode(code)));
}

/** A reference case with the labels 0, 1, 2…, and without end weights, which no peer has. */
export function readCase(name: string): { spec: SymbolSpec; sequences: Uint16Array[] } {
  const { model, sequences } = JSON.parse(readFileSync(join(CASES as string, `${name}.json`), 'utf8'));
  return {
    spec: { start: model.start, transition: model.transition.map(normalizeRow), emission: model.emission },
    sequences: sequences.map(({ observations }: { observations: number[] }) =>
      Uint16Array.from(observations),
    ),
  };
}

export function readGcModel(): SymbolSpec {
  const { start, transition, emission } = JSON.parse(
    readFileSync(join(REPOSITORY, 'examples/gc-content.json'), 'utf8'),
  );
  return { start, transition, emission };
}
