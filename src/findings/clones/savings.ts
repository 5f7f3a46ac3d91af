// Estimates how many tokens would be saved by merging copies into one function.
//
// Two functions can have the same statements and still share little: each literal, type or callee that differs would
// have to be passed in. So a copy saves the chunks that an earlier copy has word for word, apart from local names. It
// costs the chunks that it alone has, their parameters, and the call that takes its place.
import { sumOf } from '../../base/collections';
import { chunkSize, startsStatement } from '../profile/profile';
import type { CodeBlock } from './blocks';

/** In tokens: the call that replaces a copy, and each parameter. Further parameters would be grouped in an object. */
const COST = { call: 20, parameter: 10, mostParameters: 3 };
/** A block whose statements average more tokens than this is a stretch of markup or of one literal. */
const LONGEST_STATEMENT = 30;
/** What a token of such a block is worth. Two forms have the same tags without having any logic in common. */
const WORTH_OF_MARKUP = 0.25;

export function tokensSaved(copies: readonly CodeBlock[]): number {
  const seen = new Set<number>();
  let total = 0;
  for (const copy of copies) {
    const { chunkTexts } = copy.file.profile;
    const chunks = chunksOf(copy);
    const own = chunks.filter((chunk) => !seen.has(chunkTexts[chunk]!));
    const shared = tokensIn(copy, chunks) - tokensIn(copy, own);
    const cost = tokensIn(copy, own) + COST.call + COST.parameter * Math.min(own.length, COST.mostParameters);
    total += Math.max(0, shared - cost);
    for (const chunk of own) seen.add(chunkTexts[chunk]!);
  }
  return total;
}

export function tokensSavedByBlocks(blocks: readonly CodeBlock[]): number {
  const original = blocks[0]!;
  const chunks = chunksOf(original);
  const statements = chunks.filter((chunk) => startsStatement(original.file.profile, chunk)).length;
  return tokensSaved(blocks) * (tokensIn(original, chunks) > LONGEST_STATEMENT * statements ? WORTH_OF_MARKUP : 1);
}

function chunksOf({ first, end }: CodeBlock): number[] {
  return Array.from({ length: end - first }, (_, index) => first + index);
}

function tokensIn({ file }: CodeBlock, chunks: number[]): number {
  return sumOf(chunks.map((chunk) => chunkSize(file.profile, chunk)));
}
