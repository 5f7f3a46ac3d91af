// The security rules for .NET's class library: where untrusted data does harm (sinks), and what makes it safe
// (sanitisers). Frameworks add their own rules, and `../security-rules.ts` explains the notation.
//
// Classes are matched by their simple names, since a `using` does not say which namespace a class is from.
import { lowerFile } from '../lowering';
import type { PatternRule, Security, SinkRule } from '../security-rules';
import { FLOW } from './flow';

const COMMAND = '{Sql,Sqlite,SQLite,Npgsql,MySql,Oracle,OleDb,Odbc,Fb}{Command,DataAdapter}';
const STARTS_SHELL = /"(?:[\w/]{0,20}\/)?(?:(?:ba|z|da|k)?sh|cmd|powershell|pwsh)(?:\.exe)?"/i;
const STRING = '{String,String()}';

const sinks: SinkRule[] = [
  { kind: 'sql', match: `**.${COMMAND}`, takes: '0 cmdText' },
  { kind: 'sql', match: '**.CommandText', isAssignment: true },
  { kind: 'command', match: '**.{Process.Start,ProcessStartInfo}', takes: '0 fileName' },
  { kind: 'command', match: '**.{ProcessStartInfo(),StartInfo}.FileName', isAssignment: true },
  { kind: 'command', match: '**.{Process.Start,ProcessStartInfo}', takes: '1 arguments', inFunction: STARTS_SHELL },
  {
    kind: 'command',
    match: '**.{ProcessStartInfo(),StartInfo}.Arguments',
    isAssignment: true,
    inFunction: STARTS_SHELL,
  },
  { kind: 'command', match: '**.ArgumentList.Add', inFunction: STARTS_SHELL, after: /\s/ },
  { kind: 'command', match: '**.PowerShell{(),.Create()}.AddScript' },
  { kind: 'code', match: '**.CSharpScript.{EvaluateAsync,RunAsync,Create}' },
  {
    kind: 'path',
    match: `{,System.IO.}File.{Read*,Write*,Append*,Open*,Create*,Delete} {,System.IO.}Directory.{Delete,CreateDirectory,Get{Files,Directories},Enumerate*}
      {,System.IO.}FileStream **.ZipFile.{Open*,ExtractToDirectory}`,
    takes: '0 path',
  },
  { kind: 'path', match: '{,System.IO.}{File,Directory}.{Copy,Move}', takes: '0 1' },
  { kind: 'path', match: '{,System.IO.}Stream{Reader,Writer}', after: /[^]/ },
  { kind: 'path', match: '**.{File,Directory}Info().{Open*,Create*,Delete,GetFiles,CopyTo,MoveTo}', takes: 'this' },
  { kind: 'request', match: '**.{,Http}WebRequest.Create{,Http} **.WebClient().{Download*,Upload*,Open*}' },
  {
    kind: 'deserialisation',
    match:
      '**.{BinaryFormatter,SoapFormatter,NetDataContractSerializer,LosFormatter,ObjectStateFormatter}().{Deserialize,ReadObject} **.XamlReader.{Load,Parse}',
  },
  { kind: 'ldap', match: '**.DirectorySearcher().Filter', isAssignment: true },
  { kind: 'ldap', match: '**.DirectorySearcher', takes: '0 1', after: /=/ },
  {
    kind: 'xpath',
    match:
      '**.{SelectNodes,SelectSingleNode,XPathSelectElement*,XPathEvaluate} **.{XPathNavigator,CreateNavigator}().{Select,Evaluate,Compile}',
  },
];

const patterns: PatternRule[] = [
  {
    kind: 'weak_crypto',
    match: '**.{MD5,SHA1}.{Create,HashData} **.{MD5,SHA1}{CryptoServiceProvider,Managed}',
    isHash: true,
  },
  { kind: 'weak_crypto', match: '**.{DES,TripleDES,RC2}{.Create,CryptoServiceProvider}' },
  { kind: 'weak_crypto', match: '**.Mode', isAssignment: true, when: /CipherMode\.ECB$/ },
  {
    kind: 'xxe',
    match: '**.XmlResolver',
    isAssignment: true,
    when: /XmlUrlResolver/,
    unlessFile: /DtdProcessing\.(Prohibit|Ignore)/,
  },
  {
    kind: 'no_certificate_check',
    match: '**.{Server,Remote}Certificate{,Custom}ValidationCallback',
    isAssignment: true,
    when: /^value=(\(\) => true|.*DangerousAcceptAnyServerCertificateValidator)$/,
  },
];

export const SECURITY: Security = {
  lower: (root) => lowerFile(root, FLOW),
  rules: {
    hint: /\b(?:MD5|SHA1|(?:Triple)?DES|RC2)(?:\.|Crypto|Managed)|CipherMode\.ECB|XmlUrlResolver|ValidationCallback|(?:password|secret|key|token)"?\s{0,5}(?:=|\}\s{0,5}=)\s{0,5}@?"/i,
    sources: [],
    handlers: [],
    declarations: [
      { declared: /^(?:[^{]{0,200}\s)?enum\s|\bAllowedValues\(/, admits: 'harmless' },
      { declared: /\bRegularExpression\(@?"([^"]{1,300})"/, admits: 'whole pattern' },
    ],
    types: {
      harmless:
        '{Boolean,Int16,Int32,Int64,UInt16,UInt32,UInt64,Single,Double,Decimal,Nullable`1,Guid,DateTime,DateTimeOffset,DateOnly,TimeSpan}()',
      text: 'String()',
      object: 'Array`1()',
    },
    sinks,
    patterns,
    sanitisers: [
      {
        match: `**.{Int*,UInt*,Single,Double,Decimal,Boolean,Guid,Date*,Time*,Enum,IPAddress}{,()}.Parse* **.Guid
          **.Convert.To{Int*,UInt*,Double,Decimal,Boolean,DateTime,HexString} **.Path.GetExtension`,
      },
      {
        match:
          '**.{WebUtility,HttpUtility}.{HtmlEncode,HtmlAttributeEncode,JavaScriptStringEncode} **.{Html,JavaScript}Encoder{(),.Default}.Encode **.SecurityElement.Escape',
        clears: ['xss', 'xpath'],
      },
      {
        match: '**.{WebUtility,HttpUtility}.UrlEncode **.Uri.EscapeDataString **.UrlEncoder{(),.Default}.Encode',
        clears: ['xss', 'path', 'request', 'redirect'],
      },
      { match: '**.UriBuilder().{Path,Query,Fragment}', isAssignment: true, clears: ['request', 'redirect'] },
      { match: '**.Path.GetFileName{,WithoutExtension}', clears: ['path'] },
      { match: '**.QuoteIdentifier', clears: ['sql'] },
    ],
    carriers: `${STRING}.{Concat,Join} **.{StringBuilder,StringReader,StreamReader,MemoryStream,Uri,UriBuilder,FileInfo,DirectoryInfo,List\`1}
      **.Path.{Combine,Join,GetFullPath,GetDirectoryName,ChangeExtension} **.Convert.{FromBase64String,ToString} **.Encoding.*.Get{String,Bytes}
      **.{WebUtility,HttpUtility}.{Url,Html}Decode **.Uri.UnescapeDataString **.JsonSerializer.Deserialize* **.JsonDocument.Parse* **.Task.FromResult`,
    exits: '**.Environment.Exit',
  },
};
