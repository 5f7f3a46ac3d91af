// Scores the passages of documents against a query. A score of 1 is what matching each of the query's words once is
// worth in code, so the two kinds of result can be merged.
//
// A passage scores by the share of the query's weight that it has, squared, so that only a near complete match competes
// with code. It scores more if the query quotes its text or is its name, and such a match may be marked as exact.
import { compareText } from '../../base/compare-text';
import { associationsOf } from '../associations';
import type { QueryWord, SearchQuery } from '../query';
import { sourcePrior } from '../ranking';
import type { TermIndex } from '../term-index';
import { termsOf } from '../words';
import type { SearchDocument } from './document';
import { plainWords, type Quote, type QuoteFinder } from './quotes';
import { isOwnKey, type DocumentPassage } from './readers/passage';

const WEIGHTS = {
  /** For having all of the query's words, and the most that is added for a name made of them. */
  words: 1.1,
  name: 0.9,
  /** What a word counts if only a synonym matches, or only the file's path or format. */
  synonym: 0.4,
  shared: 0.9,
  /** A factor, for a query that says which kind of unit or file it wants. */
  kind: 1.6,
  /** For a quotation of one word, and for each further word up to `MOST_QUOTED_WORDS`. */
  quote: 1.4,
  quotedWord: 0.5,
  /** Factors, for a query that is only part of the text, or that names a column or a field. */
  part: 0.85,
  member: 0.8,
  wholeName: 3,
  /** A factor. Where a template has a message's text too, as in Thymeleaf, it is the message that is shown. */
  markup: 0.98,
  /** A factor. The current schema comes before its history. */
  migration: 0.6,
};
const MOST_QUOTED_WORDS = 6;
/** Only this many passages, those that have most of the query's words, are looked at more closely. */
const MOST_CANDIDATES = 400;
const MOST_WORDS = 200;
/** A passage that has less than this share of the query is no result, unless the query quotes it. */
const LEAST_COVERAGE = 0.5;
/** A passage's words count less and less beyond this many characters. */
const USUAL_LENGTH = 400;
const MIGRATION = /(^|\/)([\w-]*migrat\w*|changelog|flyway|liquibase|upgrades?)\/|(^|\/)V[\d._]+__|\.(up|down)\.sql$/i;
/** The words by which a query asks for something other than code. */
const ASKS_FOR_DOCUMENT = new Set(
  termsOf(`table column sql prisma graphql protobuf proto rpc mapper migration job workflow ci docker dockerfile compose
    makefile yaml yml toml properties terraform npm translation script`),
);

export interface PassageMatch {
  document: SearchDocument;
  passage: DocumentPassage;
  score: number;
  /** The query is its name or its text, and can hardly mean anything else. */
  isExact: boolean;
  quote?: Quote | undefined;
  isTranslation?: boolean;
  /** The start of a sentence that says why it matches. */
  reason: string;
}

interface Candidate {
  document: SearchDocument;
  passage: DocumentPassage;
  /** The share of the query's weight that it has. */
  coverage: number;
  words: QueryWord[];
}

export class PassageMatcher {
  /** The query's words, each weighted by its rarity too. The weights sum to 1. */
  readonly words: QueryWord[];
  private readonly asked: string;

  constructor(
    private readonly text: string,
    private readonly query: SearchQuery,
    private readonly quotes: QuoteFinder,
    private readonly documents: readonly SearchDocument[],
    code: TermIndex,
  ) {
    const passageCount = documents.reduce((sum, { passages }) => sum + passages.length, 0);
    const words = query.words.length > 0 ? query.words.slice(0, MOST_WORDS) : [{ text, term: quotes.plain, weight: 1 }];
    const weighted = words.map((word) => {
      const count = documents.reduce((sum, document) => sum + document.passagesWith(word.term).length, 0);
      const rarity = Math.log((passageCount + 2) / (Math.max(1, count) + 0.5)) + code.rarity(word.term).unit;
      return { ...word, weight: word.weight * rarity };
    });
    const total = weighted.reduce((sum, { weight }) => sum + weight, 0);
    this.words = weighted.map((word) => ({ ...word, weight: word.weight / total }));
    this.asked = flatName(text);
  }

