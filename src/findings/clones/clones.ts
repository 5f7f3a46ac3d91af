// Turns copied functions (functions.ts) and repeated blocks (blocks.ts) into findings.
import { groupBy } from '../../base/collections';
import { compareText } from '../../base/compare-text';
import type { Severity } from '../../base/finding-terms';
import { counted } from '../../base/plural';
import { labelOf, lengthOf, type FindingContext } from '../context';
import type { DetectedFinding, FindingTarget } from '../finding';
import { blockOf, linesOf, repeatedBlocks, type CodeBlock, type BlockGroup } from './blocks';
import { copiedFunctions, type CopyGroup } from './functions';
import { tokensSaved, tokensSavedByBlocks } from './savings';

/** The severity of a clone in production code, by the tokens that merging its copies would save. */
const SEVERITY_FROM: [tokens: number, Severity][] = [
  [400, 'high'],
  [60, 'medium'],
];

/**
 * Code is compared only within one source kind. Blocks are sought only in production code, since tests repeat set-up.
 */
export async function cloneFindings(context: FindingContext): Promise<DetectedFinding[]> {
  const findings: DetectedFinding[][] = [];
  for (const [kind, files] of groupBy(context.maintainedFiles, ({ sourceKind }) => sourceKind)) {
    const functions = await copiedFunctions(context, files);
    const blocks = kind === 'production' ? await repeatedBlocks(context, files, functions) : [];
    findings.push(
      functions.flatMap((group) => functionFindings(context, group)),
      blocks.flatMap((group) => blockFindings(context, group)),
    );
  }
  return findings.flat();
}

function functionFindings(context: FindingContext, { copies, similarity }: CopyGroup): DetectedFinding[] {
  const isExact = copies.every(({ routine }) => routine.exact === copies[0]!.routine.exact);
  const reason =
    similarity === undefined
      ? `The bodies are the same${isExact ? '' : ' but for names, types and literals'}.`
      : `The bodies are edited copies, at least ${Math.min(99, Math.floor(similarity * 100))}% alike.`;
  const saved = tokensSaved(copies.map(blockOf));
  const all = copies.map(({ file, routine }) => context.routineTarget(file.path, routine));
  return splitBySourceKind(all).map((targets) => ({
    ...sharedFields(targets, saved),
    title: `${labelOf(targets[0]!)} has ${targets.length === 2 ? 'a copy' : `${targets.length - 1} copies`} (${counted(lengthOf(targets[0]!), 'line')})`,
    reason,
    remediation: 'Keep one function, and pass it what differs.',
  }));
}

function blockFindings(context: FindingContext, { blocks }: BlockGroup): DetectedFinding[] {
  return splitBySourceKind(blocks.flatMap((block) => blockTarget(context, block) ?? []))
    .filter(([first]) => first!.sourceKind === 'production')
    .map((targets) => ({
      ...sharedFields(targets, tokensSavedByBlocks(blocks)),
      title: `${labelOf(targets[0]!)} has a block of ${lengthOf(targets[0]!)} lines that occurs ${targets.length} times`,
      reason: 'The statements are the same but for local names, types and literals.',
      remediation: 'Move the block into a function, and call that in each place.',
    }));
}

/**
 * A block has the identity of the function around it. Returns undefined if a comment waives the block or the function.
 */
function blockTarget(context: FindingContext, block: CodeBlock): FindingTarget | undefined {
  const { path, profile } = block.file;
  const [line_start, line_end] = linesOf(block);
  const routine = profile.routines.findLast(
    ({ firstChunk, endChunk }) => firstChunk <= block.first && block.end <= endChunk,
  );
  const enclosing = routine ? context.routineTarget(path, routine) : context.fileTarget(path, line_start);
  if ([enclosing.line_start, line_start].some((line) => context.isWaived('clone', path, line))) return undefined;
  return { ...enclosing, line_start, line_end };
}

/** Splits a group of copies by source kind, since Rust keeps tests in production files. Single copies are dropped. */
function splitBySourceKind(targets: FindingTarget[]): FindingTarget[][] {
  const ordered = targets.sort((a, b) => compareText(a.file, b.file) || a.line_start - b.line_start);
  return [...groupBy(ordered, ({ sourceKind }) => sourceKind).values()].filter((group) => group.length > 1);
}

function sharedFields(
  targets: FindingTarget[],
  saved: number,
): Pick<DetectedFinding, 'targets' | 'severity' | 'confidence' | 'lines'> {
  const inProduction = SEVERITY_FROM.find(([tokens]) => saved >= tokens)?.[1] ?? 'low';
  return {
    targets,
    severity: targets[0]!.sourceKind === 'production' ? inProduction : 'low',
    confidence: 'high',
    lines: targets.slice(1).reduce((sum, target) => sum + lengthOf(target), 0),
  };
}
