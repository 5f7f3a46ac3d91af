// Walks back through a file's changes to the one that wrote a comment, and looks on the way for the change that took
// what the comment mentions out of the code. The changes are lines of text, so comments are told from code by their look.
import type { FileChange } from '../../../git/file-history';
import type { ChangedLines } from '../../../git/history';
import { offsetsOfWord } from '../../../graph/gaps/mentions/words';
import { wordsOf } from '../../words';
import { numbersInCode, type CommentMention } from '../mentions';

/** A change that took a name or a number out of the code. */
export interface Removal {
  /** Empty if the change is not committed. */
  commit: string;
  /** The name that took its place, or the line that took the place of the number's. */
  replacement: string | undefined;
}

const TOKEN = /[\p{L}\d_$]+|\S/gu;
const COMMENT = /(^|\s)(\/\/|\/\*|#\s|<!--).*|^\s*(\*|#|:\w+ |"""|''').*/;
const PROSE = /(?:^|\s)[A-Za-z]+ [a-z]+ [a-z]+ [a-z]+ [a-z]+[ .,]/;
const DECLARATIONS = [
  /\b(?:def|class|function\*?|func(?: \([^()]*\))?|fn|struct|interface|enum|trait|type|const|let|var) (\w+)(?!.*\b(?:require\(|from ["']))/,
  // A method or a field after its type or its modifiers, a method of JavaScript, and a constant.
  /^(?:public|protected|private|internal|static|void)\b[^=(]*?(\w+) ?[(=;]/,
  /^(?:async )?(\w+) ?\([^()]*\)(?:: [^=]+)? \{$/,
  /^(?:self\.|this\.)?(\w+)(?:: [^=]+)? :?= /,
];
/** A hunk with more lines is a rewrite, in which lines that look alike need not be the same line. */
const LARGEST_HUNK = 60;
const LONGEST_LINE = 300;
/** For each unit that a comment may give after a number, the factors that lead to the units of code. */
const UNITS: [unit: RegExp, factors: number[]][] = [
  [/^(s|secs?|seconds?)$/, [1000]],
  [/^(ms|milliseconds?)$/, [0.001]],
  [/^(m|mins?|minutes?)$/, [60, 60_000]],
  [/^(h|hrs?|hours?)$/, [60, 3600, 3_600_000]],
  [/^(d|days?)$/, [24, 86_400, 86_400_000]],
  [/^ki?b$/, [1000, 1024]],
  [/^mi?b$/, [1024, 1_000_000, 1024 ** 2]],
  [/^(%|percent)$/, [0.01]],
];

/** Splits a file's changes into the one that wrote the comment and those since. `written` is missing from a cut history. */
export function sinceWritten(
  changes: readonly FileChange[],
  { comment }: CommentMention,
): { later: FileChange[]; written: FileChange | undefined } {
  const has = (lines: string[]): boolean => lines.some((line) => line.includes(comment));
  // A change that both removes and adds the comment has only moved it.
  const at = changes.findIndex(
    ({ hunks }) => hunks.some(({ added }) => has(added)) && !hunks.some(({ removed }) => has(removed)),
  );
  return { later: changes.slice(0, at < 0 ? undefined : at), written: changes[at] };
}

/**
 * The latest change that replaced a name by another, or removed its declaration. A name whose uses were merely removed
 * may be a library's, which a comment is still right to name.
 */
export function removalOfName(changes: readonly FileChange[], name: string): Removal | undefined {
  for (const { commit, hunks } of changes) {
    const withName = hunks.filter(({ removed }) => removed.some((line) => hasInCode(line, name)));
    const replacements = [...new Set(withName.flatMap((hunk) => replacementsIn(hunk, name)))];
    const isDeclared = withName.some(({ removed }) => removed.some((line) => declaredNames(line).includes(name)));
    const [replacement] = replacements.length === 1 ? replacements : [];
    if (isDeclared || (replacement && sharesWord(replacement, name))) return { commit, replacement };
  }
  return undefined;
}

/** Follows a line of code back through its changes, to one that replaced the number in it by another. */
export function removalOfNumber(
  changes: readonly FileChange[],
  mention: CommentMention,
  present: string,
): Removal | undefined {
  const values = valuesOf(mention);
  let line = codeOf(present);
  if (hasNumber(line, values) || numbersInCode(line).length === 0) return undefined;
  for (const { commit, hunks } of changes) {
    const hunk = hunks.find(({ added }) => added.some((each) => codeOf(each) === line));
    if (!hunk || hunk.removed.length > LARGEST_HUNK) continue;
    const earlier = hunk.removed.map(codeOf).filter((each) => withoutNumbers(each) === withoutNumbers(line));
    if (earlier.length !== 1) return undefined;
    line = earlier[0]!;
    if (hasNumber(line, values)) return { commit, replacement: codeOf(present) };
  }
  return undefined;
}

/** The names that a line looks as if it declares. */
export function declaredNames(line: string): string[] {
  const code = codeOf(line);
  return PROSE.test(code) ? [] : DECLARATIONS.flatMap((pattern) => pattern.exec(code)?.[1] ?? []);
}

export function sharesWord(one: string, other: string): boolean {
  return wordsOf(one).some((word) => wordsOf(other).includes(word));
}

export function hasInCode(line: string, name: string): boolean {
  return line.includes(name) && offsetsOfWord(codeOf(line), name).length > 0 && !PROSE.test(codeOf(line));
}

function codeOf(line: string): string {
  return line.length > LONGEST_LINE ? '' : line.replace(COMMENT, '').trim();
}

/** The values that code may write for a comment's number: 300 for `5 minutes`, among others. */
function valuesOf({ text, comment }: CommentMention): number[] {
  const units = Array.from(comment.matchAll(/([\d.]+)[ -]?([a-z]+|%)/gi), ([, number, unit]) =>
    number === text ? unit! : '',
  );
  const factors = UNITS.flatMap(([unit, all]) => (units.some((each) => unit.test(each.toLowerCase())) ? all : []));
  return [1, ...factors].map((factor) => Number(text) * factor);
}

function hasNumber(code: string, values: number[]): boolean {
  return numbersInCode(code).some((each) => values.some((value) => Math.abs(each - value) < 1e-9));
}

function withoutNumbers(code: string): string {
  return code.replace(/(?<![\w.])\d[\d_.]*(\s?\*\s?\d[\d_.]*)*/g, '0').replace(/[\s;,]/g, '');
}

/** The names that stand where `name` stood, between the same neighbours, and that the removed lines did not have. */
function replacementsIn({ removed, added }: ChangedLines, name: string): string[] {
  if (removed.length + added.length > LARGEST_HUNK) return [];
  const tokensOf = (line: string): string[] => codeOf(line).match(TOKEN) ?? [];
  const [before, after] = [removed.map(tokensOf), added.map(tokensOf)];
  const known = new Set(before.flat());
  return before.flatMap((old) => {
    const at = old.indexOf(name);
    if (at < 0 || old.length < 3 || /^(import|from|use)$/.test(old[0]!)) return [];
    return after.flatMap((tokens) => {
      const other = tokens[at] ?? '';
      const isAlike = old.slice(0, at + 2).every((token, index) => index === at || token === tokens[index]);
      const isAnchored =
        old.slice(0, at).some((token) => /\w/.test(token)) || tokens.slice(at + 1).join() === old.slice(at + 1).join();
      return isAlike && isAnchored && /^[\p{L}_$]/u.test(other) && !known.has(other) ? other : [];
    });
  });
}
