// Finds the files and the lines that a report points at: by a path, a link, a module's name or a stack trace.
import type { Graph } from '../../graph/graph';
import type { GraphSymbol } from '../../graph/model';
import { innermostAt } from '../pointers';
import { fileAt } from '../printed-paths';
import type { IndexedFile, TermIndex, UnitRef } from '../term-index';
import { DOTTED_NAME } from './named-symbols';
import type { Report } from './report';
import type { StackFrame } from './stack-frames';

export interface NamedLine extends UnitRef {
  line: number | undefined;
  /** How many frames of the workspace lie between it and the error. */
  depth: number;
}

const FILE_NAME =
  /(?<![\p{L}\p{N}\p{M}_./\\@-])([\p{L}\p{N}\p{M}_./\\@-]+\.[a-z]{1,6})(?![\w(])(?:(?::|#L|\W{1,3}line )(\d+))?/gu;
/** Of each sort of name, and of the frames of a trace, only the first so many are looked up. */
const MOST_LOOKED_UP = 100;
const MOST_TRACES = 10;
const DEEPEST_MODULE = 10;

export function filesNamedIn(report: Report, index: TermIndex): IndexedFile[] {
  const dotted = report.lines.flatMap(({ part, text }) => (part === 'trace' ? [] : (text.match(DOTTED_NAME) ?? [])));
  const modules = [...new Set(dotted.filter((name) => /[.:]/.test(name)))].slice(0, MOST_LOOKED_UP);
  return [...pathsIn(report).flatMap(({ path }) => fileAt(index, path) ?? []), ...modulesNamed(modules, index)];
}

/** A line that is named outside any trace counts as a trace of one frame. */
export function linesNamedIn(report: Report, graph: Graph, index: TermIndex): NamedLine[] {
  const alone = pathsIn(report).flatMap((frame) => (frame.line === undefined ? [] : [[frame]]));
  return [...report.traces.slice(-MOST_TRACES), ...alone].flatMap((frames) => {
    const distinct = new Map(frames.map((frame) => [`${frame.path} ${frame.name ?? frame.line}`, frame]));
    const own = [...distinct.values()].slice(0, MOST_LOOKED_UP).flatMap((frame) => {
      const file = fileAt(index, frame.path);
      const unit = file && unitOfFrame(frame, file, graph);
      return file && unit !== undefined ? { file, unit, line: frame.line } : [];
    });
    return own.map((each, depth) => ({ ...each, depth }));
  });
}

/** A file's path without its extension, or its folder's if it stands for that. */
export function modulePathOf({ record }: IndexedFile): string {
  return record.path.replace(/(\/(__init__|index|mod))?\.\w+$/, '');
}

function pathsIn({ writtenLines }: Report): StackFrame[] {
  const paths = writtenLines.flatMap((text, at) =>
    Array.from(text.matchAll(FILE_NAME), ([, path, line]) => ({
      path: path!.replaceAll('\\', '/'),
      line: line ? Number(line) : undefined,
      name: undefined,
      at,
    })),
  );
  return [...new Map(paths.map((each) => [`${each.path} ${each.line}`, each])).values()].slice(0, MOST_LOOKED_UP);
}

/** The report may come from another version of the code, so a frame's name is trusted before its line. */
function unitOfFrame({ name, line = 0 }: StackFrame, file: IndexedFile, graph: Graph): number | undefined {
  const distanceOf = ({ lineStart, lineEnd }: GraphSymbol): number => Math.max(0, lineStart - line, line - lineEnd);
  const symbols = graph.symbolsIn(file.record.path);
  const [nearest] = symbols.filter((each) => each.name === name).sort((a, b) => distanceOf(a) - distanceOf(b));
  return nearest ? symbols.indexOf(nearest) : innermostAt(file, line);
}

/** A name such as `shop.cart.Cart.save` means the file whose path ends with its longest start, of two parts or more. */
function modulesNamed(names: readonly string[], index: TermIndex): IndexedFile[] {
  const startsOf = (name: string): string[] =>
    name
      .split(/\.|::/, DEEPEST_MODULE)
      .map((_, at, parts) => parts.slice(0, at + 1).join('/'))
      .slice(1);
  const files = new Map(names.flatMap(startsOf).map((start): [string, IndexedFile[]] => [start, []]));
  for (const file of files.size > 0 ? index.byPath.values() : []) {
    const parts = modulePathOf(file).split('/');
    for (let from = 0; from < parts.length - 1; from++) files.get(parts.slice(from).join('/'))?.push(file);
  }
  return names.flatMap((name) => {
    const found = startsOf(name).map((start) => files.get(start)!);
    const longest = found.findLast((each) => each.length > 0);
    return longest?.length === 1 ? longest : [];
  });
}
