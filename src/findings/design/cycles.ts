// Finds import cycles among files that load each other at run time, and suggests the import that is cheapest to cut.
//
// Each finding is one strongly connected component of the import graph. The cost of cutting an import is the number of
// references that would have to move. The cheapest imports are removed in turn, and the one that takes the most files
// out of all cycles for its cost is reported. The imports that a framework's layout asks for are left out (layouts.ts).
import { compareText } from '../../base/compare-text';
import { counted } from '../../base/plural';
import { isDependency, isImportOrExport } from '../../graph/edge-types';
import type { Graph } from '../../graph/graph';
import type { GraphSymbol, Link } from '../../graph/model';
import { loadTimeImportsOf, shortestCycle, stronglyConnected } from '../../graph/queries/cycles';
import { isProduction } from '../../graph/queries/file-selection';
import { linksAt, exportLinksOf, symbolAt, targetOf, wholeFile } from '../../graph/queries/nodes';
import type { FindingContext } from '../context';
import { locationOf, type DetectedFinding } from '../finding';
import { isPartOfLayout, type ImportLine } from './layouts';

/** Trying a cut costs a pass over the component, so only this many of the cheapest imports are tried. */
const MOST_TRIED = 100;
/** A cycle of this many production files has high severity. */
const HIGH_FROM_FILES = 10;
/** Each file of a cycle counts as this many lines in the health score. The fault is in its imports, not its length. */
const LINES_PER_FILE = 100;
/**
 * The cost, in references, of importing a name directly and not through a barrel. It is less work than moving a use.
 */
const COST_OF_DIRECT_IMPORT = 0.5;

interface FileImport extends ImportLine {
  /** How many references would have to move. */
  references: number;
  /**
   * Set if `to` is only a barrel (a file of re-exports) for names that are declared outside the component. These are
   * the files that declare them.
   */
  directSources?: string[];
}

export async function importCycleFindings(context: FindingContext): Promise<DetectedFinding[]> {
  const imports = new Map<string, FileImport[]>();
  const kinds = new Map(context.maintainedFiles.map(({ path, sourceKind }) => [path, sourceKind]));
  for (const [path, kind] of kinds) {
    const loaded = [...new Set(loadTimeImportsOf(context.graph, path))].filter((each) => kinds.get(each) === kind);
    const kept = importsOf(context.graph, path, loaded).filter(({ line }) => !context.isWaived('cycle', path, line));
    imports.set(path, kept);
    await context.pace();
  }
  for (const component of cyclicComponents(imports)) {
    const inside = new Set(component);
    const isAtFault = (each: FileImport): boolean =>
      inside.has(each.to) && !isPartOfLayout(context.graph, each, inside);
    for (const file of component) {
      imports.set(file, imports.get(file)!.filter(isAtFault));
      await context.pace();
    }
  }
  const findings: DetectedFinding[] = [];
  const exportsByBarrel = new Map<string, Set<string>>();
  const exportedBy = (barrel: string): Set<string> =>
    exportsByBarrel.get(barrel) ?? exportsByBarrel.set(barrel, idsExportedBy(context.graph, barrel)).get(barrel)!;
  for (const component of cyclicComponents(imports)) {
    const inside = new Set(component);
    const innerImports = component
      .sort(compareText)
      .map((file) => imports.get(file)!.filter(({ to }) => inside.has(to)));
    for (const each of innerImports.flat()) {
      each.directSources = directSourcesOf(context.graph, each, inside, exportedBy);
      await context.pace();
    }
    findings.push(await cycleFinding(context, new Map(innerImports.map((each, index) => [component[index]!, each]))));
  }
  return findings;
}

function importsOf(graph: Graph, from: string, loaded: string[]): FileImport[] {
  const imports = new Map(loaded.map((to) => [to, { from, to, line: Infinity, references: 0 }]));
  for (const { type, timing, targetFile, line, count } of graph.links(from, 'outgoing')) {
    const each = imports.get(targetFile);
    // Importing or re-exporting a name is not a reference that could move: the file's users need the name there.
    if (each && type !== 'imports') each.references += isImportOrExport(type) || !isDependency(type) ? 0 : count;
    else if (each && timing === 'load') each.line = Math.min(each.line, line);
  }
  return [...imports.values()];
}

function directSourcesOf(
  graph: Graph,
  { from, to, references }: FileImport,
  component: Set<string>,
  exportedBy: (barrel: string) => Set<string>,
): string[] | undefined {
  if (references > 0) return undefined;
  const exported = exportedBy(to);
  const origins = linksAt(graph, wholeFile(from), 'outgoing')
    .filter(({ type, target, targetFile }) => type === 'imports_name' && (targetFile === to || exported.has(target)))
    .map(({ targetFile }) => targetFile);
  const areOutside = origins.length > 0 && origins.every((file) => file !== '' && !component.has(file));
  return areOutside ? [...new Set(origins)].sort(compareText) : undefined;
}

