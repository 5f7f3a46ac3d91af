// Stores the edges, and caches for each file the links that sum them up for traversals. An edge belongs to the file
// that holds its site. `database.ts` explains the ids.
import { compareText } from '../../base/compare-text';
import type { Span } from '../../syntax/symbols';
import { STORED_EDGE_TYPES, isUse, type StoredEdgeType } from '../edge-types';
import { IMPORT_TIMINGS, type Direction, type FileRecord, type Link, type Reference } from '../model';
import type { ResolvedEdge } from '../resolution/sites';
import { IDS_PER_FILE, fileIdOf, idRange, type Database, type SqlValue } from './database';
import type { FileTable, StoredFile } from './file-table';
import type { SymbolTable } from './symbol-table';

type EdgeRow = [id: number, source: number, target: number, kind: number, line: number, offset: number];
type LinkRow = [source: number, target: number, kind: number, count: number, line: number];

// The `kind` column packs four fields: the index of the type in bits 0 to 3, these three flags, and the timing above
// them.
const POSSIBLE = 16;
const DIRECT = 32;
const DEFERRED = 64;
const TIMING_SHIFT = 7;

/** The edges that frameworks make have the upper half of their file's ids, so that they can be replaced apart. */
const FIRST_WIRED = IDS_PER_FILE / 2;

const LAST_EDGE = 'SELECT max(id) FROM edges WHERE id BETWEEN ? AND ?';
const OFFSET_OF_EDGE = 'SELECT offset FROM edges WHERE id = ?';
/** The binary search in `at` stops at this many rows, since scanning them costs about as much as one more statement. */
const SCANNED_EDGES = 128;

/** An edge that a framework makes. Its ends are row ids. */
export interface WiredRow {
  source: number;
  target: number;
  type: StoredEdgeType;
  offset: number;
  line: number;
  isPossible: boolean;
  isDeferred: boolean;
}

export class EdgeTable {
  private readonly packages = new Map<string, number>();
  private readonly packageNames = new Map<number, string>();
  private readonly links = { incoming: new Map<number, Link[]>(), outgoing: new Map<number, Link[]>() };

  constructor(
    private readonly database: Database,
    private readonly files: FileTable,
    private readonly symbols: SymbolTable,
  ) {
    for (const [id, name] of database.rows<[number, string]>('SELECT * FROM packages')) this.rememberPackage(id, name);
  }

  /** Stores the edges of a file that has none yet. They must be sorted by offset, which `at` relies on. */
  add(file: StoredFile, edges: readonly ResolvedEdge[]): void {
    this.links.outgoing.delete(file.id);
    const [first] = idRange(file.id);
    const { numbers } = this.symbols.of(file);
    const values: SqlValue[] = [];
    for (const [i, { site, type, target, isPossible, isDirect, timing }] of edges.entries()) {
      const kind =
        STORED_EDGE_TYPES.indexOf(type) |
        (isPossible ? POSSIBLE : 0) |
        (isDirect ? DIRECT : 0) |
        (IMPORT_TIMINGS.indexOf(timing) << TIMING_SHIFT);
      const targetId = this.rowIdOf(target);
      // A `source` of -1 has no number, and becomes 0, which stands for the file itself.
      values.push(first + i, numbers[site.source] ?? 0, targetId, kind, site.line, site.offset);
      this.links.incoming.delete(fileIdOf(targetId));
    }
    this.database.insert('edges', 6, values);
  }

  /** Replaces the edges that frameworks make, and marks the file's other edges within `registrations` as deferred. */
  putWired(file: StoredFile, rows: readonly WiredRow[], registrations: readonly Span[]): void {
    const [first, last] = idRange(file.id);
    this.forgetLinks(file);
    this.database.run('DELETE FROM edges WHERE id BETWEEN ? AND ?', [first + FIRST_WIRED, last]);
    this.markDeferred(file, registrations);
    const values = rows.flatMap(({ source, target, type, line, offset, isPossible, isDeferred }, i) => {
      const kind = STORED_EDGE_TYPES.indexOf(type) | (isPossible ? POSSIBLE : 0) | (isDeferred ? DEFERRED : 0);
      this.links.incoming.delete(fileIdOf(target));
      return [first + FIRST_WIRED + i, source - first, target, kind, line, offset];
    });
    this.database.insert('edges', 6, values);
  }

  delete(file: StoredFile): void {
    this.forgetLinks(file);
    this.database.run('DELETE FROM edges WHERE id BETWEEN ? AND ?', idRange(file.id));
  }

