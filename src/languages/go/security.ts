// The security rules for Go's standard library, but for `net/http`: where untrusted data does harm (sinks), and what
// makes it safe (sanitisers). Frameworks add their own rules, and `../security-rules.ts` explains the notation.
import { lowerFile } from '../lowering';
import { SHELL_WITH_COMMAND, type Security, type SinkRule } from '../security-rules';
import { FLOW } from './flow';
import { CHECKING_TAG } from './flow-state';

const DATABASE = 'database/sql.{DB,Tx,Conn,Open,OpenDB}(){,.Conn()}{,.Begin(),.BeginTx()}';
const FILEPATH = '{path,path/filepath}';
const TEMPLATE = '{html,text}/template';
const DECODING = '{encoding/{json,xml,gob},**/{yaml,json,toml,go-json,sonic}{,.v*,/v*},github.com/json-iterator/go**}';

const sinks: SinkRule[] = [
  { kind: 'sql', match: `${DATABASE}.{Query,QueryRow,Exec,Prepare}` },
  { kind: 'sql', match: `${DATABASE}.{Query,QueryRow,Exec,Prepare}Context`, takes: '1' },
  {
    kind: 'sql',
    match: '**.{Query*,Exec*,MustExec*,Prepare*,Raw,Select,SelectContext,Get,GetContext}',
    takes: '0 1 2',
    needsSqlText: true,
    confidence: 0.95,
  },
  { kind: 'command', match: 'os/exec.Command os.StartProcess syscall.Exec' },
  { kind: 'command', match: 'os/exec.CommandContext', takes: '1' },
  // What follows a shell's script is only its parameters.
  { kind: 'command', match: 'os/exec.Command', takes: '2', when: SHELL_WITH_COMMAND },
  { kind: 'command', match: 'os/exec.CommandContext', takes: '3', when: SHELL_WITH_COMMAND },
  { kind: 'command', match: 'os/exec.Command{,Context}', takes: '*', when: /sh\n.*\n\d\.0=-c$/m },
  {
    kind: 'path',
    match: `os.{Open,OpenFile,Create,ReadFile,WriteFile,ReadDir,Remove,RemoveAll,Mkdir,MkdirAll,Chmod,Chown,Truncate,DirFS}
      io/ioutil.{ReadFile,WriteFile,ReadDir} path/filepath.{Walk,WalkDir,Glob} archive/zip.OpenReader ${TEMPLATE}.ParseFiles`,
  },
  { kind: 'path', match: 'os.{Rename,Link,Symlink}', takes: '0 1' },
  { kind: 'xss', match: 'html/template.{HTML,HTMLAttr,JS,JSStr}' },
  { kind: 'xss', match: 'html/template.**.ExecuteTemplate', takes: '2', template: { name: '1' } },
  // An application's own `Render` is given a template's name, and has the context in its arguments or in its receiver.
  { kind: 'xss', match: '**::{,*.}{R,r}ender*', takes: 'this.* 1', template: { name: '0' } },
  { kind: 'xss', match: '**::{,*.}{R,r}ender*', takes: '2', template: { name: '1' } },
  { kind: 'xss', match: '**::{,*.}{R,r}ender*', takes: '3', template: { name: '2' } },
  { kind: 'template', match: `${TEMPLATE}.**.Parse` },
  { kind: 'request', match: 'net.{Dial,DialTimeout} crypto/tls.Dial', takes: '1', confidence: 0.8 },
];

