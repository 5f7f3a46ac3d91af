// Parses markup that is written like HTML into elements, attributes and the code between braces.
//
// It follows HTML's tokenizer (HTML Standard, "Tokenization") as far as components need: names keep their case, any tag
// may close itself, and an end tag that matches nothing is ignored. It reads no code, and only finds where that lies.
import type { Word } from '../../syntax/facts-builder';
import type { Span } from '../../syntax/symbols';
import { endOfBraces } from './braces';
import { endsWhereNextBegins, isVoidElement } from './elements';

export type HtmlNode = HtmlElement | HtmlBlock | HtmlPiece;

/** Plain text, or the code between delimiters, without those. */
export interface HtmlPiece extends Span {
  kind: 'text' | 'code';
  /** The markup inside the code, if the option `isJsxLike` is set. Each has one element, or none for a comment. */
  nested?: HtmlFragment[];
}

export interface HtmlElement extends Span {
  kind: 'element';
  name: Word;
  /** The name in the end tag, if there is one. */
  closingName?: Word;
  attributes: HtmlAttribute[];
  /** An element of raw text, such as a script, has one child. */
  children: HtmlNode[];
}

/** One branch of a block, such as `{#if a}…` or `{:else}…`. The branches of a block are siblings. */
export interface HtmlBlock {
  kind: 'block';
  /** The code between the braces. */
  head: Span;
  children: HtmlNode[];
}

export interface HtmlAttribute {
  /** It is empty for code that stands alone, as in `{...rest}`. */
  name: Word;
  /** The pieces between the quotes. Undefined if it has no `=`. */
  value: HtmlPiece[] | undefined;
}

export interface HtmlOptions {
  /** Code lies between `{` and `}` in text and in tags, or between `{{` and `}}` in text alone. */
  delimiters?: 'braces' | 'mustaches';
  /** Tells the code that opens a block, begins its next branch, or closes it. */
  blockRoleOf?(code: string): 'open' | 'branch' | 'close' | undefined;
  /** Takes the place of `delimiters` where code in text has several forms. */
  textSyntax?: TextSyntax;
  /** Whether an element holds text up to its end tag, as `script` and `style` always do. */
  isRawText?(element: HtmlElement, depth: number): boolean;
  /**
   * As in Astro and MDX, code may hold markup, `<>` is a tag, a template literal is a value, and braces between quotes are
   * text.
   */
  isJsxLike?: boolean;
}

export interface TextSyntax {
  /** The source of a pattern for the character with which code may begin. */
  opening: string;
  /** Reads from such a character. The code, or the head of the block that is opened, includes its delimiters. */
  read(text: string, start: number): { role: 'code' | 'open' | 'close' | 'text' | 'error'; end: number };
}

export interface HtmlDocument {
  nodes: HtmlNode[];
  /** What could not be read, such as all that follows a brace which is never closed. */
  errors: Span[];
}

export interface HtmlFragment extends HtmlDocument, Span {}

/** Deeper nodes become siblings, so that a walk cannot overflow the stack. That counts as an error. */
const MAX_DEPTH = 200;

const TAG_NAME = /[^\s/>]*/y;
const ATTRIBUTE_NAME = /[^\s/>][^\s/>=]*/y;
const SEPARATORS = /(?:\s|\/(?!>))*/y;
const EQUALS = /\s*=\s*/y;

export function parseHtml(text: string, options: HtmlOptions = {}, start = 0): HtmlDocument {
  return new HtmlParser(text, options, start).parse();
}

/** Reads one start tag or one piece of code, and nothing after it. */
export function parseTagAt(text: string, options: HtmlOptions, start: number): HtmlFragment {
  return new HtmlParser(text, options, start).parseFirst(false);
}

/** An attribute's whole value, from its first piece to its last. Undefined if it has none, or an empty one. */
export function valueSpanOf({ value }: HtmlAttribute): Span | undefined {
  return value?.[0] && { start: value[0].start, end: value.at(-1)!.end };
}

export function attributeNamed({ attributes }: HtmlElement, name: string): HtmlAttribute | undefined {
  return attributes.find((each) => each.name.text === name);
}

/** The text of an attribute's value: empty if it has none, and undefined if the element has no such attribute. */
export function attributeText(text: string, element: HtmlElement, name: string): string | undefined {
  const attribute = attributeNamed(element, name);
  const span = attribute && valueSpanOf(attribute);
  return span ? text.slice(span.start, span.end) : attribute && '';
}

