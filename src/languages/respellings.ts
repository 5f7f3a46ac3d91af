// Describes the places in markup where a rename cannot just write the new name in place of the old one: `<user-card>`
// for `UserCard`, or `{title}`, which names both a prop and a variable.
import type { Span } from '../syntax/symbols';

/** The span is the text to replace. */
export interface Respelling extends Span {
  write(newName: string, renamed: RenamedParts): string;
}

/** Which of the things that a word names get the new name. */
export interface RenamedParts {
  prop: boolean;
  variable: boolean;
}

/** By the offset of the name's site. */
export type Respellings = ReadonlyMap<number, Respelling>;
