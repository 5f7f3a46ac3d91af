// Reads an expression as it is written: its strings, lists, dictionaries, calls and names.
//
// An extractor says only which type an expression has, so every string is just a `String` to it. Frameworks are
// configured by values, as in `@app.get("/users")`. This reader works on the roles of nodes, so it serves every
// language. It runs after the extractor, and takes each name's look-up from the site at that name.
import { Expression, make, named, spanned, TYPE_ARGUMENTS, UNKNOWN } from '../syntax/expressions';
import type { FactsBuilder } from '../syntax/facts-builder';
import type { Site } from '../syntax/facts';
import type { LiteralKind, LiteralSyntax } from './literal-syntax';
import { isName, NO_NODE, type RoleTree } from './roles';
import { readString } from './string-literals';
import { WrittenElements } from './written-elements';
import { WrittenFunctions } from './written-functions';

/** What is nested deeper counts as unknown, so that generated code cannot overflow the stack. */
const MAX_DEPTH = 50;

export class WrittenValues {
  readonly functions: WrittenFunctions;
  readonly elements: WrittenElements;
  private readonly sitesByOffset = new Map<number, Site>();
  /** The calls of what has no name, by the offset of the callee. */
  private readonly namelessSites = new Map<number, Site>();
  private readonly calls = new Map<number, Expression>();
  private readonly kindsByType: (LiteralKind | undefined)[];
  private depth = 0;

  constructor(
    private readonly tree: RoleTree,
    private readonly syntax: LiteralSyntax,
    private readonly facts: FactsBuilder,
  ) {
    this.functions = new WrittenFunctions(tree, (node) => this.read(node));
    this.elements = new WrittenElements(tree, this);
    for (const site of facts.sites) {
      const isReference = site.kind === 'use' || site.kind === 'call' || site.kind === 'construct';
      if (isReference && site.name !== '') this.sitesByOffset.set(site.offset, site);
      else if (site.kind === 'call') this.namelessSites.set(site.offset, site);
    }
    this.kindsByType = kindsByType(tree.tree.vocabulary.typeNames, syntax);
  }

  kindOf(node: number): LiteralKind | undefined {
    return node < 0 ? undefined : this.kindsByType[this.tree.tree.types[node]!];
  }

  /** The site of a name, or of the last name in a path such as `a.b.c`. */
  siteOf(node: number): Site | undefined {
    const { tree } = this;
    const last = isName(tree.role(node)) ? node : tree.after(node) - 1;
    return node >= 0 && isName(tree.role(last)) ? this.sitesByOffset.get(tree.tree.starts[last]!) : undefined;
  }

  namelessSiteAt(node: number): Site | undefined {
    return this.namelessSites.get(this.tree.tree.starts[node] ?? -1);
  }

  readonly read = (node: number): Expression => {
    if (node < 0 || this.depth >= MAX_DEPTH) return UNKNOWN;
    this.depth++;
    const value = this.readByKind(node) ?? this.readByRole(node);
    this.depth--;
    return value;
  };

  /** Reads a call, once, and stores its arguments in the site of its callee. */
  readCall(node: number, op: 'invocation' | 'decoration' = 'invocation'): Expression {
    const { tree } = this;
    let call = this.calls.get(node);
    if (call) return call;
    const list = tree.part(node, 'arguments');
    if (this.kindOf(tree.part(node, 'callee')) === 'collectionType') return this.read(list);
    const name = tree.calleeName(node);
    const lookUp = this.lookUpAt(name < 0 && tree.text(node + 1) === 'import' ? node + 1 : name);
    call = lookUp ?? this.recordCall(op, name, list < 0 ? (tree.children(node).at(-1) ?? NO_NODE) : list, node);
    this.calls.set(node, call);
    return call;
  }

  /**
   * Builds a call of `name` with the arguments in `list`, which may be missing, and stores it in the name's site.
   * `whole` is the node of the call.
   */
  recordCall(op: 'invocation' | 'decoration', name: number, list: number, whole: number): Expression {
    const { tree } = this;
    const { starts, ends } = tree.tree;
    const site = this.siteOf(name);
    // In `make()()` the callee has no name, and is itself a call.
    const callee = site?.target ?? (name < 0 ? this.read(tree.part(whole, 'callee')) : UNKNOWN);
    const receiver = tree.role(whole) === 'member' ? tree.part(whole, 'object') : tree.receiver(whole);
    const operands = [
      callee,
      this.read(receiver),
      ...this.readArguments(list),
      ...this.readTypeArguments(name),
      ...this.readInitializer(whole),
    ];
    const call = spanned(
      op,
      site?.offset ?? starts[list < 0 ? whole : list]!,
      ends[whole]!,
      operands,
      site?.name ?? tree.text(name),
    );
    const holder = site ?? (name < 0 ? this.namelessSiteAt(whole) : undefined);
    // In `(a ?? b)()()` both calls begin at the site, which belongs to the first.
    if (holder && (site ?? !holder.written)) holder.written = call;
    return call;
  }

