// The sinks and sanitisers of Go libraries that need no description of their own.
import type { Framework } from '../framework';

const SQLX =
  'github.com/jmoiron/sqlx.{DB,Tx,Conn,Open,MustOpen,Connect,MustConnect,NewDb}(){,.Beginx(),.BeginTxx(),.MustBegin(),.Begin()}';
const PGX = 'github.com/jackc/pgx**';
const SQUIRREL = 'github.com/Masterminds/squirrel';
const LDAP = '{github.com/go-ldap/ldap,gopkg.in/ldap}**';

export const GO_LIBRARIES: Framework = {
  name: 'Go libraries',
  platform: 'go',
  security: {
    hint: /SignedString|Store\(|SetBasicAuth/i,
    patterns: [
      {
        kind: 'secret',
        match:
          '**/jwt**.SignedString github.com/gorilla/sessions.NewCookieStore github.com/gin-contrib/sessions/*.NewStore',
        secretAt: '0',
      },
      { kind: 'secret', match: 'net/http.**.SetBasicAuth', secretAt: '1' },
    ],
    sinks: [
      {
        kind: 'sql',
        match: `${SQLX}.{Query,Queryx,QueryRow,QueryRowx,Exec,MustExec,Prepare,Preparex,NamedExec,NamedQuery}`,
      },
      { kind: 'sql', match: `${SQLX}.{Get,Select,{Query*,*Exec,Prepare*,NamedQuery}Context}`, takes: '1' },
      { kind: 'sql', match: `${SQLX}.{Get,Select}Context`, takes: '2' },
      { kind: 'sql', match: `${PGX}.{Query,QueryRow,Exec}`, takes: '1' },
      {
        kind: 'sql',
        match: `${SQUIRREL}{,.**}.{Expr,Select,Columns,Column,From,Where,Having,OrderBy,GroupBy,Join,*Join,Prefix,Suffix}`,
        needsString: true,
      },
      {
        kind: 'sql',
        match:
          '{github.com/uptrace/bun,xorm.io/xorm}.**.{Where,WhereOr,And,Or,Having,NewRaw,SQL,*Expr,OrderBy,GroupBy}',
        needsString: true,
      },
      {
        kind: 'nosql',
        match: 'go.mongodb.org/mongo-driver**.{Find*,Delete*,Update{One,Many},CountDocuments}',
        takes: '1.$where',
      },
      { kind: 'ldap', match: `${LDAP}.NewSearchRequest`, takes: '6' },
      { kind: 'xpath', match: 'github.com/antchfx/{xml,html}query.{Find,FindOne,Query,QueryAll}', takes: '1' },
      {
        kind: 'code',
        match:
          'github.com/dop251/goja.**.RunString github.com/robertkrimen/otto.**.{Run,Eval} github.com/yuin/gopher-lua.**.DoString',
      },
      { kind: 'request', match: 'github.com/go-resty/resty**.R()**.{Get,Post,Put,Patch,Delete,Head}' },
    ],
    sanitisers: [
      { match: `github.com/lib/pq.Quote{Identifier,Literal} ${PGX}.Sanitize`, clears: ['sql'] },
      { match: `${LDAP}.EscapeFilter`, clears: ['ldap'] },
      { match: 'github.com/microcosm-cc/bluemonday.**.Sanitize*', clears: ['xss'] },
      { match: '**/shellescape.Quote* github.com/kballard/go-shellquote.Join', clears: ['command'] },
      { match: 'github.com/cyphar/filepath-securejoin.SecureJoin', clears: ['path'] },
    ],
    carriers: `${SQLX}.Rebind`,
  },
};
