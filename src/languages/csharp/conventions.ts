// Where C# programs start, and the members that run without being named.
import type { Conventions } from '../conventions';
import { USAGE } from './usage';

const IMPLICIT = /^(?:operator\W|~|this\[|(?:Dispose|DisposeAsync|Deconstruct|Get(?:Async)?Enumerator|GetAwaiter)$)/;

export const CONVENTIONS: Conventions = {
  usage: USAGE,
  hooks: { rules: [{ caller: 'C#', level: 'member', names: IMPLICIT }] },
  isMain: ({ name, signature }) => name === 'Main' && /\bstatic\b/.test(signature),
  isCalledImplicitly: ({ name, signature }) => IMPLICIT.test(name) || /\boverride\b/.test(signature),
};
