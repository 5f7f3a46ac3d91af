// Folds the arguments of calls and the values of variables into constants, across files. To fold an expression is to
// compute its value without running the program, as a compiler's constant folding does.
//
// A name is replaced by the value that it is declared with if it leads to exactly one declaration, through any imports,
// and that declaration keeps its value (see `syntax/initial-values.ts`). Concatenations are then joined and spreads are
// expanded. A part that cannot be computed stays as it is, so `PREFIX + "/users/" + id` still gives the start of a path.
// An assignment from another file, and a subclass that declares a member again, are not seen.
//
// Reading a written value records a dependency on that value. Reading its id or its span records one on the whole text of
// its file, since those change with any edit above it.
import {
  UNKNOWN_CONSTANT,
  type Call,
  type CollectionContents,
  type Constant,
  type DeclaredSymbol,
  type GivenArguments,
} from '../../frameworks/wiring/constant';
import { outcomeOf } from '../../frameworks/wiring/known-results';
import { alternativesOf, itemsOf, wholeText } from '../../frameworks/wiring/values';
import { Flag } from '../../syntax/expressions';
import type { Node } from './code';
import { addAll, concatenate, emptyContents } from './concatenation';
import {
  FoldedCall,
  FoldedCallback,
  FoldedRecord,
  FoldedReference,
  declaredSymbolOf,
  type Folder,
} from './folded-values';
import type { Context } from './context';
import { ANY_WRITTEN, dependsOn } from './dependencies';
import { writtenNameOf } from './fingerprints';
import type { LookUpResult } from './look-up-result';
import { fieldOfLiteral } from './struct-literals';
import { declarationsOf } from './targets';

/** The most nodes that one folding visits. Constants that are built from each other can double in size at each step. */
const MAX_STEPS = 5000;
/** How deeply expressions and the constants that they name may nest. It also ends a cycle such as `A = B; B = A`. */
const MAX_DEPTH = 100;
/** One chain of calls may register hundreds of routes, so each of its links counts for little. */
const LINK_DEPTH = 0.125;
/** How many iterations of the loops around one call are read apart. */
const MAX_ITERATIONS = 500;

/** The state that all the parts of one folding share. */
interface Folding {
  steps: number;
  /** The item that the variable of a loop stands for. */
  chosen: ReadonlyMap<Node, Constant>;
  /** The first loop over several collections that was met, and for which no item is chosen. */
  loop?: { variable: Node; items: Constant[] };
}

const NO_ITEMS: Folding['chosen'] = new Map();

/** Folds an `invocation` or a `decoration`. */
export function foldCall(context: Context, call: Node): Call {
  return new FoldedCall(folderFor(context), call, undefined);
}

/**
 * Folds a call and gives it to `read`. If that finds something by looking at the variable of a loop over written
 * records or pairs, the call is read again for each of them. So `use(each.path, each.router)` keeps the two together.
 */
export function readEachCall<Found>(context: Context, call: Node, read: (call: Call) => Found[]): Found[] {
  let readings = 0;
  const readWith = (chosen: ReadonlyMap<Node, Constant>): Found[] => {
    const folding: Folding = { steps: 0, chosen };
    const found = read(new FoldedCall(new ConstantFolder(context, folding, 0, new Map()), call, undefined));
    const { loop } = folding;
    if (!loop || found.length === 0 || (readings += loop.items.length) > MAX_ITERATIONS) return found;
    return loop.items.flatMap((item) => readWith(new Map(chosen).set(loop.variable, item)));
  };
  return readWith(NO_ITEMS);
}

export function foldValue(context: Context, value: Node): Constant {
  return folderFor(context).fold(value);
}

function folderFor(context: Context): Folder {
  return new ConstantFolder(context, { steps: 0, chosen: NO_ITEMS }, 0, new Map());
}

class ConstantFolder implements Folder {
  constructor(
    readonly context: Context,
    private readonly folding: Folding,
    private readonly depth: number,
    /** For each function that is being followed, the call whose arguments its parameters stand for. */
    private readonly calls: ReadonlyMap<Node, GivenArguments>,
    /** The first value of each changing variable that is being followed. */
    private readonly variables: readonly Node[] = [],
  ) {}

  fold(node: Node, variable?: DeclaredSymbol): Constant {
    if (++this.folding.steps > MAX_STEPS || this.depth >= MAX_DEPTH) return UNKNOWN_CONSTANT;
    return new ConstantFolder(this.context, this.folding, this.depth + 1, this.calls, this.variables).foldByOp(
      node,
      variable,
    );
  }

  resetSteps(): void {
    this.folding.steps = 0;
  }

