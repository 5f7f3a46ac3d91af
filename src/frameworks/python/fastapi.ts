// FastAPI, and Starlette, whose requests, responses and middleware it re-exports.
//
// https://fastapi.tiangolo.com/advanced/custom-response
// See also "Using the Request Directly" and "Dependencies" in the same docs.
import { baseRule } from '../../languages/hooks';
import { type Framework } from '../framework';
import { ROUTE_DECORATORS, viewRule } from './views';
import { FASTAPI_WIRING } from './fastapi-routes';

const REQUEST = '{fastapi,starlette.requests}.Request()';
/** What a handler returns is given to the class that its route names, unless it is a response already. */
const RESULT = { match: `fastapi.{FastAPI,APIRouter}().${ROUTE_DECORATORS}`, isResult: true, takes: 'result' };
const RESPONSES = '{fastapi,starlette}.responses';

/** The other parameters are filled by a dependency or by the framework itself. An empty `Depends()` reads the request. */
const FROM_REQUEST = {
  except:
    /\b(Depends|Security)\((?!\))|Dep\b|\b(Request|Response|WebSocket|BackgroundTasks|(Async)?Session|Current[A-Z]\w*)\b/,
  exceptNames: /^(request|websocket|call_next|scope|receive|send)$/,
};

export const FASTAPI: Framework = {
  name: 'FastAPI',
  platform: 'python',
  wiring: FASTAPI_WIRING,
  hooks: [viewRule(/starlette/), baseRule('Starlette', /^(starlette|fastapi)\.middleware\./, 'dispatch')],
  strings: { findsFunction: /url_?(path_)?for/, collections: /^query_params$/ },
  security: {
    hint: /\b(?:fastapi|starlette)\b/,
    sources: [
      { match: `${REQUEST}.{data,json}`, isStructured: true },
      { match: `${REQUEST}.{query_params,path_params,headers,cookies,body,form}` },
      { match: `${REQUEST}.url`, isOwnAddress: true },
      { match: '{fastapi,starlette.websockets}.WebSocket().{receive*,iter_*,query_params}' },
    ],
    handlers: [
      { on: 'function', match: `fastapi.{FastAPI,APIRouter}().${ROUTE_DECORATORS}`, ...FROM_REQUEST },
      { on: 'route', match: 'FastAPI', ...FROM_REQUEST },
      { on: 'dependency', match: 'Depends Security', within: /\bfastapi\b/, ...FROM_REQUEST },
    ],
    sinks: [
      { ...RESULT, kind: 'xss', when: /^response_class=.*HTMLResponse$/m },
      { ...RESULT, kind: 'redirect', when: /^response_class=.*RedirectResponse$/m },
      { ...RESULT, kind: 'path', when: /^response_class=.*FileResponse$/m },
      { kind: 'path', match: `${RESPONSES}.FileResponse`, takes: '0 file path' },
      { kind: 'xss', match: `${RESPONSES}.HTMLResponse`, takes: '0 content' },
      { kind: 'xss', match: `{fastapi,${RESPONSES}}.Response`, takes: '0 content', when: /^media_type=text\/html/m },
      { kind: 'redirect', match: `${RESPONSES}.RedirectResponse`, takes: '0 location url to' },
    ],
  },
};
