// Finds the classes that lack a member which a change has added to their interface or abstract base.
import { conventionsFor } from '../../frameworks/registry';
import { hasModifier, Modifier } from '../../syntax/modifiers';
import { INHERITANCE } from '../edge-types';
import type { Graph } from '../graph';
import type { GraphSymbol } from '../model';
import { hierarchyOf } from '../queries/hierarchy';
import { membersOf, ownerOf } from '../queries/nesting';
import { symbolAt } from '../queries/nodes';
import { symbolsAddedIn, type VersionPair } from './alterations';
import type { Gap } from './gap';

/** These are gaps and not errors, since a base outside the workspace or a code generator may supply the member. */
export function gapsOfNewAbstractMembers(graph: Graph, versions: readonly VersionPair[]): Gap[] {
  return versions.flatMap(symbolsAddedIn).flatMap((added) => {
    const member = symbolAt(graph, added);
    const owner = member && ownerOf(graph, member);
    // In Go, types satisfy an interface implicitly, so a type that lacks the new member has no link to the interface.
    if (!owner || !isAbstract(graph, member) || conventionsFor(owner).hooks?.beforeInterfaceAssertion) return [];
    return hierarchyOf(graph, owner, 'incoming', INHERITANCE)
      .filter((type) => isConcrete(graph, type) && !implementsMember(graph, type, member.name))
      .map(({ name, file, lineStart: line }): Gap => {
        return {
          kind: 'doubtful_reference',
          message: `${name} does not implement ${member.qualifiedName}.`,
          file,
          line,
        };
      });
  });
}

function isAbstract(graph: Graph, member: GraphSymbol): boolean {
  const { file, decorators = [], end } = member;
  if (hasModifier(member, Modifier.Abstract) || decorators.some((each) => each.endsWith('abstractmethod'))) return true;
  if (ownerOf(graph, member)?.kind !== 'interface' || hasModifier(member, Modifier.Optional)) return false;
  const hasBody = member.kind === 'method' && graph.textOf(file)?.[end - 1] === '}';
  return !hasBody && !hasModifier(member, Modifier.Static | Modifier.Default | Modifier.Const | Modifier.Initialized);
}

/** A class that others extend may be abstract in effect, so only its subclasses are checked. */
function isConcrete(graph: Graph, type: GraphSymbol): boolean {
  if (type.kind === 'interface' || type.kind === 'type' || hasModifier(type, Modifier.Abstract)) return false;
  const isExtended = hierarchyOf(graph, type, 'incoming').length > 1;
  return !isExtended && !membersOf(graph, type).some((each) => isAbstract(graph, each));
}

function implementsMember(graph: Graph, type: GraphSymbol, name: string): boolean {
  return hierarchyOf(graph, type, 'outgoing', INHERITANCE).some((each) =>
    membersOf(graph, each).some((member) => member.name === name && !isAbstract(graph, member)),
  );
}
