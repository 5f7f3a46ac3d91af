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
