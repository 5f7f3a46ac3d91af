// Finds the references that a change has broken, by resolving the files that it can affect before it and after it.
import type { Outcome, View } from '../../graph/resolution/outcomes';
import { pacer } from '../../workspace/pace';
import { counterparts, type Counterpart } from './counterparts';
import { faultOf, isFaulty, type FileChange } from './faults';

export interface BrokenReference {
  file: string;
  line: number;
  reason: string;
}

export interface Breakage {
  broken: BrokenReference[];
  /** These may be broken, or be served by something that cannot be seen. */
  doubtful: BrokenReference[];
}

export interface TwoStates {
  before: View;
  after: View;
  /** The two texts of each file that differs. A file that does not exist has none. */
  texts: ReadonlyMap<string, { before: string | undefined; after: string | undefined }>;
  /** Those files, and all whose sites may lead elsewhere. Sorted. */
  affected: readonly string[];
}

export async function brokenReferences(states: TwoStates, signal?: AbortSignal): Promise<Breakage> {
  const { before, after, texts, affected } = states;
  const earlier = new Map([...texts.keys()].map((file) => [file, before.outcomesIn(file)]));
  const shared = { removedNames: removedNames(states), oldFaults: faultsAmong([...earlier.values()].flat()) };
  const breakage: Breakage = { broken: [], doubtful: [] };
  const pace = pacer(signal);
  for (const file of affected) {
    await pace();
    const [was, is] = [earlier.get(file) ?? before.outcomesIn(file), after.outcomesIn(file)];
    const { before: oldText = '', after: text = '' } = texts.get(file) ?? {};
    const pairs = texts.has(file)
      ? counterparts({ outcomes: was, text: oldText }, { outcomes: is, text })
      : new Map(is.map((site, i): [Outcome, Counterpart] => [site, { was: was[i]!, isUntouched: true }]));
    const change: FileChange = { ...shared, file, pairs, gainedImports: hasGainedImports(is, pairs) };
    const seen = new Set<string>();
    for (const site of is.toSorted((a, b) => a.offset - b.offset)) {
      const fault = faultOf(site, change);
      const key = `${site.line} ${site.name}`;
      if (!fault || seen.has(key)) continue;
      seen.add(key);
      breakage[fault.isSure ? 'broken' : 'doubtful'].push({ file, line: site.line, reason: fault.reason });
    }
  }
  return breakage;
}

/** The names of the symbols that the changed files declared, and declare no more. */
function removedNames({ before, after, texts }: TwoStates): Set<string> {
  const namesIn = (view: View): string[] =>
    [...texts.keys()].flatMap((file) => view.symbolsIn(file).map(({ name }) => name));
  const kept = new Set(namesIn(after));
  return new Set(namesIn(before).filter((name) => !kept.has(name)));
}

function faultsAmong(outcomes: Outcome[]): Set<string> {
  return new Set(outcomes.filter(isFaulty).map(({ kind, name }) => `${kind} ${name}`));
}

function hasGainedImports(sites: Outcome[], pairs: Map<Outcome, Counterpart>): boolean {
  const gained = sites.filter((site) => site.kind.startsWith('import') && !pairs.get(site)?.isUntouched);
  return gained.some(({ state }) => state !== 'declared');
}