class HtmlParser {
  private readonly document: HtmlDocument = { nodes: [], errors: [] };
  /** The elements and blocks that have not been closed, outermost first. */
  private readonly open: (HtmlElement | HtmlBlock)[] = [];
  private isDone = (): boolean => false;
  private hasContent = true;

  constructor(
    private readonly text: string,
    private readonly options: HtmlOptions,
    private at: number,
    /** How many elements and pieces of code are around the text that it reads. */
    private readonly depth = 0,
  ) {}

  /** Reads the node that begins here, with all that is in it if `hasContent`. */
  parseFirst(hasContent: boolean): HtmlFragment {
    const start = this.at;
    this.hasContent = hasContent;
    this.isDone = () => this.at > start && (!hasContent || this.open.length === 0);
    return { ...this.parse(), start, end: this.at };
  }

  parse(): HtmlDocument {
    const { delimiters, textSyntax } = this.options;
    const braces = delimiters === 'braces' ? '|\\{' : delimiters === 'mustaches' ? '|\\{\\{' : '';
    const opening = textSyntax ? `|${textSyntax.opening}` : braces;
    const token = new RegExp(`<!--|<[!?]|</?(?=[\\p{L}${this.options.isJsxLike ? '>' : ''}])${opening}|$`, 'gu');
    while (this.at < this.text.length && !this.isDone()) {
      const { index, 0: found } = this.search(token);
      if (index > this.at) this.add({ kind: 'text', start: this.at, end: index });
      this.at = index + found.length;
      this.readToken(found, index);
    }
    this.closeDownTo(0, this.text.length);
    return this.document;
  }

  private readToken(token: string, start: number): void {
    if (token === '<') this.readElement(start);
    else if (token === '</') this.readEndTag(start);
    else if (token === '<!--') this.skipPast(/-->|$/g);
    else if (token.startsWith('<')) this.skipPast(/>|$/g);
    else if (token && this.options.textSyntax) this.readByTextSyntax(this.options.textSyntax, start);
    else if (token === '{{') this.readMustaches();
    else if (token === '{') this.readBraces(start);
  }

  private readElement(start: number): void {
    const name = this.readWord(TAG_NAME);
    const element: HtmlElement = { kind: 'element', start, end: start, name, attributes: [], children: [] };
    for (this.readWord(SEPARATORS); !this.isAtEndOfTag(); this.readWord(SEPARATORS))
      element.attributes.push(this.readAttribute());
    const isSelfClosing = this.text[this.at] === '/';
    element.end = this.skipPast(/>|$/g);
    const parent = this.open.at(-1);
    if (parent?.kind === 'element' && endsWhereNextBegins(parent.name.text, name.text))
      this.closeDownTo(this.open.length - 1, start);
    if (isSelfClosing || isVoidElement(name.text) || !this.hasContent) return this.add(element);
    const isRawText = /^(script|style)$/.test(name.text) || this.options.isRawText?.(element, this.open.length);
    this.enter(element);
    if (!isRawText) return;
    const end = this.search(new RegExp(`</${name.text.replace(/\W/g, '\\$&')}(?=[\\s/>])|$`, 'gi')).index;
    element.children.push({ kind: 'text', start: this.at, end });
    this.at = end;
  }

  private isAtEndOfTag(): boolean {
    return this.at >= this.text.length || this.text[this.at] === '>' || this.text[this.at] === '/';
  }

  private readAttribute(): HtmlAttribute {
    if (this.options.delimiters === 'braces' && this.text[this.at] === '{')
      return { name: { text: '', start: this.at }, value: [this.readCode(this.at)] };
    const name = this.readWord(ATTRIBUTE_NAME);
    return { name, value: this.readWord(EQUALS).text ? this.readValue() : undefined };
  }

