// The signals from what a report names: symbols, routes, files, modules and lines.
import { sumOf } from '../../base/collections';
import { compareText } from '../../base/compare-text';
import type { GraphSymbol } from '../../graph/model';
import { formatRoute } from '../../graph/queries/routes';
import { handlerUnitOf } from '../pointers';
import { routesAskedIn } from '../routes';
import type { UnitRef } from '../term-index';
import { callerCountOf, type Leads } from './call-signals';
import { filesNamedIn, linesNamedIn, modulePathOf } from './named-places';
import { distinctivenessOf, namesIn, symbolsNamedIn } from './named-symbols';
import { spellingOf } from './quotations';
import type { Report, ReportPart } from './report';
import { isProduction, raise, unitsOf, type Suspects } from './suspects';
import { PART_WEIGHTS } from './weights';

/** A file is a suspect for its name, or for a symbol's, if that weighs this much. */
const LEAST_WEIGHT = { symbol: 0.45, module: 0.3 };
/** What a name counts, by where it is: as a lead to what it calls, for the symbol itself, and for its members. */
const BY_PART = {
  title: { lead: 1, own: 1, members: 1 },
  prose: { lead: 0.6, own: 1, members: 1 },
  // Sample code names much that only sets the scene.
  code: { lead: 0.4, own: 0, members: 0.5 },
};
/** What any frame of a trace is worth, and what the frame of the error is worth as a lead. */
const FRAME = { least: 0.5, lead: 0.8 };
/** The share that is left for a variable, a field or a class of errors. Their faults are in the code that uses them. */
const WITHOUT_LOGIC = 0.35;
const SHORTEST_HELD_NAME = 4;
/** A path that fits more routes than this points at none. */
const MOST_ROUTES = 5;

type NamingPart = keyof typeof BY_PART;

export function addNamedSymbols(report: Report, suspects: Suspects, leads: Leads): void {
  const named = new Map<GraphSymbol, Partial<Record<NamingPart, number>>>();
  for (const { symbol, part, weight } of symbolsNamedIn(report, suspects.graph, suspects.index)) {
    const weights = named.get(symbol) ?? {};
    weights[namingPartOf(part)] = Math.max(weight, weights[namingPartOf(part)] ?? 0);
    named.set(symbol, weights);
  }
  for (const [symbol, weights] of named) {
    const ref = suspects.unitOf(symbol);
    if (!ref) continue;
    const entries = Object.entries(weights) as [NamingPart, number][];
    const weighted = (use: keyof (typeof BY_PART)[NamingPart]): number[] =>
      entries.map(([part, weight]) => weight * BY_PART[part][use]);
    if (entries.some(([, weight]) => weight > LEAST_WEIGHT.symbol)) suspects.files.add(ref.file);
    raise(
      suspects.ofUnit(ref),
      'named',
      sumOf(weighted('own')) * (holdsLogic(symbol) ? 1 : WITHOUT_LOGIC),
      'the report names it',
    );
    for (const member of membersOf(ref, symbol, suspects))
      raise(suspects.ofUnit(member), 'ownerNamed', sumOf(weighted('members')), `the report names ${symbol.name}`);
    leads.add(symbol, Math.max(...weighted('lead')));
  }
}

/** To name a route is to name its handler, and leaves less doubt than a name does. */
export function addNamedRoutes({ writtenLines }: Report, suspects: Suspects, leads: Leads): void {
  for (const { routes } of routesAskedIn(suspects.graph, writtenLines.join('\n'))) {
    for (const route of routes.length <= MOST_ROUTES ? routes : []) {
      const ref = handlerUnitOf(route, suspects.graph, suspects.index);
      if (!ref) continue;
      const weight = 1 / Math.sqrt(routes.length);
      for (const signal of ['named', 'traced'] as const)
        raise(suspects.ofUnit(ref), signal, weight, `it handles ${formatRoute(route)}`);
      suspects.files.add(ref.file);
      leads.add(suspects.symbolOf(ref), weight);
    }
  }
}

