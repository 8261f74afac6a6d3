// Progress on standard error.

const TERMINAL_INTERVAL_MS = 100;
const LOG_INTERVAL_MS = 10_000;
/** A job that ends sooner shows no progress bar. */
const PROGRESS_BAR_DELAY_MS = 500;
const PROGRESS_BAR_WIDTH = 30;
const ERASE_LINE = '\r\x1b[K';

/** On a terminal, one line that is rewritten. In a log, a new line every `LOG_INTERVAL_MS`. */
export class StatusLine {
  static #isVisible = false;
  #updateTime = performance.now();

  /** Erases the line, so that a message can be printed in its place. */
  static clearText(): void {
    if (StatusLine.#isVisible) process.stderr.write(ERASE_LINE);
    StatusLine.#isVisible = false;
  }

  setText(text: string): void {
    const { isTTY, columns } = process.stderr;
    if (performance.now() - this.#updateTime < (isTTY ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS)) return;
    this.#updateTime = performance.now();
    StatusLine.#isVisible = isTTY;
    // A line that wraps could not be erased.
    process.stderr.write(isTTY ? ERASE_LINE + text.slice(0, (columns || Infinity) - 1) : `${text}\n`);
  }
}

/**
 * Returns a function that adds to the bytes read and updates a progress bar. The bar is shown only if standard error
 * is a terminal that the results do not go to.
 */
export function createProgressBar(totalBytes: number, usesStdout: boolean): (byteCount: number) => void {
  if (totalBytes === 0 || !process.stderr.isTTY || (usesStdout && process.stdout.isTTY)) return () => {};
  const statusLine = new StatusLine();
  const startTime = performance.now();
  let readBytes = 0;
  return (byteCount) => {
    readBytes += byteCount;
    const elapsedMs = performance.now() - startTime;
    if (elapsedMs > PROGRESS_BAR_DELAY_MS)
      statusLine.setText(formatProgress(Math.min(readBytes / totalBytes, 1), elapsedMs));
  };
}

export function formatProgress(fraction: number, elapsedMs: number): string {
  const bar = '█'.repeat(Math.round(fraction * PROGRESS_BAR_WIDTH)).padEnd(PROGRESS_BAR_WIDTH, '░');
  const seconds = Math.ceil((elapsedMs / fraction - elapsedMs) / 1000);
  const remainingTime = seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  return `${bar} ${Math.floor(100 * fraction)}% | ${remainingTime} left`;
}
