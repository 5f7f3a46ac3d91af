// Builds a record for each symbol of production code, and marks those that are in use without any reference to them.
import { conventionsFor } from '../../frameworks/registry';
import { isInheritance } from '../../graph/edge-types';
import { registeringDecorators } from '../../graph/gaps/mentions/target';
import type { GraphSymbol } from '../../graph/model';
import { ownerOf } from '../../graph/queries/nesting';
import { linksAt, symbolAt, targetOf } from '../../graph/queries/nodes';
import { servedRoutes } from '../../graph/queries/routes';
import { isCallable, isType } from '../../graph/symbol-kinds';
import type { Project } from '../../languages/semantics';
import type { Exposure, UsageRules } from '../../languages/usage';
import { hasModifier, Modifier } from '../../syntax/modifiers';
import type { FindingContext } from '../context';
import { SymbolFlag } from '../profile/profile';

export interface DeadCodeCandidate {
  symbol: GraphSymbol;
  usage: UsageRules;
  /** The symbol that this one is a member of, or is nested in. */
  owner?: DeadCodeCandidate;
  members: DeadCodeCandidate[];
  /** The symbol's `SymbolFlag` bits. */
  flags: number;
  /** The symbol needs no reference: it is live whenever its owner is, or always if it has no owner. */
  isImplicitlyUsed: boolean;
  isLive: boolean;
  /** How likely other projects are to use the symbol. Absent if it or one of its owners is private. */
  exposure?: Exposure;
}

/**
 * Returns the candidates by id: all symbols of the production files whose language has `usage` conventions. This
 * includes tests that are written in those files.
 */
export async function candidatesOf(context: FindingContext, project: Project): Promise<Map<string, DeadCodeCandidate>> {
  const { graph } = context;
  const candidates = new Map<string, DeadCodeCandidate>();
  const files = [...context.files.values()].filter(({ sourceKind }) => sourceKind === 'production');
  for (const { path, profile } of files) {
    const { usage } = conventionsFor(graph.file(path));
    if (!usage) continue;
    for (const [index, symbol] of graph.symbolsIn(path).entries()) {
      const flags = profile.symbolFlags[index] ?? 0;
      candidates.set(symbol.id, { symbol, usage, members: [], flags, isImplicitlyUsed: false, isLive: false });
    }
  }
  for (const candidate of candidates.values()) {
    candidate.owner = candidates.get(ownerOf(graph, candidate.symbol)?.id ?? '');
    candidate.owner?.members.push(candidate);
    await context.pace();
  }
  const routed = new Set(servedRoutes(graph).flatMap(({ handler, runs }) => [handler, ...runs]));
  for (const candidate of candidates.values()) {
    const { symbol, usage } = candidate;
    if (isPublic(candidate)) candidate.exposure = usage.exposure(symbol.file, symbol, project);
    candidate.isImplicitlyUsed =
      routed.has(symbol.id) || !isReportable(candidate) || isUsedByConvention(context, candidate);
    await context.pace();
  }
  return candidates;
}

export function isMember({ owner }: DeadCodeCandidate): boolean {
  return owner !== undefined && isType(owner.symbol);
}

/** Whether a class inherits, directly or not, from a base outside the workspace that may call its methods. */
export function hasOutsideBase(context: FindingContext, start: GraphSymbol): boolean {
  const { graph } = context;
  const lineage = new Set([start]);
  // The loop also visits the bases that it adds to the set.
  for (const symbol of lineage) {
    const bases = linksAt(graph, symbol, 'outgoing').filter(({ type }) => isInheritance(type));
    const { plainBases } = conventionsFor(symbol).usage ?? {};
    const found = bases.flatMap((link) => symbolAt(graph, targetOf(link)) ?? []);
    const flags =
      context.files.get(symbol.file)!.profile.symbolFlags[graph.symbolsIn(symbol.file).indexOf(symbol)] ?? 0;
    const basesInWorkspace = found.filter(({ name, kind }) => !plainBases?.test(name) && kind !== 'variable').length;
    // The flags count the bases that the declaration lists. Any beyond those found in the workspace are outside.
    if (Math.floor(flags / SymbolFlag.OneBase) > basesInWorkspace || hasModifier(symbol, Modifier.ComputedBase))
      return true;
    for (const base of found) lineage.add(base);
  }
  return false;
}

/** Whether a decorator may have registered the symbol with a framework. */
export function isRegistered({ symbol }: DeadCodeCandidate): boolean {
  return registeringDecorators(symbol).length > 0;
}

function isPublic({ symbol, owner }: DeadCodeCandidate): boolean {
  return (
    symbol.exported && (!owner || owner.symbol.kind === 'namespace' || (!isCallable(owner.symbol) && isPublic(owner)))
  );
}

/**
 * Whether the symbol can be reported by itself. Fields, constructors, and the members of an interface or an object
 * literal cannot: they are live exactly when their owner is.
 */
function isReportable({ symbol, owner, usage, flags }: DeadCodeCandidate): boolean {
  const ownerKind = owner?.symbol.kind;
  switch (symbol.kind) {
    case 'method':
      return ownerKind === 'class' || ownerKind === 'enum';
    case 'function':
      return !(flags & SymbolFlag.PassedAsValue) && ownerKind !== 'variable' && ownerKind !== 'field';
    case 'variable':
      return usage.hasPlainVariables === true && !owner && (symbol.exported || !(flags & SymbolFlag.RunsCode));
    default:
      return isType(symbol) && ownerKind !== 'interface';
  }
}

function isUsedByConvention(context: FindingContext, candidate: DeadCodeCandidate): boolean {
  const { symbol, usage, owner, exposure } = candidate;
  const { isCalledImplicitly, isInlineTest } = conventionsFor(symbol);
  return Boolean(
    exposure === 'offered' ||
    isRegistered(candidate) ||
    usage.isHook?.(symbol) ||
    (symbol.kind === 'method' && isCalledImplicitly?.(symbol)) ||
    (owner?.symbol.kind === 'class' && usage.isInProtocol?.(symbol, () => owner.members.map((each) => each.symbol))) ||
    (owner && isInlineTest?.(owner.symbol)) ||
    [symbol, owner?.symbol].some((each) => each && isAmbient(each)) ||
    context.isWaived('dead_code', symbol.file, symbol.lineStart),
  );
}

/** Whether it only describes something that is defined elsewhere, or that the compiler reads, as it does `JSX`. */
function isAmbient(symbol: GraphSymbol): boolean {
  const isJsxNamespace = symbol.kind === 'namespace' && symbol.name === 'JSX' && !hasModifier(symbol, Modifier.Export);
  return isJsxNamespace || hasModifier(symbol, Modifier.Declare);
}
