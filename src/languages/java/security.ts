// The security rules for Java's class library: where untrusted data does harm (sinks), and what makes it safe
// (sanitisers). Frameworks add their own rules, and `../security-rules.ts` explains the notation.
//
// Classes are matched by their simple names, since a wildcard import does not say which package a class is from.
import { lowerFile } from '../lowering';
import { SHELL_WITH_COMMAND, type Security, type SinkRule } from '../security-rules';
import { FLOW } from './flow';

const STATEMENT = '{Statement(),Connection().createStatement(),getConnection().createStatement()}';
const CONNECTION = '{Connection(),getConnection()}';
const RUNTIME = '**.{Runtime(),Runtime.getRuntime()}';
const XML_FACTORY =
  '**.{DocumentBuilderFactory,SAXParserFactory,XMLInputFactory}.{newInstance,newFactory,newDefaultInstance,newNSInstance} **.{createXMLReader,SAXBuilder,SAXReader}';

const sinks: SinkRule[] = [
  {
    kind: 'sql',
    match: `**.${STATEMENT}.{execute,executeQuery,executeUpdate,executeLargeUpdate,addBatch} **.${CONNECTION}.{prepareStatement,prepareCall}`,
  },
  {
    kind: 'sql',
    match: '**.{execute*,query*,update,prepareStatement,create*Query,rawQuery,execSQL}',
    needsSqlText: true,
    confidence: 0.95,
  },
  { kind: 'command', match: `${RUNTIME}.exec **.ProcessBuilder **.ProcessBuilder().command`, takes: '0.0' },
  {
    kind: 'command',
    match: `${RUNTIME}.exec **.ProcessBuilder **.ProcessBuilder().command`,
    takes: '2 0.2',
    when: SHELL_WITH_COMMAND,
  },
  {
    kind: 'code',
    match: '**.{ScriptEngine(),getEngineBy*()}.eval',
  },
  {
    kind: 'path',
    match:
      '**.{FileInputStream,FileOutputStream,FileReader,FileWriter,RandomAccessFile,ZipFile} **.Files.{read*,write*,lines,delete*,new*,list,walk,create{File,Director*}} **.FileChannel.open',
  },
  { kind: 'path', match: '**.Files.{copy,move}', takes: '1' },
  // The source of a copy may also be an uploaded stream, which has no text before it.
  { kind: 'path', match: '**.Files.{copy,move} **.getResource{,AsStream}', after: /./s },
  { kind: 'path', match: '**.File().{delete,createNewFile,listFiles,mkdirs}', takes: 'this' },
  {
    kind: 'request',
    match: '**.URL().{openConnection,openStream,getContent} **.toURL().{openConnection,openStream}',
    takes: 'this',
  },
  {
    kind: 'request',
    match: '**.HttpRequest.newBuilder{,().uri,().**.uri} **.HttpRequest.Builder().uri',
  },
  { kind: 'deserialisation', match: '**.{ObjectInputStream,XMLDecoder}().{readObject,readUnshared}', takes: 'this' },
  {
    kind: 'ldap',
    match: '**.{DirContext,InitialDirContext,LdapContext,InitialLdapContext}().search',
    takes: '1',
  },
  { kind: 'xpath', match: '**.{XPath(),newXPath()}.{evaluate,compile}' },
];

export const SECURITY: Security = {
  lower: (root) => lowerFile(root, FLOW),
  rules: {
    hint: /getInstance\(|(?:Builder|Parser|Input)Factory|Hostname_?Verifier/i,
    sources: [],
    handlers: [],
    sinks,
    patterns: [
      { kind: 'weak_crypto', isHash: true, match: '**.MessageDigest.getInstance', when: /^0=(md[245]|sha-?1?)$/im },
      // A bare `AES` counts too, because the JDK's provider then uses ECB mode.
      { kind: 'weak_crypto', match: '**.Cipher.getInstance', when: /^0=(des|rc[24]|blowfish|aes$|aes\/ecb)/im },
      {
        kind: 'xxe',
        match: XML_FACTORY,
        unlessFile:
          /disallow-doctype-decl|external-general-entities|ACCESS_EXTERNAL_DTD|SUPPORT_DTD|SUPPORTING_EXTERNAL_ENTITIES|FEATURE_SECURE_PROCESSING/,
        confidence: 0.8,
      },
      {
        kind: 'no_certificate_check',
        match: '**.{set*HostnameVerifier,hostnameVerifier,loadTrustMaterial}',
        when: /=(\(\) => true|.*(Noop|AllowAll)HostnameVerifier.*|.*ALLOW_ALL_HOSTNAME_VERIFIER|TrustAllStrategy.*)$/m,
      },
    ],
    sanitisers: [
      {
        match:
          '**.{Integer,Long,Short,Double,Float,Boolean}.{parse*,valueOf} **.UUID.fromString **.{BigDecimal,BigInteger} **.LocalDate*.parse **.Enum.valueOf',
      },
      { match: '**.URLEncoder.encode', clears: ['xss', 'path', 'request', 'redirect'] },
      {
        match: '**.File().getName **.{Path(),Paths.get(),Path.of()}.getFileName',
        clears: ['path'],
      },
    ],
    carriers: `**.{String,StringBuilder,StringBuffer,StringReader,File,URL,URI,ArrayList,HashMap,ByteArrayInputStream,ObjectInputStream,XMLDecoder,InputStreamReader,BufferedReader,BufferedInputStream,Scanner}
      **.{String.valueOf,Paths.get,Path.of,URI.create,URLDecoder.decode,Arrays.asList,List.of,Optional.of*,Objects.{toString,requireNonNull*}} **.get*Decoder().decode
      **.{MessageFormat.format,Map.of,Set.of,Stream.of,StringJoiner,InputSource,StreamSource,GZIPInputStream,DataInputStream}`,
    exits: '**.System.exit',
  },
};
