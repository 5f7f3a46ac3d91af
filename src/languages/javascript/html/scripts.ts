// Reads the code that a browser runs for a page: inline scripts, scripts that it loads, and handlers in attributes.
//
// See "The script element" and "Event handlers" in the HTML Standard.
import { make, named } from '../../../syntax/expressions';
import type { Word } from '../../../syntax/facts-builder';
import type { NodesOfRegion, Region } from '../../../syntax/regions';
import type { Span } from '../../../syntax/symbols';
import { valueSpanOf, type HtmlAttribute, type HtmlElement, type HtmlNode } from '../../markup/parse';
import { withCharactersDecoded, type RegionList } from '../markup/regions';
import type { JsWalk } from '../state';
import { listScriptsOfPage } from './globals';

/** Any other type marks data, such as JSON or a template. */
const CLASSIC_TYPE = /^((text|application)\/(x-)?(javascript|ecmascript|babel|jsx))?$/;
const HANDLER = /^on(?!line$)[a-z]{3,}$/i;
const URL_OF_CODE = /^\s*javascript:/i;
/** Matches the start of a tag of Jinja, Handlebars, Go, EJS, PHP, FreeMarker or Thymeleaf, or a bundler's placeholder. */
const ENGINE_TAG = /\{[{%#]|<[%?#]|\[[[(][$#*@]|%[A-Z_]+%/;
const COMPUTED_URL = /[{<]|%[A-Z_]+%|@\w+\./;
/** Matches a URL with a scheme or a host. */
const OTHER_ORIGIN = /^([a-z][a-z\d+.-]*:|\/\/)/i;
/** A script with a longer line is taken to be minified, as the snippets of analytics services are. */
const LONGEST_LINE = 1000;

export class PageScripts {
  /** The scripts that are not parsed. */
  readonly minified: Span[] = [];
  private readonly classic: (Region | undefined)[] = [];
  private readonly modules: (Region | undefined)[] = [];
  private readonly handlers: (Region | undefined)[] = [];
  private readonly sources: { source: Word; specifier: string }[] = [];

  constructor(
    private readonly regions: RegionList,
    private readonly options: { mayBeTemplate: boolean },
  ) {}

  readAll(nodes: readonly HtmlNode[]): void {
    for (const node of nodes) {
      if (node.kind !== 'element') continue;
      this.readHandlers(node);
      if (node.name.text.toLowerCase() === 'script') this.readScript(node);
      else this.readAll(node.children);
    }
  }

  readHandlers({ attributes }: HtmlElement): void {
    for (const attribute of attributes) if (attribute.value?.[0]?.kind === 'text') this.readHandler(attribute);
  }

  /** A compiler may give a script a scope of its own, or bundle it. The source of a bundled one is a specifier. */
  readScript(element: HtmlElement, compiled?: 'scoped' | 'bundled'): void {
    const type = this.valueOf(element, 'type')?.text.trim().toLowerCase() ?? '';
    if (type !== 'module' && !CLASSIC_TYPE.test(type)) return;
    const [source, content] = [this.valueOf(element, 'src'), element.children[0]];
    if (source && !OTHER_ORIGIN.test(source.text) && !COMPUTED_URL.test(source.text))
      this.sources.push({
        source,
        specifier: compiled === 'bundled' && /^[@~#$]/.test(source.text) ? source.text : specifierOf(source.text),
      });
    // A script that has a source does not run its content.
    if (source || content?.kind !== 'text') return;
    if (this.isMinified(content)) this.minified.push(content);
    else (compiled || type === 'module' ? this.modules : this.classic).push(this.add('script', content));
  }

  /** The classic scripts declare their names in the current scope. Each module has a scope of its own inside it. */
  visit(walk: JsWalk, nodesOf: NodesOfRegion, path: string): void {
    const { facts } = walk;
    const modules = this.sources.map(
      ({ source, specifier }) => facts.importSite(source, named('module', specifier)).of[0]!,
    );
    listScriptsOfPage(facts, path, modules);
    for (const code of this.classic) walk.visitAll(nodesOf(code));
    for (const code of this.modules) {
      const [topScope, exports] = [facts.newScope('module'), facts.newScope('members', make('shape'))];
      facts.within({ scope: topScope }, () =>
        walk.withState({ topScope, exports }, () => walk.visitAll(nodesOf(code))),
      );
    }
    for (const code of this.handlers) facts.inScope('function', () => walk.visitAll(nodesOf(code)));
  }

  private readHandler(attribute: HtmlAttribute): void {
    const [name, span] = [attribute.name.text, valueSpanOf(attribute)];
    if (!span) return;
    const scheme = /^(href|action)$/i.test(name) ? URL_OF_CODE.exec(this.regions.textOf(span))?.[0] : undefined;
    if (scheme === undefined && !HANDLER.test(name)) return;
    const region = this.add('statements', { start: span.start + (scheme?.length ?? 0), end: span.end });
    // Nobody follows a link to `javascript:void()`, which is no valid code, for what it runs.
    if (region && scheme) region.isTentative = true;
    this.handlers.push(region);
  }

  private add(form: 'script' | 'statements', span: Span): Region | undefined {
    const region = this.regions.add(form, span, form === 'script' ? undefined : withCharactersDecoded);
    if (region) region.isTentative = this.options.mayBeTemplate && ENGINE_TAG.test(region.text);
    return region;
  }

  private isMinified(content: Span): boolean {
    const lines = this.regions.textOf(content).split('\n');
    return lines.some(({ length }) => length > LONGEST_LINE);
  }

  private valueOf({ attributes }: HtmlElement, name: string): Word | undefined {
    const attribute = attributes.find((each) => each.name.text.toLowerCase() === name);
    const span = attribute?.value?.[0]?.kind === 'text' ? valueSpanOf(attribute) : undefined;
    return span && { text: this.regions.textOf(span), start: span.start };
  }
}

/** A URL is relative even without `./`, where a specifier would name a package. */
function specifierOf(url: string): string {
  const path = url.trim().replace(/[?#][^]*/, '');
  return /^\.{0,2}\//.test(path) ? path : `./${path}`;
}
