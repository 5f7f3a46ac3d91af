// JPA and Hibernate: entities, whose tables and columns are named after them, and queries in strings.
//
// https://jakarta.ee/specifications/platform/10/apidocs/jakarta/persistence/entity
// See also `EntityManager` in the same API docs.
import { ANY_NAME, decoratedWith } from '../../languages/hooks';
import { accessorRule } from '../../languages/java/hooks';
import { type Framework } from '../framework';

export const JPA: Framework = {
  name: 'JPA',
  platform: 'java',
  hooks: [accessorRule(/(Entity|MappedSuperclass|Embeddable)$/)],
  namedAfter: [{ caller: 'A database table', level: 'top', names: ANY_NAME, when: decoratedWith(/(^|\.)Entity$/) }],
  security: {
    sinks: [
      {
        kind: 'sql',
        match:
          '**.{EntityManager,Session,StatelessSession,getCurrentSession,openSession,createEntityManager}().create{,Native,SQL,Selection,Mutation}Query **.Restrictions.sqlRestriction',
      },
    ],
  },
};
