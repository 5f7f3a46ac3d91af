// Turns code and queries into search terms: identifiers are split, and their words go through lunr's pipeline.
import lunr from 'lunr';
import { KEPT_STOP_WORDS, SPELLINGS } from './vocabulary/english';

const IDENTIFIER = /[\p{L}\p{N}\p{M}_$]+/gu;
/** `parseHTTPRequest2` gives `parse`, `HTTP`, `Request` and `2`. Scripts without spaces come as one run. */
const WORD = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+|[\p{Lo}\p{Lm}\p{M}]+|\p{N}+/gu;
/** The same pattern for ASCII text, where it is several times faster. Nearly all names are ASCII. */
const ASCII_WORD = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
const ASCII_IDENTIFIER = /[\w$]+/g;
const ASCII = /^[\0-\x7f]*$/;
const LETTERS_ONLY = /^[A-Za-z_$]*$/;
const UNSPACED_SCRIPT = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
/** Longer runs are hashes or encoded data. */
const LONGEST_IDENTIFIER = 80;
/** Stemming is the main cost and identifiers repeat, so results are cached. A cache is emptied at this size. */
const MEMO_SIZE = 100_000;
/** V8 copies a substring that is shorter than this. A longer one refers to the original string. */
const SHORTEST_SLICE = 13;

/**
 * A term that is not a word starts with a mark: `=` for a whole name, `+` for adjacent words, `#` for a behaviour, and
 * `^` before the term of a whole name that is re-exported.
 */
export const MARK = { name: '=', pair: '+', behaviour: '#', reExport: '^' };

export function isWord(term: string): boolean {
  return term[0] !== MARK.name && term[0] !== MARK.pair && term[0] !== MARK.behaviour && term[0] !== MARK.reExport;
}

/** The terms of a text, in order and with repeats. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const identifier of identifiersOf(text)) for (const term of termsOfIdentifier(identifier)) terms.push(term);
  return terms;
}

export function identifiersOf(text: string): string[] {
  return text.match(ASCII.test(text) ? ASCII_IDENTIFIER : IDENTIFIER) ?? [];
}

export const termsOfIdentifier = memoized((identifier): readonly string[] => wordsOf(identifier).flatMap(termsOfWord));

/** Splits an identifier into words, in lower case and not yet stemmed. */
export function wordsOf(identifier: string): string[] {
  if (identifier.length > LONGEST_IDENTIFIER) return [];
  const found = ASCII.test(identifier) ? identifier.match(ASCII_WORD) : identifier.normalize().match(WORD);
  const parts = (found ?? []).map((part) => part.toLowerCase());
  if (LETTERS_ONLY.test(identifier)) return parts;
  return parts.flatMap((part, at) => {
    if (UNSPACED_SCRIPT.test(part)) return characterPairs(part);
    // A number that ends a word belongs to it, as in `sha256`. One digit after a long word only tells variables apart.
    const before = parts[at - 1];
    if (before === undefined || !/^\d/.test(part)) return part;
    return identifier.includes(`_${part}`) || (part.length === 1 && before.length > 3) ? [] : before + part;
  });
}

/** Spells out and stems a word. Returns no term for a stop word, or for a single letter or digit. */
export const termsOfWord = memoized((word): readonly string[] =>
  /^[a-z\d]$/.test(word) ? [] : pipeline.runString(word),
);

/** The term for a whole name, the same for `salesTax` and `sales_tax`. Only the first letter keeps its case. */
export function nameTerm(name: string): string {
  const bare = name.normalize().replace(/^[#$]+(?=.)|(?<=[^_])_+(?=[^_])|[\s-]/g, '');
  return MARK.name + bare.slice(0, 1) + bare.slice(1).toLowerCase();
}

/** Joins two terms as the single word would be stemmed, so that `file name`, `fileName` and `filename` match. */
export function compound(first: string, second: string): string {
  return first + (second.endsWith('e') ? second.slice(0, -1) : second);
}

/**
 * Splits a script without spaces into overlapping pairs of characters, the best guess at words without a dictionary.
 */
function characterPairs(run: string): string[] {
  const characters = [...run];
  return characters.length < 2 ? characters : characters.slice(1).map((second, at) => characters[at] + second);
}

/** Copies a substring that will be kept for long. V8 would otherwise keep the whole file's text alive for it. */
export function detached(text: string): string {
  return text.length < SHORTEST_SLICE ? text : (JSON.parse(JSON.stringify(text)) as string);
}

export function memoized<T>(compute: (key: string) => T): (key: string) => T {
  const memo = new Map<string, T>();
  return (key) => {
    let value = memo.get(key);
    if (value === undefined) {
      if (memo.size >= MEMO_SIZE) memo.clear();
      const copy = detached(key);
      memo.set(copy, (value = compute(copy)));
    }
    return value;
  };
}

const fullForms = new Map(
  [...SPELLINGS.matchAll(/(\w+):(\S+)/g)].flatMap(([, full, shorts]) =>
    shorts!.split(',').map((each) => [each, full!]),
  ),
);
const kept = new Set(KEPT_STOP_WORDS.split(' '));

const spellOut: lunr.PipelineFunction = (token) => token.update((word: string) => fullForms.get(word) ?? word);
const dropStopWords: lunr.PipelineFunction = (token) =>
  kept.has(token.toString()) ? token : lunr.stopWordFilter(token);
lunr.Pipeline.registerFunction(spellOut, 'spellOut');
lunr.Pipeline.registerFunction(dropStopWords, 'dropStopWords');

const pipeline = new lunr.Pipeline();
pipeline.add(spellOut, dropStopWords, lunr.stemmer);
