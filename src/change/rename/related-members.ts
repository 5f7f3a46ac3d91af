// Finds a member's namesakes (the declarations of the same name) that may take its place at run time, although no
// `overrides` edge joins them.
import { conventionsFor } from '../../frameworks/registry';
import { INHERITANCE, showsTargetIsNeeded } from '../../graph/edge-types';
import type { Graph } from '../../graph/graph';
import type { GraphSymbol } from '../../graph/model';
import { overriddenBy, overridesOf } from '../../graph/queries/dispatch';
import { hierarchyOf } from '../../graph/queries/hierarchy';
import { ownerOf } from '../../graph/queries/nesting';
import { linksAt } from '../../graph/queries/nodes';
import { isType } from '../../graph/symbol-kinds';
import { languageOf } from '../../languages/registry';
import { allowsSameNamedMethods } from '../../languages/semantics';
import { hasModifier, Modifier } from '../../syntax/modifiers';

/** The classes whose members an object can have along with this one: its class's subclasses, and all their bases. */
export function relatedClasses(graph: Graph, member: GraphSymbol): GraphSymbol[] {
  const owner = classOf(graph, member);
  if (!owner || !conventionsFor(member).runtimeAccess?.mixesBases) return [];
  const subclasses = hierarchyOf(graph, owner, 'incoming', INHERITANCE);
  return [...new Set(subclasses.flatMap((each) => hierarchyOf(graph, each, 'outgoing', INHERITANCE)))];
}

/**
 * The members of the same name in related classes: a sibling mixin's method, a subclass's attribute, a static override.
 */
export function siblingsOf(graph: Graph, member: GraphSymbol, namesakes: readonly GraphSymbol[]): GraphSymbol[] {
  const others = namesakes.filter((each) => each.id !== member.id && hasSameSlot(graph, member, each));
  const related = new Set(others.length > 0 ? relatedClasses(graph, member).map(({ id }) => id) : []);
  return others.filter((each) => related.has(classOf(graph, each)?.id ?? ''));
}

/** The methods that may stand in for a member by duck typing: those of test doubles, and of mixins made by calls. */
export function standInsOf(graph: Graph, member: GraphSymbol, namesakes: readonly GraphSymbol[]): GraphSymbol[] {
  if (member.kind !== 'method' || !conventionsFor(member).runtimeAccess?.isDuckTyped) return [];
  const { semantics } = languageOf(member)!;
  return namesakes.filter((other) => {
    if (other.id === member.id || other.kind !== 'method' || languageOf(other)!.semantics !== semantics) return false;
    const mayReplace = (a: GraphSymbol, b: GraphSymbol): boolean =>
      mayBePassedFor(graph, a, b, namesakes) || mayInherit(graph, a, b);
    return hasSameSlot(graph, member, other) && (mayReplace(member, other) || mayReplace(other, member));
  });
}

/** Whether nothing calls `method`, yet its object is used in a file that calls `other` or imports such a file. */
function mayBePassedFor(
  graph: Graph,
  method: GraphSymbol,
  other: GraphSymbol,
  namesakes: readonly GraphSymbol[],
): boolean {
  const callersOf = (start: GraphSymbol): string[] =>
    [
      start,
      ...siblingsOf(graph, start, namesakes),
      ...[...overriddenBy(graph, start), ...overridesOf(graph, start)].map(({ symbol }) => symbol),
    ].flatMap((each) => usersOf(graph, each));
  if (callersOf(method).length > 0) return false;
  const [owner, callers] = [ownerOf(graph, method), new Set(callersOf(other))];
  const users = owner && isType(owner) ? usersOf(graph, owner) : [method.file, ...(owner ? usersOf(graph, owner) : [])];
  return users.some(
    (file) => callers.has(file) || graph.fileLinks(file, 'outgoing').some((to) => callers.has(to.file)),
  );
}

/**
 * Whether the method's class has an unresolved base, such as `mixin(Base)`, which may be the class of `other`. That is
 * assumed if some file that uses that class is, or imports, the method's file.
 */
function mayInherit(graph: Graph, method: GraphSymbol, other: GraphSymbol): boolean {
  const owner = classOf(graph, other);
  if (!owner || !graph.view().outsideBasesOf(method).includes('')) return false;
  return usersOf(graph, owner).some(
    (file) => file === method.file || graph.fileLinks(file, 'outgoing').some((to) => to.file === method.file),
  );
}

function usersOf(graph: Graph, symbol: GraphSymbol): string[] {
  const uses = linksAt(graph, symbol, 'incoming').filter(({ type }) => showsTargetIsNeeded(type));
  return uses.map(({ sourceFile }) => sourceFile);
}

/** Whether an object could have only one of the two, were they declared in related classes. */
function hasSameSlot(graph: Graph, a: GraphSymbol, b: GraphSymbol): boolean {
  const { storedName } = conventionsFor(a).runtimeAccess ?? {};
  const [slotOfA, slotOfB] = [a, b].map((each) => storedName?.(each.name, classOf(graph, each)?.name ?? ''));
  if (
    slotOfA !== slotOfB ||
    a.name.startsWith('#') ||
    hasModifier(a, Modifier.Static) !== hasModifier(b, Modifier.Static)
  )
    return false;
  if (!allowsSameNamedMethods(languageOf(a)!.semantics)) return true;
  const isVirtual = (each: GraphSymbol): boolean =>
    each.kind === 'method' && !hasModifier(each, Modifier.Static | Modifier.Private);
  return isVirtual(a) && isVirtual(b) && a.parameterTypes?.join() === b.parameterTypes?.join();
}

function classOf(graph: Graph, member: GraphSymbol): GraphSymbol | undefined {
  const owner = ownerOf(graph, member);
  return owner && isType(owner) ? owner : undefined;
}
