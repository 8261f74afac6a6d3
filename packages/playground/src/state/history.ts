// Each history entry stores an editor state. Its URL encodes the part of that state that can be shared.

import { type EditorState, omitFile } from './editor-state.js';
import { EXAMPLES } from './examples.js';
import { decodeFragment, encodeFragment } from './url-fragment.js';

interface HistoryEntry {
  state: EditorState;
  fileKey?: number;
}

/** Chromium drops an entry's state if it contains a file, so files are kept here until the page unloads. */
const files = new Map<number | undefined, File>();
/** Incremented by each save and navigation, so that a slow one cannot modify a later entry. */
let revision = 0;

/**
 * @param mode 'push' adds a history entry, so that Back restores the previous state.
 * @returns The name of the input that the URL omits, if any.
 */
export async function saveState(state: EditorState, mode: 'replace' | 'push'): Promise<string | undefined> {
  const startRevision = ++revision;
  const entry = createEntry(state);
  history[mode === 'push' ? 'pushState' : 'replaceState'](entry, '');
  const { fragment, omittedInput } = await encodeFragment(entry.state);
  if (startRevision === revision) history.replaceState(entry, '', fragment);
  return omittedInput;
}

/** Calls `onNavigate` with the current entry's state: now, and after Back, Forward or a pasted URL. */
export function watchHistory(onNavigate: (state: EditorState, isUrlCorrupt: boolean) => void): void {
  async function loadCurrentEntry(): Promise<void> {
    const startRevision = ++revision;
    const entry: HistoryEntry | null = history.state;
    const loadedState = entry?.state
      ? restoreState(entry)
      : await decodeFragment(location.hash).catch(() => null);
    if (startRevision !== revision) return;
    onNavigate(loadedState ?? EXAMPLES[0].state, loadedState === null);
  }
  addEventListener('popstate', loadCurrentEntry);
  loadCurrentEntry();
}

function createEntry(state: EditorState): HistoryEntry {
  if (!state.file) return { state };
  // A counter would restart after a reload, and map an old entry to another file.
  const fileKey = Math.random();
  files.set(fileKey, state.file);
  return { state: omitFile(state), fileKey };
}

function restoreState({ state, fileKey }: HistoryEntry): EditorState {
  const file = files.get(fileKey);
  return file ? { ...state, file, omittedInput: undefined } : state;
}
