// Evaluates imports, and looks names up in modules, namespaces, the prelude and outside packages.
import type { ModuleTarget, Semantics } from '../../languages/semantics';
import { Flag, SPACES } from '../../syntax/expressions';
import type { Node } from './code';
import type { Context } from './context';
import { dependsOn, fileSeedOf } from './dependencies';
import { findInLibrary } from './libraries';
import { MISSING, foundOutside, foundValue, type LookUpResult } from './look-up-result';
import { NO_ENV, OUTSIDE, UNKNOWN, valueTakenFrom, unionOf, type Outside, type Value } from './values';

/** The dotted name of an outside value is cut to this many characters. */
const MAX_OUTSIDE_NAME = 200;

/** Where a `module` expression leads. */
export function moduleTargetOf(context: Context, { name, file }: Node): ModuleTarget | undefined {
  return context.tablesOf(file).modules.get(name, () => file.semantics.findModule(name, file.path, context.project));
}

export function moduleValue(context: Context, target: ModuleTarget | undefined, semantics: Semantics): Value {
  if (!target) return UNKNOWN;
  if (target.kind === 'outside') return { ...OUTSIDE, name: target.name };
  if (target.kind === 'namespace') return { kind: 'namespace', key: target.key, semantics };
  if (target.kind === 'files')
    return target.paths.length > 0 ? unionOf(target.paths.map((path) => fileValue(context, path))) : UNKNOWN;
  return unionOf([target.path, ...(target.variants ?? [])].map((path) => fileValue(context, path)));
}

function fileValue(context: Context, path: string): Value {
  context.memo.read(dependsOn.path(path));
  context.memo.read(dependsOn.name(fileSeedOf(path), ''));
  const code = context.sources.code(path);
  return code ? { kind: 'instance', shape: code.module, env: NO_ENV } : UNKNOWN;
}

/**
 * A shape's own bindings of a name. `wanted` is a mask of flags. A binding must share a space with it (value, type or
 * method), and also a side (instance or class) if the mask has any.
 */
export function ownBindings(context: Context, shape: Node, name: string, wanted: number): readonly Node[] {
  if (!shape.file.isPrelude) context.memo.read(dependsOn.name(shape.file, name));
  const bindings = shape.bindings(name);
  if (bindings.length === 0) return bindings;
  return bindings.filter(
    ({ flags }) => flags & wanted & SPACES && (wanted === (wanted & SPACES) || flags & wanted & ~SPACES),
  );
}

/** Looks up a name that no scope declares: in the prelude, then among the workspace's globals, then outside. */
export function findBuiltin(context: Context, semantics: Semantics, name: string, space: number): LookUpResult {
  const declared = findInPrelude(context, semantics, name, space);
  if (declared) return declared;
  const global = semantics.globals && findInNamespace(context, semantics.globals, semantics, name, space);
  if (global && global.members.length > 0) return global;
  return semantics.isBuiltin(name, space === Flag.Type) ? foundOutside({ ...OUTSIDE, name }) : MISSING;
}

/** A member of something outside is outside too, unless the prelude declares it, as it does `typing.Iterable`. */
export function findInOutside(
  context: Context,
  object: Outside,
  name: string,
  space: number,
  from: Semantics,
): LookUpResult {
  if (from.ownObjects?.test(`${object.name}.${name}`)) return foundOutside(UNKNOWN);
  if (object.holdsWorkspaceValue || object.isInstance || object.name === '')
    return foundOutside(valueTakenFrom(object));
  // A module's default export goes by the module's name.
  const dotted = /^(default|export=)$/.test(name) ? object.name : `${object.name}.${name}`.slice(0, MAX_OUTSIDE_NAME);
  const preludeName = from.preludeName?.(dotted);
  const declared = preludeName
    ? findInPrelude(context, from, preludeName, space)
    : space === Flag.Type && findInLibrary(context, dotted, space, from);
  return declared || foundOutside({ ...OUTSIDE, name: dotted });
}

export function findInNamespace(
  context: Context,
  key: string,
  semantics: Semantics,
  name: string,
  space: number,
): LookUpResult {
  return context.lookUps(`${semantics.prelude.path} ${key}`).get(`${space} ${name}`, () => {
    context.memo.read(dependsOn.sharedName(name));
    const bindings = context.provided(key, name).filter((it) => it.flags & space && it.file.semantics === semantics);
    if (bindings.length > 0) return foundBindings(bindings, semantics);
    const inner = semantics.findInNamespace?.(key, name, context.project);
    if (inner?.kind === 'outside') return findInOutside(context, { ...OUTSIDE, name: key }, name, space, semantics);
    return inner ? foundValue(moduleValue(context, inner, semantics)) : MISSING;
  });
}

/** What files have added to a `ReverseIndex` under a name. */
export function listedValues(context: Context, list: string, name: string, semantics: Semantics): Value[] {
  const key = `${list} ${name}`;
  return findInNamespace(context, key, semantics, key, Flag.Value).members.map(({ node }) => context.evaluate(node));
}

/** The same as `listedValues`, without evaluating them. */
export function listedNodes(context: Context, list: string, name: string, semantics: Semantics): Node[] {
  const key = `${list} ${name}`;
  return findInNamespace(context, key, semantics, key, Flag.Value).members.map(({ node }) => node.operand);
}

export function findInPrelude(
  context: Context,
  semantics: Semantics,
  name: string,
  space: number,
): LookUpResult | undefined {
  const bindings = ownBindings(context, context.sources.prelude(semantics).module, name, space);
  return bindings.length > 0 ? foundBindings(bindings, semantics) : undefined;
}

function foundBindings(bindings: readonly Node[], semantics: Semantics): LookUpResult {
  return {
    members: bindings.map((node) => ({ node, env: NO_ENV })),
    otherValues: [],
    isMerged: semantics.mergesDeclarations ?? false,
  };
}
