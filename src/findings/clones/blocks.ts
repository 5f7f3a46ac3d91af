// Finds long blocks of code that occur more than once, in functions that are otherwise different.
//
// Code is compared in chunks. A chunk is a statement or a part of a long one, and its hash ignores local names, types
// and literals (profile/tokens.ts). A window of a few chunks slides over each file, and the first place of each
// window's hash is remembered. When a hash comes up again, both places are extended for as long as their chunks are
// equal. The earlier place is the original, and the later one the copy. A match that is long and varied enough joins
// the group of an earlier match with much the same original, or starts a group.
import { sumOf } from '../../base/collections';
import { mix, SEED } from '../../base/hash';
import type { FindingContext, ProfiledFile } from '../context';
import { chunkLine, chunkSize } from '../profile/profile';
import { distinctChunks, type CopyGroup, type FunctionCopy } from './functions';

/** The number of lines that the original and the copy must each span. */
const LEAST_LINES = 10;
/**
 * The window's size in chunks. A larger one would miss blocks that consist of a few long statements, and a smaller one
 * would match more common idioms, which are false positives.
 */
const WINDOW = 6;

export interface CodeBlock {
  file: ProfiledFile;
  /** The block's range among the file's chunks. `end` is exclusive. */
  first: number;
  end: number;
}

export interface BlockGroup {
  /** The original, followed by its copies. */
  blocks: CodeBlock[];
  /** The number of tokens in the first match of the group. */
  tokens: number;
}

type BlockStart = Pick<CodeBlock, 'file' | 'first'>;
/** For each file, a 1 for each of its chunks that a finding has. */
type CoveredChunks = Map<ProfiledFile, Uint8Array>;

/**
 * `known` are the copied functions. All but the first of each group are skipped, so that they are not reported twice.
 */
export async function repeatedBlocks(
  context: FindingContext,
  files: ProfiledFile[],
  known: CopyGroup[],
): Promise<BlockGroup[]> {
  const covered: CoveredChunks = new Map();
  cover(
    covered,
    known.flatMap(({ copies }) => copies.slice(1).map(blockOf)),
  );
  const starts = new Map<number, BlockStart>();
  const groups = new Map<ProfiledFile, BlockGroup[]>();
  for (const file of files) {
    const isCovered = covered.get(file);
    for (let first = 0; first + WINDOW <= file.profile.chunkHashes.length; first++) {
      // Testing the first chunk is enough for an outermost function, since no window crosses the separators around it.
      // A nested function has none, so a block that starts before it may include it.
      const hash = isCovered?.[first] ? undefined : windowHash(file, first);
      if (hash === undefined) continue;
      const earlier = starts.get(hash);
      if (!earlier) starts.set(hash, { file, first });
      const match = earlier && extendMatch(context, earlier, { file, first });
      if (!match) continue;
      const [original, copy] = match.blocks as [CodeBlock, CodeBlock];
      const groupsInFile = groups.get(original.file) ?? [];
      const group = groupsInFile.find(({ blocks }) => mostlyOverlap(blocks[0]!, original));
      if (group) group.blocks.push(copy);
      else groups.set(original.file, [...groupsInFile, match]);
      // The search goes on after the copy, or each later window in it would match again.
      first = copy.end - 1;
    }
    await context.pace();
  }
  return withoutRepeats([...groups.values()].flat(), known);
}

export function blockOf({ file, routine }: FunctionCopy): CodeBlock {
  return { file, first: routine.firstChunk, end: routine.endChunk };
}

export function linesOf({ file, first, end }: CodeBlock): [start: number, end: number] {
  return [chunkLine(file.profile, first), chunkLine(file.profile, end - 1)];
}

/** Drops the groups whose blocks all lie, for the most part, in copied functions or in the blocks of a longer group. */
function withoutRepeats(groups: BlockGroup[], known: CopyGroup[]): BlockGroup[] {
  const reported: CoveredChunks = new Map();
  cover(
    reported,
    known.flatMap(({ copies }) => copies.map(blockOf)),
  );
  const isReported = ({ file, first, end }: CodeBlock): boolean =>
    2 * sumOf(reported.get(file)?.subarray(first, end) ?? []) > end - first;
  return groups
    .toSorted((a, b) => b.tokens - a.tokens)
    .filter(({ blocks }) => {
      if (blocks.every(isReported)) return false;
      cover(reported, blocks);
      return true;
    });
}

function cover(covered: CoveredChunks, blocks: CodeBlock[]): void {
  for (const { file, first, end } of blocks) {
    const chunks = covered.get(file) ?? new Uint8Array(file.profile.chunkHashes.length);
    covered.set(file, chunks.fill(1, first, end));
  }
}

/** Returns undefined if the window crosses a separator, such as the end of a function. */
function windowHash({ profile }: ProfiledFile, first: number): number | undefined {
  let hash = SEED;
  for (let chunk = first; chunk < first + WINDOW; chunk++) {
    if (chunkSize(profile, chunk) === 0) return undefined;
    hash = mix(hash, profile.chunkHashes[chunk]!);
  }
  // V8 stores 31-bit integers without allocating, which makes them the fastest keys of a map.
  return hash >> 1;
}

/** Extends a match from two starts. Returns undefined if it is too short, or mostly repeats the same few chunks. */
function extendMatch(context: FindingContext, a: BlockStart, b: BlockStart): BlockGroup | undefined {
  const [ofA, ofB] = [a.file.profile, b.file.profile];
  // Within one file, the original must end before its copy starts.
  const maxChunks = a.file === b.file ? b.first - a.first : Infinity;
  // The setting is the size of the smallest copied function. It is defined so that a block needs twice as many tokens.
  const minTokens = 2 * context.settings.min_clone_tokens;
  let [length, tokens] = [0, 0];
  while (length < maxChunks && ofA.chunkHashes[a.first + length] === ofB.chunkHashes[b.first + length]) {
    const size = chunkSize(ofB, b.first + length);
    if (size === 0) break;
    [length, tokens] = [length + 1, tokens + size];
  }
  if (tokens < minTokens) return undefined;
  const blocks = [a, b].map(({ file, first }) => ({ file, first, end: first + length }));
  const distinctTokens = [...distinctChunks(b.file, b.first, b.first + length).values()].reduce(
    (sum, size) => sum + size,
  );
  const isLong = blocks.map(linesOf).every(([start, end]) => end - start + 1 >= LEAST_LINES);
  return isLong && distinctTokens >= minTokens ? { blocks, tokens } : undefined;
}

/** Whether two blocks of one file share more than half of the longer one. */
function mostlyOverlap(a: CodeBlock, b: CodeBlock): boolean {
  const shared = Math.min(a.end, b.end) - Math.max(a.first, b.first);
  return 2 * shared > Math.max(a.end - a.first, b.end - b.first);
}