  private readValue(): HtmlPiece[] {
    const quote = /["']/.exec(this.text.charAt(this.at))?.[0] ?? '';
    const { delimiters, isJsxLike } = this.options;
    if (isJsxLike && this.text[this.at] === '`') return [this.readTemplateLiteral(this.at)];
    const brace = delimiters === 'braces' && !(isJsxLike && quote) ? '|\\{' : '';
    const stop = new RegExp(`${quote || '[\\s>]|/>'}${brace}|$`, 'g');
    const pieces: HtmlPiece[] = [];
    for (this.at += quote.length; ;) {
      const { index, 0: found } = this.search(stop);
      if (index > this.at) pieces.push({ kind: 'text', start: this.at, end: index });
      if (found !== '{') {
        if (quote && !found) this.document.errors.push({ start: this.at, end: index });
        this.at = index + (quote && found).length;
        return pieces;
      }
      pieces.push(this.readCode(index));
    }
  }

  private readEndTag(start: number): void {
    const name = this.readWord(TAG_NAME);
    const end = this.skipPast(/>|$/g);
    const isMatch = (each: HtmlNode): each is HtmlElement =>
      each.kind === 'element' && each.name.text.toLowerCase() === name.text.toLowerCase();
    const [element, depth] = [this.open.findLast(isMatch), this.open.findLastIndex(isMatch)];
    if (!element) return;
    this.closeDownTo(depth, start);
    element.closingName = name;
    element.end = end;
  }

  private readByTextSyntax(syntax: TextSyntax, start: number): void {
    const { role, end } = syntax.read(this.text, start);
    this.at = end;
    if (role === 'open') this.enter({ kind: 'block', head: { start, end }, children: [] });
    else if (role === 'error') this.document.errors.push({ start, end });
    else if (role !== 'close') this.add({ kind: role, start, end });
    const depth = role === 'close' ? this.open.findLastIndex(({ kind }) => kind === 'block') : -1;
    if (depth >= 0) this.closeDownTo(depth, start);
  }

  private readMustaches(): void {
    const { index, 0: found } = this.search(/\}\}|$/g);
    if (found) this.add({ kind: 'code', start: this.at, end: index });
    else this.document.errors.push({ start: this.at - 2, end: index });
    this.at = index + found.length;
  }

  private readBraces(start: number): void {
    const code = this.readCode(start);
    const role = this.options.blockRoleOf?.(this.text.slice(code.start, code.end));
    if (!role) return this.add(code);
    const depth = role === 'open' ? this.open.length : this.open.findLastIndex(({ kind }) => kind === 'block');
    if (depth < 0) this.document.errors.push(code);
    else this.closeDownTo(depth, start);
    if (role !== 'close') this.enter({ kind: 'block', head: code, children: [] });
  }

  /** Reads from an opening brace to the one that closes it. If none does, the rest of the text is an error. */
  private readCode(brace: number): HtmlPiece {
    const nested: HtmlFragment[] = [];
    const readMarkup = (start: number): number => {
      const depth = this.depth + this.open.length + 1;
      if (depth >= MAX_DEPTH) return this.text.length;
      const fragment = new HtmlParser(this.text, this.options, start, depth).parseFirst(true);
      for (const error of fragment.errors) this.document.errors.push(error);
      nested.push(fragment);
      return fragment.end;
    };
    const end = endOfBraces(this.text, brace, this.options.isJsxLike ? readMarkup : undefined);
    if (end === undefined) this.document.errors.push({ start: brace, end: this.text.length });
    this.at = end ?? this.text.length;
    if (end === undefined) return { kind: 'code', start: brace + 1, end: brace + 1 };
    return { kind: 'code', start: brace + 1, end: end - 1, ...(nested.length > 0 && { nested }) };
  }

  /** The backticks are part of the code. */
  private readTemplateLiteral(start: number): HtmlPiece {
    this.at = endOfBraces(this.text, start) ?? this.text.length;
    return { kind: 'code', start, end: this.at };
  }

  private add(node: HtmlNode): void {
    (this.open.at(-1)?.children ?? this.document.nodes).push(node);
  }

  private enter(node: HtmlElement | HtmlBlock): void {
    this.add(node);
    if (this.depth + this.open.length < MAX_DEPTH) this.open.push(node);
    else this.document.errors.push({ start: this.at, end: this.at });
  }

  private closeDownTo(depth: number, end: number): void {
    for (const node of this.open.splice(depth)) if (node.kind === 'element') node.end = end;
  }

  /** The pattern must be global, and must also match at the end of the text. */
  private search(pattern: RegExp): RegExpExecArray {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text)!;
  }

  private skipPast(pattern: RegExp): number {
    const { index, 0: found } = this.search(pattern);
    return (this.at = index + found.length);
  }

  /** The pattern must be sticky. */
  private readWord(pattern: RegExp): Word {
    const start = (pattern.lastIndex = this.at);
    const text = pattern.exec(this.text)?.[0] ?? '';
    this.at += text.length;
    return { text, start };
  }
}
