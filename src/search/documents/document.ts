// One document as search keeps it in memory: its text, its passages, and for each term the passages that have it.
import type { FileRecord } from '../../graph/model';
import { Lines } from '../../syntax/lines';
import { termsOf } from '../words';
import type { DocumentFormat } from './formats';
import type { LocaleFile } from './locales';
import { plainWords } from './quotes';
import { isOwnKey, type DocumentPassage } from './readers/passage';

/** Only this many characters of a passage are indexed. */
const LONGEST_PASSAGE = 20_000;

export class SearchDocument {
  readonly passages: DocumentPassage[];
  /** The terms of the file's path and of its format's name, which all its passages share. */
  readonly sharedTerms: Set<string>;
  private postings?: Map<string, number[]>;
  private lineStarts?: Lines;

  /** `record` describes the file as the graph would, though most documents are not in the graph. */
  constructor(
    readonly record: FileRecord,
    readonly format: DocumentFormat,
    readonly text: string,
    readonly localeFile: LocaleFile | undefined,
  ) {
    this.passages = format.read(text);
    this.sharedTerms = new Set(termsOf(`${record.path} ${format.words}`));
  }

  get lines(): Lines {
    return (this.lineStarts ??= new Lines(this.text));
  }

  /** Returns the indexes of the passages that have a term. A text made of stop words is its own term. */
  passagesWith(term: string): readonly number[] {
    return (this.postings ??= this.invert()).get(term) ?? [];
  }

  /** The text of a passage that is searched. Of a gettext file that is the source's text, and not its translation. */
  searchedText(passage: DocumentPassage): string {
    const { name, shown, start, end } = passage;
    return (isOwnKey(passage) ? name : (shown?.join('\n') ?? this.text.slice(start, end))).slice(0, LONGEST_PASSAGE);
  }

  private invert(): Map<string, number[]> {
    const postings = new Map<string, number[]>();
    for (const [at, passage] of this.passages.entries()) {
      const wordless = (passage.shown ?? []).filter((text) => text.length < 30 && termsOf(text).length === 0);
      const terms = termsOf(`${passage.name} ${this.searchedText(passage)}`).concat(wordless.map(plainWords));
      for (const term of terms) {
        const list = postings.get(term);
        if (!list) postings.set(term, [at]);
        else if (list.at(-1) !== at) list.push(at);
      }
    }
    return postings;
  }
}
