// Records the names in code that failed to parse as mentions, so that a use of a symbol there is not overlooked.
import type { FactsBuilder, Word } from '../syntax/facts-builder';
import type { Span } from '../syntax/symbols';
import type { SyntaxTree } from '../syntax/tree';
import { blankSpans } from './blanking';
import type { ParsedFile } from './parse-source';
import { recordMentions, wordsIn } from './plain-text';
import { NO_NODE, type RoleTree } from './roles';

/** Call this after the extractor has recorded its sites. */
export function mentionMisreadWords(roles: RoleTree, { hidden, markup = [] }: ParsedFile, facts: FactsBuilder): void {
  const { text, errors } = roles.tree;
  if (errors.length === 0 && hidden.length === 0) return;
  const recorded = new Set([...facts.sites.map(({ offset }) => offset), ...trustedDeclarations(roles.tree, facts)]);
  const words: Word[] = [
    ...(errors.length > 0 ? wordsIn(blankSpans(text, [...trustedSpans(roles), ...markup])) : []),
    ...(hidden.length > 0 ? hiddenWords(roles, hidden) : []),
  ];
  recordMentions(
    words.filter(({ start }) => !recorded.has(start)).sort((a, b) => a.start - b.start),
    facts,
  );
}

/** The names in the text that repairs blanked. A repair can also match in a comment or a string, which are left out. */
function hiddenWords(roles: RoleTree, hidden: readonly Span[]): Word[] {
  const { size, starts, ends, text } = roles.tree;
  const prose: Span[] = [];
  for (let id = 0; id < size; id++) {
    const isText = roles.after(id) === id + 1 && [id, roles.parent(id)].some((each) => roles.role(each) === 'string');
    if (isText || roles.role(id) === 'comment') prose.push({ start: starts[id]!, end: ends[id]! });
  }
  const code = blankSpans(text, prose);
  return hidden.flatMap(({ start, end }) => [...wordsIn(code.slice(start, end), start)]);
}

/**
 * The offsets of the declared names that can be trusted. Error recovery can take a call for a declaration, so a name on
 * the same line as an error is left out.
 */
function trustedDeclarations({ errors }: SyntaxTree, { lines, symbols }: FactsBuilder): number[] {
  const hasError = new Uint8Array(lines.count + 2);
  for (const { start, end } of errors) hasError.fill(1, lines.at(start), lines.at(end) + 1);
  return symbols.facts.map(({ nameStart }) => nameStart).filter((offset) => !hasError[lines.at(offset)]);
}

/**
 * The spans that were parsed correctly or that hold no names. Error recovery also distorts the code around an error, so
 * only whole top-level statements, functions and classes without an error count as correct.
 */
function trustedSpans(roles: RoleTree): Span[] {
  const { size, starts, ends, text } = roles.tree;
  const holdsError = nodesWithErrors(roles.tree);
  const spans: Span[] = [];
  // A trusted node is taken whole, and the loop jumps past its descendants. Any other node is entered.
  for (let id = 1; id < size;) {
    if (holdsError[id] || !isTrusted(roles, id)) {
      id++;
      continue;
    }
    spans.push({ start: starts[id]!, end: ends[id]! });
    id = roles.after(id);
  }
  // The text before and after the root node holds no code.
  return [...spans, { start: 0, end: starts[0]! }, { start: ends[0]!, end: text.length }];
}

/** Whether a node that contains no error can be trusted as a whole. */
function isTrusted(roles: RoleTree, id: number): boolean {
  const [role, parent] = [roles.role(id), roles.parent(id)];
  if (role === 'comment' || role === 'class') return true;
  if (role === 'function') return roles.part(id, 'body') !== NO_NODE;
  // A string of several lines may really be code that follows a missing quote.
  if (role === 'string') return !roles.text(id).includes('\n');
  return (role === 'token' || parent === 0) && !isError(roles.tree, parent);
}

/** Marks each node that is an error or a missing token, or has one inside. */
function nodesWithErrors(tree: SyntaxTree): Uint8Array {
  const { size, starts, ends, parents, errors } = tree;
  const missing = new Set(errors.filter(({ start, end }) => start === end).map(({ start }) => start));
  const marks = new Uint8Array(size);
  // A child's id is greater than its parent's, so going backwards carries each mark all the way up.
  for (let id = size - 1; id > 0; id--) {
    if (isError(tree, id) || (starts[id] === ends[id] && missing.has(starts[id]!))) marks[id] = 1;
    if (marks[id]) marks[parents[id]!] = 1;
  }
  return marks;
}

function isError({ vocabulary, types }: SyntaxTree, id: number): boolean {
  return vocabulary.typeNames[types[id]!] === 'ERROR';
}
