import { CellReader } from './cells.js';
import {
  type Chunk,
  type Chunks,
  createClosingChunk,
  type InputLocation,
  type InputSchema,
  type ReadOptions,
} from './chunk.js';
import { InputError } from './errors.js';
import { createTextBlock, splitAtDelimiters, type Text } from './text.js';

/** Reads each character as a step. White space is a step only if the model lists it. */
export async function* readCharacters(text: Text, schema: InputSchema, options: ReadOptions): Chunks {
  const { kind = 'symbols', symbols = [], dimensions = 1 } = schema;
  if (dimensions > 1)
    throw new InputError('SHAPE_MISMATCH', `a character is one value, but a step has ${dimensions}`);
  const listedSpaces = symbols.filter((symbol) => /^\s$/.test(symbol));
  const unlistedSpaces = new RegExp(`[^\\S${listedSpaces.join('')}]+`, 'g');
  const cellReader = new CellReader({ ...schema, kind }, options, []);
  const splitCharacters = (source: string): string[] => Array.from(source.replace(unlistedSpaces, ''));
  // In a table these mark a missing value, but here they would split a number such as -1.5 into steps.
  const isNumberPunctuation = (character: string): boolean =>
    /[-.]/.test(character) && !options.missing?.includes(character);
  const chunks: Chunk[] = [];

  function addChunk(source: string, firstLine: number, id?: string): void {
    const characters = splitCharacters(source);
    if (characters.length === 0) return;
    const getLine = (step: number): number => {
      let stepCount = 0;
      const lineIndex = source.split(/(?<=\n)/).findIndex((line) => {
        stepCount += splitCharacters(line).length;
        return stepCount > step;
      });
      return firstLine + lineIndex;
    };
    const getLocation = (step: number): InputLocation => ({ line: getLine(step) });
    const invalidStep = cellReader.isNumeric ? characters.findIndex(isNumberPunctuation) : -1;
    const [invalidCharacter] = invalidStep < 0 ? [] : characters.splice(invalidStep);
    const { observations, stepCount, error } = cellReader.readSteps(characters, getLocation);
    const isLast = id !== undefined && !error && !invalidCharacter;
    chunks.push({ id, observations, stepCount, isLast, getLocation });
    if (error) throw error;
    if (invalidCharacter)
      throw new InputError('INVALID_VALUE', `"${invalidCharacter}" is not a digit`, {
        location: getLocation(invalidStep),
        remedies: [{ option: 'missing', value: invalidCharacter, condition: 'If it marks a missing value' }],
      });
  }

  for await (const block of options.lines ? splitAtDelimiters(text) : addLineNumbers(text)) {
    try {
      if (!options.lines) addChunk(block.text, block.line);
      else
        for (const [index, source] of block.text.split('\n').entries())
          addChunk(source, block.line + index, String(block.line + index));
    } finally {
      yield chunks.splice(0);
    }
  }
  if (!options.lines) yield [createClosingChunk()];
}

async function* addLineNumbers(text: Text): ReturnType<typeof splitAtDelimiters> {
  let line = 1;
  for await (const raw of text) {
    const block = createTextBlock(raw, line);
    yield block;
    line += block.lineBreakCount;
  }
}
