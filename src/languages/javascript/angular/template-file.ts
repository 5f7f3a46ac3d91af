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
import { walkTemplate } from './template-walker';

/** A whole page, a script, or a tag of an engine that runs on a server. */
const OTHER_MARKUP = /<(!doctype|html|script|\?|%)|\{%|\{\{[#/>]|\{\{-?\s*(end\b|define\b|\.)/i;
/** A binding, a structural directive or a block, which other engines do not have. */
const ANGULAR_MARKUP = /\s(\[\(?[\w.-]{1,80}\)?\]|\([\w.-]{1,80}\)|\*ng\w{1,30})="|@for \(\w{1,80} of /;

/** Undefined for a file that is surely no such template. */
export function prepareTemplateFile(path: string, text: string): PreparedRegions | undefined {
  const isSure = ANGULAR_MARKUP.test(text);
  if (!isSure && OTHER_MARKUP.test(text)) return undefined;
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
