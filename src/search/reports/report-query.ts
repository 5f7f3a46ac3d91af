// Turns the lines of a report into a query. A word weighs by the part of the report that has it, and by its repeats.
import { isFiller } from '../associations';
import { readQuery, type QueryWord, type SearchQuery } from '../query';
import { compound, identifiersOf, termsOf, termsOfWord, wordsOf } from '../words';
import type { ReportLine } from './report';
import { PART_WEIGHTS, REPORT_WORDS } from './weights';

/** Words that reports use whatever they are about. */
const ROUTINE = new Set(
  termsOf(`bug issue problem fix error fail failure wrong incorrect correct correctly unexpected expect actual behavior
    behaviour reproduce step example following below above work seem think believe guess maybe perhaps probably please
    thank hi hello happen occur cause try run use using got see look want need like instead currently current version
    latest master release upgrade regression pr github describe description minimal simple possible able fine however
    sure know notice found result output give produce support feature suggest propose solution workaround import`),
);

export function queryOf(lines: readonly ReportLine[]): SearchQuery {
  const words = new Map<string, QueryWord>();
  const totals = new Map<string, number>();
  const pairs = new Map<string, SearchQuery['pairs'][number]>();
  for (const { part, text } of lines) {
    let before: QueryWord | undefined;
    for (const written of identifiersOf(text).flatMap(spellingsOf)) {
      for (const term of termsOfWord(written)) {
        const word = words.get(term) ?? { text: written, term, weight: 0 };
        word.weight = Math.max(word.weight, PART_WEIGHTS[part]);
        words.set(term, word);
        totals.set(term, (totals.get(term) ?? 0) + PART_WEIGHTS[part]);
        const pair = before && compound(before.term, term);
        if (before && pair) pairs.set(pair, { term: pair, parts: [before, word] });
        before = word;
      }
    }
  }
  for (const word of words.values()) {
    word.weight *= 1 + REPORT_WORDS.repeats * Math.log(totals.get(word.term)! / word.weight);
    if (isFiller(word.term) || ROUTINE.has(word.term) || /^\d/.test(word.term)) word.weight *= REPORT_WORDS.routine;
  }
  // A report that speaks of tests or examples is still about the code that they run.
  return { ...readQuery(''), words: [...words.values()], pairs: [...pairs.values()] };
}

/** Code spells a name such as `LaTeX` or `OAuth` as one word, so that spelling is searched for beside its parts. */
function spellingsOf(identifier: string): string[] {
  const words = wordsOf(identifier);
  const hasShortPart = words.length > 1 && words.some(({ length }) => length < 3);
  return hasShortPart && /^\p{L}+$/u.test(identifier) ? [...words, identifier.toLowerCase()] : words;
}
