// Hono: the context that a handler is given, which is usually called `c`.
//
// https://hono.dev/api/request
// See also "Context" in the same reference.
import { type Framework } from '../framework';
import { HONO_WIRING } from './hono-routes';
import { redirectSink, ROUTE_METHODS } from './routing';

const CONTEXT = `{hono.Hono(){,.${ROUTE_METHODS}()}.${ROUTE_METHODS}(0),hono.Context()}`;

export const HONO: Framework = {
  name: 'Hono',
  platform: 'javascript',
  wiring: HONO_WIRING,
  security: {
    hint: /["']hono|\bc\s{0,40}\??\./i,
    sources: [
      { match: `{${CONTEXT},?c,?ctx}.req.{query,queries,param,header,text,parseBody,formData}` },
      { match: `{${CONTEXT},?c,?ctx}.req.{url,path}`, isOwnAddress: true },
      { match: `{${CONTEXT},?c,?ctx}.req.valid`, isValidated: true },
      { match: `{${CONTEXT},?c,?ctx}.req.json`, isStructured: true },
    ],
    sinks: [{ kind: 'xss', match: `{${CONTEXT},?c}.html`, confidence: 0.9 }, redirectSink(`{${CONTEXT},?c}`)],
  },
};
