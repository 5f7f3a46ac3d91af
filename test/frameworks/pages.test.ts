import assert from 'node:assert/strict';
import { computedRoutesIn, servedRoutes } from '../../src/graph/queries/routes';
import { MemoryGraph } from '../support/graph';
import { routesOf, wiredEdgesOf } from '../support/wiring';

const components = (...names: string[]): string =>
  names.map((name) => `export function ${name}() { return <p />; }`).join('\n');
const linksOf = (files: string): Promise<string[]> => wiredEdgesOf(files, ['requests']);

describe('React Router', () => {
  it('reads route objects with children, lazy modules and a base', async () => {
    const files = `
      //- pages.tsx
      ${components('Shell', 'Guard', 'Home', 'Cart', 'Order', 'Terms', 'Missing', 'Decoy')}
      export function loadOrder() {}
      //- stats.tsx
      export function Component() { return <p />; }
      //- help.tsx
      export default function Help() { return <p />; }
      //- router.tsx
      import { lazy, Suspense } from 'react';
      import { createBrowserRouter } from 'react-router-dom';
      import { Shell, Guard, Home, Cart, Order, Terms, Missing, Decoy, loadOrder } from './pages';
      const LazyHelp = lazy(() => import('./help'));
      const legal = [{ path: '/en?/terms', element: <Terms /> }];
      const menu = [{ path: '/decoy', element: <Decoy /> }];
      export const router = createBrowserRouter([
        { path: '/', element: <Shell />, children: [
          { index: true, element: <Home /> },
          { element: <Guard />, children: [{ path: 'orders/:id', Component: Order, loader: loadOrder }] },
          { path: 'cart', element: <Guard><div><Cart /></div></Guard> },
          { path: 'stats', lazy: () => import('./stats') },
          { path: 'help', element: <Suspense fallback={<Decoy />}><LazyHelp /></Suspense> },
          ...legal,
          { path: '*', element: <Missing /> },
        ] },
      ], { basename: '/shop' });
    `;
    assert.deepEqual(await routesOf(files), [
      'GET /shop Home',
      'GET /shop/cart Cart',
      'GET /shop/en/terms Terms',
      'GET /shop/help Help',
      'GET /shop/orders/{id} Order',
      'GET /shop/stats Component',
      'GET /shop/terms Terms',
      'GET /shop/{} Missing',
    ]);
    assert.deepEqual(
      (await wiredEdgesOf(files)).filter((edge) => edge.startsWith('Order')),
      ['Order runs_with Guard', 'Order runs_with Shell', 'Order runs_with loadOrder'],
    );
  });

  it('reads nested, mapped and descendant <Route> elements', async () => {
    const files = `
      //- pages.tsx
      ${components('Shell', 'Home', 'Cart', 'Terms', 'Team', 'Member', 'Debug')}
      //- main.tsx
      import { BrowserRouter } from 'react-router';
      import { App } from './app';
      render(<BrowserRouter basename="/shop/"><App /></BrowserRouter>);
      //- admin.tsx
      import { Route, Routes } from 'react-router';
      import { Team, Member } from './pages';
      function Sections() {
        return <Routes><Route path="team"><Route index element={<Team />} /><Route path=":id" element={<Member />} /></Route></Routes>;
      }
      export function Admin() { return <main><Sections /></main>; }
      //- app.tsx
      import { Route, Routes } from 'react-router';
      import { Shell, Home, Cart, Terms, Debug } from './pages';
      import { Admin } from './admin';
      const table = [{ path: 'cart', view: Cart }, { path: 'terms', view: Terms }, { path: 'heading' }];
      export function App({ isLocal }) {
        return (
          <Routes>
            {/* <Route path="old" element={<Cart />} /> */}
            <Route element={<Shell />}>
              <Route index element={<Home />} />
              {table.map((row) => row.view && <Route key={row.path} path={row.path} element={<row.view />} />)}
            </Route>
            {isLocal && <><Route path="debug" element={<Debug />} /></>}
            <Route path="admin/*" element={<Admin />} />
          </Routes>
        );
      }
      //- map.tsx
      import { Route, Routes } from 'map-kit';
      export const Map = () => <Routes><Route path="north" /></Routes>;
    `;
    assert.deepEqual(await routesOf(files), [
      'GET /shop Home',
      'GET /shop/admin/team Team',
      'GET /shop/admin/team/{id} Member',
      'GET /shop/admin/{} Admin',
      'GET /shop/cart Cart',
      'GET /shop/debug Debug',
      'GET /shop/terms Terms',
    ]);
  });

  it('ends at a table and a module that hold themselves', async () => {
    const files = `
      //- page.tsx
      export default either(${'() => import("./page"), '.repeat(30)});
      //- router.tsx
      import { createBrowserRouter } from 'react-router';
      const endless = () => [{ children: endless() }, { children: endless() }];
      createBrowserRouter([{ path: '/', lazy: () => import('./page') }, ...endless()]);
    `;
    assert.deepEqual(await routesOf(files), ['GET / page.tsx']);
  });

  it('reads createRoutesFromElements, and the <Switch> of version 5', async () => {
    const files = `
      //- pages.jsx
      ${components('Home', 'Cart', 'Order', 'Account', 'Missing', 'Private')}
      //- new.jsx
      import { createHashRouter, createRoutesFromElements, Route } from 'react-router-dom';
      import { Order } from './pages';
      createHashRouter(createRoutesFromElements(<Route path="/orders"><Route path=":id" element={<Order />} /></Route>));
      //- old.jsx
      import { Switch, Route, Redirect, useHistory } from 'react-router-dom';
      import { Home, Cart, Account, Missing, Private } from './pages';
      export const Old = () => (
        <Switch>
          <Route exact path="/" component={Home} />
          <Route path={['/cart', '/basket']}><Cart /></Route>
          <Private path="/account" component={Account} />
          <Route render={() => <Missing />} />
        </Switch>
      );
      export function leave() { useHistory().push('/account/password'); }
    `;
    assert.deepEqual(await routesOf(files), [
      'GET / Home',
      'GET /account Account',
      'GET /basket Cart',
      'GET /cart Cart',
      'GET /orders/{id} Order',
      'GET /{} Missing',
    ]);
    assert.deepEqual(await linksOf(files), ['leave requests~ Account']);
  });

  it('reads the modules that routes.ts lists', async () => {
    const files = `
      //- package.json
      { "devDependencies": { "@react-router/dev": "7" } }
      //- app/root.tsx
      export default function Root() {}
      //- app/routes.ts
      import { index, layout, prefix, route } from '@react-router/dev/routes';
      export default [
        index('./home.tsx'),
        layout('./frame.tsx', [...prefix('orders', [route(':id', 'routes/order.tsx', { id: 'order' })])]),
        route('feed.xml', 'feed.ts'),
      ];
      //- app/home.tsx
      import { Form } from 'react-router';
      export default function Home() { return <Form method="post" action="/orders/7" />; }
      //- app/frame.tsx
      export default function Frame() {}
      //- app/feed.ts
      export function loader() {}
      //- app/routes/order.tsx
      export default function Order() {}
      export function action() {}
      //- app/routes/unlisted.tsx
      export default function Unlisted() {}
    `;
    assert.deepEqual(await routesOf(files), [
      'GET / Home',
      'GET /feed.xml loader',
      'GET /orders/{id} Order',
      'POST /orders/{id} action',
    ]);
    assert.deepEqual(await linksOf(files), ['Home requests~ action']);
  });

  it("reads Remix's flat files", async () => {
    const names = {
      _index: 'Home',
      _auth: 'AuthLayout',
      '_auth.login': 'Login',
      notes: 'NotesLayout',
      'notes._index': 'Notes',
      'notes.$id_.edit': 'Edit',
      '($lang).about/route': 'About',
      '($lang).about/card': 'Card',
      'files.$': 'Files',
      '[sitemap.xml]': 'Sitemap',
    };
    const files = Object.entries(names).map(([file, name]): [string, string] => [
      `app/routes/${file}.tsx`,
      `export default function ${name}() {}`,
    ]);
    const manifest = '{ "dependencies": { "@remix-run/react": "2" } }';
    assert.deepEqual(await routesOf({ 'package.json': manifest, ...Object.fromEntries(files) }), [
      'GET / Home',
      'GET /files/{} Files',
      'GET /login Login',
      'GET /notes Notes',
      'GET /notes/{id}/edit Edit',
      'GET /sitemap.xml Sitemap',
      'GET /{lang}/about About',
    ]);
  });
});

