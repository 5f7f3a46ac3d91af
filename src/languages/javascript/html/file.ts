// Reads an HTML file: its scripts, and the handlers in its attributes.
//
// The file may also be the template of some engine, which its text cannot rule out. So it is still searched for mentions,
// and code in which an engine's tags stand is left to that search unless it parses.
import type { FactsBuilder } from '../../../syntax/facts-builder';
import type { NodesOfRegion } from '../../../syntax/regions';
import type { PreparedRegions } from '../../language';
import { parseHtml } from '../../markup/parse';
import { prepareTemplateFile } from '../angular/template-file';
import { walkerOf } from '../extract';
import { grammarNamed } from '../grammar';
import { RegionList } from '../markup/regions';
import { provideGlobals } from './globals';
import { PageScripts } from './scripts';

/** Elements whose content is text, or is no part of the page. HTML's names have no case. */
const RAW_TEXT = /^(script|style|textarea|title|xmp)$/i;

export function prepareHtmlFile(path: string, text: string): PreparedRegions {
  const { nodes } = parseHtml(text, { isRawText: ({ name }) => RAW_TEXT.test(name.text) });
  const regions = new RegionList(text);
  const scripts = new PageScripts(regions, { mayBeTemplate: true });
  scripts.readAll(nodes);
  const template = prepareTemplateFile(path, text, regions.all.length > 0);
  if (template) return template;

  function extract(facts: FactsBuilder, nodesOf: NodesOfRegion): void {
    const walk = walkerOf(facts, { isTypeScript: false, elidesImports: false });
    scripts.visit(walk, nodesOf, path);
    walk.finish();
    provideGlobals(facts, facts.top);
  }
  // A browser accepts any markup, so none is an error.
  return { grammar: grammarNamed('javascript'), regions: regions.all, errors: [], extract };
}
