// Records the scopes of a file, and the names that each declares. `linking.ts` looks names up in them.
import { Expression, Flag, SIDES, SPACES } from './expressions';
import type { Span } from './symbols';
import { type SyntaxNode } from './tree';

/**
 * The kind of a scope decides which code can see its declarations.
 * - `module`, `function` and `block`: the code in it and in every nested scope.
 * - `body`: only the code directly in it, and not that in its functions, as for the body of a Python class.
 * - `members`: no code. Its declarations are reached through a receiver, or through `opens`.
 */
export type ScopeKind = 'module' | 'function' | 'block' | 'body' | 'members';

/** A stretch of code that may or may not run. */
export interface Branch extends Span {
  parent: Branch | undefined;
  /** The whole statement, such as an `if` with its `else`, of which only one branch runs. */
  choice?: Span | undefined;
  /** Whether the branch always returns or throws. */
  exits?: boolean | undefined;
}

export interface Declaration {
  binding: Expression;
  /** The offset at which the declaration takes effect, or -1 if it is hoisted. */
  from: number;
  /** Where its statement begins. That statement does not see it: the second `x` of `x = x + 1` is an earlier one. */
  start: number;
  branch: Branch;
  /** Whether it has a declared type, which assignments do not change. */
  isTyped: boolean;
  /** Whether it adds to earlier declarations of the name instead of replacing them. */
  isAdditive: boolean;
}

export interface DeclareOptions {
  /**
   * The binding's spaces, sides and `Alias`: see `Flag`. By default it is a value on both the instance and the class.
   */
  flags?: number;
  /** The index of the symbol that it declares. */
  symbol?: number;
  /** The statement after which the declaration takes effect. Without one it is hoisted. */
  after?: Span;
  isTyped?: boolean;
  isAdditive?: boolean;
  /** The initialiser, such as the `80` of `port = 80`, which may be folded as a constant. */
  initial?: SyntaxNode | undefined;
  /** With `argument`, `initial` is the name of a parameter. With `item`, it is the collection that a loop goes over. */
  takes?: 'argument' | 'item' | undefined;
  /** The keys that lead from that value to the name's own part of it, if it is destructured. */
  keys?: readonly string[] | undefined;
}

export class Scope {
  readonly declarations = new Map<string, Declaration[]>();
  /** Values whose members can be named here without a qualifier, in the order in which they are tried. */
  readonly opens: Expression[] = [];
  /** The function or module whose code this scope is part of. */
  readonly owner: Scope;

  /** If a shape is given, the declarations that are in effect at the end of the scope become its members. */
  constructor(
    readonly kind: ScopeKind,
    readonly parent: Scope | undefined,
    readonly branch: Branch,
    readonly shape?: Expression,
  ) {
    this.owner = kind === 'function' || !parent ? this : parent.owner;
  }

  declare(name: string, value: Expression, branch: Branch, options: DeclareOptions = {}): Expression {
    let flags = options.flags ?? 0;
    if (!(flags & SPACES)) flags |= Flag.Value;
    if (!(flags & SIDES)) flags |= SIDES;
    if (this.shape || this.kind === 'module') flags |= Flag.Shared;
    const binding = new Expression('binding', [value], name, flags, options.symbol ?? -1);
    this.add({
      binding,
      from: options.after?.end ?? -1,
      start: options.after?.start ?? -1,
      branch,
      isTyped: options.isTyped ?? false,
      isAdditive: options.isAdditive ?? false,
    });
    return binding;
  }

  /** The declarations so far of the nearest scope that has the name. Linking is exact, but comes only after the walk. */
  visible(name: string): readonly Declaration[] {
    return (this.kind === 'members' ? undefined : this.declarations.get(name)) ?? this.parent?.visible(name) ?? [];
  }

  /** Declarations of one name are kept in the order in which they take effect. */
  add(declaration: Declaration): void {
    const { name } = declaration.binding;
    const known = this.declarations.get(name);
    if (!known) return void this.declarations.set(name, [declaration]);
    const place = known.findLastIndex((earlier) => earlier.from <= declaration.from) + 1;
    known.splice(place, 0, declaration);
  }
}