describe('links', () => {
  const SHOP = `
      //- web/pages.tsx
      ${components('Cart', 'Order', 'Orders', 'Missing')}
      //- web/router.tsx
      import { createBrowserRouter } from 'react-router';
      import { Cart, Order, Orders, Missing } from './pages';
      createBrowserRouter([
        { path: '/cart', element: <Cart /> },
        { path: '/orders', element: <Orders /> },
        { path: '/orders/:id', element: <Order /> },
        { path: '*', element: <Missing /> },
      ]);
      //- api/server.ts
      import express from 'express';
      function listOrders() {}
      function logOut() {}
      express().get('/orders', listOrders).post('/logout', logOut);`;

  it('joins elements and calls with pages, through constants, lists and wrappers', async () => {
    const files = `${SHOP}
      //- web/links.tsx
      import { forwardRef } from 'react';
      import { Link, NavLink, Navigate, redirect, useNavigate } from 'react-router';
      import { Button } from 'ui-kit';
      const MENU = [{ to: '/cart' }, { to: '/orders' }];
      const Styled = forwardRef(({ tone, ...rest }, ref) => <Link ref={ref} {...rest} />);
      const OrderLink = ({ path }) => <Link to={'/orders' + path} />;
      export const Plain = ({ id }) => <Link to={\`/orders/\${id}?tab=1\`}>one</Link>;
      export const Menu = () => MENU.filter(Boolean).map(({ to }) => <NavLink to={to} />);
      export const Away = () => <Navigate to={{ pathname: '/cart' }} />;
      export const Wrapped = () => <Styled to="/cart" />;
      export const Prefixed = () => <OrderLink path="/7" />;
      export const Rendered = () => <Button component={Link} to="/cart" />;
      export const Foreign = () => <Button href="/cart" />;
      export const Anchor = () => <a href="/cart#total" />;
      export const Form = () => <form method="POST" action="/logout" />;
      export function Hook() { const navigate = useNavigate(); return () => navigate('/cart'); }
      export function load() { throw redirect('/cart'); }
    `;
    assert.deepEqual(await linksOf(files), [
      'Anchor requests~ Cart',
      'Away requests~ Cart',
      'Foreign requests?~ Cart',
      'Form requests~ logOut',
      'Hook requests~ Cart',
      'Menu requests~ Cart',
      'Menu requests~ Orders',
      'OrderLink requests~ Orders',
      'Plain requests~ Order',
      'Prefixed requests~ Order',
      'Rendered requests~ Cart',
      'Wrapped requests~ Cart',
      'load requests~ Cart',
    ]);
  });

  it('leaves out other hosts, anchors, static files and what only looks like a link', async () => {
    const files = `${SHOP}
      //- web/links.tsx
      import { Link } from 'react-router';
      export const Outside = ({ host }) => <p>
        <a href="https://example.com/cart" /><a href={\`https://\${host}/cart\`} /><a href="mailto:a@example.com" />
        <a href="#cart" /><Link to="?page=2" /><a href="/orders/terms.pdf" /><a href="/blog" />
        <link href="/cart" /><img src="/cart" /><Icon name="/cart" />
      </p>;
      export function navigate(path) {}
      export function local() { navigate('/cart'); }
    `;
    assert.deepEqual(await linksOf(files), []);
  });

  it("keeps a server's requests and a router's links apart, and lets a browser open both", async () => {
    const files = `${SHOP}
      //- web/client.tsx
      import { Link } from 'react-router';
      export const load = () => fetch('/orders');
      export const lost = () => fetch('/cart');
      export const Show = () => <Link to="/orders" />;
      //- web/cart.spec.ts
      import { test } from '@playwright/test';
      test('opens', async ({ page }) => { await page.goto('/#/cart'); });
    `;
    assert.deepEqual(await linksOf(files), [
      'Show requests~ Orders',
      'load requests listOrders',
      'web/cart.spec.ts requests Cart',
    ]);
  });

  it("joins Next.js's <Link> below the base path", async () => {
    const files = `
      //- package.json
      { "dependencies": { "next": "15" } }
      //- next.config.js
      module.exports = { basePath: '/shop' };
      //- app/[slug]/page.tsx
      export default function Page() {}
      //- app/nav.tsx
      import Link from 'next/link';
      export const Nav = () => <Link href="/about" />;
      export const Logo = () => <a href="/shop/logo.svg" />;
    `;
    assert.deepEqual(await linksOf(files), ['Nav requests~ Page']);
  });

  it("joins SvelteKit's anchors, and a form with the action that it names", async () => {
    const files = `
      //- package.json
      { "devDependencies": { "@sveltejs/kit": "2" } }
      //- src/routes/users/[name]/+page.server.js
      export function load() {}
      export const actions = { follow() {}, block() {} };
      //- src/routes/users/[name]/+page.svelte
      <form method="POST" action="?/follow"></form>
      //- src/lib/Go.svelte
      <script>let { href } = $props();</script>
      <a {href}>go</a>
      //- src/lib/Card.svelte
      <script>export let name;</script>
      <a href="/users/{name}">{name}</a>
      //- src/lib/Menu.svelte
      <script>import Go from './Go.svelte';</script>
      <Go href="/users/me" /> <!-- <form method="POST" action="/users/me?/block"> -->
    `;
    assert.deepEqual(await linksOf(files), [
      'Card requests~ load',
      'Menu requests~ load',
      'Page requests~ actions.follow',
    ]);
  });
});

