// Tells whether a query quotes a text that a user is shown. Both are compared word by word, with their stop words, and
// without case, punctuation or markup.

/** `{name}`, `{{ name }}`, `${name}`, `%{name}`, `%(name)s`, `%1$s`, `:name` and `$NAME$`. */
const PLACEHOLDER = /[$%#]?\{\{?[^{}]{0,80}\}\}?|%(?:\(\w+\)|\[\d\]|\d\$)?[.\d]{0,4}[sdfvq@]|(?<!\S):[a-z_]+|\$\w+\$/g;
const MARKUP = /<\/?\w[^<>]{0,200}>|&#?\w{1,8};/g;
/** In scripts without spaces, each character counts as a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}\p{M}])+/gu;
/** The start of a branch of an ICU message, such as `one {`. Each branch is a text of its own. */
const ICU_BRANCH =
  /(?:\{\w+, ?(?:plural|select\w*),)?\s?(?:=\d+|zero|one|two|few|many|other) ?\{((?:[^{}]|\{\w+\}){0,200})\}/g;
/** The value of a placeholder is taken to have at most this many words, and this many characters. */
const WORDS_PER_PLACEHOLDER = 4;
const LONGEST_VALUE = 60;
/** Fewer words than this are part of a longer text by chance. */
const SHORTEST_PART = 3;

export interface Quote {
  /** The query is the `whole` text, or a `part` of it, or has the text `within` it. */
  extent: 'whole' | 'part' | 'within';
  /** How many words are quoted. */
  words: number;
  /** The query is the text to the letter, and has a capital or is in a script without case. */
  isVerbatim: boolean;
}

/** Returns the words of a text in lower case, each between spaces. */
export function plainWords(text: string): string {
  return ` ${(text.normalize().toLowerCase().match(WORD) ?? []).join(' ')} `;
}

export class QuoteFinder {
  readonly plain: string;
  readonly words: string[];

  constructor(private readonly query: string) {
    this.plain = plainWords(withoutMarkup(query).replace(PLACEHOLDER, ' '));
    this.words = this.plain.trim().split(' ');
  }

  /** Returns the best quotation of any of the texts: a whole one before others, and then the longest. */
  quoteOf(texts: readonly string[]): Quote | undefined {
    const worth = ({ extent, words }: Quote): number => (extent === 'whole' ? Infinity : words);
    return texts
      .flatMap(formsOf)
      .flatMap((text) => this.quoteOfOne(text) ?? [])
      .reduce<Quote | undefined>((best, each) => (best && worth(best) >= worth(each) ? best : each), undefined);
  }

  private quoteOfOne(text: string): Quote | undefined {
    const pieces = withoutMarkup(text).split(PLACEHOLDER).map(plainWords);
    const literal = pieces.filter((piece) => piece.trim() !== '');
    const joined = literal.join('').replaceAll('  ', ' ');
    const words = joined.split(' ').length - 2;
    if (words <= 0) return undefined;
    const isVerbatim = text.trim() === this.query && /[\p{Lu}\p{Lo}]/u.test(text);
    if (this.hasInOrder(literal)) {
      // A short text with long values would fit too many queries.
      const filled = Math.min((pieces.length - 1) * Math.min(WORDS_PER_PLACEHOLDER, words), Math.max(2, words - 1));
      const isWhole = this.words.length - words <= filled;
      if (isWhole || words >= SHORTEST_PART) return { extent: isWhole ? 'whole' : 'within', words, isVerbatim };
    }
    const isPart = this.words.length >= SHORTEST_PART && joined.includes(this.plain);
    return isPart ? { extent: 'part', words: this.words.length, isVerbatim } : undefined;
  }

  private hasInOrder(pieces: readonly string[]): boolean {
    let from = 0;
    return pieces.every((piece) => {
      const at = this.plain.indexOf(piece, from);
      if (from > 0 && at - from > LONGEST_VALUE) return false;
      // Two pieces may share the space between them.
      from = at + piece.length - 1;
      return at >= 0;
    });
  }
}

function withoutMarkup(text: string): string {
  return text.replace(MARKUP, ' ');
}

/** The texts that one message may show: each plural form of vue-i18n, Laravel or ICU. */
function formsOf(text: string): string[] {
  const branches = /, ?(plural|select)/.test(text) ? [...text.matchAll(ICU_BRANCH)] : [];
  const [first, last] = [branches[0], branches.at(-1)];
  if (!first || !last) return text.includes('|') ? [text, ...text.split('|')] : [text];
  const [before, after] = [text.slice(0, first.index), text.slice(last.index + last[0].length).replace(/^\s*\}/, '')];
  return branches.slice(0, 6).map(([, branch]) => before + branch!.replace('#', '{}') + after);
}
