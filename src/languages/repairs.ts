// Works around gaps in the grammars: after a parse with errors, it rewrites the code that a grammar is known to reject
// although it is valid, and parses again.
import type { Span } from '../syntax/symbols';
import type { SyntaxTree } from '../syntax/tree';
import { blank } from './blanking';

/**
 * Rewrites one kind of valid code into something that the grammar accepts. The text must keep its length, so that
 * offsets stay valid. Names are still read from the original text, so a respelt word keeps its meaning. A blanked word
 * counts as a mention.
 */
export type Repair = (text: string, parse: (text: string) => SyntaxTree) => string;

/** In characters. Each repair that is tried costs a parse or two, so a longer text gets all of them at once. */
const LONGEST_TEXT_FOR_TRIALS = 200_000;

/** Makes the repair that blanks what a global pattern matches. */
export function blanking(pattern: RegExp): Repair {
  return (text) => text.replace(pattern, blank);
}

/** Makes the repair that turns the keywords that a global pattern matches into plain names. */
export function respelling(pattern: RegExp): Repair {
  return (text) => text.replace(pattern, (word) => `z${word.slice(1)}`);
}

/** Makes the repair that replaces what a global pattern matches with text that is no longer, and blanks the rest. */
export function rewriting(pattern: RegExp, rewrite: (match: string, ...groups: string[]) => string): Repair {
  return (text) =>
    text.replace(pattern, (match: string, ...groups: string[]) => {
      const start = rewrite(match, ...groups);
      return start + blank(match.slice(start.length));
    });
}

/** Returns the tree with the least text in errors. Its `text` is the repaired one. */
export function parseWithRepairs(
  text: string,
  repairs: readonly Repair[],
  parse: (text: string) => SyntaxTree,
): SyntaxTree {
  const plain = parse(text);
  let [best, withAllRepairs] = [plain, text];
  const all: Repair = (each) => repairs.reduce((result, repair) => repair(result, parse), each);
  for (const repair of text.length > LONGEST_TEXT_FOR_TRIALS ? [all] : repairs) {
    if (best.errors.length === 0) return best;
    const next = repair(withAllRepairs, parse);
    if (next === withAllRepairs) continue;
    // A repair can also damage code that parsed well, so it is kept only if it reduces the errors. But one error can
    // hide another, so each repair is also tried on top of all earlier ones, whether or not they were kept.
    const candidates = best.text === withAllRepairs ? [next] : [repair(best.text, parse), next];
    for (const tree of candidates.map((each) => parse(each))) if (errorLength(tree) < errorLength(best)) best = tree;
    withAllRepairs = next;
  }
  return best;
}

/** The spans of the words in `text` that are blank in `repaired`. `offset` is where the text begins in its file. */
export function hiddenSpans(text: string, repaired: string, offset = 0): Span[] {
  if (text === repaired) return [];
  return [...text.matchAll(/\p{ID_Continue}+/gu)]
    .filter(({ index }) => repaired[index] === ' ')
    .map(({ index, 0: word }) => ({ start: offset + index, end: offset + index + word.length }));
}

/** The total length of a tree's errors. A missing token counts as one character. */
function errorLength({ errors }: SyntaxTree): number {
  return errors.reduce((sum, { start, end }) => sum + end - start + 1, 0);
}
