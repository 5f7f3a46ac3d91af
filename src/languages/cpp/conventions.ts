// Where C and C++ programs start, and the members that run without being named.
import type { Conventions } from '../conventions';
import { USAGE } from './usage';

export const CONVENTIONS: Conventions = {
  usage: USAGE,
  isMain: ({ qualifiedName }) => qualifiedName === 'main',
  isCalledImplicitly: ({ name }) => /^(~|operator\b)/.test(name),
};
