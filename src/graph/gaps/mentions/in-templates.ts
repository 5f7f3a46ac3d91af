// Whether a word in a template may mean a symbol. Its prose and its markup mean nothing; its expressions and scripts may.
import type { Graph } from '../../graph';
import type { GraphSymbol } from '../../model';
import { isCallable, linksAt, qualifierOf } from '../../queries/outline';
import { mayMeanInPageScript } from './in-code';
import { importsModuleOf, type Target } from './target';
import { isAfterDot, isCalled, type UnreadText, type Word } from './unread-text';

const RECEIVER = /(\p{ID_Continue}+)\??\.$/u;
/** The quotes of an attribute hold code, and any others hold text. */
const IN_QUOTES = /(?<!=)["'][\p{ID_Continue}.:]*$/u;
/** As a filter, a tag or a helper. */
const APPLIED = /(\||\{%-?|\{\{[#>-]?)\s*$/;
/** Scripts that the server sends as they are, and that its own templates cannot evaluate. */
const STATIC_FOLDER = /(^|\/)(static|public|assets|wwwroot)\//;
const SERVER_TAG = /\{%|\{\{-? *(end|define|template)\b/;

export function mayMeanInTemplate(file: UnreadText, word: Word, target: Target): boolean {
  return (
    (file.isIn('expressions', word) && mayMeanInExpression(file, word, target)) ||
    mayMeanInPageScript(file, word, target)
  );
}

function mayMeanInExpression(file: UnreadText, word: Word, target: Target): boolean {
  const { symbol, platform, owner, isRegistered, isPassedOn, isDistinctive } = target;
  if (target.isTestCode || (STATIC_FOLDER.test(symbol.file) && SERVER_TAG.test(file.text))) return false;
  // A decorator registers a view under its name, and templates ask for that in quotes: `url_for('index')`.
  if (IN_QUOTES.test(word.before)) return isRegistered && isCallable(symbol);
  if (owner !== undefined)
    return isAfterDot(word) ? !isMemberOfOtherClass(file.graph, word, target) : !platform?.needsReceiverInTemplates;
  if (importsModuleOf(file, target)) return true;
  if (isAfterDot(word)) return isDistinctive && isCalled(word);
  const isApplied = isCalled(word) || (APPLIED.test(word.before) && !word.after.startsWith('.'));
  return isCallable(symbol) && isApplied && (isRegistered || isPassedOn || isDistinctive);
}

/** In `order.total` the receiver is named after a class. If that class has the member, no unrelated one is meant. */
function isMemberOfOtherClass(graph: Graph, word: Word, { symbol, owner = '' }: Target): boolean {
  const plain = (name: string): string => name.replaceAll('_', '').toLowerCase();
  const receiver = plain(RECEIVER.exec(word.before)?.[1] ?? '');
  if (receiver === '' || plain(owner).includes(receiver) || isInOverride(graph, symbol)) return false;
  return graph
    .symbolsNamed(symbol.name)
    .some((namesake) => plain(qualifierOf(namesake)) === receiver && !isInOverride(graph, namesake));
}

function isInOverride(graph: Graph, member: GraphSymbol): boolean {
  const links = [...linksAt(graph, member, 'incoming'), ...linksAt(graph, member, 'outgoing')];
  return links.some(({ type }) => type === 'overrides');
}