/** The ids of all that a file exports, including what it re-exports with `export *`. */
function idsExportedBy(graph: Graph, barrel: string): Set<string> {
  const [files, ids] = [new Set([barrel]), new Set<string>()];
  // The loop also visits the files that it adds.
  for (const file of files) {
    for (const { type, target, targetFile } of exportLinksOf(graph, file)) {
      if (type === 'exports' && target === targetFile) files.add(target);
      ids.add(target);
    }
  }
  return ids;
}

function cyclicComponents(imports: Map<string, FileImport[]>, without?: FileImport): string[][] {
  const successors = (file: string): string[] =>
    imports.get(file)!.flatMap((each) => (each === without ? [] : each.to));
  return stronglyConnected([...imports.keys()], successors).filter((component) => component.length > 1);
}

/** Counts the files that would still load each other if each name were imported from the file that declares it. */
function filesTangledWithoutBarrels(graph: Graph, component: Map<string, FileImport[]>): number {
  const needs = new Map(
    [...component].map(([file, imports]) => {
      const links = graph.links(file, 'outgoing');
      const filesOf = (some: readonly Link[]): Set<string> => new Set(some.map(({ targetFile }) => targetFile));
      const used = filesOf(links.filter(({ type }) => !isImportOrExport(type)));
      const passedOn = filesOf(exportLinksOf(graph, file));
      const direct = imports.map(({ to }) => to).filter((to) => used.has(to) || !passedOn.has(to));
      // A type that is imported through a barrel is not needed as the file loads.
      const values = links.filter(
        (link) => link.type === 'imports_name' && !isOnlyType(symbolAt(graph, targetOf(link))),
      );
      const written = filesOf(links.filter(({ type }) => type === 'imports'));
      const behindBarrels = [...filesOf(values)].filter((to) => component.has(to) && used.has(to) && !written.has(to));
      return [file, [...direct, ...behindBarrels]];
    }),
  );
  return stronglyConnected([...needs.keys()], (file) => needs.get(file)!)
    .filter((files) => files.length > 1)
    .flat().length;
}

function isOnlyType(symbol: GraphSymbol | undefined): boolean {
  return symbol?.kind === 'type' || symbol?.kind === 'interface';
}

/** Finds the import whose removal takes the most files out of cycles for each reference that has to move. */
async function cheapestCut(
  context: FindingContext,
  component: Map<string, FileImport[]>,
): Promise<{ cut: FileImport; freed: number }> {
  // An import with no reference and no direct source re-exports names or has side effects. Its cost is unknown.
  const cost = ({ references, directSources }: FileImport): number =>
    directSources ? COST_OF_DIRECT_IMPORT : references || Infinity;
  // Two infinite costs differ by NaN, which `|| 0` turns into a tie.
  const cheapest = [...component.values()].flat().sort((a, b) => Math.sign(cost(a) - cost(b)) || 0);
  const tried: { cut: FileImport; freed: number }[] = [];
  for (const cut of cheapest.slice(0, MOST_TRIED)) {
    tried.push({ cut, freed: component.size - cyclicComponents(component, cut).flat().length });
    await context.pace();
  }
  return tried.sort((a, b) => b.freed / cost(b.cut) - a.freed / cost(a.cut) || b.freed - a.freed)[0]!;
}

async function cycleFinding(context: FindingContext, component: Map<string, FileImport[]>): Promise<DetectedFinding> {
  const { cut, freed } = await cheapestCut(context, component);
  const cycle = shortestCycle(cut.from, (file) =>
    file === cut.from ? [cut.to] : component.get(file)!.map(({ to }) => to),
  );
  const steps = cycle.map((file, index) =>
    component.get(file)!.find(({ to }) => to === (cycle[index + 1] ?? cut.from))!,
  );
  const others = [...component.keys()].filter((file) => file !== cut.from);
  const tangled = filesTangledWithoutBarrels(context.graph, component);
  const inProduction = tangled >= HIGH_FROM_FILES ? 'high' : tangled > 0 ? 'medium' : 'low';
  const price = cut.references > 0 ? `, which serves ${counted(cut.references, 'reference')}` : '';
  const gain = freed === component.size ? 'ends the cycle' : `frees ${counted(freed, 'file')}`;
  return {
    targets: [context.fileTarget(cut.from, cut.line), ...others.map((file) => context.fileTarget(file))],
    related: steps.slice(1).map(({ from, line }) => locationOf(context.fileTarget(from, line))),
    severity: isProduction(context.graph, cut.from) ? inProduction : 'low',
    confidence: 'high',
    title: `${component.size} files import each other as they load`,
    reason: `The cheapest import to cut is that of ${cut.to} in ${cut.from}${price}.${freed > 0 ? ` That ${gain}.` : ''}`,
    remediation: cut.directSources
      ? `Import straight from ${cut.directSources.join(' and ')}.`
      : 'Move what it imports to a file that both can use, or import it where it is needed.',
    lines: component.size * LINES_PER_FILE,
  };
}
