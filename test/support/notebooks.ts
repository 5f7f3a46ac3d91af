// Writes notebooks as Jupyter does, and as other tools do.

export type Cell = string | { markdown: string } | { code: string; output: string };

export function notebookJson(cells: Cell[], { language = 'python', joinsLines = false } = {}) {
  const sourceOf = (text: string) => (joinsLines ? text : (text.match(/[^\n]*\n|[^\n]+/g) ?? []));
  const jsonOf = (cell: Cell) => {
    if (typeof cell !== 'string' && 'markdown' in cell)
      return { cell_type: 'markdown', metadata: {}, source: sourceOf(cell.markdown) };
    const outputs = typeof cell === 'string' ? [] : [{ name: 'stdout', output_type: 'stream', text: [cell.output] }];
    const source = sourceOf(typeof cell === 'string' ? cell : cell.code);
    return { cell_type: 'code', execution_count: null, metadata: {}, outputs, source };
  };
  return { cells: cells.map(jsonOf), metadata: { kernelspec: { language } }, nbformat: 4, nbformat_minor: 4 };
}

export function notebook(...cells: Cell[]) {
  return `${JSON.stringify(notebookJson(cells), null, 1)}\n`;
}

export const LAYOUTS: Record<string, (cells: Cell[]) => string> = {
  Jupyter: (cells) => notebook(...cells),
  minified: (cells) => JSON.stringify(notebookJson(cells)),
  'sources as strings': (cells) => JSON.stringify(notebookJson(cells, { joinsLines: true }), null, '\t'),
  'BOM and CRLF': (cells) => `\uFEFF${notebook(...cells).replaceAll('\n', '\r\n')}`,
  'CRLF in cells': (cells) => notebook(...cells).replace(/(?<!\\)\\n/g, '\\r\\n'),
  'ASCII and escaped markup': (cells) =>
    notebook(...cells).replace(/[<\u0080-\uFFFF]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
};

/** The numbers of the lines that hold a text. */
export function linesWith(text: string, part: string) {
  return text.split('\n').flatMap((line, at) => (line.includes(part) ? at + 1 : []));
}
