// Fastify: its requests and replies, and the folders that its autoloader reads.
//
// https://fastify.dev/docs/v3.29.x/Reference/Reply/
// See also "Request" in the same reference, and the README of `@fastify/autoload`.
import { type Framework } from '../framework';
import { FASTIFY_WIRING } from './fastify-routes';
import { nodeRequestParts, requestSources } from './requests';
import { redirectSink, ROUTE_METHODS } from './routing';

const ROUTE = `{fastify{,.fastify}(),fastify.FastifyInstance()}.${ROUTE_METHODS}`;
const REPLY = `{${ROUTE}(1),fastify.FastifyReply(),?reply}{,.{code,status,header}()}`;

export const FASTIFY: Framework = {
  name: 'Fastify',
  platform: 'javascript',
  loads: { enablers: ['@fastify/autoload'], paths: /^(routes|plugins)\// },
  wiring: FASTIFY_WIRING,
  security: {
    hint: /["']fastify/i,
    sources: requestSources(`{${ROUTE}(0),fastify.FastifyRequest()}`),
    handlers: [{ on: 'route', match: 'Fastify', fills: nodeRequestParts('0') }],
    // A string is sent as plain text unless the reply is given another type.
    sinks: [{ kind: 'xss', match: `${REPLY}.type().send`, confidence: 0.9 }, redirectSink(REPLY)],
  },
};
