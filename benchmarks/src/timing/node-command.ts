/** A command for a new Node process. A child inherits its parent's peak memory, so a shell is its direct parent. */
export function createNodeCommand(...args: string[]): [string, string[]] {
  return process.platform === 'win32'
    ? [process.execPath, args]
    : ['sh', ['-c', '"$@"; exit', 'sh', process.execPath, ...args]];
}
