// Shows resolution the workspace as it would be if some files were edited, added or deleted. That is how an edit or a
// rename is checked before anything is written.
//
// An overlay implements the same interface as the store, so the evaluator runs on either. It answers from its own files
// where it has them, and otherwise asks the store, which is neither changed nor copied. No edges are stored for it: the
// caller resolves the files that it cares about, and compares the results with those from the store. To find those
// files, the overlay computes the dependencies that a real write would change, and looks up which stored resolutions
// read them.
import { compareText } from '../../base/compare-text';
import { languageOf } from '../../languages/registry';
import type { Semantics } from '../../languages/semantics';
import type { FileFacts } from '../../syntax/facts';
import { CodeFile } from '../resolution/code';
import type { IndexedWorkspace } from '../resolution/context';
import { MEMBER_NAMES, dependsOn, type ResolutionDependency } from '../resolution/dependencies';
import { changedNames } from '../resolution/fingerprints';
import { dependenciesChangedByEdit, namespacePrefixesOf, type FileDeclarations } from './invalidation';
import { PathIndex } from './path-index';
import type { Store } from './store';

export interface OverlayFile {
  text: string;
  /** Absent for a file that would not be indexed. */
  facts?: FileFacts | undefined;
}

export class Overlay implements IndexedWorkspace {
  /** The overlaid files, and the files whose references may resolve differently because of them. Sorted. */
  readonly affected: string[];
  private readonly declared = new Map<string, FileDeclarations>();
  private readonly namespaces: Set<string>;
  /** All paths of the overlaid workspace. It is built only if a file is added or deleted; else the store's is used. */
  private readonly paths: PathIndex | undefined;

  constructor(
    private readonly store: Store,
    private readonly files: ReadonlyMap<string, OverlayFile | undefined>,
  ) {
    for (const [path, { facts } = { facts: undefined }] of files) {
      const semantics = languageOf(facts)?.semantics;
      if (facts && semantics)
        this.declared.set(path, {
          ...facts,
          code: new CodeFile(path, facts.language, facts.code, facts.symbols, semantics),
        });
    }
    this.namespaces = new Set(
      [...this.declared.values()].flatMap(({ provides }) => provides.flatMap(namespacePrefixesOf)),
    );
    if ([...files].some(([path, file]) => store.has(path) !== (file !== undefined))) {
      this.paths = new PathIndex();
      for (const path of [...store.files.byPath.keys(), ...store.files.others.keys()]) this.paths.add(path);
    }
    const changed = new Set([...files].flatMap(([path, file]) => this.applyFile(path, file !== undefined)));
    this.affected = [...new Set([...files.keys(), ...this.readersOf(changed)])].sort(compareText);
  }

  /**
   * The affected files, sorted. If an overlaid file changes more than its functions, all direct and indirect importers
   * of the affected files are added. The reason is that a file can supply a value of a type that it never names, and
   * resolution records no dependency for that.
   */
  withImporters(): string[] {
    const reached = new Set(this.affected);
    let frontier = [...this.files.keys()].some((path) => this.hasChangedTypes(path)) ? this.affected : [];
    while (frontier.length > 0) {
      frontier = this.readersOf(new Set(frontier.map(dependsOn.path))).filter((path) => !reached.has(path));
      for (const path of frontier) reached.add(path);
    }
    return [...reached].sort(compareText);
  }

  has(path: string): boolean {
    return (this.paths ?? this.store).has(path);
  }

  hasFolder(path: string): boolean {
    return (this.paths ?? this.store).hasFolder(path);
  }

  read(path: string): string | undefined {
    return this.files.has(path) ? this.files.get(path)?.text.replace(/^\uFEFF/, '') : this.store.read(path);
  }

  filesNamed(name: string): readonly string[] {
    return this.paths?.named(name) ?? this.store.filesNamed(name);
  }

  filesUnder(folder: string): readonly string[] {
    return this.paths?.under(folder) ?? this.store.filesUnder(folder);
  }

  hasNamespace(key: string): boolean {
    return this.namespaces.has(key) || this.isProvidedByOthers(key);
  }

  code(path: string): CodeFile | undefined {
    return this.files.has(path) ? this.declared.get(path)?.code : this.store.code(path);
  }

  hasSyntaxErrors(path: string): boolean {
    return this.files.has(path)
      ? (this.files.get(path)?.facts?.syntaxErrors ?? 0) > 0
      : this.store.hasSyntaxErrors(path);
  }

  prelude(semantics: Semantics): CodeFile {
    return this.store.prelude(semantics);
  }

  providers(key: string): CodeFile[] {
    return this.replaceIn(this.store.providers(key), ({ provides }) => provides.includes(key));
  }

  extenders(name: string): CodeFile[] {
    return this.replaceIn(this.store.extenders(name), ({ extended }) => extended.includes(name));
  }

  private readersOf(dependencies: ReadonlySet<ResolutionDependency>): string[] {
    const { resolutions, files } = this.store;
    return resolutions.dependingOn(dependencies).map((id) => files.byId.get(id)!.record.path);
  }

  /** Whether anything that other files can see has changed, apart from functions, whose callers are affected anyway. */
  private hasChangedTypes(path: string): boolean {
    const versions = [this.store.code(path), this.code(path)] as const;
    const symbols = versions.flatMap((file) => file?.symbols ?? []);
    const functions = new Set(symbols.filter(({ kind }) => kind === 'function').map(({ name }) => name));
    return changedNames(...versions).some((name) => name !== MEMBER_NAMES && !functions.has(name));
  }

  /** Replaces the overlaid files in a list from the store by those of their new versions that belong in it. */
  private replaceIn(stored: CodeFile[], belongs: (file: FileDeclarations) => boolean): CodeFile[] {
    const overlaid = [...this.declared.values()].filter(belongs).map(({ code }) => code);
    return [...stored.filter(({ path }) => !this.files.has(path)), ...overlaid].sort((a, b) =>
      compareText(a.path, b.path),
    );
  }

  private isProvidedByOthers(key: string): boolean {
    return this.store.namespaces.sorted(key).some((path) => !this.files.has(path));
  }

  /** Adds an overlaid file to `paths` or removes it, and returns the dependencies that the file changes. */
  private applyFile(path: string, exists: boolean): ResolutionDependency[] {
    const [stored, code] = [this.store.files.byPath.get(path), this.store.code(path)];
    const [before, after] = [stored && code && { ...stored, code }, this.declared.get(path)];
    return [
      ...((exists ? this.paths?.add(path) : this.paths?.delete(path)) ?? []),
      ...(before || after
        ? dependenciesChangedByEdit(path, before, after, (key) => !this.isProvidedByOthers(key))
        : [dependsOn.text(path)]),
    ];
  }
}
