// Nuxt: the folders from which it loads files. What it imports automatically is resolved like any import, in
// `languages/javascript/auto-imports/`.
//
// https://nuxt.com/docs/guide/concepts/auto-imports/
// See also "Directory Structure" in the same docs.
import { type Framework } from '../framework';
import { NUXT_WIRING } from './nuxt-routes';

export const NUXT: Framework = {
  name: 'Nuxt',
  platform: 'javascript',
  loads: {
    enablers: ['nuxt'],
    paths: /^(app\/)?(pages|layouts|middleware|plugins|server(?!\/utils\/)|modules)\//,
  },
  security: {
    hint: /\b(?:getQuery|read(?:Raw|Validated)?Body|get(?:Validated)?(?:Query|RouterParam)|readFormData|readMultipart|get(?:Request)?(?:Header|Cookie|URL))/i,
    // Nuxt imports the functions of h3 by itself, so they may have no module.
    sources: [
      { match: '{,h3.,#imports.}{readBody,readValidatedBody}', isStructured: true },
      {
        match: `{,h3.,#imports.}{get{,Validated}{Query,RouterParam,RouterParams},read{RawBody,FormData,MultipartFormData}}
          {,h3.,#imports.}{get{,Request}{Header,Headers},getCookie,parseCookies}`,
      },
      { match: '{,h3.,#imports.}getRequestURL', isOwnAddress: true },
    ],
    handlers: [{ on: 'route', match: 'Nuxt', fills: [{ at: '0.context.params' }] }],
    sinks: [
      { kind: 'redirect', match: '{h3.,,?}sendRedirect', takes: '1' },
      { kind: 'redirect', match: '{,?}navigateTo', when: /^external=true$/m },
      { kind: 'request', match: '{h3.,,?}{proxyRequest,sendProxy}', takes: '1' },
    ],
  },
  wiring: NUXT_WIRING,
};
