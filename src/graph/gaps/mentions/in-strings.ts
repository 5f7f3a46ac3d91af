// Whether a word in a string of a parsed file may mean a symbol although its path does not lead there.
import { isCallable, isType, linksAt, ownerOf, wholeFile } from '../../queries/outline';
import { mayMeanInTemplate } from './in-templates';
import { isMemberOfOtherClass, type Target } from './target';
import type { UnreadText, Word } from './unread-text';

/** What looks a view or a task up by the name of its function, as `url_for("auth.login")` does. */
const LOOK_UP = /(url_?(path_)?for|reverse|redirect|endpoint|task|signature|enqueue|_view)\w*\s*[(=]\s*["'][\w.]*$/i;

/** The argument before the name, as in `getattr(order, "total")`. */
const RECEIVER = /(\p{ID_Continue}+),\s*["'`]$/u;

export function mayMeanInString(file: UnreadText, word: Word, target: Target): boolean {
  const { symbol, owner, isDistinctive } = target;
  const { use } = file.stringAround(word)!;
  if (file.platform !== target.platform) return false;
  if (use === 'template') return mayMeanInTemplate(file, word, target);
  if (word.text !== symbol.name) return false;
  if (target.isRegistered && isCallable(symbol) && LOOK_UP.test(word.before)) return true;
  switch (use) {
    case 'reflection':
      if (owner === undefined) return isDistinctive || isType(symbol) || refersTo(file, target);
      return !isMemberOfOtherClass(file.graph, RECEIVER.exec(word.before)?.[1], target);
    case 'prefix':
    case 'path':
      return isMemberBehindPath(file, word, target);
    case 'setting':
      // An admin page or a serialiser lists the members of its model.
      return (isDistinctive || (owner !== undefined && isCallable(symbol))) && refersTo(file, target);
    case 'item':
      return isDistinctive && refersTo(file, target);
    case 'argument':
      return false;
  }
}

/** The path may lead through an instance or a subclass: `patch("shop.views.cart.add_item")`. */
function isMemberBehindPath(file: UnreadText, word: Word, target: Target): boolean {
  const qualifier = file.qualifierOf(word);
  if (target.owner === undefined || !target.isDistinctive || qualifier.length < 2) return false;
  return /^["'`]/.test(word.after) && !isMemberOfOtherClass(file.graph, qualifier.at(-1), target);
}

/** Whether the file is the symbol's own, or refers to the symbol's class or else to its file. */
export function refersTo({ graph, path }: UnreadText, { symbol }: Target): boolean {
  if (path === symbol.file) return true;
  const owner = ownerOf(graph, symbol);
  if (owner) return linksAt(graph, owner, 'incoming').some(({ sourceFile }) => sourceFile === path);
  return linksAt(graph, wholeFile(path), 'outgoing').some(({ targetFile }) => targetFile === symbol.file);
}
