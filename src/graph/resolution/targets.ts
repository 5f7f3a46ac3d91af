// Follows a look-up to the symbols that it ends at, through imports and other aliases, and finds what a call runs.
import { Flag, Protocol, SPACES } from '../../syntax/expressions';
import { constructedBy } from './arguments';
import type { CodeFile, Node } from './code';
import type { Context } from './context';
import { dependsOn } from './dependencies';
import { withoutVariable } from './generics';
import { isMissing, type Declarations, type LookUpResult, type Member } from './look-up-result';
import { contentOf, findConstructor, findMember } from './members';
import { alternativesOf, substitute, type Value } from './values';

export interface Callees {
  /** The functions, methods and classes that are called. Each node has a symbol. */
  called: Node[];
  /** The variables and classes through which they are called. */
  used: Node[];
  /** The classes and described methods that are called, during which a library may run hooks. */
  withHooks: Value[];
  /** The result of `computingFilesOf`. */
  files: string[];
  isUnknown: boolean;
  isUncertain: boolean;
}

/** Follows the aliases in a look-up's result. Given the file that refers to them, it applies the language's linkage. */
export function declarationsOf(context: Context, start: LookUpResult, viewer?: CodeFile): Declarations {
  const result: Declarations = { members: [], otherValues: [], isUnknown: isMissing(start), isUncertain: false };
  let followed: Set<Node> | undefined;
  const queue = [start];
  // The queue grows while it is iterated, as each alias adds what it stands for.
  for (const found of queue) {
    result.isUncertain ||= found.isUncertain ?? false;
    result.isUnknown ||= !found.isOutside && found.otherValues.some(({ kind }) => kind === 'unknown');
    for (const value of found.otherValues) result.otherValues.push(value);
    for (const member of found.members) {
      const { node } = member;
      if (node.has(Flag.Shared) && !node.file.isPrelude) context.memo.read(dependsOn.name(node.file, node.name));
      if (node.op !== 'binding' || !node.has(Flag.Alias)) result.members.push(member);
      else if (!followed?.has(node)) {
        (followed ??= new Set()).add(node);
        queue.push(context.find(node.operand));
      }
    }
  }
  // Nothing is left if the aliases lead nowhere, or form a cycle.
  result.isUnknown ||= result.members.length === 0 && result.otherValues.length === 0;
  if (followed) result.aliases = followed;
  return viewer ? context.strategiesOf(viewer.semantics).linkage.link(result, viewer) : result;
}

/** The members that are symbols of the workspace. */
export function symbolsOf(members: readonly Member[]): Node[] {
  return members.map(({ node }) => node).filter((node) => node.symbol && !node.file.isPrelude);
}

/** The files whose top-level code computes what a name stands for, if no symbol does. A use of the name depends on them. */
export function computingFilesOf({ members, aliases }: Declarations): string[] {
  if (
    !aliases ||
    members.some(({ node }) => node.op === 'binding' && (node.symbol ?? node.of[1]) && !node.file.isPrelude)
  )
    return [];
  return [...aliases].filter((alias) => alias.has(Flag.Computed)).map(({ file }) => file.path);
}

/** The symbols from which a framework generates the member that was found. A use of the member is a use of them. */
export function originsOf({ origins }: LookUpResult): Node[] {
  return origins?.flatMap(({ node }) => (node.symbol ? node : [])) ?? [];
}

/**
 * Some declarations take their name from another symbol: an embedded field from its type, and an assigned attribute
 * from the inherited member. This gives those symbols, since a use of the name is a use of them too.
 */
export function namesakesOf(context: Context, members: readonly Member[]): Node[] {
  if (!members.some(({ node }) => node.op === 'binding' && node.of.length > 1)) return [];
  const followed = new Set(members.map(({ node }) => node));
  const namesakes: Node[] = [];
  // The set grows while it is iterated.
  for (const node of followed) {
    const lookUp = node.op === 'binding' ? node.of[1] : undefined;
    const found = lookUp ? declarationsOf(context, context.find(lookUp)).members : [];
    namesakes.push(...symbolsOf(found).filter((each) => !followed.has(each)));
    for (const each of found) followed.add(each.node);
  }
  return namesakes;
}

