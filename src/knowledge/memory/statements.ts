// Tells whether two texts make the same statement. Shared words do not show that: one `not` turns a sentence around.
import { tellingTerms } from '../likeness';

const CODE_SPAN = /(`[^`\n]+`)/;
/** Case matters in a unit and in a label: `5 Mb` is not `5 MB`, and the `A` of `plan A` is no article. */
const CASED = /(\d ?[kKmMGT][bB]\b|(?<=[a-z] )A\b)/;
/** Marks that end a clause or quote a word. "No, retries are allowed" needs its comma. Any other symbol may be an operator, a sign or a part of a number. */
const PUNCTUATION = /(?<!\bno)[.,;:!]+(?=\s|$)|["“”。、]|\s[-–—]\s/g;
const FILLER =
  /^(?:so|and|well) |(?<!\S)(?:an?(?! few| little)|the|please|also|simply|really|actually|(?:note|remember) that) (?=\S)/g;
const NEGATION = /\b(?:no|not|never|none|nobody|nothing|neither|nor|without|cannot)\b|n['’]t\b/gi;
/** Numbers, code spans and identifiers, which a paraphrase has to keep as they are. */
const EXACT_PART = /\p{N}+(?:[.,]\p{N}+)*|`[^`\n]+`|\b[a-z]+(?:[A-Z_]\w+)+/gu;
/** Texts that share this much of their words are one sentence with a change, and the change is what matters. */
const SAME_SENTENCE = 0.5;

/** The same words in the same order, but for letter case, punctuation and words that add nothing. */
export function saysTheSame(a: string, b: string): boolean {
  return plainForm(a) === plainForm(b);
}

/**
 * For texts that an embedding model finds alike. Models put a sentence close to its opposite, so their word is taken
 * only for a statement that is worded anew, and has the same negations, numbers and names.
 */
export function mayBeParaphrase(a: string, b: string): boolean {
  const [one, other] = [tellingTerms(a), tellingTerms(b)];
  const shared = [...one].filter((term) => other.has(term)).length;
  const isReworded = shared < SAME_SENTENCE * Math.min(one.size, other.size);
  return isReworded && negationsIn(a) === negationsIn(b) && exactPartsOf(a) === exactPartsOf(b);
}

function plainForm(text: string): string {
  const parts = text.normalize('NFKC').split(CODE_SPAN);
  const words = parts
    .map((part, at) => (at % 2 === 1 ? part.slice(1, -1) : lowerCased(part).replace(PUNCTUATION, ' ')))
    .join('')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(FILLER, '');
  // "Always ask" says no more than "ask", but "not always" is far from "not".
  return negationsIn(text) === 0 ? words.replace(/(?<!\S)always /g, '') : words;
}

function lowerCased(text: string): string {
  return text
    .split(CASED)
    .map((part, at) => (at % 2 === 1 ? part : part.toLowerCase()))
    .join('');
}

function negationsIn(text: string): number {
  return text.match(NEGATION)?.length ?? 0;
}

function exactPartsOf(text: string): string {
  return (text.match(EXACT_PART) ?? []).join(' ');
}
