// Which of a namespace's members one file can see, where that differs from file to file.
import { posix } from 'node:path';
import { Flag, Protocol } from '../../syntax/expressions';
import type { CodeFile } from './code';
import type { Context } from './context';
import { dependsOn, seeded } from './dependencies';
import { MISSING, type Found, type Member } from './found';
import { findInNamespace, moduleTargetOf } from './modules';

export function visibleFrom(context: Context, viewer: CodeFile, found: Found): Found {
  const { hasIncludes } = viewer.semantics;
  if (found.members.length === 0 || (!hasIncludes && !viewer.semantics.distance)) return found;
  const members = hasIncludes ? included(context, viewer, found.members) : nearest(context, viewer, found.members);
  return members.length > 0 ? { ...found, members } : MISSING;
}

/** A header with more includers than this is taken to stand on its own. */
const MAX_INCLUDERS = 8;

/** The paths of a file, of all that it includes, and of what every file that includes it has in its unit too. */
export function includedBy(context: Context, file: CodeFile): ReadonlySet<string> {
  const compute = (): Set<string> => {
    const [first = [], ...others] = includersOf(context, file).map((path) => closureOf(context, path));
    const common = [...first].filter((path) => others.every((each) => each.has(path)));
    return new Set([...closureOf(context, file.path), ...common]);
  };
  return context.project.memo(`included ${file.path}`, compute) ?? new Set();
}

function includersOf(context: Context, { path, semantics }: CodeFile): string[] {
  const { members } = findInNamespace(context, Protocol.includes, semantics, posix.basename(path), Flag.Value);
  if (members.length > MAX_INCLUDERS) return [];
  return members.map(({ node }) => node.file.path).filter((each) => directIncludes(context, each).includes(path));
}

function closureOf(context: Context, start: string): Set<string> {
  const paths = new Set([start]);
  for (const path of paths) for (const each of directIncludes(context, path)) paths.add(each);
  return paths;
}

function directIncludes(context: Context, path: string): string[] {
  const list = (): string[] => {
    context.memo.read(dependsOn.path(path));
    context.memo.read(dependsOn.name(seeded(path), ''));
    return (context.sources.code(path)?.module.parts('open') ?? []).flatMap(({ operand }) => {
      const target = operand.op === 'module' ? moduleTargetOf(context, operand) : undefined;
      return target?.kind === 'file' ? [target.path] : [];
    });
  };
  return context.project.memo(`includes ${path}`, list) ?? [];
}

/** A forward declaration adds nothing once the type's definition is in sight. */
function included(context: Context, viewer: CodeFile, members: readonly Member[]): Member[] {
  const paths = includedBy(context, viewer);
  const seen = members.filter(({ node }) => paths.has(node.file.path));
  const isForward = ({ node: { operand } }: Member): boolean =>
    operand.op === 'prototype' && operand.operand.op === 'unknown';
  return seen.some(({ node }) => node.operand.op === 'shape') ? seen.filter((each) => !isForward(each)) : seen;
}

/** The first part of a partial type stands for all of them, since the others extend it. */
function nearest(context: Context, viewer: CodeFile, members: readonly Member[]): readonly Member[] {
  if (members.length === 1 && !members[0]!.node.has(Flag.Local)) return members;
  const distances = members.map(({ node }) => {
    const distance = viewer.semantics.distance?.(viewer.path, node.file.path, context.project) ?? 0;
    return distance > 0 && node.has(Flag.Local) ? NaN : distance;
  });
  const least = Math.min(...distances.filter((distance) => !Number.isNaN(distance)));
  const near = members.filter((_, i) => distances[i] === least);
  const isPart = ({ node }: Member): boolean => node.file.roots('extension').some(({ of }) => of[1] === node.operand);
  const isOneProject = ({ node }: Member): boolean =>
    viewer.semantics.distance?.(near[0]!.node.file.path, node.file.path, context.project) === 0;
  return near.every((each) => isPart(each) && isOneProject(each)) ? near.slice(0, 1) : near;
}
