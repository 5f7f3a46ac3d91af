// The entry point of the search in documents: the files that hold answers but are not code, such as templates, messages,
// schemas and config. It merges their passages into the hits from code, and follows a message to the code that uses it.
//
// Documents have an index of their own (document-index.ts), so their words do not change how code ranks among itself.
import { posix } from 'node:path';
import { compareText } from '../../base/compare-text';
import { maskSecrets } from '../../credentials/redaction';
import type { Graph } from '../../graph/graph';
import { FULL_MATCH, type SearchHit } from '../hit';
import { readQuery, type SearchQuery } from '../query';
import { sourcePrior, type SearchFilter } from '../ranking';
import { RegionFinder, type MatchedRegion } from '../regions';
import type { TermIndex } from '../term-index';
import { DocumentIndex } from './document-index';
import { PassageMatcher, byMatchScore, flatName, titleOf, type PassageMatch } from './matching';
import { MessageUsers, type MessageUser } from './message-users';
import { QuoteFinder } from './quotes';
import { isOwnKey } from './readers/passage';
import { translationMatches } from './translations';

/** A query with more words is a report, which is about code even if it quotes a message. */
const LONGEST_QUESTION = 40;
/** A message of fewer words is in a report by chance. */
const SHORTEST_QUOTE_IN_REPORT = 4;
/** Shares of the best score in code: for an exact match, for one whose name a symbol has too, and in a report. */
const SHARES = { overCode: 1.1, belowItsName: 0.9, inReport: 0.7 };
/** A message is followed to its users if it scores at least this share of the best match. */
const FOLLOWED_SHARE = 0.8;
const MOST_FOLLOWED = 4;
/** What a user scores, as a share of its message. */
const USER_SHARES = { key: 0.97, name: 0.97, table: 0.6, prefix: 0.8 };
/** Factors for each better user of the same message, and for each better passage. */
const DECAY = { user: 0.93, exactPassage: 0.95, otherPassage: 0.85 };
const MOST_USERS = 20;
/** A longer line, as in JSON without line breaks, is shown from the start of the passage. */
const LONGEST_INDENT = 100;

export class DocumentSearch {
  readonly index: DocumentIndex;

  constructor(
    private readonly graph: Graph,
    private readonly code: TermIndex,
  ) {
    this.index = new DocumentIndex(graph);
  }

  /** Narrows a filter to the files that are searched as code. */
  filterForCode(filter: SearchFilter): SearchFilter {
    this.index.catchUp();
    return {
      ...filter,
      acceptsFile: (file) => !this.index.replaces(file.path) && (filter.acceptsFile?.(file) ?? true),
    };
  }

  /** Returns the hits from code together with those from documents, best first. */
  merge(text: string, codeHits: readonly SearchHit[], filter: SearchFilter): SearchHit[] {
    this.index.catchUp();
    const query = readQuery(text);
    const quotes = new QuoteFinder(text);
    const matcher = new PassageMatcher(text, query, quotes, this.index.documents, this.code);
    // A message outside the filter still leads to its users inside it.
    const found = matcher.matches(
      ({ record, localeFile }) => localeFile !== undefined || (filter.acceptsFile?.(record) ?? true),
    );
    const isReport = quotes.words.length > LONGEST_QUESTION && !found.some(({ isExact }) => isExact);
    const translated =
      !isReport && this.mayBeTranslation(text, query, found)
        ? translationMatches(this.index.bundles, text, quotes)
        : [];
    const matches = scaled(distinct([...found, ...translated].sort(byMatchScore)), text, quotes, codeHits[0]);
    const finder = new RegionFinder(
      matcher.words.map(({ text, term, weight }) => {
        const variants = [{ term, fit: 1, covers: 1, matchWeight: { unit: weight, file: weight } }];
        return { text, matchWeight: weight, isPair: false, variants };
      }),
    );
    const hits = [
      ...codeHits,
      ...this.usersOf(matches, query, finder),
      ...bestOfEachFile(matches).map((each) => hitOf(each, finder)),
    ];
    return withoutRepeats(hits)
      .filter(
        ({ file, symbol }) => (filter.acceptsFile?.(file) ?? true) && (!filter.kind || symbol?.kind === filter.kind),
      )
      .sort((a, b) => b.score - a.score);
  }

