// TypeORM: its migrations, subscribers and entities.
//
// https://typeorm.io/docs/advanced-topics/listeners-and-subscribers
// See also "Migrations" and "Entities" in the same docs.
import { ANY_NAME, baseRule, decoratedWith } from '../../languages/hooks';
import { type Framework } from '../framework';
import { TYPEORM_MODELS } from './typeorm-models';

const BUILDER = '{typeorm.*QueryBuilder,**.createQueryBuilder}(){,.**}';

export const TYPEORM: Framework = {
  name: 'TypeORM',
  platform: 'javascript',
  hooks: [baseRule('TypeORM', /^typeorm\./, 'up down listenTo before* after*')],
  namedAfter: [{ caller: 'A database table', level: 'top', names: ANY_NAME, when: decoratedWith(/(^|\.)Entity$/) }],
  modelApi: TYPEORM_MODELS,
  security: {
    sinks: [
      { kind: 'sql', match: 'typeorm{.,(}**.{query,execute,exec,run,all,get,each,prepare}', takes: '0 0.text 0.sql' },
      {
        kind: 'sql',
        match: `${BUILDER}.{where,andWhere,orWhere,having,andHaving,orHaving,select,addSelect,groupBy,addGroupBy}`,
      },
      { kind: 'sql', match: 'typeorm.Raw', takes: '0 0.()' },
      { kind: 'sql', match: `${BUILDER}.{orderBy,addOrderBy}`, takes: '0 0.*' },
      { kind: 'sql', match: `${BUILDER}.{left,inner}Join{,AndSelect}`, takes: '2' },
      // Other builders have these methods too, but are given a column's name alone.
      {
        kind: 'sql',
        match: '**.{where,andWhere,orWhere,having,andHaving}',
        after: /\w\s*([=<>]|\b(like|in)\b)/i,
        confidence: 0.9,
      },
    ],
    sanitisers: [{ match: 'typeorm**.escape{,Id,Literal,Identifier}', clears: ['sql'] }],
  },
};
