// Jinja, and MarkupSafe, which does its escaping.
//
// https://jinja.palletsprojects.com/en/stable/api/
import { type Framework } from '../framework';
import { JINJA_WIRING } from './jinja-templates';

export const JINJA: Framework = {
  name: 'Jinja',
  platform: 'python',
  wiring: JINJA_WIRING,
  strings: { registersHelpers: /\.(filters|globals)\b/ },
  security: {
    sinks: [
      { kind: 'xss', match: 'jinja2.Environment().*_template().render*', template: { escapes: environmentEscapes } },
      // Flask escapes by the last extension alone, so not `page.html.j2`.
      {
        kind: 'xss',
        match: '{flask,quart}.{render,stream}_template',
        template: { escapes: (path) => !/\.html?\.\w+$/.test(path) },
      },
      { kind: 'xss', match: 'markupsafe.Markup', takes: '0 content' },
      {
        kind: 'template',
        match: 'jinja2.Template jinja2.Environment().from_string **.{jinja_env,env}.from_string',
        takes: '0 source',
      },
    ],
    sanitisers: [
      { match: 'markupsafe.{escape,escape_silent,Markup.escape,Markup().format,Markup().join}', clears: ['xss'] },
    ],
  },
};

/** An environment escapes nothing unless it is asked to. That only matters for HTML. */
function environmentEscapes(template: string, code: () => string[]): boolean {
  if (!/\.html?(\.\w+)?$/.test(template)) return true;
  const makers = code().filter((text) => text.includes('Environment('));
  return makers.length === 0 || makers.some((text) => /autoescape\s?=\s?(?!\s|False)/.test(text));
}
