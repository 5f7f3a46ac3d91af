// What is needed to change a settings file as text, and the merge that builds on it.
import { isDeepStrictEqual } from 'node:util';

export type Table = Record<string, unknown>;

/** Texts have no BOM. Each function throws an `Error` whose message says what is wrong with the text. */
export interface Format {
  parse(text: string): Table;
  /** Adds or replaces one key of a table that exists, and leaves all other text as it is. */
  set(text: string, table: string[], key: string, value: unknown): string;
  print(data: Table): string;
}

/** The text with all that `wanted` holds. Tables are merged, and other values replaced. */
export function withValues(format: Format, text: string, wanted: Table): string {
  const expected = format.parse(text);
  let edited = text;
  function merge(present: Table, values: Table, keys: string[]): void {
    for (const [key, value] of Object.entries(values)) {
      const old = present[key];
      if (isTable(value) && old !== undefined) {
        if (!isTable(old)) throw new Error(`${[...keys, key].join('.')} does not hold names with their values`);
        merge(old, value, [...keys, key]);
      } else if (!isDeepStrictEqual(old, value)) {
        edited = format.set(edited, keys, key, value);
        present[key] = value;
      }
    }
  }
  merge(expected, wanted, []);
  if (!holds(format, edited, expected)) throw new Error('its servers are written in a form that cannot be added to');
  return edited;
}

export function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function lineEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

function holds(format: Format, text: string, expected: Table): boolean {
  try {
    // A parser's tables may have no prototype, and those of a clone all have one.
    return isDeepStrictEqual(structuredClone(format.parse(text)), structuredClone(expected));
  } catch {
    return false;
  }
}
