// Brings the scores of passages to the scale of the hits from code.
//
// How much code scores depends on the query, so an exact match is placed by the best hit from code: before it, unless
// the query points at that code just as exactly.
import { FULL_MATCH, type SearchHit } from '../hit';
import { byMatchScore, flatName, type PassageMatch } from './matching';
import { plainWords, type QuoteFinder } from './quotes';

/** Shares of the best score in code: for an exact match, for one that must follow the code, and in a report. */
const SHARES = { before: 1.1, after: 0.9, inReport: 0.7 };
/** A text of fewer words is in a report by chance. */
const SHORTEST_QUOTE = { message: 4, markup: 6 };

export interface CodeRival {
  /** Best first. */
  hits: readonly SearchHit[];
  /** The query is a route, which the best hit handles. */
  isRoute: boolean;
}

/** `matches` come best first, and so does the result. */
export function scaledToCode(
  matches: readonly PassageMatch[],
  text: string,
  quotes: QuoteFinder,
  rival: CodeRival,
): PassageMatch[] {
  const [best, , third] = rival.hits;
  const inCode = best?.score ?? 0;
  const exact = matches.find(({ isExact }) => isExact);
  const isCodeFirst = best !== undefined && (rival.isRoute || pointsAt(text, quotes, best, exact));
  const exactScore = isCodeFirst
    ? SHARES.after * inCode
    : Math.max(FULL_MATCH * (exact?.score ?? 0), SHARES.before * inCode);
  const ceiling = exact || isCodeFirst ? SHARES.after * exactScore : Infinity;
  const scoreOf = ({ score, isExact, quote, document, passage }: PassageMatch): number => {
    if (isExact) return (exactScore * score) / exact!.score;
    // Prose has the words of many a question about code, so it follows any code that matches well.
    if (passage.shown && !quote && inCode >= FULL_MATCH) return Math.min(FULL_MATCH * score, SHARES.after * inCode);
    if (quote?.extent !== 'within') return FULL_MATCH * score;
    // A text that is only part of the query counts as far as it covers it, or else follows the best three in code.
    const share = quote.words / quotes.words.length;
    const isTelling = quote.words >= SHORTEST_QUOTE[document.localeFile ? 'message' : 'markup'];
    return Math.max(
      FULL_MATCH * score * share ** 2,
      isTelling ? Math.min(SHARES.inReport * inCode, third?.score ?? Infinity) : 0,
    );
  };
  return matches
    .map((match) => ({ ...match, score: Math.min(scoreOf(match), match.isExact ? Infinity : ceiling) }))
    .sort(byMatchScore);
}

/**
 * Whether the query is the name of the code, or a string in it that a page merely repeats. "Create user" names
 * `createUser`, unless a message has just those letters.
 */
function pointsAt(
  text: string,
  quotes: QuoteFinder,
  { symbol, sourceKind, regions }: SearchHit,
  exact: PassageMatch | undefined,
): boolean {
  if (sourceKind !== 'production') return false;
  if (text === symbol?.name || text === symbol?.qualifiedName) return true;
  const isInString = ({ snippet }: { snippet: string }): boolean =>
    (snippet.match(/"[^"\n]*"|'[^'\n]*'/g) ?? []).some((string) => plainWords(string) === quotes.plain);
  if (exact?.quote?.extent === 'part' && regions.some(isInString)) return true;
  return text.includes(' ') && flatName(text) === flatName(symbol?.name ?? '') && !exact?.quote?.isVerbatim;
}
