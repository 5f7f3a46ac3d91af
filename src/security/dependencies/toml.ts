// Parses TOML of unknown shape, and finds the line numbers that the parser does not keep.
import { parse, TomlError } from 'smol-toml';
import { UnreadableFileError } from './entry';

export type TomlTable = Record<string, unknown>;

export function parseToml(text: string): TomlTable {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = error.message.split('\n', 1)[0]!.replace('Invalid TOML document: ', '');
    throw new UnreadableFileError(`is not valid TOML at line ${error.line}: ${cause}`, error.line);
  }
}

/**
 * Parses a settings file near a manifest. If it is invalid, the manifest is left unchecked, because the settings may
 * name a private registry.
 */
export function parseSettings(name: string, textOf: (name: string) => string): TomlTable {
  try {
    return parseToml(textOf(name));
  } catch (error) {
    throw error instanceof UnreadableFileError
      ? new UnreadableFileError(`has settings in ${name}, which ${error.message}`)
      : error;
  }
}

/** Returns the table that the keys lead to, or an empty table if there is none. */
export function tableAt(value: unknown, ...keys: string[]): TomlTable {
  const table = typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as TomlTable) : {};
  const [key, ...rest] = keys;
  return key === undefined ? table : tableAt(table[key], ...rest);
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The line of each `[[package]]` in a lock file: the one after its header, since its first key is its name. */
export function packageLines(text: string): number[] {
  return text.split('\n').flatMap((line, index) => (/^\s*\[\[\s*package\s*\]\]/.test(line) ? index + 2 : []));
}

/** Returns a function that finds the line of a string or a key. Repeated calls for one text give its later lines. */
export function lineFinder(text: string, kind: 'string' | 'key'): (written: string) => number {
  const pattern = kind === 'key' ? /^\s*["']?([\w.-]+)["']?\s*=/g : /"((?:[^"\\]|\\.)*)"?|'([^']*)'?|#.*/g;
  const places = new Map<string, number[]>();
  // The lines are listed from last to first, so that `pop` returns the earliest that is still unused.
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
