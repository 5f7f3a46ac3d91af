// What JavaScript's server frameworks have in common. Most of them extend Node's request and response, or imitate them.
import { SETS_LOCATION, type SinkRule } from '../../languages/security-rules';

/** The methods that register a handler, as an alternative in an API path. */
export const ROUTE_METHODS = '{get,post,put,patch,delete,all,use,options,head}';
/** The names under which a file of routes exports its handlers. */
export const HTTP_METHODS = 'GET HEAD POST PUT PATCH DELETE OPTIONS';

/** The dangerous methods of a response, given its API path. They may follow a call that sets its status or a header. */
export function responseSinks(response: string): SinkRule[] {
  const chained = `${response}{,.{status,type,contentType,set,header,setHeader,cookie,attachment}()}{,.{status,type,set}()}`;
  return [
    { kind: 'path', match: `${chained}.{sendFile,download}`, unless: /^root=/m },
    { kind: 'path', match: `${chained}.{sendFile,download}`, takes: '1.root', when: /^root=/m },
    { kind: 'xss', match: `${chained}.{send,write,end}`, unless: /^0=JSON\.stringify\(\)$/m, confidence: 0.9 },
    renderSink(`${chained}.render`),
    { kind: 'xss', match: `${response}.locals.*`, isAssignment: true, takes: 'value', template: { isGlobal: true } },
    redirectSink(chained),
    { kind: 'redirect', match: `${chained}.location` },
    { kind: 'redirect', match: `${chained}.{set,header,setHeader}`, takes: '1', when: SETS_LOCATION },
  ];
}

/** The sink for a function that takes the name of a template, and then its context. */
export function renderSink(match: string): SinkRule {
  return { kind: 'xss', match, takes: '1', template: { name: '0' } };
}

/** The sink for a `redirect` method. The URL is the first argument, or the second if a status comes first. */
export function redirectSink(receiver: string): SinkRule {
  return { kind: 'redirect', match: `${receiver}.redirect`, takes: '0 1' };
}
