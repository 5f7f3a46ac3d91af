// Reads a Svelte file: its module script, its own script and its markup, which sees the declarations of both.
import { UNKNOWN } from '../../../syntax/expressions';
import type { FactsBuilder } from '../../../syntax/facts-builder';
import type { NodesOfRegion } from '../../../syntax/regions';
import type { PreparedRegions } from '../../language';
import { attributeNamed, attributeText, parseHtml, type HtmlElement } from '../../markup/parse';
import { extractMentions } from '../../plain-text';
import { walkerOf } from '../extract';
import { declareTypeParameterList } from '../functions';
import { FileComponent } from '../markup/component';
import { RegionList } from '../markup/regions';
import { elementsNamed, grammarOfScripts, scriptsAmong, type ScriptBlock } from '../markup/scripts';
import { MarkupWalker } from '../markup/walk';
import { blockRoleOf } from './blocks';
import { SvelteMarkupReader } from './markup';
import { giveLoadedData } from './page-data';
import { scriptHandlersOf, visitInstanceScript } from './script';

export function prepareSvelteFile(path: string, text: string): PreparedRegions {
  // A preprocessor may take the markup from a template in another language, such as Pug.
  const isPreprocessed = (element: HtmlElement): boolean =>
    element.name.text === 'template' && attributeNamed(element, 'lang') !== undefined;
  const { nodes, errors } = parseHtml(text, { delimiters: 'braces', blockRoleOf, isRawText: isPreprocessed });
  const regions = new RegionList(text);
  const scripts = scriptsAmong(nodes, regions);
  let self = UNKNOWN;
  const content = nodes.filter((node) => node.kind !== 'element' || !/^(script|style)$/.test(node.name.text));
  const markup = new SvelteMarkupReader(regions, () => self).readAll(content);
  const grammar = grammarOfScripts(scripts, text);
  const isModule = ({ element }: ScriptBlock): boolean =>
    attributeNamed(element, 'module') !== undefined || attributeText(text, element, 'context') === 'module';

  function extract(facts: FactsBuilder, nodesOf: NodesOfRegion): void {
    const component = new FileComponent(facts, path, text.length);
    self = component.binding;
    const dialect = { isTypeScript: grammar.name !== 'javascript', elidesImports: false, readsStores: true };
    const walk = walkerOf(facts, dialect, scriptHandlersOf(component));
    for (const script of scripts) {
      declareTypeParameterList(walk, nodesOf(script.typeParameters));
      if (isModule(script)) walk.visitAll(nodesOf(script.code));
      else visitInstanceScript(walk, nodesOf(script.code), component);
    }
    giveLoadedData(facts, path, component);
    facts.inDeclaration('function', component.symbol, () => {
      new MarkupWalker(walk, nodesOf, component.slots).visitAll(markup);
      // The scripts see the snippets at the top of the markup too.
      for (const [name, found] of facts.scope.declarations)
        if (!facts.top.declarations.has(name)) facts.top.declarations.set(name, found);
      for (const { start, end } of elementsNamed(nodes, 'template').filter(isPreprocessed))
        extractMentions(text.slice(start, end), facts, start);
    });
    walk.finish();
  }
  return { grammar, regions: regions.all, respellings: regions.respellings, errors, extract };
}
