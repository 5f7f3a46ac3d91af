// Finds the symbols that no edge reaches but that may be used by name: through a receiver of unknown type, a string or
// a template.
import { isDependency } from '../../graph/edge-types';
import { privacyOf } from '../../graph/gaps/mentions/target';
import { keysInOtherFile } from '../../graph/gaps/mentions/word-index';
import type { Graph } from '../../graph/graph';
import type { GraphSymbol, UnknownSite } from '../../graph/model';
import { isComponentTemplate } from '../../graph/queries/component-templates';
import { ownerOf } from '../../graph/queries/nesting';
import { linksAt, symbolAt, targetOf } from '../../graph/queries/nodes';
import { isHtml, isTemplate, languageOf } from '../../languages/registry';
import { listsBase } from '../../syntax/symbols';
import type { FindingContext } from '../context';
import { affixKeys, COUNT_MASK, mentionKey } from '../profile/mentions';
import { isMember, type DeadCodeCandidate } from './candidates';

export async function reachedByName(
  context: FindingContext,
  unreached: DeadCodeCandidate[],
): Promise<DeadCodeCandidate[]> {
  const { graph } = context;
  const keysOf = ({ symbol }: DeadCodeCandidate): number[] => [mentionKey(symbol.name), ...affixKeys(symbol.name)];
  const { quoted, accessed } = await mentionsOf(context, new Set(unreached.flatMap(keysOf)));
  const unknowns = new Map<string, UnknownSite[]>();
  const reached: DeadCodeCandidate[] = [];
  for (const candidate of unreached) {
    const { id, name, file } = candidate.symbol;
    if (!unknowns.has(name)) unknowns.set(name, graph.unknownsNamed(name));
    const privacy = privacyOf(graph, candidate.symbol);
    const isNamedIn = (files: Set<string> | undefined, onlyOwn: boolean): boolean =>
      files !== undefined && (!onlyOwn || files.has(file));
    const mayBeUsed =
      keysOf(candidate).some((key) => isNamedIn(quoted.get(key), privacy === 'sealed')) ||
      unknowns.get(name)!.some((site) => site.source !== id && (!privacy || site.file === file)) ||
      // Only members can be accessed from other files unseen. Anything else needs an import, which would be an edge.
      isNamedIn(accessed.get(mentionKey(name)), privacy !== undefined || !isMember(candidate)) ||
      mayBeUsedAsNamesake(graph, candidate);
    if (mayBeUsed) reached.push(candidate);
    await context.pace();
  }
  return reached;
}

interface Mentions {
  /**
   * For each mention key (a name's hash), the source files that have it in a string, and the files that are not indexed
   * as code, such as templates, that have it anywhere.
   */
  quoted: Map<number, Set<string>>;
  /** For each mention key, the files that have it as code in more places than their edges account for. */
  accessed: Map<number, Set<string>>;
}

async function mentionsOf(context: FindingContext, wanted: Set<number>): Promise<Mentions> {
  const [quoted, accessed] = [new Map<number, Set<string>>(), new Map<number, Set<string>>()];
  const note = (places: Map<number, Set<string>>, key: number, path: string): unknown =>
    places.set(key, (places.get(key) ?? new Set<string>()).add(path));
  for (const { path, profile } of context.files.values()) {
    let resolved: Map<number, number> | undefined;
    for (const mention of profile.mentions) {
      const [key, count] = [mention & ~COUNT_MASK, mention & COUNT_MASK];
      if (!wanted.has(key)) continue;
      // A count of 0 marks a string. A count of `COUNT_MASK` is capped, so it cannot be compared with the edges.
      if (count === 0) note(quoted, key, path);
      else if (count === COUNT_MASK || count > ((resolved ??= resolvedCounts(context.graph, path)).get(key) ?? 0))
        note(accessed, key, path);
    }
    await context.pace();
  }
  const templates = context.graph
    .files()
    .filter((file) => isTemplate(file) || (isHtml(file) && !isComponentTemplate(context.graph, file.path)));
  for (const file of wanted.size > 0 ? [...context.graph.otherFiles(), ...templates] : []) {
    for (const hash of keysInOtherFile(context.graph, file))
      if (wanted.has(hash & ~COUNT_MASK)) note(quoted, hash & ~COUNT_MASK, file.path);
    await context.pace();
  }
  return { quoted, accessed };
}

/** Counts, for each mention key, the occurrences of the name in a file that the graph's edges account for. */
function resolvedCounts(graph: Graph, path: string): Map<number, number> {
  const counts = new Map<number, number>();
  for (const link of graph.links(path, 'outgoing')) {
    const target = link.type === 'overrides' || !isDependency(link.type) ? undefined : symbolAt(graph, targetOf(link));
    // `export function f` has an edge to `f`, but no second occurrence of the name.
    if (!target || (link.type === 'exports' && link.line === target.lineStart)) continue;
    counts.set(mentionKey(target.name), link.count + (counts.get(mentionKey(target.name)) ?? 0));
  }
  return counts;
}

/**
 * Whether a use of another symbol with the same name may really be a use of this one. That is so if the language is
 * only partly resolved, or if its types are structural and the other symbol is a field or an interface's method.
 */
function mayBeUsedAsNamesake(graph: Graph, candidate: DeadCodeCandidate): boolean {
  const { symbol, usage } = candidate;
  const isPartial = languageOf(symbol)?.resolution === 'partial';
  if (!isPartial && !(usage.isStructural && isMember(candidate))) return false;
  const isStructuralMember = (namesake: GraphSymbol): boolean => {
    const owner = ownerOf(graph, namesake);
    return (
      namesake.kind === 'field' ||
      (namesake.kind === 'method' && (owner?.kind !== 'class' || listsBase(owner, 'Protocol')))
    );
  };
  return graph
    .symbolsNamed(symbol.name)
    .some(
      (namesake) => namesake !== symbol && (isPartial || isStructuralMember(namesake)) && isReferredTo(graph, namesake),
    );
}

export function isReferredTo(graph: Graph, symbol: GraphSymbol): boolean {
  return linksAt(graph, symbol, 'incoming').some(({ type, source }) => type !== 'exports' && source !== symbol.id);
}
