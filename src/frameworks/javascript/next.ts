// Next.js: the files of its two routers, the exports that it reads from them, and its requests.
//
// https://nextjs.org/docs/15/app/api-reference/file-conventions
// https://nextjs.org/docs/pages/getting-started/project-structure
import { webResponseSinks } from '../../languages/javascript/security';
import { IN_BROWSER } from '../../languages/javascript/security';
import type { Framework } from '../framework';
import { exportRule, inFiles, type LoadedFiles } from '../loading';
import { NEXT_WIRING } from './next-routes';
import { nodeRequestParts, requestSources, webRequestParts, webRequestSources } from './requests';
import { HTTP_METHODS, redirectSink, responseSinks } from './routing';

const FILES: LoadedFiles = {
  enablers: ['next'],
  paths:
    /^(pages\/|app\/(.*\/)?(page|layout|route|loading|error|global-error|(global-)?not-found|forbidden|unauthorized|template|default|sitemap|robots|manifest|[\w-]*(icon|image))\.|(middleware|proxy|instrumentation(-client)?|mdx-components)\.)/,
};

const inAppRouter = inFiles({ ...FILES, paths: /^(app\/(.*\/)?(page|layout|route|[\w-]*image)|middleware|proxy)\./ });
const inPagesRouter = inFiles({ ...FILES, paths: /^pages\// });
/** A page gets its parameters first, and a route's handler gets them after the request. */
const APP_PARAMETERS = [{ at: '0.params 0.searchParams 1.params' }, ...webRequestParts('0')];

export const NEXT: Framework = {
  name: 'Next.js',
  platform: 'javascript',
  loads: FILES,
  hooks: [
    exportRule(
      'Next.js',
      FILES,
      `${HTTP_METHODS} generateMetadata generateStaticParams generateViewport generateImageMetadata generateSitemaps
      getServerSideProps getStaticProps getStaticPaths reportWebVitals middleware proxy register onRequestError
      useMDXComponents metadata viewport config dynamic dynamicParams revalidate fetchCache runtime preferredRegion
      maxDuration alt size contentType`,
    ),
  ],
  wiring: NEXT_WIRING,
  security: {
    hint: /["'](?:next|use server)/i,
    sources: [
      ...requestSources('next.NextApiRequest()'),
      ...webRequestSources('next/server.NextRequest()'),
      { match: 'next/headers.{headers,cookies}' },
      { match: 'next/navigation.use{SearchParams,Params} next/router.useRouter().query', ...IN_BROWSER },
      { match: '?{req,request}.nextUrl', confidence: 0.85, isOwnAddress: true },
    ],
    handlers: [
      { on: 'route', match: 'Next.js', inFile: inAppRouter, fills: APP_PARAMETERS },
      {
        on: 'name',
        match: `default generateMetadata middleware proxy ${HTTP_METHODS}`,
        inFile: inAppRouter,
        fills: APP_PARAMETERS,
      },
      {
        on: 'name',
        match: 'default',
        inFile: inFiles({ ...FILES, paths: /^pages\/api\// }),
        fills: nodeRequestParts('0'),
      },
      {
        on: 'name',
        match: 'getServerSideProps',
        inFile: inPagesRouter,
        fills: [{ at: '0.params 0.query' }, ...nodeRequestParts('0.req')],
      },
      // Anyone can call a server action, with any arguments.
      { on: 'name', match: '*', within: /^\uFEFF?["']use server["']/m, exceptNames: /^(user|session|ctx|context)$/ },
      { on: 'name', match: '"use_server"' },
    ],
    sinks: [
      ...responseSinks('next.NextApiResponse()'),
      redirectSink('{next/navigation,next/server.NextResponse}'),
      ...webResponseSinks('next/server.NextResponse'),
      { kind: 'redirect', match: 'next/navigation.{permanentRedirect,useRouter().push,useRouter().replace}' },
      { kind: 'request', match: 'next/server.NextResponse.rewrite' },
    ],
    exits: 'next/navigation.{notFound,redirect,permanentRedirect,forbidden,unauthorized}',
  },
};
