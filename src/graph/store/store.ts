// Writes files into the tables, and tracks which resolutions each write makes stale.
//
// Resolving a file records its dependencies: hashes of all that it read, such as a name in another file or whether a
// path exists. A write compares the old and new versions of the file (`invalidation.ts`), and reports the dependencies
// that changed to the `ResolutionTable`. That marks every file which recorded one of them as stale, and the next round
// of resolution replaces the edges of those files. The edges of all other files stay valid, even if they point into the
// edited file, because a symbol keeps its row id (`symbol-table.ts`).
import { languageOf } from '../../languages/registry';
import type { Semantics } from '../../languages/semantics';
import type { FileFacts } from '../../syntax/facts';
import type { Span } from '../../syntax/symbols';
import { hashOf } from '../../workspace/files';
import { isShownType } from '../edge-types';
import type { FileRecord, OtherFile } from '../model';
import type { CodeFile } from '../resolution/code';
import type { IndexedWorkspace } from '../resolution/context';
import { dependsOn, type ResolutionDependency } from '../resolution/dependencies';
import type { Resolution } from '../resolution/sites';
import type { Blobs } from './blobs';
import { CodeTable } from './code-table';
import type { Database } from './database';
import { EdgeTable, type WiredRow } from './edge-table';
import { FileTable, type StoredFile } from './file-table';
import { dependenciesChangedByEdit, namespacePrefixesOf } from './invalidation';
import { PathIndex, PathSets } from './path-index';
import { ResolutionTable } from './resolution-table';
import { SymbolTable } from './symbol-table';
import { TemplateCache } from './template-cache';
import { TemplateTable } from './template-table';
import { UnknownTable } from './unknown-table';
import { WiringTable } from './wiring-table';

export class Store implements IndexedWorkspace {
  readonly files: FileTable;
  readonly symbols: SymbolTable;
  readonly codes: CodeTable;
  readonly edges: EdgeTable;
  readonly unknowns: UnknownTable;
  readonly resolutions: ResolutionTable;
  readonly wiring: WiringTable;
  readonly templates: TemplateTable;
  readonly templateCache = new TemplateCache();
  /** The files that provide each namespace. A file that provides `a.b` is also listed under `a`. */
  readonly namespaces = new PathSets();
  private readonly paths = new PathIndex();
  private readonly provided = new PathSets();
  private readonly extended = new PathSets();

  constructor(
    readonly database: Database,
    readonly blobs: Blobs,
    private readonly readText: (path: string) => string | undefined,
  ) {
    this.files = new FileTable(database);
    this.symbols = new SymbolTable(database, this.files);
    this.codes = new CodeTable(database, blobs, this.symbols);
    this.edges = new EdgeTable(database, this.files, this.symbols);
    this.unknowns = new UnknownTable(database, this.files, this.symbols);
    this.resolutions = new ResolutionTable(database, blobs);
    this.wiring = new WiringTable(blobs);
    this.templates = new TemplateTable(blobs);
    for (const path of [...this.files.byPath.keys(), ...this.files.others.keys()]) this.paths.add(path);
    for (const file of this.files.byId.values()) this.updateSharedIndexes(file, 'add');
  }

  put(record: FileRecord, facts: FileFacts): StoredFile {
    const { path } = record;
    const old = this.files.byPath.get(path);
    const before = old && !this.resolutions.isEmpty ? this.codes.of(old) : undefined;
    if (old) this.clear(old);
    this.files.deleteOther(path);
    const file = this.files.put({ record, provides: facts.provides, extended: facts.extended });
    this.symbols.put(file, facts.symbols, !old);
    this.codes.put(file, facts.code);
    if (!this.templateCache.isEmpty) this.templateCache.noteFile(path, facts.symbols);
    if (facts.template) this.templates.put(file.id, facts.template);
    this.updateSharedIndexes(file, 'add');
    this.noteChanges(this.paths.add(path));
    this.noteEdit(path, { file: old, code: before }, file);
    return file;
  }

  /**
   * Stores a file's edges and unknown sites. If `dependencies` is undefined, the file stays stale and is tried again.
   */
  putResolution(file: StoredFile, { edges, unknowns }: Resolution, dependencies: Int32Array | undefined): void {
    if (this.resolutions.has(file.id)) this.clearResolution(file);
    this.wiring.isJoined = false;
    this.edges.add(file, edges);
    this.unknowns.add(file, unknowns);
    this.resolutions.put(file.id, {
      edges: edges.filter(({ type }) => isShownType(type)).length,
      unknownCalls: unknowns.filter(({ kind }) => kind === 'call').length,
      dependencies,
    });
  }

