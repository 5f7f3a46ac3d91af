// Rewrites a notebook's cell as plain Python of the same length, as IPython does before it runs one
// (`IPython/core/inputtransformer2.py`). A command such as `%magic` or `!shell` becomes a statement that does nothing,
// except for the Python within it.
import type { Word } from '../../syntax/facts-builder';
import type { Span } from '../../syntax/symbols';
import { blank } from '../blanking';

export interface PythonCell {
  text: string;
  /** The magics and shell commands as they are written. Those of a shell cell are its lines. */
  commands: Word[];
  /** What is not parsed although it may be Python, such as the body of an unknown cell magic. */
  unread: Span[];
}

/** The cell magics whose body runs as Python in the notebook's namespace. */
const PYTHON_CELL = /^(time|timeit|capture|prun|debug|memit|mprun|snakeviz)$/;
const SHELL_CELL = /^(!|bash|sh|sx|system|shell|cmd)$/;
const FOREIGN_CELL = /^(html|HTML|svg|SVG|js|javascript|latex|markdown|md|sql|bigquery|perl|ruby|[Rr]|scala|fs)$/;
/** Databricks begins a cell in another language with a single `%`. */
const CELL_MAGIC = /^(\s*)(?:%%(\w+(?![\w?])|!)|%(sql|md|sh|scala|r|fs)(?=[ \t]*\n\s*\S)).*/;
/** A cell of one line may leave out the `%` of a magic. */
const AUTOMAGIC = /^\s*(?:(?:pip|conda|cd|ls|cat|mkdir|rm|cp|mv|run|matplotlib|load_ext) +[\w./~"'-].*|ls|pwd)$/;
/** Matches a magic that runs or inspects the rest of its line, with its options and their values. */
const PYTHON_LINE =
  /^%{1,2}(?:time(?:it)?|[lm]?prun|memit|debug|p(?:source|doc|def|file|info2?))(?:[ \t]+(?:-[nrpvlsTDfmui][ \t]*[\w.]+|--?[a-z][\w-]*)(?=\s|$))*[ \t]+/;
/** The line magics whose arguments name no code, or that `notebook.ts` reads. Any other may take a variable. */
const PLAIN_LINE =
  /^%(%|(matplotlib|pylab|(re)?load(_ext)?|aimport|autoreload|run|pip|conda|mamba|cd|ls|cat|cp|mv|rm|mkdir|pushd|(set_)?env|config|precision|xmode|pycat|less|more|tensorboard|sql|sx)\b)/;
const ASSIGNED_COMMAND = /^[\w.,()[\]'" \t]+=[ \t]*(?=!|%[a-zA-Z])/;
const HELP = /^(?:\?{1,2}[\w.*%]*|[\w.*[\]]+\?{1,2})[ \t]*$/;
const COMPOUND_STATEMENT = /^(for|while|if|with|async)\b/;
/** A shell command's `$name` and `{expression}` are Python. Only names, attributes and flat calls are taken as such. */
const INTERPOLATION = /(?<![${])\{([a-zA-Z_]\w*)(?:\.\w+)*(?:\([\w., ]*\)|\[\w+\])?\}|(?<!\$)\$([a-zA-Z_]\w*)/g;
const BRACES = /(?<![${])\{[a-zA-Z_][^{}$\n]*\}/g;
/** Matches a comment, a string, a bracket, or a line end with any backslash before it. */
const TOKEN = /#.*|"""|'''|["']|[()[\]{}]|\\?\n/g;

/** `isDefined` tells the notebook's variables from the shell's, which a command writes alike. */
export function asPython(cell: string, isDefined: (name: string) => boolean): PythonCell {
  const result: PythonCell = { text: '', commands: [], unread: [] };
  const code = withoutMargin(cell);
  // The body of a cell magic is a cell again, which may begin with another.
  for (let magic; (magic = CELL_MAGIC.exec(code.slice(result.text.length)));) {
    const [line, space = '', name = magic[3]!] = magic;
    const start = result.text.length + space.length;
    if (!PYTHON_CELL.test(name)) return foreignCell(cell, start, name);
    result.commands.push({ text: line.slice(space.length), start });
    result.text += space + rewriteCommand(line.slice(space.length), start, result, isDefined);
  }
  const isAutomagic = AUTOMAGIC.test(code);
  while (result.text.length < code.length) addStatement(code, result, isAutomagic, isDefined);
  return result;
}

/**
 * Removes the prompts of a pasted session, or the indentation that all lines share. Line feeds take their place, since
 * they keep the length without indenting what follows.
 */
function withoutMargin(cell: string): string {
  const asLineFeeds = (margin: string): string => '\n'.repeat(margin.length);
  if (/^\s*>>> /.test(cell)) return cell.replace(/^[ \t]*(>>>|\.\.\.)( |$)/gm, asLineFeeds);
  const indent = /^[ \t]*(?=[^\s#])/m.exec(cell)?.[0] ?? '';
  if (indent === '') return cell;
  const dedent = (line: string): string =>
    line.startsWith(indent) ? asLineFeeds(indent) + line.slice(indent.length) : line;
  return cell.split('\n').map(dedent).join('\n');
}

function foreignCell(cell: string, start: number, name: string): PythonCell {
  const lines = SHELL_CELL.test(name) ? [...cell.matchAll(/.+/g)] : [];
  const mayBePython = SHELL_CELL.test(name) ? /\bimport\b/.test(cell) : !FOREIGN_CELL.test(name);
  return {
    text: blank(cell),
    commands: lines.map(({ 0: text, index }) => ({ text, start: index })),
    unread: mayBePython ? [{ start: start + name.length + 2, end: cell.length }] : [],
  };
}

/** Appends the next logical line. A `%` or `!` begins a command only there, and not within brackets or a string. */
function addStatement(
  code: string,
  result: PythonCell,
  isAutomagic: boolean,
  isDefined: (name: string) => boolean,
): void {
  const from = result.text.length;
  const start = from + /^\s*/.exec(code.slice(from))![0].length;
  const line = code.slice(start, endOfCommand(code, start));
  const target = ASSIGNED_COMMAND.exec(line)?.[0] ?? '';
  const command = line.slice(target.length);
  if (isAutomagic || /^[%!]/.test(command)) {
    const at = start + target.length;
    result.commands.push({ text: command, start: at });
    const rewritten = rewriteCommand(command, at, result, isDefined, target !== '');
    // Line feeds that stand in for a magic must come before the indentation.
    const lineFeeds = /^\n*/.exec(rewritten)![0];
    result.text += lineFeeds + code.slice(from, at) + rewritten.slice(lineFeeds.length);
  } else if (HELP.test(line)) result.text += code.slice(from, start) + rewriteHelp(line);
  else result.text += code.slice(from, endOfStatement(code, start));
}

/** The name that help is asked about is a reference to it, unless it has a wildcard. */
function rewriteHelp(line: string): string {
  if (!/^\?*[a-zA-Z_]\w*(\.[a-zA-Z_]\w*)*\?*\s*$/.test(line)) return `0${blank(line.slice(1))}`;
  return line.startsWith('?')
    ? line.replace(/^\?+/, (marks) => (marks === '?' ? '+' : '+ '))
    : line.replace(/\?/g, ' ');
}

/** The replacement begins in the command's own column, so that the block around it keeps its indentation. */
function rewriteCommand(
  command: string,
  start: number,
  { unread }: PythonCell,
  isDefined: (name: string) => boolean,
  isValue = false,
): string {
  const magic = PYTHON_LINE.exec(command)?.[0] ?? '';
  const statement = command.slice(magic.length);
  if (magic !== '' && /^[^\s%!#]/.test(statement)) {
    // `%lprun -f total` names a function.
    for (const { index, 0: name } of magic.matchAll(/(?<=\s-f )[\w.]+/g))
      unread.push({ start: start + index, end: start + index + name.length });
    if (isValue) return blank(magic) + statement;
    return (COMPOUND_STATEMENT.test(statement) ? '\n'.repeat(magic.length) : `0;${blank(magic.slice(2))}`) + statement;
  }
  if (/^!.*\bpython.*\bimport\b/.test(command.slice(0, LONGEST_COMMAND)))
    unread.push({ start, end: start + command.length });
  const name = PLAIN_LINE.test(command) ? undefined : /^%\w+/.exec(command)?.[0];
  if (name) unread.push({ start: start + name.length, end: start + command.length });
  const text = placeholder(command, isDefined, isValue);
  // What stands in other braces may be Python too, as a name from a wildcard import is.
  for (const { index, 0: braces } of command.startsWith('!') ? command.matchAll(BRACES) : [])
    if (text[index] !== '+') unread.push({ start: start + index, end: start + index + braces.length });
  return text;
}

/** Only this many characters of a shell command are searched for Python. */
const LONGEST_COMMAND = 500;

/** Gives `0()`, whose type is unknown, and after it each interpolated expression with a `+` before it. */
function placeholder(command: string, isDefined: (name: string) => boolean, isValue: boolean): string {
  let text = isValue && /^.[^${]{2}/.test(command) ? '0()' : '0';
  for (const { index, 0: written, 1: inBraces, 2: name = inBraces! } of command.matchAll(INTERPOLATION)) {
    if (index < text.length || !isDefined(name)) continue;
    text = `${text.padEnd(index)}+${written.slice(1).replace(/\}$/, '')}`;
  }
  return text.padEnd(command.length);
}

/** A command ends with its line, unless that ends in a backslash. */
function endOfCommand(code: string, start: number): number {
  const lineEnd = /(?<!\\)\n|$/g;
  lineEnd.lastIndex = start;
  return lineEnd.exec(code)!.index;
}

function endOfStatement(code: string, start: number): number {
  let depth = 0;
  TOKEN.lastIndex = start;
  for (let token = TOKEN.exec(code); token; token = TOKEN.exec(code)) {
    const [text] = token;
    if (text === '\n' && depth <= 0) return TOKEN.lastIndex;
    if (/^["']/.test(text)) TOKEN.lastIndex = endOfString(code, TOKEN.lastIndex, text);
    else if ('([{'.includes(text)) depth++;
    else if (')]}'.includes(text)) depth--;
  }
  return code.length;
}

/** A string in single quotes that is not closed ends with its line. */
function endOfString(code: string, start: number, quote: string): number {
  for (let at = start; at < code.length; at++) {
    if (code.startsWith(quote, at)) return at + quote.length;
    if (code[at] === '\n' && quote.length === 1) return at;
    if (code[at] === '\\') at++;
  }
  return code.length;
}
