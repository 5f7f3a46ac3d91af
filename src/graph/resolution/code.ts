// Presents a file's stored expressions as a graph of nodes. They are stored packed, and each is unpacked when it is
// first needed.
//
// A node's "place" is its index among the expressions of its file. The "roots" are the expressions through which other
// files reach this one: its module, and what it adds to namespaces and to other types.
import { countLeading } from '../../base/sorted';
import type { Semantics } from '../../languages/semantics';
import { Flag, type Op } from '../../syntax/expressions';
import type { PackedCode } from '../../syntax/facts';
import { CodeReader, type PackedExpression, type PackedSite } from '../../syntax/packing';
import type { Span, SymbolFact } from '../../syntax/symbols';
import { fileSeedOf } from './dependencies';

export class CodeFile {
  /** The hash of the path, which `dependsOn.name` takes. */
  readonly seed: number;
  private readonly reader: CodeReader;
  private readonly nodes: (Node | undefined)[];
  private initialValues: Map<number, number> | undefined;
  private writtenCalls: PackedSite[] | undefined;
  private functionsByStart: Node[] | undefined;
  private bindingsByKey: Map<string, Node[]> | undefined;
  private rootTable: Map<string, Node[]> | undefined;

  constructor(
    readonly path: string,
    /** The id of the file's language. */
    readonly language: string,
    code: PackedCode,
    readonly symbols: readonly SymbolFact[],
    readonly semantics: Semantics,
    readonly isPrelude = false,
  ) {
    this.seed = fileSeedOf(path).seed;
    this.reader = new CodeReader(code);
    this.nodes = new Array<Node | undefined>(this.reader.size);
  }

  get size(): number {
    return this.reader.size;
  }

  /** The shape that an import of the file evaluates to. */
  get module(): Node {
    return this.node(this.reader.roots()[0]!);
  }

  /** The file's functions and lambdas, as `callback` expressions. */
  private get functions(): readonly Node[] {
    return this.node(this.reader.roots()[1]!).of;
  }

  /** The `namespace` roots with this key, or the `extension` roots for this name. */
  roots(op: 'namespace' | 'extension', name?: string): readonly Node[] {
    if (!this.rootTable) {
      this.rootTable = new Map();
      for (const root of Array.from(this.reader.roots(), this.node)) {
        for (const key of [root.op, `${root.op} ${root.name}`]) addTo(this.rootTable, key, root);
      }
    }
    return this.rootTable.get(name === undefined ? op : `${op} ${name}`) ?? NONE;
  }

  sites(): PackedSite[] {
    return this.reader.sites();
  }

  /** The sites of calls and decorators that have their arguments as they are written, in the order of the text. */
  get calls(): readonly PackedSite[] {
    return (this.writtenCalls ??= this.sites()
      .filter(({ written }) => written >= 0)
      .sort((a, b) => a.offset - b.offset));
  }

  callsWithin({ start, end }: Span): PackedSite[] {
    const { calls } = this;
    const countBefore = (offset: number): number => countLeading(calls.length, (at) => calls[at]!.offset < offset);
    return calls.slice(countBefore(start), countBefore(end));
  }

  firstCallFrom(offset: number): PackedSite | undefined {
    const { calls } = this;
    return calls[countLeading(calls.length, (at) => calls[at]!.offset < offset)];
  }

  /** What a binding is declared with, or else the `callback` of the function that it declares. */
  writtenValueOf({ place, symbol }: Node): Node | undefined {
    return this.initialValueOf(place) ?? (symbol && this.functionOf(symbol));
  }

  /** The `callback` of a symbol that is a function. A lambda in one of its decorators ends earlier. */
  private functionOf({ kind, start, end }: SymbolFact): Node | undefined {
    if (kind !== 'function' && kind !== 'method' && kind !== 'constructor') return undefined;
    const all = (this.functionsByStart ??= this.functions.toSorted((a, b) => a.number - b.number));
    let last: Node | undefined;
    for (
      let at = countLeading(all.length, (i) => all[i]!.number < start);
      at < all.length && all[at]!.number < end;
      at++
    ) {
      if (!last || spanOf(all[at]!).end > spanOf(last).end) last = all[at];
    }
    return last;
  }

