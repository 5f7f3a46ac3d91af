// The screens and the API routes in Expo Router's `app` folder, and its links.
//
// See `matchers.js` of Expo Router 59.
import type { Constant } from '../wiring/constant';
import type { Fact } from '../wiring/facts';
import type { FileContext, Wiring } from '../wiring/rules';
import {
  exportedCode,
  fileRoute,
  filesAround,
  pathOfSteps,
  routesOfExports,
  scriptNames,
  stepsOf,
  withoutIndex,
} from './file-routes';
import { linkTo, propOf } from './links';

const FILES = { enablers: ['expo-router'], paths: /^app\/.*(?<!\.d)\.[jt]sx?$/ };

export const EXPO_WIRING: Wiring = {
  enabledBy: FILES,
  serves: true,
  files: [{ ...FILES, read: readFile }],
  calls: [
    { match: 'expo-router.{Link,Redirect}', read: (call) => linkToScreen(propOf(call, 'href')) },
    {
      match: 'expo-router.{router,useRouter()}.{push,replace,navigate,dismissTo}',
      read: (call) => linkToScreen(call.arguments.items[0]),
    },
  ],
};

/** A name that begins with `+` is that of a special file, such as `+not-found`. A screen may have one for each platform. */
function readFile(context: FileContext): Fact[] {
  const steps = stepsOf(context).slice(1);
  const name = steps.pop()!.replace(/\.(android|ios|native|web)$/, '');
  const path = pathOfSteps(withoutIndex([...steps, name.replace(/\+api$/, '')]));
  if (name.endsWith('+api')) return routesOfExports(context, path);
  const handler = name === '_layout' || name.startsWith('+') ? undefined : exportedCode(context, 'default');
  const runs = filesAround(context, scriptNames('_layout'), steps.length).flatMap(
    (layout) => exportedCode(context, 'default', layout) ?? [],
  );
  return handler ? fileRoute(context, { path, methods: ['GET'], handler, runs, page: 'client' }) : [];
}

/** A link may name the groups that its path passes, as `/(tabs)/home` does. */
function linkToScreen(target: Constant | undefined): Fact[] {
  return linkTo(target, { reaches: 'page', rewrite: (piece) => piece.replace(/(?<=\/)\([^()/]*\)\/?/g, '') });
}
