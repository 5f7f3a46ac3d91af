// Splits text into words and hashes them into keys, by which a search rules a file out without reading it.
import { hashText } from '../../../base/hash';
import { platformOf } from '../../../languages/platforms';
import type { GraphSymbol } from '../../model';

export const WORD = /[\p{ID_Start}_][\p{ID_Continue}]*/gu;
const WORD_CHARACTER = /[\p{ID_Continue}]/u;

/** The keys of the words in a text, sorted and without repeats. */
export function wordKeysOf(text: string): Int32Array {
  return Int32Array.from(new Set(text.match(WORD)), (word) => hashText(word)).sort();
}

/** The key to look a name up by. For a name such as `$store` or `date-utils`, it is that of the last word. */
export function keyOfName(name: string): number {
  return hashText(name.match(WORD)?.at(-1) ?? name);
}

/** The words that can mean the symbol: its name, and for an accessor such as `getTotal` also the property's name. */
export function spellingsOf(symbol: GraphSymbol): string[] {
  const { name, kind } = symbol;
  const property = kind === 'method' ? platformOf(symbol)?.propertyName?.(name) : undefined;
  return property === undefined ? [name] : [name, property];
}

/** The offsets at which a name stands as a whole word. */
export function offsetsOfWord(text: string, name: string): number[] {
  const offsets: number[] = [];
  for (let at = name === '' ? -1 : text.indexOf(name); at >= 0; at = text.indexOf(name, at + name.length)) {
    if (!WORD_CHARACTER.test(text.charAt(at - 1)) && !WORD_CHARACTER.test(text.charAt(at + name.length)))
      offsets.push(at);
  }
  return offsets;
}

/** Whether a name has several words. `send_receipt` is seldom the name of something else too, but `save` often is. */
export function isDistinctive(name: string): boolean {
  return /[\p{L}\d]_+[\p{L}\d]|\p{Ll}\d*\p{Lu}|\p{Lu}{2}\p{Ll}/u.test(name);
}
