import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { json } from '@codemirror/lang-json';
import { bracketMatching, HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { EditorState } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Diagnostic } from '../model/diagnostic.js';

const HIGHLIGHT_STYLE = HighlightStyle.define([
  { tag: tags.number, color: 'var(--accent)' },
  { tag: tags.string, color: 'var(--muted)' },
]);

const THEME = EditorView.theme({
  '&': { maxHeight: '420px', border: '1px solid var(--line)', borderRadius: '6px', overflow: 'hidden' },
  '&.cm-focused': { outline: '2px solid var(--accent)' },
  '.cm-scroller': { font: 'var(--code)', overflow: 'auto' },
  '.cm-content': { caretColor: 'var(--text)' },
  '.cm-gutters': { color: 'var(--muted)', background: 'var(--page)', border: 'none' },
  '.cm-tooltip': { background: 'var(--card)', border: '1px solid var(--line)' },
  '.cm-lintRange-error': { backgroundColor: 'color-mix(in srgb, var(--error) 18%, transparent)' },
  '.cm-lintRange-warning': { backgroundColor: 'color-mix(in srgb, var(--warning) 18%, transparent)' },
});

/** A JSON editor that marks diagnostics in its text. */
export class Editor {
  readonly #view: EditorView;
  readonly #extensions;

  constructor(parent: Element, attributes: Record<string, string>, onEdit: () => void) {
    this.#extensions = [
      [lineNumbers(), EditorView.lineWrapping, THEME],
      [json(), syntaxHighlighting(HIGHLIGHT_STYLE), bracketMatching()],
      [history(), keymap.of([...defaultKeymap, ...historyKeymap])],
      EditorView.contentAttributes.of(attributes),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit()),
    ];
    this.#view = new EditorView({ parent, extensions: this.#extensions });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Setting a different text does not call `onEdit`, and clears the undo history. */
  set text(doc: string) {
    if (doc !== this.text) this.#view.setState(EditorState.create({ doc, extensions: this.#extensions }));
  }

  showDiagnostics(diagnostics: Diagnostic[]): void {
    const markers = diagnostics.flatMap(({ range, ...rest }) => (range ? [{ ...range, ...rest }] : []));
    this.#view.dispatch(setDiagnostics(this.#view.state, markers));
  }

  getLineNumber(offset: number): number {
    return this.#view.state.doc.lineAt(offset).number;
  }

  selectRange(from: number, to: number): void {
    this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.#view.focus();
  }
}
