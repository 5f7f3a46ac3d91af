// NestJS: the interfaces of its guards, pipes and filters, its lifecycle, and the parameters that it fills.
//
// https://docs.nestjs.com/fundamentals/lifecycle-events
// See also "Controllers", "Guards", "Pipes", "Interceptors" and "Exception filters" in the same docs.
import { ANY_NAME, baseRule, decoratedWith, oneOf } from '../../languages/hooks';
import { nodeRequestParts } from './requests';
import { type Framework } from '../framework';
import { NEST_PROVIDER_RULES } from './nestjs-providers';
import { NEST_APPLICATION, NEST_ROUTE_RULES } from './nestjs-routes';

export const NESTJS: Framework = {
  name: 'NestJS',
  platform: 'javascript',
  hooks: [
    baseRule(
      'NestJS',
      /^@nestjs\//,
      'canActivate intercept transform catch use configure validate handleRequest handleConnection handleDisconnect afterInit',
    ),
    {
      caller: 'NestJS',
      level: 'member',
      names: oneOf(
        'onModuleInit onModuleDestroy onApplicationBootstrap onApplicationShutdown beforeApplicationShutdown',
      ),
    },
    // A provider need not say which interface it implements. Angular's decorators have the same names.
    {
      caller: 'Its framework',
      level: 'member',
      names: oneOf('canActivate intercept transform catch use configure validate resolve'),
      when: (_, owner) => decoratedWith(/^(Injectable|Pipe|Catch|Module)$/)(owner),
      doubt: 'unused',
    },
    // A resolver's name is that of its field in the GraphQL schema, and a serialised member's is its key.
    {
      caller: 'Its decorator',
      level: 'member',
      names: ANY_NAME,
      when: decoratedWith(/^(Query|Mutation|Subscription|ResolveField|Expose)$/),
      doubt: 'possible',
    },
  ],
  isHook: ({ name, kind }) => kind === 'method' && /^(on(Module|Application)\w+|beforeApplicationShutdown)$/.test(name),
  wiring: {
    packages: /^@nestjs\/(common|core)$/,
    serves: true,
    objects: [NEST_APPLICATION],
    calls: [...NEST_ROUTE_RULES, ...NEST_PROVIDER_RULES],
  },
  security: {
    hint: /@(?:Body|Query|Param|Headers|Req|Request|UploadedFiles?|MessageBody|SubscribeMessage)\(/i,
    handlers: [
      { on: 'parameter', match: '@nestjs/common.{Body,Query} @nestjs/websockets.MessageBody', isStructured: true },
      { on: 'parameter', match: '@nestjs/common.{Param,Headers}' },
      { on: 'parameter', match: '@nestjs/common.{Req,Request}', fills: nodeRequestParts('*') },
      { on: 'parameter', match: '@nestjs/common.UploadedFile', fills: [{ at: '*.originalname *.buffer *.mimetype' }] },
    ],
    sinks: [
      { kind: 'redirect', match: '@nestjs/common.Redirect', isResult: true, takes: 'result.url' },
      { kind: 'xss', match: '@nestjs/common.Render', isResult: true, takes: 'result', template: { name: '0' } },
      // Express sends a string as HTML.
      {
        kind: 'xss',
        match: '@nestjs/common.{Get,Post,Put,Patch,Delete,All}',
        isResult: true,
        takes: 'result',
        after: /<[a-z!]/i,
        confidence: 0.9,
      },
      {
        kind: 'request',
        match: '@nestjs/{axios,common}.HttpService(){,.axiosRef}.{get,post,put,patch,delete,head,request}',
        takes: '0 0.url 0.baseURL',
      },
    ],
  },
};
