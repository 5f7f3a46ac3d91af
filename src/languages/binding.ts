// How a language ties names to declarations while the program runs, where that goes beyond what resolution follows.
import type { SymbolFact } from '../syntax/symbols';
import type { SyntaxNode } from '../syntax/tree';

export interface Binding {
  /** A class has one member of each name, so what one of its bases declares takes the place of what another does. */
  mixesBases?: boolean;
  /** A call works on any object that has a member of the name, whatever type is declared for it. */
  isDuckTyped?: boolean;
  /** Matches each look-up by a name that is not written out. Its group `receiver` is what is looked into. */
  computedLookUp?: RegExp;
  /** Matches code that reads the name of a function or a class. */
  readsName?: RegExp;
  /** Matches a line up to a word in a string, if that word is code, as it is in a string for `eval`. */
  beforeCodeInString?: RegExp;
  /** `a[key]` reads the member that the key names. */
  subscriptsMembers?: boolean;
  /** Whether a name that is no symbol declares a member of a type or an object that has no name. */
  declaresMember?(name: SyntaxNode): boolean;
  /** Matches the API paths of outside values that may be, or stand in for, the workspace's modules and objects. */
  openValues?: RegExp;
  /** The same for the workspace's objects alone, such as the user whom a framework adds to a request. */
  ownObjects?: RegExp;
  /** Matches code that gets a module in a way which resolution cannot follow to all its uses. */
  loadsModule?: RegExp;
  /** Matches the callee of a call that replaces a module, given its path, with an object. */
  moduleMock?: RegExp;
  /** Whether a name gives a variable of its file another value. If so, two declarations in one scope are one variable. */
  rebinds?(name: SyntaxNode): boolean;
  /** What the compiler makes of a name that is written inside a class. */
  storedName?: (name: string, className: string) => string;
  /** Whether a function's result is passed to each parameter that has its name. */
  isInjected?: (symbol: SymbolFact) => boolean;
  /** Whether a word that resolution has not tied to such a function may ask for it all the same. */
  mayAskForInjected?(word: SyntaxNode, name: string): boolean;
  /** If the name declares a parameter: those of the words that are variables in its function. */
  usesOfParameter?(name: SyntaxNode, words: () => SyntaxNode[]): SyntaxNode[];
}
