// Reads the bias scores and indicators of a file and its symbols from the file's segment. score.ts defines the score.
import { isUse } from '../../graph/edge-types';
import type { Graph } from '../../graph/graph';
import type { GraphSymbol } from '../../graph/model';
import { isDeclaredFunction } from '../../graph/symbol-kinds';
import { isBundle } from '../../languages/text-formats';
import { isWithin } from '../../workspace/paths';
import { withoutContentHash } from '../../workspace/source-kind';
import { Column, EVIDENCE, Segment } from '../segment';
import { ADVICE } from './advice';
import type { Indicator } from './indicator';
import type { StoredIndicator, StoredType } from './stored-indicators';
import { levelOf, type BiasLevel } from './score';

/** How many symbols or files must use a function for it to count as much used, and as very much used. */
const MUCH_USED = 3;
const VERY_MUCH_USED = 10;

export interface SymbolBias {
  id: string;
  name: string;
  kind: GraphSymbol['kind'];
  line_start: number;
  line_end: number;
  bias_score: number;
  level: BiasLevel;
}

export class FileBias {
  private constructor(
    private readonly graph: Graph,
    readonly path: string,
    private readonly segment: Segment,
  ) {}

  /** Undefined for a file that is not indexed. */
  static of(graph: Graph, path: string): FileBias | undefined {
    const bytes = graph.attachment(path, EVIDENCE);
    return bytes && new FileBias(graph, path, new Segment(bytes));
  }

  /** The score of all the file's evidence together, so that a long function counts for more than a short one. */
  get score(): number {
    return this.segment.biasOf(this.segment.unitCount - 1);
  }

  /** Whether the file has any evidence. An empty `__init__.py` has none, and would only pull averages down. */
  get hasEvidence(): boolean {
    return this.segment.get(this.segment.unitCount - 1, Column.CodeLength) > 0;
  }

  /** The functions and classes, most biased first. Other symbols are little more than their names. */
  symbols(): SymbolBias[] {
    const all = this.graph.symbolsIn(this.path).flatMap((symbol, position) => {
      if (!isDeclaredFunction(symbol) && symbol.kind !== 'class') return [];
      const { id, qualifiedName: name, kind, lineStart: line_start, lineEnd: line_end } = symbol;
      const score = this.segment.biasOf(position);
      return { id, name, kind, line_start, line_end, bias_score: score, level: levelOf(score) };
    });
    return all.sort((a, b) => b.bias_score - a.bias_score);
  }

  indicators(): Indicator[] {
    const indicators = JSON.parse(this.segment.notes()) as StoredIndicator[];
    return indicators.flatMap(([type, storedSeverity, position, line_start, line_end, detail]) => {
      const symbol = this.graph.symbolsIn(this.path)[position]!;
      const users = type === 'opaque_code' ? this.usersOf(symbol) : 0;
      if (type === 'opaque_code' && users < MUCH_USED) return [];
      const severity = users >= VERY_MUCH_USED ? 'high' : storedSeverity;
      const description = describe(type, symbol.qualifiedName, users || detail);
      const place = { file: this.path, line_start, line_end, symbol: symbol.qualifiedName };
      return { type, severity, ...place, description, suggestion: ADVICE[type] };
    });
  }

  private usersOf({ id }: GraphSymbol): number {
    const uses = this.graph.edgesTo(id).filter(({ type, confidence }) => isUse(type) && confidence === 'resolved');
    return new Set(uses.map(({ source }) => source).filter((source) => source !== id)).size;
  }
}

/** Returns the bias of each production file. Tests, examples, and generated or vendored code are seldom what is searched for. */
export function productionBias(graph: Graph, folder: string): FileBias[] {
  const files = graph.files();
  // A file beside its own hashed copy was collected from elsewhere, as Django's admin scripts are.
  const collected = new Set(
    files.flatMap(({ path, sourceKind }) => (sourceKind === 'generated' ? withoutContentHash(path) : [])),
  );
  return files
    .filter(({ path }) => !isBundle(path) && !collected.has(path))
    .filter(({ path, sourceKind }) => sourceKind === 'production' && isWithin(folder, path))
    .flatMap(({ path }) => FileBias.of(graph, path) ?? []);
}

/** Returns the files' average score, and the number of files at each level. */
export function summariseBias(files: readonly FileBias[]): {
  average: number;
  distribution: Record<BiasLevel, number>;
} {
  const scores = files.filter((file) => file.hasEvidence).map((file) => file.score);
  const distribution = { low: 0, medium: 0, high: 0 };
  for (const score of scores) distribution[levelOf(score)]++;
  const total = scores.reduce((sum, score) => sum + score, 0);
  return { average: Number((total / Math.max(1, scores.length)).toFixed(2)), distribution };
}

function describe(type: StoredType, name: string, detail: StoredIndicator[5]): string {
  switch (type) {
    case 'misleading_text':
      return String(detail);
    case 'opaque_code':
      return `${name} is used in ${detail} places, but has no docs and a name that gives a search nothing.`;
    case 'docstring_dependency':
      return `${detail}% of what a search can find of ${name} is only in its docs.`;
    case 'comment_over_reliance':
      return `${detail}% of what a search can find of ${name} is only in its comments.`;
    case 'identifier_name_bias':
      return `${detail}% of what a search can find of ${name} is only in the names that it and its variables were given.`;
  }
}
