// The untrusted parts of the two kinds of request that JavaScript's servers have: Node's, and that of the Fetch API.
import type { FilledParts, SourceRule, SourceTraits } from '../../languages/security-rules';

type Members = readonly (SourceTraits & { names: string })[];

/** Most frameworks extend Node's request in the same way, or imitate it. */
const NODE_REQUEST: Members = [
  { names: 'query,body', isStructured: true },
  { names: 'params,param,cookies,headers,header,get,file,files,on' },
  { names: 'url,originalUrl,path,hostname', isOwnAddress: true },
];
const WEB_REQUEST: Members = [
  { names: 'json', isStructured: true },
  { names: 'text,formData,headers,cookies' },
  { names: 'url,nextUrl', isOwnAddress: true },
];

/** The untrusted members of a request, given its API path. */
export function requestSources(request: string): SourceRule[] {
  return sourcesOf(request, NODE_REQUEST);
}

export function webRequestSources(request: string): SourceRule[] {
  return sourcesOf(`${request}{,.clone()}`, WEB_REQUEST);
}

/** The untrusted parts of a request, given its place among a handler's parameters, such as `0` or `0.request`. */
export function nodeRequestParts(at: string): FilledParts[] {
  return partsOf(at, NODE_REQUEST);
}

export function webRequestParts(at: string): FilledParts[] {
  return partsOf(at, WEB_REQUEST);
}

/** The parts of the one object that SvelteKit, Astro and React Router give to a handler. */
export const REQUEST_EVENT: readonly FilledParts[] = [
  { at: '0.params 0.cookies' },
  { at: '0.url', isOwnAddress: true },
  ...webRequestParts('0.request'),
];

function sourcesOf(request: string, members: Members): SourceRule[] {
  return members.map(({ names, ...traits }) => ({ match: `${request}.{${names}}`, ...traits }));
}

function partsOf(request: string, members: Members): FilledParts[] {
  return members.map(({ names, ...traits }) => ({
    at: names.replace(/\w+/g, `${request}.$&`).replaceAll(',', ' '),
    ...traits,
  }));
}
