// Small applications in which every version of a file changes what the routes and requests of the others mean.
import type { Versions } from './versions';

const URLS = 'from django.urls import include, path\nfrom shop import views\n';
const SPRING = 'package a; import org.springframework.web.bind.annotation.*;';
const EXPRESS = "const app = require('express')();\n";
const GO = 'package main\nimport "net/http"\n';

export const APPLICATIONS: Record<string, Versions> = {
  'Components of Vue and Svelte': {
    'shop.ts': [
      'export class Item { label() {} }\nexport interface Props { item: Item }',
      'export class Item {}\nexport interface Props { other: Item }',
    ],
    'List.vue': [
      '<script setup lang="ts">import type { Props } from "./shop"; defineProps<Props>();</script><template><slot :row="item" /></template>',
      '<script>import { Item } from "./shop"; export default { props: { item: Item }, methods: { reset() {} } };</script>',
      '<template><slot name="other" :row="1" /></template>',
    ],
    'Page.vue': [
      '<script setup>import List from "./List.vue";</script><template><List :item="1" v-slot="{ row }">{{ row.label() }}</List></template>',
      '<script>import List from "./List.vue"; export default { components: { List } };</script><template><List ref="a" @b="$refs.a.reset()" /></template>',
    ],
    'routes/+page.ts': ['import { Item } from "../shop"; export const load = () => ({ item: new Item() });', ''],
    'routes/Row.svelte': ['<script>export let item;</script>', '<script>let { item } = $props();</script>', '<p />'],
    'routes/+page.svelte': [
      '<script>import Row from "./Row.svelte"; let { data } = $props();</script><Row item={data.item.label()} />',
      '{#await import("./Row.svelte") then { default: Row }}<Row item />{/await}',
    ],
  },
  "JavaScript with Express's and Next.js's routes": {
    'package.json': ['{ "dependencies": { "next": "15" } }', '{}'],
    'server.js': [
      `${EXPRESS}for (const { path, router } of require('./parts')) app.use(path, router);`,
      `${EXPRESS}const { carts } = require('./carts'); app.use('/api', carts); require('./parts')(app);`,
      '',
    ],
    'parts.js': [
      "module.exports = [{ path: '/api', router: require('./carts').carts }, { path: '/old', router: require('./carts') }];",
      "module.exports = (app) => app.use(function log() {}).get('/api/7', () => {});",
    ],
    'carts.js': [
      "exports.carts = require('express').Router().get('/:id', function show() {});",
      "module.exports = require('express').Router().post('/:id', () => {});",
      'exports.carts = new Map();',
    ],
    'api.ts': [
      "export default () => ({ get: wrap, post: wrap });\nfunction wrap(path) { fetch('/api' + path); }",
      "import axios from 'axios';\nexport default () => axios.create({ baseURL: '/old' });",
      "const base = '/old';\nexport default () => ({ get: (path) => fetch(base + path, { method: 'POST' }) });",
    ],
    'app/layout.tsx': ['export default function Layout() {}', 'export default wrap(() => {});', ''],
    'app/api/page.tsx': [
      "import useApi from '../../api';\nexport default function Page() { const { get } = useApi(); get('/7'); }",
      "import useApi from '../../api';\nexport default function Page() { useApi().post('/7'); fetch('/api'); }",
    ],
  },
  "Python with Django's routes": {
    'settings.py': [
      'ROOT_URLCONF = "urls"\nMIDDLEWARE = ["shop.views.timer"]',
      'ROOT_URLCONF = "shop.urls"',
      'MIDDLEWARE = []',
    ],
    'paths.py': [
      'ROOT = "shop/"\ndef cart(): return "/shop/cart/"',
      'ROOT = "store/"\ndef cart(): return "/store/7/"',
      'ROOT = compute()',
    ],
    'urls.py': [
      `${URLS}from paths import ROOT\nurlpatterns = [path(ROOT, include("shop.urls"))]`,
      `${URLS}urlpatterns = [path("store/", include("shop.urls", namespace="s")), path("", include("urls"))]`,
      '',
    ],
    'shop/urls.py': [
      `${URLS}urlpatterns = [path("cart/", views.cart, name="cart"), path("<int:id>/", views.Item.as_view())]`,
      `${URLS}urlpatterns = [path("<name>/", views.timer(views.cart), name="cart"), path("7/", lambda r: views.cart(r))]`,
      'urlpatterns = []',
    ],
    'shop/views.py': [
      'def timer(f): ...\ndef cart(request): timer(1)\nclass Item:\n  def get(self): ...',
      'from django.views.decorators.http import require_POST\nclass Item:\n  def post(self): ...\n  def get(self): ...\n@require_POST\ndef cart(request): ...',
      'from paths import cart\nclass Item: ...',
    ],
    'tests/base.py': [
      'from django.test import TestCase\nclass Base(TestCase):\n  url = "/shop/7/"\n  def visit(self, path): self.client.get(path)',
      'from django.test import TestCase\nclass Base(TestCase):\n  url = "/shop/cart/"\n  def visit(self, path): self.client.post(path + "x")',
      'class Base: ...',
    ],
    'tests/test_shop.py': [
      'import paths\nfrom django.urls import reverse\nfrom tests.base import Base\nclass T(Base):\n  def test_a(self): self.visit(paths.cart())\n  def test_b(self): self.client.get(self.url)\n  def test_c(self): self.client.get(reverse("cart"))\n  def test_d(self): self.visit("/shop/cart/")',
      'def test_a(client): client.get("/store/cart/")',
    ],
  },
  "JavaScript with Express's routes": {
    'app.js': [
      "const app = require('express')();\napp.use(require('./paths').ROOT, require('./routes'));\nrequire('./pages')(app);",
      "const app = require('express')();\napp.use(require('./users').guard);\napp.use('/v2', require('./routes'));",
      "require('./pages')({});",
    ],
    'paths.js': ["const ROOT = '/v1';\nmodule.exports = { ROOT };", "const ROOT = '/v2';\nmodule.exports = { ROOT };"],
    'routes.js': [
      "const users = require('./users');\nconst router = require('express').Router();\nrouter.get('/users/:id', users.guard, users.show);\nmodule.exports = router;",
      "const users = require('./users');\nconst router = require('express').Router();\nrouter.get('/users/7', () => users.show());\nmodule.exports = router;",
      'module.exports = {};',
    ],
    'pages.js': [
      "module.exports = (app) => { app.get('/about', require('./users').show); };",
      'module.exports = () => {};',
    ],
    'users.js': [
      'function guard() {}\nfunction show() { guard(); }\nmodule.exports = { guard, show };',
      'exports.show = function show() {};',
      '',
    ],
    'client.js': [
      "const { ROOT } = require('./paths');\nfunction load() { fetch(`${ROOT}/users/7`); fetch('/about'); }",
      "function load(id) { fetch('/v2/users/' + id); }",
    ],
  },
  "Java with Spring's routes": {
    'src/main/resources/application.properties': ['server.servlet.context-path=/shop', 'root=/boxes', ''],
    'src/main/java/a/Api.java': [
      `${SPRING} @RequestMapping("\${root:/crates}") interface Api { String ONE = "/{id}"; @PostMapping void add(Crate crate); }`,
      `${SPRING} interface Api { String ONE = "/one"; @PutMapping("/crates") void add(Crate crate); }`,
    ],
    'src/main/java/a/Crates.java': [
      `${SPRING} @RestController class Crates implements Api { public void add(Crate crate) { show(); } @GetMapping(Api.ONE) Crate show() {} }`,
      `${SPRING} @RestController class Crates extends Crate { @GetMapping("/crates/7") void show() {} @InitBinder void bind() {} }`,
    ],
    'src/main/java/a/Crate.java': [
      'package a; class Crate { Lid lid; void setLid(Lid lid) {} }',
      `${SPRING} @ControllerAdvice class Crate { Crate() {} int getSize() {} @ExceptionHandler void failed() {} }`,
    ],
    'src/main/java/a/Lid.java': [
      'package a; class Lid { void setShut(boolean shut) {} }',
      'package a; @interface GetMapping {}',
    ],
    'src/test/java/a/CratesTest.java': [
      'package a; import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.*; class CratesTest { void a() { get("/crates" + Api.ONE); post("/crates"); } }',
      'package a; class CratesTest { org.springframework.web.client.RestTemplate rest; void a() { rest.put("http://localhost/shop/crates"); } }',
    ],
  },
  "Go with net/http's routes": {
    'go.mod': ['module shop'],
    'main.go': [
      `${GO}func main() { mux := http.NewServeMux(); mux.Handle("/v1/", http.StripPrefix("/v1", guard(api()))); _ = server{mux: mux} }`,
      `${GO}func main() { http.ListenAndServe("", guard(api())) }`,
    ],
    'api.go': [
      `${GO}func api() http.Handler { mux := http.NewServeMux(); mux.HandleFunc("GET /crates/{id}", show); return mux }`,
      `${GO}func api() http.Handler { return &server{} }`,
    ],
    'server.go': [
      `${GO}type server struct{ mux *http.ServeMux }\nfunc (s *server) add() { s.mux.HandleFunc("/ping", show) }\nfunc show() {}`,
      `${GO}type server struct{}\nfunc (s *server) ServeHTTP() {}\nvar show = 1`,
    ],
    'guard.go': [
      `${GO}func guard(next http.Handler) http.Handler { return nil }`,
      `${GO}func guard(next any) any { return nil }`,
    ],
    'rows.go': [
      'package main\ntype row struct{ method, path string }',
      'package main\ntype row struct{ path, method string }',
    ],
    'main_test.go': [
      `${GO}func TestAll() { for _, it := range []row{{"GET", "/v1/crates/1"}, {"/ping", "PUT"}} { http.NewRequest(it.method, it.path, nil) } }`,
      `${GO}func TestOne() { http.Get("/crates/1") }`,
    ],
  },
};
