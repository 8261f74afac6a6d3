// Reading, training and decoding run here, off the main thread.

import { type InputRemedy, listColumns } from 'viterbi-hmm/io';
import { createErrorReport } from '../error-report.js';
import { formatFieldRemedy, parseReadOptions } from '../read-options.js';
import { rejectRepeatedColumns, resolveColumns, resolveFamilies } from './columns.js';
import { readBytes } from './files.js';
import { fitTable } from './fit.js';
import { type FitResult, type Reply, type Request, TABLE_FIELD_NAMES } from './messages.js';

const PROGRESS_INTERVAL_MS = 100;

const postReply = (message: Reply): void => postMessage(message);

async function handleRequest({
  file,
  readFields,
  columns: choices,
  group,
  states,
  minDuration,
}: Request): Promise<FitResult> {
  const readOptions = parseReadOptions(readFields);
  const columns = await listColumns(file.name, readBytes(file), readOptions);
  if (columns.length === 0) throw new Error(`${file.name} is empty.`);
  const groupColumn = columns.find(({ selector }) => selector === group);
  const selectedColumns = resolveColumns(columns, choices, groupColumn);
  const selectors = selectedColumns.map(({ selector }) => selector);
  postReply({ type: 'columns', columns, selectors, group: groupColumn?.selector });
  rejectRepeatedColumns(selectedColumns, groupColumn);

  let lastReportTime = -Infinity;
  return fitTable(
    file,
    { ...readOptions, column: selectors, group: groupColumn?.selector },
    {
      states,
      duration: minDuration > 1 ? { min: minDuration } : undefined,
      emission: resolveFamilies(selectedColumns, choices),
      onProgress({ fraction }) {
        if (fraction === 1) return postReply({ type: 'progress', message: 'Decoding…' });
        if (performance.now() - lastReportTime < PROGRESS_INTERVAL_MS) return;
        lastReportTime = performance.now();
        postReply({ type: 'progress', message: 'Fitting…', fraction });
      },
    },
  );
}

function formatRemedy(remedy: InputRemedy): string | undefined {
  return remedy.option === 'emission'
    ? 'set "Values" to "categories"'
    : formatFieldRemedy(remedy, TABLE_FIELD_NAMES);
}

addEventListener('message', async ({ data }: MessageEvent<Request>) => {
  try {
    postReply({ type: 'result', result: await handleRequest(data) });
  } catch (error) {
    postReply({
      type: 'failure',
      error: createErrorReport(error, { formatRemedy, fileName: data.file.name }),
    });
  }
});