  foldReceiver(node: Node): Constant {
    if (node.op !== 'invocation' || this.depth >= MAX_DEPTH) return this.fold(node);
    const folder = new ConstantFolder(this.context, this.folding, this.depth + LINK_DEPTH, this.calls, this.variables);
    return new FoldedCall(folder, node, undefined);
  }

  inside(callback: Node, call: GivenArguments | undefined): Folder {
    const calls = call ? new Map(this.calls).set(callback, call) : this.calls;
    return new ConstantFolder(this.context, this.folding, this.depth, calls, this.variables);
  }

  foldContents(parts: readonly Node[]): CollectionContents {
    const contents = emptyContents();
    for (const part of parts) {
      if (part.op === 'spread') addAll(contents, this.fold(part.operand));
      else if (part.op === 'named') addNamed(contents, part.name, this.fold(part.operand));
      else if (part.op === 'entry') addEntry(contents, this.fold(part.operand), this.fold(part.of[1]!));
      else contents.items.push(this.fold(part));
    }
    return contents;
  }

  declarationsOf(lookUp: Node): { nodes: Node[]; isComplete: boolean } {
    const { members, otherValues, aliases = [] } = declarationsOf(this.context, this.find(lookUp));
    // `require` finds both what was assigned to `module.exports` and the module itself.
    const assigned = members.filter(({ node }) => node.op !== 'module');
    const nodes = [...new Set((assigned.length > 0 ? assigned : members).map(({ node }) => node))];
    // What `export default make()` and `const { get } = make()` stand for is written at the alias itself.
    const alias = [...aliases].findLast((each) => this.writtenValueOf(each));
    const takesAlias = alias && !nodes.some((node) => node.symbol ?? this.writtenValueOf(node));
    return takesAlias ? { nodes: [alias], isComplete: true } : { nodes, isComplete: otherValues.length === 0 };
  }

  writtenValueOf(declaration: Node): Node | undefined {
    const { file, op } = declaration;
    if (file.isPrelude || (op !== 'binding' && op !== 'function')) return undefined;
    this.context.memo.read(dependsOn.written(file, ANY_WRITTEN));
    this.context.memo.read(dependsOn.written(file, writtenNameOf(declaration)));
    return file.writtenValueOf(declaration);
  }

  /** The values of `object.name`, where the object is written as a literal. */
  entriesOf(lookUp: Node): Constant[] {
    const objects = lookUp.op === 'member' ? alternativesOf(this.fold(lookUp.operand)) : [];
    return objects.flatMap(
      (object) => fieldOfLiteral(this.context, object, lookUp) ?? partOf(object, lookUp.name) ?? [],
    );
  }

  /** The type that a library's call returns is not known, so an extension method on it is found by its name alone. */
  private find(lookUp: Node): LookUpResult {
    const found = this.context.find(lookUp);
    const extended = lookUp.op === 'overload' && lookUp.operand.op === 'extended' ? lookUp.operand : undefined;
    const byName = extended && found.members.length === 0 && !found.isOutside && this.context.find(extended.of[1]!);
    return byName && byName.members.length > 0 ? byName : found;
  }

  private foldByOp(node: Node, variable: DeclaredSymbol | undefined): Constant {
    switch (node.op) {
      case 'text':
        return { kind: 'text', parts: node.name === '' ? [] : [node.name] };
      case 'scalar':
        return { kind: 'scalar', text: node.name };
      case 'concatenation':
        return concatenate(node.of.map((part) => this.fold(part)));
      case 'list':
        return { kind: 'list', ...this.foldContents(node.of) };
      case 'record':
        return new FoldedRecord(this, node, this.foldContents(node.of));
      case 'invocation':
      case 'decoration':
        return new FoldedCall(this, node, variable);
      case 'callback':
        return new FoldedCallback(this, node);
      case 'choice':
        return { kind: 'unknown', values: node.of.map((each) => this.fold(each)) };
      case 'anyItem':
        return this.calls.get(node.of[1]!)?.arguments.items[0] ?? this.folding.chosen.get(node) ?? this.anyItemOf(node);
      case 'conditional':
        return this.branchOf(node);
      case 'changing':
        return { kind: 'unknown', values: this.valuesOfVariable(node) };
      case 'formal':
        return this.argumentFor(node) ?? new FoldedReference(this, node);
      case 'unknown':
        return UNKNOWN_CONSTANT;
      default:
        return this.declaredValue(node, variable) ?? new FoldedReference(this, node);
    }
  }

