// Rules for the Python libraries that need too few for a file of their own: a hook, a file name or some sinks.
import { ANY_NAME, atBothLevels, baseRule, decoratedWith, oneOf, pathMatches } from '../../languages/hooks';
import { subprocessSinks, WEAK_HASH } from '../../languages/python/security';
import { type PatternRule, type SinkRule } from '../../languages/security-rules';
import { type Framework } from '../framework';
import { viewRule } from './views';

const DATABASE =
  '{psycopg,psycopg2,psycopg_pool,pymysql,MySQLdb,mysql.connector,pyodbc,pymssql,cx_Oracle,oracledb,asyncpg,aiopg,aiomysql,aiosqlite,duckdb,databases,clickhouse_driver}';
const HTTP_CLIENT =
  '{{requests,curl_cffi.requests}{,.Session(),.session()},httpx{,.Client(),.AsyncClient()},aiohttp{,.ClientSession()}}';
const MONGO_QUERY =
  '{find_one,find_one_and_update,find_one_and_delete,update_one,update_many,replace_one,delete_one,delete_many,count_documents}';

/** Click, Celery, pluggy and others register a function with one of these decorators under its own name by default. */
const isPublishedByName = decoratedWith(/(^|\.)(command|group|task|shared_task|tool|computed_field|action|hookimpl)$/);

const SINKS: SinkRule[] = [
  {
    kind: 'sql',
    match: `${DATABASE}.**.{execute,executemany,executescript,fetch,fetchrow,fetchval,fetch_all,fetch_one,fetch_val}`,
    takes: '0 query sql operation',
  },
  { kind: 'sql', match: 'pandas.read_sql{,_query}', takes: '0 sql raw_query' },
  { kind: 'sql', match: 'peewee.SQL peewee**.{execute_sql,raw} psycopg{,2}.sql.SQL', takes: '0 sql' },
  {
    kind: 'sql',
    match: 'tortoise**.{RawSQL,raw} **.execute_{query,query_dict,script}',
    takes: '0 sql query',
    after: /\S\s/,
  },
  { kind: 'sql', match: 'clickhouse_connect.**.{query,command,query_df}', takes: '0 query cmd' },
  {
    kind: 'command',
    match: 'paramiko**.exec_command pexpect.{run,spawn} invoke.run fabric.Connection().{run,sudo,local} asyncssh**.run',
    takes: '0 cmd command',
  },
  // AnyIO gives a string to a shell, but not a list.
  { kind: 'command', match: 'anyio.{run,open}_process', takes: '0 command', unless: /^(0|command)\.0=/m },
  ...subprocessSinks('anyio.{run,open}_process trio.{run_process,lowlevel.open_process}'),
  { kind: 'code', match: 'pandas.eval sympy.{sympify,parse_expr} sympy.**.parse_expr numexpr.evaluate' },
  {
    kind: 'path',
    match: 'aiofiles.{open,os.remove} {anyio,trio}.open_file aiohttp.web.FileResponse',
    takes: '0 file path',
  },
  { kind: 'xss', match: 'aiohttp.web.Response', takes: 'text body', when: /^content_type=text\/html/m },
  { kind: 'redirect', match: 'aiohttp.web.HTTP{Found,SeeOther,MovedPermanently,*Redirect}', takes: '0 location' },
  { kind: 'redirect', match: 'tornado.web.RequestHandler().redirect sanic{,.response}.redirect', takes: '0 url to' },
  { kind: 'redirect', match: '**.Location', isAssignment: true, confidence: 0.9 },
  { kind: 'request', match: `${HTTP_CLIENT}.{get,post,put,patch,delete,head,options,ws_connect}`, takes: '0 url' },
  {
    kind: 'request',
    match: `${HTTP_CLIENT}.{request,stream,build_request} requests.Request urllib3{,.PoolManager()}.{request,urlopen}`,
    takes: '1 url',
  },
  { kind: 'request', match: 'httpx.{Client,AsyncClient}', takes: 'base_url' },
  { kind: 'request', match: 'pycurl.Curl().setopt', takes: '1', when: /^0=.*\bURL$/m },
  {
    kind: 'deserialisation',
    match:
      '{dill,cloudpickle,joblib}.{load,loads} jsonpickle.{decode,loads} yaml.unsafe_load{,_all} pandas.read_pickle',
  },
  { kind: 'deserialisation', match: 'yaml.load{,_all}', unless: /=.*(Safe|Base)Loader$/m },
  { kind: 'deserialisation', match: 'numpy.load', when: /^allow_pickle=true$/m },
  { kind: 'template', match: '{mako,tornado}.template.Template', takes: '0 source text' },
  { kind: 'nosql', match: `{pymongo,flask_pymongo,motor}**.find **.${MONGO_QUERY}`, takes: '0 filter' },
  { kind: 'nosql_text', match: '**.$where', isAssignment: true },
  { kind: 'ldap', match: 'ldap.**.search{,_s,_st,_ext,_ext_s}', takes: '2 filterstr' },
  { kind: 'ldap', match: 'ldap3.Connection().search', takes: '1 search_filter' },
  { kind: 'xpath', match: '**.xpath lxml.etree.XPath' },
];

