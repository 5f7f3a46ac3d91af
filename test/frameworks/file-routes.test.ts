import assert from 'node:assert/strict';
import { routesOf, wiredEdgesOf } from '../support/wiring';

const page = (name: string) => `export default function ${name}() {}`;
const manifest = (name: string) => JSON.stringify({ dependencies: { [name]: '*' } });

describe('Next.js', () => {
  it('takes routes from both of its folders', async () => {
    const routes = await routesOf({
      'web/package.json': manifest('next'),
      'web/next.config.js': `module.exports = require('@next/mdx')()({ basePath: '/shop' });`,
      'web/src/app/(main)/page.tsx': page('Home'),
      'web/src/app/(main)/@side/tags/[[...tags]]/page.tsx': page('Tags'),
      'web/src/app/(main)/@side/(.)photo/page.tsx': page('Intercepted'),
      'web/src/app/_parts/page.tsx': page('Private'),
      'web/src/app/cart/button.tsx': page('Button'),
      'web/src/app/robots.ts': page('robots'),
      'web/src/app/api/[id]/route.ts': `function save() {}\nexport { save as PUT };\nexport const GET = wrap(() => {});`,
      'web/src/pages/_app.tsx': page('App'),
      'web/src/pages/blog/index.tsx': page('Blog'),
      'web/src/pages/api/[...path].ts': page('proxy'),
      'other/package.json': '{}',
      'other/app/page.tsx': page('Other'),
    });
    assert.deepEqual(routes, [
      'GET /shop Home',
      'GET /shop/api/{id} GET',
      'PUT /shop/api/{id} save',
      'ANY /shop/api/{path} proxy',
      'GET /shop/blog Blog',
      'GET /shop/robots.txt robots',
      'GET /shop/tags/{tags} Tags',
    ]);
  });

  it('runs the layouts above a page, and the middleware that matches it', async () => {
    const edges = await wiredEdgesOf({
      'package.json': manifest('next'),
      'middleware.ts': `export function middleware() {}\nexport const config = { matcher: ['/admin/:path*'] };`,
      'app/layout.tsx': page('Root'),
      'app/(staff)/layout.tsx': page('Staff'),
      'app/(staff)/admin/page.tsx': `${page('Admin')}\nexport function generateMetadata() {}`,
      'app/page.tsx': `import { redirect } from 'next/navigation';\nexport default function Home() { redirect('/admin'); }`,
      'app/up/route.ts': 'export function GET() {}',
    });
    assert.deepEqual(edges, [
      'Admin runs_with Root',
      'Admin runs_with Staff',
      'Admin runs_with generateMetadata',
      'Admin runs_with middleware',
      'Home requests~ Admin',
      'Home runs_with Root',
    ]);
  });
});

describe('Nuxt', () => {
  const handler = 'export default defineEventHandler(() => 1);';
  const FILES = {
    'package.json': manifest('nuxt'),
    'app/pages/index.vue': `<script setup>\nuseFetch('/api/users/1');\n</script>`,
    'app/pages/(shop)/users-[group]/[[id]].vue': '<template><p /></template>',
    'app/middleware/auth.global.ts': page('auth'),
    'app/user.ts': `export const add = () => $fetch('/api/users', { method: 'post' });\nconst look = () => fetch('/');`,
    'server/api/users/index.post.ts': handler,
    'server/api/users/[id].get.ts': handler,
    'server/routes/feed.xml.ts': handler,
    'server/middleware/log.ts': handler,
    'server/utils/db.ts': handler,
  };

  it('takes routes from pages and from the server', async () => {
    assert.deepEqual(await routesOf(FILES), [
      'GET / Pages',
      'POST /api/users server/api/users/index.post.ts',
      'GET /api/users/{id} server/api/users/[id].get.ts',
      'ANY /feed.xml server/routes/feed.xml.ts',
      'GET /users-{group}/{id} Id',
    ]);
  });

  it('takes a script for a page too', async () => {
    const files = { 'package.json': manifest('nuxt'), 'pages/about.ts': 'export default {};' };
    assert.deepEqual(await routesOf(files), ['GET /about pages/about.ts']);
  });

  it('runs a named middleware only for the pages that list it', async () => {
    const files = {
      'package.json': manifest('nuxt'),
      'middleware/signedIn.ts': page('signedIn'),
      'pages/cart.vue': `<script setup>definePageMeta({ middleware: ['signed-in'] });</script>`,
      'pages/help.vue': `<script setup>definePageMeta({ title: 'signed-in' });</script>`,
    };
    assert.deepEqual(await wiredEdgesOf(files), ['Cart runs_with signedIn']);
  });

  it("runs the server's middleware for every request, and the application's for pages", async () => {
    assert.deepEqual(await wiredEdgesOf(FILES), [
      'Id runs_with auth',
      'Id runs_with server/middleware/log.ts',
      'Pages requests server/api/users/[id].get.ts',
      'Pages runs_with auth',
      'Pages runs_with server/middleware/log.ts',
      'add requests server/api/users/index.post.ts',
      'add runs_with server/middleware/log.ts',
      'look requests Pages',
    ]);
  });
});

describe('SvelteKit', () => {
  const FILES = {
    'package.json': manifest('@sveltejs/kit'),
    'src/hooks.server.js': 'export function handle() {}',
    'src/routes/(app)/+layout.server.js': 'export { session as load };\nfunction session() {}',
    'src/routes/(app)/[[lang]]/cart/+page.svelte': '<p></p>',
    'src/routes/(app)/[[lang]]/cart/+page.server.js': `export function load({ fetch }) { fetch('/files/a/b'); }
      export const actions = { pay: async () => {}, clear() {} };`,
    'src/routes/[x+2e]well-known/[id=integer]/+page.svelte': '<p></p>',
    'src/routes/files/[...path]/+server.js': 'export function GET() {}\nexport function helper() {}',
    'src/routes/files/Row.svelte': '<p></p>',
  };

  it('takes routes from pages, actions and endpoints', async () => {
    assert.deepEqual(await routesOf(FILES), [
      'GET /.well-known/{id} Page',
      'GET /files/{path} GET',
      'GET /{lang}/cart load',
      'POST /{lang}/cart actions.pay',
      'POST /{lang}/cart actions.clear',
    ]);
  });

  it('runs hooks for every route, and layouts for the pages below them', async () => {
    assert.deepEqual(await wiredEdgesOf(FILES), [
      'GET runs_with handle',
      'Page runs_with handle',
      'actions.clear runs_with handle',
      'actions.pay runs_with handle',
      'load requests GET',
      'load runs_with Page',
      'load runs_with handle',
      'load runs_with session',
    ]);
  });
});
