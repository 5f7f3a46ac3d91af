// Reads a function as it is written: where it lies, what it returns, and which parameter a name stands for. With these,
// a value can be followed into a call and out of it again.
import { Expression, Flag, UNKNOWN, make, spanned } from '../syntax/expressions';
import { NO_NODE, type RoleTree } from './roles';

/** A function with more `return` statements than this keeps only the last ones. */
const MAX_RESULTS = 12;
/** Matches a parameter that stands for the receiver, and so has no position among the arguments. */
const RECEIVER = /^(&\s*('\w+\s+)?)?(mut\s+)?(self|cls|this)\b/;
/** The methods of a list that call a function with each item. */
const ITERATING_METHOD = /^(forEach|map|flatMap)$/;

export class WrittenFunctions {
  private readonly callbacks = new Map<number, Expression>();
  private readonly items = new Map<number, Expression>();
  private readonly positions = new Map<number, Map<number, number>>();

  constructor(
    private readonly tree: RoleTree,
    private readonly read: (node: number) => Expression,
  ) {}

  /** The `callback` expression of a function or a lambda. There is one for each node. */
  callbackOf(node: number): Expression {
    const { starts, ends } = this.tree.tree;
    let callback = this.callbacks.get(node);
    if (!callback) this.callbacks.set(node, (callback = spanned('callback', starts[node]!, ends[node]!)));
    return callback;
  }

  /** Records the value of a `return` statement. */
  noteReturn(statement: number): void {
    const [value = NO_NODE] = this.tree.children(statement);
    // Of several results, as in Go's `return router, nil`, only the first is followed.
    const [first = value] = this.tree.role(value) === 'group' ? this.tree.children(value) : [];
    this.addResult(this.enclosingFunction(statement), first);
  }

  /** Records a result that needs no `return`: the body of `() => value`, or the last expression of a block in Rust. */
  noteBody(node: number): void {
    const { tree } = this;
    const body = tree.part(node, 'body');
    this.addResult(node, tree.role(body) === 'block' ? (tree.children(body).at(-1) ?? NO_NODE) : body);
  }

  /** The variable of a loop over a collection. There is one for each node, which the names of a pattern share. */
  itemOf(collection: number, ...callback: Expression[]): Expression {
    let item = this.items.get(collection);
    if (item) return item;
    const value = this.read(collection);
    this.items.set(collection, (item = value === UNKNOWN ? value : make('anyItem', value, ...callback)));
    return item;
  }

  /** The value of a parameter, given the node of its name or its pattern. */
  formalOf(name: number): Expression {
    const { tree } = this;
    let parameter = name;
    for (let up = tree.parent(name); up >= 0 && tree.role(up) !== 'parameters' && !this.isFunction(up);) {
      [parameter, up] = [up, tree.parent(up)];
    }
    const list = tree.parent(parameter);
    if (list < 0) return UNKNOWN;
    const isListed = tree.role(list) === 'parameters';
    const position = isListed ? (this.positionsIn(list).get(name) ?? this.positionsIn(list).get(parameter)!) : 0;
    const fallback = parameter === name ? UNKNOWN : this.read(tree.part(parameter, 'value'));
    const owner = this.enclosingFunction(parameter);
    if (owner < 0) return UNKNOWN;
    const call = tree.parent(tree.parent(owner));
    if (position === 0 && tree.role(call) === 'call' && ITERATING_METHOD.test(tree.text(tree.calleeName(call))))
      return this.itemOf(tree.receiver(call), this.callbackOf(owner));
    const operands = fallback === UNKNOWN ? [this.callbackOf(owner)] : [this.callbackOf(owner), fallback];
    // Python's `**options` takes the keywords.
    const flags = tree.text(parameter).startsWith('**') ? Flag.Rest : 0;
    return new Expression('formal', operands, /^[{[]/.test(tree.text(name)) ? '' : tree.text(name), flags, position);
  }

  /** The position of each parameter. In Go's `a, b int` one parameter node holds several names, which get their own. */
  private positionsIn(list: number): Map<number, number> {
    const { tree } = this;
    let positions = this.positions.get(list);
    if (positions) return positions;
    this.positions.set(list, (positions = new Map<number, number>()));
    const parameters = tree.children(list);
    let next = RECEIVER.test(tree.text(parameters[0] ?? NO_NODE)) ? -1 : 0;
    for (const parameter of parameters) {
      positions.set(parameter, next++);
      if (tree.role(parameter + 1) !== 'identifier' || tree.parent(parameter + 1) !== parameter) continue;
      for (const child of tree.children(parameter)) if (tree.text(child - 1) === ',') positions.set(child, next++);
    }
    return positions;
  }

  private addResult(owner: number, node: number): void {
    const results = owner < 0 ? undefined : this.callbackOf(owner).of;
    const value = results && results.length < MAX_RESULTS ? this.read(node) : UNKNOWN;
    if (value !== UNKNOWN && value.op !== 'scalar') results!.push(value);
  }

  private enclosingFunction(node: number): number {
    let outer = this.tree.parent(node);
    while (outer >= 0 && !this.isFunction(outer)) outer = this.tree.parent(outer);
    return outer;
  }

  private isFunction(node: number): boolean {
    const role = this.tree.role(node);
    return role === 'function' || role === 'lambda';
  }
}
