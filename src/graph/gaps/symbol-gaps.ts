// Finds the gaps of one symbol: all that may use it although the graph has no edge for that.
import { groupBy } from '../../base/collections';
import { platformOf } from '../../languages/platforms';
import { isBundle } from '../../languages/text-formats';
import type { Graph } from '../graph';
import type { GraphSymbol, UnknownSite } from '../model';
import { routesOf } from '../queries/routes';
import { gapOfComputedName, namePrefixesOf } from './computed-names';
import { gapAt, type Gap, type GapKind } from './gap';
import { MentionSearch, type Mention } from './mentions';
import { unsearchableFiles } from './mentions/word-index';
import { spellingsOf } from './mentions/words';
import { outsideCallerOf } from './outside-callers';
import { gapOfOutsideClients, gapsOfHandler } from './request-gaps';
import { unknownUsesOf } from './unknown-uses';

/** Creates one search for all the words that may refer to these symbols, and for the names in `more`. */
export function mentionSearchFor(
  graph: Graph,
  symbols: readonly GraphSymbol[],
  more: readonly string[] = [],
): MentionSearch {
  return new MentionSearch(graph, [
    ...symbols.flatMap((each) => [...spellingsOf(each), ...namePrefixesOf(each)]),
    ...more,
  ]);
}

export function gapsOfSymbol(graph: Graph, symbol: GraphSymbol, search = mentionSearchFor(graph, [symbol])): Gap[] {
  const isHandler = routesOf(graph, symbol.id).length > 0;
  const caller = !isHandler && outsideCallerOf(graph, symbol);
  return [
    ...(caller ? [caller] : []),
    ...(isHandler ? [...gapOfOutsideClients(graph, symbol), ...gapsOfHandler(graph, symbol)] : []),
    ...gapsOfUses(graph, symbol.qualifiedName, search.of(symbol), unknownUsesOf(graph, symbol)),
    ...gapOfComputedName(graph, symbol, search),
    ...gapsOfUnsearchable(graph, [symbol.file]),
  ];
}

/** Makes one gap for each kind of unresolved use. `subject` begins each message, and is usually the symbol's name. */
export function gapsOfUses(
  graph: Graph,
  subject: string,
  mentions: readonly Mention[],
  sites: readonly UnknownSite[],
): Gap[] {
  const byKind = groupBy([...mentions, ...sites], (use) => kindOf(graph, use));
  return Object.entries(PHRASES).flatMap(([kind, phrase]) =>
    gapAt(kind as GapKind, byKind.get(kind) ?? [], (locations) => `${subject} ${phrase}: ${locations}.`),
  );
}

/** Reports the unreadable source files that could use `files`: those of the same platform, or of an unknown one. */
export function gapsOfUnsearchable(graph: Graph, files: readonly string[]): Gap[] {
  const unsearchable = unsearchableFiles(graph).filter(({ path }) => !isBundle(path));
  const platforms = new Set(unsearchable.length > 0 ? files.map((file) => platformOf(graph.file(file) ?? file)) : []);
  const locations = unsearchable
    .filter(({ path }) => platforms.size > 0 && (platformOf(path) === undefined || platforms.has(platformOf(path))))
    .map(({ path }) => ({ file: path }));
  return gapAt('skipped_file', locations, (named) => `Any name may be used in what could not be read: ${named}.`);
}

const PHRASES = {
  mention: 'is named in text that is not resolved',
  skipped_file: 'is named in source that was skipped',
  syntax_error: 'is named in code that could not be parsed',
  unknown_target: 'may be meant where the target is unknown',
} satisfies Partial<Record<GapKind, string>>;

function kindOf(graph: Graph, use: Mention | UnknownSite): keyof typeof PHRASES {
  if ('word' in use) return graph.otherFile(use.file)?.skipped ? 'skipped_file' : 'mention';
  if (use.kind !== 'mention') return 'unknown_target';
  // A site of the kind `mention` comes from code with a syntax error, or else from a component's markup.
  return graph.file(use.file)?.syntaxErrors ? 'syntax_error' : 'mention';
}
