// Finds the references that have been broken since a base, or that a planned edit would break.
import { brokenReferences, type Breakage, type BrokenReference } from '../change/verify/broken-references';
import type { Gap } from '../graph/gaps/gap';
import type { Graph } from '../graph/graph';
import type { OverlayFile } from '../graph/store/overlay';
import type { LiveIndex } from '../index/live-index';
import { languageOf } from '../languages/registry';
import { MEGABYTE, readWorkspaceText } from '../workspace/files';

/** Maps each path to a text other than the file's present one, or to undefined for a file that does not exist. */
export type TextsByPath = ReadonlyMap<string, string | undefined>;

/** Compares `base` with `graph`, which is the live graph or a copy of it, and must not change meanwhile. */
export async function referencesBrokenSince(
  index: Pick<LiveIndex, 'root' | 'config' | 'factsOf'>,
  graph: Graph,
  base: TextsByPath,
  signal?: AbortSignal,
): Promise<Breakage> {
  const before = await graph.viewWithOverlay(await parseOverlay(index, base));
  const texts = new Map(
    [...base].map(([file, text]) => [file, { before: text, after: presentText(index.root, graph, file) }]),
  );
  return brokenReferences(
    { before, after: graph.view(), texts, affected: before.affected, withImporters: before.withImporters },
    signal,
  );
}

/** Compares the live graph with texts that have yet to be written. Call it inside `indexer.betweenUpdates`. */
export async function referencesBrokenBy(
  index: Pick<LiveIndex, 'root' | 'graph' | 'config' | 'factsOf'>,
  edited: TextsByPath,
  signal?: AbortSignal,
): Promise<Breakage> {
  const after = await index.graph.viewWithOverlay(await parseOverlay(index, edited));
  const texts = new Map(
    [...edited].map(([file, text]) => [file, { before: presentText(index.root, index.graph, file), after: text }]),
  );
  return brokenReferences(
    { before: index.graph.view(), after, texts, affected: after.affected, withImporters: after.withImporters },
    signal,
  );
}

export function gapOfDoubt({ file, line, reason }: BrokenReference): Gap {
  return { kind: 'doubtful_reference', message: reason, file, line };
}

async function parseOverlay(
  index: Pick<LiveIndex, 'config' | 'factsOf'>,
  texts: TextsByPath,
): Promise<Map<string, OverlayFile | undefined>> {
  const versions = [...texts].map(async ([file, text]): Promise<[string, OverlayFile | undefined]> => {
    if (text === undefined) return [file, undefined];
    const isSmall = text.length <= index.config.limits.max_file_size_mb * MEGABYTE;
    const facts = isSmall && languageOf(file, text)?.syntax && (await index.factsOf(file, text).catch(() => undefined));
    return [file, { text, facts: facts || undefined }];
  });
  return new Map(await Promise.all(versions));
}

function presentText(root: string, graph: Graph, file: string): string | undefined {
  return graph.file(file) && readWorkspaceText(root, file);
}