  /** Stores the edges that frameworks make from a file, and the spans in which it registers code, if they differ. */
  putWiredEdges(file: StoredFile, rows: readonly WiredRow[], registrations: readonly Span[]): void {
    const distinct = new Map(
      rows.map((row) => [
        `${row.offset} ${row.source} ${row.target} ${row.type} ${row.line} ${row.isDeferred} ${row.isPossible}`,
        row,
      ]),
    );
    const hash =
      distinct.size + registrations.length > 0 ? hashOf(JSON.stringify([[...distinct.keys()], registrations])) : '';
    const shown = [...distinct.values()].filter(({ type }) => isShownType(type)).length;
    if (this.wiring.putEdges(file.id, hash, shown)) this.edges.putWired(file, [...distinct.values()], registrations);
  }

  /** Marks what the writes so far have made stale, as must be done before the store is saved. */
  expire(): void {
    this.resolutions.expire();
    this.wiring.expire();
  }

  putOther(other: OtherFile): void {
    this.unindex(other.path);
    if (this.files.others.get(other.path)?.stamp !== other.stamp) this.noteChanges([dependsOn.text(other.path)]);
    this.files.putOther(other);
    this.noteChanges(this.paths.add(other.path));
  }

  remove(path: string): void {
    this.unindex(path);
    this.files.deleteOther(path);
    this.noteChanges([dependsOn.text(path), ...this.paths.delete(path)]);
  }

  has(path: string): boolean {
    return this.paths.has(path);
  }

  hasFolder(path: string): boolean {
    return this.paths.hasFolder(path);
  }

  /** Reads only files that the store knows, since a change to any other would never make its readers stale. */
  read(path: string): string | undefined {
    return this.has(path) ? this.readText(path)?.replace(/^\uFEFF/, '') : undefined;
  }

  filesNamed(name: string): string[] {
    return this.paths.named(name);
  }

  filesUnder(folder: string): string[] {
    return this.paths.under(folder);
  }

  hasNamespace(key: string): boolean {
    return this.namespaces.has(key);
  }

  code(path: string): CodeFile | undefined {
    const file = this.files.byPath.get(path);
    return file && languageOf(file.record)?.semantics && this.codes.of(file);
  }

  hasSyntaxErrors(path: string): boolean {
    return (this.files.byPath.get(path)?.record.syntaxErrors ?? 0) > 0;
  }

  prelude(semantics: Semantics): CodeFile {
    return this.codes.prelude(semantics);
  }

  providers(key: string): CodeFile[] {
    return this.provided.sorted(key).flatMap((path) => this.code(path) ?? []);
  }

  extenders(name: string): CodeFile[] {
    return this.extended.sorted(name).flatMap((path) => this.code(path) ?? []);
  }

  private unindex(path: string): void {
    const file = this.files.byPath.get(path);
    if (!file) return;
    this.noteEdit(path, { file, code: this.resolutions.isEmpty ? undefined : this.codes.of(file) }, undefined);
    this.clear(file);
    this.symbols.delete(file);
    this.codes.delete(file);
    this.files.delete(file);
  }

  /** Removes all that was derived from a file's old text. */
  private clear(file: StoredFile): void {
    this.updateSharedIndexes(file, 'delete');
    this.clearResolution(file);
    this.blobs.deleteAll(file.id);
    if (!this.templateCache.isEmpty) this.templateCache.noteFile(file.record.path, this.symbols.of(file).list);
  }

  private clearResolution(file: StoredFile): void {
    this.edges.delete(file);
    this.unknowns.delete(file);
    this.resolutions.delete(file.id);
    this.wiring.delete(file.id);
  }

  /**
   * Adds a file to, or deletes it from, the indexes of the namespaces that it provides and the types that it extends.
   */
  private updateSharedIndexes({ record: { path }, provides, extended }: StoredFile, change: 'add' | 'delete'): void {
    for (const key of provides) this.provided[change](key, path);
    for (const key of provides.flatMap(namespacePrefixesOf)) this.namespaces[change](key, path);
    for (const name of extended) this.extended[change](name, path);
  }

  private noteChanges(dependencies: ResolutionDependency[]): void {
    this.resolutions.noteChanges(dependencies);
    this.wiring.noteChanges(dependencies);
    this.templateCache.noteChanges(dependencies);
  }

  private noteEdit(path: string, old: { file?: StoredFile; code?: CodeFile }, fresh: StoredFile | undefined): void {
    if (this.resolutions.isEmpty) return;
    const before = old.file && old.code && { ...old.file, code: old.code };
    const after = fresh && { ...fresh, code: this.codes.of(fresh) };
    this.noteChanges(dependenciesChangedByEdit(path, before, after, (key) => this.namespaces.isOnly(key, path)));
    if (before && after) this.wiring.noteEdit(before.code, after.code);
  }
}
