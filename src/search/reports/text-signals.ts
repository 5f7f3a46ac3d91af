// The signals from the source of the suspects: what it shares with the report to the letter, and how much logic it has.
import { Column } from '../segment';
import type { UnitRef } from '../term-index';
import { Quotations, type SharedText } from './quotations';
import type { Report } from './report';
import { isProduction, raise, type Suspects } from './suspects';

/** Beyond this a file is no likelier to hold the fault. */
const MOST_BRANCHES = 300;

export function addTextSignals(report: Report, suspects: Suspects): void {
  const { graph } = suspects;
  const quotations = new Quotations(report);
  const units = [...suspects.files].flatMap((file) => {
    const { path } = file.record;
    const shared = quotations.sharedWith(file, graph.symbolsIn(path), graph.textOf(path) ?? '');
    const branches = shared.reduce((sum, each) => sum + each.branches, 0);
    Object.assign(suspects.ofFile(file).signals, {
      fileBranches: Math.log1p(Math.min(MOST_BRANCHES, branches)),
      isAside: Number(!isProduction(file)),
    });
    return shared.map((text, unit) => ({ ref: { file, unit }, text }));
  });
  // A name or a phrase counts for less the more units have it.
  const holders = new Map<string, number>();
  for (const { text } of units)
    for (const key of [...text.names.keys(), ...text.phrases.keys()]) holders.set(key, (holders.get(key) ?? 0) + 1);
  const valueOf = (matches: Map<string, number>): number =>
    Math.log1p([...matches].reduce((sum, [key, weight]) => sum + weight / Math.sqrt(holders.get(key)!), 0));
  for (const { ref, text } of units) {
    const evidence = suspects.ofUnit(ref);
    raise(evidence, 'sharedNames', valueOf(text.names));
    raise(evidence, 'sharedPhrases', valueOf(text.phrases), text.phrases.size > 1 ? 'the report quotes it' : undefined);
    addShape(ref, text, suspects);
  }
}

function addShape(ref: UnitRef, { branches, tokens }: SharedText, suspects: Suspects): void {
  const kind = ref.file.segment.kind(ref.unit);
  Object.assign(suspects.ofUnit(ref).signals, {
    branches: Math.log1p(branches),
    length: Math.log1p(tokens),
    isFunction: Number(kind === 'function' || kind === 'method' || kind === 'constructor'),
    isConstructor: Number(kind === 'constructor'),
    isInlineTest: ref.file.segment.get(ref.unit, Column.IsInlineTest),
  });
}
