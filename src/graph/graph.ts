// The code graph of one workspace, and the interface through which the rest of the program reads and writes it.
//
// The indexer calls `put` with the facts of each file, and then `resolve`, which turns the references in those facts
// into edges. The other methods read symbols and edges. Their lists are ordered by content, never by the order in which
// files were indexed, so the same workspace always gives the same answers.
import { compareText } from '../base/compare-text';
import type { Language } from '../languages/language';
import { languageOf, prepareLookUps } from '../languages/registry';
import type { Project } from '../languages/semantics';
import type { ParsedTemplate } from '../languages/template';
import type { FileFacts } from '../syntax/facts';
import { isShownType } from './edge-types';
import type {
  Attachment,
  Direction,
  Edge,
  FileLink,
  FileRecord,
  GraphCounts,
  GraphSymbol,
  Link,
  OtherFile,
  Reference,
  UnknownSite,
} from './model';
import { markOutputFiles } from './output-files';
import { apiPathFinder } from './resolution/api-paths';
import { callFolder, type CallFolder } from './resolution/call-folder';
import { importsOfRestored, type LostImport } from './resolution/lost-imports';
import { Memo } from './resolution/memo';
import { recordingProject } from './resolution/recording-project';
import { viewOf, type OverlayView, type WorkspaceView } from './resolution/workspace-view';
import { resolveStale, type ResolveOptions } from './resolve';
import { Blobs } from './store/blobs';
import type { Extract } from './store/code-table';
import { Database } from './store/database';
import type { StoredFile } from './store/file-table';
import { Overlay, type OverlayFile } from './store/overlay';
import { Store } from './store/store';
import { wiringOf, type WorkspaceWiring } from './wiring/update';

/** All the input and output that the graph needs. */
export interface GraphHost {
  /** A file's text, with its byte order mark if it has one. */
  read(path: string): string | undefined;
  /**
   * Parses a text that is not on disk. The graph needs this for preludes, which declare a language's built-in types.
   */
  extract(path: string, text: string): Promise<FileFacts>;
}

/** A graph serialised for saving. `blobs` are the graph's own buffers, not copies, and are to be written in order. */
export interface GraphImage {
  database: Uint8Array;
  blobs: Uint8Array[];
}

/** A `GraphImage` as it is read back from disk, with its blobs joined into one buffer. */
export interface SavedGraph {
  database: Uint8Array;
  blobs: Uint8Array;
}

export class Graph {
  /** Increases whenever the graph changes, so that caches can tell that they are stale. */
  revision = 0;
  /** Warnings about the files that the last `resolve` failed on. */
  warnings: readonly string[] = [];
  private joined: { revision: number; wiring: WorkspaceWiring } | undefined;
  private readonly fileLinkCache = new WeakMap<readonly Link[], FileLink[]>();
  private readonly extract: Extract = (path, text) => this.host.extract(path, text);

  private constructor(
    private readonly store: Store,
    private readonly host: GraphHost,
  ) {}

  /** Rejects if the snapshot is damaged. */
  static async open(host: GraphHost, saved?: SavedGraph): Promise<Graph> {
    const blobs = new Blobs(saved?.blobs);
    const graph = Graph.fromDatabase(await Database.open(saved?.database), blobs, host);
    await prepareLookUps(graph.store);
    return graph;
  }

  private static fromDatabase(database: Database, blobs: Blobs, host: GraphHost): Graph {
    try {
      return new Graph(new Store(database, blobs, (path) => host.read(path)), host);
    } catch (error) {
      database.close();
      throw error;
    }
  }

  /** Adds or replaces a file. Its edges, and others' edges to it, are current after the next `resolve`. */
  put(
    { path, sourceKind, hash, stamp }: Pick<FileRecord, 'path' | 'sourceKind' | 'hash' | 'stamp'>,
    facts: FileFacts,
    attachments: Record<string, Attachment> = {},
  ): void {
    const { language, lines, syntaxErrors } = facts;
    const { id } = this.store.put({ path, language, sourceKind, hash, stamp, lines, syntaxErrors }, facts);
    for (const [name, bytes] of Object.entries(attachments)) this.store.blobs.put(name, id, bytes);
    this.revision++;
  }

  /** Updates the stamp (size and modification time) of a file that was touched but whose content is the same. */
  restamp(path: string, stamp: string): void {
    const file = this.store.files.byPath.get(path);
    if (file) this.store.files.put({ ...file, record: { ...file.record, stamp } });
  }

  /**
   * Records an "other" file: one that is not indexed, such as a manifest. It is recorded since module look-up may read
   * it or ask whether it exists.
   */
  putOther(other: OtherFile): void {
    this.store.putOther(other);
    this.revision++;
  }

  remove(path: string): void {
    this.store.remove(path);
    this.revision++;
  }

