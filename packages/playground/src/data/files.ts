import type { Bytes } from 'viterbi-hmm/io';

export async function* readBytes(file: File): Bytes {
  yield await file.bytes();
}

export function getFileStem(name: string): string {
  return name.replace(/(?<=.)\.[^.]*$/, '');
}
