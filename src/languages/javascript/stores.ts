// Recognises the object literals in which stores and routers are defined, so that their members become symbols although
// they are no functions: Pinia's and Zustand's state, Redux Toolkit's reducers and endpoints, and tRPC's procedures.
// `libraries/` declares the types through which other code reaches those members.
import {
  Flag,
  Protocol,
  UNKNOWN,
  functionOf,
  make,
  member,
  parameter,
  type Expression,
} from '../../syntax/expressions';
import { Modifier } from '../../syntax/modifiers';
import type { Scope } from '../../syntax/scopes';
import type { SymbolKind } from '../../syntax/symbols';
import type { SyntaxNode } from '../../syntax/tree';
import { isFunction, keyText, unwrapped, type JsWalk } from './state';

/**
 * What an object literal defines. `bound` are the getters and actions of a Pinia store, whose `this` is the store.
 * `options` hold the functions that the library itself calls, such as `state` or `onRehydrateStorage`.
 */
export type StoreSection = 'state' | 'bound' | 'reducers' | 'endpoints' | 'options';

const PINIA = /^(pinia|#imports)$/;
const ZUSTAND = /^zustand(\/|$)/;
const TOOLKIT = /^@reduxjs\/toolkit(\/|$)/;
const ZUSTAND_OR_TOOLKIT = new RegExp(`${ZUSTAND.source}|${TOOLKIT.source}`);

const SECTIONS = new Map<string, { section: StoreSection; modules: RegExp; callee: string }>([
  ['state', { section: 'state', modules: PINIA, callee: 'defineStore' }],
  ['getters', { section: 'bound', modules: PINIA, callee: 'defineStore' }],
  ['actions', { section: 'bound', modules: PINIA, callee: 'defineStore' }],
  ['reducers', { section: 'reducers', modules: TOOLKIT, callee: 'createSlice' }],
]);

/** The hooks that RTK Query makes of each kind of endpoint, with `*` for its name (`react/module.ts` in RTK Query 2). */
const HOOKS = new Map([
  ['query', ['use*Query', 'useLazy*Query']],
  ['mutation', ['use*Mutation']],
  ['infiniteQuery', ['use*InfiniteQuery']],
]);
const PROCEDURE_KINDS = new Set(['query', 'mutation', 'subscription']);
const PINIA_MAPPERS = new Set(['mapActions', 'mapState', 'mapGetters', 'mapWritableState']);

export function storeSectionOf(walk: JsWalk, object: SyntaxNode): StoreSection | undefined {
  if (object.parent?.type === 'arguments') return optionsOf(walk, object.parent.parent!);
  const maker = functionReturning(object);
  if (maker?.parent?.type === 'arguments') return isUntypedZustandCreator(walk, maker) ? 'state' : undefined;
  const option = maker?.type === 'method_definition' ? maker : (maker ?? object).parent;
  const call = option?.parent?.parent?.type === 'arguments' ? option.parent.parent.parent : undefined;
  if (!call || (option?.type !== 'pair' && option?.type !== 'method_definition')) return undefined;
  const name = (option.field('key') ?? option.field('name'))?.text ?? '';
  if (name === 'endpoints') return maker && 'endpoints';
  const rule = SECTIONS.get(name);
  if (!rule) return name === 'selectors' || maker ? undefined : optionsOf(walk, call);
  if (exportCalledBy(walk, call, rule.modules) !== rule.callee) return undefined;
  // A state with a written type has its symbols in that type.
  return name === 'state' && (maker?.field('return_type') ?? call.field('type_arguments')) ? undefined : rule.section;
}

/** The symbol of a property whose value is no function, if it is a member of a store or a router. */
export function storeMemberOf(
  section: StoreSection | undefined,
  value: SyntaxNode,
): { kind: SymbolKind; modifiers: number } | undefined {
  if (section === 'state') return { kind: 'field', modifiers: 0 };
  if (section === 'reducers' && (value.type === 'object' || value.type === 'call_expression'))
    return { kind: 'method', modifiers: 0 };
  const method = value.type === 'call_expression' ? methodCalledBy(value) : '';
  const isMember = section === 'endpoints' ? HOOKS.has(method) : PROCEDURE_KINDS.has(method) && isProcedure(value);
  return isMember ? { kind: 'method', modifiers: Modifier.CalledByName } : undefined;
}

/** What `this` is in a getter or an action, given the type that is expected of their object. */
export function storeAsReceiver(expected: Expression, shape: Expression): Expression {
  return make('known', member(expected, Protocol.receiver), make('self', shape));
}

/** Declares `useGetPostsQuery` and its like beside the endpoint `getPosts`. A use of one is a use of the endpoint too. */
export function declareEndpointHooks({ facts }: JsWalk, endpoint: Expression, value: SyntaxNode): void {
  const capitalized = endpoint.name.charAt(0).toUpperCase() + endpoint.name.slice(1);
  for (const form of HOOKS.get(methodCalledBy(value)) ?? []) {
    const [prefix, suffix] = form.split('*') as [string, string];
    facts.declare(prefix + capitalized + suffix, member(endpoint, prefix + suffix)).of.push(endpoint);
  }
}

/** Whether a statement stands directly in the function of a setup store. Without a walk, the callee's name decides. */
export function isInStoreSetup(walk: JsWalk | undefined, statement: SyntaxNode | undefined): boolean {
  const list = statement?.parent?.parent?.parent;
  const call = list?.type === 'arguments' ? list.parent : undefined;
  if (!call) return false;
  return (walk ? exportCalledBy(walk, call, PINIA) : call.field('function')?.text) === 'defineStore';
}

/** Whether a shorthand property returns one of a setup store's own declarations, which makes it a member of the store. */
export function returnsStoreMember(walk: JsWalk | undefined, shorthand: SyntaxNode): boolean {
  const statement = shorthand.parent?.parent;
  if (statement?.type !== 'return_statement' || !isInStoreSetup(walk, statement)) return false;
  return !walk || (walk.facts.scope.parent?.declarations.get(shorthand.text)?.[0]?.binding.number ?? -1) >= 0;
}

/**
 * Handles `mapActions(useCart, ['add'])` and `mapState(useCart, { all: 'items', count: (cart) => cart.count })`, which
 * give an object with those members of the store. Undefined for any other call.
 */
export function visitStoreMapper(walk: JsWalk, call: SyntaxNode, callee: Expression): Expression | undefined {
  if (!PINIA_MAPPERS.has(callee.name) || !PINIA_MAPPERS.has(exportCalledBy(walk, call, PINIA) ?? '')) return undefined;
  const [definition, names] = call.field('arguments')?.children ?? [];
  // Vuex has functions of the same names, which take the name of a module first.
  if (!definition || definition.type === 'string' || (names?.type !== 'array' && names?.type !== 'object'))
    return undefined;
  const { facts } = walk;
  const [store, shape] = [make('call', walk.visit(definition)), make('shape')];
  const scope = facts.newScope('members', shape);
  for (const part of names.children) {
    const [key, value] = [part.field('key') ?? part, part.field('value') ?? part];
    if (value.type === 'string') {
      const found = facts.site('use', { text: keyText(value), start: value.start + 1 }, member(store, keyText(value)));
      facts.declare(keyText(key), found, { flags: Flag.Alias }, scope);
    } else {
      const getter = walk.visit(value, functionOf(UNKNOWN, [parameter('', store)]));
      facts.declare(keyText(key), make('call', getter), {}, scope);
    }
  }
  return shape;
}

function optionsOf(walk: JsWalk, call: SyntaxNode): 'options' | undefined {
  const isOfStore =
    exportCalledBy(walk, call, PINIA) === 'defineStore' || exportCalledBy(walk, call, ZUSTAND_OR_TOOLKIT);
  return isOfStore ? 'options' : undefined;
}

/** The function whose result an expression is. */
function functionReturning(result: SyntaxNode): SyntaxNode | undefined {
  const holder = result.parent?.type === 'parenthesized_expression' ? result.parent.parent : result.parent;
  if (holder?.type === 'arrow_function') return holder;
  const owner = holder?.type === 'return_statement' ? holder.parent?.parent : undefined;
  return owner && (isFunction(owner) || owner.type === 'method_definition') ? owner : undefined;
}

/** Whether a function is given to `create`, directly or through middleware, with no type written for the state. */
function isUntypedZustandCreator(walk: JsWalk, creator: SyntaxNode): boolean {
  if (creator.field('return_type')) return false;
  for (let list = creator.parent; list?.type === 'arguments' && list.parent; list = list.parent.parent) {
    const name = exportCalledBy(walk, list.parent, ZUSTAND);
    if (name === undefined || list.parent.field('type_arguments')) return false;
    if (name === 'default' || name.startsWith('create')) return true;
  }
  return false;
}

/** Whether `….query(resolver)` defines a procedure: it is given a function, or its chain begins at a procedure. */
function isProcedure(call: SyntaxNode): boolean {
  const given = call.field('arguments')?.children ?? [];
  if (given.length !== 1) return false;
  if (isFunction(unwrapped(given[0]!))) return true;
  let link: SyntaxNode | undefined = call;
  while (link && !/procedure$/i.test((link.type === 'identifier' ? link : link.field('property'))?.text ?? ''))
    link = link.field('function') ?? link.field('object');
  return link !== undefined;
}

function methodCalledBy(call: SyntaxNode): string {
  return call.field('function')?.field('property')?.text ?? '';
}

/** The name under which one of the modules exports a callee. Nuxt imports Pinia's names for every file. */
function exportCalledBy(walk: JsWalk, call: SyntaxNode, modules: RegExp): string | undefined {
  const callee = call.field('function');
  if (callee?.type !== 'identifier') return undefined;
  let scope: Scope | undefined = walk.facts.scope;
  while (scope && (scope.kind === 'members' || !scope.declarations.has(callee.text))) scope = scope.parent;
  const imported = scope?.declarations.get(callee.text)?.[0]?.binding.of[0];
  if (!imported) return modules === PINIA ? callee.text : undefined;
  const module = imported.op === 'member' ? imported.of[0] : undefined;
  return module?.op === 'module' && modules.test(module.name) ? imported.name : undefined;
}
