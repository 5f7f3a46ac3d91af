// Finds the parts of a template that are code, by the delimiters that the common template languages share.
import type { Span } from '../syntax/symbols';
import { blankSpans } from './blanking';

export interface TemplateCode {
  /** What the template engine, or a framework in the browser, evaluates. */
  expressions: Span[];
  /** What the browser runs as JavaScript. */
  scripts: Span[];
}

/**
 * How many characters are searched for a closing delimiter, so that many unclosed ones do not each scan to the end of
 * the file.
 */
const LONGEST_EXPRESSION = 4000;

const ANY = `[^]{0,${LONGEST_EXPRESSION}}?`;
const VALUE = `\\s*=\\s*(?:"[^"]{0,${LONGEST_EXPRESSION}}"|'[^']{0,${LONGEST_EXPRESSION}}')`;
const EXPRESSION = new RegExp(
  [
    // Django, Jinja, Go, Handlebars, Angular and their relatives
    `\\{\\{${ANY}\\}\\}|\\{%${ANY}%\\}`,
    // EJS, ERB, JSP, FreeMarker and Thymeleaf
    `<%${ANY}%>|<#${ANY}>|[$#*@]\\{${ANY}\\}`,
    // The directives of Angular, Vue, Alpine, Knockout, Stimulus and Thymeleaf
    `(?<=\\s(?:[([*:@]|(?:v|x|ng|data-ng|data-th)-|th:|data-(?:bind|action))[\\w:.()[\\]-]{0,80})${VALUE}`,
    // Angular's control flow, and Mako's
    `@(?:if|else if|for|switch|case|let)\\b.*|^[ \\t]*% .*`,
  ].join('|'),
  'gm',
);
const SCRIPT = new RegExp(
  `<script\\b[^]*?(?:</script|$)|(?<=\\s(?:on[a-z]+|hx-on[\\w:-]*))${VALUE}|javascript:.*`,
  'gi',
);
/** In these formats code has no delimiters that a pattern could find, so the whole file counts as code. */
const ALL_CODE = /\.(pug|jade|haml|slim|mdx|marko|vm|templ|pt)$/i;

export function templateCodeOf(path: string, text: string): TemplateCode {
  const spansOf = (pattern: RegExp): Span[] =>
    Array.from(text.matchAll(pattern), ({ index, 0: found }) => ({ start: index, end: index + found.length }));
  return {
    expressions: ALL_CODE.test(path) ? [{ start: 0, end: text.length }] : spansOf(EXPRESSION),
    scripts: spansOf(SCRIPT),
  };
}

/** In a script, `${…}` is JavaScript's own. */
export function hasEngineTags(path: string, text: string): boolean {
  const { expressions, scripts } = templateCodeOf(path, text);
  const markup = blankSpans(text, scripts);
  return expressions.some(({ start }) => text[start] !== '$' || markup[start] === '$');
}
