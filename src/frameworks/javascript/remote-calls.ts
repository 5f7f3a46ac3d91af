// The libraries through which a client calls a function of the server without a route: sockets, GraphQL and tRPC.
//
// https://socket.io/docs/v4/listening-to-events
// https://www.apollographql.com/docs/apollo-server/data/resolvers
// https://trpc.io/docs/server/validators
import type { Framework } from '../framework';
import { inFiles } from '../loading';

const SOCKET_LIBRARY = '{socket.io,ws}';
/** The library itself sends these events. */
const OWN_EVENTS = /^(connect(ion)?|disconnect(ing)?|error|close|open|listening)$/;
const SOCKET_SERVERS = { enablers: ['socket.io'], paths: /./ };
const MESSAGE = { on: 'callback', exceptNames: OWN_EVENTS, isStructured: true } as const;

export const REMOTE_CALLS: Framework = {
  name: 'Sockets, GraphQL and tRPC',
  platform: 'javascript',
  security: {
    hint: /socket|["']ws["']|\b(?:Query|Mutation)\b|graphql|\.input\(/i,
    sources: [{ match: `${SOCKET_LIBRARY}**.handshake`, isStructured: true }],
    handlers: [
      { ...MESSAGE, match: `${SOCKET_LIBRARY}{**.on(0),.Socket(),.WebSocket()}.{on,once}` },
      // A socket that is handed to another file has lost its type, but keeps its name.
      {
        ...MESSAGE,
        match: '?socket.{on,once}',
        confidence: 0.85,
        within: /\(\s?(?:\w{1,40},\s?){0,3}socket\b|\bsocket\s?=>/,
        inFile: inFiles(SOCKET_SERVERS),
      },
      // GraphQL checks each argument's type, so one that is declared as text cannot be an object.
      { on: 'name', match: '**.{Query,Mutation,Subscription}.**', fills: [{ at: '1' }], confidence: 0.9 },
      {
        on: 'name',
        match: '**.resolve',
        within: /["'](?:graphql|nexus|@pothos)/,
        fills: [{ at: '1' }],
        confidence: 0.9,
      },
      { on: 'parameter', match: '{type-graphql,@nestjs/graphql}.{Arg,Args}' },
      {
        on: 'callback',
        match: '**.input()**.{query,mutation,subscription}',
        fills: [{ at: '0.input' }],
        confidence: 0.9,
      },
    ],
  },
};
