// A file in which the scan can report something: code, or a template, a mapper or a config file.
import type { Graph } from '../graph/graph';
import type { GraphSymbol } from '../graph/model';
import { isCallable } from '../graph/symbol-kinds';
import { Lines } from '../syntax/lines';
import type { CodePlace, FlowStep } from './taint';

export class ScannedFile {
  private readonly lines: Lines;
  private readonly searches = new Map<string, boolean>();

  constructor(
    readonly file: string,
    readonly text: string,
    readonly graph: Graph,
  ) {
    this.lines = new Lines(text);
  }

  step(offset: number, description: string): FlowStep {
    return { file: this.file, line: this.lines.at(offset), description };
  }

  place(offset: number): CodePlace {
    const symbol = this.functionAt(offset);
    return { file: this.file, line: this.lines.at(offset), scope: symbol?.id ?? this.file, symbol };
  }

  /** The text of the line at an offset, with so many lines before and after it. */
  linesAround(offset: number, before = 0, after = before): string {
    const line = this.lines.at(offset);
    return this.text.slice(this.lines.startOf(Math.max(line - before, 1)), this.lines.startOf(line + after + 1));
  }

  /** The text of a line, which is counted from 1. */
  line(line: number): string {
    return this.linesAround(this.lines.startOf(line));
  }

  /** Whether a pattern is in the text of a symbol or, without one, of the whole file. */
  matches(pattern: RegExp, within?: GraphSymbol): boolean {
    const key = `${within?.start} ${pattern.source}`;
    if (!this.searches.has(key)) this.searches.set(key, pattern.test(this.text.slice(within?.start, within?.end)));
    return this.searches.get(key)!;
  }

  /** The innermost named function around an offset. */
  functionAt(offset: number): GraphSymbol | undefined {
    return this.graph
      .symbolsIn(this.file)
      .findLast((each) => isCallable(each) && each.start <= offset && offset < each.end);
  }
}
