// Connects the panels, the history and the worker. Everything that the page shows derives from `state`.

import { workerClient } from './decoding/client.js';
import type { Reply } from './decoding/messages.js';
import { MAX_INPUT_BYTES } from './limits.js';
import { isModelFile, readModelFile } from './model/model-file.js';
import { InputPanel } from './panels/input.js';
import { ModelPanel } from './panels/model.js';
import { ResultsPanel } from './panels/results.js';
import { DraftStore } from './state/drafts.js';
import { type EditorState, NO_FILE } from './state/editor-state.js';
import { saveState, watchHistory } from './state/history.js';
import { renderBenchmark } from './views/benchmark.js';
import { addClickHandler, setDisabled } from './views/button.js';
import { createElement, getElement } from './views/dom.js';
import { copyFile, watchFileDrops, watchFileInput } from './views/file-picker.js';

const DEBOUNCE_MS = 150;

const draftStore = new DraftStore();
const inputPanel = new InputPanel(draftStore, { editState, replaceState, selectState });
const modelPanel: ModelPanel = new ModelPanel(() => editState({ model: modelPanel.editor.text }));
const resultsPanel = new ResultsPanel();
const benchmarkButton = getElement('benchmark');
const benchmarkOutput = getElement('benchmark-result');

let state: EditorState = { model: '', observations: '' };
/** The timer of an edit that is not yet saved or decoded. */
let debounceTimer: number | undefined;

/** The previous result stays, dimmed, so that the layout does not shift at each keystroke. */
function editState(change: Partial<EditorState>): void {
  const nextState = { ...state, ...change };
  draftStore.updateDraft(nextState);
  setState(nextState);
  debounceTimer = window.setTimeout(() => {
    debounceTimer = undefined;
    persistState('replace');
    requestDecoding();
  }, DEBOUNCE_MS);
}

function replaceState(change: Partial<EditorState>): void {
  const nextState = { ...state, ...change };
  draftStore.updateDraft(nextState);
  selectState(nextState);
}

/** Opens a state in a new history entry. */
function selectState(nextState: EditorState): void {
  if (debounceTimer !== undefined) saveState(state, 'replace');
  openState(nextState);
  persistState('push');
}

function openState(nextState: EditorState): void {
  draftStore.openDraft(nextState);
  modelPanel.editor.text = nextState.model;
  resultsPanel.showResult(undefined);
  setState(nextState);
  requestDecoding();
}

/** Also cancels the pending requests of the previous state. */
function setState(nextState: EditorState): void {
  state = nextState;
  clearTimeout(debounceTimer);
  debounceTimer = undefined;
  workerClient.cancelRequest();
  inputPanel.showState(state);
  getElement('notice').textContent = state.omittedInput
    ? `The URL does not include ${state.omittedInput}. Add it here.`
    : '';
  resultsPanel.markStale(state.file ? `Reading ${state.file.name}…` : 'Decoding…', true);
  benchmarkOutput.replaceChildren();
  setDisabled(benchmarkButton, true);
}

/** Saves the state to the history, the URL and the drafts, and reports what could not be saved. */
async function persistState(mode: 'replace' | 'push'): Promise<void> {
  const savedState = state;
  const areDraftsSaved = draftStore.saveDrafts() || draftStore.drafts.length === 0;
  const omittedInput = await saveState(state, mode);
  if (state !== savedState) return;
  getElement('save-notice').textContent = [
    omittedInput &&
      omittedInput !== state.omittedInput &&
      `The URL does not include ${omittedInput}. If you share the URL, send that separately.`,
    !areDraftsSaved && 'The browser could not store your work, so a reload will keep only what is open now.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** Opens each file as the model or as the observations, depending on its contents. */
async function openFiles(
  files: File[],
  isModel: (file: File) => boolean | Promise<boolean> = isModelFile,
): Promise<void> {
  workerClient.cancelRequest();
  resultsPanel.markStale(`Reading ${files[0].name}…`, true);
  try {
    const change: Partial<EditorState> = {};
    for (const file of files) {
      if (await isModel(file)) change.model ??= await readModelFile(file);
      else if (!change.file)
        Object.assign(change, NO_FILE, { file: await copyFile(file, MAX_INPUT_BYTES), observations: '' });
    }
    replaceState(change);
  } catch (error) {
    inputPanel.showError((error as Error).message);
    resultsPanel.markStale('No result, because the file could not be read.', false);
  }
}

function requestDecoding(): void {
  inputPanel.showError();
  workerClient.sendRequest({ type: 'decode', state }, (reply: Reply) => {
    if (reply.type === 'model') {
      modelPanel.showReport(reply);
      if (!reply.labels) resultsPanel.markStale('No result until the model is valid.', false);
    } else if (reply.type === 'progress') resultsPanel.markStale(reply.message, true);
    else if (reply.type === 'failure') {
      inputPanel.showError(reply.error.message, reply.fixes);
      resultsPanel.markStale('No result until the model can read the observations.', false);
    } else if (reply.type === 'result') {
      resultsPanel.showResult(reply.result);
      setDisabled(benchmarkButton, resultsPanel.feasibleStepCount === 0);
    }
  });
}

function requestBenchmark(): void {
  setDisabled(benchmarkButton, true);
  benchmarkOutput.replaceChildren(createElement('p', { class: 'note' }, 'Running…'));
  workerClient.sendRequest(
    { type: 'benchmark', model: state.model, feasibleStepCount: resultsPanel.feasibleStepCount },
    (reply) => {
      if (reply.type === 'benchmark') benchmarkOutput.replaceChildren(...renderBenchmark(reply.benchmark));
      else if (reply.type === 'failure')
        benchmarkOutput.replaceChildren(createElement('p', { class: 'note' }, reply.error.message));
      else setDisabled(benchmarkButton, false);
    },
  );
}

addClickHandler(benchmarkButton, requestBenchmark);
watchFileInput(getElement('file'), (file) => openFiles([file]));
watchFileInput(getElement('model-file'), (file) => openFiles([file], () => true));
watchFileDrops((files, target) => {
  const isOnModel = files.length === 1 && getElement('model-card').contains(target);
  openFiles(files, (file) => (isOnModel && /\.json$/i.test(file.name)) || isModelFile(file));
});
// A page that is being hidden can write to storage, but can no longer update its history entry.
addEventListener('pagehide', () => draftStore.saveDrafts(debounceTimer === undefined ? undefined : state));
watchHistory((loadedState, isUrlCorrupt) => {
  const pendingState = draftStore.takePendingEdit();
  openState(pendingState ?? loadedState);
  getElement('save-notice').textContent = '';
  if (isUrlCorrupt && !pendingState)
    getElement('notice').textContent = 'This URL is corrupt or truncated, so the page shows an example.';
  // The entry may have been left before its URL was encoded.
  else if (pendingState || history.state) persistState('replace');
});
