// Reads `plumbline-ignore` comments, and says which findings they waive.
import { FAMILY_NAMES, type FamilyName } from '../../base/finding-terms';
import { nearestNames } from '../../base/nearest-names';
import { countLeading } from '../../base/sorted';
import type { RoleTree } from '../../languages/roles';
import type { Lines } from '../../syntax/lines';
import type { SymbolFact } from '../../syntax/symbols';
import { symbolFinder, type RoutineNode } from './routines';

export interface Waivers {
  /** Triples: the first and the last line of the code that a comment is about, and the waived families as bits. */
  ignores: number[];
  /** Triples: the line, and the start and the end in the text, of each word that should have been a family. */
  unknownFamilies: number[];
}

/** Stands in place of a line number for a comment that applies to the whole file. */
const EVERY_LINE = 0;
const EVERY_FAMILY = -1;
/** The directive must begin the comment or one of its lines, so that a sentence that mentions it has no effect. */
const DIRECTIVE =
  /(?:^|\n|#|\/\/)[ \t/*#!]{0,200}plumbline-ignore(-file|-next-line|-line)?(?![\w-])(?:[ \t:=[(<{"'`@*]|-(?!-)|--(?=\w)){0,20}/i;
const COMMENT_START = /(?:<!--|<%#|\{\{!|\{\{\/\*|\{#|\/\/-?|[#;!])(?=[ \t]{0,20}plumbline-ignore)/;
/** A word of the list of families, with the separator after it. Anything else, such as `--`, starts the reason. */
const LISTED_WORD = /([\p{L}\d_][\p{L}\d_-]*)([ \t,|"'`]*)/uy;

/** A comment anywhere in the head of a declaration, up to its name, applies to the whole declaration. */
export function ignoresIn(
  tree: RoleTree,
  symbols: readonly SymbolFact[],
  routines: readonly RoutineNode[],
  lines: Lines,
): Waivers {
  const { text, starts, size } = tree.tree;
  const waivers: Waivers = { ignores: [], unknownFamilies: [] };
  if (!/plumbline-ignore/i.test(text)) return waivers;
  const symbolAt = symbolFinder(symbols);
  // The head of an overloaded function goes on to its implementation.
  const heads = new Map(routines.filter(({ isNamed }) => isNamed).map(({ symbol, node }) => [symbol, starts[node]!]));
  const linesAbout = (offset: number): [first: number, last: number] => {
    const index = symbolAt(offset);
    const symbol = symbols[index];
    const isOnHead = symbol && lines.at(offset) <= lines.at(Math.max(symbol.nameStart, heads.get(index) ?? 0));
    const last = lines.at(endOfCodeAt(tree, offset));
    return isOnHead ? [symbol.lineStart, Math.max(symbol.lineEnd, last)] : [lines.at(offset), last];
  };
  for (let node = 0; node < size; node++) {
    const directive = tree.role(node) === 'comment' ? DIRECTIVE.exec(tree.text(node)) : null;
    if (!directive) continue;
    const { families, unknown } = familiesAt(text, starts[node]! + directive.index + directive[0].length);
    const isForFile = directive[1]?.toLowerCase() === '-file';
    const code = codeOf(tree, node, lines);
    if (isForFile) waivers.ignores.push(EVERY_LINE, EVERY_LINE, families);
    else if (code !== undefined) waivers.ignores.push(...linesAbout(code), families);
    for (const [start, end] of unknown) waivers.unknownFamilies.push(lines.at(start), start, end);
  }
  return waivers;
}

/** A vulnerability may be on any line of the code that a comment is about. Other findings are on its first line. */
export function isIgnored(ignores: Int32Array, family: FamilyName, line: number): boolean {
  for (let i = 0; i < ignores.length; i += 3) {
    const [first, last] = [ignores[i]!, ignores[family === 'security' ? i + 1 : i]!];
    if ((first === EVERY_LINE || (first <= line && line <= last)) && ignores[i + 2]! & bitOf(family)) return true;
  }
  return false;
}

/** The same for a config file or a template, which has no syntax tree. A comment is about its own line or the next. */
export function isIgnoredInText(text: string, family: FamilyName, line: number): boolean {
  return text.split(/\r\n?|\n/).some((row, index) => {
    const comment = row.includes('plumbline-ignore') ? row.search(COMMENT_START) : -1;
    const rest = row.slice(comment).replace(COMMENT_START, '#');
    const directive = comment < 0 ? null : DIRECTIVE.exec(rest);
    if (!directive) return false;
    const isAlone = row.slice(0, comment).trim() === '';
    const isAbout = directive[1] === '-file' || index + (isAlone ? 2 : 1) === line;
    return isAbout && (familiesAt(rest, directive.index + directive[0].length).families & bitOf(family)) !== 0;
  });
}

/**
 * The offset of the code that a comment is about: that on its own line if it follows code, and else the next. A comment
 * at the end of a block is about nothing.
 */
function codeOf(tree: RoleTree, comment: number, lines: Lines): number | undefined {
  const { text, starts, size } = tree.tree;
  const lineStart = lines.startOf(lines.at(starts[comment]!));
  const indent = text.slice(lineStart, starts[comment]).search(/\S/);
  if (indent >= 0) return lineStart + indent;
  let node = comment;
  while (node < size && tree.role(node) === 'comment') node = tree.after(node);
  const next = starts[node] ?? text.length;
  return next - lines.startOf(lines.at(next)) < starts[comment]! - lineStart ? undefined : next;
}

/** The offset of the last character of the statement, or other piece of code, that starts at an offset. */
function endOfCodeAt(tree: RoleTree, offset: number): number {
  const { starts, ends, size } = tree.tree;
  let end = offset;
  // The nodes that start here are nested. A block or a file starts with its first statement, but holds the others too.
  for (let node = countLeading(size, (each) => starts[each]! < offset); starts[node] === offset; node++) {
    if (node === 0 || tree.role(node) === 'block' || isRunOfStatements(tree, node)) end = offset;
    else end = Math.max(end, ends[node]! - 1);
  }
  return end;
}

/** Whether a node is the list of statements that some grammars put inside a block. */
function isRunOfStatements(tree: RoleTree, node: number): boolean {
  const parent = tree.parent(node);
  const isWholeBlock = tree.role(parent) === 'block' && tree.children(parent).length === 1;
  return tree.role(node) === 'other' && (isWholeBlock || tree.role(parent) === 'case');
}

/**
 * Reads the list of families at an offset. An empty list means all of them. The first word must be a family. A later
 * word that is none starts the author's reason, unless it looks like a family or is the last of a list with commas.
 */
function familiesAt(text: string, offset: number): { families: number; unknown: [start: number, end: number][] } {
  const words: RegExpExecArray[] = [];
  LISTED_WORD.lastIndex = offset;
  for (let word = LISTED_WORD.exec(text); word; word = LISTED_WORD.exec(text)) words.push(word);
  const unknown: [number, number][] = [];
  let families = words.length === 0 ? EVERY_FAMILY : 0;
  // Words without commas between them are a reason, unless all of them are families or look like one.
  const isList = words.every(({ 1: word = '' }) => familyNamed(word) ?? isMisspelt(spellingOf(word)));
  for (const [position, { 1: word = '', 2: after = '', index }] of words.entries()) {
    const family = familyNamed(word);
    const followsComma = words[position - 1]?.[2]?.includes(',') ?? false;
    if (position > 0 && !followsComma && !isList) break;
    const isListed = followsComma && (after.includes(',') || position === words.length - 1);
    if (family) families |= bitOf(family);
    else if (position === 0 || isListed || isMisspelt(spellingOf(word))) unknown.push([index, index + word.length]);
    if (!family && !after.includes(',')) break;
  }
  return { families, unknown };
}

function familyNamed(word: string): FamilyName | undefined {
  return FAMILY_NAMES.find((name) => name === spellingOf(word));
}

function spellingOf(word: string): string {
  return word.toLowerCase().replace('-', '_').replace(/s$/, '');
}

function isMisspelt(word: string): boolean {
  return nearestNames(word, FAMILY_NAMES).some((name) => name[0] === word[0] && name.length - word.length <= 2);
}

function bitOf(family: FamilyName): number {
  return 1 << FAMILY_NAMES.indexOf(family);
}
