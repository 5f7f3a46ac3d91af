// Decides whether a key or an unresolved member can mean a renamed field, in a language with structural types.
//
// Fields have common names, such as `title`, so most of their namesakes mean something else. Two things rule one out. A
// value only gets to a file along imports, from or to a file that names its type. And the other keys of an object show
// whether it is a value of that type, a part of one, or something else.
import type { Graph } from '../../graph/graph';
import type { GraphSymbol } from '../../graph/model';
import { hierarchyOf } from '../../graph/queries/hierarchy';
import { componentIn, isPropsType, membersOf, ownerOf } from '../../graph/queries/nesting';
import { linksAt } from '../../graph/queries/nodes';
import { isType } from '../../graph/symbol-kinds';
import type { WrittenKeys } from '../../languages/editing';
import { languageOf } from '../../languages/registry';
import { hasModifier, Modifier } from '../../syntax/modifiers';
import type { RenameContext } from './context';

/** How the keys of an object compare with the members of a type. */
interface KeysFit {
  /** It has every member that is required. */
  isWhole: boolean;
  /** How many of its keys are members. */
  shared: number;
}

/** The names of a type's members, with those that it inherits. */
interface MemberNames {
  all: Set<string>;
  required: string[];
}

/** Fewer keys than this may be those of a type by chance. */
const MIN_TELLING_KEYS = 3;

export class FieldHolders {
  private readonly graph: Graph;
  private readonly owners: GraphSymbol[];
  /** The types that have another field of the same name. */
  private readonly rivals: GraphSymbol[];
  /** The files that name the field, or a type that holds it. */
  private readonly files: Set<string>;
  /** Those files, and the ones that are one link from them. */
  readonly neighbours: Set<string>;
  private readonly memberNames = new Map<GraphSymbol, MemberNames>();
  private connected: Set<string> | undefined;

  /** Undefined unless all the renamed symbols are such fields. */
  static of(rename: RenameContext): FieldHolders | undefined {
    const isField = (each: GraphSymbol): boolean =>
      each.kind === 'field' && languageOf(each)?.editing?.keysBeside !== undefined;
    return rename.group.every(isField) ? new FieldHolders(rename) : undefined;
  }

  private constructor({ graph, group, oldName }: RenameContext) {
    const ownersOf = (fields: readonly GraphSymbol[]): GraphSymbol[] =>
      fields.flatMap((each) => ownerOf(graph, each) ?? []);
    this.graph = graph;
    this.owners = ownersOf(group);
    this.rivals = ownersOf(graph.symbolsNamed(oldName)).filter((each) => isType(each) && !this.owners.includes(each));
    this.files = filesHolding(graph, [...group, ...this.owners]);
    const linked = [...this.files].flatMap((file) => [
      ...this.linked(file, 'incoming'),
      ...this.linked(file, 'outgoing'),
    ]);
    this.neighbours = new Set([...this.files, ...linked]);
  }

  /** Whether a value with the field may get to code in this file. */
  mayReach(file: string): boolean {
    // Markup passes props one by one, so the object of them all is only with the component and the code that makes one.
    if (this.owners.length > 0 && this.owners.every((owner) => isPropsType(this.graph, owner)))
      return this.owners.some(
        (owner) => owner.file === file || this.mayGiveProps(file, owner) || this.isPassedOnTo(file, owner),
      );
    this.connected ??= new Set([...this.closure('incoming'), ...this.closure('outgoing')]);
    return this.connected.has(file) || this.graph.unknownsIn(file).some(({ kind }) => kind === 'import');
  }

  /** A class that a framework constructs and runs, as it does a component, is neither an error nor the payload of one. */
  mayBeThrown(): boolean {
    const isConstructedByFramework = (owner: GraphSymbol): boolean =>
      linksAt(this.graph, owner, 'outgoing').some(({ type }) => type === 'runs_with' || type === 'renders');
    return (
      this.owners.length === 0 ||
      !this.owners.every((owner) => owner.kind === 'class' && isConstructedByFramework(owner))
    );
  }

  /** Whether a string in this file may name the field, as a table's column or a form's input does. A test's is data. */
  mayBeNamedIn(file: string): boolean {
    const isData = this.owners.some((owner) => !isPropsType(this.graph, owner));
    return isData && this.files.has(file) && this.graph.file(file)?.sourceKind !== 'test';
  }

