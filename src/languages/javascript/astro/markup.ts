// Reads the markup of an Astro component: its tags, directives and expressions, and the scripts that it sends to the
// browser.
//
// See "Template expressions reference" and "Template directives reference" in Astro's docs.
import { OUTSIDE, UNKNOWN } from '../../../syntax/expressions';
import type { Word } from '../../../syntax/facts-builder';
import type { NodesOfRegion, Region } from '../../../syntax/regions';
import { Scope } from '../../../syntax/scopes';
import type { Span } from '../../../syntax/symbols';
import { attributeNamed, type HtmlAttribute, type HtmlElement, type HtmlNode } from '../../markup/parse';
import { extractMentions } from '../../plain-text';
import { PageScripts } from '../html/scripts';
import { BracedAttributes, componentFinder } from '../markup/braced-attributes';
import type { MarkupAttribute, MarkupElement, MarkupNode } from '../markup/model';
import { keyText, type JsWalk } from '../state';
import { NestedMarkup } from './nested-markup';
import type { AstroProps } from './props';

/** The attributes that Astro keeps for itself, and does not pass as props. */
const DIRECTIVE = /^(client|server|set|is|define|transition|class):|^slot$/;
/** The attributes whose text Alpine, htmx, Stimulus or a widget runs in the browser. */
const HOLDS_CODE = /^(x-|[@:]|hx-on|data-(action|bind|\w*-?callback)$)/;

export class AstroMarkupReader {
  readonly regions: NestedMarkup;
  private readonly attributes: BracedAttributes;
  private readonly scripts: PageScripts;
  /** The objects of `define:vars`, whose keys become variables of a script. */
  private readonly variables: Region[] = [];
  /** The code in the attributes of other libraries, whose words are mentions. */
  private readonly unread: Span[] = [];

  constructor(
    text: string,
    private readonly props: AstroProps,
  ) {
    this.regions = new NestedMarkup(text, (nodes) => this.readAll(nodes));
    this.attributes = new BracedAttributes(this.regions);
    this.scripts = new PageScripts(this.regions, { mayBeTemplate: false });
  }

  readAll(nodes: readonly HtmlNode[]): MarkupNode[] {
    return nodes.flatMap((node): MarkupNode | [] => {
      if (node.kind === 'element') return this.readElement(node);
      return node.kind === 'code' ? { kind: 'code', region: this.regions.add('expression', node) } : [];
    });
  }

  /** The browser's code sees nothing of the component's own script. Call this after the markup has been walked. */
  visitScripts(walk: JsWalk, nodesOf: NodesOfRegion, path: string): void {
    const { facts } = walk;
    const given = new Scope('module', undefined, facts.top.branch);
    for (const property of this.variables.flatMap(nodesOf).flatMap(({ children }) => children))
      facts.declare(keyText(property.field('key') ?? property), UNKNOWN, {}, given);
    const topScope = new Scope('module', given, facts.top.branch);
    facts.within({ scope: topScope }, () =>
      walk.withState({ topScope }, () => this.scripts.visit(walk, nodesOf, path)),
    );
    for (const span of [...this.unread, ...this.scripts.minified])
      extractMentions(this.regions.textOf(span), facts, span.start);
    // The handlers and scripts of other components on the same page can name what an inline script declares.
    for (const { binding } of [...topScope.declarations.values()].flat()) {
      const symbol = facts.symbols.facts[binding.number];
      if (symbol) symbol.exported = true;
    }
  }

  private readElement(source: HtmlElement): MarkupElement {
    const { name, closingName } = source;
    const findComponent = this.componentFinder(name);
    const attributes = source.attributes.map((each) => this.readAttribute(each, name));
    if (!findComponent) this.scripts.readHandlers(source);
    if (name.text === 'script') this.readScript(source);
    return { kind: 'element', name, closingName, findComponent, attributes, children: this.readAll(source.children) };
  }

  /** Astro bundles a script that has no attribute but `src`, and wraps one that is given variables in a function. */
  private readScript(element: HtmlElement): void {
    const isBundled = element.attributes.every(({ name }) => name.text === 'src');
    this.scripts.readScript(element, isBundled ? 'bundled' : attributeNamed(element, 'define:vars') && 'scoped');
  }

  private readAttribute(source: HtmlAttribute, tag: Word): MarkupAttribute {
    const attribute = this.attributes.readExcept(DIRECTIVE, source);
    if (HOLDS_CODE.test(source.name.text) && source.value?.[0]?.kind === 'text') this.unread.push(source.value[0]);
    if (tag.text === 'script' && source.name.text === 'define:vars')
      this.variables.push(...attribute.value.filter((piece) => 'end' in piece));
    return attribute;
  }

  /** `Fragment` and `Astro.self` need no import. */
  private componentFinder(tag: Word): MarkupElement['findComponent'] {
    const find = componentFinder(tag);
    if (tag.text.startsWith('Astro.')) return () => ({ name: 'Astro', lookUp: this.props.global });
    if (tag.text !== 'Fragment') return find;
    return (walk) => (walk.facts.top.declarations.has(tag.text) ? find!(walk) : { name: tag.text, lookUp: OUTSIDE });
  }
}
