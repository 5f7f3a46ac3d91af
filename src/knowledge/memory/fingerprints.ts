// The hashes that tie a record to content. They are stored in `.plumbline/`, so a new method needs a new prefix.
import { createHash } from 'node:crypto';
import type { Span } from '../../syntax/symbols';

const PREFIX = 'v1-';
/** A file's `v1-` hash is of its sorted lines, so it misses two statements that change places. This one does not. */
const ORDERED_FILE_PREFIX = 'v2-';
const HEX_DIGITS = 16;

/** Blind to line ends, blank lines, trailing spaces, and how far the whole symbol is indented. */
export function symbolFingerprint(text: string, { start, end }: Span): string {
  let lineStart = start;
  while (text[lineStart - 1] === ' ' || text[lineStart - 1] === '\t') lineStart--;
  const indent = text.slice(lineStart, start);
  const lines = filledLines(text.slice(start, end));
  return digest(lines.map((line, at) => (at > 0 && line.startsWith(indent) ? line.slice(indent.length) : line)));
}

/** Blind to a BOM, line ends, blank lines and trailing spaces. With `like`, it is made by the method of that hash. */
export function fileFingerprint(text: string, like = ORDERED_FILE_PREFIX): string {
  const lines = filledLines(text.replace(/^\uFEFF/, ''));
  return like.startsWith(PREFIX) ? digest(lines.sort()) : digest(lines, ORDERED_FILE_PREFIX);
}

export function isOfEmptyFile(hash: string): boolean {
  return hash === fileFingerprint('', hash);
}

/** The prefix of a hash, such as `v1-`. */
export function methodOf(hash = ORDERED_FILE_PREFIX): string {
  return hash.slice(0, hash.indexOf('-') + 1);
}

/** False for a hash that a later version made by another method. */
export function isComparable(hash: string, subject: 'file' | 'symbol'): boolean {
  return hash.startsWith(PREFIX) || (subject === 'file' && hash.startsWith(ORDERED_FILE_PREFIX));
}

export function digest(lines: readonly string[], prefix = PREFIX): string {
  return prefix + createHash('sha256').update(lines.join('\n')).digest('hex').slice(0, HEX_DIGITS);
}

function filledLines(text: string): string[] {
  return text.split(/[\r\n]+/).flatMap((line) => line.trimEnd() || []);
}
