// Describes how a symbol can be used without a reference in the workspace: by other projects, by frameworks or through
// reflection. An unreferenced symbol is reported as dead code only if none of this applies to it.
import type { SymbolFact } from '../syntax/symbols';
import type { Project } from './semantics';

/**
 * How likely other projects are to use a public symbol: it is `offered` to them as an API, their use is `likely` or
 * merely `possible`, or the symbol's file is `closed` to them.
 */
export type Exposure = 'offered' | 'likely' | 'possible' | 'closed';

/** No other file can reach a `sealed` symbol. Another file can reach a `reflective` one only through reflection. */
export type Privacy = 'sealed' | 'reflective';

export interface UsageRules {
  exposure(path: string, symbol: SymbolFact, project: Project): Exposure;
  /** Whether the symbol is public only within its own project, as with `pub(crate)` or `internal`. */
  isRestricted?(symbol: SymbolFact): boolean;
  /** Undefined if other files may name the symbol. `isInModule` says that its file imports or exports something. */
  privacy?(symbol: SymbolFact, isInModule: boolean): Privacy | undefined;
  /** Whether a tool or a framework finds the file by its path, and uses what it exports. */
  isLoaded?(path: string, project: Project): boolean;
  /** Whether a framework or the runtime finds the symbol by its name or its modifiers. */
  isHook?(symbol: SymbolFact): boolean;
  /** Whether a method belongs to an informal protocol that its class follows, such as that of a file. */
  isInProtocol?(method: SymbolFact, members: () => SymbolFact[]): boolean;
  /**
   * Matches the decorators that register nothing, by the last part of their name. Any other may register its symbol.
   */
  plainDecorators?: RegExp;
  /** Matches the library classes that call no method of their subclasses. Absent if types cannot inherit such calls. */
  plainBases?: RegExp;
  /** Whether any object with the right members fits a type, so that a call may reach any method of the same name. */
  isStructural?: boolean;
  /** Whether symbols of one name in several files are one thing, as a prototype and its definition are in C. */
  hasVariants?: boolean;
  /** Whether a top-level variable can be read only by naming it, so that one without references is dead. */
  hasPlainVariables?: boolean;
}
