// Finds the expressions, tags and comments of a Jinja or Django template, and hands each to its reader.
//
// See `tag_re` in `template/base.py` of Django 5.2, and the default delimiters in `defaults.py` of Jinja 3.1.
import { TemplateBuilder } from './builder';
import { JinjaExpressionReader } from './jinja-expressions';
import { readJinjaTag } from './jinja-tags';
import type { Template } from '../template';
import { TextSearch } from './text-search';
import { Tokens } from './tokens';

const CLOSERS: Readonly<Record<string, string>> = { '{{': '}}', '{%': '%}', '{#': '#}' };
/** The tags whose body the engine does not evaluate. */
const SKIPS_BODY = ['comment', 'verbatim', 'raw'];

export function parseJinja(text: string): Template {
  const builder = new TemplateBuilder();
  const { template } = builder;
  const search = new TextSearch(text);
  const opening = /\{[{%#]/g;
  let skipped: { tag: string; start: number } | undefined;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const { 0: opener, index: start } = match;
    const end = skipped && opener !== '{%' ? -1 : search.next(CLOSERS[opener]!, start + 2);
    // A skipped body may hold a tag that is never closed, so the tag that ends the body is the last one to open.
    if (end < 0 || (skipped && search.liesBefore('{%', start + 2, end))) continue;
    opening.lastIndex = end + 2;
    const tokens = tokensBetween(text, start + 2, opener === '{#' ? start + 2 : end);
    if (skipped) {
      if (!tokens.is(`end${skipped.tag}`)) continue;
      if (skipped.tag === 'comment') template.comments.push({ start: skipped.start, end });
      skipped = undefined;
    } else if (opener === '{{') {
      const [printed] = new JinjaExpressionReader(builder, tokens).argumentsUntil();
      if (printed) builder.print(printed.value, start);
    } else if (opener === '{%') {
      template.syntax = 'jinja';
      if (SKIPS_BODY.some((tag) => tokens.is(tag))) skipped = { tag: tokens.next().text, start };
      else readJinjaTag(builder, tokens);
      // Django evaluates what is in a `{# #}` of several lines, so that is not surely a comment.
    } else if (!search.liesBefore('\n', start, end)) template.comments.push({ start, end });
  }
  return template;
}

/** Leaves out the signs by which Jinja trims white space, as in `{%- if x -%}`. */
function tokensBetween(text: string, start: number, end: number): Tokens {
  const isTrim = (at: number): boolean => text[at] === '-' || text[at] === '+';
  const from = isTrim(start) ? start + 1 : start;
  return new Tokens(text.slice(from, isTrim(end - 1) ? end - 1 : end), from);
}
