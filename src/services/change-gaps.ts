// Finds the gaps of a change, which are the places that it may have broken but that cannot be checked, such as a
// template that names a renamed function. Reviews, finished intents and edits all report them.
import type { Breakage } from '../change/verify/broken-references';
import { existingProblemsOf, newJsonErrors } from '../change/verify/hygiene';
import { gapsOfOutsideCallers, gapsOfUsers, mayBreakOutsideCaller } from '../graph/gaps/alteration-gaps';
import { alterationsOf, type Alteration, type VersionPair } from '../graph/gaps/alterations';
import { gapsOfChangedFiles, type ParsedVersion } from '../graph/gaps/changed-file-gaps';
import { condenseGaps, type Gap } from '../graph/gaps/gap';
import { gapsOfNewAbstractMembers } from '../graph/gaps/unimplemented';
import type { Graph } from '../graph/graph';
import type { TextAndSymbols } from '../graph/queries/edited-symbols';
import type { Route } from '../graph/wiring/routes';
import { isExcludedFromIndex, withBaseGraph, type BaseTexts } from '../index/base-graph';
import { withGraphSnapshot } from '../index/graph-snapshot';
import type { LiveIndex } from '../index/live-index';
import { languageOf } from '../languages/registry';
import { MEGABYTE } from '../workspace/files';
import { gapOfDoubt, referencesBrokenSince } from './broken-references';
import { isManifest } from './intent-copies';
import { checkRoutesSince, withRouteCheck } from './route-changes';

export interface CheckedChange extends Breakage {
  gaps: Gap[];
  /** The parsed files as they were at the base. */
  before: Map<string, TextAndSymbols>;
  routesBefore: Route[];
}

const NO_FILE: TextAndSymbols = { text: '', symbols: [] };

/** Returns the references that have been broken since a base, and the gaps of that change. */
export async function checkChangeSince(index: LiveIndex, base: BaseTexts, signal: AbortSignal): Promise<CheckedChange> {
  const parsed = await Promise.all(
    [...base].map(async ([file, text]) => [file, await versionOf(index, file, text)] as const),
  );
  const before = new Map(parsed.flatMap(([file, version]) => (version ? [[file, version]] : [])));
  const indexedBase = new Map([...base].filter(([file]) => !isExcludedFromIndex(index, file)));
  const { alterations, ...checked } = await withGraphSnapshot(index, signal, async ({ graph }) => {
    const breakage = await referencesBrokenSince(index, graph, base, signal);
    const versions = versionsIn(graph, [...indexedBase.keys()], before);
    const alterations = alterationsOf(versions);
    const gaps = [
      ...gapsOfChangedFiles(graph, indexedBase, before),
      ...gapsOfBrokenJson(graph, indexedBase),
      ...gapsOfReferences(graph, alterations, breakage),
      ...gapsOfNewAbstractMembers(graph, versions),
    ];
    return { ...breakage, gaps, alterations };
  });
  // Hooks that outside code calls are recognised in the graph of the base, which is costly and so is built only if
  // needed.
  const outside = alterations.some(mayBreakOutsideCaller)
    ? await withBaseGraph(index, base, (graph) => gapsOfOutsideCallers(graph, alterations), signal)
    : [];
  const routes = await checkRoutesSince(index, base, signal);
  return {
    ...withRouteCheck({ ...checked, gaps: [...checked.gaps, ...outside] }, routes),
    before,
    routesBefore: routes.routesBefore,
  };
}

/** Returns the gaps of an edit that has yet to be written. Call it inside `indexer.betweenUpdates`. */
export async function gapsOfEdit(
  index: Pick<LiveIndex, 'graph' | 'config' | 'factsOf'>,
  file: string,
  text: string,
  breakage: Breakage,
): Promise<Gap[]> {
  const { graph } = index;
  const after = (await versionOf(index, file, text)) ?? NO_FILE;
  const alterations = alterationsOf([{ file, before: presentVersion(graph, file), after }]);
  return condenseGaps([...gapsOfReferences(graph, alterations, breakage), ...gapsOfOutsideCallers(graph, alterations)]);
}

/**
 * Pairs each file's earlier version with the one in the graph. A file that exists but is not parsed is left out,
 * because all of its symbols would seem to have been removed.
 */
export function versionsIn(
  graph: Graph,
  files: readonly string[],
  before: ReadonlyMap<string, TextAndSymbols>,
): VersionPair[] {
  return files
    .filter((file) => !graph.otherFile(file))
    .map((file) => ({ file, before: before.get(file) ?? NO_FILE, after: presentVersion(graph, file) }));
}

function gapsOfReferences(graph: Graph, alterations: Alteration[], { broken, doubtful }: Breakage): Gap[] {
  const reported = new Set([...broken, ...doubtful].map(({ file, line }) => `${line} ${file}`));
  return [
    ...doubtful.map(gapOfDoubt),
    ...gapsOfUsers(graph, alterations, ({ file, line }) => reported.has(`${line} ${file}`)),
  ];
}

/** Reports each manifest that is no longer valid JSON, because the imports that depend on it cannot be resolved. */
function gapsOfBrokenJson(graph: Graph, base: BaseTexts): Gap[] {
  return [...base]
    .filter(([file]) => isManifest(file))
    .flatMap(([file, before]) => newJsonErrors(file, existingProblemsOf(file, before ?? ''), graph.textOf(file) ?? ''))
    .map(({ file, line }) => ({ kind: 'syntax_error', message: 'It is no longer JSON.', file, line }));
}

function presentVersion(graph: Graph, file: string): TextAndSymbols {
  const symbols = graph.symbolsIn(file);
  return symbols.length > 0 ? { text: graph.textOf(file) ?? '', symbols } : NO_FILE;
}

async function versionOf(
  index: Pick<LiveIndex, 'config' | 'factsOf'>,
  file: string,
  text: string | undefined,
): Promise<ParsedVersion | undefined> {
  if (text === undefined || !languageOf(file, text)?.syntax) return undefined;
  const isSmall = text.length <= index.config.limits.max_file_size_mb * MEGABYTE;
  const facts = isSmall ? await index.factsOf(file, text).catch(() => undefined) : undefined;
  return facts && { text, symbols: facts.symbols, syntaxErrors: facts.syntaxErrors };
}