  /**
   * Resolves every file that the writes so far can have affected, and returns how many there were. The caller must not
   * write to the graph until this has finished.
   */
  async resolve(options: ResolveOptions = {}): Promise<number> {
    await prepareLookUps(this.store);
    if (markOutputFiles(this.store)) this.revision++;
    const { count, warnings, wiring } = await resolveStale(this.store, this.extract, options);
    this.warnings = warnings;
    if (count > 0 || wiring) this.revision++;
    if (wiring) this.joined = { revision: this.revision, wiring };
    return count;
  }

  /**
   * Returns a function that gives the API paths, such as `pg.Pool().query`, of the reference at an offset in a file.
   * The function is valid until the graph changes.
   */
  async apiPaths(): Promise<(path: string, offset: number) => string[]> {
    await this.store.codes.loadPreludes(this.store.files.onePerLanguage(), this.extract);
    return apiPathFinder(this.store);
  }

  /**
   * Returns a function that gives `read` the calls between two offsets in a file, with their arguments folded into
   * constants. It is valid until the graph changes, and only after `apiPaths`, which loads the built-in types.
   */
  foldedCalls(): CallFolder {
    return callFolder(this.store);
  }

  /** A file's text in the version of the workspace that this graph describes, which need not be the one on disk. */
  textOf(path: string): string | undefined {
    return this.host.read(path);
  }

  /** Serialises the graph. The result also records which files have yet to be resolved. */
  export(): GraphImage {
    this.store.expire();
    return { database: this.store.database.export(), blobs: this.store.blobs.export() };
  }

  /** Makes an independent copy of the graph. The two share their blobs, which is safe because blobs never change. */
  async copy(host: GraphHost): Promise<Graph> {
    this.store.expire();
    const blobs = this.store.blobs.copy();
    return Graph.fromDatabase(await Database.open(this.store.database.export()), blobs, host);
  }

  close(): void {
    this.store.database.close();
  }

  file(path: string): FileRecord | undefined {
    return this.store.files.byPath.get(path)?.record;
  }

  /** The language of an indexed file, or else what the path says. Undefined for a file that is not source code. */
  languageOf(path: string): Language | undefined {
    return languageOf(this.file(path) ?? path);
  }

  get fileCount(): number {
    return this.store.files.byId.size;
  }

  files(): FileRecord[] {
    return [...this.store.files.byId.values()].map(({ record }) => record).sort((a, b) => compareText(a.path, b.path));
  }

  otherFile(path: string): OtherFile | undefined {
    return this.store.files.others.get(path);
  }

  otherFiles(): OtherFile[] {
    return [...this.store.files.others.values()].sort((a, b) => compareText(a.path, b.path));
  }

  symbol(id: string): GraphSymbol | undefined {
    return this.store.symbols.locate(id)?.symbol;
  }

  /** A symbol's `parent` is an index into this list. */
  symbolsIn(path: string): readonly GraphSymbol[] {
    return this.inFile(path, (file) => this.store.symbols.of(file).list);
  }

  symbolsNamed(name: string): GraphSymbol[] {
    return this.store.symbols
      .named(name)
      .sort((a, b) => compareText(a.file, b.file) || a.start - b.start || compareText(a.key, b.key));
  }

  /** Whether the file's own text gives its module a member of this name. */
  hasExport(path: string, name: string): boolean {
    return (this.store.code(path)?.module.bindings(name).length ?? 0) > 0;
  }

  symbolNames(): string[] {
    return this.store.symbols.names();
  }

  /**
   * The references that a symbol or file makes. Unlike edges, they include the types `overrides` and `imports_name`.
   */
  referencesFrom(id: string): Reference[] {
    const located = this.store.symbols.locate(id);
    return located ? this.store.edges.from(located.rowId) : [];
  }

  referencesTo(id: string): Reference[] {
    const located = this.store.symbols.locate(id);
    return located ? this.store.edges.to(located.rowId) : [];
  }

  /** The references whose site is in the file. */
  referencesIn(path: string): Reference[] {
    return this.inFile(path, (file) => this.store.edges.in(file));
  }

  /** The same without the references that frameworks make, so each is at a name of its target in the file's code. */
  writtenReferencesIn(path: string): Reference[] {
    return this.inFile(path, (file) => this.store.edges.resolvedIn(file));
  }

  /** The symbol that a call surely resolves to. `offset` is where the called name starts. */
  calleeAt(path: string, offset: number): GraphSymbol | undefined {
    const references = this.inFile(path, (file) => this.store.edges.at(file, offset));
    const call = references.find(({ type, confidence }) => type === 'calls' && confidence === 'resolved');
    return call && this.symbol(call.target);
  }

  /** The ids of the methods that override this one. */
  overridersOf(id: string): string[] {
    const located = this.store.symbols.locate(id);
    return located ? this.store.edges.toOfType(located.rowId, 'overrides').map(({ source }) => source) : [];
  }

  edgesTo(id: string): Edge[] {
    return shownEdges(this.referencesTo(id));
  }

  edgesIn(path: string): Edge[] {
    return shownEdges(this.referencesIn(path));
  }

