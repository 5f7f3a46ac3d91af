// Reads an Astro component: the script between its fences, and its markup, which sees what that declares.
import type { FactsBuilder } from '../../../syntax/facts-builder';
import type { NodesOfRegion } from '../../../syntax/regions';
import type { Span } from '../../../syntax/symbols';
import type { PreparedRegions } from '../../language';
import { attributeNamed, parseHtml, type HtmlOptions } from '../../markup/parse';
import { HANDLERS, walkerOf } from '../extract';
import { grammarNamed } from '../grammar';
import { FileComponent } from '../markup/component';
import { MarkupWalker } from '../markup/walk';
import { AstroMarkupReader } from './markup';
import { AstroProps } from './props';

const MARKUP: HtmlOptions = {
  delimiters: 'braces',
  isJsxLike: true,
  isRawText: (element) => element.name.text === 'math' || attributeNamed(element, 'is:raw') !== undefined,
};

/** Comments may come before the first fence. */
const OPENING_FENCE = /^(?:\s|<!--(?:(?!-->)[^])*-->|\/\/.*\n|\/\*(?:(?!\*\/)[^])*\*\/)*---/;
const LONGEST_PREAMBLE = 5000;
/** Matches a fence, or what may hide one: a template literal, or a string or a comment with a backtick or dashes in it. */
const FENCE_OR_TEXT =
  /(?<![^\s;}])---(?!-)|`(?:[^`\\]|\\[^]){0,20000}`|'(?:[^'\\\n]|\\.){0,500}'|"(?:[^"\\\n]|\\.){0,500}"|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;

export function prepareAstroFile(path: string, text: string): PreparedRegions {
  const frontmatter = frontmatterOf(text);
  const { nodes, errors } = parseHtml(text, MARKUP, frontmatter && frontmatter.end + '---'.length);
  if (frontmatter?.end === text.length) errors.push({ start: text.length, end: text.length });
  const props = new AstroProps();
  const reader = new AstroMarkupReader(text, props);
  const { regions } = reader;
  const script = regions.add('script', frontmatter);
  const markup = reader.readAll(nodes);

  function extract(facts: FactsBuilder, nodesOf: NodesOfRegion): void {
    const component = new FileComponent(facts, path, text.length);
    const walk = walkerOf(
      facts,
      { isTypeScript: true, elidesImports: false },
      {
        ...props.handlersFor(facts, component),
        array: (node, _, expected) => regions.visitArray(node, walk, nodesOf) ?? HANDLERS.array!(node, walk, expected),
      },
    );
    component.inSetup(() => walk.visitAll(nodesOf(script)));
    facts.inDeclaration('function', component.symbol, () => new MarkupWalker(walk, nodesOf).visitAll(markup));
    component.inSetup(() => reader.visitScripts(walk, regions.withNested(nodesOf), path));
    walk.finish();
    props.declare(facts, component);
  }
  return {
    grammar: grammarNamed('typescript'),
    regions: regions.all,
    respellings: regions.respellings,
    errors,
    extract,
  };
}

/** The code between the fences. It runs to the end of the text if the second is missing. */
function frontmatterOf(text: string): Span | undefined {
  const start = OPENING_FENCE.exec(text.slice(0, LONGEST_PREAMBLE))?.[0].length;
  if (start === undefined) return undefined;
  const code = text.slice(start);
  for (const { 0: found, index } of code.matchAll(FENCE_OR_TEXT))
    if (found === '---') return { start, end: start + index };
  // A quote or a backtick in a regular expression can hide the fence from that search.
  return { start, end: start + /^---|$(?![^])/m.exec(code)!.index };
}
