// Expands a query into clauses: for each word, the indexed terms that can substitute for it, and the weight of each.
import { compareText } from '../base/compare-text';
import { associationsOf } from './associations';
import type { SearchQuery, QueryWord } from './query';
import type { Rarity, TermIndex } from './term-index';
import { FIT } from './weights';
import { MARK, termsOfWord } from './words';

/** By default only this many of a query's most distinctive words are searched for. */
const MOST_WORDS = 32;
/** The letters that a word's prefix needs to count as its abbreviation. Shorter ones match too much by chance. */
const SHORTEST_ABBREVIATION = 3;
/** The letters that a word needs to be sought inside longer words. */
const SHORTEST_PART = 4;
/** The number of longer words that a word may match by being part of them. The shortest are taken. */
const MOST_LONGER_WORDS = 12;

export interface Clause {
  /** The word or words as the query has them. */
  text: string;
  /** The weight of matching the word itself: its weight in the query times its rarity. */
  matchWeight: number;
  /** The clause is for two adjacent words, which also have clauses of their own. */
  isPair: boolean;
  variants: TermVariant[];
}

export interface TermVariant {
  term: string;
  /** How well the term substitutes for the word, from 0 to 1. */
  fit: number;
  /** The weight of a match, for a unit and for a file. */
  matchWeight: Rarity;
  /** How many words of a name a match accounts for. */
  covers: number;
}

export function clausesOf(query: SearchQuery, index: TermIndex, mostWords = MOST_WORDS): Clause[] {
  const words = mostDistinctive(query.words, index, mostWords);
  const pairs = query.pairs.filter(({ parts }) => parts.every((part) => words.includes(part))).slice(0, MOST_WORDS);
  return [...words.map((word) => wordClause(word, index)), ...pairs.map((pair) => pairClause(pair, index))];
}

function mostDistinctive(words: QueryWord[], index: TermIndex, mostWords: number): QueryWord[] {
  if (words.length <= mostWords) return words;
  const weights = words.map((word) => ({
    word,
    matchWeight: index.has(word.term) ? word.weight * index.rarity(word.term).unit : 0,
  }));
  return weights
    .sort((a, b) => b.matchWeight - a.matchWeight)
    .slice(0, mostWords)
    .map(({ word }) => word);
}

function wordClause({ text, term, weight }: QueryWord, index: TermIndex): Clause {
  const fits = new Map([[term, 1]]);
  const addVariant = (other: string, fit: number): void => void fits.set(other, Math.max(fit, fits.get(other) ?? 0));
  addVariant(MARK.pair + term, FIT.compound);
  for (const each of associationsOf(term)) addVariant(each.term, FIT[each.by]);
  for (let length = SHORTEST_ABBREVIATION; length < text.length; length++) {
    for (const start of termsOfWord(text.slice(0, length))) addVariant(start, FIT.abbreviation);
  }
  for (const word of longerWords(term, index)) addVariant(word, FIT.longer);

  // A substitute never weighs more than the word itself, however rare it is.
  const wordRarity = index.rarity(term);
  const variants = [...fits].flatMap(([other, fit]) => {
    if (fit === 0 || !index.has(other)) return [];
    const { unit, file } = other === term ? wordRarity : index.rarity(other);
    const matchWeight = {
      unit: weight * fit * Math.min(unit, wordRarity.unit),
      file: weight * fit * Math.min(file, wordRarity.file),
    };
    return { term: other, fit, matchWeight, covers: other.startsWith(MARK.pair) ? 2 : fit };
  });
  return { text, matchWeight: weight * wordRarity.unit, isPair: false, variants };
}

function pairClause({ term, parts: [first, second] }: SearchQuery['pairs'][number], index: TermIndex): Clause {
  const weight = Math.min(first.weight, second.weight);
  const variant = (other: string, fit: number, covers: number): TermVariant[] => {
    if (fit === 0 || !index.has(other)) return [];
    const { unit, file } = index.rarity(other);
    return [{ term: other, fit, covers, matchWeight: { unit: weight * fit * unit, file: weight * fit * file } }];
  };
  const variants = [...variant(MARK.pair + term, FIT.neighbours, 0), ...variant(term, FIT.compound, 1)];
  return {
    text: `${first.text} ${second.text}`,
    matchWeight: weight * index.rarity(term).unit,
    isPair: true,
    variants,
  };
}

function longerWords(term: string, index: TermIndex): string[] {
  if (term.length < SHORTEST_PART) return [];
  return index
    .wordsWith(term)
    .filter((word) => word !== term)
    .sort((a, b) => a.length - b.length || compareText(a, b))
    .slice(0, MOST_LONGER_WORDS);
}