  edgeCountIn(path: string): number {
    const file = this.store.files.byPath.get(path);
    return file ? this.store.resolutions.edgesOf(file.id) + this.store.wiring.edgesOf(file.id) : 0;
  }

  /** The edges from other files to this one or its symbols. */
  edgesInto(path: string): Edge[] {
    return shownEdges(this.inFile(path, (file) => this.store.edges.into(file)));
  }

  *edges(): Generator<Edge> {
    for (const { path } of this.files()) yield* this.edgesIn(path);
  }

  /** The links that end, or start, at a file or its symbols. They are kept in memory, so asking again costs nothing. */
  links(path: string, direction: Direction): readonly Link[] {
    return this.inFile(path, (file) => this.store.edges.linksOf(file, direction));
  }

  /** How many edges of each type join a file to each other file. */
  fileLinks(path: string, direction: Direction): readonly FileLink[] {
    const links = this.links(path, direction);
    const known = this.fileLinkCache.get(links);
    if (known) return known;
    const totals = new Map<string, FileLink>();
    for (const { sourceFile, targetFile, type, count } of links) {
      const file = direction === 'incoming' ? sourceFile : targetFile;
      // An empty path means an outside package.
      if (file === path || file === '' || !isShownType(type)) continue;
      const key = `${file}\0${type}`;
      totals.set(key, { file, type, count: count + (totals.get(key)?.count ?? 0) });
    }
    const sorted = [...totals].sort(([a], [b]) => compareText(a, b)).map(([, link]) => link);
    this.fileLinkCache.set(links, sorted);
    return sorted;
  }

  /** The other files that a file refers to, or that refer to it. This costs far less than reading its links. */
  linkedFiles(path: string, direction: Direction): FileRecord[] {
    return this.inFile(path, (file) => this.store.edges.linkedFiles(file, direction));
  }

  unknownsIn(path: string): UnknownSite[] {
    return this.inFile(path, (file) => this.store.unknowns.in(file));
  }

  unknownCallsIn(path: string): UnknownSite[] {
    return this.unknownsIn(path).filter(({ kind }) => kind === 'call');
  }

  unknownsNamed(name: string): UnknownSite[] {
    return this.store.unknowns.named(name);
  }

  template(path: string): ParsedTemplate | undefined {
    const file = this.store.files.byPath.get(path);
    return file && this.store.templates.of(file.id);
  }

  /** The routes, and the facts about what frameworks join. They are valid until the graph changes. */
  wiring(): WorkspaceWiring {
    if (this.joined?.revision !== this.revision)
      this.joined = { revision: this.revision, wiring: wiringOf(this.store) };
    return this.joined.wiring;
  }

  counts(): GraphCounts {
    const { files, symbols, resolutions, wiring } = this.store;
    return {
      files: files.byId.size,
      symbols: symbols.count(),
      edges: wiring.filesWithEdges().reduce((sum, id) => sum + wiring.edgesOf(id), resolutions.total('edges')),
      unresolvedCalls: resolutions.total('unknownCalls'),
    };
  }

  /**
   * The files of the workspace, as module look-up sees them. The result caches its answers, and is valid until the
   * graph changes.
   */
  project(): Project {
    return recordingProject(this.store, new Memo());
  }

  /** A view that says what each reference in a file resolves to. It is valid until the graph changes. */
  view(): WorkspaceView {
    return viewOf(this.store);
  }

  /** Like `view`, but as if these files had the given contents. A file that maps to undefined counts as deleted. */
  async viewWithOverlay(files: ReadonlyMap<string, OverlayFile | undefined>): Promise<OverlayView> {
    await this.store.codes.loadPreludes(
      Array.from(files.values(), (file) => file?.facts),
      this.extract,
    );
    const overlay = new Overlay(this.store, files);
    await prepareLookUps(overlay);
    return { ...viewOf(overlay), affected: overlay.affected, withImporters: () => overlay.withImporters() };
  }

  /** The imports that would lead to a deleted file if it were still there, one for each importer. */
  importsOfDeleted(path: string): LostImport[] {
    return importsOfRestored(new Overlay(this.store, new Map([[path, { text: '' }]])), path);
  }

  /** The bytes that an analysis derived from the file's text, and that `put` stored under this name. */
  attachment(path: string, name: string): Attachment | undefined {
    const file = this.store.files.byPath.get(path);
    return file && this.store.blobs.get(name, file.id);
  }

  private inFile<T extends readonly unknown[]>(path: string, read: (file: StoredFile) => T): T | [] {
    const file = this.store.files.byPath.get(path);
    return file ? read(file) : [];
  }
}

/** Converts references to edges, leaving out the types that answers do not show. */
export function shownEdges(references: Reference[]): Edge[] {
  return references.flatMap(({ source, target, type, file, line, confidence }) => {
    return isShownType(type) ? [{ source, target, type, file, line, confidence }] : [];
  });
}
