import type { PeerClient } from '../peers/peers.js';

export interface SuiteContext {
  /** Defined if VITERBI_PYTHON is set. */
  peers: PeerClient | undefined;
  /** Removed after the run. */
  temporaryDirectory: string;
  /** Whether `rowName` matches the `--only` pattern. */
  isSelected(rowName: string): boolean;
  startTable(caption: string, columnTitles: string[]): void;
  addRow(...cells: string[]): void;
  /** Writes a file in the report's directory. */
  writeAttachment(fileName: string, content: string): void;
}

export type Suite = (context: SuiteContext) => void | Promise<void>;