  /** The outside packages that any file imports. */
  importedPackages(): string[] {
    const sql = 'SELECT name FROM packages WHERE EXISTS (SELECT 1 FROM edges WHERE target = -packages.id)';
    return this.database.rows<[string]>(sql).map(([name]) => name);
  }

  private markDeferred(file: StoredFile, spans: readonly Span[]): void {
    const rows = this.database.manyRows<[number, number, number]>(
      'id, offset, kind',
      'edges WHERE id BETWEEN ? AND ?',
      idRange(file.id),
    );
    const ahead = spans.toSorted((a, b) => b.start - a.start);
    // The rows are in the order of their offsets, and `end` is where the last of the spans that have begun ends.
    let end = 0;
    for (const [id, offset, kind] of rows.sort((a, b) => a[0] - b[0])) {
      while (ahead.length > 0 && ahead.at(-1)!.start <= offset) end = Math.max(end, ahead.pop()!.end);
      const marked = offset < end && isUse(STORED_EDGE_TYPES[kind % POSSIBLE]!) ? kind | DEFERRED : kind & ~DEFERRED;
      if (marked !== kind) this.database.run('UPDATE edges SET kind = ? WHERE id = ?', [marked, id]);
    }
  }

  /** Drops the cached links that the file's edges are part of. */
  private forgetLinks(file: StoredFile): void {
    const range = idRange(file.id);
    if (this.links.incoming.size > 0) {
      const sql = `SELECT DISTINCT target / ${IDS_PER_FILE} FROM edges WHERE id BETWEEN ? AND ?`;
      for (const [target] of this.database.rows<[number]>(sql, range)) this.links.incoming.delete(target);
    }
    this.links.incoming.delete(file.id);
    this.links.outgoing.delete(file.id);
  }

  in(file: StoredFile): Reference[] {
    return this.select('id BETWEEN ? AND ?', idRange(file.id));
  }

  /** The references that resolution has made, without those of frameworks. They are in the order of the text. */
  resolvedIn(file: StoredFile): Reference[] {
    const [first] = idRange(file.id);
    return this.select('id BETWEEN ? AND ?', [first, first + FIRST_WIRED - 1]);
  }

  resolvedOffsetsIn(file: StoredFile): number[] {
    const [first] = idRange(file.id);
    const rows = this.database.manyRows<[number]>('offset', 'edges WHERE id BETWEEN ? AND ?', [
      first,
      first + FIRST_WIRED - 1,
    ]);
    return rows.flat();
  }

  /** The resolved references at one offset. A file's edges are stored by offset, so a binary search over ids needs no index. */
  at(file: StoredFile, offset: number): Reference[] {
    const [first] = idRange(file.id);
    const [[end] = [null]] = this.database.rows<[number | null]>(LAST_EDGE, [first, first + FIRST_WIRED - 1]);
    const offsetOf = (id: number): number => this.database.rows<[number]>(OFFSET_OF_EDGE, [id])[0]![0];
    let [low, high] = [first, end ?? first];
    while (high - low > SCANNED_EDGES) {
      const middle = low + ((high - low) >> 1);
      const found = offsetOf(middle);
      if (found === offset) break;
      if (found < offset) low = middle;
      else high = middle;
    }
    return this.select('id BETWEEN ? AND ? AND offset = ?', [low, high, offset]);
  }

  /** The references from other files to this file or its symbols. */
  into(file: StoredFile): Reference[] {
    const range = idRange(file.id);
    return this.select('target BETWEEN ? AND ? AND id NOT BETWEEN ? AND ?', [...range, ...range]);
  }

  from(rowId: number): Reference[] {
    return this.select('id BETWEEN ? AND ? AND source = ?', [...idRange(fileIdOf(rowId)), rowId % IDS_PER_FILE]);
  }

  to(rowId: number): Reference[] {
    return this.select('target = ?', [rowId]);
  }

  toOfType(rowId: number, type: Reference['type']): Reference[] {
    // The remainder is the four lowest bits, which hold the type.
    return this.select(`target = ? AND kind % ${POSSIBLE} = ?`, [rowId, STORED_EDGE_TYPES.indexOf(type)]);
  }

  /** The links that end or start in a file. They are cached until one of their edges changes. */
  linksOf(file: StoredFile, direction: Direction): readonly Link[] {
    const links =
      this.links[direction].get(file.id) ?? this.selectLinks(file, direction === 'incoming' ? 'target' : 'id');
    this.links[direction].set(file.id, links);
    return links;
  }

