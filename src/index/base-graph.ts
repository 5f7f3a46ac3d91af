// Builds the graph as it was at a base, which is an earlier state such as a commit or the start of an intent. The
// present graph is copied, and only the files that differ are parsed again.
import { pacer } from '../base/pace';
import type { Graph, GraphHost } from '../graph/graph';
import { languageOf } from '../languages/registry';
import { hashOf, MEGABYTE, readWorkspaceSource } from '../workspace/files';
import type { LiveIndex } from './live-index';
import { inclusionFilter } from './reconcile';

/** The text at the base of each file that differs from the present, or undefined if the file did not exist then. */
export type BaseTexts = ReadonlyMap<string, string | undefined>;

/**
 * Runs `task` on the graph of the base, and frees that graph afterwards. `copiedAt` is the revision of the live graph
 * that was copied. Calling this inside `indexer.betweenUpdates` would deadlock.
 */
export async function withBaseGraph<Result>(
  index: LiveIndex,
  base: BaseTexts,
  task: (graph: Graph, copiedAt: number) => Result | Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const { graph: present, indexer } = index;
  const [graph, revision] = await indexer.betweenUpdates(
    async () => [await present.copy(hostWith(index, base)), present.revision] as const,
  );
  return withTexts(index, graph, base, () => task(graph, revision), signal);
}

/** Runs `task` on the graph as it would be with texts that have yet to be written. Call it inside `betweenUpdates`. */
export async function withEditedGraph<Result>(
  index: LiveIndex,
  edited: BaseTexts,
  task: (graph: Graph) => Result,
  signal?: AbortSignal,
): Promise<Result> {
  const graph = await index.graph.copy(hostWith(index, edited));
  return withTexts(index, graph, edited, () => task(graph), signal);
}

/**
 * Whether the ignore rules keep a file out of the graph. Git also reports changes to files that the config excludes,
 * and those must not be taken for deleted just because the graph lacks them.
 */
export function isExcludedFromIndex({ graph, indexer }: Pick<LiveIndex, 'graph' | 'indexer'>, file: string): boolean {
  return !graph.file(file) && !graph.otherFile(file) && indexer.rules.ignores(file, false);
}

function hostWith(index: LiveIndex, texts: BaseTexts): GraphHost {
  return {
    read: (path) => (texts.has(path) ? texts.get(path) : readWorkspaceSource(index.root, path)),
    extract: (path, text) => index.factsOf(path, text),
  };
}

/** Puts the texts into a copy of the graph, runs `task`, and frees the copy. */
async function withTexts<Result>(
  index: LiveIndex,
  copy: Graph,
  texts: BaseTexts,
  task: () => Result | Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  try {
    await revertToBase(index, copy, texts, signal);
    await copy.resolve({ signal });
    return await task();
  } finally {
    copy.close();
  }
}

/**
 * Puts the base's version of each differing file into `graph`. A file that the index would not parse is recorded by its
 * path alone, as an `OtherFile`.
 */
async function revertToBase(index: LiveIndex, graph: Graph, base: BaseTexts, signal?: AbortSignal): Promise<void> {
  const isIncluded = inclusionFilter(index.config);
  const maxBytes = index.config.limits.max_file_size_mb * MEGABYTE;
  const versions = await Promise.all(
    [...base]
      .filter(([path]) => !isExcludedFromIndex(index, path))
      .map(async ([path, text]) => {
        const shouldParse =
          text !== undefined &&
          languageOf(path, text) !== undefined &&
          isIncluded(path) &&
          Buffer.byteLength(text) <= maxBytes &&
          !graph.otherFile(path)?.skipped;
        return { path, text, result: shouldParse ? await index.parse(path, text) : undefined };
      }),
  );
  const pace = pacer(signal);
  for (const { path, text, result } of versions) {
    if (text === undefined) graph.remove(path);
    else if (result?.outcome !== 'parsed') graph.putOther({ path, stamp: hashOf(text) });
    else
      graph.put(
        { path, sourceKind: result.sourceKind, hash: result.hash, stamp: '' },
        result.facts,
        result.attachments,
      );
    await pace();
  }
}
