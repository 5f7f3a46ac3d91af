// Flask, with Werkzeug below it and its common extensions. Quart has the same API.
//
// See "API" and "Command Line Interface" in Flask's docs.
import { baseRule, oneOf } from '../../languages/hooks';
import { type Framework } from '../framework';
import { ROUTE_DECORATORS, viewRule } from './views';
import { FLASK_WIRING } from './flask-routes';

const PACKAGE = '{flask,quart}';
const REQUEST = `${PACKAGE}.{request,globals.request,Request()}`;

export const FLASK: Framework = {
  name: 'Flask',
  platform: 'python',
  wiring: FLASK_WIRING,
  hooks: [
    baseRule('WTForms', /^(wtforms|flask_wtf)\./, 'validate validate_* filter_* Meta'),
    viewRule(/flask\w*/),
    { caller: 'The flask command', level: 'top', names: oneOf('create_app make_app'), doubt: 'unused' },
    baseRule('Flask-Login', /^flask_login\./, 'get_id is_authenticated is_active is_anonymous'),
  ],
  openValues: /^flask\.(g|current_app)\b/,
  strings: {
    // `_view` is for settings such as Flask-Login's `login_view`.
    findsFunction: /url_?for|redirect|endpoint|_view/,
    // `app.config["PAGE_SIZE"]` is copied from a class or a module.
    beforeSetting: /(?:config|settings)(?:\[|\.get\()["']$/i,
    registersHelpers: /\btemplate_(filter|global|test)\b/,
  },
  security: {
    hint: /\b(?:flask|quart)\b/,
    sources: [
      { match: `${REQUEST}.{json,get_json}`, isStructured: true },
      {
        match: `${REQUEST}.{args,form,values,cookies,headers,data,get_data,files,stream,query_string,view_args}`,
      },
      { match: `${REQUEST}.{path,full_path,url,base_url,referrer}`, isOwnAddress: true },
      { match: 'flask_rest{ful,x}**.RequestParser**.parse_args', confidence: 0.8 },
    ],
    handlers: [
      {
        on: 'function',
        match: `${PACKAGE}.{Flask,Blueprint,Quart}().${ROUTE_DECORATORS}`,
        returns: { kind: 'xss', prefix: '' },
      },
      { on: 'route', match: 'Flask', isPathOnly: true },
    ],
    sinks: [
      {
        kind: 'path',
        match: `${PACKAGE}.send_{file,from_directory} {${REQUEST}.files**,werkzeug**.FileStorage(),**.data}.save`,
        takes: '0 path_or_file directory dst',
      },
      { kind: 'path', match: '?{file,upload,f,image,photo}.save', after: /./s, confidence: 0.9 },
      {
        kind: 'xss',
        match: `${PACKAGE}.{Response,make_response}`,
        takes: '0 response content',
        unless: /^(mimetype|content_type)=(?!text\/html)/m,
        confidence: 0.9,
      },
      { kind: 'xss', match: 'flask.Markup', takes: '0 content' },
      { kind: 'redirect', match: `{${PACKAGE},werkzeug.utils}.redirect`, takes: '0 location url to' },
      { kind: 'template', match: `${PACKAGE}.{render,stream}_template_string`, takes: '0 source' },
    ],
    sanitisers: [
      {
        match: `flask.escape ${PACKAGE}.{jsonify,render_template,render_template_string,redirect,send_file,send_from_directory,Response,make_response}`,
        clears: ['xss'],
      },
      { match: `${PACKAGE}.url_for`, clears: ['xss', 'redirect', 'request'], givesRoute: true },
      { match: 'werkzeug.{utils.secure_filename,security.safe_join,utils.safe_join}', clears: ['path'] },
    ],
    exits: `${PACKAGE}.abort`,
  },
};
