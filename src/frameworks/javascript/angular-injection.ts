// Angular's providers: what is injected for a token, when that is not the token's own class.
//
// See `Provider` in the declarations of `@angular/core` 21.2.
import { sourceKindOf } from '../../workspace/source-kind';
import type { Constant } from '../wiring/constant';
import type { Fact } from '../wiring/facts';
import type { CallContext, CallRule } from '../wiring/rules';
import { alternativesOf, itemsOf, optionOf } from '../wiring/values';
import { injectionFacts, keyOfToken, providerFacts } from './providers';

const INJECTOR = 'Angular';
/** Lists of providers may be nested, but hardly deeper than this. */
const MAX_NESTING = 6;

export const ANGULAR_INJECTION_RULES: CallRule[] = [
  {
    match: '@angular/core.{Component,Directive,Pipe,Injectable,NgModule}',
    read: (call, context) => [...provided(listsIn(call.arguments.items[0]), context), ...injectedByType(context)],
  },
  {
    match: '@angular/platform-browser.{bootstrap,create}Application',
    read: (call, context) => provided(listsIn(call.arguments.items.at(-1)), context),
  },
  {
    match: '@angular/core.makeEnvironmentProviders',
    read: (call, context) => provided(call.arguments.items, context),
  },
  {
    match: '@angular/core.{inject,Inject,Injector().get,inject().get} @angular/core/testing.TestBed.inject',
    read: (call) => injectionFacts(INJECTOR, call.arguments.items[0]),
  },
];

/** The providers in the metadata of a class or the options of an application, and those of what it imports by `forRoot`. */
function listsIn(metadata: Constant | undefined): Constant[] {
  const imported = itemsOf(optionOf(metadata, 'imports')).map((each) => optionOf(each, 'providers'));
  return [optionOf(metadata, 'providers'), optionOf(metadata, 'viewProviders'), ...imported].flatMap(
    (each) => each ?? [],
  );
}

/** The providers of tests are left out, since they would tie the application's code to stand-ins. */
function provided(lists: readonly Constant[], context: CallContext): Fact[] {
  if (sourceKindOf(context.path, '') === 'test') return [];
  return lists.flatMap((list) => providersIn(list, 0)).flatMap((each) => providerFacts(INJECTOR, each, context));
}

function providersIn(list: Constant, depth: number): Constant[] {
  return (depth > MAX_NESTING ? [] : itemsOf(list))
    .flatMap(alternativesOf)
    .flatMap((each) => (each.kind === 'list' ? providersIn(each, depth + 1) : each));
}

/** A constructor's parameter asks for the token that is its type. */
function injectedByType(context: CallContext): Fact[] {
  const members = context.source ? context.membersOf(context.source) : [];
  const constructor = members.find(({ kind }) => kind === 'constructor');
  if (!constructor) return [];
  return context
    .parameterTypesOf(constructor)
    .flatMap((type) => context.classesOf(type).slice(0, 1))
    .map(({ id }) => ({
      kind: 'consume',
      key: keyOfToken(INJECTOR, id),
      type: 'uses',
      takesOne: true,
      at: constructor.id,
    }));
}
