import { readFileSync } from 'node:fs';
import { formatError, printMessage } from './cli/errors.js';
import { createProgram } from './cli/program.js';

const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));

try {
  await createProgram(version, new URL('./examples/', import.meta.url)).parseAsync();
} catch (error) {
  // EPIPE is not a failure: the consumer, such as `head`, needs no more output.
  if ((error as NodeJS.ErrnoException).code === 'EPIPE') process.exit(0);
  // An open standard input would keep the event loop alive, so exit explicitly.
  printMessage(formatError(error), () => process.exit(1));
}
