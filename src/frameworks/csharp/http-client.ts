// The requests that C# code sends with `HttpClient`, also to the server of an integration test.
//
// See `HttpClient` in `ref/System.Net.Http.cs` of the runtime's source.
import { sourceKindOf } from '../../workspace/source-kind';
import type { Framework } from '../framework';
import { requestsTo } from '../wiring/builders';
import { callsBefore } from '../wiring/chains';
import { UNKNOWN_CONSTANT, type Call, type Constant } from '../wiring/constant';
import type { Fact } from '../wiring/facts';
import type { FileContext } from '../wiring/rules';
import { alternativesOf, argumentOf, hasApiPath, textConstant } from '../wiring/values';

const HTTP = '{System.Net.Http.,}';
const FACTORY = '{**.,}{WebApplicationFactory*,TestServer,IHttpClientFactory}()**.Create{,Default}Client';
const CLIENT = `{${HTTP}HttpClient{,()},${FACTORY}(),**.GetTestClient()}`;

export const DOTNET_HTTP_CLIENT: Framework = {
  name: 'HttpClient',
  platform: 'csharp',
  wiring: {
    calls: [
      {
        match: `${CLIENT}.{Get{,String,Stream,ByteArray,FromJson},{Post,Put,Patch}{,AsJson},Delete{,FromJson}}Async`,
        read: (call, context) =>
          sent(/^[A-Z][a-z]+/.exec(call.name)![0], argumentOf(call, 0, 'requestUri'), call, context),
      },
      {
        match: `${HTTP}HttpRequestMessage`,
        read: (call, context) =>
          sent(
            argumentOf(call, 0, 'method', 'Method') ?? 'GET',
            argumentOf(call, 1, 'requestUri', 'RequestUri'),
            call,
            context,
          ),
      },
    ],
  },
  security: {
    sinks: [
      { kind: 'request', match: `${CLIENT}.{Get*,Post*,Put*,Patch*,Delete*}Async`, takes: '0 requestUri' },
      { kind: 'request', match: `${HTTP}HttpRequestMessage`, takes: '1 requestUri' },
      { kind: 'request', match: `${HTTP}HttpRequestMessage().RequestUri ${CLIENT}.BaseAddress`, isAssignment: true },
    ],
  },
};

/** A client that is made elsewhere may be for any server. In a test, that is the application itself. */
function sent(method: string | Constant, url: Constant | undefined, call: Call, { path }: FileContext): Fact[] {
  const given = callsBefore(call.receiver).at(-1)?.arguments.entries.get('BaseAddress');
  const base = given ? textOf(given) : sourceKindOf(path, '') === 'test' ? textConstant() : UNKNOWN_CONSTANT;
  return requestsTo(method, url && textOf(url), { base });
}

function textOf(url: Constant): Constant {
  const [made] = alternativesOf(url);
  if (made?.kind !== 'call' || !hasApiPath(made, '{System.,}Uri')) return url;
  const [first = UNKNOWN_CONSTANT, second] = made.arguments.items;
  return second && !hasApiPath(second, '**.UriKind.*') ? textConstant(textOf(first), '/', second) : first;
}
