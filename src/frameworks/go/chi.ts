// The routers of chi.
//
// The rules follow `chi.go` and `mux.go` of chi 5.5.
import type { Framework } from '../framework';
import { methodsOf } from '../wiring/builders';
import { parameterId, type Call, type Constant } from '../wiring/constant';
import type { Fact } from '../wiring/facts';
import { asSegments, inBraces, pathsOf, type PathPattern } from '../wiring/paths';
import type { FrameworkObject, ObjectRule } from '../wiring/rules';
import { argumentOf, callbacksOf } from '../wiring/values';
import { CHI_PACKAGE, handlerFacts, middleware, middlewareIn, mountFacts, served } from './handlers';
import { readPattern } from './net-http';

const ROUTER: ObjectRule = {
  created: `${CHI_PACKAGE}.New{Router,Mux}`,
  typed: `${CHI_PACKAGE}.{Router,Mux}()`,
  derives: 'Route Group With',
  isRouter: true,
  parameterType: /Router|Mux/,
  create: served,
  methods: {
    'Get Post Put Patch Delete Head Options Trace Connect': (call, { id }, context) => {
      const [path, handler] = call.arguments.items;
      return handlerFacts(
        pathsOf(path, inBraces),
        { router: id, methods: [call.name.toUpperCase()] },
        handler,
        context,
      );
    },
    'Method MethodFunc': (call, { id }, context) => {
      const [method, path, handler] = call.arguments.items;
      return handlerFacts(pathsOf(path, inBraces), { router: id, methods: methodsOf(method) }, handler, context);
    },
    'Handle HandleFunc': (call, { id }, context) =>
      readPattern(argumentOf(call, 0)).flatMap(({ methods, path }) =>
        handlerFacts(pathsOf(path, inBraces), { router: id, methods }, argumentOf(call, 1), context),
      ),
    Mount: (call, { id }, context) =>
      prefixesOf(argumentOf(call, 0)).flatMap((prefix) => {
        const handler = argumentOf(call, 1);
        const mounts = mountFacts(id, prefix, handler, context);
        const subtree: PathPattern = [...prefix, '/', { name: '', accepts: 'rest' }];
        return mounts.length > 0 ? mounts : handlerFacts([subtree], { router: id, methods: [] }, handler, context);
      }),
    Route: (call, router) => prefixesOf(argumentOf(call, 0)).flatMap((prefix) => subrouterFacts(call, router, prefix)),
    Group: (call, router) => subrouterFacts(call, router, []),
    With: (call, { id }) => [
      { kind: 'mount', parent: id, child: call.id, runs: middlewareIn(call.arguments), runsArguments: true },
    ],
    Use: middleware(false),
  },
};

export const CHI: Framework = {
  name: 'chi',
  platform: 'go',
  wiring: { packages: /^github\.com\/go-chi\/chi\b/, serves: true, objects: [ROUTER] },
  security: {
    hint: /URLParam/i,
    sources: [{ match: `${CHI_PACKAGE}.{URLParam,URLParamFromCtx,RouteContext().URLParam}` }],
    fillers: [
      { match: 'github.com/go-chi/render.{Bind,Decode,DecodeJSON,DecodeXML,DecodeForm}', fills: 1, from: 'request' },
    ],
    sinks: [{ kind: 'xss', match: 'github.com/go-chi/render.HTML', takes: '2' }],
  },
};

/** The new router is both given to the function in the last argument, and returned. */
function subrouterFacts(call: Call, { id }: FrameworkObject, prefix: PathPattern): Fact[] {
  const parameters = callbacksOf(call.arguments.items.at(-1)).map((each) => parameterId(each, 0));
  return [call.id, ...parameters].map((child) => ({ kind: 'mount', parent: id, child, prefix }));
}

function prefixesOf(value: Constant | undefined): PathPattern[] {
  return pathsOf(value, inBraces).map(asSegments);
}
