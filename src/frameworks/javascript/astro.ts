// Astro: the files that it loads by their paths, and the exports that it reads from them.
//
// https://docs.astro.build/en/reference/routing-reference
// See also the guides "Endpoints", "Middleware", "Actions" and "Content collections".
import type { Framework } from '../framework';
import { exportRule, inFiles, type LoadedFiles } from '../loading';
import { ASTRO_WIRING } from './astro-routes';
import { REQUEST_EVENT, webRequestSources } from './requests';
import { HTTP_METHODS } from './routing';

const FILES: LoadedFiles = {
  enablers: ['astro'],
  paths: /^(pages\/|middleware|actions\/|content[/.]config\.|live\.config\.)/,
};

export const ASTRO: Framework = {
  name: 'Astro',
  platform: 'javascript',
  loads: FILES,
  hooks: [
    exportRule('Astro', FILES, `${HTTP_METHODS} ALL getStaticPaths prerender partial onRequest collections server`),
    { caller: 'Astro', level: 'top', names: /^Props$/, inFile: isComponent },
    // `paginate()` gives a page the first, and a Markdown page gives its layout the others.
    {
      caller: 'Astro',
      level: 'member',
      names: /^page$/,
      inFile: (path) => isComponent(path) && /pages\/.*\[(\.\.\.)?page\]/.test(path),
    },
    {
      caller: 'Astro',
      level: 'member',
      names: /^(frontmatter|rawContent|compiledContent)$/,
      inFile: isComponent,
      doubt: 'possible',
    },
  ],
  wiring: ASTRO_WIRING,
  security: {
    hint: /\bAstro\.(?:url|params|request|cookies)/i,
    sources: [
      { match: 'Astro.{params,cookies}' },
      { match: 'Astro.url', isOwnAddress: true },
      ...webRequestSources('Astro.request'),
    ],
    handlers: [{ on: 'name', match: `ALL onRequest ${HTTP_METHODS}`, inFile: inFiles(FILES), fills: REQUEST_EVENT }],
  },
};

function isComponent(path: string): boolean {
  return path.endsWith('.astro');
}
