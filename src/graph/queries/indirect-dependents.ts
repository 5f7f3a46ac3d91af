// Finds the code that may run a symbol though no edge says so. These steps are too doubtful to make a file a dependent,
// but good enough to suggest a test.
import { conventionsFor } from '../../frameworks/registry';
import { folderOf, isWithin } from '../../workspace/paths';
import { isImportOrExport } from '../edge-types';
import { hookOf } from '../gaps/hooks';
import { mentionsInTests } from '../gaps/path-mentions';
import { isUsed } from '../gaps/outside-callers';
import { unknownUsesOf } from '../gaps/unknown-uses';
import type { Graph } from '../graph';
import type { GraphSymbol } from '../model';
import { perRevision } from '../per-revision';
import { isCallable, isType } from '../symbol-kinds';
import { dependentFromLink, doubtOfChoice, type DependentGroup, type DependentNode } from './dependents';
import { hierarchyOf } from './hierarchy';
import { componentIn, ownerOf } from './nesting';
import { linksAt, wholeFile, type GraphNode } from './nodes';

/** The doubt that using a class makes a library call one of its methods. */
const HOOK_DOUBT = 3;
/** The doubt that a library calls a method of an object that it is given. */
const OPTION_DOUBT = 1;
/** The doubt that a site with an unknown target means any symbol of the workspace. */
const UNKNOWN_TARGET_DOUBT = 1;
/** The doubt that a test which spells out a path sends a request to it. */
const PATH_DOUBT = 2;

/** Matches the decorators of the methods that check or convert a model's fields. */
const VALIDATOR = /valid|serializ/i;

const viewOf = perRevision((graph) => graph.view());

export function indirectDependentsOf(graph: Graph, symbol: GraphSymbol): DependentGroup[] {
  const { id, name, kind } = symbol;
  if (kind !== 'field' && !isCallable(symbol)) return [];
  return [
    {
      key: `unknown ${id}`,
      doubt: () => UNKNOWN_TARGET_DOUBT + doubtOfChoice(graph.symbolsNamed(name).length),
      dependents: () =>
        unknownUsesOf(graph, symbol).map(({ source, file, line }) => ({
          id: source,
          file,
          line,
          confidence: 'possible',
          role: 'uses',
        })),
    },
    { key: `hook ${id}`, doubt: () => HOOK_DOUBT, dependents: () => throughLibrary(graph, symbol) },
    { key: `options ${id}`, doubt: () => OPTION_DOUBT, dependents: () => throughOptions(graph, symbol) },
    { key: `around ${id}`, dependents: () => testsSetUpBy(graph, symbol) },
  ];
}

/** A test may hold a path in a table of cases, or in an attribute that its base class sends the request to. */
export function testsNamingRouteOf(graph: Graph, { id, file }: GraphNode): DependentGroup[] {
  // A file stands for all its handlers without a name, and its top level runs for none of them.
  const mentions = id === file ? undefined : mentionsInTests(graph).get(id);
  if (!mentions) return [];
  const dependents = (): DependentNode[] =>
    mentions.map(({ file, line }) => ({ id: file, file, line, confidence: 'possible', role: 'runs' }));
  return [{ key: `path ${id}`, doubt: () => PATH_DOUBT, dependents }];
}

/**
 * A library constructs a form, a validator or a parser, calls its methods and reads its fields, so these run wherever the
 * class or a subclass is used. The options in a nested class, such as `Meta`, belong to the class around it.
 */
function throughLibrary(graph: Graph, member: GraphSymbol): DependentNode[] {
  const inner = ownerOf(graph, member);
  if (!inner || !isType(inner)) return [];
  const outer = member.kind === 'field' ? ownerOf(graph, inner) : undefined;
  const types = hierarchyOf(graph, outer && isType(outer) ? outer : inner, 'incoming');
  const isDeclarative =
    member.kind === 'field' || member.kind === 'constructor' || member.decorators?.some((name) => VALIDATOR.test(name));
  const hasOutsideBase = types.some((type) => viewOf(graph).outsideBasesOf(type).length > 0);
  // To find out who is given an object takes long, so it is not tried for a method that the workspace calls itself.
  const isHook = (): boolean => (hasOutsideBase || !isUsed(graph, member)) && hookOf(graph, member) !== undefined;
  const isRun = isDeclarative ? hasOutsideBase : member.name === '__call__' || isHook();
  return (isRun ? types : [])
    .flatMap((type) => linksAt(graph, type, 'incoming'))
    .filter(({ type }) => !isImportOrExport(type))
    .map((link) => dependentFromLink(link, 'possible'));
}

/**
 * A method that nothing is seen to call may be an option that a library calls, such as the hook of a mixin. It then runs
 * with the component of its file. If its object has no name, as a default export has none, it runs with the importers.
 */
function throughOptions(graph: Graph, method: GraphSymbol): DependentNode[] {
  const component = componentIn(graph, method.file);
  const isNameless = method.qualifiedName === method.name && method.parent < 0;
  if (method.kind !== 'method' || !(component ?? isNameless) || isUsed(graph, method)) return [];
  const links = component ? [] : linksAt(graph, wholeFile(method.file), 'incoming');
  // Code that loads the file whole has an edge of its own, which says which function does so.
  if (links.some(({ type }) => type === 'loads')) return [];
  const importers = links.filter(({ type, timing }) => type === 'imports' && timing !== 'types');
  return (component ? [component.file] : importers.map(({ sourceFile }) => sourceFile)).map((file) => {
    return { id: componentIn(graph, file)?.id ?? file, file, line: 1, confidence: 'possible', role: 'runs' };
  });
}

/** A test runner runs some functions around every test of their file or folder, though no test names them. */
function testsSetUpBy(graph: Graph, symbol: GraphSymbol): DependentNode[] {
  if (!symbol.decorators || graph.file(symbol.file)?.sourceKind !== 'test') return [];
  const head = graph.textOf(symbol.file)?.slice(symbol.start, symbol.nameStart) ?? '';
  if (!conventionsFor(symbol).runtimeAccess?.setsUpAllTests?.test(head)) return [];
  return graph
    .files()
    .filter(
      ({ path, sourceKind }) =>
        sourceKind === 'test' &&
        isWithin(folderOf(symbol.file), path) &&
        conventionsFor(graph.file(path)) === conventionsFor(symbol),
    )
    .map(({ path }) => ({ id: path, file: path, line: 1, confidence: 'resolved', role: 'runs' }));
}