describe('Vue Router', () => {
  const FILES = `
      //- Home.vue
      <template><p /></template>
      //- User.vue
      <template><router-view /></template>
      //- Posts.vue
      <template><p /></template>
      //- routes.ts
      import Home from './Home.vue';
      const Posts = () => import('./Posts.vue');
      export default [
        { path: '/', name: 'home', alias: '/start', component: Home },
        { path: '/users/:id(\\\\d+)', component: () => import('./User.vue'), children: [
          { path: 'posts', name: 'posts', component: Posts },
        ] },
        { path: '/old', redirect: { name: 'home' } },
      ];
      //- router.ts
      import { createRouter, createWebHistory } from 'vue-router';
      import routes from './routes';
      export const router = createRouter({ history: createWebHistory('/app/'), routes });
      export function routerPush(name: string) { return router.push({ name }); }`;

  it('lists each page where its record is written', async () => {
    const { graph } = await MemoryGraph.of(FILES);
    assert.deepEqual(
      servedRoutes(graph).map(
        ({ path, handler, name = '', file, line }) => `${path} ${handler} ${name} ${file}:${line}`,
      ),
      [
        '/app Home.vue::function::Home home routes.ts:4',
        '/app/old routes.ts  routes.ts:8',
        '/app/start Home.vue::function::Home home routes.ts:4',
        '/app/users/{id} User.vue::function::User  routes.ts:5',
        '/app/users/{id}/posts Posts.vue::function::Posts posts routes.ts:6',
      ],
    );
    graph.close();
  });

  it('joins links by path and by name, in scripts and in markup', async () => {
    const files = `${FILES}
      //- AppLink.vue
      <script setup lang="ts">const props = defineProps<{ name: string }>();</script>
      <template><RouterLink :to="props" /></template>
      //- Wrapped.vue
      <script setup>import AppLink from './AppLink.vue';</script>
      <template><app-link name="posts" /><input name="home" /></template>
      //- Menu.vue
      <script setup>
      import { computed } from 'vue';
      const all = computed(() => [{ to: '/' }, { to: { name: 'posts' } }]);
      const shown = computed(() => all.value.filter(Boolean));
      </script>
      <template><router-link v-for="item in shown" :to="item.to" /></template>
      //- Old.vue
      <script>export default { methods: { open(id) { this.$router.push('/users/' + id); } } };</script>
      //- actions.ts
      import { routerPush } from './router';
      export function leave() { routerPush('home'); }
      export function collect(list) { list.push({ name: 'home' }); }
    `;
    assert.deepEqual(await linksOf(files), [
      'Menu requests~ Home',
      'Menu requests~ Posts',
      'Wrapped requests~ Posts',
      'leave requests~ Home',
      'open requests~ User',
      'routes.ts requests~ Home',
    ]);
  });

  it('follows an edit of the table, and says where routes are computed', async () => {
    const workspace = await MemoryGraph.of(FILES);
    await workspace.change({ 'routes.ts': `\n\nexport default [{ path: '/new' }, ...window.extra];` });
    await workspace.change({ 'routes.ts': `\n\n\nexport default [{ path: '/new' }, ...window.extra];` });
    const { graph } = workspace;
    assert.deepEqual(
      servedRoutes(graph).map(({ path, line }) => `${path}:${line}`),
      ['/app/new:4'],
    );
    assert.deepEqual(
      computedRoutesIn(graph).map(({ file }) => file),
      ['router.ts'],
    );
    graph.close();
  });

  it("joins Nuxt's links with the names of its pages", async () => {
    const files = `
      //- package.json
      { "dependencies": { "nuxt": "3" } }
      //- pages/users/[id]/profile.vue
      <template><p /></template>
      //- pages/about.vue
      <template><NuxtLink :to="{ name: 'users-id-profile' }" /></template>
      //- components/Foot.vue
      <template><nuxt-link to="/about" /><NuxtLink to="https://example.com/users/1/profile" /></template>
    `;
    assert.deepEqual(await linksOf(files), ['About requests~ Profile', 'Foot requests~ About']);
  });
});

