import type { Format } from 'viterbi-hmm/io';
import type { ReadFields } from '../read-options.js';

/** All user input. The results are a function of it. */
export interface EditorState {
  model: string;
  observations: string;
  /** Absent for automatic detection. */
  format?: Format;
  /** Absent if every read option has its default. */
  readFields?: ReadFields;
  /** Replaces `observations`. Its text is not put in the text area, which is slow for large inputs. */
  file?: File;
  /** Names the input that a URL omitted, such as a file. */
  omittedInput?: string;
}

/** The fields to reset when other observations replace the current ones. */
export const NO_FILE = {
  file: undefined,
  omittedInput: undefined,
  format: undefined,
  readFields: undefined,
} satisfies Partial<EditorState>;

/** The serializable part of a state, in which a file is represented by its name. */
export function omitFile({ file, ...state }: EditorState): EditorState {
  return file ? { ...state, omittedInput: file.name } : state;
}
