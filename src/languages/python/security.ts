// The security rules for Python's standard library: where untrusted data does harm (sinks), and what makes it safe
// (sanitisers). Frameworks add their own rules, and `../security-rules.ts` explains the notation.
import { lowerFile } from '../lowering';
import { SHELL_WITH_COMMAND, type Security, type SinkRule } from '../security-rules';
import { FLOW } from './flow';

const STARTS_PROGRAM = 'asyncio{,.subprocess}.create_subprocess_exec';
const PATH = 'pathlib.{Path,PurePath}{(),()**}';
const NOT_FOR_SECURITY = /^usedforsecurity=false$/m;

/**
 * What the rules for weak hashes share. They do not report a call with `usedforsecurity=False`, nor one that hashes
 * random bytes made in the argument itself, which only makes a nonce. A salted hash is still reported, because its salt
 * has to be kept in a variable.
 */
export const WEAK_HASH = {
  kind: 'weak_crypto',
  isHash: true,
  unless: NOT_FOR_SECURITY,
  unlessFrom: /(^|\.)(urandom|token_bytes)$/,
} as const;

/** The sinks for a function that takes a command as `subprocess.run` does: as a list, or as text for a shell. */
export function subprocessSinks(match: string): SinkRule[] {
  return [
    { kind: 'command', match, takes: '0 args command', when: /^shell=(?!(false|0|none)$)/m },
    { kind: 'command', match, takes: '0.2 args.2 command.2', when: SHELL_WITH_COMMAND },
    // After a space the program has been named, as in `f"dig {host}".split()`.
    { kind: 'command', match, takes: '0.0 args.0 command.0', after: /^\S*$/, confidence: 0.9 },
  ];
}

const sinks: SinkRule[] = [
  {
    kind: 'sql',
    match: 'sqlite3.**.{execute,executemany,executescript,fetch,fetchrow,fetchval}',
    takes: '0 query sql operation',
  },
  {
    kind: 'sql',
    match: '**.{cursor(),cursor,?cursor,?cur}.{execute,executemany}',
    takes: '0 query sql',
    confidence: 0.95,
  },
  {
    kind: 'sql',
    match: '**.{execute,executemany,executescript,execute_sql,query,raw,fetch,fetchrow,fetchval,fetch_all,fetch_one}',
    takes: '0 query sql',
    needsSqlText: true,
    confidence: 0.95,
  },
  {
    kind: 'command',
    match: 'os.{system,popen} subprocess.{getoutput,getstatusoutput} asyncio{,.subprocess}.create_subprocess_shell',
    takes: '0 cmd command',
  },
  ...subprocessSinks('subprocess.{run,call,check_call,check_output,Popen}'),
  { kind: 'command', match: `os.exec* pty.spawn ${STARTS_PROGRAM}`, takes: '0.0 program', confidence: 0.9 },
  { kind: 'command', match: STARTS_PROGRAM, takes: '2', when: SHELL_WITH_COMMAND },
  { kind: 'code', match: '{,builtins.}{eval,exec} runpy.run_{path,module} code.Interactive*().{runsource,push}' },
  {
    kind: 'path',
    match: `{,io.,codecs.,os.,gzip.,bz2.,lzma.,tarfile.,shelve.}open shutil.{rmtree,make_archive}
      os.{remove,unlink,rmdir,removedirs,listdir,scandir,walk,mkdir,makedirs,chmod,chown,truncate}`,
    takes: '0 file path filename',
  },
  {
    kind: 'path',
    match: 'os.{rename,replace,link,symlink} shutil.{copy,copy2,copyfile,copytree,move}',
    takes: '0 1 src dst',
  },
  {
    kind: 'path',
    match: `**.{read_text,read_bytes,write_text,write_bytes} ${PATH}.{open,unlink,iterdir,rmdir,mkdir}`,
    takes: 'this',
  },
  // The type of `folder / name` is seldom known, but an uploaded file that is opened has no text before it.
  { kind: 'path', match: '**.{open,unlink,iterdir,rmdir,mkdir,touch}', takes: 'this', after: /./s, confidence: 0.95 },
  { kind: 'request', match: 'urllib.request.{urlopen,urlretrieve,build_opener().open}', takes: '0 url' },
  { kind: 'request', match: 'http.client.HTTP{,S}Connection', takes: '0 host' },
  { kind: 'deserialisation', match: '{pickle,_pickle,cPickle,marshal}.{load,loads}' },
  { kind: 'deserialisation', match: 'pickle.Unpickler().load', takes: 'this' },
];

export const SECURITY: Security = {
  lower: (root) => lowerFile(root, FLOW),
  rules: {
    // A file that matches `hint` is always scanned. It matches requests and routes too, since a file may get its
    // framework through a module of the workspace.
    hint: /\brequest\b|\.(?:route|get|post|put|patch|delete)\(\s{0,20}["']\/|md[45]|sha1|hmac|\bssl\b|xml\.sax/,
    sources: [],
    handlers: [],
    sinks,
    patterns: [
      { kind: 'secret', match: 'hmac.{new,digest}', secretAt: '0 key' },
      { ...WEAK_HASH, match: 'hashlib.{md5,sha1}' },
      { ...WEAK_HASH, match: 'hashlib.new', when: /^(0|name)=(md[45]|sha1)$/im },
      {
        kind: 'xxe',
        match: 'xml.sax.**.setFeature xml.sax.make_parser().setFeature',
        when: /feature_external_[gp]es\n1=true$/,
      },
      { kind: 'no_certificate_check', match: '**.verify_mode', isAssignment: true, when: /CERT_NONE$/ },
      { kind: 'no_certificate_check', match: 'ssl._create_unverified_context' },
      {
        kind: 'no_certificate_check',
        match: 'ssl._create_default_https_context',
        isAssignment: true,
        when: /unverified/,
      },
    ],
    sanitisers: [
      {
        match:
          'int float bool len hash ord isinstance decimal.Decimal uuid.UUID ipaddress.* datetime.**.{strptime,fromisoformat} hashlib.*',
      },
      { match: 'urllib.parse.{quote,quote_plus,urlencode}', clears: ['xss', 'request', 'redirect'] },
      { match: 'html.escape xml.sax.saxutils.{escape,quoteattr}', clears: ['xss'] },
      { match: '{shlex,pipes}.{quote,join}', clears: ['command'] },
      { match: 'os.path.basename', clears: ['path'] },
      { match: 'pathlib.**.{name,stem,suffix} pathlib.*Path*.{name,stem,suffix}', clears: ['path'], isProperty: true },
      { match: 'str', clears: ['nosql'] },
    ],
    carriers: `bytes repr list tuple set dict sorted reversed next iter enumerate zip os.path.{join,abspath,normpath,realpath,expanduser,dirname} os.fspath
      pathlib.{Path,PurePath} json.{loads,dumps} base64.* binascii.* codecs.decode zlib.decompress bytes.fromhex io.{BytesIO,StringIO} shlex.split textwrap.dedent
      urllib.parse.{unquote,unquote_plus,urljoin,urlparse,urlsplit,parse_qs} urllib.request.Request copy.{copy,deepcopy} re.compile
      posixpath.{join,normpath} os.path.{relpath,splitext,normcase} pathlib.PurePosixPath urllib.parse.{parse_qsl,unquote_to_bytes}
      {gzip,bz2,lzma}.decompress bytearray json.load ast.literal_eval compile format pickle.Unpickler string.Template().{substitute,safe_substitute} typing.cast re.sub
      {gettext,flask_babel,django.utils.translation}.{_,gettext,gettext_lazy,lazy_gettext}`,
    exits: 'sys.exit',
  },
};
