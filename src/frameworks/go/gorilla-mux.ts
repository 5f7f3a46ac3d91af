// The routers of gorilla/mux, in which a chain of calls gives a route its path, its methods and its handler.
//
// The rules follow `route.go` of version 1.8.
import type { Framework } from '../framework';
import { methodsOf } from '../wiring/builders';
import { callsAfter, callsBefore, settingIn } from '../wiring/chains';
import type { Call } from '../wiring/constant';
import type { Fact } from '../wiring/facts';
import { asSegments, inBraces, pathsOf, SUBTREE, type PathPattern } from '../wiring/paths';
import type { ObjectRule } from '../wiring/rules';
import { itemsOf, textConstant, wholeText } from '../wiring/values';
import { GORILLA_PACKAGE, handlerFacts, middleware, served } from './handlers';

const TAKES_PATH = /^(Path|PathPrefix|Handle|HandleFunc)$/;
const ROUTE_SETTING = /^(Path|PathPrefix|Methods|Name|Host|Headers|Queries|Schemes|MatcherFunc|NewRoute)$/;

const ROUTER: ObjectRule = {
  created: `${GORILLA_PACKAGE}.NewRouter`,
  typed: `${GORILLA_PACKAGE}.Router()`,
  derives: 'Subrouter',
  isFluent: true,
  isRouter: true,
  parameterType: /Router/,
  create: served,
  methods: {
    'Handle HandleFunc Handler HandlerFunc': (call, { id }, context) => {
      const chain = [...settingsBefore(call), call, ...callsAfter(call)];
      const isPrefix = chain.findLast(({ name }) => TAKES_PATH.test(name))?.name === 'PathPrefix';
      const paths = pathsIn(chain).map((path): PathPattern => (isPrefix ? [...path, SUBTREE] : path));
      const route = { router: id, methods: methodsIn(chain), name: wholeText(settingIn(chain, /^Name$/)) };
      return handlerFacts(paths, route, call.arguments.items.at(-1), context);
    },
    Subrouter: (call, { id }) =>
      pathsIn(settingsBefore(call)).map((path): Fact => ({
        kind: 'mount',
        parent: id,
        child: call.id,
        prefix: asSegments(path),
      })),
    Use: middleware(false),
  },
};

export const GORILLA_MUX: Framework = {
  name: 'gorilla/mux',
  platform: 'go',
  wiring: { packages: /^github\.com\/gorilla\/mux$/, serves: true, objects: [ROUTER] },
  security: { sources: [{ match: `${GORILLA_PACKAGE}.Vars` }] },
};

/** The calls that have set up the same route, in their order. */
function settingsBefore(call: Call): Call[] {
  const calls = callsBefore(call.receiver);
  const end = calls.findIndex(({ name }) => !ROUTE_SETTING.test(name));
  return (end < 0 ? calls : calls.slice(0, end)).toReversed();
}

function pathsIn(chain: Call[]): PathPattern[] {
  const parts = chain.flatMap(({ name, arguments: { items } }) => (TAKES_PATH.test(name) ? items.slice(0, 1) : []));
  return pathsOf(textConstant(...parts), inBraces);
}

/** A route that names no methods has those of its subrouter, as after `Methods("GET").Subrouter()`. */
function methodsIn(chain: Call[]): string[] {
  const setting = [...chain, ...callsBefore(chain[0]?.receiver)].find(({ name }) => name === 'Methods');
  const { items = [], spreads = [] } = setting?.arguments ?? {};
  return [...items, ...spreads].flatMap(itemsOf).flatMap(methodsOf);
}