const PATTERNS: PatternRule[] = [
  { kind: 'secret', match: '{jwt,jose.jwt}.{encode,decode}', secretAt: '1 key' },
  { kind: 'secret', match: 'itsdangerous.*{Serializer,Signer} cryptography.fernet.Fernet', secretAt: '0 key' },
  { ...WEAK_HASH, match: 'Crypto{,dome}.Hash.{MD2,MD4,MD5,SHA1}.new cryptography.**.hashes.{MD5,SHA1}' },
  { kind: 'weak_crypto', match: 'passlib.hash.{md5_crypt,des_crypt,hex_md5,hex_sha1}.hash' },
  {
    kind: 'weak_crypto',
    match: 'passlib.context.CryptContext',
    when: /^(schemes|0)\.0=(hex_(md5|sha1)|(md5|des)_crypt)$/m,
  },
  {
    kind: 'weak_crypto',
    match:
      'Crypto{,dome}.Cipher.{DES,DES3,ARC2,ARC4,Blowfish}.new cryptography.**.{algorithms.{TripleDES,ARC4,Blowfish},modes.ECB}',
  },
  { kind: 'weak_crypto', match: 'Crypto{,dome}.Cipher.AES.new', when: /MODE_ECB$/m },
  {
    kind: 'xxe',
    match: 'lxml.etree.{XMLParser,XMLPullParser,iterparse}',
    when: /^(resolve_entities=true|no_network=false)$/m,
    unless: /^resolve_entities=false$/m,
  },
  {
    kind: 'no_certificate_check',
    match: `${HTTP_CLIENT}.* httpx.{Client,AsyncClient} aiohttp.TCPConnector`,
    when: /^(verify|ssl|verify_ssl)=false$/m,
  },
  { kind: 'no_certificate_check', match: 'elasticsearch.{,Async}Elasticsearch', when: /^verify_certs=false$/m },
  { kind: 'no_certificate_check', match: 'urllib3.{PoolManager,HTTPSConnectionPool}', when: /^cert_reqs=.*NONE$/m },
  { kind: 'no_certificate_check', match: 'pycurl.Curl().setopt', when: /SSL_VERIFY(PEER|HOST)\n1=(0|false)$/ },
  {
    kind: 'no_certificate_check',
    match: 'requests.{Session,session}().verify',
    isAssignment: true,
    when: /^value=false$/,
  },
];

export const PYTHON_LIBRARIES: Framework = {
  name: 'Other Python libraries',
  platform: 'python',
  // The files of Nox, Fabric, Sphinx and Gunicorn.
  loads: { paths: /(^|\/)(noxfile|fabfile|conf|gunicorn[\w.]*)\.py$/ },
  hooks: [
    viewRule(/tornado|aiohttp/),
    baseRule('PyTorch', /^torch\./, 'forward backward train eval extra_repr'),
    { caller: 'IPython', level: 'member', names: oneOf('_repr_*_ _ipython_*_') },
    { caller: 'Sphinx', level: 'top', names: oneOf('setup'), inFile: pathMatches(/\/conf\.py$/) },
    { caller: 'AWS Lambda', level: 'top', names: oneOf('lambda_handler'), doubt: 'possible' },
    // Many libraries read their options from an inner class of one of these names.
    { caller: 'Its framework', level: 'member', names: oneOf('Meta Config Media'), base: ANY_NAME },
    ...atBothLevels({ caller: 'Its decorator', names: ANY_NAME, when: isPublishedByName, doubt: 'possible' }),
  ],
  // Scrapy calls `process_item` on a pipeline.
  isHook: ({ name }) => /^(_(repr|ipython)_\w+_|lambda_handler|process_item)$/.test(name),
  security: {
    hint: /Crypto|cryptography|passlib|itsdangerous|(?:verify|ssl)\w{0,6}\s{0,5}=\s{0,5}False|CERT_NONE|SSL_VERIFY|lxml/,
    sinks: SINKS,
    patterns: PATTERNS,
    sanitisers: [
      { match: '**.ObjectId' },
      { match: '{bleach,nh3}.{clean,clean_text,Cleaner().clean} bleach.sanitizer.Cleaner().clean', clears: ['xss'] },
      { match: 'slugify.slugify' },
      { match: 'pathvalidate.sanitize_filename', clears: ['path'] },
      { match: 'psycopg{,2}.sql.{Identifier,Literal}', clears: ['sql'] },
      { match: '{ldap.filter,ldap3.utils.conv}.escape_filter_chars', clears: ['ldap'] },
    ],
    // Markdown lets HTML through unchanged.
    carriers:
      'markdown{,2}.markdown markdown.Markdown().convert bleach.linkify {yarl,httpx}.URL {anyio,trio}.Path yaml.safe_load',
  },
};
