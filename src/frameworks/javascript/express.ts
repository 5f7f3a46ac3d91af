// Express: the request and the response that a handler is given.
//
// https://expressjs.com/en/api.html, sections "Request" and "Response"
import { type Framework } from '../framework';
import { EXPRESS_WIRING } from './express-routes';
import { nodeRequestParts, requestSources } from './requests';
import { responseSinks, ROUTE_METHODS } from './routing';

const ROUTE = `express{,.Router}(){,.route()}.${ROUTE_METHODS}`;

export const EXPRESS: Framework = {
  name: 'Express',
  platform: 'javascript',
  wiring: EXPRESS_WIRING,
  security: {
    hint: /["']express|\b(?:req|request)\s{0,40}\??\./i,
    sources: [
      ...requestSources(`{${ROUTE}(0),express.Request()}`),
      // A handler is often in a file of its own, where only its parameter's name shows that it is a request.
      { match: '?{req,request}.{query,body}', confidence: 0.85, isStructured: true },
      { match: '?{req,request}.{params,cookies} ?req.{headers,file,files}', confidence: 0.85 },
      { match: '?{req,request}.originalUrl ?req.url', confidence: 0.85, isOwnAddress: true },
    ],
    handlers: [{ on: 'route', match: 'Express', fills: nodeRequestParts('0') }],
    sinks: responseSinks(`{${ROUTE}(1),express.Response(),?res,?response}`),
  },
};
