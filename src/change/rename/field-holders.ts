// Decides whether a key or an unresolved member can mean a renamed field, in a language with structural types.
//
// Fields have common names, such as `title`, so most of their namesakes mean something else. Two things rule one out. A
// value can only get to a file along imports, from or to a file that names its type. And an object is none of that type
// if it lacks a key which the type requires, and has mostly keys which the type lacks.
import type { GraphSymbol } from '../../graph/model';
import { hierarchyOf } from '../../graph/queries/hierarchy';
import { componentIn, membersOf, ownerOf } from '../../graph/queries/nesting';
import { linksAt } from '../../graph/queries/nodes';
import { isType } from '../../graph/symbol-kinds';
import type { WrittenKeys } from '../../languages/editing';
import { languageOf } from '../../languages/registry';
import { hasModifier, Modifier } from '../../syntax/modifiers';
import type { RenameContext } from './context';

/** How the keys of an object compare with the members of a field's owner. */
interface KeysFit {
  /** It has every member that is required. */
  isWhole: boolean;
  /** How many of its keys are no members. */
  foreign: number;
  /** The owner is a type or a component, and not a store whose state a library sets by name. */
  isType: boolean;
}

/** Fewer keys than this may be those of a type by chance. */
const MIN_TELLING_KEYS = 3;

export class FieldHolders {
  private readonly owners: GraphSymbol[];
  /** The files that name the field, its type, or a component that takes it. */
  private readonly files: Set<string>;
  private readonly neighbours: Set<string>;
  private connected: Set<string> | undefined;

  /** Undefined unless all the renamed symbols are such fields. */
  static of(rename: RenameContext): FieldHolders | undefined {
    const isField = (each: GraphSymbol): boolean =>
      each.kind === 'field' && languageOf(each)?.editing?.keysBeside !== undefined;
    return rename.group.every(isField) ? new FieldHolders(rename) : undefined;
  }

  private constructor(private readonly rename: RenameContext) {
    const { graph, group } = rename;
    this.owners = group.flatMap((each) => ownerOf(graph, each) ?? []);
    const components = group.flatMap(({ file }) => componentIn(graph, file) ?? []);
    const types = new Set([...group, ...this.owners, ...components]);
    const files = new Set(group.map(({ file }) => file));
    // The set grows while it is iterated, by each type that has one of these as a part or a base.
    for (const type of types) {
      for (const { source, sourceFile } of linksAt(graph, type, 'incoming')) {
        const user = graph.symbol(source);
        const holder = user?.kind === 'field' ? ownerOf(graph, user) : user;
        files.add(sourceFile);
        if (holder && isType(holder) && holder.kind !== 'class') types.add(holder);
      }
    }
    this.files = files;
    this.neighbours = new Set([...files].flatMap((file) => [file, ...this.linked(file, 'incoming'), ...this.linked(file, 'outgoing')]));
  }

  /** Whether a value with the field may get to code in this file. */
  mayReach(file: string): boolean {
    this.connected ??= new Set([...this.closure('incoming'), ...this.closure('outgoing')]);
    return this.connected.has(file) || this.rename.graph.unknownsIn(file).some(({ kind }) => kind === 'import');
  }

  /**
   * Whether an object or an anonymous type in this file stands for the field's type. One that is given to a library,
   * along with nothing of the workspace, has to be a whole value of the type for that.
   */
  isOfType(file: string, keys: WrittenKeys, isForLibrary: boolean): 'surely' | 'possibly' | 'no' {
    if (!this.neighbours.has(file)) return 'no';
    const fits = this.owners.map((owner) => this.fitOf(keys, owner));
    if (fits.some(({ isWhole, foreign }) => isWhole && foreign === 0) && keys.names.length >= MIN_TELLING_KEYS) return 'surely';
    const isPossible = fits.some(({ isWhole, foreign, isType }) => {
      const isPart = keys.hasOthers || 2 * foreign < keys.names.length;
      return isWhole || (isPart && !(isForLibrary && isType));
    });
    return isPossible || fits.length === 0 ? 'possibly' : 'no';
  }

  private fitOf({ names }: WrittenKeys, owner: GraphSymbol): KeysFit {
    const { graph } = this.rename;
    const members = hierarchyOf(graph, owner, 'outgoing').flatMap((each) => membersOf(graph, each));
    const [given, known] = [new Set(names), new Set(members.map(({ name }) => name))];
    return {
      isWhole: members.every((member) => hasModifier(member, Modifier.Optional) || given.has(member.name)),
      foreign: names.filter((name) => !known.has(name)).length,
      isType: owner.kind !== 'variable',
    };
  }

  private closure(direction: 'incoming' | 'outgoing'): Set<string> {
    const found = new Set(this.files);
    // The set grows while it is iterated.
    for (const file of found) for (const other of this.linked(file, direction)) found.add(other);
    return found;
  }

  private linked(file: string, direction: 'incoming' | 'outgoing'): string[] {
    return this.rename.graph.fileLinks(file, direction).map((link) => link.file);
  }
}
