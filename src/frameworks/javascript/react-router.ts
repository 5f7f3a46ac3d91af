// React Router and Remix: their pages, the files that they load by their paths, and the exports that they read.
//
// https://reactrouter.com/start/framework/route-module
import { IN_BROWSER } from '../../languages/javascript/security';
import type { Framework } from '../framework';
import { exportRule, inFiles, type LoadedFiles } from '../loading';
import { ROUTE_MODULE_FILES } from './react-router-modules';
import { REACT_ROUTER_CALLS, readWrappedRoutes } from './react-router-routes';
import { REQUEST_EVENT } from './requests';

const FILES: LoadedFiles = {
  enablers: ['@react-router/dev', '@remix-run/react'],
  paths: /^app\/(routes[/.]|root\.|entry\.)/,
};

export const REACT_ROUTER: Framework = {
  name: 'React Router',
  platform: 'javascript',
  loads: FILES,
  hooks: [
    exportRule(
      'Its router',
      FILES,
      `loader action clientLoader clientAction meta links headers handle shouldRevalidate middleware ErrorBoundary
      HydrateFallback Layout`,
    ),
  ],
  wiring: {
    packages: /^(react-router(-dom|-native)?|@remix-run\/react)$/,
    enabledBy: FILES,
    serves: true,
    calls: REACT_ROUTER_CALLS,
    elements: [readWrappedRoutes],
    files: ROUTE_MODULE_FILES,
  },
  security: {
    hint: /\buse(?:Params|Location)\b/i,
    sources: [
      {
        match:
          '{react-router,react-router-dom,@remix-run/react}.{useParams,useSearchParams,useLocation().{search,hash}}',
        ...IN_BROWSER,
      },
    ],
    sinks: [
      { kind: 'redirect', match: '{react-router,react-router-dom,@remix-run/*}.{redirect,redirectDocument,replace}' },
    ],
    sanitisers: [{ match: 'remix-utils**.safeRedirect', clears: ['redirect'] }],
    handlers: [{ on: 'name', match: 'loader action', inFile: inFiles(FILES), fills: REQUEST_EVENT }],
  },
};
