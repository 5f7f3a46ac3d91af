// Reads an HTML file as the template of an Angular component.
//
// The file alone cannot tell whether it is one, since other engines write `{{ name }}` too. So all its names are looked up
// through the components that list themselves under its path. If there is none, they count as outside, and make neither
// an edge nor an unknown site.
import { make, member, named, OUTSIDE, ReverseIndex, UNKNOWN, type Expression } from '../../../syntax/expressions';
import type { FactsBuilder } from '../../../syntax/facts-builder';
import type { PreparedRegions } from '../../language';
import { wordsIn } from '../../plain-text';
import { walkerOf } from '../extract';
import { grammarNamed } from '../grammar';
import { readTemplate } from './template-reader';
import { isSurelyTemplate, mayBeTemplate } from './template-signs';
import { walkTemplate } from './template-walker';

/** Undefined for a file that is no such template. One with scripts or handlers is one only if its markup shows that. */
export function prepareTemplateFile(path: string, text: string, hasScripts: boolean): PreparedRegions | undefined {
  const isSure = isSurelyTemplate(path, text);
  if (!isSure && (hasScripts || !mayBeTemplate(text))) return undefined;
  const { nodes, regions, errors } = readTemplate(text, { start: 0, end: text.length });
  // What cannot be parsed may be right in another engine, so it is no syntax error.
  if (!isSure) for (const region of regions) region.isTentative = true;
  return {
    grammar: grammarNamed('typescript'),
    regions,
    errors: isSure ? errors : [],
    extract(facts, nodesOf) {
      const key = `${ReverseIndex.templateOwners} ${path}`;
      const owners = member(named('namespace', key), key);
      const walk = walkerOf(facts, { isTypeScript: true, elidesImports: false });
      walkTemplate(walk, nodes, nodesOf, make('either', owners, owners, OUTSIDE));
      walk.finish();
      const unread = isSure ? [] : [...errors, ...regions.filter((region) => nodesOf(region).length === 0)];
      for (const { start, end } of unread) recordUnknownWords(facts, text.slice(start, end), start, owners);
    },
  };
}

function recordUnknownWords(facts: FactsBuilder, code: string, start: number, owners: Expression): void {
  const receiver = make('either', owners, UNKNOWN, OUTSIDE);
  for (const word of wordsIn(code, start)) facts.site('use', word, member(receiver, word.text));
}
