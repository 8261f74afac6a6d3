import type { Bytes, ReadOptions } from '../chunk.js';
import { detectFormat } from '../detect-format.js';
import { InputError } from '../errors.js';
import { peekItems } from '../peek.js';
import { readText } from '../text.js';
import type { ColumnProfile } from './column-types.js';
import { detectStructure } from './layout.js';
import { couldHaveDecimalCommas, DECIMAL_COMMA_REMEDY } from './observed-columns.js';
import { readSampleText } from './sample.js';

/** The names of identifiers and of calendar fields, which may repeat or restart. */
const KEY_NAME =
  /(^|[\W_])(id|no\.|nr\.?|code)$|^(index|station|site|sensor|subject|row|trial|year|quarter|month|week|day|hour|minute|jahr|monat|tag)$/i;

export interface Column extends ColumnProfile {
  /** Without a header, it is the one-based position. */
  name: string;
  /** The value of `ReadOptions.column` or `group` that selects it, even if its name is empty or repeated. */
  selector: string;
  /** Whether it holds numbers that are not a time, an index in the first column, a constant or, by its name, an identifier. */
  isSeries: boolean;
}

/** Describes a table's columns from its first lines, so that a user can select among them. */
export async function listColumns(fileName: string, source: Bytes, options: ReadOptions): Promise<Column[]> {
  const [[firstBytes = new Uint8Array(0)], bytes] = await peekItems(source, (items) => items.length > 0);
  const format = detectFormat(fileName, firstBytes, '', {});
  if (format === 'fasta' || format === 'jsonl' || format === 'npy')
    throw new InputError('UNSUPPORTED_FORMAT', `this is ${format}, not a table`);
  const [text, , readError] = await readSampleText(readText(bytes, options.encoding), options);
  if (readError) throw readError;
  if (!/\S/.test(text)) return [];

  const structure = detectStructure(text, {}, options);
  const { columnNames, getProfile, startLine } = structure;
  if (!options.decimal && couldHaveDecimalCommas(structure) && !getProfile(0).isIndex)
    throw new InputError('AMBIGUOUS_INPUT', 'the comma could be a decimal mark or a delimiter', {
      location: { line: startLine },
      remedies: [
        DECIMAL_COMMA_REMEDY,
        { option: 'decimal', value: '.', condition: 'If there are two columns' },
      ],
    });
  return columnNames.names.map((name, column) => {
    const profile = getProfile(column);
    return {
      name,
      selector: columnNames.getSelector(column),
      ...profile,
      isSeries:
        profile.type === 'number' &&
        !(column === 0 ? profile.isIndex : profile.isTime) &&
        profile.order !== 'constant' &&
        !KEY_NAME.test(name.replace(/(?<=[a-z])(?=I[Dd]$)/, ' ')),
    };
  });
}
