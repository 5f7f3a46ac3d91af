// One file as the scan sees it: its flow form, and what the graph knows of each name in it. A routine is one function
// of the flow form, or the file's top-level code.
import { groupBy } from '../base/collections';
import { isUse } from '../graph/edge-types';
import type { Graph } from '../graph/graph';
import type { GraphSymbol } from '../graph/model';
import { isCallable } from '../graph/symbol-kinds';
import type { FlowProgram, Routine, Term } from '../syntax/flow';
import { Lines } from '../syntax/lines';
import type { MatchedRules, Rulebook } from './rulebook';
import type { CodePlace, FlowStep } from './taint';

/** Returns the API paths of the name at an offset, such as `os.path.join`. See languages/security-rules.ts. */
export type ApiPaths = (file: string, offset: number) => string[];

export class FlowFile {
  private readonly lines: Lines;
  private readonly targets: Map<string, { target: string; type: string }[]>;
  private readonly matched = new Map<Term, MatchedRules>();
  private readonly routines = new Map<string, Routine | undefined>();

  constructor(
    readonly file: string,
    readonly text: string,
    readonly program: FlowProgram,
    readonly rulebook: Rulebook,
    private readonly graph: Graph,
    private readonly apiPaths: ApiPaths,
  ) {
    this.lines = new Lines(text);
    const references = graph.writtenReferencesIn(file).filter(({ type }) => isUse(type));
    this.targets = groupBy(references, ({ offset }) => String(offset));
  }

  step(offset: number, description: string): FlowStep {
    return { file: this.file, line: this.lines.at(offset), description };
  }

  place(offset: number): CodePlace {
    const symbol = this.functionAt(offset);
    const outermost = (): Routine | undefined =>
      this.program.routines[0]?.inner.find(({ start, end }) => start <= offset && offset < end);
    const scope = symbol?.id ?? `${this.file} ${outermost()?.start}`;
    return { file: this.file, line: this.lines.at(offset), scope, symbol };
  }

  /** The rules that match what a name or a member refers to, or what a call calls. */
  rulesFor(term: Term): MatchedRules {
    let matches = this.matched.get(term);
    if (!matches) this.matched.set(term, (matches = this.rulebook.matching(this.pathsOf(term))));
    return matches;
  }

  /** The workspace's symbols that the site at an offset calls or uses. */
  symbolsAt(offset: number, type: 'calls' | 'uses'): GraphSymbol[] {
    const references = this.targets.get(String(offset)) ?? [];
    return references.flatMap((each) => (each.type === type && this.graph.symbol(each.target)) || []);
  }

  /**
   * Finds a symbol's routine. Decorators and default values may put other functions in the symbol's range, so the one
   * that ends last is taken.
   */
  routineOf(symbol: GraphSymbol): Routine | undefined {
    if (!this.routines.has(symbol.id)) {
      const inside = this.program.routines.filter(
        ({ start, end, depth }) => depth > 0 && symbol.start <= start && start < symbol.end && end >= symbol.nameStart,
      );
      this.routines.set(
        symbol.id,
        inside.reduce<Routine | undefined>((last, each) => (last && last.end >= each.end ? last : each), undefined),
      );
    }
    return this.routines.get(symbol.id);
  }

  /** The innermost named function around an offset. */
  functionAt(offset: number): GraphSymbol | undefined {
    return this.graph
      .symbolsIn(this.file)
      .findLast((each) => isCallable(each) && each.start <= offset && offset < each.end);
  }

  /** Returns the API paths of a term. A member of an unknown object has the path `?.name`. */
  private pathsOf(term: Term): string[] {
    if (term.kind === 'call') return term.callee.kind === 'call' ? [] : this.pathsOf(term.callee);
    if (term.kind !== 'name' && term.kind !== 'member') return [];
    const paths = this.apiPaths(this.file, term.at);
    return paths.length > 0 || term.kind === 'name' ? paths : [`?.${term.name}`];
  }
}