describe('TanStack Router', () => {
  it('reads file routes and routes in code', async () => {
    const file = (name: string, id: string, component: string): string => `
      //- routes/${name}.tsx
      import { createFileRoute } from '@tanstack/react-router';
      export const Route = createFileRoute('${id}')({ component: ${component} });
      function ${component}() {}`;
    const files = `${file('_app', '/_app', 'Frame')}${file('_app.posts', '/_app/posts', 'PostsLayout')}${file('_app.posts.index', '/_app/posts/', 'Posts')}${file('edit', '/(admin)/posts_/$id/edit', 'Edit')}
      //- code.tsx
      import { createRootRoute, createRoute, Link } from '@tanstack/react-router';
      const root = createRootRoute();
      const files = createRoute({ getParentRoute: () => root, path: 'files' });
      const list = createRoute({ getParentRoute: () => files, path: '/', component: Files });
      const one = createRoute({ getParentRoute: () => files, path: '$name', component: File });
      function Files() { return <Link to="/posts/$id/edit" params={{ id: 1 }} />; }
      function File() {}
    `;
    assert.deepEqual(await routesOf(files), [
      'GET /files Files',
      'GET /files/{name} File',
      'GET /posts Posts',
      'GET /posts/{id}/edit Edit',
    ]);
    assert.deepEqual(await wiredEdgesOf(files), [
      'Files requests~ Edit',
      'Posts runs_with Frame',
      'Posts runs_with PostsLayout',
    ]);
  });
});

