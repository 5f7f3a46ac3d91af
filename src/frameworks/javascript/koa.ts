// Koa: the context that a middleware or a route is given.
//
// https://koajs.com, sections "Context" and "Request"
import { type Framework } from '../framework';
import { KOA_WIRING } from './koa-routes';
import { nodeRequestParts } from './requests';
import { redirectSink, ROUTE_METHODS } from './routing';

const CONTEXT = `{{koa().use,{koa-router,@koa/router}().${ROUTE_METHODS}}(0),koa.{Context,ParameterizedContext}()}`;

export const KOA: Framework = {
  name: 'Koa',
  platform: 'javascript',
  wiring: KOA_WIRING,
  security: {
    hint: /["']@?koa|\bctx\s{0,40}\??\./i,
    sources: [
      { match: `${CONTEXT}.request.{query,body,cookies}`, isStructured: true },
      { match: `${CONTEXT}{,.request}.{query,params,querystring,headers,header,get}` },
      { match: `${CONTEXT}{,.request}.{url,originalUrl,path,href}`, isOwnAddress: true },
      // A context without a type is recognised by its usual name.
      { match: '?ctx.request.body', confidence: 0.85, isStructured: true },
      { match: '?ctx{,.request}.{query,params}', confidence: 0.85 },
    ],
    handlers: [
      { on: 'route', match: 'Koa', fills: [{ at: '0.query 0.params 0.headers' }, ...nodeRequestParts('0.request')] },
    ],
    sinks: [redirectSink(`{${CONTEXT},?ctx}`)],
    exits: `{${CONTEXT},?ctx}.throw`,
  },
};
