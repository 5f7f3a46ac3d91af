// Decides whether a word in a template may mean a symbol. Only expressions and scripts can, never prose or markup.
import { posix } from 'node:path';
import { isHtml, isTemplate } from '../../../languages/registry';
import type { GraphSymbol } from '../../model';
import { ownerOf } from '../../queries/nesting';
import { isCallable } from '../../symbol-kinds';
import { mayMeanInPageScript } from './in-code';
import { isAfterDot, isCalled, SearchedFile, type SearchedWord } from './searched-file';
import { importsModuleOf, isMemberOfOtherClass, type MentionTarget } from './target';
import { isDistinctive } from './words';

/** Captures the word before the dot, such as `cart` in `cart.total`. */
const RECEIVER = /(\p{ID_Continue}+)\??\.$/u;
/** Matches before a word in a string literal. Quotes after `=` are left out, since an attribute's value holds code. */
const IN_QUOTES = /(?<!=)["'][\p{ID_Continue}.:]*$/u;
/** Code in these folders is sent to the browser as it is, so a template that the server renders cannot call it. */
const STATIC_FOLDER = /(^|\/)(static|public|assets|wwwroot)\//;
/** Matches a tag of Jinja, Django or Go, which shows that the server renders the template. */
const SERVER_TAG = /\{%|\{\{-? *(end|define|template)\b/;

export function mayMeanInTemplate(file: SearchedFile, word: SearchedWord, target: MentionTarget): boolean {
  return (
    (file.isIn('expressions', word) && mayMeanInExpression(file, word, target)) ||
    mayMeanInPageScript(file, word, target)
  );
}

function mayMeanInExpression(file: SearchedFile, word: SearchedWord, target: MentionTarget): boolean {
  const { symbol, owner, isRegistered, isPassedOn } = target;
  if (target.isTestCode || (STATIC_FOLDER.test(symbol.file) && SERVER_TAG.test(file.text))) return false;
  // A decorator registers a view under its name, and templates ask for that in quotes: `url_for('index')`.
  if (IN_QUOTES.test(word.before)) return isRegistered && isCallable(symbol);
  if (owner !== undefined) return mayMeanMember(file, word, target);
  if (importsModuleOf(file, target)) return true;
  if (isAfterDot(word)) return target.isDistinctive && isCalled(word);
  return isCallable(symbol) && isApplied(word) && (isRegistered || isPassedOn || target.isDistinctive);
}

function mayMeanMember(file: SearchedFile, word: SearchedWord, target: MentionTarget): boolean {
  const { symbol, platform } = target;
  // A template engine lies in another package, so it sees only exported members.
  if (platform?.hasPackages && !symbol.exported) return false;
  if (isAfterDot(word)) return !isMemberOfOtherClass(file.graph, RECEIVER.exec(word.before)?.[1], target);
  // After `#{` comes the key of a Thymeleaf message, and after `/` a part of a path.
  if (platform?.needsReceiverInTemplates || /(#\{|\/)$/.test(word.before)) return false;
  // A bare name is looked up on the current object: the component, the form's model (Thymeleaf's `*{name}`), or the
  // item of a loop.
  return (
    word.before.endsWith('*{') || (isCallable(symbol) && isDistinctive(word.text)) || isTemplateOf(file, word, symbol)
  );
}

/**
 * Whether the template belongs to the member's class: it is inline, or has the same file name, or the class's file
 * names it.
 */
function isTemplateOf({ graph, path }: SearchedFile, { offset }: SearchedWord, member: GraphSymbol): boolean {
  const owner = ownerOf(graph, member);
  if (path === member.file) return !owner || (owner.start <= offset && offset < owner.end);
  const stem = (file: string): string => file.slice(0, -posix.extname(file).length);
  return (
    stem(path) === stem(member.file) ||
    ((isTemplate(path) || isHtml(graph.file(path)) || !graph.file(path)) &&
      new SearchedFile(graph, member.file).hasWord(posix.basename(path)))
  );
}

/** Whether the word is called, or is used as a filter, a tag or a helper. */
function isApplied(word: SearchedWord): boolean {
  const isHelper = /(\{\{[#>-]?|\()\s*$/.test(word.before) && /^\s+[\w"'.$(]/.test(word.after);
  return isCalled(word) || isHelper || /(\||\{%-?)\s*$/.test(word.before);
}
