// Tracks the values that variables, fields and parameters are given, as they are written, so that they can be folded.
//
// A name that keeps the value that it is declared with has just that value. Any other gets a `changing` expression,
// which lists the values that it may have. A reader then sees a reference to the variable, which is always true.
import { Expression, Flag, UNKNOWN, bindingsOf, make } from './expressions';
import type { DeclareOptions, Scope } from './scopes';
import type { SyntaxNode } from './tree';

export interface Initializer {
  binding: Expression;
  scope: Scope;
  /** See `DeclareOptions.initial`. */
  node: SyntaxNode;
  takes: DeclareOptions['takes'];
  keys?: DeclareOptions['keys'];
  /** The value as it is written. It is filled in after the whole file has been walked. */
  value?: Expression;
}

/** A tag of markup whose attributes are kept as they are written. */
export interface WrittenTag {
  /** The site that is to hold them. */
  site: { offset: number; written?: Expression | undefined };
  name: string;
  component: Expression | undefined;
  /** One without a name is a spread. Its value is in pieces of plain text and of code. */
  attributes: { name: string | undefined; pieces: (string | SyntaxNode | undefined)[] }[];
}

/** Code that changes what a look-up finds. */
interface Change {
  lookUp: Expression;
  /** The new value, or an `appended` expression. */
  value: Expression;
  /** The variable keeps its object, and only a part of that changes. */
  isMutation: boolean;
}

/** A name with more declarations than this is taken to change, since comparing them all takes quadratic time. */
const MAX_DECLARATIONS = 100;
/** Of the changes to one name, only so many are kept. */
const MAX_CHANGES = 200;

export class InitialValues {
  readonly initializers: Initializer[] = [];
  /** The functions of the file, as `callback` expressions. */
  readonly functions: Expression[] = [];
  /** What stands for a look-up without a site, such as `require("./cart")`, by the offset of its callee or last name. */
  readonly lookUpsByOffset = new Map<number, Expression>();
  readonly tags: WrittenTag[] = [];
  /** If the whole file is a component, the `formal` that stands for its props. */
  props: Expression | undefined;
  private readonly changes: Change[] = [];
  /** An assignment may make a binding of its own. This leads from it to the variable's first binding. */
  private readonly originals = new Map<Expression, Expression>();

  /** Records that what a look-up finds is given another value, as by `=`, `+=` or `++`. */
  noteAssigned(lookUp: Expression, value: Expression = UNKNOWN): void {
    this.changes.push({ lookUp, value, isMutation: false });
  }

  /** Records that a part of what a look-up finds is changed, as by `routes.append(x)` or `options.port = 80`. */
  noteMutated(lookUp: Expression, added: Expression = UNKNOWN): void {
    this.changes.push({ lookUp, value: added === UNKNOWN ? added : make('appended', added), isMutation: true });
  }

  noteRebound(binding: Expression, original: Expression): void {
    this.originals.set(binding, original);
  }

  /** Returns a function that gives a binding's written value, if it has one. The file's names must have been linked. */
  finish(): (binding: Expression) => Expression | undefined {
    const changesOf = this.changeFinder();
    const initializers = new Map(this.initializers.map((each) => [each.binding, each]));
    return (given) => {
      const binding = this.originals.get(given) ?? given;
      const [initializer, changes] = [initializers.get(binding), changesOf(binding)];
      if (initializer?.value && given === binding && keepsValue(initializer, changes)) return initializer.value;
      if (!initializer && changes.length === 0) return undefined;
      const values = [initializer?.value ?? UNKNOWN, ...changes.map(({ value }) => value)];
      const known = values.filter((value) => value !== UNKNOWN);
      return known.length > 0 ? new Expression('changing', known) : undefined;
    };
  }

  /**
   * One file cannot tell which declaration `object.port` finds, so that look-up is taken to find every member called
   * `port`.
   */
  private changeFinder(): (binding: Expression) => readonly Change[] {
    const changes = new Map<Expression | string, Change[]>();
    // Changes are noted from the end of the file to its start.
    for (const change of this.changes.toReversed()) {
      const found = bindingsOf(change.lookUp).flatMap((each) => (each.op === 'first' ? each.of : each));
      const keys = found
        .flatMap(bindingsOf)
        .map((it) => (it.op === 'member' ? it.name : (this.originals.get(it) ?? it)));
      for (const key of new Set(keys)) {
        const known = changes.get(key) ?? changes.set(key, []).get(key)!;
        if (known.length < MAX_CHANGES) known.push(change);
      }
    }
    return (binding) => {
      const own = changes.get(binding) ?? NO_CHANGES;
      const byName = binding.flags & Flag.Shared ? changes.get(binding.name) : undefined;
      return byName ? [...new Set([...own, ...byName])] : own;
    };
  }
}

const NO_CHANGES: readonly Change[] = [];

function keepsValue({ binding, scope, value, takes }: Initializer, changes: readonly Change[]): boolean {
  const isCollection = value!.op === 'list' || value!.op === 'record' || value!.op === 'concatenation';
  // A local variable that is given entries holds a dictionary, whatever it is declared with.
  const isLocal = !(binding.flags & Flag.Shared) && takes !== 'argument';
  if (changes.some((change) => isCollection || !change.isMutation || (isLocal && addsEntries(change)))) return false;
  return takes === 'argument' || !mayBeReplacedInLoop(binding, scope);
}

function addsEntries({ value }: Change): boolean {
  return value.op === 'appended' && value.of[0]!.op === 'record';
}

/**
 * Whether the name is declared again later, in another branch. That branch may be in a loop, and set the value for the
 * next iteration, which linking does not follow.
 */
function mayBeReplacedInLoop(binding: Expression, scope: Scope): boolean {
  const all = scope.declarations.get(binding.name) ?? [];
  if (all.length > MAX_DECLARATIONS) return true;
  const index = all.findIndex((each) => each.binding === binding);
  return all.some((each, at) => at > index && each.branch !== all[index]?.branch);
}
