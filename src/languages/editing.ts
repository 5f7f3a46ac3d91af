// Describes what renames, edits and the check of a change need to know of a language, beyond how its names resolve.
import type { SymbolFact } from '../syntax/symbols';
import type { SyntaxNode } from '../syntax/tree';
import type { Checking } from './checking';
import { wordSet } from './word-lists';

export interface Editing {
  /** Whether the name is valid for this symbol: an identifier, and no keyword. */
  canBeNamed(name: string, symbol: SymbolFact): boolean;
  /** The names that one child of a parameter list declares. */
  parameterNames(parameter: SyntaxNode): string[];

  /** Finds the mistakes that the grammar accepts although the language does not. */
  flaws?(root: SyntaxNode): SyntaxFlaw[];
  /** Whether a block ends where the indentation does, and not at a brace. */
  hasIndentedBlocks?: boolean;
  /** Finds the first directive, such as `#else`, whose matching directive is not in this piece of code. */
  unpairedDirective?(code: string): SyntaxFlaw | undefined;
  /** Whether a node with the role `string` can be indented without changing its meaning, as JSX text can. */
  ignoresIndentation?(node: SyntaxNode): boolean;

  /** For a shorthand such as `{ id }`, which is both a key and a variable: the text that names them apart. */
  spellOut?(name: SyntaxNode, key: string, variable: string): string | undefined;
  /** Whether a shorthand declares its variable, as in a pattern. Otherwise it reads one. */
  declaresVariable?(name: SyntaxNode): boolean;
  /** Whether this occurrence inside a declaration repeats the declared name, as the signature of an overload does. */
  repeatsName?(name: SyntaxNode): boolean;
  /**
   * The alias that repeats an imported name to re-export it: the second `total` of `from cart import total as total`.
   */
  reExportAliasOf?(name: SyntaxNode): SyntaxNode | undefined;
  /** Whether an unresolved name may still refer to a member, as the key of an object literal may. */
  isKey?(name: SyntaxNode): boolean;
  /** The keys of the object literal or the anonymous type in which a name is a key. */
  keysBeside?(name: SyntaxNode): WrittenKeys | undefined;
  /** Whether any value with the type's members fits the type, without an edge in the graph that says so. */
  isStructural?(type: SymbolFact): boolean;
  /** The paths of the files that would declare the same symbols again, such as `cart.pyi` for `cart.py`. */
  companionFilesOf?(path: string): string[];
  /** Whether the files of a folder share one namespace, so that no two of them may declare the same name. */
  foldersShareNames?: boolean;
  /** Whether the symbol's file has to be named after it, as for a public class in Java. */
  dictatesFileName?(symbol: SymbolFact): boolean;

  /** Whether a method is marked as an override, so that it is a mistake if it overrides nothing. */
  claimsOverride?(method: SymbolFact): boolean;
  /** Whether code in the file `from` may use a symbol of `file`, by the access rules that resolution does not apply. */
  isAccessible?(symbol: SymbolFact, file: string, from: string): boolean;
  /** Whether a method that is called on its class takes the receiver as its first argument: `Cart.total(cart)`. */
  takesReceiver?: (method: SymbolFact) => boolean;
  /** Whether the functions of a file may be given more arguments than they have parameters. */
  takesAnyArguments?(path: string): boolean;
  /** Whether a call with several results can supply all the arguments of another, as in Go's `f(g())`. */
  spreadsResults?: boolean;
  /** Whether macros can declare names that appear in no file. */
  hasMacros?: boolean;
  /** Without it, an undeclared name is reported only if it was declared before the change. */
  checking?: Checking;
}

export interface WrittenKeys {
  names: string[];
  /** A spread may give further keys. */
  hasOthers: boolean;
}

/** A mistake in a piece of code, with the message that describes it. */
export interface SyntaxFlaw {
  offset: number;
  problem: string;
}

/** Makes a test for an identifier that is no keyword. Spaces separate the keywords. `otherLetters` is for `$`. */
export function namesExcept(keywords: string, otherLetters = ''): (name: string) => boolean {
  const identifier = new RegExp(`^[\\p{ID_Start}_${otherLetters}][\\p{ID_Continue}${otherLetters}]*$`, 'u');
  const reserved = wordSet(keywords);
  return (name) => identifier.test(name) && !reserved.has(name);
}
