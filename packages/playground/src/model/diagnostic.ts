import type { Node } from 'jsonc-parser';

/** An error or a warning about the model's text. */
export interface Diagnostic {
  severity: 'error' | 'warning';
  message: string;
  /** Absent if the diagnostic has no single location. */
  range?: { from: number; to: number };
}

export type Span = Pick<Node, 'offset' | 'length'>;

export function createDiagnostic(severity: Diagnostic['severity'], message: string, span?: Span): Diagnostic {
  return { severity, message, range: span && { from: span.offset, to: span.offset + span.length } };
}
