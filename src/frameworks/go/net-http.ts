// The routes of the standard library's `ServeMux`, and the requests of its client and of `httptest`.
//
// See "Patterns" in `go doc net/http.ServeMux`, and `go doc net/http/httptest`.
import type { SinkRule } from '../../languages/security-rules';
import type { Framework } from '../framework';
import { requestsTo } from '../wiring/builders';
import type { Call, Constant } from '../wiring/constant';
import type { Fact, RequestFact } from '../wiring/facts';
import { inBraces, pathsOf, SUBTREE, type PathPattern } from '../wiring/paths';
import type { CallContext, ObjectRule } from '../wiring/rules';
import { textsOf } from '../wiring/texts';
import { argumentOf, callbacksOf, hasApiPath, textConstant, wholeText } from '../wiring/values';
import { delegatesOf, handlerFacts, served } from './handlers';
import { requestSources, writerSinks } from './responses';

const DEFAULT_MUX = 'net/http.DefaultServeMux';
const TEST_SERVER = 'net/http/httptest.{New*,}Server()';
const CLIENT = `{net/http{,.DefaultClient,.Client()},${TEST_SERVER}.Client()}`;
/** The methods that take a request to a server or a router. */
const SENDING = /^(Do|RoundTrip|ServeHTTP)$/;

/** Matches the arguments of a call whose first has a usual name of a response's writer. */
const TO_RESPONSE = /^0=(w|rw|res|resp|writer|\w+\.(Writer|Response\(\)))$/m;
/** A dialer's `Control` sees the address of each connection. That is how a program keeps requests off its own network. */
const SENDS: Omit<SinkRule, 'match'> = {
  kind: 'request',
  unlessFunction:
    /\bControl(Context)?\s?[:=]|(block|deny|allow|no)_?(private|internal)|ssrf|safe_?(http)?(client|transport|dial)/i,
};

const MUX: ObjectRule = {
  created: 'net/http.{New,}ServeMux',
  typed: 'net/http.ServeMux()',
  isRouter: true,
  parameterType: /ServeMux/,
  create: served,
  methods: { 'Handle HandleFunc': (call, { id }, context) => patternFacts(id, call, context) },
};

export const NET_HTTP: Framework = {
  name: 'net/http',
  platform: 'go',
  wiring: {
    // An import of the standard library is no package of the graph.
    enabledBy: { paths: /\.go$/ },
    serves: true,
    objects: [MUX],
    calls: [
      {
        match: `{net/http,${DEFAULT_MUX}}.Handle{,Func}`,
        read: (call, context) => [
          { kind: 'router', router: DEFAULT_MUX, isApplication: true },
          ...patternFacts(DEFAULT_MUX, call, context),
        ],
      },
      { match: 'net/http.{Server,Serve,ListenAndServe,ListenAndServeTLS}', read: serverFacts },
      {
        match: `${CLIENT}.{Get,Head,Post,PostForm}`,
        read: (call) => sent(call.name.replace('Form', ''), argumentOf(call, 0)),
      },
      { match: 'net/http{,/httptest}.NewRequest{,WithContext}', read: builtRequests },
    ],
  },
  security: {
    hint: /http\.Request\b/i,
    sources: requestSources('net/http.Request()'),
    fillers: [{ match: '**/{schema,form,form/v*}.{NewDecoder,Decoder}().Decode', fills: 0, from: 1 }],
    sinks: [
      ...writerSinks('net/http.ResponseWriter()'),
      { kind: 'redirect', match: 'net/http.Redirect', takes: '2' },
      { kind: 'path', match: 'net/http.ServeFile', takes: '2' },
      {
        kind: 'xss',
        match: 'text/template.**.Execute',
        when: TO_RESPONSE,
        takes: '1.*',
        unlessFunction: /text\/plain/,
      },
      {
        kind: 'xss',
        match: 'text/template.**.ExecuteTemplate',
        when: TO_RESPONSE,
        takes: '2.*',
        unlessFunction: /text\/plain/,
      },
      { ...SENDS, match: `${CLIENT}.{Get,Head,Post,PostForm} net/http/httputil.NewSingleHostReverseProxy` },
      { ...SENDS, match: 'net/http.NewRequest', takes: '1' },
      { ...SENDS, match: 'net/http.NewRequestWithContext', takes: '2' },
    ],
    // A response is not the address that it came from.
    sanitisers: [{ match: `net/http.NewRequest* ${CLIENT}.{Do,Get,Head,Post,PostForm}` }],
    carriers: 'net/http.MaxBytesReader',
  },
};

/** Splits `GET example.com/items/` into its method and its path. */
export function readPattern(pattern: Constant | undefined): { methods: string[]; path: Constant }[] {
  return textsOf(pattern).map(([first = '', ...rest]) => {
    if (typeof first !== 'string') return { methods: [], path: textConstant(first, ...rest) };
    const [start = '', method] = /^(?:([A-Z]+)[ \t]+)?[^/]*/.exec(first) ?? [];
    return { methods: method ? [method] : [], path: textConstant(first.slice(start.length), ...rest) };
  });
}

function patternFacts(router: string, call: Call, context: CallContext): Fact[] {
  return readPattern(argumentOf(call, 0)).flatMap(({ methods, path }) =>
    handlerFacts(pathsOf(path, muxPath).map(withSubtree), { router, methods }, argumentOf(call, 1), context),
  );
}

/** `{$}` becomes an empty piece, which keeps the slash before it from ending the pattern. */
function muxPath(text: string): PathPattern {
  return text.endsWith('{$}') ? [...muxPath(text.slice(0, -3)), ''] : inBraces(text);
}

/** A pattern that ends in a slash takes every path below it. */
function withSubtree(path: PathPattern): PathPattern {
  const last = path.at(-1);
  return typeof last === 'string' && last.endsWith('/') ? [...path, SUBTREE] : path;
}

/** The wrappers around the router that a server is given run for all its routes. */
function serverFacts(call: Call, context: CallContext): Fact[] {
  const { items, entries } = call.arguments;
  return delegatesOf(entries.get('Handler') ?? items.at(-1), context).flatMap(({ child, prefix, runs }): Fact[] => [
    { kind: 'router', router: child, isApplication: true, ...(prefix.length > 0 && { prefix }) },
    { kind: 'middleware', router: child, runs },
  ]);
}

/** A test also builds requests that reach no router, to give them straight to the function that it tests. */
function builtRequests(call: Call, context: CallContext): Fact[] {
  const [method = '', url] = call.arguments.items.slice(call.name === 'NewRequest' ? 0 : 1);
  const { source } = context;
  const isInSource = source?.file === call.file && source.start <= call.span.start && call.span.end <= source.end;
  const beside = isInSource ? callbacksOf(context.valueOf(source)).flatMap((each) => each.calls()) : [];
  const isSent = !isInSource || beside.some(({ name }) => SENDING.test(name));
  if (!isSent && wholeText(url) === '/') return [];
  return sent(method, url, { isTestClient: hasApiPath(call, 'net/http/httptest.*'), isPossible: !isSent });
}

/** A test server that is asked for no path stands in for some other server. */
function sent(
  method: string | Constant,
  url: Constant | undefined,
  options: Pick<RequestFact, 'isTestClient' | 'isPossible'> = {},
): Fact[] {
  return textsOf(url).flatMap(([first = '', ...rest]) => {
    if (typeof first === 'string' || !hasApiPath(first, `${TEST_SERVER}.URL`))
      return requestsTo(method, textConstant(first, ...rest), options);
    return rest.length > 0 ? requestsTo(method, textConstant(...rest), { ...options, isTestClient: true }) : [];
  });
}
