// What is known of a receiver in the workspace that does not declare the member which is asked of it.
import { Flag } from '../../syntax/expressions';
import type { Context } from './context';
import { outsideBasesOf } from './declared-types';
import { withoutVariable } from './generics';
import { lineageOf } from './lineage';
import { partsOf, type Instance, type Value } from './values';

export interface Receiver {
  /** It is a module or a package. */
  isModule: boolean;
  /** It is of one class or struct, rather than a union, an intersection or an object whose type was inferred. */
  isClass: boolean;
  /** One of its declarations has a syntax error, which may hide the member. */
  isMisread: boolean;
  /** It computes members when they are asked for. */
  isDynamic: boolean;
  /** Whether a base outside the workspace has the member. Undefined if that cannot be told. */
  isInherited: boolean | undefined;
}

/** Python's ways to answer for any attribute, or to stand for another value. */
const DYNAMIC_HOOKS = ['__getattr__', '__getattribute__', '__get__'];

export function receiverOf(context: Context, alternatives: readonly Value[], member: string): Receiver {
  const values = alternatives
    .flatMap(partsOf)
    .map((each) => (each.kind === 'class' ? withoutVariable(context, each.instance) : each));
  const instances = values.filter((each) => each.kind === 'instance');
  const isModule = values.every(
    (each) => each.kind === 'namespace' || (each.kind === 'instance' && each.shape === each.shape.file.module),
  );
  const shapes = instances
    .flatMap(({ shape }) => lineageOf(context, shape))
    .filter((each) => each.kind === 'instance')
    .map(({ shape }) => shape);
  const isDynamic = shapes.some((shape) => DYNAMIC_HOOKS.some((hook) => shape.bindings(hook).length > 0));
  const isMisread = shapes.some(({ file }) => context.sources.hasSyntaxErrors(file.path));
  return {
    isModule,
    isClass: values.length === 1 && instances[0]?.shape.symbol?.kind === 'class',
    isMisread,
    isDynamic,
    isInherited: instances.length === values.length ? isInherited(context, instances, member) : undefined,
  };
}

function isInherited(context: Context, instances: Instance[], member: string): boolean | undefined {
  const bases = instances.flatMap(({ shape }) => outsideBasesOf(context, shape));
  if (bases.some((base) => base?.members.test(member))) return true;
  const takesAnyField = instances.some(({ shape }) =>
    lineageOf(context, shape).some((each) => each.kind === 'instance' && each.shape.parts('keys')[0]?.has(Flag.Rest)),
  );
  return bases.length === 0 || bases.includes(undefined) || takesAnyField ? undefined : false;
}
