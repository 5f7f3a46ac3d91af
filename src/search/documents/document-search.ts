// The entry point of the search in documents: the files that hold answers but are not code, such as templates, messages,
// schemas and config. It merges their passages into the hits from code, and follows a message to the code that uses it.
//
// Documents have an index of their own (document-index.ts), so their words do not change how code ranks among itself.
import { compareText } from '../../base/compare-text';
import type { Graph } from '../../graph/graph';
import type { FileRecord } from '../../graph/model';
import { hasModifier, Modifier } from '../../syntax/modifiers';
import type { SearchHit } from '../hit';
import { readQuery, type QueryWord, type SearchQuery } from '../query';
import { sourcePrior, type SearchFilter } from '../ranking';
import { isReport } from '../reports/report';
import { routesAskedFor } from '../routes';
import type { TermIndex } from '../term-index';
import { DocumentIndex } from './document-index';
import { HitMaker } from './hit-maker';
import { PassageMatcher, byMatchScore, type PassageMatch } from './matching';
import { MessageUsers, type MessageUser } from './message-users';
import { QuoteFinder } from './quotes';
import { isOwnKey } from './readers/passage';
import { scaledToCode } from './scale';
import { translationMatches } from './translations';

/** A query with more words is not compared with translations. */
const LONGEST_QUESTION = 40;
/** A message is followed to its users if it scores at least this share of the best match. */
const FOLLOWED_SHARE = 0.8;
const MOST_FOLLOWED = 4;
/** What a user scores, as a share of its message. */
const USER_SHARES = { key: 0.97, name: 0.97, table: 0.6, prefix: 0.8 };
/** Factors for each better user of the same message, and for each better passage. */
const DECAY = { user: 0.93, exactPassage: 0.95, otherPassage: 0.85 };
/** A factor that puts a message of gettext after its second user. */
const REPEAT_SHARE = 0.87;
const MOST_USERS = { exact: 20, other: 2 };
/** Captures two or more words in quotation marks. */
const QUOTED = /(?<!\w)["'“„«]([^\s"“”«»]+ [^"“”«»\n]+?)["'”“»](?!\w)/;

/** A text that is sought, which is the query or a part of it, with its matches, best first. */
interface QueryReading {
  text: string;
  quotes: QuoteFinder;
  words: QueryWord[];
  matches: PassageMatch[];
}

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

  /** Returns the best `limit` of the hits from code and those from documents. */
  merge(text: string, codeHits: readonly SearchHit[], limit: number, filter: SearchFilter): SearchHit[] {
    this.index.catchUp();
    const query = readQuery(text);
    const rival = { hits: codeHits, isRoute: routesAskedFor(this.graph, text).length > 0 };
    const reading = this.bestReading(text, query, filter);
    const matches = scaledToCode(
      isReport(text) ? reading.matches.filter(bearsOnReport) : reading.matches,
      reading.text,
      reading.quotes,
      rival,
    );
    const maker = new HitMaker(reading.words);
    const accepts = (file: FileRecord): boolean => filter.acceptsFile?.(file) ?? true;
    const passages = bestOfEachFile(matches.filter(({ document }) => !filter.kind && accepts(document.record)));
    const users = this.usersOf(matches, query, maker).filter(
      ({ file, symbol }) => accepts(file) && (!filter.kind || symbol?.kind === filter.kind),
    );
    const hits = [...codeHits, ...users, ...passages.slice(0, limit).map((each) => maker.ofPassage(each))];
    return withoutRepeats(hits)
      .sort((a, b) => b.score - a.score)
      .slice(0, limit);
  }

  /** A question may put the text in quotation marks, as in `where is "Access code" shown`. */
  private bestReading(text: string, query: SearchQuery, filter: SearchFilter): QueryReading {
    const whole = this.read(text, query, filter);
    const quoted = whole.quotes.words.length > LONGEST_QUESTION ? undefined : QUOTED.exec(text)?.[1];
    if (quoted === undefined || whole.matches.some(({ isExact }) => isExact)) return whole;
    const part = this.read(quoted, readQuery(quoted), filter);
    return part.matches.some(({ isExact }) => isExact) ? part : whole;
  }

  private read(text: string, query: SearchQuery, { acceptsFile }: SearchFilter): QueryReading {
    const quotes = new QuoteFinder(text);
    const matcher = new PassageMatcher(text, query, quotes, this.index.documents, this.code);
    // A message outside the filter still leads to its users inside it.
    const found = matcher.matches(
      ({ record, localeFile }) => localeFile !== undefined || (acceptsFile?.(record) ?? true),
    );
    const isTranslated = quotes.words.length <= LONGEST_QUESTION && this.mayBeTranslation(text, query, found);
    const translated = isTranslated ? translationMatches(this.index.bundles, text, quotes) : [];
    return { text, quotes, words: matcher.words, matches: distinct([...found, ...translated].sort(byMatchScore)) };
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

  private usersOf(matches: readonly PassageMatch[], query: SearchQuery, maker: HitMaker): SearchHit[] {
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
          .slice(0, match.isExact ? MOST_USERS.exact : MOST_USERS.other)
          .map((user, at) => maker.ofUser(user, match, match.score * weightOf(user) * DECAY.user ** at));
      });
  }
}

/** A report has many words by chance. And where a key is its text, the search in code has found the source of it. */
function bearsOnReport({ passage, quote, isExact }: PassageMatch): boolean {
  return isExact || (quote !== undefined && !isOwnKey(passage));
}

/** Keeps one translation of each message. */
function distinct(matches: readonly PassageMatch[]): PassageMatch[] {
  const seen = new Set<string>();
  return matches.filter(({ document: { localeFile }, passage }) => {
    const id = `${localeFile?.bundle}\n${passage.name}`;
    return !localeFile || (!seen.has(id) && seen.add(id));
  });
}

/** All passages of a file have the file's id, so only the best is a result. */
function bestOfEachFile(matches: readonly PassageMatch[]): PassageMatch[] {
  const seen = new Set<string>();
  return matches
    .filter(({ document: { record } }) => !seen.has(record.path) && seen.add(record.path))
    .map((match, at) => {
      // Where the key is the text, the source that has it says more than the catalog that repeats it.
      const isRepeat = isOwnKey(match.passage) && !match.isTranslation;
      const factor = (isRepeat ? REPEAT_SHARE : 1) * (match.isExact ? DECAY.exactPassage : DECAY.otherPassage) ** at;
      return { ...match, score: match.score * factor };
    })
    .sort(byMatchScore);
}

/** A symbol or a file that was found in two ways keeps the better one, and what the index knows of it. */
function withoutRepeats(hits: readonly SearchHit[]): SearchHit[] {
  const byId = new Map<string, SearchHit>();
  for (const hit of hits) {
    // The component that an HTML file is stands for that file.
    const id = hit.symbol && !hasModifier(hit.symbol, Modifier.FileComponent) ? hit.symbol.id : hit.file.path;
    const known = byId.get(id);
    if (!known) byId.set(id, hit);
    else if (hit.score > known.score)
      byId.set(id, { ...hit, biasScore: known.biasScore, description: known.description });
  }
  return [...byId.values()];
}
