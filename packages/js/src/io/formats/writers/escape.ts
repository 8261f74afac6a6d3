/** The JSON escape sequence of one UTF-16 code unit. */
export function escapeCodeUnit(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Escapes the control characters that a terminal would interpret. */
export function escapeControlCharacters(text: string): string {
  return text.replace(/[^\P{Cc}\t\n]/gu, escapeCodeUnit);
}

export function formatJsonLabel(label: string | number): string {
  return escapeControlCharacters(JSON.stringify(label));
}

/** A field of a tab-separated line: unchanged, or a JSON string if it is empty, quoted or has a control character. */
export function formatField(label: string | number): string {
  const text = String(label);
  return /^$|^"|\p{Cc}|[\u2028\u2029]/u.test(text) ? formatJsonLabel(text) : text;
}
