// The protocol between a `ThreadPool` and its workers. It is independent of what the tasks compute.

import {
  type ErrorFields,
  ImpossibleSequenceError,
  LimitError,
  ModelError,
  ObservationError,
} from '../core/errors.js';

/** Functions from cloneable data to cloneable data, by name. Any thread gives the same result. */
export type TaskTable = Record<string, (input: never) => unknown>;

/** A worker first receives `setup`, from which it creates its task table, and then tasks. It replies to each. */
export type Request = { setup: unknown } | { name: string; input: unknown };
export type Reply = { result: unknown } | { error: SerializedError };

type SerializedError = Pick<Error, 'name' | 'message'> & Partial<ErrorFields>;

const ERROR_CLASSES = {
  ImpossibleSequenceError,
  LimitError,
  ModelError,
  ObservationError,
  RangeError,
  TypeError,
};

/** Structured cloning would drop an error's class and fields. */
export function serializeError(error: Error): SerializedError {
  return { ...error, name: error.name, message: error.message };
}

export function deserializeError({ message, ...fields }: SerializedError): unknown {
  const ErrorClass = ERROR_CLASSES[fields.name as keyof typeof ERROR_CLASSES] ?? Error;
  return Object.assign(Reflect.construct(Error, [message], ErrorClass), fields);
}

/** Transferring a buffer takes about as long as cloning this many bytes. */
const MIN_TRANSFERRED_BYTES = 2 ** 14;

/** The large unshared buffers of the typed arrays among `values`. The sender must not use any view of them again. */
export function listTransferables(values: readonly unknown[]): ArrayBuffer[] {
  const buffers = new Set(values.filter(ArrayBuffer.isView).map(({ buffer }) => buffer));
  return [...buffers].filter(
    (buffer): buffer is ArrayBuffer =>
      buffer instanceof ArrayBuffer && buffer.byteLength >= MIN_TRANSFERRED_BYTES,
  );
}

/** `undefined` in a browser. An import would make bundlers try to resolve the module. */
export function getNodeWorkerThreads(): typeof import('node:worker_threads') | undefined {
  return globalThis.process?.getBuiltinModule?.('node:worker_threads');
}
