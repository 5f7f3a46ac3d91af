// Compares what comments mention with the present workspace: its names, its files and its routes.
import { posix } from 'node:path';
import { groupBy } from '../../base/collections';
import { nearestNames } from '../../base/nearest-names';
import { keysInOtherFile } from '../../graph/gaps/mentions/word-index';
import { keyOfName } from '../../graph/gaps/mentions/words';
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
const PATH_PARAMETER = /^[:{<[*$]|^\d+$/;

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
  if (mention.kind === 'name' || mention.kind === 'link')
    return !keysInWorkspace(graph).has(keyOfName(nameOf(mention)));
  const ending = `/${mention.text.replace(/^(\.+\/)+/, '')}`;
  return (
    mention.kind === 'file' &&
    !pathsByName(graph)
      .get(posix.basename(ending))
      ?.some((path) => `/${path}`.endsWith(ending))
  );
}

/** A link to a member of one of the workspace's types, which neither that type nor a base of it has. */
export function brokenLink(graph: Graph, mention: FileMention): Indicator[] {
  const [name, ownerName] = mention.text.split('.').reverse();
  if (ownerName === undefined || INHERITED_BY_ALL.test(name!)) return [];
  const owners = OWN_CLASS.test(ownerName)
    ? enclosingTypes(graph, mention)
    : graph.symbolsNamed(ownerName).filter(isType);
  const [owner] = owners;
  if (!owner || !isGone(graph, mention) || owners.some((each) => graph.view().outsideBasesOf(each).length > 0))
    return [];
  const members = hierarchyOf(graph, owner, 'outgoing').flatMap((type) =>
    graph.symbolsIn(type.file).filter(({ qualifiedName, name }) => qualifiedName === `${type.qualifiedName}.${name}`),
  );
  const [nearest] = nearestNames(
    name!,
    members.map((each) => each.name),
  );
  const description = `The docs link to \`${name}\`, but ${owner.name} has no such member.`;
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
    return (
      other === undefined || other === part || part.includes('{')
    );
  });
}
