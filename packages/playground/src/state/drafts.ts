// A draft is a state that is not an example. Drafts are kept in session storage, so they last until the tab closes.

import { FIELD_NAMES } from '../read-options.js';
import { type EditorState, omitFile } from './editor-state.js';
import { findExample } from './examples.js';

const STORAGE_KEY = 'viterbi-hmm drafts';

interface StoredDrafts {
  drafts: EditorState[];
  recentIndex: number;
  /** An edit that the history entry at `url` did not yet contain when the page was hidden. */
  pendingEdit?: { url: string; state: EditorState };
}

export class DraftStore {
  readonly drafts: EditorState[];
  /** The draft that was open most recently. */
  recentIndex: number;
  /** The draft that edits update, or -1 if the next edit creates one. */
  openIndex = -1;
  #pendingEdit: StoredDrafts['pendingEdit'];

  constructor() {
    const stored = readStorage();
    this.drafts = stored?.drafts ?? [];
    this.recentIndex = stored?.recentIndex ?? -1;
    this.#pendingEdit = stored?.pendingEdit;
  }

  /** Opens the draft that equals `state`, and adds one if there is none. */
  openDraft(state: EditorState): void {
    this.openIndex = this.drafts.findIndex((draft) => isSameState(draft, state));
    this.updateDraft(state);
  }

  updateDraft(state: EditorState): void {
    if (!findExample(state)) {
      if (this.openIndex < 0) this.openIndex = this.drafts.length;
      this.drafts[this.openIndex] = state;
      this.recentIndex = this.openIndex;
    } else this.openIndex = -1;
  }

  /** Returns, once, the edit that was pending when the page was last hidden at the current URL. */
  takePendingEdit(): EditorState | undefined {
    const pendingEdit = this.#pendingEdit;
    this.#pendingEdit = undefined;
    return pendingEdit?.url === location.href ? pendingEdit.state : undefined;
  }

  /** Returns false if the storage is full or blocked. */
  saveDrafts(pendingState?: EditorState): boolean {
    const stored: StoredDrafts = {
      drafts: this.drafts.map(omitFile),
      recentIndex: this.recentIndex,
      pendingEdit: pendingState && { url: location.href, state: omitFile(pendingState) },
    };
    try {
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify(stored));
      return true;
    } catch {
      return false;
    }
  }
}

function readStorage(): StoredDrafts | null {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? 'null');
  } catch {
    // A browser that blocks site data throws on any access. `saveDrafts` reports it.
    return null;
  }
}

function isSameState(first: EditorState, second: EditorState): boolean {
  const [left, right] = [first, second].map(omitFile);
  return (
    (['model', 'observations', 'format', 'omittedInput'] as const).every((key) => left[key] === right[key]) &&
    FIELD_NAMES.every((name) => left.readFields?.[name] === right.readFields?.[name])
  );
}