  /** Returns the matches in the accepted documents, best first. */
  matches(accepts: (document: SearchDocument) => boolean): PassageMatch[] {
    return this.documents
      .filter(accepts)
      .flatMap((document) => this.candidatesIn(document))
      .sort((a, b) => b.coverage - a.coverage || lengthOf(a.passage) - lengthOf(b.passage))
      .slice(0, MOST_CANDIDATES)
      .flatMap((candidate) => this.matchOf(candidate) ?? [])
      .sort(byMatchScore);
  }

  private candidatesIn(document: SearchDocument): Candidate[] {
    const fits = new Map<number, Map<QueryWord, number>>();
    for (const word of this.words) {
      const synonyms = associationsOf(word.term).filter(({ by }) => by === 'synonym');
      // The word itself comes last, so its fit replaces that of a synonym.
      for (const { term } of [...synonyms, word]) {
        for (const at of document.passagesWith(term))
          fits.set(
            at,
            (fits.get(at) ?? new Map<QueryWord, number>()).set(word, term === word.term ? 1 : WEIGHTS.synonym),
          );
      }
    }
    const shared = this.words.filter(({ term }) => document.sharedTerms.has(term));
    // A file that is named for the query is a result even if nothing in it matches.
    if (fits.size === 0 && shared.length > 0) fits.set(0, new Map());
    return Array.from(fits, ([at, found]) => {
      const passage = document.passages[at]!;
      const kinds = termsOf(passage.kind);
      for (const word of shared) found.set(word, Math.max(found.get(word) ?? 0, WEIGHTS.shared));
      for (const word of this.words) if (kinds.includes(word.term)) found.set(word, 1);
      const coverage = [...found].reduce((sum, [{ weight }, fit]) => sum + weight * fit, 0);
      return { document, passage, coverage, words: [...found.keys()] };
    });
  }

  private matchOf(candidate: Candidate): PassageMatch | undefined {
    const { document, passage } = candidate;
    const quote = passage.shown && this.quotes.quoteOf(isOwnKey(passage) ? [passage.name] : passage.shown);
    const ways = [quote && quotedMatch(document, passage, quote), this.byName(candidate), this.byWords(candidate)];
    const sorted = ways.filter((way) => way !== undefined).sort(byMatchScore);
    const best = sorted.find(({ isExact }) => isExact) ?? sorted[0];
    if (!best) return undefined;
    const { path, sourceKind } = document.record;
    const isHistory = MIGRATION.test(path) && !/migrat/i.test(this.text);
    const prior = Math.min(sourcePrior(sourceKind, this.query), isHistory ? WEIGHTS.migration : 1);
    // What a user saw or named is wanted wherever it lies, so the prior only puts exact matches in order.
    return { ...best, quote, score: best.score * (best.isExact ? Math.sqrt(prior) : prior) };
  }

  private byName({ document, passage, coverage }: Candidate): PassageMatch | undefined {
    const { text, asked } = this;
    const { name, kind } = passage;
    const match = (factor: number, isExact: boolean, reason: string): PassageMatch => ({
      document,
      passage,
      score: WEIGHTS.wholeName * factor * (isExact ? 1 : WEIGHTS.member),
      isExact,
      reason,
    });
    if (namesPath(text, document.record.path)) return match(1, true, 'the query is its path');
    if (asked === '' || isOwnKey(passage)) return undefined;
    const isWrittenAsCode = /^\S*([_.:-]|\p{Ll}\p{Lu})\S+$|^\p{Lu}+$/u.test(text);
    const own = flatName(name);
    const isWithKind = own !== '' && (asked === flatName(kind) + own || asked === own + flatName(kind));
    const isDefinition = kind !== 'statement' && kind !== 'rows';
    if (isWithKind || (asked === own && (isWrittenAsCode || document.format.type === 'schema')))
      return match(
        isDefinition ? 1 : WEIGHTS.member,
        isWithKind || isWrittenAsCode,
        `the query names ${titleOf(passage)}`,
      );
    if (!isWrittenAsCode || coverage < LEAST_COVERAGE || document.format.type === 'markup') return undefined;
    if (plainWords(name).endsWith(plainWords(text)))
      return match(WEIGHTS.part, true, `the query names ${titleOf(passage)}`);
    const source = document.searchedText(passage);
    const isInside = !passage.shown && source.split(/[^\p{L}\p{N}_]+/u).includes(text);
    const factor =
      WEIGHTS.member * (isDefinition ? 1 : WEIGHTS.part) * (document.format.type === 'schema' ? 1 : brevityOf(passage));
    return isInside ? match(factor, document.format.type === 'schema', `${titleOf(passage)} has ${text}`) : undefined;
  }

