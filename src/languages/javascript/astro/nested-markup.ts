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

const OPENING = '()=>{';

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
    const nodes = array.children.toReversed();
    for (const region of regions) this.items.set(region, takeNodesIn(region, nodes));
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
    return arrayOf(regions, { start, end }, this.text);
  }
}

/** The array for a span of markup. Statements become the body of a function, which begins wherever there is room. */
function arrayOf(regions: readonly Region[], { start, end }: Span, text: string): string {
  const characters = blank(text.slice(start, end)).split('');
  const write = (offset: number, code: string): void => {
    for (let at = 0; at < code.length; at++) characters[offset - start + at] = code[at]!;
  };
  let isInFunction = false;
  for (const [index, region] of [...regions.entries()].reverse()) {
    const isStatement = region.before === '';
    if (isStatement) write(region.start, region.text + (isInFunction ? ';' : '},'));
    else if (isInFunction) write(region.start - 1, `(${region.text});`);
    else write(region.start, `${region.text},`);
    const opening = region.start - OPENING.length - 1;
    const hasRoom = opening > (regions[index - 1]?.end ?? start - 1) + 1;
    if ((isInFunction || isStatement) && hasRoom) write(opening, OPENING);
    isInFunction = (isInFunction || isStatement) && !hasRoom;
  }
  return `[${characters.slice(1, end - start - 1).join('')}]`;
}

/** Takes the outermost nodes in a region off a stack, which has the first node of the text on top. */
function takeNodesIn({ start, end }: Span, stack: SyntaxNode[]): SyntaxNode[] {
  const taken: SyntaxNode[] = [];
  while (stack.length > 0 && stack.at(-1)!.start < end) {
    const node = stack.pop()!;
    // A last statement may end with the semicolon that was put after the region.
    const isWithin = node.start >= start && node.end <= end + 1;
    if (isWithin) taken.push(node);
    else for (const child of node.children.toReversed()) stack.push(child);
  }
  return taken;
}
