// Next.js: the files of its two routers, the exports that it reads from them, and its requests.
//
// https://nextjs.org/docs/15/app/api-reference/file-conventions
// https://nextjs.org/docs/pages/getting-started/project-structure
import { webResponseSinks } from '../../languages/javascript/security';
import type { Framework } from '../framework';
import { exportRule, type LoadedFiles } from '../loading';
import { NEXT_WIRING } from './next-routes';
import { HTTP_METHODS, redirectSink, requestSources, responseSinks } from './routing';

const FILES: LoadedFiles = {
  enablers: ['next'],
  paths:
    /^(pages\/|app\/(.*\/)?(page|layout|route|loading|error|global-error|(global-)?not-found|forbidden|unauthorized|template|default|sitemap|robots|manifest|[\w-]*(icon|image))\.|(middleware|proxy|instrumentation(-client)?|mdx-components)\.)/,
};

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
    hint: /["']next/i,
    sources: [
      ...requestSources('next.NextApiRequest()'),
      { match: 'next/server.NextRequest().json', isStructured: true },
      { match: 'next/server.NextRequest().{url,nextUrl,text,formData,headers,cookies}' },
      { match: 'next/headers.{headers,cookies} next/navigation.useSearchParams next/router.useRouter().query' },
      { match: '?{req,request}.nextUrl', confidence: 0.85 },
    ],
    sinks: [
      ...responseSinks('next.NextApiResponse()'),
      redirectSink('{next/navigation,next/server.NextResponse}'),
      ...webResponseSinks('next/server.NextResponse'),
      { kind: 'redirect', match: 'next/navigation.{permanentRedirect,useRouter().push,useRouter().replace}' },
      { kind: 'request', match: 'next/server.NextResponse.rewrite' },
    ],
    exits: 'next/navigation.notFound',
  },
};
