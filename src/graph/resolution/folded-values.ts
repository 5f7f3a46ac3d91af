// The calls, references and functions among constants. Their parts are folded when they are first read, since a rule
// looks at few of them. So they must be read while the workspace is still in the same state.
import {
  UNKNOWN_CONSTANT,
  parameterId,
  type Call,
  type Callback,
  type Collection,
  type CollectionContents,
  type Constant,
  type DeclaredSymbol,
  type GivenArguments,
  type Reference,
} from '../../frameworks/wiring/constant';
import { knownContentOf, knownResultsOf } from '../../frameworks/wiring/known-results';
import { callbacksOf, isElement } from '../../frameworks/wiring/values';
import type { Span } from '../../syntax/symbols';
import { apiPathsOf } from './api-paths';
import { spanOf, type CodeFile, type Node } from './code';
import type { Context } from './context';
import { dependsOn } from './dependencies';

/** What these values need of `constants.ts`. */
export interface Folder {
  context: Context;
  fold(node: Node, variable?: DeclaredSymbol): Constant;
  foldReceiver(node: Node): Constant;
  foldContents(parts: readonly Node[]): CollectionContents;
  /** A folder for the body of a function, in which its parameters stand for the arguments of a call. */
  inside(callback: Node, call: GivenArguments | undefined): Folder;
  /** What a look-up finds, through imports. It is complete if the look-up can find nothing else. */
  declarationsOf(lookUp: Node): { nodes: Node[]; isComplete: boolean };
  writtenValueOf(declaration: Node): Node | undefined;
  entriesOf(lookUp: Node): Constant[];
  /** Starts to count the steps of the folding anew. */
  resetSteps(): void;
}

export class FoldedCall implements Call {
  readonly kind = 'call';
  /** The name through which the call was reached, if it is the value of a variable. */
  lookUp: Node | undefined;
  private readonly folded: { -readonly [Part in keyof Call]?: Call[Part] } = {};

  constructor(
    readonly folder: Folder,
    readonly node: Node,
    readonly variable: DeclaredSymbol | undefined,
  ) {}

  get id(): string {
    return idOf(this.folder, this.node);
  }

  get name(): string {
    return this.node.name;
  }

  get file(): string {
    return this.node.file.path;
  }

  get span(): Span {
    return spanOf(located(this.folder, this.node));
  }

  get paths(): string[] {
    return (this.folded.paths ??= apiPathsOf(this.folder.context, this.node.operand));
  }

  /** The expression that says most about the value's type. The variable that holds a result may have a declared one. */
  get expression(): Node {
    return located(this.folder, this.lookUp ?? this.node);
  }

  get reference(): Reference | undefined {
    return this.lookUp && new FoldedReference(this.folder, this.lookUp);
  }

  get callee(): Constant {
    const { folder, node } = this;
    // A variable that is called stays a reference, so that its symbol is known.
    const isLookUp = !['invocation', 'callback', 'choice', 'conditional', 'unknown'].includes(node.operand.op);
    return (this.folded.callee ??= isLookUp ? new FoldedReference(folder, node.operand) : folder.fold(node.operand));
  }

  get receiver(): Constant {
    return (this.folded.receiver ??= this.folder.foldReceiver(this.node.of[1]!));
  }

  get next(): Call | undefined {
    const site = this.node.file.firstCallFrom(this.span.end);
    const next = site && this.node.file.node(site.written);
    return next?.of[1] === this.node ? new FoldedCall(this.folder, next, undefined) : undefined;
  }

  get arguments(): CollectionContents {
    return (this.folded.arguments ??= this.folder.foldContents(this.node.of.slice(2)));
  }

  get values(): readonly Constant[] {
    // An element stands for itself, and not for what its component renders.
    if (isElement(this)) return [];
    return (this.folded.values ??=
      knownResultsOf(this) ?? callbacksOf(this.callee).flatMap((callback) => callback.results(this)));
  }
}

export class FoldedReference implements Reference {
  readonly kind = 'reference';
  private readonly folded: { -readonly [Part in keyof Reference]?: Reference[Part] } = {};
  private found: Node[] | undefined;

  constructor(
    private readonly folder: Folder,
    /** A look-up, or a `formal`. */
    readonly node: Node,
  ) {}

