// Lets a query that spells a term out, such as "server-sent events", match the code that only has its initials.
import type { Clause } from './clauses';
import type { QueryWord } from './query';
import type { TermIndex } from './term-index';
import { FIT } from './weights';
import { termsOfWord } from './words';

/** Two initials spell some word of a workspace too often by chance. */
const LENGTHS = [3, 4];

/** Returns a clause for each run of words whose initials are a word of the workspace. */
export function acronymClauses(words: readonly QueryWord[], index: TermIndex): Clause[] {
  return LENGTHS.flatMap((length) =>
    words.slice(length - 1).flatMap((_, at) => acronymClause(words.slice(at, at + length), index) ?? []),
  );
}

function acronymClause(run: readonly QueryWord[], index: TermIndex): Clause | undefined {
  const [term] = termsOfWord(run.map(({ text }) => text[0]).join(''));
  // If the stemmer cuts the initials or they are a known short form, the term is another word.
  if (term?.length !== run.length || !index.has(term)) return undefined;
  const weight = FIT.acronym * Math.min(...run.map((word) => word.weight));
  const { unit, file } = index.rarity(term);
  const matchWeight = { unit: weight * unit, file: weight * file };
  return {
    text: run.map(({ text }) => text).join(' '),
    matchWeight: matchWeight.unit,
    isPair: true,
    variants: [{ term, fit: FIT.acronym, covers: 1, matchWeight }],
  };
}
