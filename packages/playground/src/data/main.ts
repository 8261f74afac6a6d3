// Connects the form, the worker and the result. Every change of the form starts a new fit.

import { pluralizeCount } from 'viterbi-hmm/io';
import type { ErrorReport } from '../error-report.js';
import { createLimitError, MAX_TABLE_BYTES } from '../limits.js';
import { getElement } from '../views/dom.js';
import { renderError } from '../views/error-display.js';
import { copyFile, watchFileDrops, watchFileInput } from '../views/file-picker.js';
import { ReadOptionsForm } from '../views/read-options-form.js';
import { workerClient } from './client.js';
import { ColumnPicker } from './column-picker.js';
import { DownloadButtons } from './downloads.js';
import { createExampleFile } from './example.js';
import { getFileStem } from './files.js';
import { type FitResult, type Reply, type Request, TABLE_FIELD_NAMES } from './messages.js';
import { ResultView } from './result.js';
import { getStateCounts, populateStateCounts } from './state-counts.js';

const DEBOUNCE_MS = 500;

const columnPicker = new ColumnPicker(startJob);
const readOptionsForm = new ReadOptionsForm(getElement('read-options'), TABLE_FIELD_NAMES);
const resultView = new ResultView();
const downloadButtons = new DownloadButtons();
const fileInput = getElement<HTMLInputElement>('file');
const cancelButton = getElement('cancel');

let fileName = '';
/** Rejects if the file cannot be read, or exceeds the page's limits. */
let fileCopy: Promise<File>;
/** Aborting stops the job at any stage. */
let jobController = new AbortController();

/** The previous result stays, dimmed, so that the layout does not shift. */
function startJob(delayMs = 0): void {
  jobController.abort();
  jobController = new AbortController();
  const { signal } = jobController;
  const timer = setTimeout(
    () => sendRequest(signal).catch((error) => signal.aborted || failJob(error)),
    delayMs,
  );
  signal.addEventListener('abort', () => clearTimeout(timer));
  renderError(getElement('error'));
  downloadButtons.awaitResult();
  showStatus(`Reading ${fileName}…`, 'Cancel');
}

async function sendRequest(signal: AbortSignal): Promise<void> {
  const request: Request = {
    file: await fileCopy,
    readFields: readOptionsForm.getFields(),
    states: getStateCounts(),
    minDuration: getMinDuration(),
    ...columnPicker.getChoices(),
  };
  signal.throwIfAborted();
  workerClient.sendRequest(request, handleReply);
  signal.addEventListener('abort', () => workerClient.cancelRequest());
}

function getMinDuration(): number {
  const text = getElement<HTMLInputElement>('min-duration').value.trim() || '1';
  if (/^0*[1-9]\d*$/.test(text)) return Number(text);
  throw new Error(`"Minimum duration" must be a whole number of rows, at least 1; received "${text}".`);
}

function handleReply(reply: Reply): void {
  if (reply.type === 'columns') columnPicker.showColumns(reply.columns, reply.selectors, reply.group);
  else if (reply.type === 'progress') showStatus(reply.message, 'Cancel', reply.fraction);
  else if (reply.type === 'failure') failJob(reply.error);
  else completeJob(reply.result);
}

function completeJob(result: FitResult): void {
  const { states, comparison, iterations, logLikelihood } = result;
  const criterion = comparison.length > 1 ? ', the count with the lowest BIC,' : '';
  jobController.abort();
  showStatus(
    `Fitted ${pluralizeCount(states.length, 'state')}${criterion} in ${pluralizeCount(iterations, 'iteration')}. The log-likelihood is ${logLikelihood.toFixed(2)}.`,
  );
  resultView.showResult(result);
  downloadButtons.offerResult(result, getFileStem(fileName));
}

function failJob({ message, remedies = [] }: ErrorReport): void {
  discardJob('No result, because of the error above.');
  const actions = remedies.map(({ label, remedy }) => ({
    label,
    applyChange: () =>
      remedy.option === 'emission'
        ? columnPicker.selectFamily('categorical')
        : readOptionsForm.applyRemedy(remedy),
  }));
  renderError(getElement('error'), message, actions);
}

function discardJob(status: string, action?: 'Fit again'): void {
  jobController.abort();
  showStatus(status, action);
  resultView.showResult(undefined);
  downloadButtons.disableButtons();
}

/** @param fraction How much of the fit is done, from 0 to 1. Without it, a running job's progress is indeterminate. */
function showStatus(message: string, action?: 'Cancel' | 'Fit again', fraction?: number): void {
  const isBusy = action === 'Cancel';
  const [status, progress] = [getElement('status'), getElement('progress')];
  // A screen reader would repeat an unchanged message.
  if (status.textContent !== message) status.textContent = message;
  progress.hidden = !isBusy;
  if (fraction === undefined) progress.removeAttribute('value');
  else progress.setAttribute('value', String(fraction));
  getElement('percentage').textContent = fraction === undefined ? '' : `${Math.floor(100 * fraction)}%`;
  cancelButton.hidden = !action;
  cancelButton.textContent = action ?? '';
  getElement('results').classList.toggle('stale', isBusy);
}

function loadFile(file: File): void {
  // A file of the same name is usually an edited version, which has the same columns.
  if (file.name !== fileName) columnPicker.resetChoices();
  // One file's options, such as lines to skip, could misread the next without an error.
  readOptionsForm.showFields(undefined);
  fileName = file.name;
  getElement('file-name').textContent = fileName;
  fileCopy =
    file.size > MAX_TABLE_BYTES || /\.gz$/i.test(fileName)
      ? Promise.reject(createLimitError(`${MAX_TABLE_BYTES / 1e6} MB, uncompressed`))
      : copyFile(file, MAX_TABLE_BYTES);
  // The job reports the rejection, after its timer.
  fileCopy.catch(() => {});
  resultView.showResult(undefined);
  startJob();
}

// A text field's `change` event would come with the click that leaves the field, and restart the job under that click.
getElement('settings').addEventListener('input', ({ target }) => {
  if (target !== fileInput) startJob(target instanceof HTMLInputElement ? DEBOUNCE_MS : 0);
});
getElement('settings').addEventListener('submit', (event) => event.preventDefault());
cancelButton.addEventListener('click', () =>
  jobController.signal.aborted ? startJob() : discardJob('Canceled.', 'Fit again'),
);
watchFileInput(fileInput, loadFile);
watchFileDrops(([droppedFile]) => loadFile(droppedFile));
populateStateCounts();
loadFile(createExampleFile());
