// Whether a word in a program that is not parsed may mean a symbol: a script, a notebook or a skipped source file.
import { isBundle } from '../../../languages/text-formats';
import { importsModuleOf, type Target } from './target';
import { isAfterDot, isCalled, type UnreadText, type Word } from './unread-text';

export function mayMeanInCode(file: UnreadText, word: Word, target: Target): boolean {
  if (file.platform !== undefined && file.platform === target.platform) return mayMeanInOwnLanguage(file, word, target);
  // A shell script runs code of other languages from strings, and PHP and Razor write pages that have scripts.
  return (target.owner === undefined && importsModuleOf(file, target)) || mayMeanInPageScript(file, word, target);
}

export function mayMeanInPageScript(file: UnreadText, word: Word, target: Target): boolean {
  const runsHere = target.platform?.runsInPages === true && !target.isTestCode && file.isIn('scripts', word);
  return runsHere && mayMeanInOwnLanguage(file, word, target);
}

function mayMeanInOwnLanguage(file: UnreadText, word: Word, target: Target): boolean {
  const { platform, owner, isDistinctive, isGlobal, modules } = target;
  // A bundle holds its own copy of all that it uses, except the globals of the page.
  if (isBundle(file.path)) return isGlobal && owner === undefined && isDistinctive && !isAfterDot(word);
  const isMinified = file.graph.otherFile(file.path)?.skipped === 'minified';
  if (isMinified && owner !== undefined) return isAfterDot(word) && (isDistinctive || file.hasWord(owner));
  if (!platform?.needsImports) return true;
  if (owner !== undefined) return isAfterDot(word) || (isDistinctive && file.hasWord(owner));
  if (isGlobal) return isDistinctive || (isCalled(word) && (!isAfterDot(word) || word.before.endsWith('window.')));
  return (
    modules.some((module) => module.at(-1) !== word.text && file.hasWord(module.at(-1)!)) ||
    importsModuleOf(file, target)
  );
}
