// SvelteKit: the files that it loads by their paths, and the exports that it reads from them.
//
// https://svelte.dev/docs/kit/routing
// https://svelte.dev/docs/kit/hooks
import type { Framework } from '../framework';
import { exportRule, type LoadedFiles } from '../loading';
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
  security: { sinks: [{ kind: 'redirect', match: '@sveltejs/kit.redirect', takes: '1' }] },
  wiring: SVELTEKIT_WIRING,
};
