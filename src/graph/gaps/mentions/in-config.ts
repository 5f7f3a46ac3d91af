// Whether a word in a config file may mean a symbol although no path qualifies it. Keys and sentences never do.
import { posix } from 'node:path';
import { isCallable, isType } from '../../queries/outline';
import { importsModuleOf, type Target } from './target';
import { isAfterDot, type UnreadText, type Word } from './unread-text';

/** A value is all that follows its key or its dash, or one item of a list, or the whole text of an element. */
const VALUE_START = /([:=,[>(]|^\s*-|^)\s*["']?$/;
const VALUE_END = /^(\(\))?(["']?\s*($|[,\]<>/})#;])|["']\s+[^\s:=])/;
const IN_EXPRESSION = /[$#]\{[^{}]*$/;

export function mayMeanInConfig(file: UnreadText, word: Word, target: Target): boolean {
  const { symbol, owner, isDistinctive, isTestCode } = target;
  const isValue = VALUE_START.test(word.before) && VALUE_END.test(word.after);
  const isInExpression = IN_EXPRESSION.test(word.before);
  // Wiring names a class once by its path, and its members in the attributes and expressions that follow.
  if (owner !== undefined && (isValue || isInExpression) && qualifies(file, owner)) return true;
  if (isTestCode || word.text !== symbol.name) return false;
  // A command may hold a whole program: `python -c "from jobs import purge"`.
  if (owner === undefined && importsModuleOf(file, target)) return true;
  if (!isCallable(symbol) && !isType(symbol)) return false;
  if (isDistinctive) return isValue || (isInExpression && isAfterDot(word));
  return isValue && file.hasWord(posix.basename(symbol.file));
}

function qualifies(file: UnreadText, name: string): boolean {
  return file.wordsNamed(name).some((word) => file.qualifierOf(word).length > 0);
}
