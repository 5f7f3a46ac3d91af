// Finds what the working tree has changed since a commit, down to the symbols that were edited, for a blast radius.
import { changedFiles, mergeBase, readBlobs } from '../git/changes';
import type { Git } from '../git/git-process';
import { gapsOfOutsideCallers, gapsOfUsers } from '../graph/gaps/alteration-gaps';
import { alterationsOf } from '../graph/gaps/alterations';
import { gapsOfDeletedFiles } from '../graph/gaps/changed-file-gaps';
import type { Gap } from '../graph/gaps/gap';
import { nodesIn } from '../graph/queries/blast-radius';
import { changeOfFile, type TextAndSymbols } from '../graph/queries/edited-symbols';
import type { ChangedNodes } from '../graph/queries/traversal';
import { isExcludedFromIndex } from '../index/base-graph';
import type { LiveIndex } from '../index/live-index';
import { languageOf, probeSizeOf } from '../languages/registry';
import { MEGABYTE, readSourceText } from '../workspace/files';
import { codeOf } from '../workspace/notebooks/script';
import { isWithin } from '../workspace/paths';
import { versionsIn } from './change-gaps';

/** Comparing a file costs a parse of its old text. Beyond this many, all symbols of a modified file count as edited. */
const MOST_COMPARED = 300;
/**
 * Looking for the users of a deleted file may read every file. Beyond this many, deleted files are reported as gaps.
 */
const MOST_DELETED = 25;

export interface WorkingTreeDiff {
  /** Every file that differs, source code or not. */
  files: string[];
  /** The versions at the base of the source files among them, within the two limits above. */
  before: Map<string, TextAndSymbols>;
}

/**
 * Compares the working tree, untracked files included, with the merge base of `HEAD` and `ref`. It also updates the
 * index for the files that differ.
 */
export async function workingTreeDiff(
  index: Pick<LiveIndex, 'config' | 'factsOf' | 'graph' | 'indexer'>,
  git: Git,
  ref: string,
  folder: string,
): Promise<WorkingTreeDiff> {
  const changed = (await changedFiles(git, await mergeBase(git, ref))).filter(({ path }) => isWithin(folder, path));
  const mayBeParsed = (path: string): boolean =>
    languageOf(path)?.syntax !== undefined || (probeSizeOf(path) > 0 && !index.graph.otherFile(path));
  const readable = changed.flatMap(({ path, status, baseBlob }) =>
    baseBlob && mayBeParsed(path) ? { path, status, baseBlob } : [],
  );
  const compared = [
    ...readable.filter(({ status }) => status === 'deleted').slice(0, MOST_DELETED),
    ...readable.filter(({ status }) => status === 'modified').slice(0, MOST_COMPARED),
  ];
  const texts = await readBlobs(
    git,
    compared.map(({ baseBlob }) => baseBlob),
  );
  const versions = await Promise.all(
    compared.map(async ({ path }, at): Promise<[string, TextAndSymbols][]> => {
      const text = codeOf(path, texts[at]!);
      if (text.length > index.config.limits.max_file_size_mb * MEGABYTE || !languageOf(path, text)?.syntax) return [];
      const facts = await index.factsOf(path, text).catch(() => undefined);
      return facts ? [[path, { text, symbols: facts.symbols }]] : [];
    }),
  );
  const files = changed.map(({ path }) => path);
  await index.indexer.update(files, 'content');
  return { files, before: new Map(versions.flat()) };
}

/** Narrows the files that differ down to the symbols that were edited. */
export function editedSymbolsIn(
  { root, graph }: Pick<LiveIndex, 'root' | 'graph'>,
  { files, before }: WorkingTreeDiff,
): ChangedNodes {
  const changes = files.map((file): ChangedNodes => {
    const [version, record] = [before.get(file), graph.file(file)];
    const now = version && record ? readSourceText(root, file, Infinity) : { text: '', hash: record?.hash };
    if (version && 'text' in now && now.hash === record?.hash) return changeOfFile(graph, file, version, now.text);
    return { edited: record ? nodesIn(graph, file) : [] };
  });
  return {
    edited: changes.flatMap(({ edited }) => edited),
    orphaned: changes.flatMap(({ orphaned = [] }) => orphaned),
  };
}

/**
 * Returns the gaps for the symbols and files that were removed. A blast radius starts from the symbols that exist, so
 * it would miss whatever used the removed ones.
 */
export function gapsOfRemovals(
  index: Pick<LiveIndex, 'graph' | 'indexer'>,
  { files: changed, before }: WorkingTreeDiff,
): Gap[] {
  const { graph } = index;
  const files = changed.filter((file) => !isExcludedFromIndex(index, file));
  const removals = alterationsOf(versionsIn(graph, files, before)).filter(({ how }) => how !== 'parameters');
  return [
    ...gapsOfUsers(graph, removals),
    ...gapsOfOutsideCallers(graph, removals),
    ...gapsOfDeletedFiles(graph, files),
  ];
}
