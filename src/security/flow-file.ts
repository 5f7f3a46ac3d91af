// One file as the scan sees it: its flow form, and what the graph knows of each name in it. A routine is one function
// of the flow form, or the file's top-level code.
import { groupBy } from '../base/collections';
import { isUse } from '../graph/edge-types';
import type { Graph } from '../graph/graph';
import type { GraphSymbol } from '../graph/model';
import { isProduction } from '../graph/queries/file-selection';
import { isCallable } from '../graph/symbol-kinds';
import type { FlowProgram, Routine, Term } from '../syntax/flow';
import type { MatchedRules, Rulebook } from './rulebook';
import { ScannedFile } from './scanned-file';
import type { CodePlace } from './taint';

/** Returns the API paths of the name at an offset, such as `os.path.join`. See languages/security-rules.ts. */
export type ApiPaths = (file: string, offset: number) => string[];

export class FlowFile extends ScannedFile {
  private readonly targets: Map<string, { target: string; type: string }[]>;
  private unknownCalls: Set<number> | undefined;
  private readonly matched = new Map<Term, MatchedRules>();
  private readonly routines = new Map<string, Routine | undefined>();

  constructor(
    file: string,
    text: string,
    readonly program: FlowProgram,
    readonly rulebook: Rulebook,
    graph: Graph,
    private readonly apiPaths: ApiPaths,
  ) {
    super(file, text, graph);
    const references = graph.writtenReferencesIn(file).filter(({ type }) => isUse(type));
    this.targets = groupBy(references, ({ offset }) => String(offset));
  }

  override place(offset: number): CodePlace {
    const place = super.place(offset);
    if (place.symbol) return place;
    const outermost = this.program.routines[0]?.inner.find(({ start, end }) => start <= offset && offset < end);
    return { ...place, scope: `${this.file} ${outermost?.start}` };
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
    // A component's tag runs it as a call does.
    const fitting = references.filter((each) => (each.type === 'renders' ? 'calls' : each.type) === type);
    return fitting.flatMap((each) => this.graph.symbol(each.target) || []);
  }

  /** The workspace's functions that the name at an offset stands for, without calling them. */
  functionsAt(offset: number): GraphSymbol[] {
    return this.symbolsAt(offset, 'uses').filter(({ kind }) => kind === 'function' || kind === 'method');
  }

  /** If the target of the call at an offset is unknown, the one function of the program that has its name. */
  onlyMethodAt(offset: number, name: string): GraphSymbol[] {
    this.unknownCalls ??= new Set(this.graph.unknownCallsIn(this.file).map((each) => each.offset));
    const { platform } = this.graph.languageOf(this.file) ?? {};
    const named = (this.unknownCalls.has(offset) ? this.graph.symbolsNamed(name) : []).filter(
      (each) =>
        isCallable(each) &&
        isProduction(this.graph, each.file) &&
        this.graph.languageOf(each.file)?.platform === platform,
    );
    return named.length === 1 ? named : [];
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

  /** Returns the API paths of a term. A member of an unknown object has the path `?.name`. */
  pathsOf(term: Term): string[] {
    if (term.kind === 'call') return term.callee.kind === 'call' ? [] : this.pathsOf(term.callee);
    if (term.kind !== 'name' && term.kind !== 'member') return [];
    const paths = term.path ? [term.path] : this.apiPaths(this.file, term.at);
    return paths.length > 0 || term.kind === 'name' ? paths : [`?.${term.name}`];
  }
}
