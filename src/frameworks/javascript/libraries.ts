// Rules for the JavaScript libraries, tools and hosts that need too few for a file of their own.
import { atBothLevels, baseRule, oneOf, pathMatches } from '../../languages/hooks';
import { nodeFileSinks, nodeSpawnSinks } from '../../languages/javascript/security';
import { type SinkRule } from '../../languages/security-rules';
import { type Framework } from '../framework';
import { renderSink } from './routing';

/** The exports that an editor or a cloud platform calls in its configured entry file. */
const HOSTED = /^(activate|deactivate|handler|onRequest\w*)$/;
const SQL_CLIENT =
  '{pg,mysql,mysql2,mysql2/promise,mssql,sqlite3,better-sqlite3,oracledb,sequelize,mariadb,@vercel/postgres,@neondatabase/serverless,@libsql/client}';
const MONGO_QUERY =
  '{find,findOne,findOneAndUpdate,findOneAndDelete,findOneAndReplace,updateOne,updateMany,replaceOne,deleteOne,deleteMany,countDocuments,exists}';
const REQUEST_METHODS = '{get,post,put,patch,delete,head,options,request,stream}';
const HTTP_CLIENT = `{axios{,.create(),.AxiosInstance()},{got,ky}{,.extend(),.create()},superagent,request{,-promise},needle,ofetch{,.ofetch,.$fetch},$fetch}`;

const SINKS: SinkRule[] = [
  renderSink('{ejs,pug}.renderFile nunjucks{,.**}.render {koa**,?ctx}.render {fastify**,?reply}.{view,viewAsync}'),
  { kind: 'sql', match: `${SQL_CLIENT}{.,(}**.{query,execute,exec,run,all,get,each,prepare}`, takes: '0 0.text 0.sql' },
  {
    kind: 'sql',
    match: `**.{$queryRawUnsafe,$executeRawUnsafe} {**.,?}Prisma.raw @prisma/client**.raw {knex,objection}**.{raw,*Raw}
      sequelize**.literal {?sequelize,?Sequelize,**.sequelize,**.Sequelize}.literal postgres().unsafe {drizzle-orm,kysely}**.sql.raw kysely.CompiledQuery.raw`,
  },
  { kind: 'sql', match: '**.{where,andWhere,orWhere,orderBy,groupBy,having,join,from}Raw ?knex.raw', confidence: 0.9 },
  { kind: 'sql', match: '@clickhouse/client{,-web}.**.{query,command,exec}', takes: '0.query' },
  { kind: 'command', match: 'shelljs.exec execa.{execaCommand,command}{,Sync} ssh2.Client().exec' },
  ...nodeSpawnSinks('execa{,.execa,.execaSync,.sync} cross-spawn{,.sync} node-pty.spawn'),
  { kind: 'code', match: 'vm2.{VM,NodeVM}().run safe-eval' },
  ...nodeFileSinks('{fs-extra,graceful-fs}'),
  { kind: 'path', match: 'rimraf{,.rimraf,.rimrafSync,.sync} shelljs.{cat,rm}' },
  {
    kind: 'xss',
    match: '{$,jQuery,jquery}().{html,append,prepend} html-react-parser lit**.unsafeHTML handlebars.SafeString',
  },
  {
    kind: 'request',
    match: `{node,cross,isomorphic}-fetch undici.{fetch,request,stream} ${HTTP_CLIENT}{,.${REQUEST_METHODS}}
      {puppeteer,puppeteer-core,playwright}.**.goto`,
    takes: '0 0.url 0.uri 0.host 0.hostname 0.baseURL',
  },
  { kind: 'request', match: 'axios.create {got,ky}.{extend,create}', takes: '0.baseURL 0.prefixUrl' },
  {
    kind: 'deserialisation',
    match: '{node-serialize,serialize-to-js,funcster,cryo}.{unserialize,deserialize,deepDeserialize,parse}',
  },
  {
    kind: 'template',
    match: `{ejs,pug,jade,handlebars,hbs,dot,lodash,lodash-es,underscore}.{render,compile,template} lodash{/,.}template
      nunjucks{,.**}.{renderString,compile} eta.Eta().renderString{,Async} vue.compile`,
  },
  { kind: 'nosql', match: `{mongodb,mongoose}**.${MONGO_QUERY} **.collection().${MONGO_QUERY}` },
  { kind: 'nosql', match: `**collections.*.${MONGO_QUERY}`, confidence: 0.85 },
  { kind: 'nosql', match: '{mongodb,mongoose}**.aggregate', takes: '0.*.$match' },
  { kind: 'nosql_text', match: '**.$where', isAssignment: true },
  { kind: 'nosql_text', match: '**.$where' },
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
    hint: /strictSSL|noent|crypto-js|cookie-parser/i,
    sinks: SINKS,
    patterns: [
      { kind: 'secret', match: 'jsonwebtoken.{sign,verify} jwt-simple.{encode,decode} jose.jwtVerify', secretAt: '1' },
      { kind: 'secret', match: 'jose.SignJWT().**.sign cookie-parser', secretAt: '0' },
      { kind: 'weak_crypto', isHash: true, match: 'crypto-js{.MD5,.SHA1,/md5,/sha1} {,js-,blueimp-}md5 {,js-}sha1' },
      { kind: 'weak_crypto', match: 'crypto-js.{DES,TripleDES,RC4}.encrypt' },
      { kind: 'xxe', match: 'libxmljs{,2}.parseXml{,String,Async}', when: /^noent=true$/m },
      { kind: 'no_certificate_check', match: '**.strictSSL', isAssignment: true, when: /^value=false$/ },
    ],
    sanitisers: [
      { match: 'validator.to{Int,Float,Boolean} **.ObjectId' },
      { match: '{,express-}mongo-sanitize{,.sanitize} mongoose.sanitizeFilter', clears: ['nosql'] },
      {
        match:
          '{escape-html,sanitize-html,xss,insane,xss.filterXSS,lodash/escape,lodash.escape,handlebars**.escapeExpression,ejs.escapeXML} {validator,lodash,lodash-es,underscore,he,html-escaper,html-entities}.{escape,encode} {dompurify,isomorphic-dompurify,DOMPurify}{,()}.sanitize',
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
    // These two renderers of Markdown let HTML through unchanged.
    carriers:
      'qs.{parse,URL} marked{,.marked}{,.parse,.parseInline} showdown.Converter().makeHtml url-join rxjs.{first,last}ValueFrom {,?,vue.}{ref,shallowRef,unref,toValue} {,?}{$state,$derived} react.useState',
  },
};
