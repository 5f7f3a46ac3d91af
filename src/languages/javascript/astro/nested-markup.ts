// Lets the grammar parse an expression that holds markup, as `{items.map((item) => <li>{item.name}</li>)}` does.
//
// Such markup is HTML and not JSX: it may have several roots, void elements, comments and any name for an attribute. So
// the grammar is given an array in its place, whose items are the pieces of code in it, at their own offsets. When the
// walk meets that array it walks the markup instead, and so does that in the right scope.
import { OUTSIDE, type Expression } from '../../../syntax/expressions';
import type { NodesOfRegion, Region } from '../../../syntax/regions';
import type { Span } from '../../../syntax/symbols';
import type { SyntaxNode } from '../../../syntax/tree';
import { blank } from '../../blanking';
import type { HtmlFragment, HtmlNode, HtmlPiece } from '../../markup/parse';
import type { MarkupNode } from '../markup/model';
import { holdsNoCode, RegionList, type RegionForm } from '../markup/regions';
import { MarkupWalker } from '../markup/walk';
import type { JsWalk } from '../state';

/** Statements become the body of a function. It takes the place of the end of their tag, or of their attribute's name. */
const BEFORE_STATEMENTS = '()=>{';

export class NestedMarkup extends RegionList {
  /** The markup that each array stands for, with the regions in it, by the offset of the array. */
  private readonly arrays = new Map<number, { markup: MarkupNode[]; regions: Region[] }>();
  private readonly items = new Map<Region | undefined, readonly SyntaxNode[]>();

  constructor(
    text: string,
    private readonly read: (nodes: readonly HtmlNode[]) => MarkupNode[],
  ) {
    super(text);
  }

  override add(
    form: RegionForm,
    span: Span | HtmlPiece | undefined,
    rewrite?: (code: string) => string,
  ): Region | undefined {
    if (!span || !('nested' in span)) return super.add(form, span, rewrite);
    let code = '';
    for (const roots of this.adjacentAmong(span.nested ?? []))
      code += this.text.slice(span.start + code.length, roots.start) + this.arrayFor(roots);
    return super.add(form, span, (written) => code + written.slice(code.length));
  }

  /** Extends `nodesOf` to the regions inside markup, once the walk has reached that. */
  withNested(nodesOf: NodesOfRegion): NodesOfRegion {
    return (region) => [...(this.items.get(region) ?? nodesOf(region))];
  }

  /** Undefined for an array that is written as one. */
  visitArray(array: SyntaxNode, walk: JsWalk, nodesOf: NodesOfRegion): Expression | undefined {
    const { markup, regions = [] } = this.arrays.get(array.start) ?? {};
    if (!markup) return undefined;
    const items = array.children.toReversed();
    for (const region of regions) {
      const own: SyntaxNode[] = [];
      while (items.length > 0 && items.at(-1)!.start < region.end) own.push(items.pop()!);
      this.items.set(region, isExpression(region) ? own : own.flatMap((each) => each.field('body')?.children ?? []));
    }
    new MarkupWalker(walk, this.withNested(nodesOf)).visitAll(markup);
    return OUTSIDE;
  }

  /** Joins the roots that only white space separates. */
  private adjacentAmong(fragments: readonly HtmlFragment[]): (Span & { nodes: HtmlNode[] })[] {
    const joined: (Span & { nodes: HtmlNode[] })[] = [];
    for (const { start, end, nodes } of fragments) {
      const last = joined.at(-1);
      if (last && holdsNoCode(this.text.slice(last.end, start))) {
        last.end = end;
        last.nodes.push(...nodes);
      } else joined.push({ start, end, nodes: [...nodes] });
    }
    return joined;
  }

  private arrayFor({ start, end, nodes }: Span & { nodes: HtmlNode[] }): string {
    const first = this.all.length;
    const markup = this.read(nodes);
    const regions = this.all.splice(first).sort((a, b) => a.start - b.start);
    this.arrays.set(start, { markup, regions });
    let array = '[';
    for (const region of regions) {
      const [before, after] = isExpression(region) ? ['', ','] : [BEFORE_STATEMENTS, '},'];
      array +=
        blank(this.text.slice(start + array.length, region.start - before.length)) + before + region.text + after;
    }
    return `${(array + blank(this.text.slice(start + array.length, end))).slice(0, end - start - 1)}]`;
  }
}

function isExpression({ before }: Region): boolean {
  return before !== '';
}
