// SQLAlchemy's declarative models, and Alembic's migrations.
//
// https://sqlalchemy.org/docs/orm/declarative_styles.html
// See also "Create a Migration Script" in Alembic's tutorial.
import { ANY_NAME, oneOf, pathMatches } from '../../languages/hooks';
import { listsBase } from '../../syntax/symbols';
import { type Framework } from '../framework';
import { SQLALCHEMY_MODELS } from './sqlalchemy-models';

export const SQLALCHEMY: Framework = {
  name: 'SQLAlchemy',
  platform: 'python',
  loads: { paths: /(^|\/)alembic\// },
  hooks: [{ caller: 'Alembic', level: 'top', names: oneOf('upgrade downgrade'), inFile: pathMatches(/\/versions\//) }],
  // Flask-SQLAlchemy names a table after its class.
  namedAfter: [
    { caller: 'A database table', level: 'top', names: ANY_NAME, when: (type) => listsBase(type, 'db.Model') },
  ],
  models: [
    {
      base: /^sqlalchemy\.orm\.DeclarativeBase$/,
      members: /^(_.*|metadata|registry)$/,
      fields: { areRequired: false, otherKeywords: 'property' },
    },
  ],
  modelApi: SQLALCHEMY_MODELS,
  addsMember: /\bbackref\s*=\s*(\w+\()?["']NAME/,
  strings: { reflection: /^relationship$/ },
  security: {
    sinks: [
      {
        kind: 'sql',
        match: `{sqlalchemy{,.sql,.sql.expression},sqlmodel,flask_sqlalchemy.SQLAlchemy()}.{text,literal_column,DDL}
          **.exec_driver_sql`,
        takes: '0 text statement',
      },
    ],
  },
};
