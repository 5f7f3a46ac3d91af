// Stores the symbols. A symbol keeps its row id for as long as its key is the same, so the edges that other files have
// to it survive an edit of its file. A new symbol never takes a number that the previous version of the file used, or a
// stale edge to a removed symbol would point at it.
import { DETAIL_NAMES, type SymbolDetails, type SymbolFact, type SymbolKind } from '../../syntax/symbols';
import type { FileRecord, GraphSymbol } from '../model';
import { fileIdOf, idRange, type Database, type SqlValue } from './database';
import type { FileTable, StoredFile } from './file-table';

/** A file's symbols, in the order of its facts. */
export interface FileSymbols {
  list: GraphSymbol[];
  /** For each symbol of `list`, its number within the file's range of row ids. Numbers start at 1. */
  numbers: number[];
  byNumber: Map<number, GraphSymbol>;
}

const COLUMNS =
  'id, position, key, name, qualified_name, kind, parent, name_start, start, end, line_start, line_end, signature, ' +
  'exported, doc_start, doc_end, modifiers, details';
type NameColumns = [key: string, name: string, qualifiedName: string, kind: SymbolKind, parent: number];
type LocationColumns = [nameStart: number, start: number, end: number, lineStart: number, lineEnd: number];
type DetailColumns = [
  signature: string,
  exported: number,
  docStart: number | null,
  docEnd: number,
  modifiers: number,
  /** The `SymbolDetails`, as JSON. */
  details: string | null,
];
type SymbolRow = [id: number, position: number, ...NameColumns, ...LocationColumns, ...DetailColumns];

export class SymbolTable {
  private readonly loaded = new Map<number, FileSymbols>();

  constructor(
    private readonly database: Database,
    private readonly files: FileTable,
  ) {}

  of(file: StoredFile): FileSymbols {
    return this.loaded.get(file.id) ?? this.load(file);
  }

  /** The id of the symbol or file with this row id, if it is still there. */
  idOf(rowId: number): string | undefined {
    const file = this.files.byId.get(fileIdOf(rowId));
    if (!file) return undefined;
    const number = rowId - idRange(file.id)[0];
    return number === 0 ? file.record.path : this.of(file).byNumber.get(number)?.id;
  }

  /**
   * Finds a file or a symbol by its public id. A path can itself hold `::`, so each way of splitting the id is tried.
   */
  locate(id: string): { file: StoredFile; rowId: number; symbol: GraphSymbol | undefined } | undefined {
    const whole = this.files.byPath.get(id);
    if (whole) return { file: whole, rowId: idRange(whole.id)[0], symbol: undefined };
    for (let end = id.indexOf('::'); end >= 0; end = id.indexOf('::', end + 1)) {
      const file = this.files.byPath.get(id.slice(0, end));
      const { list = [], numbers = [] } = file ? this.of(file) : {};
      const position = list.findIndex((symbol) => symbol.id === id);
      if (file && position >= 0)
        return { file, rowId: idRange(file.id)[0] + numbers[position]!, symbol: list[position] };
    }
    return undefined;
  }

  named(name: string): GraphSymbol[] {
    return this.database.rows<[number]>('SELECT id FROM symbols WHERE name = ?', [name]).flatMap(([rowId]) => {
      const file = this.files.byId.get(fileIdOf(rowId));
      return (file && this.of(file).byNumber.get(rowId - idRange(file.id)[0])) ?? [];
    });
  }

  names(): string[] {
    const rows = this.database.manyRows<[string]>('name', '(SELECT DISTINCT name FROM symbols)');
    return rows.map(([name]) => name).sort();
  }

  count(): number {
    return this.database.rows<[number]>('SELECT count(*) FROM symbols')[0]![0];
  }

