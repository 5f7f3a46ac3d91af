// Handles the calls by which a bundler or Node loads files without a plain import: globs, computed specifiers, and
// paths that are resolved to be handed on. See "Glob Import" and "Web Workers" in Vite's "Features", and "Dependency
// Management" in webpack's guides.
import { Flag, UNKNOWN, builtin, functionOf, member, parameter, type Expression } from '../../syntax/expressions';
import type { SyntaxNode } from '../../syntax/tree';
import { patternModule } from './module-patterns';
import { keyText, unwrapped, type JsWalk } from './state';
import { literalOf, piecesOfPath } from './written-paths';

type Load = (walk: JsWalk, given: SyntaxNode[]) => Expression | undefined;

const LOADS = new Map<string, Load>([
  ['import.meta.glob', (walk, given) => loadGlob(walk, given, false)],
  ['import.meta.globEager', (walk, given) => loadGlob(walk, given, true)],
  ['require.context', (walk, [folder, isDeep, test]) => loadContext(walk, folder, isDeep, test)],
  [
    'import.meta.webpackContext',
    (walk, [folder, options]) => loadContext(walk, folder, optionOf(options, 'recursive'), optionOf(options, 'regExp')),
  ],
  ['import.meta.resolve', resolvePath],
  ['require.resolve', resolvePath],
]);
const LONGEST_CALLEE = Math.max(...[...LOADS.keys()].map(({ length }) => length));
/** A URL without one of these extensions names an asset or a folder, unless a worker is given it. */
const CODE_EXTENSION = /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte)$/;

/** Records what a call such as `import.meta.glob(…)` loads, and returns its result if that holds the modules. */
export function noteLoadingCall(walk: JsWalk, call: SyntaxNode, callee: SyntaxNode): Expression | undefined {
  const load = callee.end - callee.start <= LONGEST_CALLEE ? LOADS.get(callee.text) : undefined;
  return load?.(walk, call.field('arguments')?.children ?? []);
}

/** Records the script that `new URL('./worker.js', import.meta.url)` or `new Worker(join(__dirname, 'w.js'))` names. */
export function noteLoadingConstruction(walk: JsWalk, node: SyntaxNode): void {
  const isUrl = node.field('constructor')?.text === 'URL';
  const [path, base] = isUrl || isWorker(node) ? (node.field('arguments')?.children ?? []) : [];
  if (!path || (isUrl ? base?.text !== 'import.meta.url' : !path.text.includes('dirname'))) return;
  const [first = '', ...others] = piecesOfPath(walk, path);
  const isScript = CODE_EXTENSION.test(others.at(-1) ?? first) || isWorker(node.parent?.parent);
  // A URL is relative even without a dot. Bundlers also let it begin with an alias.
  const start = /^\w[^:]*$/.test(first) ? `./${first}` : first;
  if (isScript && !start.includes(':')) loadPath(walk, path, [start, ...others]);
}

/** Records the load of a path, and returns its module. Undefined if even its folder is computed. */
export function loadPath(
  walk: JsWalk,
  source: SyntaxNode,
  pieces = piecesOfPath(walk, source),
): Expression | undefined {
  const isTemplate = pieces.length > 1;
  // A path that begins with a slash or a scheme names a place on the machine or on the web.
  if (!(isTemplate ? /^[^/:]+\// : /^[^/]/).test(pieces[0]!)) return undefined;
  return recordLoad(walk, source, pieces.join('*'), patternModule(isTemplate ? 'template' : 'path', pieces), Flag.Lazy);
}

function loadGlob(walk: JsWalk, [source, options]: SyntaxNode[], isAlwaysEager: boolean): Expression | undefined {
  const written = source && (source.type === 'array' ? source.children : [source]).map(literalOf);
  if (!source || !written?.[0] || !written.every((glob) => glob !== undefined)) return undefined;
  const base = literalOf(optionOf(options, 'base'))?.replace(/\/$/, '');
  const globs = written.map((glob) =>
    base === undefined ? glob : glob.replace(/^!?(?=\.)/, (not) => `${not}${base}/`),
  );
  const isEager = isAlwaysEager || optionOf(options, 'eager')?.type === 'true';
  // With such a query, the result is a file's text or address, and the file does not run.
  const isData = /\b(raw|url|inline)\b/.test((optionOf(options, 'query') ?? optionOf(options, 'as'))?.text ?? '');
  const [module, taken] = [patternModule('glob', globs), optionOf(options, 'import')];
  const name = literalOf(taken)?.replace('*', '');
  recordLoad(walk, source, written[0], module, isData ? Flag.TypesOnly : isEager ? 0 : Flag.Lazy, name);
  if (isData) return undefined;
  const value = name ? walk.facts.site('use', { text: name, start: taken!.start + 1 }, member(module, name)) : module;
  return builtin('Record', builtin('String'), isEager ? value : functionReturning(builtin('Promise', value)));
}

function loadContext(
  walk: JsWalk,
  source: SyntaxNode | undefined,
  isDeep: SyntaxNode | undefined,
  test: SyntaxNode | undefined,
): Expression | undefined {
  const folder = literalOf(source)?.replace(/\/$/, '');
  if (!source || !folder) return undefined;
  const regex = ['pattern', 'flags'].map((field) => (test?.type === 'regex' && test.field(field)?.text) || '');
  const module = patternModule('context', [folder, isDeep?.type === 'false' ? '' : 'deep', ...regex]);
  return functionReturning(recordLoad(walk, source, folder, module, Flag.Lazy));
}

/** With a second argument, the specifier is resolved from another place. */
function resolvePath(walk: JsWalk, given: SyntaxNode[]): undefined {
  if (given.length === 1) loadPath(walk, given[0]!);
}

/** `taken` is the one export that the load takes, if it does not take all. */
function recordLoad(
  walk: JsWalk,
  source: SyntaxNode,
  shown: string,
  module: Expression,
  flags: number,
  taken = '',
): Expression {
  walk.facts.importSite({ text: shown, start: source.start }, module, flags).name = taken;
  return module;
}

function optionOf(options: SyntaxNode | undefined, name: string): SyntaxNode | undefined {
  const pairs = options ? unwrapped(options).childrenOf('pair') : [];
  return pairs.find((pair) => keyText(pair.field('key') ?? pair) === name)?.field('value');
}

function isWorker(node: SyntaxNode | undefined): boolean {
  return node?.type === 'new_expression' && /^(Shared)?Worker$/.test(node.field('constructor')?.text ?? '');
}

function functionReturning(result: Expression): Expression {
  return functionOf(result, [parameter('given', UNKNOWN, Flag.Rest)]);
}