  linkedFiles(file: StoredFile, direction: Direction): FileRecord[] {
    const [near, far] = direction === 'incoming' ? ['target', 'id'] : ['id', 'target'];
    const sql = `SELECT DISTINCT ${far} / ${IDS_PER_FILE} FROM edges WHERE ${near} BETWEEN ? AND ? AND target > 0`;
    return this.database
      .rows<[number]>(sql, idRange(file.id))
      .flatMap(([id]) => (id === file.id ? [] : (this.files.byId.get(id)?.record ?? [])))
      .sort((a, b) => compareText(a.path, b.path));
  }

  private select(condition: string, values: number[]): Reference[] {
    const rows = this.database.manyRows<EdgeRow>(
      'id, source, target, kind, line, offset',
      `edges WHERE ${condition}`,
      values,
    );
    const references: Reference[] = [];
    for (const [id, number, targetId, kind, line, offset] of rows.sort((a, b) => a[0] - b[0])) {
      const ends = this.endsOf(id - (id % IDS_PER_FILE) + number, targetId);
      if (ends)
        references.push({
          source: ends.source,
          target: ends.target,
          file: ends.sourceFile,
          line,
          offset,
          ...unpackKind(kind),
        });
    }
    // File ids depend on the order of indexing, and answers must not.
    return references.sort((a, b) => compareText(a.file, b.file) || a.offset - b.offset);
  }

  private selectLinks(file: StoredFile, column: 'id' | 'target'): Link[] {
    const grouped = `(SELECT id - id % ${IDS_PER_FILE} + source AS origin, target, kind, count(*) AS count, min(line) AS line
      FROM edges WHERE ${column} BETWEEN ? AND ? GROUP BY origin, target, kind)`;
    const rows = this.database.manyRows<LinkRow>('origin, target, kind, count, line', grouped, idRange(file.id));
    const links: Link[] = [];
    for (const [sourceId, targetId, kind, count, line] of rows) {
      const ends = this.endsOf(sourceId, targetId);
      if (!ends) continue;
      // The fields are listed, since an object that is built by spreading is several times slower to make and to read.
      const { source, target, sourceFile, targetFile } = ends;
      const { type, confidence, timing, isDirect, isDeferred } = unpackKind(kind);
      links.push({
        source,
        target,
        sourceFile,
        targetFile,
        type,
        confidence,
        timing,
        isDirect,
        isDeferred,
        count,
        line,
      });
    }
    const label = (link: Link): string =>
      `${link.source} ${link.target} ${link.type} ${link.confidence} ${link.timing} ${link.isDirect} ${link.isDeferred}`;
    return links.sort(
      (a, b) => compareText(a.sourceFile, b.sourceFile) || a.line - b.line || compareText(label(a), label(b)),
    );
  }

  /** Translates row ids to public ids. Returns undefined if an end was deleted and the edge has yet to be replaced. */
  private endsOf(
    sourceId: number,
    targetId: number,
  ): Pick<Link, 'source' | 'target' | 'sourceFile' | 'targetFile'> | undefined {
    const source = this.symbols.idOf(sourceId);
    const target = targetId < 0 ? this.packageNames.get(-targetId) : this.symbols.idOf(targetId);
    if (source === undefined || target === undefined) return undefined;
    const pathOf = (rowId: number): string => this.files.byId.get(fileIdOf(rowId))?.record.path ?? '';
    return { source, target, sourceFile: pathOf(sourceId), targetFile: pathOf(targetId) };
  }

  private rowIdOf(target: ResolvedEdge['target']): number {
    if ('package' in target) return -(this.packages.get(target.package) ?? this.addPackage(target.package));
    const file = this.files.byPath.get(target.path)!;
    return file.id * IDS_PER_FILE + (this.symbols.of(file).numbers[target.symbol] ?? 0);
  }

  private addPackage(name: string): number {
    const id = this.packages.size + 1;
    this.database.insert('packages', 2, [id, name]);
    this.rememberPackage(id, name);
    return id;
  }

  private rememberPackage(id: number, name: string): void {
    this.packages.set(name, id);
    this.packageNames.set(id, name);
  }
}

function unpackKind(kind: number): Pick<Reference, 'type' | 'confidence' | 'timing' | 'isDirect' | 'isDeferred'> {
  return {
    type: STORED_EDGE_TYPES[kind % POSSIBLE]!,
    confidence: kind & POSSIBLE ? 'possible' : 'resolved',
    timing: IMPORT_TIMINGS[kind >> TIMING_SHIFT]!,
    isDirect: (kind & DIRECT) !== 0,
    isDeferred: (kind & DEFERRED) !== 0,
  };
}
