// Node's own `http` module: the request and the response that a server's listener is given.
//
// https://nodejs.org/api/http.html
import { type Framework } from '../framework';
import { requestSources } from './requests';
import { responseSinks } from './routing';

export const NODE_HTTP: Framework = {
  name: "Node's http",
  platform: 'javascript',
  security: {
    hint: /["'](?:node:)?https?["']/i,
    sources: requestSources('http{,s}.{IncomingMessage(),createServer(0)}'),
    sinks: responseSinks('http{,s}.{ServerResponse(),createServer(1)}'),
  },
};
