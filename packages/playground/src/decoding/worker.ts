// Validation, reading and decoding run here, off the main thread.

import type { Format, InputRemedy } from 'viterbi-hmm/io';
import { createErrorReport } from '../error-report.js';
import { validateModelText } from '../model/validate.js';
import { formatFieldRemedy } from '../read-options.js';
import type { EditorState } from '../state/editor-state.js';
import { analyzeSequence } from './analyze.js';
import { benchmarkEngines } from './benchmark.js';
import type { Fix } from './fixes.js';
import type { Reply, Request } from './messages.js';
import { readObservations } from './read.js';

const postReply = (message: Reply): void => postMessage(message);

async function decodeState(state: EditorState): Promise<void> {
  const { model, diagnostics } = validateModelText(state.model);
  const labels = model && { states: model.hmm.states.map(String), symbols: model.hmm.symbols?.map(String) };
  postReply({ type: 'model', diagnostics, labels, tables: model?.tables });
  if (!model || !labels) return;

  const { effectiveModel, sequences, notes } = await readObservations(state, model);
  const records = sequences.map((sequence, index) => {
    const progress = sequences.length > 1 ? ` (${index + 1} of ${sequences.length})` : '';
    postReply({ type: 'progress', message: `Decoding ${sequence.name}${progress}…` });
    try {
      return analyzeSequence(effectiveModel, sequence);
    } catch (error) {
      throw Object.assign(error as Error, { recordName: sequence.isNamed ? sequence.name : undefined });
    }
  });
  postReply({
    type: 'result',
    result: { states: labels.states, engine: effectiveModel.hmm.engine, records, notes },
  });
}

function formatRemedy(remedy: InputRemedy): string | undefined {
  return remedy.option === 'format' && remedy.value
    ? `set "Format" to "${remedy.value}"`
    : formatFieldRemedy(remedy);
}

addEventListener('message', async ({ data: request }: MessageEvent<Request>) => {
  try {
    if (request.type === 'decode') await decodeState(request.state);
    else
      postReply({
        type: 'benchmark',
        benchmark: benchmarkEngines(JSON.parse(request.model), request.feasibleStepCount),
      });
  } catch (error) {
    const { recordName, fixes } = error as { recordName?: string; fixes?: Fix[] };
    const report = createErrorReport(error, { formatRemedy, recordName });
    const remedyFixes = report.remedies?.map(
      ({ label, remedy }): Fix =>
        remedy.option === 'format'
          ? { label, change: { format: remedy.value as Format } }
          : { label, remedy },
    );
    postReply({ type: 'failure', error: report, fixes: fixes ?? remedyFixes });
  }
  postReply({ type: 'done' });
});
