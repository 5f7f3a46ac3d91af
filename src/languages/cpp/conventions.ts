// Where C and C++ programs start, and the members that run without being named.
import type { Conventions } from '../conventions';
import { USAGE } from './usage';

const IMPLICIT = /^(~|operator\b)/;

export const CONVENTIONS: Conventions = {
  usage: USAGE,
  hooks: { rules: [{ caller: 'C++', level: 'member', names: IMPLICIT }] },
  isMain: ({ qualifiedName }) => qualifiedName === 'main',
  isCalledImplicitly: ({ name }) => IMPLICIT.test(name),
};