  private byWords({ document, passage, coverage, words }: Candidate): PassageMatch | undefined {
    if (coverage < LEAST_COVERAGE) return undefined;
    const asked = new Set(words.map(({ term }) => term));
    // A section of a page has no name, and its file's stands in.
    const name = termsOf(passage.name || document.record.path.replace(/^.*\/|\.[^./]*$/g, ''));
    const named = name.filter((term) => asked.has(term)).length / (name.length || 1);
    const kinds = termsOf(passage.kind);
    const isAskedFor = [...asked].some(
      (term) => ASKS_FOR_DOCUMENT.has(term) && (kinds.includes(term) || document.sharedTerms.has(term)),
    );
    const weight = (WEIGHTS.words * brevityOf(passage) + WEIGHTS.name * named) * (isAskedFor ? WEIGHTS.kind : 1);
    const reason = `${titleOf(passage)} or its path has ${words
      .slice(0, 6)
      .map((word) => word.text)
      .join(', ')}`;
    return { document, passage, score: weight * coverage ** 2, isExact: false, reason };
  }
}

export function quotedMatch(document: SearchDocument, passage: DocumentPassage, quote: Quote): PassageMatch {
  const { extent, words, isVerbatim } = quote;
  const length = Math.min(MOST_QUOTED_WORDS, words + Number(isVerbatim));
  const score = (WEIGHTS.quote + WEIGHTS.quotedWord * (length - 1)) * (extent === 'whole' ? 1 : WEIGHTS.part);
  const isExact =
    extent === 'whole'
      ? isVerbatim || words >= 3
      : extent === 'part' && words >= (document.record.sourceKind === 'production' ? 4 : MOST_QUOTED_WORDS);
  const factor = document.localeFile ? 1 : WEIGHTS.markup;
  return { document, passage, score: score * factor, isExact, quote, reason: `the query quotes ${titleOf(passage)}` };
}

/** Sorts the best first. Ties go to the shorter passage, and then by path. */
export function byMatchScore(a: PassageMatch, b: PassageMatch): number {
  return (
    b.score - a.score ||
    lengthOf(a.passage) - lengthOf(b.passage) ||
    compareText(a.document.record.path, b.document.record.path)
  );
}

/** The same for `GiftVoucher`, `gift_voucher` and `gift voucher`. */
export function flatName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
}

/** Such as "the table customer". A message's key may be a whole sentence, which is not repeated. */
export function titleOf({ kind, name }: DocumentPassage): string {
  return name === '' ? `its ${kind}` : /\s/.test(name) ? `the ${kind}` : `the ${kind} ${name.slice(0, 100)}`;
}

function namesPath(text: string, path: string): boolean {
  return /[./]|file$/.test(text) && `/${path}`.endsWith(`/${text}`);
}

function lengthOf({ start, end }: DocumentPassage): number {
  return end - start;
}

/** 1 for a short passage, and less for a long one, which has any words more easily. */
function brevityOf(passage: DocumentPassage): number {
  return Math.min(1, (USUAL_LENGTH / (passage.shown?.join('').length ?? lengthOf(passage))) ** 0.2);
}
