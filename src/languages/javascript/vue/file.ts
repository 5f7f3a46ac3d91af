// Reads a Vue file: its scripts, its template, and the `v-bind()` of its styles.
//
// See "SFC Syntax Specification" and "SFC CSS Features" in Vue's API reference.
import { camelCaseOf, pascalCaseOf } from '../../../base/name-case';
import { UNKNOWN, make, member, named } from '../../../syntax/expressions';
import type { FactsBuilder } from '../../../syntax/facts-builder';
import type { NodesOfRegion } from '../../../syntax/regions';
import type { Span } from '../../../syntax/symbols';
import { blank } from '../../blanking';
import type { PreparedRegions } from '../../language';
import {
  attributeNamed,
  attributeText,
  parseHtml,
  valueSpanOf,
  type HtmlDocument,
  type HtmlElement,
} from '../../markup/parse';
import { recordMentions } from '../../plain-text';
import { walkerOf } from '../extract';
import { declareTypeParameterList } from '../functions';
import { FileComponent } from '../markup/component';
import type { MarkupNode } from '../markup/model';
import { RegionList } from '../markup/regions';
import { elementsNamed, grammarOfScripts, scriptsAmong, type ScriptBlock } from '../markup/scripts';
import { MarkupWalker } from '../markup/walk';
import type { JsWalk } from '../state';
import { globalProperties } from './registered';
import { isPropsMacro, scriptHandlersOf } from './script';
import { TemplateReader } from './template';
import { TemplateNames } from './template-names';

/** Captures the expression, which is quoted if it is more than a name. */
const STYLE_BINDING = /\bv-bind\s*\(\s*(?:'([^'\n]*)'|"([^"\n]*)"|([^()'"\s](?:[^()'"\n]*[^()'"\s])?))\s*\)/dg;
const STYLE_COMMENT = /\/\*[^]*?(?:\*\/|$)|(?<=^|\s)\/\/.*/g;
/** Matches the name of a prop in the event by which a component asks for its `v-model` to be changed. */
const MODEL_EVENT = /(?<=["'`]update:)[\w-]+/g;

export function prepareVueFile(path: string, text: string): PreparedRegions {
  // Only a template in HTML holds markup. Any other block, such as `<i18n>`, is text up to its end tag.
  const isRawText = (element: HtmlElement, depth: number): boolean => depth === 0 && !holdsMarkup(element, text);
  return prepareVueBlocks(path, text, parseHtml(text, { delimiters: 'mustaches', isRawText }));
}

export function prepareVueBlocks(path: string, text: string, { nodes, errors }: HtmlDocument): PreparedRegions {
  const isMarkup = (block: HtmlElement): boolean => holdsMarkup(block, text);
  const [regions, names] = [new RegionList(text), new TemplateNames()];
  const scripts = scriptsAmong(nodes, regions);
  const templates = elementsNamed(nodes, 'template');
  const markup: MarkupNode[] = [
    ...new TemplateReader(regions, names).readAll(templates.filter(isMarkup).flatMap(({ children }) => children)),
    ...elementsNamed(nodes, 'style').flatMap((style) => bindingsInStyle(style, regions)),
  ];
  const grammar = grammarOfScripts(scripts, text);

  function extract(facts: FactsBuilder, nodesOf: NodesOfRegion): void {
    const component = new FileComponent(facts, path, text.length);
    component.instance.of.push(make('open', component.props));
    const dialect = { isTypeScript: grammar.name !== 'javascript', elidesImports: false };
    const walk = walkerOf(facts, dialect, scriptHandlersOf(component, names));
    for (const script of scripts) visitScript(walk, script, nodesOf, component);
    for (const block of [...templates, ...scripts.map(({ element }) => element)])
      importSource(walk, block, text, component);
    component.instance.of.push(make('open', globalProperties()));
    const scope = names.scopeOf(facts, component, scripts.some(isSetup));
    facts.within({ scope, symbol: component.symbol }, () => {
      new MarkupWalker(walk, nodesOf, component.slots).visitAll(markup);
      for (const block of templates.filter((each) => !isMarkup(each))) mentionNames(facts, text, block);
    });
    const events = Array.from(text.matchAll(MODEL_EVENT), ({ 0: name, index }) => ({
      text: camelCaseOf(name),
      start: index,
    }));
    recordMentions(events, facts);
    walk.finish();
  }
  return { grammar, regions: regions.all, respellings: regions.respellings, errors, extract };
}

function holdsMarkup(block: HtmlElement, text: string): boolean {
  return block.name.text === 'template' && /^(html)?$/.test(attributeText(text, block, 'lang') ?? '');
}

function isSetup({ element }: ScriptBlock): boolean {
  return attributeNamed(element, 'setup') !== undefined;
}

function visitScript(walk: JsWalk, script: ScriptBlock, nodesOf: NodesOfRegion, component: FileComponent): void {
  declareTypeParameterList(walk, nodesOf(script.typeParameters));
  if (isSetup(script)) component.visitSetup(walk, nodesOf(script.code), isPropsMacro);
  else walk.visitAll(nodesOf(script.code));
}

/** A block with `src` has its content in another file. Options that lie there are known only in part. */
function importSource({ facts }: JsWalk, block: HtmlElement, text: string, component: FileComponent): void {
  const attribute = attributeNamed(block, 'src');
  const span = attribute && valueSpanOf(attribute);
  if (!span) return;
  const word = { text: text.slice(span.start, span.end), start: span.start };
  const module = facts.importSite(word, named('module', word.text)).of[0]!;
  if (block.name.text !== 'script') return;
  const options = member(module, 'default');
  const sections = ['methods', 'computed'].map((name) => member(options, name));
  component.instance.of.push(...[...sections, UNKNOWN].map((each) => make('open', each)));
}

function bindingsInStyle({ start, end }: Span, regions: RegionList): MarkupNode[] {
  const css = regions.textOf({ start, end }).replace(STYLE_COMMENT, blank);
  return Array.from(css.matchAll(STYLE_BINDING), ({ indices }) => {
    const [from, to] = indices!.slice(1).find(Boolean)!;
    return { kind: 'code', region: regions.add('expression', { start: start + from, end: start + to }) };
  });
}

/** A template in another language, such as Pug, is not parsed. Each word in it may be a name, in any spelling. */
function mentionNames(facts: FactsBuilder, text: string, { start, end }: Span): void {
  const found = text.slice(start, end).matchAll(/[\p{ID_Start}_$][\p{ID_Continue}$-]*/gu);
  const words = [...found].flatMap(({ 0: word, index }) => {
    const parts = Array.from(word.matchAll(/[^-]+/g), (part) => ({ text: part[0], start: start + index + part.index }));
    const joined = word.includes('-') ? [camelCaseOf(word), pascalCaseOf(word)] : [];
    return [...joined.map((each) => ({ text: each, start: start + index })), ...parts];
  });
  recordMentions(words, facts);
}