  /**
   * Whether an object or an anonymous type in this file stands for the field's type. `isForLibrary` says that it is
   * given to a library, along with nothing of the workspace.
   */
  isOfType(file: string, keys: WrittenKeys, isForLibrary: boolean): 'surely' | 'possibly' | 'no' {
    const isExact = (type: GraphSymbol): boolean => {
      const { isWhole, shared } = this.fitOf(keys, type);
      return isWhole && shared === keys.names.length && shared >= MIN_TELLING_KEYS;
    };
    if (!this.neighbours.has(file)) return 'no';
    const owners = this.owners.filter((owner) => !isPropsType(this.graph, owner) || this.mayGiveProps(file, owner));
    const hasExactRival = this.rivals.some(isExact);
    if (owners.some(isExact)) return hasExactRival ? 'possibly' : 'surely';
    const mayFit = (owner: GraphSymbol): boolean => {
      const { isWhole, shared } = this.fitOf(keys, owner);
      // A library sets a store's state and a story's props by name, in whatever parts.
      const isSetByName = owner.kind === 'variable' || isPropsType(this.graph, owner);
      const mayBePart = this.files.has(file) ? !isForLibrary || isSetByName : shared > 1 && owner.exported;
      return isWhole ? shared > 1 || mayBePart : mayBePart && (keys.hasOthers || 2 * shared > keys.names.length);
    };
    return this.owners.length === 0 || (!hasExactRival && owners.some(mayFit)) ? 'possibly' : 'no';
  }

  /** Markup gives props by attributes, so only code that uses the component as a value gives them as an object. */
  private mayGiveProps(file: string, type: GraphSymbol): boolean {
    const users = linksAt(this.graph, componentIn(this.graph, type.file)!, 'incoming').filter(
      (link) => link.type === 'uses',
    );
    const others = isType(type)
      ? linksAt(this.graph, type, 'incoming').filter((link) => link.sourceFile !== type.file)
      : [];
    return [...users, ...others].some(
      ({ sourceFile }) =>
        sourceFile === file || (!componentIn(this.graph, file) && this.linked(sourceFile, 'outgoing').includes(file)),
    );
  }

  /** The component may hand its props to a function that it imports. */
  private isPassedOnTo(file: string, { file: component }: GraphSymbol): boolean {
    return this.graph.fileLinks(component, 'outgoing').some((link) => link.file === file && link.type === 'calls');
  }

  private fitOf({ names }: WrittenKeys, type: GraphSymbol): KeysFit {
    const [given, { all, required }] = [new Set(names), this.memberNamesOf(type)];
    return { isWhole: required.every((name) => given.has(name)), shared: names.filter((name) => all.has(name)).length };
  }

  private memberNamesOf(type: GraphSymbol): MemberNames {
    if (!this.memberNames.has(type)) {
      const members = hierarchyOf(this.graph, type, 'outgoing').flatMap((each) => membersOf(this.graph, each));
      this.memberNames.set(type, {
        all: new Set(members.map(({ name }) => name)),
        required: members.filter((member) => !hasModifier(member, Modifier.Optional)).map(({ name }) => name),
      });
    }
    return this.memberNames.get(type)!;
  }

  private closure(direction: 'incoming' | 'outgoing'): Set<string> {
    const found = new Set(this.files);
    // The set grows while it is iterated.
    for (const file of found) for (const other of this.linked(file, direction)) found.add(other);
    return found;
  }

  /** A request carries values to its handler and back. A link to a page carries none. */
  private linked(file: string, direction: 'incoming' | 'outgoing'): string[] {
    return this.graph.fileLinks(file, direction).flatMap(({ type, file: other }) => {
      const isPage = type === 'requests' && componentIn(this.graph, direction === 'incoming' ? file : other);
      return isPage ? [] : other;
    });
  }
}

/** The files that name these symbols, a type that has one as a part or a base, or a component that takes such a type. */
function filesHolding(graph: Graph, symbols: readonly GraphSymbol[]): Set<string> {
  const [holders, files] = [new Set(symbols), new Set(symbols.map(({ file }) => file))];
  // The set grows while it is iterated.
  for (const symbol of holders) {
    if (isPropsType(graph, symbol)) holders.add(componentIn(graph, symbol.file)!);
    for (const { source, sourceFile } of linksAt(graph, symbol, 'incoming')) {
      const user = isType(symbol) ? graph.symbol(source) : undefined;
      const holder = user?.kind === 'field' ? ownerOf(graph, user) : user;
      const isHeld = holder && holder.kind !== 'class' && (isType(holder) || user?.kind === 'field');
      if (isHeld) holders.add(holder);
      files.add(sourceFile);
    }
  }
  return files;
}