  readonly node = (place: number): Node => (this.nodes[place] ??= new Node(this, place, this.reader.expression(place)));

  /** The value that the binding at a place is declared with, as it is written, or a `changing` expression. */
  initialValueOf(place: number): Node | undefined {
    const value = (this.initialValues ??= this.reader.initialValues()).get(place);
    return value === undefined ? undefined : this.node(value);
  }

  /** The last binding that declares the symbol with this key. One that declares only a type is the last resort. */
  bindingOf(key: string): Node | undefined {
    const bindings = this.bindingsOf(key);
    return bindings.findLast((each) => each.has(Flag.Value | Flag.Method)) ?? bindings[0];
  }

  bindingsOf(key: string): readonly Node[] {
    if (!this.bindingsByKey) {
      this.bindingsByKey = new Map();
      for (let place = 0; place < this.size; place++) {
        const { op, number } = this.reader.expression(place);
        const symbol = op === 'binding' ? this.symbols[number] : undefined;
        if (symbol) addTo(this.bindingsByKey, symbol.key, this.node(place));
      }
    }
    return this.bindingsByKey.get(key) ?? NONE;
  }

  /** The bindings that have an initial value. */
  initializedBindings(): Node[] {
    return Array.from(this.reader.initialValues().keys(), this.node);
  }

  operandsOf(place: number): Node[] {
    return this.reader.operands(place, this.node);
  }
}

/** One expression of a file. `syntax/expressions.ts` says what the operands and fields of each op mean. */
export class Node {
  readonly op: Op;
  readonly flags: number;
  readonly name: string;
  readonly number: number;
  private operands: Node[] | undefined = undefined;
  private index: { parts: Map<string, Node[]>; bindings: Map<string, Node[]> } | undefined = undefined;

  constructor(
    readonly file: CodeFile,
    /** The node's index among the expressions of its file. */
    readonly place: number,
    { op, flags, name, number }: PackedExpression,
  ) {
    this.op = op;
    this.flags = flags;
    this.name = name;
    this.number = number;
  }

  /** The operands. */
  get of(): readonly Node[] {
    return (this.operands ??= this.file.operandsOf(this.place));
  }

  /** The first operand, for the ops that always have one. */
  get operand(): Node {
    return this.of[0]!;
  }

  /** The symbol that a binding, a shape or a function declares. */
  get symbol(): SymbolFact | undefined {
    const declares = this.op === 'binding' || this.op === 'shape' || this.op === 'function';
    return declares ? this.file.symbols[this.number] : undefined;
  }

  has(flag: number): boolean {
    return (this.flags & flag) !== 0;
  }

  /** The operands of one op, such as a shape's bases or a signature's parameters. */
  parts(op: Op): readonly Node[] {
    return this.indexed().parts.get(op) ?? NONE;
  }

  /** A shape's own members of one name. */
  bindings(name: string): readonly Node[] {
    return this.indexed().bindings.get(name) ?? NONE;
  }

  private indexed(): NonNullable<Node['index']> {
    if (this.index) return this.index;
    const index = { parts: new Map<string, Node[]>(), bindings: new Map<string, Node[]>() };
    // A signature's first operand is its result, which may be one of its own type parameters.
    for (const part of this.op === 'signature' ? this.of.slice(1) : this.of) {
      if (part.op === 'binding') addTo(index.bindings, part.name, part);
      else addTo(index.parts, part.op, part);
    }
    return (this.index = index);
  }
}

/** The span of an expression that `spanned` has made. */
export function spanOf({ number, flags }: Node): Span {
  return { start: number, end: number + flags };
}

const NONE: readonly Node[] = [];

export function addTo<T>(table: Map<string, T[]>, key: string, item: T): void {
  const known = table.get(key);
  if (known) known.push(item);
  else table.set(key, [item]);
}
