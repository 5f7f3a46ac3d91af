// Describes the code that runs, in one language, although no call in the workspace leads to it: entry points, hooks and
// tests. Read it through `conventionsFor` in `frameworks/registry.ts`, which adds the rules of frameworks.
import type { SymbolFact } from '../syntax/symbols';
import type { Hooks } from './hooks';
import type { RuntimeAccess } from './runtime-access';
import type { Project } from './semantics';
import type { UsageRules } from './usage';

export interface Conventions {
  /** Finds the commands and libraries that the workspace's manifests and layout offer to outside users. */
  entries?: (project: Project) => DeclaredEntryPoint[];
  /** Finds the source files that the workspace's settings show to be a compiler's output. */
  outputFiles?: (paths: WorkspacePaths, project: Project) => string[];
  /** Whether a file's text says that it is meant to be run, as `if __name__ == "__main__"` does. */
  isScript?: (text: string) => boolean;
  /** Whether each file is meant to stand alone, as a notebook is. It repeats its set-up, and is seldom imported. */
  isSelfContained?: boolean;
  /** Whether a program starts at this function, as it does at a static `Main` in C#. */
  isMain?: (symbol: SymbolFact) => boolean;
  /** Whether the language or its standard library calls this member implicitly, as for an operator or a conversion. */
  isCalledImplicitly?: (member: SymbolFact) => boolean;
  /** Whether this file stands for its folder and passes on the names that it imports, as `__init__.py` does. */
  isPackageFile?: (path: string) => boolean;
  /** Whether this is a test or a module of tests, in a language that keeps tests in production files. */
  isInlineTest?: (symbol: SymbolFact) => boolean;
  /** Whether a doc comment starts with the name of what it documents. */
  docsStartWithName?: boolean;
  /** How names reach declarations at run time, which a rename has to allow for. */
  runtimeAccess?: RuntimeAccess;
  /** The names that code outside the workspace calls. */
  hooks?: Hooks;
  /** What counts as a use of a symbol. Without it, nothing in the language is reported as dead code. */
  usage?: UsageRules;
}

export interface WorkspacePaths {
  sources: readonly string[];
  /** The files that are not indexed, such as manifests. */
  others: readonly string[];
}

export interface DeclaredEntryPoint {
  /** A `program` is run, and a `library` is imported. */
  kind: 'program' | 'library';
  path: string;
  /** The qualified name of the function that is run. Without one, the file itself is the entry point. */
  symbol?: string | undefined;
  /** The name by which users know it: the command, or the name that they import. */
  name?: string | undefined;
}
