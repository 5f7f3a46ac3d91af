// Recognises the imports by which a framework's own layout closes a cycle. Nobody should be told to cut them.
import { MODEL_PACKAGES } from '../../frameworks/model-packages';
import { conventionsFor } from '../../frameworks/registry';
import { isImportOrExport, isInheritance } from '../../graph/edge-types';
import type { Graph } from '../../graph/graph';
import type { GraphSymbol, Link } from '../../graph/model';
import { sourceOf, symbolAt, targetOf } from '../../graph/queries/nodes';
import { servedRoutes } from '../../graph/queries/routes';

export interface ImportLine {
  from: string;
  to: string;
  line: number;
}

/** `cycle` holds the files that load each other, among them both ends of the import. */
export function isPartOfLayout(graph: Graph, each: ImportLine, cycle: ReadonlySet<string>): boolean {
  return isLateImport(graph, each, cycle) || relatesDeclarations(graph, each) || listsPage(graph, each);
}

/**
 * Whether a file first makes what the others need, such as an application or a blueprint, and only then imports them.
 * See "Large Applications as Packages" in Flask's docs.
 */
function isLateImport(graph: Graph, { from, line }: ImportLine, cycle: ReadonlySet<string>): boolean {
  const needed = graph
    .links(from, 'incoming')
    .filter(({ sourceFile }) => sourceFile !== from && cycle.has(sourceFile))
    .flatMap((link) => {
      const symbol = symbolAt(graph, targetOf(link));
      return symbol ? { symbol, isAtLoad: link.source === link.sourceFile } : [];
    });
  const isPackage = conventionsFor(from).isPackageFile?.(from) === true;
  return (
    needed.some(({ symbol }) => symbol.lineEnd < line && (isPackage || symbol.kind === 'variable')) &&
    !needed.some(({ symbol, isAtLoad }) => isAtLoad && symbol.lineStart > line)
  );
}

/**
 * Whether a model, or a decorated class such as a module of NestJS, only names another of its kind. The framework looks
 * such names up once all files are loaded.
 */
function relatesDeclarations(graph: Graph, { from, to }: ImportLine): boolean {
  const links = graph
    .links(from, 'outgoing')
    .filter(({ targetFile, type }) => targetFile === to && !isImportOrExport(type));
  if (links.some((link) => isInheritance(link.type) || runsTarget(graph, link))) return false;
  const kinds = new Set(kindsOfDeclarations(graph, from));
  return kindsOfDeclarations(graph, to).some((kind) => kinds.has(kind));
}

function runsTarget(graph: Graph, link: Link): boolean {
  const isConstruction = (symbol?: GraphSymbol): boolean => symbol?.kind === 'class' || symbol?.kind === 'constructor';
  // A model's method may make a related record. Only a construction at the top level would run while the files load.
  const isInMethod = symbolAt(graph, sourceOf(link))?.kind === 'method';
  return link.type === 'calls' && !(isInMethod && isConstruction(symbolAt(graph, targetOf(link))));
}

/** The libraries of models that a file imports, and the decorators of its classes. */
function kindsOfDeclarations(graph: Graph, file: string): string[] {
  const packages = graph.links(file, 'outgoing').filter(({ type }) => type === 'depends_on');
  const classes = graph.symbolsIn(file).filter(({ kind }) => kind === 'class');
  return [
    ...packages.map(({ target }) => target).filter((name) => MODEL_PACKAGES.test(name)),
    ...classes.flatMap(({ decorators = [] }) => decorators),
  ];
}

/** Whether a browser's router imports one of its pages, which in turn may import the router to navigate. */
function listsPage(graph: Graph, { from, to }: ImportLine): boolean {
  return servedRoutes(graph).some(
    ({ page, file, handler }) => page && file === from && (handler === to || handler.startsWith(`${to}::`)),
  );
}
