// Fits new code to its place in a file: the indentation, and the line ends. Lines that begin inside a string stay.
import type { Span } from '../../syntax/symbols';

export interface Place extends Span {
  /** Of the whole file. */
  text: string;
}

const LINE_END = /\r\n?|\n/;
/** Comments and preprocessor lines often stand left of the code around them. */
const FREE_STANDING = /^\s*(#(?!\[)|\/\/)/;
const OPENS_BLOCK = /(:|=>?)\s*(#.*)?$/;
const USUAL_WIDTH = 4;

/** The lines of what a caller gave, without a BOM or blank lines around them. */
export function linesOf(code: string): string[] {
  const lines = code
    .replace(/^\uFEFF/, '')
    .trimEnd()
    .split(LINE_END);
  return lines.slice(lines.findIndex((line) => line.trim() !== ''));
}

/** `isInString` tells it of each line. The first line comes without indentation, as the file has that already. */
export function fitted(lines: readonly string[], isInString: readonly boolean[], place: Place): string {
  const indent = indentAt(place);
  const oldLines = place.text.slice(place.start, place.end).split(LINE_END);
  const isCode = (line: string, i: number): boolean => !isInString[i] && line.trim() !== '';
  const code = lines.filter(isCode);
  const base = indentOf(lines[0]!) || (isInPlace(code, indent, new Set(oldLines)) ? indent : '');
  const restyle = styleOf(
    code.slice(1).flatMap((line) => (line.startsWith(base) ? line.slice(base.length) : [])),
    oldLines.slice(1).flatMap((line) => (line.startsWith(indent) ? line.slice(indent.length) : [])),
    indent,
  );
  const moved = lines.map((line, i) => {
    if (i === 0) return line.trimStart();
    return isCode(line, i) && line.startsWith(base) ? indent + restyle(line.slice(base.length)) : line;
  });
  return moved.join(lineEndAt(place));
}

function indentAt({ text, start }: Place): string {
  const lineStart = Math.max(text.lastIndexOf('\n', start), text.lastIndexOf('\r', start)) + 1;
  return indentOf(text.slice(lineStart, start).replace(/^\uFEFF/, ''));
}

/** The symbol's own, or else the nearest. */
export function lineEndAt({ text, start }: Place): string {
  return (LINE_END.exec(text.slice(start)) ?? LINE_END.exec(text))?.[0] ?? '\n';
}

function indentOf(line: string): string {
  return /^[ \t]*/.exec(line)![0];
}

/** Whether the lines after the first have their place's indentation already, as those of extracted code do. */
function isInPlace(code: readonly string[], indent: string, oldLines: ReadonlySet<string>): boolean {
  const lines = code.filter((line, i) => i === 0 || !FREE_STANDING.test(line));
  if (lines.slice(1).some((line) => !line.startsWith(indent) && !oldLines.has(line))) return false;
  // Written from the margin, the body of a `def` or an arrow may happen to be as deep as its head is to be.
  const level = lines.findIndex((line, i) => i > 0 && indentOf(line) === indent);
  return level < 0 || !OPENS_BLOCK.test(lines[level - 1]!);
}

/** Makes the function that turns a line's tabs into spaces or its spaces into tabs, where the old code differs so. */
function styleOf(given: string[], old: string[], indent: string): (line: string) => string {
  const hasTabs = (lines: string[]): boolean => lines.some((line) => line.startsWith('\t'));
  const widthOf = (lines: string[]): number | undefined =>
    lines.map((line) => /^ {2,}(?=[^\s*])/.exec(line)?.[0].length ?? Infinity).sort((a, b) => a - b)[0];
  const [givenWidth = Infinity, oldWidth = Infinity] = [widthOf(given), widthOf(old)];
  const wantsTabs = indent.startsWith('\t') || (hasTabs(old) && oldWidth === Infinity);
  if (wantsTabs && !hasTabs(given) && givenWidth < Infinity && oldWidth === Infinity) {
    return (line) =>
      line.replace(/^ +/, ({ length }) => '\t'.repeat(length / givenWidth) + ' '.repeat(length % givenWidth));
  }
  const wantsSpaces = !wantsTabs && !hasTabs(old) && (indent !== '' || oldWidth < Infinity);
  const width = oldWidth < Infinity ? oldWidth : USUAL_WIDTH;
  return wantsSpaces ? (line) => line.replace(/^\t+/, ({ length }) => ' '.repeat(length * width)) : (line) => line;
}
