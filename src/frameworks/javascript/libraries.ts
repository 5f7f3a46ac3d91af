// Rules for the JavaScript libraries, tools and hosts that need too few for a file of their own.
import { atBothLevels, baseRule, oneOf, pathMatches } from '../../languages/hooks';
import { NODE_RUNS_SHELL, nodeFileSinks } from '../../languages/javascript/security';
import { type SinkRule } from '../../languages/security-rules';
import { type Framework } from '../framework';

/** The exports that an editor or a cloud platform calls in its configured entry file. */
const HOSTED = /^(activate|deactivate|handler|onRequest\w*)$/;
const SQL_CLIENT = '{pg,mysql,mysql2,mysql2/promise,mssql,sqlite3,better-sqlite3,oracledb,sequelize}';
const MONGO_QUERY =
  '{find,findOne,findOneAndUpdate,findOneAndDelete,findOneAndReplace,updateOne,updateMany,replaceOne,deleteOne,deleteMany,countDocuments,exists}';
const EXECA = 'execa{,.execa,.execaSync}';

const SINKS: SinkRule[] = [
  { kind: 'sql', match: `${SQL_CLIENT}{.,(}**.{query,execute,exec,run,all,get,each,prepare}`, takes: '0 0.text 0.sql' },
  {
    kind: 'sql',
    match: '**.{$queryRawUnsafe,$executeRawUnsafe} knex**.{raw,*Raw} sequelize**.literal postgres().unsafe',
  },
  { kind: 'sql', match: '**.{whereRaw,orderByRaw,havingRaw,joinRaw}', confidence: 0.9 },
  { kind: 'command', match: `shelljs.exec execa.execaCommand{,Sync} ${EXECA}` },
  { kind: 'command', match: EXECA, takes: '1', when: NODE_RUNS_SHELL },
  ...nodeFileSinks('{fs-extra,graceful-fs}'),
  { kind: 'xss', match: '{$,jQuery,jquery}().{html,append,prepend}' },
  {
    kind: 'request',
    match:
      'node-fetch undici.{fetch,request} {axios,got,superagent,request,needle,ky}{,.{get,post,put,patch,delete,head,request}}',
    takes: '0 0.url 0.host 0.hostname',
  },
  {
    kind: 'deserialisation',
    match: '{node-serialize,serialize-to-js,funcster,cryo}.{unserialize,deserialize,deepDeserialize,parse}',
  },
  {
    kind: 'template',
    match:
      '{ejs,pug,jade,handlebars,dot,lodash,underscore}.{render,compile,template} nunjucks{,.**}.{renderString,compile}',
  },
  { kind: 'nosql', match: `{mongodb,mongoose}**.${MONGO_QUERY} **.collection().${MONGO_QUERY}` },
  { kind: 'nosql_text', match: '**.$where', isAssignment: true },
  { kind: 'ldap', match: '{ldapjs,ldapts}**.search', takes: '1.filter' },
  { kind: 'xpath', match: 'xpath.{select,select1,evaluate,parse} libxmljs{,2}.parse*().{find,get}' },
];

export const JAVASCRIPT_LIBRARIES: Framework = {
  name: 'Other JavaScript libraries',
  platform: 'javascript',
  // These are tools' config files, migrations, seeds and hosted functions.
  loads: {
    paths:
      /[.-](config|conf|setup|worker)\.\w+$|(^|\/)(\.[^/]+|gulpfile[^/]*|Gruntfile[^/]*|knexfile[^/]*)$|(^|\/)(migrations?|seed(s|ers)|\.storybook|\.vitepress|netlify)\//,
  },
  hooks: [
    baseRule(
      'Lit',
      /^lit[\w-]*\./,
      'render update updated firstUpdated willUpdate shouldUpdate createRenderRoot styles properties',
    ),
    ...atBothLevels({
      caller: 'The migration runner',
      names: oneOf('up down seed'),
      inFile: pathMatches(/\/(migrations?|seed(s|ers))\//),
    }),
    { caller: 'Its host', level: 'top', names: HOSTED, when: ({ exported }) => exported, doubt: 'unused' },
  ],
  isHook: ({ name, kind, exported }) => kind !== 'method' && exported && HOSTED.test(name),
  // Handlebars has `registerHelper`, and Nunjucks has `addFilter` and `addGlobal`.
  strings: { registersHelpers: /\b(registerHelper|add(Filter|Global))\b/ },
  security: {
    hint: /strictSSL|noent/i,
    sinks: SINKS,
    patterns: [
      { kind: 'weak_crypto', match: 'crypto-js.{DES,TripleDES,RC4}.encrypt' },
      { kind: 'xxe', match: 'libxmljs{,2}.parseXml{,String}', when: /^noent=true$/m },
      { kind: 'no_certificate_check', match: '**.strictSSL', isAssignment: true, when: /^value=false$/ },
    ],
    sanitisers: [
      { match: 'validator.to{Int,Float,Boolean} **.ObjectId' },
      { match: '{,express-}mongo-sanitize{,.sanitize} mongoose.sanitizeFilter', clears: ['nosql'] },
      {
        match:
          '{escape-html,sanitize-html,xss} {validator,lodash,underscore,he,html-escaper}.{escape,encode} {dompurify,isomorphic-dompurify,DOMPurify}{,()}.sanitize',
        clears: ['xss'],
      },
      {
        match: `{${SQL_CLIENT},sqlstring}**.escape{,Id,Literal,Identifier} pg-format{,.ident,.literal}`,
        clears: ['sql'],
      },
      { match: 'shell-quote.quote shell-escape shescape**.quote', clears: ['command'] },
      { match: 'sanitize-filename', clears: ['path'] },
      { match: 'ldap-escape.{filter,dn} ldapts.escapeFilter', clears: ['ldap'] },
    ],
    carriers: 'qs.{parse,URL}',
  },
};
