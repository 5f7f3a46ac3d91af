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
    sinks: [
      { kind: 'redirect', match: '{h3.,,?}sendRedirect', takes: '1' },
      { kind: 'redirect', match: '{,?}navigateTo', when: /^external=true$/m },
      { kind: 'request', match: '{h3.,,?}{proxyRequest,sendProxy}', takes: '1' },
    ],
  },
  wiring: NUXT_WIRING,
};