export function calleesOf(context: Context, callee: Node): Callees {
  const constructed = constructedBy(callee);
  const found = context.find(constructed ?? callee);
  const declared = declarationsOf(context, found, callee.file);
  const { isUnknown, isUncertain } = declared;
  const search = new CalleeSearch(context, callee, {
    called: [],
    used: [...symbolsOf(declared.prototypes ?? []), ...namesakesOf(context, declared.members), ...originsOf(found)],
    withHooks: [],
    files: computingFilesOf(declared),
    isUnknown,
    isUncertain,
  });
  if (constructed) search.constructors = context.find(callee);
  // `require` finds both what was assigned to `module.exports` and the module itself. Only the first is called.
  const assigned = declared.members.filter(({ node }) => node.op !== 'module');
  for (const member of assigned.length > 0 ? assigned : declared.members) search.throughDeclaration(member);
  for (const value of declared.otherValues)
    if (value.kind !== 'unknown' && !search.throughValue(value)) search.markUnknown();
  return search.result;
}

/** Collects the callees of one call, by following variables to the functions and classes that they hold. */
class CalleeSearch {
  /** The constructors, if the callee's expression has chosen among them already. */
  constructors: LookUpResult | undefined;

  constructor(
    private readonly context: Context,
    private readonly site: Node,
    readonly result: Callees,
  ) {}

  markUnknown(): void {
    this.result.isUnknown = true;
  }

  throughDeclaration({ node, env }: Member): void {
    if (node.file.isPrelude) return;
    const { called, used } = this.result;
    const { symbol } = node;
    const isCallable = symbol?.kind === 'function' || symbol?.kind === 'method' || symbol?.kind === 'constructor';
    if (isCallable) return void called.push(node);
    // The compiler generates this method, as it does a record's accessor. Its symbol, if it has one, is the field.
    const isImplicit = (node.flags & SPACES) === Flag.Method && (!symbol || symbol.kind === 'field');
    if (isImplicit) return void used.push(...symbolsOf([{ node, env }]));
    const before = called.length;
    const value = substitute(this.context.evaluate(node), env);
    const isAccountedFor = this.throughValue(value);
    const isType = value.kind === 'class' || value.kind === 'alias';
    const isConversion = isType && this.site.file.semantics.constructorName === '';
    // A variable or a class counts as used if the call was traced through it to a function. Otherwise it is the callee.
    if (symbol) (called.length > before || isConversion ? used : called).push(node);
    // A function in a parameter or a local variable got its edge where it was passed or assigned, so the call is not
    // recorded as unknown.
    const isLocal = node.op === 'binding' && !node.has(Flag.Shared);
    if (!isAccountedFor && !symbol && !isLocal) this.markUnknown();
  }

  /** Adds what calling a value runs, and says whether every alternative of the value is accounted for. */
  throughValue(value: Value): boolean {
    return alternativesOf(value)
      .map((each) => this.throughOne(each))
      .every(Boolean);
  }

  private throughOne(whole: Value): boolean {
    const { context, site } = this;
    const value = withoutVariable(context, whole);
    const from = site.file.semantics;
    const { dispatch } = context.strategiesOf(from);
    switch (value.kind) {
      case 'outside':
        if (value.described) this.result.withHooks.push(value);
        return true;
      case 'function':
        return !value.mayBeAnotherFunction && this.call([{ node: value.node, env: value.env }]);
      case 'class': {
        this.result.withHooks.push(value);
        const chosen = this.constructors ?? dispatch.chooseConstructors(site, findConstructor(context, value, from));
        this.callDeclared(dispatch.constructorDeclarations(site, chosen));
        return true;
      }
      case 'alias': {
        const type = dispatch.classOfAlias(value);
        return type !== undefined && this.throughValue(type);
      }
      case 'merged':
        return value.parts.some((part) => this.throughOne(part));
      case 'instance': {
        const content = contentOf(context, value);
        if (content) return this.throughValue(content);
        const operators = findMember(context, value, { name: Protocol.call, space: Flag.Value, from });
        return this.callDeclared(dispatch.callOperatorDeclarations(site, operators)) || value.shape.file.isPrelude;
      }
      default:
        return false;
    }
  }

  /** Records that these declarations are called, and says whether any was found. */
  private callDeclared({ members, prototypes, isUncertain, isUnknown }: Declarations): boolean {
    this.result.isUncertain ||= isUncertain;
    this.result.isUnknown ||= isUnknown;
    this.result.used.push(...symbolsOf(prototypes ?? []));
    return this.call(members);
  }

  private call(members: readonly Member[]): boolean {
    const symbols = symbolsOf(members);
    this.result.called.push(...symbols);
    return symbols.length > 0 || members.some(({ node }) => node.file.isPrelude);
  }
}
