import { once } from 'node:events';
import {
  accessSync,
  constants,
  createWriteStream,
  fchmodSync,
  fstatSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { PassThrough, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { escapeControlCharacters } from '../../io/formats/writers/escape.js';
import { createCompressor, getContentExtension } from '../compression.js';
import { createFileError, UserError } from '../errors.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const MAX_BUFFERED_LENGTH = 2 ** 18;
const WRITE_PERMISSIONS = 0o222;

/** Buffers text. Awaiting `flushText` applies the consumer's backpressure. */
export class Destination {
  #text = '';

  constructor(
    private readonly sendText: (text: string) => Promise<void>,
    /** The delimiter that the file's extension implies, if any. */
    readonly delimiter?: string,
  ) {}

  write(text: string): void {
    this.#text += text;
  }

  /** Whether to flush before writing more. */
  get isFull(): boolean {
    return this.#text.length > MAX_BUFFERED_LENGTH;
  }

  async flushText(): Promise<void> {
    const text = this.#text;
    this.#text = '';
    if (text) await this.sendText(text);
  }
}

type ProduceOutput = (destination: Destination) => Promise<void>;

/**
 * Runs `produceOutput` on standard output, or on a file that appears only if it succeeds.
 * @param path The value of `--out`.
 * @param inputPaths The files that must not be overwritten.
 */
export async function writeOutput(
  path: string | undefined,
  inputPaths: string[],
  produceOutput: ProduceOutput,
): Promise<void> {
  if (path === undefined || path === '-') return writeStandardOutput(produceOutput);
  const existing = statSync(path, { throwIfNoEntry: false });
  const isSameFile = (stats?: Stats): boolean =>
    !!existing && stats?.ino === existing.ino && stats.dev === existing.dev;
  if (isSameFile(fstatSync(1))) return writeStandardOutput(produceOutput);
  const inputStats = inputPaths.map((inputPath) => statSync(inputPath, { throwIfNoEntry: false }));
  if (existing?.isFile() && [fstatSync(0), ...inputStats].some(isSameFile))
    throw new UserError(`${path}: --out would overwrite a file that this command reads`);
  if (existing?.isDirectory()) throw new UserError(`${path}: --out names a directory`);
  // A rename ignores the permissions of the file that it replaces.
  if (existing && !(existing.mode & WRITE_PERMISSIONS))
    throw new UserError(`${path}: --out names a read-only file. Make it writable, or choose another name.`);
  try {
    if (existing) accessSync(path, constants.W_OK);
    await writeFileAtomically(path, existing, produceOutput);
  } catch (error) {
    throw (error as NodeJS.ErrnoException).syscall ? createFileError(path, error) : error;
  }
}

function writeText(stream: Writable, text: string): Promise<void> {
  return new Promise((resolve, reject) => stream.write(text, (error) => (error ? reject(error) : resolve())));
}

async function writeStandardOutput(produceOutput: ProduceOutput): Promise<void> {
  const { stdout } = process;
  // The callback of the failed write reports the error.
  stdout.on('error', () => {});
  const destination = new Destination((text) =>
    writeText(stdout, stdout.isTTY ? escapeControlCharacters(text) : text),
  );
  try {
    await produceOutput(destination);
  } finally {
    await destination.flushText();
  }
}

async function writeFileAtomically(
  path: string,
  existing: Stats | undefined,
  produceOutput: ProduceOutput,
): Promise<void> {
  const compressor = createCompressor(path);
  const targetPath = existing?.isFile() ? realpathSync(path) : path;
  // A pipe or a device cannot be replaced by a rename, and is written directly.
  const temporaryPath =
    existing && !existing.isFile() ? undefined : `${targetPath}.${crypto.randomUUID().slice(0, 8)}.tmp`;
  if (temporaryPath) accessSync(dirname(temporaryPath), constants.W_OK);
  const removeTemporaryFile = (): void => void (temporaryPath && rmSync(temporaryPath, { force: true }));
  const handleSignal = (signal: NodeJS.Signals): void => {
    removeTemporaryFile();
    process.kill(process.pid, signal);
  };

  let file: { stream: Writable; closed: Promise<void> } | undefined;
  // Called on the first write. A signal handler cannot interrupt a computation, so none is installed before then.
  function openFile(): NonNullable<typeof file> {
    for (const signal of temporaryPath ? SIGNALS : []) process.once(signal, handleSignal);
    const fd = openSync(temporaryPath ?? path, 'w', existing?.mode);
    // Restores the permission bits that the umask cleared.
    if (temporaryPath && existing) fchmodSync(fd, existing.mode);
    const fileStream = createWriteStream(path, { fd });
    const stream = compressor ?? new PassThrough();
    const closed = pipeline(stream, fileStream);
    closed.catch(() => {});
    return { stream, closed };
  }

  async function sendText(text: string): Promise<void> {
    file ??= openFile();
    if (file.stream.write(text)) return;
    // After a failed write, the pipeline destroys the stream, which then emits no "drain".
    await (file.stream.destroyed ? file.closed : once(file.stream, 'drain'));
  }

  try {
    const destination = new Destination(sendText, getContentExtension(path) === '.tsv' ? '\t' : undefined);
    await produceOutput(destination);
    await destination.flushText();
    file ??= openFile();
    file.stream.end();
    await file.closed;
    if (temporaryPath) renameSync(temporaryPath, targetPath);
  } finally {
    removeTemporaryFile();
    for (const signal of SIGNALS) process.off(signal, handleSignal);
  }
}
