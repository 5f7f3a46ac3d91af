// What the readers of documents return. Offsets are into a text with line feeds only and no byte order mark.
import type { Span } from '../../../syntax/symbols';

/** One of a format's own units, such as a table, a message or a job. */
export interface DocumentPassage extends Span {
  /** What the format calls the unit. A query that uses this word matches it. */
  kind: string;
  /** Empty if the unit has none. A message's name is its key. */
  name: string;
  /** The texts that a user is shown. If present, they are searched instead of the passage's source. */
  shown?: string[];
}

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

const COMMENT_LINE = /^[ \t]*(#|\/\/|--|;|\/?\*|<!--|""")/;
const MOST_COMMENT_LINES = 12;

/** Whether a message's key is its text in the source language, as in gettext. */
export function isOwnKey({ name, shown }: DocumentPassage): boolean {
  return shown?.[0] === name;
}

/** Moves the start of each passage up over the comments just above it. The passages must be in order. */
export function withComments(text: string, passages: DocumentPassage[]): DocumentPassage[] {
  return passages.map((passage, at) => {
    const floor = passages[at - 1]?.end ?? 0;
    const above = text.slice(floor, Math.max(floor, passage.start)).split('\n');
    const indent = above.pop()!;
    if (indent.trim() !== '') return passage;
    const comments = above.slice(above.findLastIndex((line) => !COMMENT_LINE.test(line)) + 1);
    const length = comments.slice(-MOST_COMMENT_LINES).reduce((sum, line) => sum + line.length + 1, indent.length);
    return { ...passage, start: passage.start - length };
  });
}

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
