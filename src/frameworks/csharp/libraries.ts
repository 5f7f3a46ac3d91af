// The sinks and sanitisers of Entity Framework, Dapper and other .NET libraries.
import type { Framework } from '../framework';

export const DOTNET_LIBRARIES: Framework = {
  name: '.NET libraries',
  platform: 'csharp',
  security: {
    hint: /SymmetricSecurityKey|NetworkCredential|HMACSHA/i,
    patterns: [
      { kind: 'secret', match: '**.{SymmetricSecurityKey,HMACSHA*}', secretAt: '0' },
      { kind: 'secret', match: '**.NetworkCredential', secretAt: '1' },
    ],
    sinks: [
      // `FromSql`, `FromSqlInterpolated` and the like bind what is interpolated as parameters.
      { kind: 'sql', match: '**.{FromSqlRaw,SqlQueryRaw,ExecuteSqlRaw,ExecuteSqlRawAsync}', takes: '0 sql' },
      { kind: 'sql', match: `{Sql,Sqlite,Npgsql,MySql,Oracle,Db,IDb}Connection().{Query*,Execute*}`, takes: '0 sql' },
      {
        kind: 'sql',
        match: `**.{Query{,First*,Single*,Multiple},Execute{,Scalar,Reader,NonQuery}}{,Async} **.{CommandDefinition,CreateSQLQuery}`,
        takes: '0 sql',
        needsSqlText: true,
        confidence: 0.95,
      },
      {
        kind: 'deserialisation',
        match: '**.JsonConvert.DeserializeObject',
        inFunction: /TypeNameHandling\.(All|Auto|Objects|Arrays)/,
      },
      { kind: 'nosql_text', match: '**.BsonDocument.Parse', after: /\{/ },
      { kind: 'template', match: '**.{Handlebars.Compile,Template.Parse,Razor.RunCompile}' },
    ],
    sanitisers: [{ match: '**.{,I}HtmlSanitizer().Sanitize', clears: ['xss'] }],
    carriers: '**.JsonConvert.DeserializeObject **.{JObject,JToken}.Parse',
  },
};