  get id(): string {
    const { formal, declarations } = this;
    if (formal) return parameterId({ id: idOf(this.folder, formal.operand) }, formal.number);
    if (this.symbols[0]) return this.symbols[0].id;
    const { file, place } = located(this.folder, declarations.find(({ op }) => op === 'binding') ?? this.node);
    return `${file.path}#${place}`;
  }

  get name(): string {
    let { node } = this;
    while (node.name === '' && (node.op === 'first' || node.op === 'overload')) node = node.operand;
    return node.name;
  }

  get expression(): Node {
    return located(this.folder, this.node);
  }

  get isParameter(): boolean {
    return this.formal !== undefined;
  }

  get paths(): string[] {
    return (this.folded.paths ??= apiPathsOf(this.folder.context, this.node));
  }

  get receiver(): Constant {
    const { node, folder } = this;
    return (this.folded.receiver ??= node.op === 'member' ? folder.fold(node.operand) : UNKNOWN_CONSTANT);
  }

  get symbols(): readonly DeclaredSymbol[] {
    return (this.folded.symbols ??= this.declarations.flatMap((each) => this.symbolOf(each) ?? []));
  }

  get values(): readonly Constant[] {
    return (this.folded.values ??= knownContentOf(this) ?? this.foldValues());
  }

  private symbolOf(declaration: Node): DeclaredSymbol | undefined {
    // The dependency on the written value covers the symbol's decorators and modifiers too.
    if (declaration.symbol) this.folder.writtenValueOf(declaration);
    return declaredSymbolOf(declaration);
  }

  private foldValues(): Constant[] {
    const { folder, formal } = this;
    if (formal) return formal.of.slice(1).map((fallback) => folder.fold(fallback));
    const written = this.declarations.flatMap((each) => {
      const value = folder.writtenValueOf(each);
      return value ? folder.fold(value, declaredSymbolOf(each)) : [];
    });
    return written.length > 0 ? written : folder.entriesOf(this.node);
  }

  private get declarations(): Node[] {
    return (this.found ??= this.folder.declarationsOf(this.node).nodes);
  }

  private get formal(): Node | undefined {
    const [first, second] = this.declarations;
    const written = first && !second && first.op === 'binding' ? this.folder.writtenValueOf(first) : this.node;
    return written?.op === 'formal' ? written : undefined;
  }
}

export class FoldedCallback implements Callback {
  readonly kind = 'callback';

  constructor(
    private readonly folder: Folder,
    readonly node: Node,
  ) {}

  get id(): string {
    return idOf(this.folder, this.node);
  }

  get file(): string {
    return this.node.file.path;
  }

  get span(): Span {
    return spanOf(located(this.folder, this.node));
  }

  results(call?: GivenArguments): Constant[] {
    const folder = this.folder.inside(this.node, call);
    return this.node.of.map((each) => folder.fold(each));
  }

  calls(call?: Call): Call[] {
    const folder = this.folder.inside(this.node, call);
    const { file } = this.node;
    return file.callsWithin(spanOf(this.node)).flatMap(({ written }) => {
      const folded = folder.fold(file.node(written));
      return folded.kind === 'call' ? folded : [];
    });
  }
}

/** A record keeps its node, so that a rule can ask where it is written. */
export class FoldedRecord implements Collection {
  readonly kind = 'record';
  readonly items: Constant[];
  readonly entries: Map<string, Constant>;
  readonly spreads: Constant[];
  readonly isComplete: boolean;

  constructor(
    readonly folder: Folder,
    readonly node: Node,
    contents: CollectionContents,
  ) {
    ({ items: this.items, entries: this.entries, spreads: this.spreads, isComplete: this.isComplete } = contents);
  }
}

export function declaredSymbolOf(node: Node | undefined): DeclaredSymbol | undefined {
  return node?.symbol && !node.file.isPrelude ? symbolAtIndex(node.file, node.number) : undefined;
}

export function symbolAtIndex({ path, language, symbols }: CodeFile, index: number): DeclaredSymbol | undefined {
  const symbol = symbols[index];
  return symbol && { ...symbol, id: `${path}::${symbol.key}`, file: path, language };
}

/** Records that a result depends on where in its file a node is. */
function located({ context }: Folder, node: Node): Node {
  context.memo.read(dependsOn.text(node.file.path));
  return node;
}

function idOf(folder: Folder, node: Node): string {
  const { file, number, op } = located(folder, node);
  return `${file.path}${op === 'callback' ? '=>' : '@'}${number}`;
}
