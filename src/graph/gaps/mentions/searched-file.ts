// Holds the text of one file during a mention search, and answers the questions that the rules ask about a word in it.
// Each answer is computed on first use, and cached.
import { countLeading } from '../../../base/sorted';
import { type Platform } from '../../../languages/platform';
import { platformOf } from '../../../languages/platforms';
import { isHtml, languageOf } from '../../../languages/registry';
import { templateCodeOf, type TemplateCode } from '../../../languages/template-code';
import { textFormatOf, type TextFormat } from '../../../languages/text-formats';
import { Lines } from '../../../syntax/lines';
import type { Span } from '../../../syntax/symbols';
import { SOFT_BREAK } from '../../../workspace/notebooks/script';
import type { Graph } from '../../graph';
import { isComponentTemplate } from '../../queries/component-templates';
import { namingStringsIn, type NamingString } from './naming-strings';
import { qualifierAt } from './qualifiers';
import { searchableText } from './word-index';
import { offsetsOfWord } from './words';

/** One occurrence of a name, with as much of its line as the rules look at. */
export interface SearchedWord {
  text: string;
  offset: number;
  before: string;
  after: string;
}

/** How many characters of a word's line are looked at on each side. */
const CONTEXT = 200;
/**
 * Matches the text before a word in a comment. A quote may come first, since a notebook stores each line as a string.
 */
const COMMENT_BEFORE = /^[\s"]*(#(?![!{[])|\/\/|\/\*|\* |-- |; |<!--)|\s(#|\/\/) /;
const IMPORT_BEFORE = /\b(import [\w.]*|(from |import[ (]|require\()\\?["'][\w./@~-]*)$/;
/** SQL has `from` too, but no `import` after it. */
const FROM_IMPORT = /\bfrom [\w.]+ import\b/;

export class SearchedFile {
  readonly text: string;
  readonly lines: Lines;
  readonly format: TextFormat | 'parsed';
  readonly platform: Platform | undefined;
  private readonly isResolved: boolean;
  private templateCode?: TemplateCode;
  private strings?: NamingString[];
  private resolvedOffsets?: Set<number>;
  private siteOffsets?: Set<number>;
  private readonly occurrences = new Map<string, SearchedWord[]>();

  constructor(
    readonly graph: Graph,
    readonly path: string,
  ) {
    this.text = searchableText(graph, path) ?? '';
    this.lines = new Lines(this.text);
    const record = graph.file(path);
    this.format = languageOf(record)?.syntax && !isHtml(record) ? 'parsed' : textFormatOf(path, this.text);
    this.isResolved = isComponentTemplate(graph, path);
    this.platform = isHtml(record) ? undefined : platformOf(path, this.text);
  }

  /**
   * The occurrences of a name that could refer to code: not in a comment, and in a parsed file only in a naming string.
   */
  wordsNamed(name: string): SearchedWord[] {
    let words = this.occurrences.get(name);
    if (!words) {
      words = (this.isResolved ? [] : offsetsOfWord(this.text, name)).map((offset) => this.wordAt(offset, name));
      this.occurrences.set(name, (words = words.filter((word) => this.canNameCode(word))));
    }
    return words;
  }

  hasWord(name: string): boolean {
    return this.wordsNamed(name).length > 0;
  }

  /** Whether an import statement, in any language, names a module of this name. */
  imports(module: string): boolean {
    return this.wordsNamed(module).some(
      ({ before, after }) =>
        IMPORT_BEFORE.test(before) || (/\bfrom [\w.]*$/.test(before) && FROM_IMPORT.test(before + module + after)),
    );
  }

  qualifierOf({ offset }: SearchedWord): string[] {
    return qualifierAt(this.text, offset);
  }

  isIn(part: keyof TemplateCode, { offset }: SearchedWord): boolean {
    return spanAt((this.templateCode ??= templateCodeOf(this.path, this.text))[part], offset) !== undefined;
  }

  stringAround({ offset }: SearchedWord): NamingString | undefined {
    return spanAt((this.strings ??= namingStringsIn(this.graph, this.path)), offset);
  }

  private canNameCode(word: SearchedWord): boolean {
    // A part of a hyphenated word, such as `cart` in `cart-item`, is no name.
    if (this.format === 'content' || /\p{L}-$/u.test(word.before) || /^-\p{L}/u.test(word.after)) return false;
    if (isHtml(this.graph.file(this.path)) && this.hasSiteAt(word.offset)) return false;
    if (this.format === 'template') return !this.isIn('scripts', word) || !COMMENT_BEFORE.test(word.before);
    if (this.format !== 'parsed') return !COMMENT_BEFORE.test(word.before);
    // Strings in generated code do not count. A migration, for example, keeps the names from when it was written.
    const string = this.graph.file(this.path)?.sourceKind === 'generated' ? undefined : this.stringAround(word);
    if (!string) return false;
    // What the graph has resolved in a string, such as an import or a type, is a reference already.
    const resolved = (this.resolvedOffsets ??= new Set(this.graph.referencesIn(this.path).map(({ offset }) => offset)));
    // A reference may start at the word, at the string's opening quote, or just after that quote.
    return ![word.offset, string.start, string.start + 1].some((offset) => resolved.has(offset));
  }

  /** Whether the graph has the word already, as a reference or as an unknown site. */
  private hasSiteAt(offset: number): boolean {
    const { graph, path } = this;
    this.siteOffsets ??= new Set([...graph.referencesIn(path), ...graph.unknownsIn(path)].map((each) => each.offset));
    return this.siteOffsets.has(offset);
  }

  private wordAt(offset: number, name: string): SearchedWord {
    const { text, lines } = this;
    const end = offset + name.length;
    const line = text.slice(Math.max(lines.startOf(lines.at(offset)), offset - CONTEXT), offset);
    const before = line.slice(line.lastIndexOf(SOFT_BREAK) + 1);
    return { text: name, offset, before, after: /^.*/.exec(text.slice(end, end + CONTEXT))![0] };
  }
}

export function isAfterDot({ before }: SearchedWord): boolean {
  return /(?<!\.\.)(\.|->)$/.test(before);
}

export function isCalled({ after }: SearchedWord): boolean {
  return /^\s*\(/.test(after);
}

/** The last of the sorted spans that starts at or before the offset, if it holds the offset. */
export function spanAt<Part extends Span>(spans: readonly Part[], offset: number): Part | undefined {
  const span = spans[countLeading(spans.length, (index) => spans[index]!.start <= offset) - 1];
  return span && offset < span.end ? span : undefined;
}