export function addNamedPlaces(report: Report, suspects: Suspects, leads: Leads): void {
  const { graph, index } = suspects;
  for (const file of filesNamedIn(report, index)) {
    raise(suspects.ofFile(file), 'pathNamed', 1, 'the report names its file');
    suspects.files.add(file);
  }
  for (const { line, depth, ...ref } of linesNamedIn(report, graph, index)) {
    const symbol = suspects.symbolOf(ref);
    const holdsLine = line !== undefined && (!symbol || (symbol.lineStart <= line && line <= symbol.lineEnd));
    const reason = holdsLine ? `the query points at its line ${line}` : 'a stack trace passes through it';
    const callers = symbol ? callerCountOf(symbol, graph) : 0;
    raise(suspects.ofUnit(ref), 'traced', FRAME.least + 1 / Math.sqrt(1 + callers), reason);
    raise(suspects.ofUnit(ref), 'nearError', 1 / (1 + depth));
    suspects.files.add(ref.file);
    leads.add(symbol, FRAME.lead / Math.sqrt(1 + depth));
  }
}

/** People call a part of a program by the name of its file or folder, as in "the `latex` printer". */
export function addNamedModules({ lines }: Report, suspects: Suspects): void {
  const written = new Map<string, number>();
  for (const { part, text } of lines.filter((line) => line.part !== 'output' && line.part !== 'trace')) {
    for (const word of text.match(/[\p{L}\p{N}_]{3,}(?:-\p{Ll}+)*/gu) ?? []) {
      const weight = PART_WEIGHTS[part] * distinctivenessOf(word, suspects.index);
      written.set(spellingOf(word), Math.max(weight, written.get(spellingOf(word)) ?? 0));
    }
  }
  const files = [...suspects.index.byPath.values()].filter(isProduction);
  // The order decides which files are dropped if there are too many, and the index's own depends on its updates.
  for (const file of files.sort((a, b) => compareText(a.record.path, b.record.path))) {
    const weights = modulePathOf(file)
      .split('/')
      .map((name) => written.get(spellingOf(name)) ?? 0);
    const own = weights.pop()!;
    const total = own + Math.max(0, ...weights);
    if (total > 0) raise(suspects.ofFile(file), 'moduleNamed', total);
    if (own > LEAST_WEIGHT.module) suspects.files.add(file);
  }
}

/** Code that is chosen by a name, as a visitor's methods are, has no call that leads to it. */
export function addHeldNames(report: Report, suspects: Suspects): void {
  const names = namesIn(report)
    .filter(({ name, isCode }) => isCode && name.length >= SHORTEST_HELD_NAME)
    .map(({ name, part }) => ({
      part: spellingOf(name),
      weight: PART_WEIGHTS[part] * distinctivenessOf(name, suspects.index),
    }))
    .sort((a, b) => b.weight - a.weight);
  for (const ref of [...suspects.files].flatMap(unitsOf)) {
    const own = spellingOf(suspects.symbolOf(ref)?.name ?? '');
    const held = names.find(({ part }) => part !== own && own.includes(part));
    if (held) raise(suspects.ofUnit(ref), 'holdsName', held.weight);
  }
}

function holdsLogic({ kind, name }: GraphSymbol): boolean {
  return kind !== 'variable' && kind !== 'field' && !(kind === 'class' && /(Error|Exception)$/.test(name));
}

function membersOf({ file, unit }: UnitRef, owner: GraphSymbol, { graph }: Suspects): UnitRef[] {
  const symbols = graph.symbolsIn(owner.file);
  return unitsOf(file).filter((each) => symbols[each.unit]?.parent === unit);
}

function namingPartOf(part: ReportPart): NamingPart {
  return part === 'title' || part === 'code' ? part : 'prose';
}
