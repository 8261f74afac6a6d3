import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The path in an environment variable, or else the first of the names that is on PATH. */
export function findProgram(variable, ...names) {
  const directories = process.env.PATH.split(delimiter);
  const candidates = names.flatMap((name) => directories.map((directory) => join(directory, name)));
  const path = process.env[variable] ?? candidates.find(existsSync);
  if (!path) throw new Error(`Install ${names.join(' or ')}, or set ${variable} to its path.`);
  return path;
}
