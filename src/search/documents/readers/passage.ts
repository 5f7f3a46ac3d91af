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