describe("Angular's router", () => {
  it('reads routes through lazy lists, components and modules, and joins navigation', async () => {
    const files = `
      //- pages.ts
      export class Home {}
      export class Profile {}
      export class Team {}
      export class Terms {}
      export const signedIn = () => true;
      //- users.routes.ts
      export const USERS = [{ path: ':name', loadComponent: () => import('./pages').then((m) => m.Profile) }];
      //- modules.ts
      import { NgModule } from '@angular/core';
      import { RouterModule } from '@angular/router';
      import { Team, Terms } from './pages';
      @NgModule({ imports: [RouterModule.forChild([{ path: 'team', component: Team }])] })
      class AdminRouting {}
      @NgModule({ imports: [AdminRouting] })
      export class AdminModule {}
      @NgModule({ imports: [RouterModule.forChild([{ path: 'terms', component: Terms }])] })
      export class LegalModule {}
      //- config.ts
      import { inject } from '@angular/core';
      import { provideRouter, Router } from '@angular/router';
      import { Home, signedIn } from './pages';
      provideRouter([
        { path: 'home', component: Home },
        { path: 'users', canActivate: [signedIn], loadChildren: () => import('./users.routes').then((m) => m.USERS) },
        { path: 'admin', loadChildren: () => import('./modules').then((m) => m.AdminModule) },
        { path: 'chat', outlet: 'side', component: Home },
        { path: '**', redirectTo: 'home' },
      ]);
      export function open(name: string) { inject(Router).navigate(['users', name, { tab: 1 }]); }
      export function leave(router: Router) { router.navigateByUrl('/admin/team'); }
    `;
    assert.deepEqual(await routesOf(files), [
      'GET /admin/team Team',
      'GET /home Home',
      'GET /terms Terms',
      'GET /users/{name} Profile',
      'GET /{} config.ts',
    ]);
    assert.deepEqual(await wiredEdgesOf(files), [
      'Profile runs_with signedIn',
      'config.ts requests~ Home',
      'leave requests~ Team',
      'open requests~ Profile',
    ]);
  });
});

