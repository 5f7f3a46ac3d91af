// Finds the code cells in the JSON of a Jupyter notebook of nbformat 4, with the place of each of their strings.

/** A stretch of the notebook's text. */
export interface JsonSpan {
  start: number;
  end: number;
}

export interface Notebook {
  /** The kernel's language, in lower case. */
  language: string;
  cells: CodeCell[];
}

export interface CodeCell {
  /** Its position among all cells, counted from 1. */
  number: number;
  /** The value of its `source`, which is one string or a list of them. */
  source: JsonSpan;
  /** Those strings, without their quotes. */
  strings: JsonSpan[];
}

/** What is read of the JSON. It is untrusted, so any of it may be missing or of another type. */
interface NotebookJson {
  cells?: ({ cell_type?: unknown; source?: unknown } | null)[];
  metadata?: { kernelspec?: { language?: unknown; name?: unknown }; language_info?: { name?: unknown } };
}

/** An element of an array, or the value of a key in an object. */
interface JsonChild extends JsonSpan {
  key?: string;
}

export function isNotebook(path: string): boolean {
  return /\.ipynb$/i.test(path);
}

/** Undefined unless the text is valid JSON with a list of cells. */
export function readNotebook(text: string): Notebook | undefined {
  const json = jsonOf(text);
  if (!Array.isArray(json?.cells)) return undefined;
  const places = childrenOf(text, memberOf(text, text.indexOf('{'), 'cells').start);
  const cells = json.cells.flatMap((cell, index): CodeCell | [] => {
    if (cell?.cell_type !== 'code' || ![cell.source].flat().every((each) => typeof each === 'string')) return [];
    const source = memberOf(text, places[index]!.start, 'source');
    const quoted = text[source.start] === '[' ? childrenOf(text, source.start) : [source];
    return { number: index + 1, source, strings: quoted.map(({ start, end }) => ({ start: start + 1, end: end - 1 })) };
  });
  return { language: kernelLanguageOf(json), cells };
}

function jsonOf(text: string): NotebookJson | null {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, '')) as NotebookJson | null;
  } catch {
    return null;
  }
}

/** Colab records only the name of the kernel, and an unsaved kernel leaves nothing. Python is the default. */
function kernelLanguageOf({ metadata }: NotebookJson): string {
  const kernel = metadata?.kernelspec;
  const written = [metadata?.language_info?.name, kernel?.language, kernel?.name === 'ir' && 'r'];
  const name = written.find((each): each is string => typeof each === 'string' && each !== '') ?? 'python';
  return /^(i?python|pyspark)/i.test(name) ? 'python' : name.toLowerCase().replace(/[^\w+#-]/g, '_');
}

/** Of two members with the same key, the last counts, as it does for `JSON.parse` and for Python. */
function memberOf(text: string, objectStart: number, key: string): JsonSpan {
  return childrenOf(text, objectStart).findLast((child) => child.key === key)!;
}

/** The children of the array or object that opens at `start`. The text must be valid JSON. */
function childrenOf(text: string, start: number): JsonChild[] {
  const children: JsonChild[] = [];
  const nextToken = /[^\s,:]/g;
  let key: string | undefined;
  for (nextToken.lastIndex = start + 1; ;) {
    const at = nextToken.exec(text)!.index;
    if (']}'.includes(text[at]!)) return children;
    const end = (nextToken.lastIndex = endOfValue(text, at));
    if (text[start] === '{' && key === undefined) key = JSON.parse(text.slice(at, end)) as string;
    else {
      children.push({ start: at, end, key });
      key = undefined;
    }
  }
}

function endOfValue(text: string, start: number): number {
  if (text[start] === '"') return endOfString(text, start);
  const isScalar = !'[{'.includes(text[start]!);
  const stop = isScalar ? /[\s,\]}]/g : /["[\]{}]/g;
  stop.lastIndex = start;
  if (isScalar) return stop.exec(text)!.index;
  for (let depth = 0; ;) {
    const { 0: sign, index } = stop.exec(text)!;
    if (sign === '"') stop.lastIndex = endOfString(text, index);
    else if ((depth += '[{'.includes(sign) ? 1 : -1) === 0) return index + 1;
  }
}

/** Most of a notebook is images in long strings, which `indexOf` skips quickly. */
function endOfString(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); ; quote = text.indexOf('"', quote + 1)) {
    let before = quote - 1;
    while (text[before] === '\\') before--;
    if ((quote - before) % 2 === 1) return quote + 1;
  }
}
