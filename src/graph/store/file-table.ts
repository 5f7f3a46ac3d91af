// Stores the records of the indexed files and of the "other" files, which are those that exist but are not indexed,
// such as manifests. There are few, so all are also kept in maps.
import type { SourceKind } from '../../workspace/source-kind';
import type { FileRecord, OtherFile } from '../model';
import type { Database } from './database';

export interface StoredFile {
  id: number;
  record: FileRecord;
  /** The keys of the namespaces that the file adds members to. */
  provides: string[];
  /** The names of the types, declared elsewhere, that the file adds members to. */
  extended: string[];
}

type FileRow = [number, string, string, SourceKind, string, string, number, number, string, string];

export class FileTable {
  readonly byPath = new Map<string, StoredFile>();
  readonly byId = new Map<number, StoredFile>();
  readonly others = new Map<string, OtherFile>();
  private lastId = 0;

  constructor(private readonly database: Database) {
    for (const row of database.rows<FileRow>('SELECT * FROM files')) {
      const [id, path, language, sourceKind, hash, stamp, lines, syntaxErrors, provides, extended] = row;
      const record = { path, language, sourceKind, hash, stamp, lines, syntaxErrors };
      this.remember({
        id,
        record,
        provides: JSON.parse(provides) as string[],
        extended: JSON.parse(extended) as string[],
      });
    }
    for (const [path, stamp, skipped] of database.rows<[string, string, string | null]>('SELECT * FROM other_files')) {
      this.others.set(path, skipped === null ? { path, stamp } : { path, stamp, skipped });
    }
  }

  /** The record of one file in each language. */
  onePerLanguage(): Iterable<FileRecord> {
    const samples = new Map<string, FileRecord>();
    for (const { record } of this.byId.values()) samples.set(record.language, record);
    return samples.values();
  }

  /** A file keeps its id for as long as it is indexed. */
  put(file: Omit<StoredFile, 'id'>): StoredFile {
    const { path, language, sourceKind, hash, stamp, lines, syntaxErrors } = file.record;
    const id = this.byPath.get(path)?.id ?? this.lastId + 1;
    const lists = [JSON.stringify(file.provides), JSON.stringify(file.extended)];
    this.database.insert('files', 10, [id, path, language, sourceKind, hash, stamp, lines, syntaxErrors, ...lists]);
    return this.remember({ ...file, id });
  }

  delete({ id, record }: StoredFile): void {
    this.database.run('DELETE FROM files WHERE id = ?', [id]);
    this.byPath.delete(record.path);
    this.byId.delete(id);
  }

  putOther(other: OtherFile): void {
    this.database.insert('other_files', 3, [other.path, other.stamp, other.skipped ?? null]);
    this.others.set(other.path, other);
  }

  deleteOther(path: string): void {
    if (this.others.delete(path)) this.database.run('DELETE FROM other_files WHERE path = ?', [path]);
  }

  private remember(file: StoredFile): StoredFile {
    this.byPath.set(file.record.path, file);
    this.byId.set(file.id, file);
    this.lastId = Math.max(this.lastId, file.id);
    return file;
  }
}
