// Describes the aliases that a tool's config declares, and rewrites a specifier by one.
import { joinPath } from '../../paths';
import { isComputedPath, workspacePathOf } from './config-values';

export interface AliasRule {
  /** A string matches a whole specifier, and unless `isExact` also its first segments. */
  find: string | RegExp;
  isExact?: boolean;
  /** What replaces the match. It is empty if that could not be read. */
  replacements: string[];
  /** The folder that a relative replacement starts in. */
  base: string;
  /** A replacement stands for the whole specifier, as in Jest, and not only for the part that matched. */
  replacesAll?: boolean;
}

/** What one config says about finding modules. */
export interface ModuleSettings {
  aliases: AliasRule[];
  /** The folders in which a bare specifier is looked for, besides `node_modules`. */
  moduleFolders: string[];
  /** The folder that a specifier such as `/src/main.js` starts in. */
  root?: string;
  /** It is false if the config may have aliases whose names could not be read. */
  isComplete: boolean;
}

/** A place in the workspace, or another bare specifier. */
export type AliasTarget = { path: string } | { specifier: string; base: string };

/** Matching backtracks, so these limits keep it cheap whatever a repository holds. */
const MAX_PATTERN_LENGTH = 300;
const MAX_SPECIFIER_LENGTH = 200;
const MAX_REPETITIONS = 2;
const MAX_CHOICES = 256;

/** Undefined if the rule does not match. */
export function applyAlias(rule: AliasRule, specifier: string): AliasTarget[] | undefined {
  const { find, isExact, replacements, base, replacesAll } = rule;
  if (typeof find === 'string') {
    const isMatch = specifier === find || (!isExact && specifier.startsWith(`${find}/`));
    return isMatch ? replacements.map((each) => targetOf(each + specifier.slice(find.length), base)) : undefined;
  }
  const match = specifier.length <= MAX_SPECIFIER_LENGTH ? find.exec(specifier) : null;
  if (!match) return undefined;
  const [before, after] = [specifier.slice(0, match.index), specifier.slice(match.index + match[0].length)];
  return replacements.map((each) => {
    const filled = each.replace(/[$\\](\d)/g, (_, group: string) => match[Number(group)] ?? '');
    return targetOf(replacesAll ? filled : before + filled + after, base);
  });
}

/** Compiles a regular expression from a repository. Undefined if it is invalid, or if matching could take long. */
export function cheapRegex(source: string, flags = ''): RegExp | undefined {
  if (source.length > MAX_PATTERN_LENGTH || /\\[1-9k]/.test(source)) return undefined;
  const operators = source.replace(/\\.|\[(?:\\.|[^\]\\])*\]/g, 'x').replace(/\(\?(?:<?[=!]|:)?/g, '(');
  const count = (operator: RegExp): number => operators.match(operator)?.length ?? 0;
  const repetitions = count(/[*+{]/g) + Number(!source.startsWith('^'));
  const alternatives = operators.split('(').reduce((product, part) => product * part.split('|').length, 1);
  const choices = alternatives * 2 ** count(/(?<![*+}])\?/g);
  if (/\)[*+{]/.test(operators) || repetitions > MAX_REPETITIONS || choices > MAX_CHOICES) return undefined;
  try {
    return new RegExp(source, flags.includes('i') ? 'i' : '');
  } catch {
    return undefined;
  }
}

function targetOf(replaced: string, base: string): AliasTarget {
  const installed = replaced.split(/(?:^|\/)node_modules\//);
  if (installed.length > 1) return { specifier: installed.at(-1)!, base: '..' };
  if (isComputedPath(replaced)) return { path: workspacePathOf(replaced, base) };
  return /^(?:\/|\.\.?(?:\/|$))/.test(replaced) ? { path: joinPath(base, replaced) } : { specifier: replaced, base };
}
