// Finds the public API: the exports of entry files, their public members, and the types that those refer to.
import { conventionsFor } from '../../frameworks/registry';
import { entryPoints } from '../../graph/queries/entry-points';
import { linksAt, exportLinksOf } from '../../graph/queries/nodes';
import { isType } from '../../graph/symbol-kinds';
import type { Project } from '../../languages/semantics';
import { globMatcher } from '../../workspace/globs';
import type { FindingContext } from '../context';
import { SymbolFlag } from '../profile/profile';
import type { DeadCodeCandidate } from './candidates';
import { filesCopiedIntoPlace } from './copied-files';

export async function publicApiOf(
  context: FindingContext,
  candidates: Map<string, DeadCodeCandidate>,
  project: Project,
): Promise<Set<DeadCodeCandidate>> {
  const { graph } = context;
  const api = new Set<DeadCodeCandidate>();
  const addToApi = (id: string): void => {
    const candidate = candidates.get(id);
    if (candidate && !candidate.usage.isRestricted?.(candidate.symbol)) api.add(candidate);
  };
  const files = new Set(filesCopiedIntoPlace(graph, project));
  const entries = entryPoints(graph);
  for (const { id, file, kind } of entries) {
    if (id !== file) addToApi(id);
    else if (kind === 'library') files.add(file);
  }
  const matchesEntryPattern = globMatcher(context.settings.entry_patterns);
  for (const { path: file, sourceKind } of context.files.values()) {
    if (sourceKind !== 'production') continue;
    if (matchesEntryPattern(file) || conventionsFor(context.graph.file(file)).usage?.isLoaded?.(file, project))
      files.add(file);
    await context.pace();
  }
  // Both of the next loops also visit what they add: the files behind an `export *`, and then members and types.
  for (const file of files) {
    for (const { target, targetFile } of exportLinksOf(graph, file)) {
      if (target === targetFile) files.add(target);
      else addToApi(target);
    }
  }
  for (const { symbol, members } of api) {
    for (const member of members)
      if (member.symbol.exported || member.flags & SymbolFlag.PassedAsValue) addToApi(member.symbol.id);
    for (const { target } of linksAt(graph, symbol, 'outgoing')) {
      const used = candidates.get(target);
      const type = used?.symbol.kind === 'constructor' ? used.owner : used;
      if (type && isType(type.symbol)) addToApi(type.symbol.id);
    }
    await context.pace();
  }
  // The class around an entry point such as `main` is used, but that does not make its other members public API.
  for (const { id } of entries) {
    for (let owner = candidates.get(id)?.owner; owner; owner = owner.owner) api.add(owner);
  }
  return api;
}
