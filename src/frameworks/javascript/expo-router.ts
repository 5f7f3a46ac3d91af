// Expo Router: the files that it loads by their paths, and the exports that it reads from them.
//
// See "Core concepts", "API Routes" and "Router settings" in Expo's docs, under Expo Router.
import type { Framework } from '../framework';
import { exportRule, type LoadedFiles } from '../loading';
import { EXPO_WIRING } from './expo-routes';
import { HTTP_METHODS } from './routing';

const FILES: LoadedFiles = { enablers: ['expo-router'], paths: /^app\// };

export const EXPO_ROUTER: Framework = {
  name: 'Expo Router',
  platform: 'javascript',
  loads: FILES,
  hooks: [exportRule('Expo Router', FILES, `${HTTP_METHODS} ErrorBoundary generateStaticParams unstable_settings`)],
  wiring: EXPO_WIRING,
};
