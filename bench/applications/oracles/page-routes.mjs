// Writes the pages of an application as React Router or Vue Router has them. Run it in the application's root:
//
//   node page-routes.mjs MODULE EXPORT TOOLS
//
// MODULE makes the router, and EXPORT is its name. TOOLS is a folder in which the router
// is installed. Every other package and every component is replaced by a stand-in that only knows its file.
import { createRequire } from 'node:module';
import path from 'node:path';
import { build } from 'esbuild';

const [entry, exported, tools] = process.argv.slice(2);
const requireTool = createRequire(path.resolve(tools, 'package.json'));
const REAL = /^(react(\/jsx-runtime)?|react-router|vue-router)$/;
const COMPONENT = /\.(vue|[jt]sx)$/;

const components = {
  name: 'components',
  setup(bundler) {
    bundler.onLoad({ filter: COMPONENT }, ({ path: file }) => {
      const contents = `module.exports = standIn(${JSON.stringify(path.relative('.', file))})`;
      return file === path.resolve(entry) ? undefined : { contents };
    });
  },
};
const options = { bundle: true, write: false, format: 'cjs', packages: 'external', jsx: 'automatic' };
const define = { 'import.meta.env': '{}' };
const { outputFiles } = await build({
  ...options,
  define,
  logLevel: 'error',
  entryPoints: [entry],
  plugins: [components],
});
const module = { exports: {} };
new Function('module', 'require', 'standIn', outputFiles[0].text)(module, requirePackage, standIn);

const router = module.exports[exported];
const pages = router.getRoutes ? router.getRoutes().map(pageOfVue) : pagesOfReact(router.routes);
console.log(JSON.stringify({ ignoresTrailingSlash: true, routes: await Promise.all(pages) }));

/** There is no browser here, so no router may use its history. */
function requirePackage(specifier) {
  const name = specifier.replace(/^react-router-dom$/, 'react-router');
  if (!REAL.test(name)) return standIn();
  const real = requireTool(name);
  const { createMemoryHistory } = real;
  return {
    ...real,
    createBrowserRouter: (routes) => ({ routes }),
    createWebHistory: createMemoryHistory,
    createWebHashHistory: createMemoryHistory,
    lazy: (load) => Object.assign(() => null, { load }),
  };
}

/** A module whose every export is one function. Given a function, as a wrapper of `lazy` is, that loads the page. */
function standIn(file) {
  const component = Object.assign((load) => Object.assign(() => null, { load }), { file });
  const members = new Proxy({}, { get: (_, key) => (key === 'then' ? undefined : component) });
  return Object.create(members, { __esModule: { value: true } });
}

async function pageOfVue({ path: pattern, components: { default: component } }) {
  return pageAt(pattern, component.file ?? (await component()).default.file);
}

/** A page is what the router shows last for the path of one of its routes. */
function pagesOfReact(routes) {
  const pathsIn = (list, parent) =>
    list.flatMap((route) => {
      const whole = route.path?.startsWith('/') ? route.path : path.posix.join(parent, route.path ?? '');
      return route.children ? pathsIn(route.children, whole) : whole;
    });
  return pathsIn(routes, '/').map(async (pattern) => {
    const { route } = requireTool('react-router').matchRoutes(routes, pattern).at(-1);
    const component = route.element.type;
    return pageAt(pattern, component.file ?? (await component.load?.())?.default.file);
  });
}

function pageAt(pattern, file) {
  return { method: 'GET', path: pattern.replace(/:(\w+)/g, '{$1}'), file };
}