  put(file: StoredFile, facts: readonly SymbolFact[], isNew: boolean): void {
    const before = isNew ? undefined : this.of(file);
    const kept = new Map(before?.list.map(({ key }, position) => [key, before.numbers[position]!]));
    let free = 0;
    const nextFreeNumber = (): number => {
      do free++;
      while (before?.byNumber.has(free));
      return free;
    };
    const numbers = facts.map(({ key }) => kept.get(key) ?? nextFreeNumber());
    if (!isNew) this.delete(file);
    const [first] = idRange(file.id);
    const values: SqlValue[] = [];
    facts.forEach((fact, position) => values.push(...toRow(fact, first + numbers[position]!, position)));
    this.database.insert('symbols', 18, values);
    this.remember(file, facts, numbers);
  }

  delete(file: StoredFile): void {
    this.database.run('DELETE FROM symbols WHERE id BETWEEN ? AND ?', idRange(file.id));
    this.loaded.delete(file.id);
  }

  private load(file: StoredFile): FileSymbols {
    const range = idRange(file.id);
    const rows = this.database.manyRows<SymbolRow>(COLUMNS, 'symbols WHERE id BETWEEN ? AND ?', range);
    rows.sort((a, b) => a[1] - b[1]);
    return this.remember(
      file,
      rows.map(fromRow),
      rows.map(([rowId]) => rowId - range[0]),
    );
  }

  private remember({ id, record }: StoredFile, facts: readonly SymbolFact[], numbers: number[]): FileSymbols {
    const list = facts.map((fact) => symbolOf(fact, record));
    const symbols = { list, numbers, byNumber: new Map(list.map((symbol, position) => [numbers[position]!, symbol])) };
    this.loaded.set(id, symbols);
    return symbols;
  }
}

/** The fields are listed, since an object that is built by spreading is several times slower to make and to read. */
function symbolOf(fact: SymbolFact, { path: file, language }: FileRecord): GraphSymbol {
  const { key, name, qualifiedName, kind, parent, nameStart, start, end, lineStart, lineEnd, signature, exported } =
    fact;
  const id = `${file}::${key}`;
  const symbol: GraphSymbol = {
    id,
    file,
    language,
    key,
    name,
    qualifiedName,
    kind,
    parent,
    nameStart,
    start,
    end,
    lineStart,
    lineEnd,
    signature,
    exported,
    modifiers: fact.modifiers,
  };
  if (fact.doc) symbol.doc = fact.doc;
  for (const detail of DETAIL_NAMES) if (fact[detail]) symbol[detail] = fact[detail];
  return symbol;
}

function toRow(fact: SymbolFact, rowId: number, position: number): SqlValue[] {
  const names: NameColumns = [fact.key, fact.name, fact.qualifiedName, fact.kind, fact.parent];
  const location: LocationColumns = [fact.nameStart, fact.start, fact.end, fact.lineStart, fact.lineEnd];
  const { decorators, parameterTypes, resultTypes, classArguments } = fact;
  const lists = JSON.stringify({ decorators, parameterTypes, resultTypes, classArguments });
  const details: DetailColumns = [
    fact.signature,
    Number(fact.exported),
    fact.doc?.start ?? null,
    fact.doc?.end ?? 0,
    fact.modifiers,
    lists === '{}' ? null : lists,
  ];
  return [rowId, position, ...names, ...location, ...details];
}

function fromRow([, , key, name, qualifiedName, kind, parent, ...rest]: SymbolRow): SymbolFact {
  const [nameStart, start, end, lineStart, lineEnd, signature, exported, docStart, docEnd, modifiers, details] = rest;
  const location = { nameStart, start, end, lineStart, lineEnd };
  const fact: SymbolFact = {
    key,
    name,
    qualifiedName,
    kind,
    parent,
    ...location,
    signature,
    exported: exported === 1,
    modifiers,
  };
  if (docStart !== null) fact.doc = { start: docStart, end: docEnd };
  return details === null ? fact : Object.assign(fact, JSON.parse(details) as SymbolDetails);
}
