// The files that may hold a fault, with the signals that point at each and at its units.
import type { Graph } from '../../graph/graph';
import type { GraphSymbol } from '../../graph/model';
import type { IndexedFile, TermIndex, UnitRef } from '../term-index';
import type { Signal } from './weights';

export type Signals = Partial<Record<Signal, number>>;

export interface Evidence {
  signals: Signals;
  /** What a result's explanation says of the signals that are not about words. */
  reasons: Partial<Record<Signal, string>>;
}

export interface FileEvidence extends Evidence {
  units: Evidence[];
}

export class Suspects {
  /** Only these files are read and ranked. Others may have signals too, which count if they are added later. */
  readonly files = new Set<IndexedFile>();
  private readonly evidence = new Map<IndexedFile, FileEvidence>();

  constructor(
    readonly graph: Graph,
    readonly index: TermIndex,
  ) {}

  /** Keeps the first so many of the files that are accepted. */
  keep(accepts: (file: IndexedFile) => boolean, most: number): void {
    const kept = [...this.files].filter((file) => file.resultCount > 0 && accepts(file)).slice(0, most);
    this.files.clear();
    for (const file of kept) this.files.add(file);
  }

  ofFile(file: IndexedFile): FileEvidence {
    let evidence = this.evidence.get(file);
    if (!evidence) this.evidence.set(file, (evidence = { signals: {}, reasons: {}, units: [] }));
    return evidence;
  }

  ofUnit({ file, unit }: UnitRef): Evidence {
    return (this.ofFile(file).units[unit] ??= { signals: {}, reasons: {} });
  }

  /** Undefined for a passage. */
  symbolOf({ file, unit }: UnitRef): GraphSymbol | undefined {
    return file.segment.kind(unit) === 'passage' ? undefined : this.graph.symbolsIn(file.record.path)[unit];
  }

  unitOf(symbol: GraphSymbol): UnitRef | undefined {
    const file = this.index.byPath.get(symbol.file);
    const unit = this.graph.symbolsIn(symbol.file).findIndex(({ id }) => id === symbol.id);
    return file && unit >= 0 && unit < file.resultCount ? { file, unit } : undefined;
  }
}

/** A signal keeps its greatest value, and the reason for that. */
export function raise(evidence: Evidence, signal: Signal, value: number, reason?: string): void {
  if (!(value > (evidence.signals[signal] ?? 0))) return;
  evidence.signals[signal] = value;
  if (reason) evidence.reasons[signal] = reason;
}

export function unitsOf(file: IndexedFile): UnitRef[] {
  return Array.from({ length: file.resultCount }, (_, unit) => ({ file, unit }));
}

export function isProduction({ record }: IndexedFile): boolean {
  return record.sourceKind === 'production';
}
