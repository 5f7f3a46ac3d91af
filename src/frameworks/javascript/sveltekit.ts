// SvelteKit: the files that it loads by their paths, and the exports that it reads from them.
//
// https://svelte.dev/docs/kit/routing
// https://svelte.dev/docs/kit/hooks
import { IN_BROWSER } from '../../languages/javascript/security';
import type { Framework } from '../framework';
import { exportRule, inFiles, type LoadedFiles } from '../loading';
import { REQUEST_EVENT } from './requests';
import { HTTP_METHODS } from './routing';
import { SVELTEKIT_WIRING } from './sveltekit-routes';

const FILES: LoadedFiles = {
  enablers: ['@sveltejs/kit'],
  paths: /^(routes\/(.*\/)?\+|params\/|hooks\.|service-worker)/,
};

export const SVELTEKIT: Framework = {
  name: 'SvelteKit',
  platform: 'javascript',
  loads: FILES,
  hooks: [
    exportRule(
      'SvelteKit',
      FILES,
      `${HTTP_METHODS} fallback load actions entries prerender ssr csr trailingSlash config match handle handleError
      handleFetch init reroute transport`,
    ),
  ],
  security: {
    hint: /\$app\/(?:state|stores|server)/i,
    sources: [
      { match: '$app/{state,stores}.page{,.**}.params', ...IN_BROWSER },
      { match: '$app/{state,stores}.page{,.**}.url', ...IN_BROWSER, isOwnAddress: true },
    ],
    exits: '@sveltejs/kit.{error,redirect}',
    handlers: [
      { on: 'name', match: `load fallback actions.* ${HTTP_METHODS}`, inFile: inFiles(FILES), fills: REQUEST_EVENT },
      {
        on: 'name',
        match: 'handle',
        inFile: inFiles(FILES),
        fills: REQUEST_EVENT.map((each) => ({ ...each, at: each.at.replaceAll('0.', '0.event.') })),
      },
    ],
    sinks: [
      { kind: 'redirect', match: '@sveltejs/kit.redirect', takes: '1' },
      {
        kind: 'xss',
        match: '?load',
        isResult: true,
        takes: 'result',
        template: { component: { file: componentBeside, prop: 'data' } },
      },
      {
        kind: 'xss',
        match: '?actions.*',
        isResult: true,
        takes: 'result',
        template: { component: { file: componentBeside, prop: 'form' } },
      },
    ],
  },
  wiring: SVELTEKIT_WIRING,
};

/** Empty for a file that is not that of a page or a layout. */
function componentBeside(path: string): string {
  const stem = /^(.*\+(?:page|layout))(?:\.server)?\.[jt]s$/.exec(path)?.[1];
  return stem ? `${stem}.svelte` : '';
}
