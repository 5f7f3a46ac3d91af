// Stores what the evaluator reads: each file's packed expressions, and each language's prelude, which declares its
// built-in types. A file is unpacked into a `CodeFile` on demand, and that is cached.
import { languageOf, type FileOrPath } from '../../languages/registry';
import { DEFAULT_STRATEGIES, type Semantics } from '../../languages/semantics';
import type { FileFacts, PackedCode } from '../../syntax/facts';
import type { SymbolFact } from '../../syntax/symbols';
import { CodeFile } from '../resolution/code';
import type { Blobs } from './blobs';
import type { Database } from './database';
import type { StoredFile } from './file-table';
import type { SymbolTable } from './symbol-table';

export type Extract = (path: string, text: string) => Promise<FileFacts>;

const CODE = 'code';
/** Unpacked files make the next update quick, but take memory. `trim` empties a cache of more files than this. */
const MAX_KEPT_FILES = 300;

/** Stands in for a language without semantics. Its files hold only mentions, which are never evaluated. */
const PLAIN_TEXT: Semantics = {
  prelude: { path: '', text: '' },
  isBuiltin: () => false,
  findModule: () => undefined,
  strategies: DEFAULT_STRATEGIES,
  baseOrder: 'depth-first',
  constructorName: '',
};

export class CodeTable {
  private readonly unpacked = new Map<number, CodeFile>();
  private readonly preludes = new Map<Semantics, CodeFile>();
  private lent?: { id: number; code: CodeFile };

  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly symbols: SymbolTable,
  ) {}

  /** The unpacked code of a file. It is the same object each time, until the file changes or `trim` drops it. */
  of(file: StoredFile): CodeFile {
    let code = this.unpacked.get(file.id);
    if (!code) this.unpacked.set(file.id, (code = this.lent?.id === file.id ? this.lent.code : this.unpack(file)));
    return code;
  }

  /**
   * Calls `use` with the file's code, without adding that to the cache. `isKept` says whether it is cached anyway,
   * because `of` asked for it before or during the call. Most files are tests and other files that nothing imports, and
   * objects that are dropped at once cost the garbage collector very little.
   */
  lend(file: StoredFile, use: (code: CodeFile) => void): { code: CodeFile; isKept: boolean } {
    const code = this.unpacked.get(file.id) ?? this.unpack(file);
    this.lent = { id: file.id, code };
    try {
      use(code);
    } finally {
      this.lent = undefined;
    }
    return { code, isKept: this.unpacked.has(file.id) };
  }

  put(file: StoredFile, code: PackedCode): void {
    this.blobs.put(CODE, file.id, code);
    this.unpacked.delete(file.id);
  }

  delete(file: StoredFile): void {
    this.blobs.delete(CODE, file.id);
    this.unpacked.delete(file.id);
  }

  trim(): void {
    if (this.unpacked.size > MAX_KEPT_FILES) this.unpacked.clear();
  }

  /** `loadPreludes` must have loaded this language's prelude, in this process or before the snapshot was saved. */
  prelude(semantics: Semantics): CodeFile {
    return this.preludes.get(semantics) ?? this.storedPrelude(semantics)!;
  }

  /** Loads the preludes for the languages of these files. */
  async loadPreludes(files: Iterable<FileOrPath>, extract: Extract): Promise<void> {
    for (const file of files) {
      const semantics = languageOf(file)?.semantics;
      if (semantics && !this.preludes.has(semantics)) await this.loadPrelude(semantics, extract);
    }
  }

  /** A prelude is stored with the graph, so that a restart needs no parser. */
  private async loadPrelude(semantics: Semantics, extract: Extract): Promise<void> {
    if (this.storedPrelude(semantics)) return;
    const { path, text } = semantics.prelude;
    const { code, symbols } = await extract(path, text);
    this.database.insert('preludes', 4, [path, text, code, JSON.stringify(symbols)]);
  }

  private storedPrelude(semantics: Semantics): CodeFile | undefined {
    const { path, text } = semantics.prelude;
    const sql = 'SELECT code, symbols FROM preludes WHERE path = ? AND source = ?';
    const [row] = this.database.rows<[Uint8Array, string]>(sql, [path, text]);
    if (!row) return undefined;
    const symbols = JSON.parse(row[1]) as SymbolFact[];
    this.preludes.set(semantics, new CodeFile(path, languageOf(path)!.id, row[0], symbols, semantics, true));
    return this.preludes.get(semantics);
  }

  private unpack(file: StoredFile): CodeFile {
    const { path, language } = file.record;
    const semantics = languageOf(file.record)?.semantics ?? PLAIN_TEXT;
    return new CodeFile(path, language, this.blobs.get(CODE, file.id)!, this.symbols.of(file).list, semantics);
  }
}