export const SECURITY: Security = {
  lower: (root) => lowerFile(root, FLOW),
  rules: {
    hint: /"crypto\/(?:md5|sha1|des|rc4|hmac|aes)"|InsecureSkipVerify|InsecureIgnoreHostKey|(?:pass(?:word|wd|phrase)|pwd|secret|key|token)(?: string)?\s{0,40}(?::?=|:)\s{0,40}(?:\[\]byte\()?["`]/i,
    sources: [],
    handlers: [],
    fillers: [
      { match: `${DECODING}.Unmarshal github.com/mitchellh/mapstructure.Decode`, fills: 1, from: 0 },
      { match: `${DECODING}.NewDecoder().Decode encoding/{json,xml}.Decoder().Decode`, fills: 0, from: 'this' },
      // Unlike `html/template`, this package escapes nothing.
      { match: 'text/template.**.Execute', fills: 0, from: 1 },
      { match: 'text/template.**.ExecuteTemplate', fills: 0, from: 2 },
    ],
    declarations: [{ declared: CHECKING_TAG, admits: 'harmless' }],
    types: {
      harmless:
        '{int,int16,int32,int64,uint,uint16,uint32,uint64,float32,float64,bool,time.{Time,Duration},**/uuid.UUID}()',
      text: 'string()',
      object: '{slice,table,struct}{,()} **/*.*()',
    },
    sinks,
    patterns: [
      { kind: 'weak_crypto', match: 'crypto/{md5,sha1}.{New,Sum}', isHash: true },
      { kind: 'weak_crypto', match: 'crypto/{des,rc4}.New{,TripleDES}Cipher' },
      {
        kind: 'no_certificate_check',
        match: '**.InsecureSkipVerify',
        isAssignment: true,
        when: /^value=true$/,
        unlessFile: /\bVerify(PeerCertificate|Connection)\b/,
      },
      { kind: 'secret', match: 'crypto/hmac.New', secretAt: '1' },
      { kind: 'secret', match: 'crypto/aes.NewCipher', secretAt: '0' },
      { kind: 'no_certificate_check', match: 'golang.org/x/crypto/ssh.InsecureIgnoreHostKey' },
    ],
    sanitisers: [
      {
        match: `strconv.{Atoi,Itoa,Parse*,Format*} time.Parse* net.ParseIP net/netip.Parse* **/uuid{,/v*}.{Parse,MustParse,FromString}
          encoding/hex.EncodeToString crypto/** ${FILEPATH}.Ext mime.TypeByExtension`,
      },
      // What a database or a file gives is not the query or the name by which it was found.
      { match: 'database/sql.** os.{Open*,Create*,Read*,Stat,Lstat} os/exec.** log/slog.** context.**' },
      { match: `html.EscapeString ${TEMPLATE}.{HTMLEscapeString,HTMLEscaper,JSEscapeString}`, clears: ['xss'] },
      // `encoding/json` writes `<`, `>` and `&` as escapes.
      { match: 'encoding/json.Marshal{,Indent}', clears: ['xss'] },
      {
        match:
          'net/url.{QueryEscape,PathEscape} net/url.{Values,**.Query}().Encode net/http.Request().URL.Query().Encode',
        clears: ['xss', 'path', 'request', 'redirect'],
      },
      {
        match: 'net/url.{URL,Parse,ParseRequestURI}().{Path,RawPath,RawQuery,Fragment}',
        isAssignment: true,
        clears: ['request', 'redirect'],
      },
      { match: `${FILEPATH}.Base`, clears: ['path'] },
      // A path that starts at the root loses every `..` when it is cleaned.
      { match: `${FILEPATH}.{Clean,Join}`, after: /^\/$/, clears: ['path'] },
      // This is only left as a call if its format is not known. A format seldom leaves the host of an address open.
      { match: 'fmt.Sprintf', clears: ['request', 'redirect'] },
    ],
    carriers: `strings.{To*,Trim*,Title,Replace*,Split*,Fields*,Cut*,Join,Repeat,Clone,NewReader,NewReplacer} bytes.{To*,Trim*,Replace*,Join,New*}
      ${FILEPATH}.{Join,Clean,Abs,Dir,Split,FromSlash,ToSlash,EvalSymlinks} net/url.{Parse,ParseRequestURI,ParseQuery,JoinPath,*Unescape}
      io{,/ioutil}.{ReadAll,LimitReader,NopCloser} bufio.New{Reader,Scanner} encoding/base64.*.DecodeString encoding/hex.DecodeString
      html.UnescapeString strconv.{Quote,Unquote} cmp.Or slices.{Clone,Compact,Concat} net.JoinHostPort ${DECODING}.NewDecoder`,
    exits: 'os.Exit log.{Fatal,Panic}*',
  },
};
