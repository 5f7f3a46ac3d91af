// Reads an MDX file, and a Markdown file that is a page with code in it.
//
// A page in MDX is no symbol. It is mostly named after what it describes, and would be taken for that.
import { BOTH_SPACES, OUTSIDE, make, member, named } from '../../../syntax/expressions';
import type { FactsBuilder, Word } from '../../../syntax/facts-builder';
import type { NodesOfRegion } from '../../../syntax/regions';
import { blank } from '../../blanking';
import type { PreparedRegions } from '../../language';
import { VERBATIM, withoutCodeBlocks } from '../../markup/markdown';
import { parseHtml, type HtmlElement, type HtmlNode } from '../../markup/parse';
import { extractMentions } from '../../plain-text';
import { walkerOf } from '../extract';
import { grammarNamed } from '../grammar';
import { RegionList } from '../markup/regions';
import { MarkupWalker } from '../markup/walk';
import { prepareVueBlocks } from '../vue/file';
import { dialectOf, layoutOf } from './dialects';
import { MdxReader } from './mdx';

/** Captures a script or a style, which stays as it is. VitePress shows a `v-pre` container without reading it. */
const BLOCK_OR_VERBATIM = new RegExp(
  `(?<![^\\n])(?:(<(?<tag>script|style)\\b[^]*?(?:</\\k<tag>>|$))|::: ?v-pre[^]*?(?:\\n:::|$))|${VERBATIM}`,
  'g',
);

export function prepareMdxFile(_: string, text: string): PreparedRegions {
  return prepareMdx(withoutCodeBlocks(text), layoutOf(text));
}

export function prepareMarkdownPage(path: string, text: string): PreparedRegions {
  const dialect = dialectOf(text);
  if (dialect === 'vue') return prepareVuePage(path, withoutCodeBlocks(text));
  return dialect === 'mdx' ? prepareMdxFile(path, text) : prepareMdx('', layoutOf(text));
}

function prepareMdx(text: string, layout: Word | undefined): PreparedRegions {
  const regions = new RegionList(text);
  const { statements, markup, expressions, errors } = new MdxReader(regions);

  function extract(facts: FactsBuilder, nodesOf: NodesOfRegion): void {
    const walk = walkerOf(facts, { isTypeScript: false, elidesImports: false });
    if (layout) {
      const module = facts.importSite(layout, named('module', layout.text)).of[0]!;
      facts.site('call', { text: '', start: layout.start }, member(module, 'default'));
    }
    for (const region of statements) walk.visitAll(nodesOf(region));
    facts.inScope('function', () => new MarkupWalker(walk, nodesOf).visitAll(markup));
    walk.finish();
    for (const region of expressions)
      if (nodesOf(region).length === 0) extractMentions(region.text, facts, region.start);
    // The compiler exports the content, and plugins add such things as the front matter.
    const { exports } = walk.state;
    if (!exports.declarations.has('default')) facts.declare('default', OUTSIDE, { flags: BOTH_SPACES }, exports);
    facts.module.of.push(make('open', OUTSIDE));
  }
  return {
    grammar: grammarNamed('javascript'),
    regions: regions.all,
    respellings: regions.respellings,
    errors,
    extract,
  };
}

/** All but the scripts and styles is the template of a component. That is named as `ButtonMd` is, for `button.md`. */
function prepareVuePage(path: string, markdown: string): PreparedRegions {
  const text = markdown.replace(BLOCK_OR_VERBATIM, (found, block?: string) => block ?? blank(found));
  const { nodes, errors } = parseHtml(text, { delimiters: 'mustaches' });
  const blocks = blocksAmong(nodes);
  const name = { text: 'template', start: 0 };
  const template: HtmlElement = { kind: 'element', start: 0, end: text.length, name, attributes: [], children: nodes };
  return prepareVueBlocks(`${path}.vue`, text, { nodes: [...blocks, template], errors });
}

/** A tag in prose that is never closed does not hide the blocks after it. */
function blocksAmong(nodes: readonly HtmlNode[]): HtmlNode[] {
  return nodes.flatMap((node) =>
    node.kind !== 'element' ? [] : /^(script|style)$/.test(node.name.text) ? node : blocksAmong(node.children),
  );
}
