// Astro: the files that it loads by their paths, and the exports that it reads from them.
//
// https://docs.astro.build/en/reference/routing-reference
// See also the guides "Endpoints", "Middleware", "Actions" and "Content collections".
import type { Framework } from '../framework';
import { exportRule, type LoadedFiles } from '../loading';
import { ASTRO_WIRING } from './astro-routes';
import { HTTP_METHODS } from './routing';

const FILES: LoadedFiles = { enablers: ['astro'], paths: /^(pages\/|middleware|actions\/|content\/config\.)/ };

export const ASTRO: Framework = {
  name: 'Astro',
  platform: 'javascript',
  loads: FILES,
  hooks: [
    exportRule('Astro', FILES, `${HTTP_METHODS} ALL getStaticPaths prerender partial onRequest collections server`),
  ],
  wiring: ASTRO_WIRING,
};
