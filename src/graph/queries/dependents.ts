// Defines one step of a blast radius: what is directly affected when a symbol, or a file's top-level code, is affected.
import { conventionsFor } from '../../frameworks/registry';
import { isTemplate } from '../../languages/registry';
import { hasModifier, Modifier } from '../../syntax/modifiers';
import { isCall, isImportOrExport } from '../edge-types';
import type { Graph } from '../graph';
import type { Confidence, GraphSymbol, Link } from '../model';
import { isCallable, isType } from '../symbol-kinds';
import { isDispatched, overriddenBy, overridesOf } from './dispatch';
import { ancestorsOf, membersOf, ownerOf, withContents } from './nesting';
import { linksAt, symbolAt, targetOf, wholeFile, type GraphNode } from './nodes';

/** A node that depends directly on some affected code. */
export interface DependentNode extends GraphNode {
  confidence: Confidence;
  line: number;
  /**
   * What the node does with the affected code. A node that only `names` it, as an import or the registration of a
   * route does, does not spread the change.
   */
  role: 'runs' | 'uses' | 'names';
  /** It names the code in order to register it, as a table of routes does. */
  isRegistration?: boolean | undefined;
  /** It may run the code on the way to something else, as a request that no known route takes may run middleware. */
  isPassing?: boolean | undefined;
}

/**
 * Dependents that many nodes may share, as a hundred overrides share the callers of their base method. Groups with the
 * same key are computed once, and a traversal follows each group once.
 */
export interface DependentGroup {
  key: string;
  dependents: () => DependentNode[];
  /** How unlikely it is that these dependents run the code, in the points of `affected-tests.ts`. The default is 0. */
  doubt?: () => number;
  /** The dependents call a method that the affected one overrides. */
  isDispatch?: boolean;
  /** No edge leads from the dependents to the affected code. */
  isIndirect?: boolean;
}

/** The doubt that code gets to the one that is meant, if there are so many to choose from. */
export function doubtOfChoice(count: number): number {
  return Math.round(2 * Math.log2(Math.max(count, 1)));
}

/**
 * An edited symbol may have a new name or signature, so its importers and overrides are affected too. A symbol that is
 * only affected has at most changed its behaviour, which does not concern them.
 */
export function dependentsOfSymbol(graph: Graph, symbol: GraphSymbol, isEdited: boolean): DependentGroup[] {
  const users = (): DependentNode[] =>
    linksAt(graph, symbol, 'incoming')
      .filter(({ type }) => type !== 'overrides' && (isEdited || !isImportOrExport(type)))
      .map((link) => dependentFromLink(link));
  const overrides = (): DependentNode[] =>
    overridesOf(graph, symbol).map((each) => dependentFromSymbol(each.symbol, each.confidence));
  return [
    { key: `${isEdited ? 'edited' : 'users'} ${symbol.id}`, dependents: users },
    ...overriddenBy(graph, symbol).map((base) => throughBase(graph, base.symbol)),
    ...(isEdited ? [{ key: `overrides ${symbol.id}`, dependents: overrides }] : []),
    ...throughEnclosing(graph, symbol),
    ...throughOwner(graph, symbol),
  ];
}

/**
 * The dependents of a file's top-level code: the importers, which run it, and the file's variables that it uses, since
 * it may be what initialises them.
 */
export function dependentsOfTopLevel(graph: Graph, file: string, role: 'edited' | 'runs' | 'uses'): DependentNode[] {
  // An edit concerns all importers. Otherwise they count only if the top level calls affected code as it loads.
  const importers = linksAt(graph, wholeFile(file), 'incoming').filter(
    ({ type, timing }) => type === 'imports' && (role === 'edited' || (role === 'runs' && timing !== 'types')),
  );
  const hasVariables = graph.symbolsIn(file).some(({ kind }) => kind === 'variable');
  const variables = (hasVariables ? linksAt(graph, wholeFile(file), 'outgoing') : [])
    .filter(({ type, targetFile, isDeferred }) => type === 'uses' && targetFile === file && !isDeferred)
    .flatMap((link) => symbolAt(graph, targetOf(link)) ?? [])
    .filter(({ kind }) => kind === 'variable');
  // Whoever renders a template depends on it. A request names the file of a handler that has no name of its own.
  // A use or a call of the file is one of a value that its top level computes.
  const users = linksAt(graph, wholeFile(file), 'incoming').filter(
    ({ type }) =>
      ['renders', 'uses', 'calls', 'loads'].includes(type) || isTemplate(file) || (role === 'edited' && isCall(type)),
  );
  return [
    ...users.map((link) => dependentFromLink(link)),
    ...importers.map((link) => dependentFromLink(link, role === 'edited' ? 'resolved' : 'possible')),
    ...variables.map((variable) => dependentFromSymbol(variable, 'possible')),
  ];
}

