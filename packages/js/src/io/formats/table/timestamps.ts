// Recognizes dates and times well enough to order them. `Date.parse` is implementation-defined outside ISO 8601.

const TIME_OF_DAY =
  /(?:^|[T\s])(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s?([ap]m)?\s?(?:[A-Z]{1,4})?(?:[-+][\d:]+)?$/i;
const MONTH_NAMES = [
  'jan',
  'feb',
  'm[aä]r',
  'apr',
  'ma[iy]',
  'jun',
  'jul',
  'aug',
  'sep',
  'o[ck]t',
  'nov',
  'de[cz]',
];
const MONTH_NAME = new RegExp(
  `(?<!\\p{L})(?:${MONTH_NAMES.map((name) => `(${name})`).join('|')})\\p{L}{0,6}`,
  'iu',
);
const WEEKDAY_NAME = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*/i;
/** Q, W and M mark a quarter, a week and a month. */
const DATE_CHARACTERS = /^[-\d\s/.,QWM年月日]*$/;
const MAX_TIMESTAMP_LENGTH = 48;
const SECONDS_PER_DAY = 86_400;

/**
 * @param isDayFirst Whether 01/02/2024 is in February.
 * @returns A number that increases with time, or NaN if `cell` is neither a date nor a time of day.
 */
export function parseTimestamp(cell: string, isDayFirst: boolean): number {
  const text = cell.trim();
  if (text.length > MAX_TIMESTAMP_LENGTH) return NaN;
  const match = TIME_OF_DAY.exec(text);
  if (!match) return SECONDS_PER_DAY * parseDate(text, isDayFirst);
  const [, hour, minute, second = '0', period] = match;
  const hours = period ? (Number(hour) % 12) + (/p/i.test(period) ? 12 : 0) : Number(hour);
  const days = match.index > 0 ? parseDate(text.slice(0, match.index), isDayFirst) : 0;
  return SECONDS_PER_DAY * days + 3600 * hours + 60 * Number(minute) + Number(second.replace(',', '.'));
}

function parseDate(text: string, isDayFirst: boolean): number {
  const numericText = text.replace(WEEKDAY_NAME, '').replace(MONTH_NAME, ' ');
  const fields = numericText.match(/\d+/g);
  if (!fields || !DATE_CHARACTERS.test(numericText)) return NaN;
  const isYearFirst = fields[0].length === 4;
  const year = (isYearFirst ? fields.shift() : fields.pop()) as string;
  const values = fields.map(Number);
  const namedMonth = MONTH_NAME.exec(text)?.findLastIndex(Boolean);
  if (namedMonth) values.unshift(namedMonth);
  else if (isDayFirst && !isYearFirst) values.reverse();
  const [month, day = 0] = values;
  const hasValidYear = year.length === 4 || (year.length === 2 && (namedMonth || values.length === 2));
  const isValid = hasValidYear && values.length <= 2 && month <= (text.includes('W') ? 53 : 12) && day <= 31;
  return isValid ? (Number(year) * 64 + month) * 32 + day : NaN;
}
