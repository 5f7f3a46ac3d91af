// Adds to a file's facts the arguments of its calls, the values of its variables and the results of its functions.
import { Expression, ITEM_ASSIGNMENT, UNKNOWN, make, member, spanned } from '../syntax/expressions';
import type { FactsBuilder } from '../syntax/facts-builder';
import type { Initializer, InitialValues } from '../syntax/initial-values';
import type { LiteralSyntax } from './literal-syntax';
import { isName, NO_NODE, type RoleTree } from './roles';
import { WrittenValues } from './written-values';

/** The methods of lists, sets and maps that change the collection that they are called on. */
const MUTATING_METHOD = /^(append|extend|insert|update|setdefault|push|unshift|splice|add|remove|pop|shift|clear)$/;
const ADDING_METHOD = /^(append|insert|push|unshift|add)$/;

/** Call this after the extractor has recorded its sites and declarations. */
export function recordWrittenValues(tree: RoleTree, syntax: LiteralSyntax, facts: FactsBuilder): void {
  const values = new WrittenValues(tree, syntax, facts);
  // A macro's arguments are parsed into trees of their own, whose node numbers mean nothing in this one.
  const initializers = facts.initialValues.initializers.filter(({ node }) => node.tree === tree.tree);
  const declaredValues = new Set(initializers.flatMap(({ node, takes }) => (takes ? [] : node.id)));
  const changes = new ChangeFinder(tree, values, facts.initialValues, declaredValues);
  // Going backwards reads inner calls first, so a long chain of calls needs no deep recursion.
  for (let node = tree.tree.size - 1; node >= 0; node--) {
    const role = tree.role(node);
    if (role === 'call' || role === 'construct') {
      values.readCall(node, tree.role(tree.parent(node)) === 'decorator' ? 'decoration' : 'invocation');
      changes.inCall(node);
    } else if (values.kindOf(node) === 'annotation') values.read(node);
    else if (values.kindOf(node) === 'element') values.elements.note(node);
    else if (role === 'decorator') recordBareDecorator(tree, values, node);
    else if (role === 'assignment') changes.inAssignment(node);
    else if (role === 'operator') changes.inOperator(node);
    else if (role === 'return') values.functions.noteReturn(node);
    else if (role === 'function' || role === 'lambda') {
      values.functions.noteBody(node);
      facts.initialValues.functions.push(values.functions.callbackOf(node));
    }
  }
  for (const tag of facts.initialValues.tags) values.elements.noteTag(tag, facts.initialValues.props);
  for (const initializer of initializers) initializer.value = valueOf(initializer, values);
}

function valueOf({ node: { id }, takes, keys = [] }: Initializer, { functions, read }: WrittenValues): Expression {
  const whole = takes === 'argument' ? functions.formalOf(id) : takes === 'item' ? functions.itemOf(id) : read(id);
  return whole === UNKNOWN ? whole : keys.reduce((object, key) => member(object, key), whole);
}

/** A decorator such as `@login_required` has no call of its own to be read. */
function recordBareDecorator(tree: RoleTree, values: WrittenValues, decorator: number): void {
  const [name = NO_NODE] = tree.children(decorator);
  if (tree.role(name) === 'identifier' || tree.role(name) === 'member')
    values.recordCall('decoration', name, NO_NODE, name);
}

/** An argument of `update` is a keyword, or a dictionary whose entries are added. */
function asEntries(argument: Expression): Expression {
  return argument.op === 'named' || argument.op === 'spread' ? argument : make('spread', argument);
}

/** Finds the code that changes a variable after it has been declared. */
class ChangeFinder {
  constructor(
    private readonly tree: RoleTree,
    private readonly values: WrittenValues,
    private readonly initialValues: InitialValues,
    /** The nodes that variables are declared with. In Python an assignment is such a declaration. */
    private readonly declaredValues: ReadonlySet<number>,
  ) {}

  inCall(call: number): void {
    const { tree } = this;
    const site = this.values.siteOf(tree.receiver(call));
    const method = site ? tree.text(tree.calleeName(call)) : '';
    if (!site || !MUTATING_METHOD.test(method)) return;
    const items = new Expression('list', this.values.readCall(call).of.slice(2));
    const added = method === 'extend' ? items.of[0] : ADDING_METHOD.test(method) ? items : UNKNOWN;
    const entries = method === 'update' && site.target.op === 'name' ? items.of.map(asEntries) : undefined;
    this.initialValues.noteMutated(site.target, entries ? new Expression('record', entries) : added);
  }

  inAssignment(node: number): void {
    const { tree } = this;
    const [target, written, operator] = [tree.part(node, 'target'), tree.part(node, 'value'), tree.operator(node)];
    if (this.declaredValues.has(written)) return;
    const role = tree.role(tree.ungrouped(target));
    if (role === 'index' && operator === '=') this.inItemAssignment(target, written);
    const value = role === 'identifier' || role === 'member' ? this.values.read(written) : UNKNOWN;
    if (operator === '+=') this.inTarget(target, value === UNKNOWN ? value : make('appended', value));
    else this.inTarget(target, /^(\|\||\?\?)?=$/.test(operator) ? value : UNKNOWN);
  }

  /**
   * `context["shelf"] = shelf` adds an entry to a variable. With a member, as in `env.filters["cents"] = cents`, a name
   * may be registered with a library, so that is recorded as a call.
   */
  private inItemAssignment(target: number, written: number): void {
    const { tree, values } = this;
    const [container = NO_NODE, key = NO_NODE] = tree.children(target);
    const site = tree.role(key) === 'string' ? values.siteOf(container) : undefined;
    if (!site) return;
    const [name, value] = [values.read(key), values.read(written)];
    if (tree.role(container) === 'identifier')
      this.initialValues.noteMutated(site.target, make('record', make('entry', name, value)));
    else if (tree.role(container) === 'member' && values.siteOf(written))
      site.written = spanned(
        'invocation',
        site.offset,
        tree.tree.ends[written]!,
        [site.target, UNKNOWN, name, value],
        ITEM_ASSIGNMENT,
      );
  }

  /** `count++` changes a variable, and so may any code that is given its address by `&count`. */
  inOperator(node: number): void {
    const { starts, ends, text } = this.tree.tree;
    const [first, last] = [text[starts[node]!], text[ends[node]! - 1]];
    // This quick test of the first and last characters rules out most operators.
    if (first !== '&' && first !== '+' && first !== '-' && last !== '+' && last !== '-') return;
    const [operand = NO_NODE, ...others] = this.tree.children(node);
    const isNamed = this.values.siteOf(operand) !== undefined && others.length === 0;
    if (isNamed && /^(&|\+\+|--)$/.test(this.tree.operator(node))) this.inTarget(operand);
  }

  /**
   * Notes the variables in the target of an assignment. In `options.port = 80`, `options` is mutated and `port`
   * assigned.
   */
  private inTarget(target: number, value = UNKNOWN): void {
    const { tree, initialValues } = this;
    for (let node = target; node >= 0 && node < tree.after(target); node++) {
      const site = isName(tree.role(node)) ? this.values.siteOf(node) : undefined;
      if (!site) continue;
      const isContainer = /^\??[.[]/.test(tree.tree.text.slice(tree.tree.ends[node], tree.tree.ends[node]! + 2));
      if (isContainer) initialValues.noteMutated(site.target);
      else initialValues.noteAssigned(site.target, value);
    }
  }
}
