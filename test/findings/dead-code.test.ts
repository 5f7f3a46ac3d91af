import assert from 'node:assert/strict';
import { openEngine } from '../support/engine';
import { useProjects } from '../support/project';

describe('dead code', () => {
  const project = useProjects();
  /** Asserts all that is reported, each with its confidence. */
  async function check(files: Record<string, string>, expected: Record<string, string>) {
    const { call } = await openEngine(project(files));
    const { items } = await call('list_findings', { family: 'dead_code', limit: 100 });
    assert.deepEqual(Object.fromEntries(items.map(({ symbol, confidence }) => [symbol, confidence])), expected);
  }

  it('follows reachability: functions that call only each other are dead, and a class is reported once', () =>
    check(
      {
        'main.py':
          'def _ping(): _pong()\ndef _pong(): _ping()\nclass _Old:\n  def _a(self): pass\ndef _run(): pass\n_run()\ndef _tested(): pass\n',
        'test_main.py': 'from main import _tested\ndef test_it(): _tested()\ndef _unused_helper(): pass\n',
      },
      { _ping: 'high', _pong: 'high', _Old: 'high' },
    ));

  it("spares what a notebook's shell command may interpolate", () =>
    check(
      {
        'lib.py': 'def folder(kind): pass\ndef _spare(): pass\n',
        'run.ipynb': JSON.stringify({
          cells: [{ cell_type: 'code', source: ['from lib import *\n', '!ls {folder("raw")}'] }],
          metadata: { kernelspec: { language: 'python' } },
          nbformat: 4,
        }),
      },
      { _spare: 'high' },
    ));

  it('spares what a glob takes and what a platform imports, but not what a test only mocks', () =>
    check(
      {
        'package.json': '{ "private": true, "dependencies": { "expo": "52" } }',
        'main.ts': "import { buzz } from './buzz';\nbuzz(import.meta.glob('./parts/*.ts', { import: 'default' }));",
        'parts/a.ts': 'export default function start() {}\nexport function spare() {}',
        'buzz.ios.ts': 'export function buzz() {}\nexport function unheard() {}',
        'tax.ts': 'export function rate() {}',
        'main.test.ts': "jest.mock('./tax');",
      },
      { spare: 'high', unheard: 'high', rate: 'high' },
    ));

  it('spares what an unknown receiver, a string, a built name or a template may reach, but not what a comment names', () =>
    check(
      {
        'app.py': `class _Visitor:
  def _by_receiver(self): pass
  def _by_string(self): pass
  def _visit_name(self): pass
  def _in_template(self): pass
  def _in_comment(self):
    print("_in_comment")
def _run(x, kind):
  """Replaces _in_comment()."""
  x._by_receiver()  # not _in_comment()
  getattr(x, "_by_string"), getattr(x, f"_visit_{kind}")
_run(*arguments), _Visitor()
`,
        'page.html': '{{ visitor._in_template() }}',
        'README.md': '_in_comment',
      },
      { '_Visitor._in_comment': 'high' },
    ));

  it("does not let another file's names keep alive what the language hides from that file", () =>
    check(
      {
        'package.json': '{"private": true}',
        'main.js': `import './module';
          export function run(x) { x.called(); x.cast(); x.listed(); x.attached(); return ['quoted', 'global']; }
          run(input);`,
        'module.ts': `import 'polyfill';
          function called() {} const quoted = () => 1; function inPage() {}
          function evaluated() {} eval('evaluated()');
          function listed() {} export { listed };
          window.attached = function () {};
          class Box { private cast() {} #quoted() {} }
          new Box();`,
        'script.js': 'function global() {}\n',
        'page.html': '<a onclick="inPage()">',
        'A.java': `public class A { public static void main(String[] all) { unknown.nearby(); }
          private void elsewhere() {} private void reflected() {} private void nearby() {} }`,
        'B.java': `public class B { public static void main(String[] all) { unknown.elsewhere("reflected"); } }`,
      },
      { called: 'high', quoted: 'high', inPage: 'high', 'Box.#quoted': 'high', 'A.elsewhere': 'high' },
    ));

  it("knows Python's frameworks", () =>
    check(
      {
        'pyproject.toml': '[project]\nname = "shop"\n[project.scripts]\nshop = "cli:start"\n',
        'cli.py': 'def start(): pass\ndef stop(): pass\nimport views\nviews.router\n',
        'shop/management/commands/sync.py': 'class Command:\n  def handle(self): pass\n',
        'views.py': `import functools, django.views
@router.get("/")
def index(): return Page, Point()
class Page(django.views.View):
  def get(self): pass
  def _maybe_override(self): pass
  class Meta: pass
class Point:
  def __eq__(self, other): pass
  @property
  def _norm(self): pass
@functools.lru_cache
def _cached(): pass
`,
      },
      { stop: 'medium', 'Page._maybe_override': 'low', 'Point._norm': 'high', _cached: 'high' },
    ));

  it("knows a JavaScript package's API, and does not take a barrel for a use", () =>
    check(
      {
        'package.json': '{"name": "kit", "exports": {".": "./dist/index.js", "./tools/*": "./dist/tools/*.js"}}',
        'src/index.ts': "export * from './client';\nimport { used } from './barrel';\nused();\n",
        'src/client.ts': `class Session { close() {} private stale() {} }
          export const connect = () => function open() { return new Session(); };
          type Key<T> = T; export type Keyed<T> = { [K in keyof T as Key<K>]: 1 };
          const LIMIT = 3; const server = listen();`,
        'src/barrel.ts': "export { used, passedOn } from './parts';\n",
        'src/parts.ts': 'export function used() {}\nexport function passedOn() {}\n',
        'src/tools/format.ts': 'export function format() {}\n',
        'vite.config.ts': 'export default function config() {}\n',
      },
      { 'Session.stale': 'high', LIMIT: 'high', passedOn: 'high' },
    ));

  it('knows Next.js, NestJS, Express, lazy imports, structural types and Vue templates', () =>
    check(
      {
        'package.json': '{"private": true, "dependencies": {"next": "15"}}',
        'src/app/shop/page.tsx':
          "const Cart = lazy(() => import('../../cart'));\nexport default function Page() { return <Cart />; }\n",
        'src/app/shop/extra.ts': 'export function extra() {}\n',
        'src/cart.tsx': 'export default function Cart() {}\n',
        'src/server.ts': `@Controller() class Orders { @Get() list() {} onModuleInit() {} private forgotten() {} }
          app.get('/', function home() {}, { handle() {} });
          interface Store { load(): void }
          class Disk { load() {} }
          const store: Store = pick(new Disk()); store.load();`,
        'src/Button.vue':
          '<script setup>\nfunction press() {}\nfunction release() {}\n</script>\n<template><a @click="press" /></template>\n',
      },
      { extra: 'medium', 'Orders.forgotten': 'high', release: 'high', Button: 'medium' },
    ));

  it('knows Spring, overrides, overloads and what a Java library offers', async () => {
    const source = `package a;
      @Service public class Orders implements Runnable {
        @Scheduled void nightly() { send(1); new Fast().ship(); }
        public void run() {}
        private void send(int count) {}
        private void send(String text) {}
        private static class Slow { void ship() {} }
        private static class Fast extends Slow { void ship() {} }
      }`;
    const files = {
      'src/main/java/a/Orders.java': source,
      'src/main/java/a/Old.java': 'package a; public class Old {}',
    };
    await check({ ...files, 'pom.xml': '<project/>' }, { 'Orders.send': 'high' });
    await check(
      { ...files, 'pom.xml': '<artifactId>spring-boot-starter-parent</artifactId>' },
      { 'Orders.send': 'high', Old: 'high' },
    );
  });

  it('keeps the classes around a main method, but not their other methods', () =>
    check(
      { 'Tool.java': 'class Tool { static class Run { public static void main(String[] all) {} void spare() {} } }' },
      { 'Tool.Run.spare': 'high' },
    ));

  it('knows Go and Rust', () =>
    check(
      {
        'go.mod': 'module example.com/kit\n',
        'kit.go':
          'package kit\ntype t struct{}\nfunc (t) Close() {}\nfunc (t) stale() {}\nfunc init() {}\nfunc Open() any { open(); return t{} }\n',
        'open_linux.go': 'package kit\nfunc open() {}\n',
        'open_windows.go': 'package kit\nfunc open() {}\n',
        'internal/x/x.go': 'package x\nfunc Hidden() {}\n',
        'Cargo.toml': '[package]\nname = "kit"\n',
        'src/lib.rs': `pub struct A; impl std::io::Write for A { fn flush(&mut self) {} }
          pub fn api() {} pub(crate) fn inner() {} fn tested() {}
          #[cfg(test)] mod tests { fn spare() {} #[test] fn works() { super::tested() } }`,
      },
      { 't.stale': 'high', Hidden: 'medium', inner: 'high' },
    ));

  it('is never sure in a language that is only partly resolved', () =>
    check(
      {
        'a.c':
          'static void used(void) {}\nstatic void spare(void) {}\nvoid linked(void) {}\nint main(void) { used(); }\n',
        'A.cs': 'public class A { public void Api() { Used(); } void Used() {} void Spare() {} }',
      },
      { spare: 'medium', 'A.Spare': 'medium' },
    ));

  it('takes entry points from the config and from comments', () =>
    check(
      {
        '.plumbline/config.json': '{"findings": {"entry_patterns": ["jobs/"], "ignore_patterns": ["old.py"]}}',
        'jobs/mail.py': 'def send(): pass\ndef _draft(): pass\n',
        'old.py': 'def _old(): pass\n',
        'all.py': '# plumbline-ignore-file\ndef _any(): pass\n',
        'some.py': `# plumbline-ignore dead-code, clone -- the debugger calls it
@staticmethod
def _dump(): _helper()
def _helper(): pass
def _trailing(): pass  # plumbline-ignore
# plumbline-ignore: complexity
def _other_family(): pass
# We could add plumbline-ignore here.
def _prose(): pass
`,
      },
      { _draft: 'high', _other_family: 'high', _prose: 'high' },
    ));
});