/** A call of a base method may be dispatched to the affected override. */
function throughBase(graph: Graph, base: GraphSymbol): DependentGroup {
  const dependents = (): DependentNode[] =>
    linksAt(graph, base, 'incoming')
      .filter(isDispatched)
      .map((link) => dependentFromLink(link, 'possible'));
  return {
    key: `base ${base.id}`,
    dependents,
    isDispatch: true,
    doubt: () => doubtOfChoice(overridesOf(graph, base).length),
  };
}

/** A nested function affects the function around it. A method of an object affects the users of the whole object. */
function throughEnclosing(graph: Graph, symbol: GraphSymbol): DependentGroup[] {
  if (symbol.kind === 'field' || hasModifier(symbol, Modifier.CalledByName)) return [];
  const enclosing = ancestorsOf(graph, symbol).find((each) => !isType(each));
  if (!enclosing || enclosing.kind === 'namespace') return [];
  const dependents = (): DependentNode[] =>
    isCallable(enclosing) ? [dependentFromSymbol(enclosing, 'resolved')] : usersOfWhole(graph, enclosing);
  return [{ key: `holder ${enclosing.id}`, dependents }];
}

/** The nodes that use an object without naming any of its members. They may pass it to code that calls any method. */
function usersOfWhole(graph: Graph, enclosing: GraphSymbol): DependentNode[] {
  const own = withContents(graph, enclosing).slice(1);
  // The members of an object with a written type are named through that type.
  const types = new Set(
    own.flatMap((each) => overriddenBy(graph, each)).flatMap(({ symbol }) => ownerOf(graph, symbol) ?? []),
  );
  const members = [own, ...[...types].map((type) => membersOf(graph, type))].flat();
  const memberUsers = new Set(
    members.flatMap((member) => linksAt(graph, member, 'incoming')).map(({ source }) => source),
  );
  return linksAt(graph, enclosing, 'incoming')
    .filter(({ type, source }) => !isImportOrExport(type) && !memberUsers.has(source))
    .map((link) => dependentFromLink(link, 'possible'));
}

/**
 * Some methods run without a visible call. Subclasses of a test class run the methods that they inherit. The language
 * itself calls methods such as `toString`, which also affects the code that constructs the class.
 */
function throughOwner(graph: Graph, member: GraphSymbol): DependentGroup[] {
  if (member.kind !== 'method') return [];
  const isImplicit = conventionsFor(member).isCalledImplicitly?.(member) && !overriddenBy(graph, member).length;
  if (!isImplicit && graph.file(member.file)?.sourceKind !== 'test') return [];
  const owner = ownerOf(graph, member);
  if (!owner || !isType(owner)) return [];
  const group = (name: string, links: () => Link[]): DependentGroup => ({
    key: `${name} ${owner.id} from ${member.file}`,
    dependents: () => links().map((link) => dependentFromLink(link, 'possible')),
  });
  const subclasses = group('subclasses', () =>
    linksAt(graph, owner, 'incoming').filter(({ type }) => type === 'extends'),
  );
  return isImplicit ? [subclasses, group('constructions', () => constructionsOf(graph, owner))] : [subclasses];
}

function constructionsOf(graph: Graph, owner: GraphSymbol): Link[] {
  const constructors = membersOf(graph, owner).filter(({ kind }) => kind === 'constructor');
  return [owner, ...constructors]
    .flatMap((each) => linksAt(graph, each, 'incoming'))
    .filter(({ type }) => type === 'calls' || (type === 'uses' && constructors.length === 0));
}

export function dependentFromLink(link: Link, confidence = link.confidence): DependentNode {
  const role = isImportOrExport(link.type) || link.isDeferred ? 'names' : isCall(link.type) ? 'runs' : 'uses';
  return {
    id: link.source,
    file: link.sourceFile,
    confidence,
    line: link.line,
    role,
    isRegistration: link.isDeferred && link.type !== 'requests',
    isPassing: link.type === 'runs_with' && link.confidence === 'possible',
  };
}

function dependentFromSymbol({ id, file, lineStart }: GraphSymbol, confidence: Confidence): DependentNode {
  return { id, file, confidence, line: lineStart, role: 'uses' };
}
