// Reads the code in MDX: its imports and exports, its tags and its expressions. The rest is prose.
//
// A tag makes no scope, so the tags are read one by one, and not as a tree. See "MDX syntax" in the docs of MDX.
import type { Region } from '../../../syntax/regions';
import type { Span } from '../../../syntax/symbols';
import { endOfBraces } from '../../markup/braces';
import { VERBATIM } from '../../markup/markdown';
import { parseTagAt, type HtmlElement, type HtmlOptions } from '../../markup/parse';
import { BracedAttributes, componentFinder } from '../markup/braced-attributes';
import type { MarkupElement, MarkupNode } from '../markup/model';
import type { RegionList } from '../markup/regions';

const TAG: HtmlOptions = { delimiters: 'braces', isJsxLike: true };
const TOKEN = new RegExp(
  [
    VERBATIM,
    // The id of a heading, and a directive such as `:::note{icon="star"}`, belong to plugins.
    /\{#|(?<![^\n])[ \t]{0,20}::.*/.source,
    // An import or an export cannot go on from a paragraph.
    /(?<statement>(?<![^\n\uFEFF])(?:import|export)(?=[ {*]))(?<=(?:^|(?:^|\n|>|(?:^|\n)#.{0,200})[ \t\r]{0,200}\n|\uFEFF)\w{6})/
      .source,
    /<\/(?<closing>[\p{L}_$][\p{ID_Continue}$.]{0,200})/u.source,
    /(?<opening>\{|<(?=[\p{L}_$][\p{ID_Continue}$.:-]{0,200}(?:[\s>]|\/>)))/u.source,
  ].join('|'),
  'gu',
);
/** A block of statements ends at a blank line outside all brackets. */
const IN_STATEMENTS = /[{`([\])]|'[^'\n]{0,500}'|"[^"\n]{0,500}"|\/\/.*|\n[ \t\r]*(?=\n)|$/g;
/** The attributes by which Astro hydrates a component, and the ones that React keeps for itself. */
const DIRECTIVE = /^(client|server|set|transition):|^(slot|key|ref)$/;

export class MdxReader {
  readonly statements: (Region | undefined)[] = [];
  readonly markup: MarkupNode[] = [];
  /** The expressions in prose. Plugins give braces other meanings, so one that does not parse is no error. */
  readonly expressions: Region[] = [];
  readonly errors: Span[] = [];
  private readonly attributes: BracedAttributes;
  private readonly unclosed = new Map<string, MarkupElement[]>();

  /** The text of `regions` must be without its code blocks. */
  constructor(private readonly regions: RegionList) {
    this.attributes = new BracedAttributes(regions);
    const token = new RegExp(TOKEN);
    for (let found = token.exec(regions.text); found; found = token.exec(regions.text)) {
      const { statement, closing, opening } = found.groups!;
      const element = closing === undefined ? undefined : this.unclosed.get(closing)?.pop();
      if (element) element.closingName = { text: closing!, start: found.index + '</'.length };
      if (statement) token.lastIndex = this.readStatements(found.index);
      if (opening) token.lastIndex = this.readTag(found.index);
    }
  }

  private readStatements(start: number): number {
    const { text } = this.regions;
    let [end, depth] = [start, 0];
    while (end < text.length) {
      IN_STATEMENTS.lastIndex = end;
      const { 0: token, index } = IN_STATEMENTS.exec(text)!;
      end = token === '{' || token === '`' ? (endOfBraces(text, index) ?? text.length) : index + token.length;
      depth += token === '(' || token === '[' ? 1 : token === ')' || token === ']' ? -1 : 0;
      if (token.startsWith('\n') && depth <= 0) break;
    }
    this.statements.push(this.regions.add('script', { start, end }));
    return end;
  }

  /** Reads a start tag or an expression, and returns where that ends. */
  private readTag(start: number): number {
    const {
      nodes: [node],
      errors,
      end,
    } = parseTagAt(this.regions.text, TAG, start);
    for (const error of errors) this.errors.push(error);
    if (node?.kind === 'code') {
      const region = this.regions.add('expression', node);
      if (region) this.expressions.push(Object.assign(region, { isTentative: true }));
      this.markup.push({ kind: 'code', region });
    }
    if (node?.kind === 'element') this.readElement(node, this.regions.text[end - 2] === '/');
    return end;
  }

  private readElement({ name, attributes }: HtmlElement, isClosed: boolean): void {
    const element: MarkupElement = {
      kind: 'element',
      name,
      findComponent: componentFinder(name),
      attributes: attributes.map((each) => this.attributes.readExcept(DIRECTIVE, each)),
      children: [],
    };
    this.markup.push(element);
    if (isClosed || !element.findComponent) return;
    if (!this.unclosed.has(name.text)) this.unclosed.set(name.text, []);
    this.unclosed.get(name.text)!.push(element);
  }
}
