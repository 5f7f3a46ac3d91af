// Finds the members that implement an interface's member without declaring it, in a language with structural types.
import type { Graph } from '../../graph/graph';
import type { GraphSymbol } from '../../graph/model';
import { hierarchyOf } from '../../graph/queries/hierarchy';
import { isPropsType, membersOf, ownerOf } from '../../graph/queries/nesting';
import { linksAt } from '../../graph/queries/nodes';
import { isType } from '../../graph/symbol-kinds';
import { languageOf } from '../../languages/registry';
import { hasModifier, Modifier } from '../../syntax/modifiers';

export interface StructuralMatch {
  symbol: GraphSymbol;
  /** True if the types share several members and some file uses both types. Either sign alone may be chance. */
  isSure: boolean;
}

/** Makes the function that gives, for one of these members of one name, the others that match it structurally. */
export function structuralMatchFinder(
  graph: Graph,
  namesakes: readonly GraphSymbol[],
): (member: GraphSymbol) => StructuralMatch[] {
  const types = namesakes.flatMap((symbol) => {
    const isMatchable = languageOf(symbol)?.editing?.isStructural && symbol.qualifiedName !== symbol.name;
    const owner = isMatchable ? ownerOf(graph, symbol) : undefined;
    // A component's props are given one by one, so no value of another type passes for them.
    const isMatched = owner && isType(owner) && !isPropsType(graph, owner);
    return isMatched && !hasModifier(symbol, Modifier.Static) ? new OwningType(graph, owner, symbol) : [];
  });
  return (member) => {
    const own = types.find((each) => each.member.id === member.id);
    return own ? types.flatMap((other) => (other !== own && structuralMatchOf(own, other)) || []) : [];
  };
}

function structuralMatchOf(own: OwningType, other: OwningType): StructuralMatch | undefined {
  const wanted = own.fits(other) ? other : other.fits(own) ? own : undefined;
  if (!wanted) return undefined;
  const isUsedAlong = [...own.users()].some((file) => other.users().has(file));
  // Data is mostly passed without its type being named, as a form is to the function that sends it.
  const isPassed =
    own.member.kind === 'field' && wanted.required.length > 2 && (own.callsInto(other) || other.callsInto(own));
  const signs = [wanted.required.length > 1, isUsedAlong || isPassed];
  // The field `errors: Errors` holds a value of that type, which explains why its file names the type.
  if (!signs[0] && (own.holds(other) || other.holds(own))) return undefined;
  return signs.includes(true) ? { symbol: other.member, isSure: !signs.includes(false) } : undefined;
}

/** A type that declares one of the members. */
class OwningType {
  /** The members that another type needs in order to pass for this one. Empty if this type is not structural. */
  readonly required: string[];
  private readonly names: Set<string>;
  private files: Set<string> | undefined;

  constructor(
    private readonly graph: Graph,
    private readonly type: GraphSymbol,
    readonly member: GraphSymbol,
  ) {
    const members = hierarchyOf(graph, type, 'outgoing').flatMap((each) => membersOf(graph, each));
    const isOptional = (each: GraphSymbol): boolean => hasModifier(each, Modifier.Optional);
    const needed = languageOf(type)!.editing!.isStructural!(type) ? members.filter((it) => !isOptional(it)) : [];
    this.names = new Set(members.map(({ name }) => name));
    this.required = [...new Set(needed.map(({ name }) => name))];
  }

  /** Whether this type has every member that the other one requires, and the renamed member is among those. */
  fits({ required, member }: OwningType): boolean {
    const isSameLanguage = languageOf(member)!.semantics === languageOf(this.member)!.semantics;
    return isSameLanguage && required.includes(member.name) && required.every((name) => this.names.has(name));
  }

  holds({ type }: OwningType): boolean {
    const { graph, member } = this;
    return member.kind === 'field' && linksAt(graph, member, 'outgoing').some(({ target }) => target === type.id);
  }

  /** Whether the file of this type calls a function that names the other type. */
  callsInto(other: OwningType): boolean {
    const takers = new Set(linksAt(this.graph, other.type, 'incoming').map(({ source }) => source));
    return this.graph
      .links(this.type.file, 'outgoing')
      .some(({ type, target }) => type === 'calls' && takers.has(target));
  }

  /** The files that declare or name the type, or one that derives from it. */
  users(): Set<string> {
    const filesOf = (type: GraphSymbol): string[] => linksAt(this.graph, type, 'incoming').map((it) => it.sourceFile);
    return (this.files ??= new Set(
      hierarchyOf(this.graph, this.type, 'incoming').flatMap((type) => [type.file, ...filesOf(type)]),
    ));
  }
}
