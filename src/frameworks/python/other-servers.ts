// The requests of the Python servers whose routes are not read: smaller frameworks, sockets, GraphQL and hosted functions.
//
// See "Request" in the docs of aiohttp, Tornado, Sanic and Bottle, and
// https://flask-socketio.readthedocs.io/en/latest/getting_started.html
// https://strawberry.rocks/docs/types/resolvers
// https://docs.graphene-python.org/en/latest/types/objecttypes
import { LAMBDA_EVENT, LAMBDA_HINT } from '../aws-lambda';
import type { Framework } from '../framework';

/** What a GraphQL library passes to a resolver besides the client's arguments. */
const RESOLVER_CONTEXT = /^(_|root|parent|obj|info|context|cls)$/;

export const OTHER_PYTHON_SERVERS: Framework = {
  name: 'Other Python servers',
  platform: 'python',
  security: {
    hint: new RegExp(
      `${LAMBDA_HINT.source}|socketio|strawberry|graphene|ariadne|tornado|ninja|channels|azure\\.functions`,
    ),
    sources: [
      {
        match: '{aiohttp.web**,sanic**,azure.functions}.{,Http}Request().{json,get_json} bottle.request.json',
        isStructured: true,
      },
      {
        match: `{aiohttp.web**,sanic**,azure.functions}.{,Http}Request().{query,match_info,post,text,args,form,params,route_params,get_body,headers,cookies}
          bottle.request.{query,forms,params,files,headers,cookies,body} tornado.web.RequestHandler**.{get_*argument*,get_cookie,request.body}`,
      },
    ],
    handlers: [
      { on: 'first parameter', match: '?event', within: LAMBDA_HINT, fills: LAMBDA_EVENT, confidence: 0.9 },
      {
        on: 'first parameter',
        match: '?request',
        within: /^(from|import) (aiohttp|sanic|functions_framework)\b/m,
        fills: [{ at: '0.json 0.get_json', isStructured: true }, { at: '0.query 0.match_info 0.post 0.args 0.form' }],
        confidence: 0.85,
      },
      {
        on: 'function',
        match: '{flask_socketio,socketio}**().{on,event}',
        exceptNames: /^(sid|environ)$/,
        isStructured: true,
      },
      {
        on: 'function',
        match: 'ninja.{NinjaAPI,Router}().{get,post,put,patch,delete}',
        exceptNames: /^(request|response)$/,
      },
      { on: 'name', match: '*.receive{,_json}', within: /^from channels\b/m, isStructured: true },
      {
        on: 'function',
        match: 'strawberry.{field,mutation,subscription} ariadne.*Type().field',
        exceptNames: RESOLVER_CONTEXT,
      },
      {
        on: 'name',
        match: '*.{resolve_*,mutate,mutate_and_get_payload}',
        within: /\bgraphene\b/,
        exceptNames: RESOLVER_CONTEXT,
      },
    ],
  },
};
