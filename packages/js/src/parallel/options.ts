// The options that pools and `trainModelAsync` share.

import { createTypeError, formatRequirement } from '../core/errors.js';
import { checkCount, checkLimit, MAX_THREADS } from '../core/limits.js';
import { getCoreCount } from './system-limits.js';

/** The default is one thread for each core. */
export function resolveThreadCount(threads: number | undefined): number {
  const threadCount = threads ?? Math.min(getCoreCount(), MAX_THREADS);
  checkCount('threads', threadCount, 1);
  checkLimit('threads', threadCount, MAX_THREADS);
  return threadCount;
}

export function validateSignal(signal: AbortSignal | undefined): void {
  if (signal && !('aborted' in signal))
    throw createTypeError(formatRequirement('an AbortSignal', signal), { option: 'signal' });
}
