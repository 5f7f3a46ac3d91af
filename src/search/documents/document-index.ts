// Keeps the workspace's documents in step with the graph's list of files. They are read at the first search and live in
// memory only. So they cost the index nothing, no analysis meets them, and no setting's value reaches the cache folder.
//
// Of each bundle of messages only the source language is indexed. The translations are kept aside (translations.ts).
import { groupBy } from '../../base/collections';
import { compareText } from '../../base/compare-text';
import { withPlainLineEnds } from '../../base/line-ends';
import type { Graph } from '../../graph/graph';
import { LEFT_OUT, type FileRecord, type OtherFile } from '../../graph/model';
import { sourceKindOf } from '../../workspace/source-kind';
import { memoized } from '../words';
import { SearchDocument } from './document';
import { documentFormatOf, type DocumentFormat } from './formats';
import { isEnglish, localeFileOf, type LocaleFile } from './locales';
import { unescaped } from '../../syntax/settings/keyed-value';
import { withoutSecrets } from './secrets';

/** Documents are read until they have this many characters in all, which takes a few seconds. */
const MOST_CHARACTERS = 10_000_000;

/** A file of a known format, which is read when it is first needed. */
export class DocumentFile {
  readonly localeFile: LocaleFile | undefined;
  private parsed?: SearchDocument | null;
  private lowered?: string;

  constructor(
    private readonly graph: Graph,
    readonly path: string,
    readonly format: DocumentFormat,
    /** Changes whenever the content does. */
    readonly version: string,
  ) {
    this.localeFile = localeFileOf(path);
  }

  /** Undefined if the file cannot be read, or holds only data. */
  get document(): SearchDocument | undefined {
    if (this.parsed === undefined) this.parsed = this.parse();
    return this.parsed ?? undefined;
  }

  /** The text in lower case and without escapes, in which a word is found without parsing the file. */
  get folded(): string {
    return (this.lowered ??= unescaped(this.read() ?? '')
      .normalize()
      .toLowerCase());
  }

  private read(): string | undefined {
    const text = this.graph.textOf(this.path);
    return text === undefined || text.includes('\0') ? undefined : withPlainLineEnds(text.replace(/^\uFEFF/, ''));
  }

  private parse(): SearchDocument | null {
    const { path, format } = this;
    const text = this.read();
    if (text === undefined || text.length > format.longest || /PRIVATE KEY-----|^\$ANSIBLE_VAULT/.test(text))
      return null;
    const sourceKind = sourceKindOf(path, text);
    if (sourceKind === 'fixture' || (sourceKind === 'generated' && format.type === 'config')) return null;
    const language = this.graph.file(path)?.language ?? '';
    const record = { path, language, sourceKind, hash: '', stamp: '', lines: 0, syntaxErrors: 0 };
    const document = new SearchDocument(record, format, withoutSecrets(text, format.type), this.localeFile);
    return document.passages.length > 0 ? document : null;
  }
}

export class DocumentIndex {
  /** All but the translations. */
  documents: SearchDocument[] = [];
  /** The files of each bundle of messages, in all its languages. */
  bundles: DocumentFile[][] = [];
  /** How many files were left unread, because those before them had reached the limit. */
  unreadCount = 0;

  private files = new Map<string, DocumentFile>();
  /** The files of the graph whose passages here replace their units in the search of code. */
  private replaced = new Set<string>();
  private revision?: number;
  private readonly formatOf = memoized((path) => documentFormatOf(path) ?? null);

  constructor(private readonly graph: Graph) {}

  catchUp(): void {
    if (this.revision === this.graph.revision) return;
    this.revision = this.graph.revision;
    this.files = new Map(this.listFiles().map((file) => [file.path, file]));
    const files = [...this.files.values()];
    const localized = files.filter(({ localeFile }) => localeFile);
    const bundles = [...groupBy(localized, ({ localeFile }) => localeFile!.bundle).values()];
    this.readUpToLimit([...bundles.flatMap(sourcesAmong), ...files.filter(({ localeFile }) => !localeFile)]);
    const read = new Set(this.documents.map(({ record }) => record.path));
    this.bundles = bundles.filter((bundle) => bundle.some(({ path }) => read.has(path)));
    const schemas = files.filter(({ path, format }) => format.type === 'schema' && read.has(path));
    this.replaced = new Set([...this.bundles.flat(), ...schemas].map(({ path }) => path));
  }

  /** Whether a file is searched as a document alone, though the graph has it, as it has SQL and modules of messages. */
  replaces(path: string): boolean {
    return this.replaced.has(path);
  }

  templates(): SearchDocument[] {
    return this.documents.filter(({ format }) => format.type === 'markup');
  }

  private listFiles(): DocumentFile[] {
    const { graph } = this;
    const others = graph.otherFiles().filter(({ stamp }) => !stamp.startsWith(LEFT_OUT));
    return [...graph.files(), ...others]
      .flatMap((file: FileRecord | OtherFile) => {
        const format = this.formatOf(file.path);
        const version = 'hash' in file ? file.hash : file.stamp;
        const known = this.files.get(file.path);
        return !format ? [] : known?.version === version ? known : new DocumentFile(graph, file.path, format, version);
      })
      .sort((a, b) => compareText(a.path, b.path));
  }

  /** Tests and examples are read last, so the limit falls on them first. */
  private readUpToLimit(files: readonly DocumentFile[]): void {
    const byKind = groupBy(files, ({ path }) => (sourceKindOf(path, '') === 'production' ? 'first' : 'last'));
    [this.documents, this.unreadCount] = [[], 0];
    let characters = 0;
    for (const file of [...(byKind.get('first') ?? []), ...(byKind.get('last') ?? [])]) {
      if (characters > MOST_CHARACTERS) this.unreadCount++;
      else if (file.document) {
        this.documents.push(file.document);
        characters += file.document.text.length;
      }
    }
  }
}

/** The source of a bundle is its fallback and its English file, or else its first. */
function sourcesAmong(bundle: readonly DocumentFile[]): DocumentFile[] {
  const inLocale = (test: (locale: string) => boolean): DocumentFile | undefined =>
    bundle.find(({ localeFile }) => test(localeFile!.locale));
  const english = inLocale((locale) => locale === 'en') ?? inLocale((locale) => /^en.?us$/i.test(locale));
  const sources = [inLocale((locale) => locale === '') ?? [], english ?? inLocale(isEnglish) ?? []].flat();
  return sources.length > 0 ? sources : bundle.slice(0, 1);
}