  private lookUpAt(name: number): Expression | undefined {
    return this.facts.initialValues.lookUpsByOffset.get(this.tree.tree.starts[name] ?? -1);
  }

  private readByKind(node: number): Expression | undefined {
    const kind = this.kindOf(node);
    if (kind === undefined) return undefined;
    if (kind === 'element') return this.elements.read(node);
    const children = this.tree.children(node);
    const [first = NO_NODE, second] = children;
    const last = children.at(-1) ?? NO_NODE;
    if (kind === 'adjacentStrings') return new Expression('concatenation', children.map(this.read));
    if (kind === 'collection') return this.readCollection(children);
    if (kind === 'arrayCreation') return this.tree.role(last) === 'list' ? this.read(last) : UNKNOWN;
    if (kind === 'methodReference') return this.siteOf(node)?.target ?? UNKNOWN;
    if (kind === 'spread') return make('spread', this.read(first));
    if (kind === 'annotation') return this.recordCall('decoration', first, second ?? NO_NODE, node);
    if (kind === 'argument' && second !== undefined) return named('named', this.tree.text(first), this.read(second));
    if (kind === 'argument' && this.tree.role(first) === 'assignment') return this.readNamed(first);
    return kind === 'cast' || kind === 'argument' ? this.read(first) : UNKNOWN;
  }

  private readByRole(node: number): Expression {
    const { tree } = this;
    switch (tree.role(node)) {
      case 'string':
        return readString(tree, node, this.syntax, (part) => this.readInterpolation(part));
      case 'number':
      case 'boolean':
      case 'null':
        return named('scalar', tree.text(node));
      case 'identifier':
      case 'typeName':
      case 'member':
        return this.siteOf(node)?.target ?? this.lookUpAt(tree.after(node) - 1) ?? UNKNOWN;
      case 'list':
      case 'tuple':
      case 'set':
        return new Expression('list', tree.children(node).map(this.read));
      case 'map':
        return this.readRecord(tree.children(node));
      case 'namedArgument':
        return this.readNamed(node);
      case 'call':
      case 'construct':
        return this.readCall(node);
      case 'lambda':
      case 'function':
        return this.functions.callbackOf(node);
      // In code that was compiled for older engines, `yield` stands for `await`.
      case 'yield':
      case 'await':
        return this.read(tree.children(node)[0] ?? NO_NODE);
      case 'conditional':
        return this.readConditional(node);
      case 'group':
        return tree.ungrouped(node) === node ? UNKNOWN : this.read(tree.ungrouped(node));
      case 'operator':
        return this.readOperator(node);
      default:
        return UNKNOWN;
    }
  }

  private readArguments(list: number): Expression[] {
    const { tree } = this;
    if (this.kindOf(list) === 'tokens') return this.readTokens(list);
    const isList = tree.role(list) === 'arguments' || this.kindOf(list) === 'collection';
    // An argument without parentheses, such as a tagged template, does not map to positions, so it counts as a spread.
    if (!isList) return list < 0 || isName(tree.role(list)) ? [] : [make('spread', UNKNOWN)];
    return tree.children(list).map((each) => (tree.role(each) === 'pair' ? this.readNamed(each) : this.read(each)));
  }

  /** Reads the members that `new Client { Address = url }` sets as named arguments. */
  private readInitializer(call: number): Expression[] {
    const { tree } = this;
    const last = tree.role(call) === 'construct' ? (tree.children(call).at(-1) ?? NO_NODE) : NO_NODE;
    const settings = tree.role(last) === 'list' ? tree.children(last) : [];
    return settings.flatMap((each) => (tree.role(each) === 'assignment' ? this.readNamed(each) : []));
  }

  private readTypeArguments(name: number): Expression[] {
    const { tree } = this;
    const list = name < 0 || !this.syntax.nodes.typeArguments ? NO_NODE : tree.after(name);
    if (this.kindOf(list) !== 'typeArguments') return [];
    // A generic type begins with its name.
    const types = tree.children(list).map((type) => (this.siteOf(type) ?? this.siteOf(type + 1))?.target ?? UNKNOWN);
    return [named('named', TYPE_ARGUMENTS, new Expression('list', types))];
  }

