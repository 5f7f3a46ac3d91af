// GORM: the methods that it looks for on a model, and those that take SQL.
//
// https://gorm.io/docs/hooks.html
// See also "Conventions" in the same guide, for `TableName`.
import { methodRule } from '../../languages/go/hooks';
import { type Framework } from '../framework';

const PACKAGE = '{gorm.io,github.com/jinzhu}/gorm';
const DATABASE = `${PACKAGE}.{DB,Open}(){,.**}`;

export const GORM: Framework = {
  name: 'GORM',
  platform: 'go',
  hooks: [
    methodRule({ names: 'Before* After*', mentions: /gorm\.DB/ }),
    methodRule({ names: 'TableName', takes: [], returns: ['string'] }),
  ],
  knownBases: /\bgorm\.Model$/,
  security: {
    sinks: [
      { kind: 'sql', match: `${DATABASE}.{Raw,Exec} ${PACKAGE}.Expr` },
      {
        kind: 'sql',
        match: `${DATABASE}.{Where,Or,Not,Order,Group,Having,Joins,InnerJoins,Select,Distinct,Table,Pluck}`,
        needsString: true,
      },
      // A string in the place of a primary key is read as a condition.
      {
        kind: 'sql',
        match: `${DATABASE}.{First,Last,Take,Find,Delete,FirstOrCreate,FirstOrInit,Preload}`,
        takes: '1',
        needsString: true,
      },
    ],
    // A query has bound what it was given, and does not hand that on.
    sanitisers: [{ match: `${DATABASE}.*` }],
  },
};
