// Compares what comments mention with the present workspace: its names, its files and its routes.
import { posix } from 'node:path';
import { groupBy } from '../../base/collections';
import { nearestNames } from '../../base/nearest-names';
import { keysInOtherFile } from '../../graph/gaps/mentions/word-index';
import { isDistinctive, keyOfName } from '../../graph/gaps/mentions/words';
import type { Graph } from '../../graph/graph';
import type { GraphSymbol } from '../../graph/model';
import { perRevision } from '../../graph/per-revision';
import { hierarchyOf } from '../../graph/queries/hierarchy';
import { formatRoute, isPartlyKnown, routesOf, takes } from '../../graph/queries/routes';
import { isType } from '../../graph/symbol-kinds';
import { asCode } from './contradictions/contradiction';
import { nameOf } from './history/left-behind';
import { indicatorAt, symbolOfComment, type Indicator } from './indicator';
import type { CommentMention } from './mentions';
import { codeKeysIn } from './text-notes';

export interface FileMention extends CommentMention {
  file: string;
}

/** How a language's docs name the class that they are in. A link that starts with `#` has an empty first part. */
const OWN_CLASS = /^(|Self|this)$/;
/** Every object has these, though no class of the workspace need declare them. */
const INHERITED_BY_ALL =
  /^(equals|hashCode|toString|clone|finalize|getClass|notify(All)?|wait|values|valueOf|name|ordinal|default|__\w+__)$/i;
/** The names that a language offers without an import are too many to list, but most start or end in one of these ways. */
const MAY_BE_BUILT_IN =
  /^(set|clear|parse|is|(en|de)code|request|cancel|queue|structured)[A-Z]|^(HTML|SVG|DOM|URL|Abort|Array|Weak|Promise|Reg|Big|Readable|Writable|Text|Form|String|Char|Class|Thread|Auto|System|Partial|Into|As|To|Try|Fn|Stop|Keyboard|I[A-Z])|(Error|Exception|Warning|Event|Observer|Array|Iterator|Iterable)$/;

const keysInWorkspace = perRevision((graph): Set<number> => {
  const keys = new Set<number>();
  for (const file of graph.files())
    for (const key of codeKeysIn(graph, file.path) ?? keysInOtherFile(graph, file)) keys.add(key);
  for (const file of graph.otherFiles()) for (const key of keysInOtherFile(graph, file)) keys.add(key);
  for (const name of pathsByName(graph).keys()) keys.add(keyOfName(name.split('.')[0]!));
  return keys;
});

const pathsByName = perRevision((graph) =>
  groupBy(
    [...graph.files(), ...graph.otherFiles()].map(({ path }) => path),
    (path) => posix.basename(path),
  ),
);

/** Whether nothing but comments and documents has the name, or no file has the path. */
export function isGone(graph: Graph, mention: CommentMention): boolean {
  if (mention.kind === 'name' || mention.kind === 'link') {
    // A name whose first letter only changed its case, as when Go exports it, is still found by a reader.
    const name = nameOf(mention);
    const spellings = [name.charAt(0).toLowerCase(), name.charAt(0).toUpperCase()].map(
      (first) => first + name.slice(1),
    );
    return !(isDistinctive(name) ? spellings : [name]).some((each) => keysInWorkspace(graph).has(keyOfName(each)));
  }
  const ending = `/${mention.text.replace(/^(\.+\/)+/, '')}`;
  return (
    mention.kind === 'file' &&
    !pathsByName(graph)
      .get(posix.basename(ending))
      ?.some((path) => `/${path}`.endsWith(ending))
  );
}

/** A link to a name that no code has, if the link can only mean something of the workspace. */
export function brokenLink(graph: Graph, mention: FileMention): Indicator[] {
  const name = nameOf(mention);
  const candidates = isGone(graph, mention) && !INHERITED_BY_ALL.test(name) && symbolsInScopeOf(graph, mention);
  if (!candidates) return [];
  const own = symbolOfComment(graph, mention.file, mention.line, mention.codeLine);
  const [nearest] = nearestNames(
    name,
    candidates.flatMap((each) => (each.id === own?.id ? [] : each.name)),
  );
  const description = `The docs link to \`${name}\`, which no code declares.`;
  const suggestion = nearest
    ? `Link to \`${nearest}\`, if that is meant.`
    : 'Remove the link, or name what took its place.';
  return [indicatorAt(graph, mention, { type: 'misleading_text', severity: 'medium', description, suggestion })];
}

/** A request in a handler's docs that none of its routes takes. */
export function otherRoute(graph: Graph, mention: FileMention): Indicator[] {
  const handler = symbolOfComment(graph, mention.file, mention.line, mention.codeLine);
  const isInHead = handler && (mention.line < handler.lineStart || handler.doc !== undefined);
  const routes = isInHead ? routesOf(graph, handler.id) : [];
  const [method, path = ''] = mention.text.split(' ');
  if (routes.length === 0 || routes.some(isPartlyKnown)) return [];
  if (routes.some((route) => takes(route, method) && pathsAgree(route.path, path))) return [];
  const served = asCode(routes.slice(0, 3).map(formatRoute));
  const description = `The docs say \`${mention.text}\`, but ${handler!.name} serves ${served}.`;
  const suggestion = `Write ${served} in the docs, or correct the route.`;
  return [indicatorAt(graph, mention, { type: 'misleading_text', severity: 'high', description, suggestion })];
}

/** The symbols among which a link's target should be. Undefined if it may be outside the workspace. */
function symbolsInScopeOf(graph: Graph, mention: FileMention): readonly GraphSymbol[] | undefined {
  const [name = '', ...qualifiers] = mention.text.split('.').reverse();
  const [owner] = qualifiers;
  if (owner === undefined)
    return isDistinctive(name) && !MAY_BE_BUILT_IN.test(name) ? graph.symbolsIn(mention.file) : undefined;
  const types = OWN_CLASS.test(owner) ? enclosingTypes(graph, mention) : graph.symbolsNamed(owner).filter(isType);
  if (types.length > 0) {
    if (types.some((type) => graph.view().outsideBasesOf(type).length > 0)) return undefined;
    return hierarchyOf(graph, types[0]!, 'outgoing').flatMap((type) =>
      graph.symbolsIn(type.file).filter((each) => each.qualifiedName === `${type.qualifiedName}.${each.name}`),
    );
  }
  // One word, such as `json`, is as likely to be a library as a module of the same name.
  const module = `/${qualifiers
    .filter((part) => part !== 'crate')
    .reverse()
    .join('/')}${posix.extname(mention.file)}`;
  const path =
    qualifiers.length > 1 &&
    pathsByName(graph)
      .get(posix.basename(module))
      ?.find((each) => `/${each}`.endsWith(module));
  return path ? graph.symbolsIn(path) : undefined;
}

function enclosingTypes(graph: Graph, { file, line, codeLine }: FileMention): GraphSymbol[] {
  const symbol = symbolOfComment(graph, file, line, codeLine);
  const names = symbol?.qualifiedName.split('.') ?? [];
  return graph
    .symbolsIn(file)
    .filter((each) => isType(each) && names.includes(each.name))
    .reverse();
}

/** Docs often leave out a prefix, or add one that a proxy takes off. So only the ends of the paths are compared. */
function pathsAgree(served: string, documented: string): boolean {
  const [ours, theirs] = [served, documented].map((path) => path.toLowerCase().split('/').filter(Boolean).reverse());
  return ours!.every((part, at) => {
    const other = theirs![at];
    return other === undefined || other === part || part.includes('{');
  });
}
