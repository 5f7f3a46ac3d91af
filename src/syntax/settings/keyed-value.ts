// What the readers of config files return. Offsets are into a text with line feeds only and no byte order mark.
import type { Span } from '../symbols';

/** A value in a file of keys and values. Its span begins at its key. */
export interface KeyedValue extends Span {
  /** The keys from the top of the file down to the value. An item of a list has its index as its key. */
  keys: string[];
  value: string;
}

/** Keys that are nested more deeply than this belong to data, and are not read. */
export const MOST_KEY_LEVELS = 16;
/** A key is cut after this many characters, since it is repeated in the name of each value below it. */
export const LONGEST_KEY = 500;

/** Takes the quotes off a string, and decodes its escapes. */
export function unquoted(written: string): string {
  const quote = /^("""|'''|["'`])/.exec(written)?.[0];
  const isClosed = quote !== undefined && written.length >= 2 * quote.length && written.endsWith(quote);
  return unescaped(isClosed ? written.slice(quote.length, -quote.length) : written);
}

/** An escaped line break or tab becomes a space. */
export function unescaped(text: string): string {
  return text.replace(/\\(?:u([\da-fA-F]{4})|([^]))/g, (_, code: string | undefined, character: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : 'nrt\n'.includes(character) ? ' ' : character,
  );
}