  /** Reading all translations is slow, so it takes a word that is found nowhere else, or a letter that English lacks. */
  private mayBeTranslation(text: string, { words, isName }: SearchQuery, found: readonly PassageMatch[]): boolean {
    if (found.some(({ isExact }) => isExact) || (isName && /[_.:]|\p{Ll}\p{Lu}/u.test(text))) return false;
    const isKnown = (term: string): boolean => {
      let isInCode = false;
      this.code.visit(
        term,
        ({ record }) => (isInCode ||= record.sourceKind === 'production' && !this.index.replaces(record.path)),
      );
      return isInCode || this.index.documents.some((document) => document.passagesWith(term).length > 0);
    };
    return /(?![a-z])\p{L}/iu.test(text) || words.some(({ term }) => !isKnown(term));
  }

  private usersOf(matches: readonly PassageMatch[], query: SearchQuery, finder: RegionFinder): SearchHit[] {
    const users = new MessageUsers(this.graph, this.code, this.index);
    return matches
      .filter(({ document, score }) => document.localeFile && score >= FOLLOWED_SHARE * matches[0]!.score)
      .filter(({ isExact, quote }, at) => isExact || quote !== undefined || at === 0)
      .slice(0, MOST_FOLLOWED)
      .flatMap((match) => {
        const weightOf = ({ by, file }: MessageUser): number => USER_SHARES[by] * sourcePrior(file.sourceKind, query);
        return users
          .of(match.document, match.passage.name)
          .sort((a, b) => weightOf(b) - weightOf(a) || compareText(a.file.path, b.file.path))
          .slice(0, MOST_USERS)
          .map((user, at) => userHit(user, match, match.score * weightOf(user) * DECAY.user ** at, finder));
      });
  }
}

/** Keeps one translation of each message. */
function distinct(matches: readonly PassageMatch[]): PassageMatch[] {
  const seen = new Set<string>();
  return matches.filter(({ document: { localeFile }, passage }) => {
    const id = `${localeFile?.bundle}\n${passage.name}`;
    return !localeFile || (!seen.has(id) && seen.add(id));
  });
}

/**
 * Brings the scores to the scale of the code's. An exact match comes before all code but a symbol of that very name. A
 * text that is only a small part of the query counts as far as it covers it, or else gets a place below the best code.
 */
function scaled(
  matches: readonly PassageMatch[],
  text: string,
  quotes: QuoteFinder,
  bestInCode: SearchHit | undefined,
): PassageMatch[] {
  const best = bestInCode?.score ?? 0;
  const exact = matches.find(({ isExact }) => isExact);
  const isNamed = bestInCode !== undefined && namesSymbol(text, bestInCode, exact);
  const ceiling = isNamed ? SHARES.belowItsName * best : Infinity;
  const exactScore = isNamed ? ceiling : Math.max(FULL_MATCH * (exact?.score ?? 0), SHARES.overCode * best);
  const scoreOf = ({ score, isExact, quote }: PassageMatch): number => {
    if (isExact) return (exactScore * score) / exact!.score;
    if (quote?.extent !== 'within')
      return Math.min(score * FULL_MATCH, ceiling, exact ? SHARES.belowItsName * exactScore : Infinity);
    const share = quote.words / quotes.words.length;
    return Math.max(score * FULL_MATCH * share, quote.words >= SHORTEST_QUOTE_IN_REPORT ? SHARES.inReport * best : 0);
  };
  return matches.map((match) => ({ ...match, score: scoreOf(match) })).sort(byMatchScore);
}