describe('routers that read folders', () => {
  it("reads Expo Router's screens and API routes", async () => {
    const files = `
      //- package.json
      { "dependencies": { "expo-router": "5" } }
      //- app/_layout.tsx
      export default function Frame() {}
      //- app/+not-found.tsx
      export default function Missing() {}
      //- app/(tabs)/index.tsx
      import { Link, router } from 'expo-router';
      export default function Home() { return <Link href={{ pathname: '/users/[id]' }} />; }
      export function back() { router.replace('/(tabs)'); }
      //- app/users/[id].tsx
      export default function User() {}
      //- app/hello+api.ts
      export function POST() {}
    `;
    assert.deepEqual(await routesOf(files), ['GET / Home', 'POST /hello POST', 'GET /users/{id} User']);
    assert.deepEqual(await linksOf(files), ['Home requests~ User', 'back requests~ Home']);
  });

  it("reads Astro's pages and endpoints", async () => {
    const files = `
      //- package.json
      { "dependencies": { "astro": "5" } }
      //- astro.config.mjs
      import { defineConfig } from 'astro/config';
      export default defineConfig({ base: '/docs' });
      //- src/pages/feed.xml.ts
      export function GET() {}
      //- src/pages/api/[...path].ts
      export function ALL() {}
      //- src/pages/posts/[slug].astro
      ---
      const { slug } = Astro.params;
      if (!slug) return Astro.redirect('/docs/feed.xml');
      ---
      <a href={\`/docs/api/\${slug}\`}>data</a>
      //- src/pages/terms.md
      # Terms
      //- src/pages/_draft.ts
      export function POST() {}
    `;
    assert.deepEqual(await routesOf(files), [
      'ANY /docs/api/{path} ALL',
      'GET /docs/feed.xml GET',
      'GET /docs/posts/{slug} Slug',
      'GET /docs/terms src/pages/terms.md',
    ]);
    assert.deepEqual(await linksOf(files), ['Slug requests~ ALL', 'Slug requests~ GET']);
  });
});
