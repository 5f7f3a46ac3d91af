// Finds the code and the templates that use a message. Only the files that have the words of its key are read.
import { posix } from 'node:path';
import { compareText } from '../../base/compare-text';
import { offsetsOfWord } from '../../graph/gaps/mentions/words';
import type { Graph } from '../../graph/graph';
import type { FileRecord, GraphSymbol } from '../../graph/model';
import { isLocal } from '../../graph/queries/nesting';
import { Lines } from '../../syntax/lines';
import type { TermIndex } from '../term-index';
import { memoized, termsOf } from '../words';
import type { SearchDocument } from './document';
import type { DocumentIndex } from './document-index';
import { nameGivenAt, usesOfKey, usesOfPrefix } from './key-uses';

/** At most this many source files are read for one key. */
const MOST_FILES = 500;
/** Only a key's first terms narrow the files, since the index has only the start of a long string. */
const MOST_TERMS = 8;
const MOST_TABLES = 3;
const MOST_USES_PER_FILE = 5;

export interface MessageUser {
  file: FileRecord;
  /** Undefined in a template, and outside any symbol. */
  symbol: GraphSymbol | undefined;
  offset: number;
  line: number;
  lineText: string;
  /** It has the `key` itself, or the name that a table gives the key, or is that `table`, or has only a `prefix`. */
  by: 'key' | 'name' | 'table' | 'prefix';
  /** The name or the prefix, or else empty. */
  written: string;
}

interface UsingFile {
  record: FileRecord;
  text: string;
}

/** It caches the texts that it reads, so make one for each query. */
export class MessageUsers {
  private readonly textOf = memoized((path) => this.graph.textOf(path) ?? '');

  constructor(
    private readonly graph: Graph,
    private readonly code: TermIndex,
    private readonly documents: DocumentIndex,
  ) {}

  /** Returns the first use in each symbol or template. */
  of({ localeFile }: SearchDocument, key: string): MessageUser[] {
    const name = posix.basename(localeFile!.bundle);
    const message = { key, namespace: name === '*' ? undefined : name };
    const [direct, tables]: [MessageUser[], MessageUser[]] = [[], []];
    for (const file of this.filesWith(key)) {
      for (const user of this.usersAt(file, usesOfKey(file.text, message), 'key')) {
        const named = tables.length < MOST_TABLES ? this.usersThrough(user, nameGivenAt(file.text, user.offset)) : [];
        if (named.length > 0) tables.push({ ...user, by: 'table', written: named[0]!.written });
        direct.push(...(named.length > 0 ? named : [user]));
      }
    }
    return direct.length > 0 ? [...direct, ...tables] : this.usersOfPrefix(key);
  }

  /** Follows `labels = { save: 'label.save' }` or `const SAVE = 'label.save'` to where that name is read. */
  private usersThrough({ file, symbol, line }: MessageUser, given: string | undefined): MessageUser[] {
    if (given === undefined || symbol?.kind === 'function' || symbol?.kind === 'method') return [];
    // A table that is exported as the default is usually imported under its file's name.
    const names = symbol?.qualifiedName.split('.') ?? [posix.parse(file.path).name];
    const owner = names.findLast((name) => name !== given && name !== 'default');
    const written = owner === undefined ? given : `${owner}.${given}`;
    const isVisibleIn = this.visibilityOf(owner ?? given, file.path);
    return this.filesWith(written)
      .filter(({ record }) => isVisibleIn(record.path))
      .flatMap((user) => {
        const offsets = offsetsOfWord(user.text, written)
          .slice(0, 2 * MOST_USES_PER_FILE)
          .filter((offset) => !isInImport(user.text, offset));
        return this.usersAt(user, offsets, 'name', written);
      })
      .filter((user) => user.file.path !== file.path || user.line !== line);
  }

  /** A name that only one file exports may be handed on by a hook. Any other has to be imported. */
  private visibilityOf(name: string, path: string): (other: string) => boolean {
    const declared = this.graph.symbolsNamed(name).filter((symbol) => !isLocal(this.graph, symbol));
    const exporters = declared.filter(({ exported, parent }) => exported && parent < 0).map(({ file }) => file);
    if (exporters.length === 1 && exporters[0] === path)
      return (other) => other === path || !declared.some(({ file, parent }) => file === other && parent < 0);
    const importers = new Set(this.graph.fileLinks(path, 'incoming').map(({ file }) => file));
    return (other) => other === path || importers.has(other);
  }

  private usersOfPrefix(key: string): MessageUser[] {
    const prefix = /^\S+[._](?=[^\s._]+$)/.exec(key.slice(0, 200))?.[0];
    if (prefix === undefined) return [];
    return this.filesWith(prefix).flatMap((file) =>
      this.usersAt(file, usesOfPrefix(file.text, prefix), 'prefix', prefix),
    );
  }

  /** Returns the source files that have all the terms of a text, and all templates. */
  private filesWith(text: string): UsingFile[] {
    const terms = [...new Set(termsOf(text.replace(/%\(\w+\)\w/g, ' ')))].slice(0, MOST_TERMS);
    const counts = new Map<FileRecord, number>();
    for (const term of terms) this.code.visit(term, ({ record }) => counts.set(record, (counts.get(record) ?? 0) + 1));
    const templates = new Map(this.documents.templates().map((each) => [each.record.path, each]));
    const sources = [...this.code.byPath.values()]
      .map(({ record }) => record)
      .filter((record) => (counts.get(record) ?? 0) === terms.length)
      .filter(
        ({ path, sourceKind }) => !templates.has(path) && !this.documents.replaces(path) && sourceKind !== 'generated',
      )
      .sort((a, b) => compareText(a.path, b.path))
      .slice(0, MOST_FILES);
    return [...sources.map((record) => ({ record, text: this.textOf(record.path) })), ...templates.values()];
  }

  private usersAt(
    { record, text }: UsingFile,
    offsets: readonly number[],
    by: MessageUser['by'],
    written = '',
  ): MessageUser[] {
    if (offsets.length === 0) return [];
    const lines = new Lines(text);
    const symbols = this.graph.symbolsIn(record.path);
    const users = offsets.slice(0, MOST_USES_PER_FILE).map((offset): MessageUser => {
      const line = lines.at(offset);
      const around = symbols.filter(({ lineStart, lineEnd }) => lineStart <= line && line <= lineEnd);
      const lineText = text
        .slice(lines.startOf(line), lines.startOf(line + 1))
        .replace(/^\uFEFF/, '')
        .trimEnd();
      return { file: record, symbol: around.at(-1), offset, line, lineText, by, written };
    });
    return users.filter((user, at) => users.findIndex(({ symbol }) => symbol === user.symbol) === at);
  }
}

function isInImport(text: string, offset: number): boolean {
  return /^\s*(import|from|using)\b/.test(text.slice(text.lastIndexOf('\n', offset) + 1, offset));
}
