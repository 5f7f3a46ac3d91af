// Says how much of a query a text has. Each word of the query has a share of the whole, by its rarity.
import { sumOf } from '../base/collections';
import type { Clause } from '../search/clauses';
import { MARK, compound, identifiersOf, memoized, termsOf, termsOfIdentifier } from '../search/words';

/** For each word of the query that a text has, the part of the query's whole weight that this is worth. */
export type WordMatches = Map<Clause, number>;

/** Only the start of a longer text is read. The rest is data. */
const MOST_CHARACTERS = 60_000;
/** A word's start fits less than this, and matches by chance too often to show that the workspace knows the word. */
const CLOSE_FIT = 0.6;
/** A question's verbs, as in "how is it stored", are the asker's own, and no code needs to have them. */
const VERB_FORM = /(ed|ing)$/;

export class QueryWords {
  private readonly words: Clause[];
  private readonly wholeWeight: number;
  private readonly byTerm = new Map<string, [Clause, number][]>();
  private readonly inIdentifier = memoized((identifier) =>
    termsAndPairsOf(identifier).flatMap((term) => this.byTerm.get(term) ?? []),
  );

  constructor(clauses: readonly Clause[]) {
    this.words = clauses.filter(({ isPair }) => !isPair);
    this.wholeWeight = this.words.reduce((sum, { matchWeight }) => sum + matchWeight, 0);
    for (const word of this.words) {
      // The variants are only the terms that code has, and the word itself may be in a document alone.
      const weights = new Map(termsOf(word.text).map((term) => [term, word.matchWeight]));
      for (const { term, matchWeight } of word.variants) weights.set(term, matchWeight.unit);
      for (const [term, weight] of weights)
        this.byTerm.set(term, [...(this.byTerm.get(term) ?? []), [word, weight / this.wholeWeight]]);
    }
  }

  matchesIn(text: string): WordMatches {
    const matches: WordMatches = new Map();
    for (const identifier of identifiersOf(text.slice(0, MOST_CHARACTERS))) {
      for (const [word, share] of this.inIdentifier(identifier))
        matches.set(word, Math.max(share, matches.get(word) ?? 0));
    }
    return matches;
  }

  /** From 0 to 1. */
  shareIn(text: string): number {
    return sumOf(this.matchesIn(text).values());
  }

  /** The words that the workspace has neither as they are nor by a close substitute, and their share of the query. */
  absent(isInDocuments: (term: string) => boolean): { words: string[]; share: number } {
    const absent = this.words.filter(
      ({ text, variants }) =>
        !VERB_FORM.test(text) && variants.every(({ fit }) => fit < CLOSE_FIT) && !termsOf(text).some(isInDocuments),
    );
    const share = sumOf(absent.map(({ matchWeight }) => matchWeight)) / (this.wholeWeight || 1);
    return { words: absent.map(({ text }) => text), share };
  }
}

/** Adjacent words count as one too, so that `signUp` matches "signup". */
function termsAndPairsOf(identifier: string): string[] {
  const terms = termsOfIdentifier(identifier);
  return [...terms, ...terms.slice(1).map((second, at) => MARK.pair + compound(terms[at]!, second))];
}
