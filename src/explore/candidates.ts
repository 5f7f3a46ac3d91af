// The code that one exploration considers: symbols, templates, and passages outside any symbol.
import type { Graph } from '../graph/graph';
import type { GraphSymbol } from '../graph/model';
import { symbolAt, type GraphNode } from '../graph/queries/nodes';
import { componentIn, withContents } from '../graph/queries/nesting';
import { routesOf } from '../graph/queries/routes';
import { isCallable, isType } from '../graph/symbol-kinds';
import type { Route } from '../graph/wiring/routes';
import { isHtml, isTemplate } from '../languages/registry';
import { holdsLine, lengthOf, SourceFile, type LineRange } from './source-file';

/** Its `id` is the file's unless it is a symbol. */
export interface Candidate extends GraphNode, LineRange {
  symbol: GraphSymbol | undefined;
  source: SourceFile;
  /** It may hold a credential, so it is only named. */
  isWithheld?: boolean;
  /** How likely it is to be wanted, where the best seed has 1 or a little more. */
  relevance: number;
  /** Extra weight for the lines that a stack trace names, and for those that lead to other chosen code. */
  focus: Map<number, number>;
}

/** A function of up to so many lines takes in all that is declared in it, and a class its fields and constructors. */
export const SHORT_LINES = 40;
/** A function of up to `LONG_LINES` takes in its variables, and its functions of up to `CALLBACK_LINES`. */
const [LONG_LINES, CALLBACK_LINES] = [150, 12];

/** Gives the same object each time that the same code is asked for, and reads each file once. */
export class Candidates {
  private readonly sources = new Map<string, SourceFile>();
  private readonly symbols = new Map<string, Candidate>();
  private readonly passages = new Map<string, Candidate[]>();

  constructor(
    readonly graph: Graph,
    /** Whether a file's code may be shown. */
    readonly accepts: (file: string) => boolean = () => true,
    /** Whether callbacks, local variables and the fields of short classes count as part of what is around them. */
    readonly joinsParts = false,
  ) {}

  /** A callback or a local variable means little by itself, so it stands for the function around it. */
  ofSymbol(symbol: GraphSymbol): Candidate {
    const outer = outerOf(this.graph, symbol);
    return outer && this.isPartOf(symbol, outer) ? this.ofSymbol(outer) : this.ofWholeSymbol(symbol);
  }

  /** The symbols that `ofSymbol` gives this candidate for, its own first. */
  symbolsOf(candidate: Candidate): GraphSymbol[] {
    const { symbol } = candidate;
    if (!symbol) return [];
    return contentsOf(this.graph, symbol).filter((each) => each === symbol || this.ofSymbol(each) === candidate);
  }

  /** A template is taken whole. A passage that overlaps an earlier one is that one, made longer. */
  ofPassage(file: string, range: LineRange): Candidate {
    const record = this.graph.file(file);
    const isMarkup = isTemplate(record ?? file) || isHtml(record);
    const { first, last } = isMarkup ? { first: 1, last: Infinity } : range;
    const known = this.passages.get(file) ?? [];
    const overlapping = known.find((each) => each.first <= last && first <= each.last);
    if (overlapping) {
      overlapping.first = Math.min(overlapping.first, first);
      overlapping.last = Math.min(Math.max(overlapping.last, last), overlapping.source.lineCount);
      return overlapping;
    }
    const passage = this.create({ id: file, file }, { first, last }, undefined);
    this.passages.set(file, [...known, passage]);
    return passage;
  }

  /** A node's symbol. For a file it is the statement around `line`, or without a line the whole file. */
  at(node: GraphNode, line?: number): Candidate {
    const symbol = symbolAt(this.graph, node);
    if (symbol) return this.ofSymbol(symbol);
    const whole = { first: 1, last: Infinity };
    const passage = this.ofPassage(node.file, line ? this.sourceOf(node.file).outermostBlockAround(line) : whole);
    // Only the search knows which passages of a config file are free of secrets.
    passage.isWithheld ||= !isSource(this.graph, node.file);
    return passage;
  }

  /** A handler without a name is the statement that registers it. */
  handlerOf(route: Route): Candidate {
    const { handler, file } = route;
    const symbol = this.graph.symbol(handler);
    if (symbol) return this.ofSymbol(symbol);
    return handler === file ? this.registrationOf(route) : this.at({ id: handler, file: handler });
  }

  registrationOf({ file, line }: Route): Candidate {
    const passage = this.ofPassage(file, this.sourceOf(file).blockAt(line));
    passage.isWithheld ||= !isSource(this.graph, file);
    return passage;
  }

  private ofWholeSymbol(symbol: GraphSymbol): Candidate {
    const known = this.symbols.get(symbol.id);
    const candidate = known ?? this.create(symbol, rangeOf(symbol), symbol);
    this.symbols.set(symbol.id, candidate);
    return candidate;
  }

  private isPartOf(inner: GraphSymbol, outer: GraphSymbol): boolean {
    if (!this.joinsParts || outer.kind === 'namespace') return false;
    const length = lengthOf(rangeOf(outer));
    if (length <= SHORT_LINES) return !isType(outer) || inner.kind === 'field' || inner.kind === 'constructor';
    const isSlight = !isCallable(inner) || lengthOf(rangeOf(inner)) <= CALLBACK_LINES;
    return isSlight && isCallable(outer) && length <= LONG_LINES;
  }

  private create({ id, file }: GraphNode, { first, last }: LineRange, symbol: GraphSymbol | undefined): Candidate {
    const source = this.sourceOf(file);
    return { id, file, first, last: Math.min(last, source.lineCount), symbol, source, relevance: 0, focus: new Map() };
  }

  private sourceOf(file: string): SourceFile {
    const source = this.sources.get(file) ?? new SourceFile(this.graph.textOf(file) ?? '', this.graph.symbolsIn(file));
    this.sources.set(file, source);
    return source;
  }
}

/** A symbol with all that is declared in it. A component holds all the other symbols of its file. */
export function contentsOf(graph: Graph, symbol: GraphSymbol): readonly GraphSymbol[] {
  return symbol === componentIn(graph, symbol.file) ? graph.symbolsIn(symbol.file) : withContents(graph, symbol);
}

export function outerOf(graph: Graph, symbol: GraphSymbol): GraphSymbol | undefined {
  const outer = graph.symbolsIn(symbol.file)[symbol.parent] ?? componentIn(graph, symbol.file);
  return outer === symbol ? undefined : outer;
}

/** A passage serves the routes that it registers with a handler that has no name. */
export function routesServedBy(graph: Graph, candidate: Candidate): Route[] {
  return routesOf(graph, candidate.id).filter(
    ({ file, line }) => candidate.symbol !== undefined || file !== candidate.file || holdsLine(candidate, line),
  );
}

export function focusOn({ focus }: Candidate, line: number, weight: number): void {
  focus.set(line, Math.max(weight, focus.get(line) ?? 0));
}

/** Whether a file is code that is parsed, or a template. */
export function isSource(graph: Graph, file: string): boolean {
  const record = graph.file(file);
  return record !== undefined && (isTemplate(record) || graph.languageOf(file)?.syntax !== undefined);
}

function rangeOf({ lineStart, lineEnd }: GraphSymbol): LineRange {
  return { first: lineStart, last: lineEnd };
}
