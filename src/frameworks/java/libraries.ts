// Rules for the Java libraries that need too few for a file of their own: a hook, an annotation or some sinks.
import { accessorRule, outsideBaseRule } from '../../languages/java/hooks';
import { type Framework } from '../framework';

export const JAVA_LIBRARIES: Framework = {
  name: 'Other Java libraries',
  platform: 'java',
  // The first rule is for JUnit 3, and the second for Jackson and JAXB.
  hooks: [outsideBaseRule('TestCase', 'setUp tearDown'), accessorRule(/^(Json|Xml)/)],
  // These are for static checkers, and for Lombok, whose accessors `languages/java/implicit-members.ts` declares.
  plainDecorators:
    /^(Nullable|Non[Nn]ull|NotNull|CanIgnoreReturnValue|CheckReturnValue|VisibleForTesting|Data|Getter|Setter|Slf4j)$/,
  security: {
    hint: /DigestUtils|SecretKeySpec|DriverManager|Hashing\.|TrustAll|InsecureTrustManager/i,
    sinks: [
      {
        kind: 'sql',
        match: `**.{DSL,DSLContext()}.{sql,field,condition,table,query,resultQuery,fetch,fetchOne,execute} org.jdbi.**.{createQuery,createUpdate,execute,select}
          **.QueryRunner().{query,update}`,
      },
      // MyBatis-Plus splices these into the statement.
      { kind: 'sql', match: '**.{,Lambda}{Query,Update}Wrapper(){,.**}.{apply,last,having,exists,setSql}' },
      { kind: 'command', match: '**.CommandLine.parse' },
      {
        kind: 'code',
        match:
          '**.GroovyShell().{evaluate,parse} **.MVEL.eval **.Ognl.{getValue,parseExpression} **.JexlEngine().create{Expression,Script}',
      },
      { kind: 'path', match: '**.FileUtils.{read*,write*,delete*,forceDelete,open*Stream,copyFile}' },
      { kind: 'path', match: '**.FileUtils.copy{File,InputStreamToFile}', takes: '1' },
      { kind: 'request', match: '**.Http{Get,Post,Put,Delete} **.Request.Builder().url **.Jsoup.connect' },
      { kind: 'deserialisation', match: '**.XStream().fromXML **.SerializationUtils.deserialize' },
      { kind: 'template', match: '**.{Velocity,VelocityEngine()}.evaluate', takes: '3' },
      { kind: 'template', match: 'freemarker.template.Template', takes: '1' },
      { kind: 'template', match: '**.Jinjava().render **.PebbleEngine().getLiteralTemplate' },
      { kind: 'nosql_text', match: '**.{BasicDBObject,BsonDocument}.parse org.bson.Document.parse **.Filters.where' },
    ],
    patterns: [
      {
        kind: 'secret',
        match: '**.{Keys.hmacShaKeyFor,Algorithm.HMAC*,setSigningKey,signWith,SecretKeySpec}',
        secretAt: '0',
      },
      { kind: 'secret', match: '**.signWith', secretAt: '1' },
      { kind: 'secret', match: '**.DriverManager.getConnection', secretAt: '2' },
      { kind: 'weak_crypto', isHash: true, match: '**.DigestUtils.{md2,md5,sha1}* **.Hashing.{md5,sha1}' },
      { kind: 'no_certificate_check', match: '**.trustManager', when: /InsecureTrustManagerFactory/ },
      { kind: 'no_certificate_check', match: '**.{NoopHostnameVerifier,AllowAllHostnameVerifier,TrustAllStrategy}' },
    ],
    sanitisers: [
      { match: '**.ObjectId' },
      {
        match:
          '**.{StringEscapeUtils.escape{Html,Xml}*,Encode.for*,Jsoup.clean,PolicyFactory().sanitize,HtmlEscapers.htmlEscaper().escape,HtmlEscape.escapeHtml*,encodeForHTML*}',
        clears: ['xss'],
      },
      { match: '**.FilenameUtils.getName', clears: ['path'] },
      { match: '**.encodeForLDAP', clears: ['ldap'] },
      { match: '**.encodeForXPath', clears: ['xpath'] },
      { match: '**.encodeForSQL', clears: ['sql'] },
    ],
    carriers: '**.{IOUtils.to*,StringUtils.{trim*,strip*,default*,lowerCase}}',
  },
};
