// Parses TOML whose shape is not known yet, and finds the lines that the parser does not keep.
import { parse, TomlError } from 'smol-toml';
import { Unreadable } from './entry';

export type Table = Record<string, unknown>;

export function parseToml(text: string): Table {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = error.message.split('\n', 1)[0]!.replace('Invalid TOML document: ', '');
    throw new Unreadable(`is not valid TOML at line ${error.line}: ${cause}`, error.line);
  }
}

/** Of a file of settings beside a manifest. A mistake in it leaves the manifest unchecked, since it may name a registry. */
export function parseSettings(name: string, textOf: (name: string) => string): Table {
  try {
    return parseToml(textOf(name));
  } catch (error) {
    throw error instanceof Unreadable ? new Unreadable(`has settings in ${name}, which ${error.message}`) : error;
  }
}

/** The table at that path, or an empty one. */
export function tableAt(value: unknown, ...keys: string[]): Table {
  const table = typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Table) : {};
  const [key, ...rest] = keys;
  return key === undefined ? table : tableAt(table[key], ...rest);
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** Gives the line of a string or a key. Each further call with the same text gives its next place. */
export function lineFinder(text: string, kind: 'string' | 'key'): (written: string) => number {
  const pattern = kind === 'key' ? /^\s*["']?([\w.-]+)["']?\s*=/g : /"((?:[^"\\]|\\.)*)"?|'([^']*)'?|#.*/g;
  const places = new Map<string, number[]>();
  for (const [index, line] of [...text.split('\n').entries()].reverse()) {
    for (const [, first, second] of line.matchAll(pattern)) {
      const found = first?.replaceAll('\\"', '"') ?? second;
      if (found === undefined) continue;
      if (!places.has(found)) places.set(found, []);
      places.get(found)!.push(index + 1);
    }
  }
  return (written) => {
    const lines = places.get(written) ?? [1];
    return lines.length > 1 ? lines.pop()! : lines[0]!;
  };
}
