// Carries an edit of a notebook's script over into its JSON. Only the characters that differ are written anew, so
// outputs, metadata and layout stay as they are, byte for byte.
import { PlumblineError } from '../../base/errors';
import { isNotebook, readNotebook, type CodeCell, type JsonSpan, type Notebook } from './cells';
import { cellsOfScript, decodeCell, scriptOf, SOFT_BREAK, type DecodedCell } from './script';

interface Replacement extends JsonSpan {
  text: string;
}

/**
 * The text that a file must have for `codeOf` to give this code. `text` is its present one. Throws if the code cannot
 * be put into the notebook's cells, or would not read the same afterwards.
 */
export function withCode(path: string, text: string, code: string): string {
  const notebook = isNotebook(path) ? readNotebook(text) : undefined;
  if (!notebook) return code;
  const cells = notebook.cells.map((cell) => decodeCell(text, cell));
  const wanted = editedCells(scriptOf(text, notebook), code, cells) ?? refuse(path, 'reaches beyond its code cells');
  const spell = speller(text, notebook);
  const inJson = notebook.cells.flatMap((cell, at) =>
    differences(cells[at]!.code, wanted[at]!).map((change): Replacement => {
      const { offsets } = cells[at]!;
      const span = { start: offsets[change.start]!, end: offsets[change.end]! };
      if (/\u2028|\\u2028/i.test(text.slice(span.start, span.end))) refuse(path, 'would lose a line separator, U+2028');
      return { ...span, text: encoded(change.text, spell, lineEndIn(text, cell), span.end === offsets.at(-1)) };
    }),
  );
  const result = replaced(text, inJson);
  const written = readNotebook(result)?.cells.map((cell) => decodeCell(result, cell).code);
  const isFaithful = written?.length === wanted.length && written.every((each, at) => each === wanted[at]);
  return isFaithful ? result : refuse(path, 'cannot be written into its cells');
}

function refuse(path: string, problem: string): never {
  throw new PlumblineError('INVALID_INPUT', `The edit of ${path} ${problem}, so nothing was written.`);
}

/** The code of each cell in an edited script. Undefined if the edit changes a marker or the lines between cells. */
function editedCells(script: string, edited: string, cells: readonly DecodedCell[]): string[] | undefined {
  const [before = '', after = ''] = [script, edited].map((each) => each.replaceAll(SOFT_BREAK, '\n'));
  const [old, fresh] = [cellsOfScript(before), cellsOfScript(after)];
  if (old.length !== fresh.length) return undefined;
  const changes = old.map(({ start, end }, at): Replacement => {
    const padding = end - start - cells[at]!.code.length;
    return { start, end: end - padding, text: after.slice(fresh[at]!.start, fresh[at]!.end - padding) };
  });
  return replaced(before, changes) === after ? changes.map(({ text }) => text) : undefined;
}

/** The stretches in which two texts differ: one for each changed line, or a single one if lines come or go. */
function differences(before: string, after: string): Replacement[] {
  if (before === after) return [];
  const [old, fresh] = [before.split('\n'), after.split('\n')];
  if (old.length !== fresh.length) return [difference(before, after, 0)];
  let next = 0;
  return old.flatMap((line, at) => {
    const start = next;
    next += line.length + 1;
    return line === fresh[at] ? [] : difference(line, fresh[at]!, start);
  });
}

/** It compares whole code points, since half of a surrogate pair cannot be written by itself. */
function difference(before: string, after: string, offset: number): Replacement {
  const [old, fresh] = [Array.from(before), Array.from(after)];
  const shorter = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === fresh[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  const [start, end] = [head, old.length - tail].map((count) => offset + old.slice(0, count).join('').length);
  return { start: start!, end: end!, text: fresh.slice(head, fresh.length - tail).join('') };
}

/** `changes` must be in the order of the text. */
function replaced(text: string, changes: readonly Replacement[]): string {
  const parts = changes.map((change, at) => text.slice(changes[at - 1]?.end ?? 0, change.start) + change.text);
  return parts.join('') + text.slice(changes.at(-1)?.end ?? 0);
}

/** How a cell ends a line: by an escape, and in a list by what then leads into the next string. */
interface LineEnd {
  escape: string;
  nextString: string;
}

function lineEndIn(text: string, { source, strings }: CodeCell): LineEnd {
  const escape = strings.some(({ start, end }) => /(?<!\\)\\r\\n/.test(text.slice(start, end))) ? '\\r\\n' : '\\n';
  const [first, second] = strings;
  if (text[source.start] !== '[' || !first) return { escape, nextString: '' };
  // With a single string, what follows the opening bracket shows how the next one would be laid out.
  const nextString = second ? text.slice(first.end, second.start) : `",${text.slice(source.start + 1, first.start)}`;
  return { escape, nextString };
}

/** No empty string is begun after the cell's last line. */
function encoded(code: string, spell: (unit: string) => string, lineEnd: LineEnd, endsCell: boolean): string {
  return code.replace(/[^]/g, (unit, at: number) =>
    unit !== '\n' ? spell(unit) : lineEnd.escape + (endsCell && at === code.length - 1 ? '' : lineEnd.nextString),
  );
}

/**
 * Makes the function that writes a UTF-16 unit as the notebook's writer does. Jupyter escapes only what JSON requires,
 * Python's `json` by default all that is not ASCII, and other writers `<` or `/` too.
 */
function speller(text: string, { cells }: Notebook): (unit: string) => string {
  const known = new Map<string, string>();
  for (const { source } of cells)
    for (const [escape] of text.slice(source.start, source.end).matchAll(/\\u.{4}|\\./g))
      known.set(JSON.parse(`"${escape}"`) as string, escape);
  const isAscii = /\\u(?!00[0-7])[\da-f]{4}/i.test(text) && !/[\u0080-\uFEFE]/.test(text);
  return (unit) => {
    const code = unit.charCodeAt(0);
    if (code < 0x80) return known.get(unit) ?? JSON.stringify(unit).slice(1, -1);
    return isAscii ? (known.get(unit) ?? `\\u${code.toString(16).padStart(4, '0')}`) : unit;
  };
}
