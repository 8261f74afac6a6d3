// The options that commands share, and the parsers of options' values.

import { type Command, InvalidArgumentError, Option } from 'commander';
import { FORMATS, type LineRange } from '../io/formats/chunk.js';
import { listFactorFamilies, listTrainableFamilies } from '../model/emissions/registry.js';

export function addInputOptions(command: Command): void {
  addReadOptions(
    command.argument('[files...]', 'observations, plain, gzip or zstd; - or none is standard input'),
  )
    .optionsGroup('Selecting observations:')
    .option('-c, --column <names>', 'the observations; repeat it, or separate names by commas', appendValue)
    .option('-g, --group <name>', 'start a new sequence where this column changes')
    .option('--lines', 'tokens or chars: each line is a sequence')
    .option(
      '--bin-size <length>',
      'bedGraph: the length of a step, or "row" (default: the shortest interval)',
      parseBinSize,
    );
}

/** The options that say how a file is written. */
export function addReadOptions(command: Command): Command {
  return command
    .optionsGroup('Reading:')
    .addOption(
      new Option('-f, --format <name>', "default: from the file's name, else from its start").choices(
        FORMATS,
      ),
    )
    .option('--encoding <name>', 'of text (default: utf-8)')
    .addOption(new Option('--decimal <mark>', 'default: from the numbers').choices(['.', ',']))
    .option('--keep-na', 'NA and its like are labels, not missing values')
    .option(
      '--missing <text>',
      'a further marker of a missing value, such as -9999; may be repeated',
      appendValue,
    )
    .optionsGroup('Reading tables:')
    .option(
      '--time-column <name>',
      'the time of each step, for transition rates: numbers, or ISO dates as days',
    )
    .addOption(
      new Option('--blank-lines <meaning>', 'what a blank line between rows is').choices([
        'missing',
        'skip',
        'split',
      ]),
    )
    .option(
      '--skip-lines <from-to>',
      'leave out these lines, counted from 1; may be repeated',
      appendLineRange,
    )
    .option('--header', 'the first row is a header, even if it looks like data')
    .option('--no-header', 'there is no header; the columns are named 1, 2, 3…')
    .option('--no-quotes', 'a double quote is an ordinary character')
    .option('--reverse', 'read the rows from last to first, for a table that lists the newest first')
    .option('--no-index', 'no column is a time or an index: every row is a step, in the order of the file');
}

/** Accumulates a list whose names are separated by commas, or given in repeated options. */
export function appendNames(text: string, names: string[] = []): string[] {
  return [...names, ...text.split(',').map((name) => name.trim())];
}

export function createModelOption(): Option {
  return new Option('-m, --model <file>', 'the model, as JSON').makeOptionMandatory();
}

export function createOutOption(): Option {
  return new Option('--out <file>', 'write here, and only if all goes well (default: standard output)');
}

export function createIntegerParser(minValue: number): (text: string) => number {
  return (text) => {
    const value = Number(text.trim() || NaN);
    if (Number.isSafeInteger(value) && value >= minValue) return value;
    throw new InvalidArgumentError(`It must be a whole number, ${minValue} or more.`);
  };
}

export function parseCountOrRange(text: string): number | { min: number; max: number } {
  const [min, max] = /^(\d+)\s*[-–]\s*(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (max < min || min < 1) throw new InvalidArgumentError('A range starts at 1 or more, and goes up.');
  return max ? { min, max } : createIntegerParser(1)(text);
}

/** One family for all columns, or a list with a family for each. */
export function parseFamilies(text: string): string | string[] {
  const types = text.split(',').map((type) => type.trim().toLowerCase());
  const choices = types.length > 1 ? listFactorFamilies() : listTrainableFamilies();
  if (types.every((type) => choices.includes(type))) return types.length > 1 ? types : types[0];
  throw new InvalidArgumentError(`Allowed choices are ${choices.join(', ')}.`);
}

function parseBinSize(text: string): number | 'row' {
  if (text === 'row') return text;
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a positive integer, or "row".');
}

function appendValue(value: string, values: string[] = []): string[] {
  return [...values, value];
}

function appendLineRange(text: string, ranges: LineRange[] = []): LineRange[] {
  const [from, to] = /^(\d+)-(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (from >= 1 && to >= from) return [...ranges, [from, to]];
  throw new InvalidArgumentError('It must be a range: 1-3 for the first three lines, 3-3 for the third.');
}
