// NestJS's custom providers, which are injected by a token or apply to the whole application.
//
// See `provider.interface.d.ts` of `@nestjs/common` 12.
import type { Constant } from '../wiring/constant';
import type { Fact } from '../wiring/facts';
import type { CallContext, CallRule } from '../wiring/rules';
import { alternativesOf, callbacksOf, hasApiPath, itemsOf, optionOf } from '../wiring/values';
import { enhancerCodeOf } from './nestjs-enhancers';
import { controllersNear } from './nestjs-routes';
import { injectionFacts, providedValuesOf, providerFacts } from './providers';

const INJECTOR = 'NestJS';

export const NEST_PROVIDER_RULES: CallRule[] = [
  {
    match: '@nestjs/common.Module',
    read: (call, context) =>
      [call.arguments.items[0], ...dynamicModulesOf(context)]
        .flatMap((module) => itemsOf(optionOf(module, 'providers')))
        .flatMap(alternativesOf)
        .flatMap((provider) => readProvider(provider, context)),
  },
  {
    match: '@nestjs/common.Inject',
    read: (call) => injectionFacts(INJECTOR, call.arguments.items[0]),
  },
];

/** What the methods of a module's class return, such as `forRoot`. */
function dynamicModulesOf(context: CallContext): Constant[] {
  return (context.source ? context.membersOf(context.source) : [])
    .flatMap((method) => callbacksOf(context.valueOf(method)))
    .flatMap((callback) => callback.results());
}

function readProvider(provider: Constant, context: CallContext): Fact[] {
  if (!hasApiPath(optionOf(provider, 'provide'), '@nestjs/core.APP_{GUARD,PIPE,INTERCEPTOR,FILTER}'))
    return providerFacts(INJECTOR, provider, context);
  const runs = providedValuesOf(provider).flatMap((each) => enhancerCodeOf(each, context));
  return [{ kind: 'middleware', router: controllersNear(context), runs }];
}
