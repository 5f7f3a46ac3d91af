// Turns a notebook into its script: one text that holds its code cells in order, and nothing else.
//
// A notebook is converted wherever its text is read, so parsers, searches and edits see only code, and the index's
// offsets are offsets into the script. `write-back.ts` carries an edit of the script over into the JSON.
//
// The script has the line numbers of the file. A marker such as `# %% [#3]` precedes each cell, and what lies between
// cells becomes empty lines. Where one line of the file holds several lines of code, as in minified JSON, they end in
// `SOFT_BREAK`. Line numbers do not count that character, but a regular expression takes it for the end of a line.
import { isNotebook, readNotebook, type CodeCell, type JsonSpan, type Notebook } from './cells';

export const SOFT_BREAK = '\u2028';

/** The marker names the kernel's language unless that is Python. */
const MARKER = /^# %% \[#\d+(?: (\S+))?\]$/gm;
/** A piece of a JSON string: a line end that takes two escapes, one escape, or a run of plain characters. */
const PIECE = /\\r\\n|\\u.{4}|\\.|[^\\]+/g;

/** A cell's code, in which each line ends in a line feed, and where each of its characters begins in the JSON. */
export interface DecodedCell {
  code: string;
  /** It has one more entry, for the end of the code. */
  offsets: number[];
}

/** The script of a notebook. The text of any other file, and of a notebook that cannot be read, stays as it is. */
export function codeOf(path: string, text: string): string {
  const notebook = isNotebook(path) ? readNotebook(text) : undefined;
  return notebook ? scriptOf(text, notebook) : text;
}

/** The same text with each line of code on a line of its own. Offsets stay valid, but line numbers may not. */
export function withHardBreaks(path: string, code: string): string {
  return isNotebook(path) ? code.replaceAll(SOFT_BREAK, '\n') : code;
}

/** Where the cells lie in a script. Each begins after its marker's line, and has the empty lines up to the next. */
export function cellsOfScript(script: string): JsonSpan[] {
  const markers = [...script.matchAll(MARKER)];
  return markers.map(({ index, 0: marker }, at) => ({
    start: Math.min(index + marker.length + 1, script.length),
    end: markers[at + 1]?.index ?? script.length,
  }));
}

/** The language of a script's cells. Undefined if the text is no script, because its notebook could not be read. */
export function kernelOfScript(text: string): string | undefined {
  const start = text.search(/\S/);
  const [first] = text.matchAll(MARKER);
  return start < 0 ? 'python' : first?.index === start ? (first[1] ?? 'python') : undefined;
}

export function scriptOf(text: string, { language, cells }: Notebook): string {
  const lineAt = lineCounter(text);
  const parts: string[] = [];
  let line = 1;
  /** Ends a line of the script, and lets that count if the script is behind the file's line `wanted`. */
  const lineEnd = (wanted: number): string => (line < wanted ? (line++, '\n') : SOFT_BREAK);
  for (const cell of cells) {
    const { code, offsets } = decodeCell(text, cell);
    const first = lineAt(offsets[0]!);
    if (parts.length > 0) parts.push(lineEnd(first - 1));
    while (line < first - 1) parts.push(lineEnd(first));
    parts.push(`# %% [#${cell.number}${language === 'python' ? '' : ` ${language}`}]`, lineEnd(first));
    parts.push(code.replace(/\n/g, (_, at: number) => lineEnd(lineAt(offsets[at + 1]!))));
  }
  return cells.length > 0 ? `${parts.join('')}\n` : '';
}

/** What the script could mistake for its own signs is replaced: a `SOFT_BREAK`, and a comment that is like a marker. */
export function decodeCell(text: string, { source, strings }: CodeCell): DecodedCell {
  const offsets: number[] = [];
  let code = '';
  for (const { start, end } of strings) {
    let offset = start;
    for (const piece of text.slice(start, end).match(PIECE) ?? []) {
      const decoded = piece[0] === '\\' ? unescaped(piece) : piece;
      for (let at = 0; at < decoded.length; at++) offsets.push(offset + at);
      code += decoded;
      offset += piece.length;
    }
  }
  offsets.push(strings.at(-1)?.end ?? source.start);
  const plain = code.replaceAll('\r', '\n').replaceAll(SOFT_BREAK, ' ');
  return { code: plain.replace(MARKER, (marker) => marker.replace('[#', '[ ')), offsets };
}

function unescaped(escape: string): string {
  return escape.endsWith('n') ? '\n' : (JSON.parse(`"${escape}"`) as string);
}

/** Makes a function that gives the line of an offset. It must be asked about ever greater offsets. */
function lineCounter(text: string): (offset: number) => number {
  const lineEnds = /\r\n?|\n/g;
  let [line, next] = [1, lineEnds.exec(text)];
  return (offset) => {
    for (; next && next.index < offset; next = lineEnds.exec(text)) line++;
    return line;
  };
}
