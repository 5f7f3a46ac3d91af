// Where a name in Go can come from without a declaration in the workspace.
import { withName, type Checking, type FreeName, type Origin } from '../checking';
import { likelyNames } from './modules';
import { BUILTINS } from './prelude';

const UNNAMED_IMPORT = /^\s*(?:import\s+)?"([^"\n]+\.[^"\n]*\/[^"\n]+)"\s*(?:\/\/.*)?$/gm;

export const CHECKING: Checking = { originOf, enforcesTypes: () => true };

function originOf({ name, text }: FreeName): Origin {
  if (BUILTINS.has(name)) return 'builtin';
  // A package need not be called as its path suggests. Every import is used, so one that seems unused has another name.
  const isUsed = (path: string): boolean =>
    likelyNames(path).some((each) => withName(/(?<!["/.-])NAME\.\p{Lu}/u, each).test(text));
  const hasOtherName = [...text.matchAll(UNNAMED_IMPORT)].some((match) => !isUsed(match[1]!));
  return hasOtherName && withName(/NAME\.\p{Lu}/u, name).test(text) ? 'installed' : 'nowhere';
}
