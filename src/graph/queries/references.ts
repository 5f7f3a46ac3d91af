// Lists the references to a symbol: the resolved ones, and those that only may mean it.
import { compareText } from '../../base/compare-text';
import { isImportOrExport, isShownType, type StoredEdgeType } from '../edge-types';
import type { Mention } from '../gaps/mentions';
import type { Graph } from '../graph';
import type { Confidence, GraphSymbol, Reference, UnknownKind, UnknownSite } from '../model';
import { isDispatched, overriddenBy, overridesOf } from './dispatch';
import { isProduction } from './file-selection';
import { symbolOnLine } from './find-symbols';
import { membersOf, ownerOf } from './nesting';
import { withoutRequestCalls } from './routes';

export interface SymbolReference {
  file: string;
  line: number;
  /** The offset of the referring name in `file`. */
  offset: number;
  type: Exclude<StoredEdgeType, 'imports_name' | 'runs_with' | 'loads'>;
  confidence: Confidence;
  /** The id of the symbol or file that the site lies in. */
  source: string;
  /** Why the reference is only possible. A resolved one has no reason. */
  reason?: UncertaintyReason;
}

/**
 * Why a site only may mean the symbol:
 * - `override`: it names a method that the symbol overrides.
 * - `uncertain`: it has several possible targets.
 * - `unknown_target`: it has the symbol's name, and could not be resolved.
 * - `mention`: the name stands in text that is not resolved, such as a template.
 */
export type UncertaintyReason = 'override' | 'uncertain' | 'unknown_target' | 'mention';

const REASON_ORDER: (UncertaintyReason | undefined)[] = [
  undefined,
  'override',
  'uncertain',
  'unknown_target',
  'mention',
];
const TYPE_OF_UNKNOWN = { call: 'calls', use: 'uses', import: 'imports', mention: 'uses' } as const;
const COUNTED_AS_UNRESOLVED: UnknownKind[] = ['call', 'mention'];

/** The most certain references come first. Among equals, uses come before imports, and production code first. */
export function referencesTo(graph: Graph, symbol: GraphSymbol, mentions: readonly Mention[]): SymbolReference[] {
  const mentioned = mentions.map((each) =>
    toSymbolReference({ ...each, type: 'uses', source: sourceOfMention(graph, each) }, 'mention'),
  );
  const all = [
    ...storedReferences(graph, symbol),
    ...referencesThroughOverrides(graph, symbol),
    ...unknownReferences(graph, symbol),
    ...mentioned,
  ];
  // A site that is found in several ways keeps the first, which is the most certain.
  const bySite = new Map<string, SymbolReference>();
  for (const reference of all) {
    const site = `${reference.offset} ${reference.file}`;
    if (!bySite.has(site)) bySite.set(site, reference);
  }
  const rank = ({ reason, type, file }: SymbolReference): number =>
    4 * REASON_ORDER.indexOf(reason) + 2 * Number(isImportOrExport(type)) + Number(!isProduction(graph, file));
  return [...bySite.values()]
    .map((reference) => ({ reference, rank: rank(reference) }))
    .sort(
      (a, b) =>
        a.rank - b.rank || compareText(a.reference.file, b.reference.file) || a.reference.offset - b.reference.offset,
    )
    .map(({ reference }) => reference);
}

/** The calls of this name whose target is unknown, and its mentions in files that have no grammar. */
export function unresolvedNamed(graph: Graph, name: string): UnknownSite[] {
  return graph.unknownsNamed(name).filter(({ kind }) => COUNTED_AS_UNRESOLVED.includes(kind));
}

/** The name by which code refers to a symbol. For a constructor that is its class's. */
export function calledName(graph: Graph, symbol: GraphSymbol): string {
  return (symbol.kind === 'constructor' ? ownerOf(graph, symbol) : undefined)?.name ?? symbol.name;
}

/** Constructing a class is stored as a use of the class and a call of its constructor. It is reported as a call. */
function storedReferences(graph: Graph, symbol: GraphSymbol): SymbolReference[] {
  const constructors =
    symbol.kind === 'class' ? membersOf(graph, symbol).filter(({ kind }) => kind === 'constructor') : [];
  const siteOf = ({ offset, file }: Reference): string => `${offset} ${file}`;
  const constructions = new Set(constructors.flatMap(({ id }) => graph.referencesTo(id)).map(siteOf));
  return graph
    .referencesTo(symbol.id)
    .filter(({ file, offset, type }) => type !== 'runs_with' && (file !== symbol.file || offset !== symbol.nameStart))
    .map((reference) => {
      const type = reference.type === 'uses' && constructions.has(siteOf(reference)) ? 'calls' : reference.type;
      return toSymbolReference({ ...reference, type }, reference.confidence === 'possible' ? 'uncertain' : undefined);
    });
}

function referencesThroughOverrides(graph: Graph, method: GraphSymbol): SymbolReference[] {
  const overrides = overridesOf(graph, method).map(({ symbol, confidence }) => {
    const site = { file: symbol.file, line: symbol.lineStart, offset: symbol.nameStart, source: symbol.id };
    return toSymbolReference({ ...site, type: 'overrides' }, confidence === 'possible' ? 'uncertain' : undefined);
  });
  const dispatched = overriddenBy(graph, method)
    .flatMap(({ symbol }) => graph.referencesTo(symbol.id))
    .filter((reference) => isDispatched(reference) && isShownType(reference.type));
  return [...overrides, ...dispatched.map((reference) => toSymbolReference(reference, 'override'))];
}

function unknownReferences(graph: Graph, symbol: GraphSymbol): SymbolReference[] {
  return withoutRequestCalls(graph, symbol.id, graph.unknownsNamed(calledName(graph, symbol))).map((site) =>
    toSymbolReference(
      { ...site, type: TYPE_OF_UNKNOWN[site.kind] },
      site.kind === 'mention' ? 'mention' : 'unknown_target',
    ),
  );
}

function sourceOfMention(graph: Graph, { file, line }: Mention): string {
  return symbolOnLine(graph, file, line)?.id ?? file;
}

function toSymbolReference(
  { file, line, offset, type, source }: Pick<Reference, 'file' | 'line' | 'offset' | 'type' | 'source'>,
  reason: UncertaintyReason | undefined,
): SymbolReference {
  const confidence = reason ? 'possible' : 'resolved';
  return {
    file,
    line,
    offset,
    type: type === 'imports_name' ? 'imports' : type === 'runs_with' || type === 'loads' ? 'uses' : type,
    confidence,
    source,
    ...(reason && { reason }),
  };
}
