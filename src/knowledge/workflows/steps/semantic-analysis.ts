// The step `semantic_analysis` describes the project's components, and anchors each decision to the code that it is
// about.
import { groupBy } from '../../../base/collections';
import { counted } from '../../../base/plural';
import type { Graph } from '../../../graph/graph';
import type { GraphSymbol } from '../../../graph/model';
import { symbolOnLine } from '../../../graph/queries/find-symbols';
import { ancestorsOf, isLocal } from '../../../graph/queries/nesting';
import { componentsOf } from '../../components';
import { placeKeyOf } from '../../memory/entities';
import { digest } from '../../memory/fingerprints';
import type { Anchor } from '../../memory/note';
import { mentionsIn } from '../../mentions';
import { componentId, decisionSchema, listOf, type Component, type Decision } from '../records';
import { defineStep, sinceParameter, type StepContext } from '../step';

/** The most anchors for one decision. */
const MOST_ANCHORS = 4;

export const semanticAnalysis = defineStep({
  name: 'semantic_analysis',
  input: { since: sinceParameter, decisions: listOf(decisionSchema) },
  outputs: ['components', 'decisions', 'obsolete'],
  run: ({ since, decisions: given }, context) =>
    context.betweenUpdates(() => {
      const { graph, knowledge, checkpoint, pending } = context;
      const described = componentsOf(graph, knowledge.anchors);
      const digests = Object.fromEntries(described.map((each) => [each.path, digest([JSON.stringify(each)])]));
      const before = since === 'checkpoint' ? (checkpoint.components ?? {}) : {};
      const components = described.map((each) => ({ ...each, is_new: before[each.path] !== digests[each.path] }));
      const decisions = given.map((decision) => withAnchors(decision, components, context));
      const present = new Set(components.flatMap(({ path, has_page }) => (has_page ? componentId(path) : [])));
      const changed = since === 'checkpoint' ? ` (${components.filter(({ is_new }) => is_new).length} changed)` : '';
      const tied = decisions.filter(({ anchors }) => anchors.length > 0).length;
      return {
        summary: `Found ${counted(components.length, 'component')}${changed}, and the code of ${tied} of ${counted(decisions.length, 'decision')}.`,
        outputs: {
          components,
          decisions,
          obsolete: pending.generatedIds('component').filter((id) => !present.has(id)),
        },
        readUpTo: { components: digests },
      };
    }),
});

function withAnchors(decision: Decision, components: Component[], { graph, knowledge }: StepContext): Decision {
  const referred = codeReferredTo(decision, graph);
  // A file's anchor gets no hash, or a decision about one line would go stale at every edit of another line.
  const all = [
    ...referred.symbols.map((symbol) => knowledge.anchors.toSymbol(symbol)),
    ...referred.files.map((path): Anchor => ({ path })),
  ];
  const anchors = [...new Map(all.map((anchor) => [placeKeyOf(anchor), anchor])).values()].slice(0, MOST_ANCHORS);
  const affected = components.filter(({ files }) => anchors.some(({ path }) => files.includes(path)));
  return { ...decision, anchors, components: affected.map(({ path }) => path) };
}

/**
 * Finds the code that a decision is about. The symbols that hold most of its commit's lines come first. A name in a
 * commit's message counts only if it is declared in one of that commit's files.
 */
function codeReferredTo({ kind, text, places }: Decision, graph: Graph): { symbols: GraphSymbol[]; files: string[] } {
  const enclosing = places.flatMap(({ file, line }) =>
    line === undefined ? [] : (enclosingSymbol(graph, file, line) ?? []),
  );
  const ranked = [...groupBy(enclosing, ({ id }) => id).values()]
    .sort((a, b) => b.length - a.length)
    .map(([first]) => first!);
  const isNear = (file: string): boolean => kind === 'conversation' || places.some((place) => place.file === file);
  const mentions = mentionsIn(text, graph);
  const named = mentions.flatMap(({ symbols }) => onlyOne(symbols.filter(({ file }) => isNear(file))));
  const symbols = [...ranked, ...named];
  const files = [...places.map(({ file }) => file), ...mentions.flatMap((each) => onlyOne(each.files))];
  return { symbols, files: files.filter((file) => !symbols.some((symbol) => symbol.file === file)) };
}

/** Returns the innermost symbol around the line that is neither local nor a field. */
function enclosingSymbol(graph: Graph, file: string, line: number): GraphSymbol | undefined {
  const symbol = symbolOnLine(graph, file, line);
  return (
    symbol && [symbol, ...ancestorsOf(graph, symbol)].find((each) => each.kind !== 'field' && !isLocal(graph, each))
  );
}

function onlyOne<Item>(items: Item[]): Item[] {
  return items.length === 1 ? items : [];
}
