// What the checks of one site know about the change as a whole, and about the site's file.
import type { SiteOutcome, WorkspaceView } from '../../graph/resolution/workspace-view';
import type { Editing } from '../../languages/editing';
import { languageOf, type FileOrPath } from '../../languages/registry';
import type { Counterpart } from './counterparts';

export interface WorkspaceChange {
  before: WorkspaceView;
  after: WorkspaceView;
  /** The texts that the changed files have afterwards. */
  newTexts: readonly string[];
  /** The names that no changed file declares any more. */
  removedNames: ReadonlySet<string>;
  /** The names of the symbols that are new in a changed file. */
  addedNames: ReadonlySet<string>;
  /** The names that the changed files used through imports before. */
  importedNames: ReadonlySet<string>;
  /** The sites that were faulty before, each as `kind name`. It covers all changed files, since code can move. */
  oldFaults: ReadonlySet<string>;
}

export interface FileChange extends WorkspaceChange {
  file: string;
  /** The id of the file's language after the change. */
  language: string;
  /** The file's sites before the change. */
  oldSites: readonly SiteOutcome[];
  /** The file's sites after the change. */
  sites: readonly SiteOutcome[];
  pairs: ReadonlyMap<SiteOutcome, Counterpart>;
  /** The file's text after the change. */
  text(): string;
  /** The names that the file imports only for the type checker, and did not import that way before. */
  newTypeOnlyImports: ReadonlySet<string>;
  /** Whether the name was a local variable: the same line was there before, but had no site of this name. */
  wasLocal(site: SiteOutcome): boolean;
}

export interface ReferenceFault {
  reason: string;
  /** False if the reference is only reported as doubtful. */
  isSure: boolean;
}

export function editingOf(file: FileOrPath): Editing | undefined {
  return languageOf(file)?.editing;
}

/**
 * Whether the file's language has nominal types. Only there is a reference that has lost its target reported as surely
 * broken although something outside the workspace may have a declaration of the same name.
 */
export function isNominallyTyped(file: FileOrPath): boolean {
  return languageOf(file)?.semantics?.strategies.assignability === 'nominal';
}
