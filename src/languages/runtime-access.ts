// Describes how a language can reach a declaration at run time in ways that resolution does not follow, such as
// `getattr(cart, name)`. Renames and coverage gaps read it to tell where a symbol may have uses that the graph lacks.
import type { SymbolFact } from '../syntax/symbols';
import type { SyntaxNode } from '../syntax/tree';

export interface RuntimeAccess {
  /** Whether a member of one base class can override that of another base, as with Python's mixins. */
  mixesBases?: boolean;
  /** Whether a call works on any object that has a member of that name, whatever its declared type. */
  isDuckTyped?: boolean;
  /** Matches each look-up by a computed name, such as `getattr(cart, name)`. The group `receiver` captures `cart`. */
  computedLookUp?: RegExp;
  /** Matches code that reads the name of a function or a class, such as `.__name__`. */
  readsName?: RegExp;
  /** Matches a line up to a word in a string, if that word is code, as it is in a string for `eval`. */
  beforeCodeInString?: RegExp;
  /** Whether `a["total"]` reads the member `total`, as it does in JavaScript. */
  subscriptsMembers?: boolean;
  /**
   * Whether a name that is no symbol declares a member of an anonymous type or object, as in Go's
   * `interface{ Close() }`.
   */
  declaresMember?(name: SyntaxNode): boolean;
  /** Matches the API paths of library values that may hold, or stand in for, the workspace's modules and objects. */
  openValues?: RegExp;
  /** Matches the API paths of library values that may hold the workspace's objects only, such as `request.user`. */
  ownObjects?: RegExp;
  /**
   * Matches code that loads a module in a way that hides some of its uses from resolution, such as
   * `import_module(name)`.
   */
  loadsModule?: RegExp;
  /** Matches the callee of a call that replaces a module with an object, such as `jest.mock`. */
  moduleMock?: RegExp;
  /**
   * Whether this occurrence of a name assigns to a variable of its file. In a language that has this function, two
   * declarations of a name in one scope are the same variable.
   */
  rebinds?(name: SyntaxNode): boolean;
  /** The name under which a member is stored. Python stores `__total` of the class `Cart` as `_Cart__total`. */
  storedName?: (name: string, className: string) => string;
  /** Whether a function's result is passed to each parameter that has the function's name, as a pytest fixture's is. */
  isInjected?: (symbol: SymbolFact) => boolean;
  /** Matches the decorators of a function that a test runner runs for every test in its folder and below. */
  setsUpAllTests?: RegExp;
  /** Whether the injected functions of one of two files can override those of the other. */
  sharesInjected?(file: string, other: string): boolean;
  /** If `name` declares a parameter, returns those of `words` that use it. `words` lists the name's occurrences. */
  usesOfParameter?(name: SyntaxNode, words: () => SyntaxNode[]): SyntaxNode[];
}