/** "Create user" names `createUser`, unless a message has just those letters. */
function namesSymbol(text: string, { symbol, sourceKind }: SearchHit, exact: PassageMatch | undefined): boolean {
  if (!symbol || sourceKind !== 'production') return false;
  if (text === symbol.name || text === symbol.qualifiedName) return true;
  return text.includes(' ') && flatName(text) === flatName(symbol.name) && !exact?.quote?.isVerbatim;
}

/** All passages of a file have the file's id, so only the best is a result. */
function bestOfEachFile(matches: readonly PassageMatch[]): PassageMatch[] {
  const seen = new Set<string>();
  return matches
    .filter(({ document: { record } }) => !seen.has(record.path) && seen.add(record.path))
    .map((match, at) => {
      // Where the key is the text, the source that has it says more than the catalog that repeats it.
      const isRepeat = isOwnKey(match.passage) && !match.isTranslation;
      const factor =
        (isRepeat ? USER_SHARES.key * DECAY.user ** 1.5 : 1) *
        (match.isExact ? DECAY.exactPassage : DECAY.otherPassage) ** at;
      return { ...match, score: match.score * factor };
    });
}

function hitOf({ document, passage, score, reason }: PassageMatch, finder: RegionFinder): SearchHit {
  const { record, text, lines, format } = document;
  const [lineStart, lineEnd] = [lines.at(passage.start), lines.at(Math.max(passage.start, passage.end - 1))];
  const from = passage.start - lines.startOf(lineStart) > LONGEST_INDENT ? passage.start : lines.startOf(lineStart);
  const to =
    format.type === 'markup' ? lines.startOf(lineEnd + 1) : Math.min(passage.end + 1, lines.startOf(lineEnd + 1));
  const own = text.slice(from, to).trimEnd().split('\n');
  const regions = finder.regionsOf(
    own.map((line, at) => ({ number: lineStart + at, text: line, isDoc: false })),
    lineStart,
  );
  return {
    file: record,
    symbol: undefined,
    sourceKind: record.sourceKind,
    lineStart,
    lineEnd,
    score,
    scores: { textual: score, semantic: 0, functional: 0 },
    biasScore: 0,
    description: '',
    explanation: `${reason[0]!.toUpperCase()}${reason.slice(1)}.`,
    regions: passage.shown ? regions : regions.map((region) => ({ ...region, snippet: maskSecrets(region.snippet) })),
  };
}

function userHit(
  user: MessageUser,
  { document, passage }: PassageMatch,
  score: number,
  finder: RegionFinder,
): SearchHit {
  const { file, symbol, line, lineText, by, written } = user;
  const message = `${titleOf(passage)} of ${posix.basename(document.record.path)}, which matches`;
  const explanations = {
    key: `It uses ${message}.`,
    name: `Through ${written}, it uses ${message}.`,
    table: `It gives the name ${written} to ${message}.`,
    prefix: `It computes a key that starts with ${written} and so may use ${message}.`,
  };
  const regions: MatchedRegion[] = finder.regionsOf([{ number: line, text: lineText, isDoc: false }], line);
  return {
    file,
    symbol,
    sourceKind: file.sourceKind,
    lineStart: symbol?.lineStart ?? line,
    lineEnd: symbol?.lineEnd ?? line,
    score,
    scores: { textual: 0, semantic: score, functional: 0 },
    biasScore: 0,
    description: '',
    explanation: explanations[by],
    regions,
  };
}

/** A symbol or a file that was found in two ways keeps the better one, and what the index knows of it. */
function withoutRepeats(hits: readonly SearchHit[]): SearchHit[] {
  const byId = new Map<string, SearchHit>();
  for (const hit of hits) {
    const id = hit.symbol?.id ?? hit.file.path;
    const known = byId.get(id);
    if (!known) byId.set(id, hit);
    else if (hit.score > known.score)
      byId.set(id, { ...hit, biasScore: known.biasScore, description: known.description });
  }
  return [...byId.values()];
}