  private anyItemOf(variable: Node): Constant {
    const items = itemsOf(this.fold(variable.operand));
    const isStruct = (kind: string): boolean => kind === 'call' && variable.file.semantics.hasStructLiterals === true;
    if (items.length > 1 && items.some(({ kind }) => kind === 'record' || kind === 'list' || isStruct(kind)))
      this.folding.loop ??= { variable, items };
    return { kind: 'unknown', values: items };
  }

  private branchOf({ of: [test, ...branches] }: Node): Constant {
    const holds = outcomeOf(this.fold(test!));
    if (holds !== undefined) return this.fold(branches[holds ? 0 : 1]!);
    return { kind: 'unknown', values: branches.map((each) => this.fold(each)) };
  }

  /** Within one of its own changes, as in `app = app.layer(timer)`, a variable has only its first value. */
  private valuesOfVariable(node: Node): Constant[] {
    const { context, folding, depth, calls, variables } = this;
    const visits = variables.filter((each) => each === node.operand).length;
    const folder = new ConstantFolder(context, folding, depth, calls, [...variables, node.operand]);
    if (visits === 0) return folder.valuesOfChanging(node);
    return visits === 1 && node.operand.op !== 'appended' ? [folder.fold(node.operand)] : [];
  }

  /** A list has all that is appended to it. A text may have any one of its additions. Added entries stand alone. */
  private valuesOfChanging(node: Node): Constant[] {
    const assigned = node.of.flatMap((each) => (each.op === 'appended' ? [] : this.fold(each)));
    const added = node.parts('appended').map((each) => this.fold(each.operand));
    if (added.every(({ kind }) => kind === 'record')) return [...assigned, ...added];
    if ([...assigned, ...added].some(({ kind }) => kind === 'list'))
      return [concatenate([{ kind: 'list', ...emptyContents() }, ...assigned, ...added])];
    return assigned.flatMap((first) => [first, ...added.map((each) => concatenate([first, each]))]);
  }

  /** What a parameter stands for in the call that is being followed. */
  private argumentFor({ name, number, flags, of: [callback, fallback] }: Node): Constant | undefined {
    const call = this.calls.get(callback!);
    if (!call) return undefined;
    if (flags & Flag.Rest) return { kind: 'record', ...call.arguments, items: [] };
    const { items, entries, isComplete } = call.arguments;
    const given = number < 0 ? call.receiver : (entries.get(name) ?? items[number]);
    if (given || !isComplete) return given ?? UNKNOWN_CONSTANT;
    return fallback ? this.fold(fallback) : MISSING_ARGUMENT;
  }

  /** The value of the one declaration that a look-up finds. Undefined if that is unknown, a function or only a name. */
  private declaredValue(lookUp: Node, variable: DeclaredSymbol | undefined): Constant | undefined {
    const { nodes, isComplete } = this.declarationsOf(lookUp);
    const declaration = nodes.length === 1 && isComplete ? nodes[0] : undefined;
    const written = declaration && this.writtenValueOf(declaration);
    if (written?.op === 'formal') return this.argumentFor(written);
    if (written?.op === 'changing' || written?.op === 'callback') return undefined;
    const value = written ? this.fold(written, variable ?? declaredSymbolOf(declaration)) : this.entryOf(lookUp);
    if (value instanceof FoldedCall && written) value.lookUp = lookUp;
    return value?.kind === 'unknown' || value?.kind === 'callback' || value?.kind === 'reference' ? undefined : value;
  }

  /** The value of `ROUTES.users`, where `ROUTES` is declared with an object literal. */
  private entryOf(lookUp: Node): Constant | undefined {
    const object = lookUp.op === 'member' ? this.fold(lookUp.operand) : undefined;
    return object && partOf(object, lookUp.name);
  }
}

/** An attribute in Rust may give one name several values. */
function addNamed({ entries }: CollectionContents, name: string, value: Constant): void {
  const earlier = entries.get(name);
  entries.set(name, earlier ? { kind: 'unknown', values: [earlier, value] } : value);
}

const MISSING_ARGUMENT: Constant = { kind: 'scalar', text: 'undefined' };

/** An entry of a record, or the item of a list that a pattern such as `[path, router]` takes by its position. */
function partOf(object: Constant, key: string): Constant | undefined {
  if (object.kind === 'record') return object.entries.get(key);
  return object.kind === 'list' && object.isComplete ? object.items[Number(key)] : undefined;
}

function addEntry(contents: CollectionContents, key: Constant, value: Constant): void {
  const name = key.kind === 'scalar' ? key.text : wholeText(key);
  if (name === undefined) contents.isComplete = false;
  else contents.entries.set(name, value);
}
