// The requests that JavaScript sends with `fetch` and the libraries around it, and with the clients of tests.
//
// The signatures follow the sources of axios 1.23, ky 1.14, ofetch 1.5, superagent 10.4 and supertest 7.3, and the
// types of Angular 21, Playwright 1.66 and Cypress 15.
import type { Framework } from '../framework';
import { VERBS, methodsOf, requestsTo, settingOf } from '../wiring/builders';
import type { Call, Constant } from '../wiring/constant';
import type { Fact } from '../wiring/facts';
import type { CallContext, FrameworkObject, ObjectRule } from '../wiring/rules';
import { hasApiPath } from '../wiring/values';
import { baseUrlIn, configuredRequests, fetchRequests, type ClientSettings } from './fetch-requests';
import { methodsNamed } from './handler-chains';

const VERB = `{${VERBS.replaceAll(' ', ',')}}`;
/** A `fetch` of unknown origin is one that a framework hands in, as SvelteKit does to a `load` function. */
const FETCH = `{,window.,globalThis.,global.,self.}fetch ?fetch ?event.fetch @sveltejs/kit.**.fetch node-fetch
  {undici,cross-fetch}{,.fetch} isomorphic-{,un}fetch {,#imports.,#app.,nuxt/app.}{$fetch,useFetch,useLazyFetch}{,.raw}`;
/** These are functions, and have a method for each verb. So do their instances. */
const LIBRARIES = '{axios,redaxios,ky,ky-universal,got,ofetch.{ofetch,$fetch},$fetch}';
const INSTANCE_TYPES = '{axios.Axios{,Instance},ky.KyInstance,@nestjs/axios.HttpService}()';
const ANGULAR_CLIENT = '@angular/common/http.HttpClient';
const PLAYWRIGHT = '{@playwright/test,playwright{,-core,/test}}';
/** The base URL may be set by `axios.defaults`, by an interceptor, or where an injected client is made. */
const CONFIGURABLE = { mayHaveBase: true };

const INSTANCE: ObjectRule = {
  created: `${LIBRARIES}.{create,extend}`,
  typed: INSTANCE_TYPES,
  derives: 'create extend',
  methods: {
    [`${VERBS} postForm putForm patchForm request`]: (call, client) => sentBy(call, settingsOf(client)),
  },
};

/** These take the URL first, and any method as the name of a function. */
const AGENT: ObjectRule = {
  created: 'supertest{,.agent} superagent.agent chai.request{,.agent,.execute}',
  typed: 'supertest.{SuperTest,SuperAgentTest,Agent}() supertest/lib/agent()',
  methods: {
    [`${VERBS} del`]: (call, { creation }) => {
      const [target] = creation?.arguments.items ?? [];
      // An agent that is given a URL instead of an application talks to that host.
      const isRemote = target?.kind === 'text' || hasApiPath(creation, 'superagent.agent');
      return sentByName(call, isRemote ? { base: target } : { isTestClient: true });
    },
  },
};

export const JAVASCRIPT_HTTP_CLIENTS: Framework = {
  name: "JavaScript's HTTP clients",
  platform: 'javascript',
  wiring: {
    objects: [INSTANCE, AGENT],
    calls: [
      { match: `${FETCH} ${LIBRARIES}`, read: (call) => fetchRequests(call.arguments.items) },
      { match: `${LIBRARIES}.{${VERB},{post,put,patch}Form,request}`, read: (call) => sentBy(call, CONFIGURABLE) },
      { match: `${LIBRARIES}.{create,extend}(){,.extend()} ${INSTANCE_TYPES}`, read: sentByCallingInstance },
      { match: `superagent.{${VERB},del}`, read: (call) => sentByName(call, {}) },
      { match: 'superagent cy.request', read: sentWithMethodFirst },
      { match: `{${ANGULAR_CLIENT}(),@angular/core.inject()}.{${VERB},request}`, read: sentByAngular },
      { match: `{${PLAYWRIGHT}.**,?page,?.page}.goto cy.visit`, read: visitedBy },
      {
        match: `${PLAYWRIGHT}.{**.request,APIRequestContext(),**.newContext()}.{${VERB},fetch}`,
        read: (call) => sentBy(call, {}),
      },
      { match: 'navigator.sendBeacon', read: (call) => requestsTo('POST', call.arguments.items[0]) },
      { match: 'EventSource', read: (call) => requestsTo('GET', call.arguments.items[0]) },
    ],
  },
};

/** Reads `get(url, options)`, `post(url, body, options)` and `request(options)`. */
function sentBy({ name, arguments: { items } }: Call, settings: ClientSettings): Fact[] {
  if (name === 'request' || name === 'fetch') return fetchRequests(items, settings);
  const [url, ...others] = items;
  // The object after the URL may be a body, whose entries are no options.
  const options = /^(post|put|patch)/.test(name) ? others[1] : others[0];
  return url ? configuredRequests(options, { ...settings, url, method: name.replace(/Form$/, '') }) : [];
}

/** A browser also opens the pages that exist only in it. */
function visitedBy(call: Call): Fact[] {
  return fetchRequests(call.arguments.items).map((fact) => ({ ...fact, reaches: 'either' }));
}

function sentByName({ name, arguments: { items } }: Call, settings: ClientSettings): Fact[] {
  return fetchRequests(items.slice(0, 1), { ...settings, method: methodsNamed(name)[0] });
}

function sentByCallingInstance(call: Call, context: CallContext): Fact[] {
  return context
    .objectsOf(call.callee, INSTANCE)
    .flatMap((each) => fetchRequests(call.arguments.items, settingsOf(each)));
}

/** Reads `(method, url)`, in which the method may be missing. */
function sentWithMethodFirst({ arguments: { items } }: Call): Fact[] {
  const [first, url] = items;
  return first && url && methodsOf(first).length > 0 ? requestsTo(first, url) : fetchRequests(items.slice(0, 1));
}

function sentByAngular(call: Call): Fact[] {
  const { receiver, name } = call;
  const [first, second] = call.arguments.items;
  const type = receiver.kind === 'call' && receiver.name === 'inject' ? receiver.arguments.items[0] : undefined;
  if (!hasApiPath(call, `${ANGULAR_CLIENT}().*`) && !hasApiPath(type, ANGULAR_CLIENT)) return [];
  return name === 'request' ? requestsTo(first ?? '', second, CONFIGURABLE) : requestsTo(name, first, CONFIGURABLE);
}

function settingsOf(client: FrameworkObject): ClientSettings {
  return {
    ...CONFIGURABLE,
    base: settingOf(client, (creation): Constant | undefined => baseUrlIn(creation.arguments.items[0])),
  };
}
