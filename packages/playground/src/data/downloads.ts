import { drawFigure } from 'viterbi-hmm/io';
import { addClickHandler, setDisabled } from '../views/button.js';
import { createElement, getElement } from '../views/dom.js';
import { downloadFile } from '../views/download.js';
import type { FitResult } from './messages.js';

type FileFactory = (result: FitResult, stem: string) => File;

const DOWNLOADS: Record<string, FileFactory> = {
  'Download labeled rows': ({ rows }) => rows,
  'Download model': ({ model }, stem) =>
    new File([model], `${stem}-model.json`, { type: 'application/json' }),
  'Download picture': ({ figure }, stem) =>
    new File([drawFigure(figure)], `${stem}-states.svg`, { type: 'image/svg+xml' }),
};

/** A click during a fit downloads that fit's result when it arrives, so a download always matches the form. */
export class DownloadButtons {
  readonly #buttons = new Map<FileFactory, HTMLElement>();
  readonly #pendingDownloads = new Set<FileFactory>();
  #saveFile: ((createFile: FileFactory) => void) | undefined;

  constructor() {
    for (const [label, createFile] of Object.entries(DOWNLOADS)) {
      const button = createElement('button', { type: 'button' }, label);
      addClickHandler(button, () => {
        if (this.#saveFile) return this.#saveFile(createFile);
        this.#pendingDownloads.add(createFile);
        button.ariaBusy = 'true';
      });
      this.#buttons.set(createFile, button);
    }
    getElement('downloads').append(...this.#buttons.values());
  }

  awaitResult(): void {
    this.#saveFile = undefined;
    for (const button of this.#buttons.values()) setDisabled(button, false);
  }

  /** @param stem The name of the input file, without its extension. */
  offerResult(result: FitResult, stem: string): void {
    this.#saveFile = (createFile) => {
      const file = createFile(result, stem);
      downloadFile(file.name, file);
    };
    for (const createFile of this.#pendingDownloads) this.#saveFile(createFile);
    this.#clearPendingDownloads();
  }

  disableButtons(): void {
    for (const button of this.#buttons.values()) setDisabled(button, true);
    this.#clearPendingDownloads();
  }

  #clearPendingDownloads(): void {
    this.#pendingDownloads.clear();
    for (const button of this.#buttons.values()) button.ariaBusy = null;
  }
}