  /**
   * Reads a macro's arguments. Each is a value or `name = value`. Anything else is the macro's own syntax, and unknown.
   */
  private readTokens(list: number): Expression[] {
    const { tree } = this;
    const pieces: number[][] = [[]];
    for (let token = tree.after(list + 1); token < tree.after(list) - 1; token = tree.after(token)) {
      if (tree.role(token) === 'token' && tree.text(token) === ',') pieces.push([]);
      else if (tree.role(token) !== 'comment') pieces.at(-1)!.push(token);
    }
    return pieces.flatMap(([first, ...rest]) => {
      if (first === undefined) return [];
      if (rest.length === 0) return this.read(first);
      const isNamed = rest.length === 2 && tree.text(rest[0]!) === '=';
      return isNamed ? named('named', tree.text(first), this.read(rest[1]!)) : UNKNOWN;
    });
  }

  private readNamed(node: number): Expression {
    const children = this.tree.children(node);
    return named('named', this.tree.text(children[0] ?? NO_NODE), this.read(children.at(-1) ?? NO_NODE));
  }

  private readCollection(children: number[]): Expression {
    const hasKeys = children.some((child) => this.tree.role(child) === 'pair');
    return hasKeys ? this.readRecord(children) : new Expression('list', children.map(this.read));
  }

  private readRecord(children: number[]): Expression {
    const { tree } = this;
    const entries = children.map((child) => {
      if (this.kindOf(child) === 'spread') return this.read(child);
      const isPair = tree.role(child) === 'pair';
      // A shorthand property and a method are their own values.
      const key = tree.role(child) === 'identifier' ? child : tree.children(child)[0]!;
      const isField = this.syntax.hasFieldKeys && tree.role(tree.ungrouped(key)) === 'identifier';
      const isPlainKey = key === child || tree.role(key) === 'property' || isField;
      const value = this.read(isPair ? tree.children(child).at(-1)! : child);
      return make('entry', isPlainKey ? named('text', tree.text(key)) : this.read(key), value);
    });
    return new Expression('record', entries, '', 0, tree.tree.starts[children[0] ?? NO_NODE]);
  }

  private readOperator(node: number): Expression {
    const [operands, operator] = [this.tree.children(node), this.tree.operator(node)];
    if (operator === '+' && operands.length === 2) return new Expression('concatenation', operands.map(this.read));
    if ((operator === '||' || operator === '??') && operands.length === 2)
      return make('choice', ...operands.map(this.read));
    // `isAdmin && <Route />` is that element, or else a value that stands for none.
    if (operator === '&&' && this.isElementOrList(operands[1] ?? NO_NODE))
      return make('choice', this.read(operands[1]!));
    if (operator === '%' && this.syntax.hasFormatOperator) return this.readFormat(node, operands);
    if (operands.length !== 1) return UNKNOWN;
    if (operator === '-' && this.tree.role(operands[0]!) === 'number') return named('scalar', this.tree.text(node));
    return operator === '&' ? this.read(operands[0]!) : UNKNOWN;
  }

  private isElementOrList(written: number): boolean {
    const node = this.tree.ungrouped(written);
    return this.kindOf(node) === 'element' || this.tree.role(node) === 'list';
  }

  /** Python writes the condition in the middle, and has no field for it. */
  private readConditional(node: number): Expression {
    const children = this.tree.children(node);
    const written = this.tree.part(node, 'condition');
    const condition = written < 0 ? children[1] : written;
    const branches = children.filter((child) => child !== condition).map(this.read);
    const test = condition !== undefined && this.tree.role(condition) === 'call' ? this.read(condition) : UNKNOWN;
    const isFoldable = /^starts_?with$/i.test(test.name) && branches.length === 2;
    return isFoldable ? make('conditional', test, ...branches) : make('choice', ...branches);
  }

  /** Reads `format % values` as a call of a method `%`. */
  private readFormat(node: number, [format = NO_NODE, values = NO_NODE]: number[]): Expression {
    const { starts, ends } = this.tree.tree;
    const items = this.tree.role(values) === 'tuple' ? this.tree.children(values) : [values];
    return spanned('invocation', starts[node]!, ends[node]!, [UNKNOWN, ...[format, ...items].map(this.read)], '%');
  }

  /** An interpolation with a format, such as `{id:04}`, has an unknown value. */
  private readInterpolation(interpolation: number): Expression {
    const parts = this.tree.children(interpolation).filter((part) => !/^[{}]$/.test(this.tree.text(part)));
    return parts.length === 1 ? this.read(parts[0]!) : UNKNOWN;
  }
}

/** A grammar's list of type names is shared by all its trees, so each table is built once. */
const tables = new WeakMap<readonly string[], (LiteralKind | undefined)[]>();

function kindsByType(typeNames: readonly string[], { nodes }: LiteralSyntax): (LiteralKind | undefined)[] {
  const kinds = Object.keys(nodes) as LiteralKind[];
  const table =
    tables.get(typeNames) ?? typeNames.map((type) => kinds.find((kind) => nodes[kind]!.split(' ').includes(type)));
  tables.set(typeNames, table);
  return table;
}
