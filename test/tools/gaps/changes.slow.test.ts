import assert from 'node:assert/strict';
import fs from 'node:fs';
import { openEngine } from '../../support/engine';
import { filesOf } from '../../support/graph';
import { runCli } from '../../support/product';
import { useProjects, type Project } from '../../support/project';

const APP = filesOf(`
  //- .plumbline/config.json
  { "findings": { "disabled_families": ["dead_code"] } }
  //- shop/__init__.py
  //- shop/mw.py
  class Stamp:
      pass
  //- shop/settings.py
  MIDDLEWARE = ["shop.mw.Stamp"]
  ROOT_URLCONF = "shop.urls"
  //- shop/urls.py
  PAGE = "shop/cart.html"
  //- shop/cart.py
  class Base:
      def size(self):
          return 0
  class Cart(Base):
      def badge_text(self):
          return "3 items"
      def size(self):
          return 3
      def weigh(self, unit):
          return 1
      def spare(self):
          return 2
  //- shop/post.py
  def postage(parcel):
      return parcel.weigh("kg")
  //- shop/jobs.py
  from some_queue import app
  @app.on_message("orders")
  def take_order(body):
      return body
  //- shop/work.py
  import threading
  class Worker(threading.Thread):
      def run(self):
          return self.tally()
      def tally(self):
          return 1
  //- templates/shop/cart.html
  <b>{{ cart.badge_text }} {{ cart.size }}</b> spare
  //- web/package.json
  { "private": true, "dependencies": { "next": "15.0.0" } }
  //- web/app/page.tsx
  export default function Home() { return null; }
  //- web/server.js
  export const show = (res) => res.render('about');
  //- web/views/about.ejs
  About
  //- web/views/show.ejs
  Unused
  //- lib/till.ex
  defmodule Till do
  end
  //- bin/report
  #!/usr/bin/env ruby
  print(1)
  //- README.md
  Cart.spare is cheap.
  //- static/site.css
  b { color: red }
  //- data/cities.json
  ["Oslo"]
`);

const replacing = (file: string, from: string, to: string) => (shop: Project) =>
  shop.write({ [file]: fs.readFileSync(shop.path(file), 'utf8').replace(from, to) });

const CHANGES: [title: string, edit: (shop: Project) => void, gaps?: string[]][] = [
  [
    'a class that the settings name is renamed',
    replacing('shop/mw.py', 'Stamp', 'Marker'),
    ['mention shop/settings.py'],
  ],
  [
    'a class that the settings name is moved',
    (shop) => shop.write({ 'shop/mw.py': '', 'shop/marks.py': APP['shop/mw.py'] }),
    ['mention shop/settings.py'],
  ],
  [
    'a method that a template calls is renamed',
    replacing('shop/cart.py', 'badge_text', 'label'),
    ['mention templates/shop/cart.html'],
  ],
  [
    'a method that a template calls needs an argument',
    replacing('shop/cart.py', 'badge_text(self', 'badge_text(self, short'),
    ['mention templates/shop/cart.html'],
  ],
  [
    'a method that an untyped value calls is renamed',
    replacing('shop/cart.py', 'weigh', 'mass'),
    ['unknown_target shop/post.py'],
  ],
  [
    'a handler loses its parameter',
    replacing('shop/jobs.py', '(body):\n    return body', '():\n    return 1'),
    ['outside_caller shop/jobs.py'],
  ],
  ['a handler is deleted', (shop) => shop.write({ 'shop/jobs.py': '' }), ['outside_caller shop/jobs.py']],
  ['a module that the settings name is deleted', (shop) => shop.remove('shop/urls.py'), ['mention shop/settings.py']],
  [
    'a template that code names is deleted',
    (shop) => shop.remove('templates/shop/cart.html'),
    ['mention shop/urls.py'],
  ],
  [
    'a language that is not parsed is edited',
    replacing('lib/till.ex', 'Till', 'Till(('),
    ['unsupported_language lib/till.ex'],
  ],
  ['a Ruby script with no extension is edited', replacing('bin/report', '1', '2'), ['unsupported_language bin/report']],
  ['the hook of an outside base is renamed', replacing('shop/work.py', 'run', 'go'), ['outside_caller shop/work.py']],
  [
    'an ordinary method beside a hook is renamed',
    (shop) => shop.write({ 'shop/work.py': APP['shop/work.py'].replaceAll('tally', 'total') }),
  ],
  ['a setting is misspelt', replacing('shop/settings.py', 'Stamp', 'Stmap'), ['mention shop/settings.py']],
  [
    'a config file names what does not exist',
    (shop) => shop.write({ Procfile: 'web: gunicorn shop.mw:app\n' }),
    ['mention Procfile'],
  ],
  [
    'a config file names what exists, or lies outside',
    (shop) => shop.write({ 'a.yml': 'a: shop.mw.Stamp\nb: other.mw.Gone\nc: shop.log.debug\n# shop.mw.Gone\n' }),
  ],
  [
    'a template that is named without its extension is deleted',
    (shop) => shop.remove('web/views/about.ejs'),
    ['mention web/server.js'],
  ],
  ['a template that nothing names is deleted', (shop) => shop.remove('web/views/show.ejs')],
  [
    'a page loses its default export',
    replacing('web/app/page.tsx', ' default', ''),
    ['outside_caller web/app/page.tsx'],
  ],
  ['a body changes', replacing('shop/cart.py', '3 items', '4 items')],
  ["a handler's body changes", replacing('shop/jobs.py', 'return body', 'return 1')],
  ['a parameter with a default is added', replacing('shop/cart.py', 'self, unit', 'self, unit: str, exact=False')],
  ['a method that only prose names is renamed', replacing('shop/cart.py', 'spare', 'extra')],
  ['an override is removed', replacing('shop/cart.py', '    def size(self):\n        return 3\n', '')],
  ['a class is renamed whose methods a template calls', replacing('shop/cart.py', 'class Cart', 'class Basket')],
  [
    'a class is renamed with its setting',
    (shop) => ['mw', 'settings'].forEach((each) => replacing(`shop/${each}.py`, 'Stamp', 'Marker')(shop)),
  ],
  [
    'a class moves and stays importable',
    (shop) => shop.write({ 'shop/mw.py': 'from .marks import Stamp\n', 'shop/marks.py': APP['shop/mw.py'] }),
  ],
  [
    'docs, styles and data change',
    (shop) =>
      shop.write({ 'README.md': 'New\n', 'static/site.css': '', 'data/cities.json': '[]', 'a.png': Buffer.of(0, 1) }),
  ],
];

/** Each is a project, the text that is replaced in its first file, the new text, and the gaps. */
const EDITS: Record<string, [sample: string, from: string, to: string, gaps?: string[]]> = {
  'a filter loses its decorator': [
    '//- tags.py\n@register.filter\ndef euro(v): ...\n//- a.html\n{{ 1|euro }}',
    '@register.filter\n',
    '',
    ['mention a.html', 'outside_caller tags.py'],
  ],
  'a function that code calls loses a wrapper': [
    '//- a.py\nfrom x import retry\n@retry\ndef go(): ...\ngo()',
    '@retry\n',
    '',
  ],
  'a method loses a wrapper and gains a parameter at once': [
    '//- a.py\nfrom x import retry\nclass Job:\n    @retry\n    def launch(self): ...\nJob().launch\n//- b.py\ndef start(job): job.launch()',
    '    @retry\n    def launch(self)',
    '    def launch(self, when)',
    ['unknown_target b.py', 'outside_caller a.py'],
  ],
  "the key of a template's function is renamed": [
    '//- m.go\npackage main\nvar all = template.FuncMap{"money": nil}\n//- a.html\n{{ money 1 }}\n//- b.html\nmoney {{ .money }}',
    'money',
    'cash',
    ['mention a.html'],
  ],
  'an import is dropped through which a setting names a class': [
    '//- shop/__init__.py\nfrom .mw import Stamp, Seal\n//- shop/mw.py\nclass Stamp: ...\nclass Seal: ...\n//- a.yml\na: shop.Stamp\n//- b.yml\nb: shop.mw.Stamp',
    'Stamp, ',
    '',
    ['mention a.yml'],
  ],
  'a path in an existing config file is misspelt': [
    '//- a.yml\na: shop.mw.Stamp\n//- shop/__init__.py\n//- shop/mw.py\nclass Stamp: ...',
    '.mw.',
    '.mww.',
    ['mention a.yml'],
  ],
  'a setting of Django is removed': [
    '//- settings.py\nA = 1\nLIMIT = 3',
    'LIMIT = 3',
    '',
    ['outside_caller settings.py'],
  ],
  'a key that Flask copies into its config is renamed': [
    '//- config.py\nclass Config:\n    PER_PAGE = 3\n//- a.py\nn = app.config["PER_PAGE"]\n//- b.py\nn = env["PER_PAGE"]',
    'PER_PAGE',
    'SIZE',
    ['mention a.py'],
  ],
  "a model's field is renamed that a form and a query name": [
    `//- models.py\nclass Order:\n    made = 1\nclass Note:\n    made = 1\n    ordering = ["made"]
//- forms.py\nfrom models import Order\nclass Edit:\n    class Meta:\n        model = Order\n        fields = ["made"]
//- views.py\nfrom models import Order\nOrder.objects.order_by("-made")\n//- other.py\nrows.order_by("made")`,
    'made',
    'created',
    ['mention forms.py'],
  ],
  'a key of a TypedDict is renamed': [
    '//- a.py\nfrom typing import TypedDict\nclass Row(TypedDict):\n    sku: str\n//- b.py\nfrom a import Row\ndef f(r: Row): return r["sku"]',
    'sku',
    'code',
    ['mention b.py'],
  ],
  "a method that Spring's expression calls is renamed": [
    '//- Authz.java\npublic class Authz { public void may() {} }\n//- C.java\nclass C { @PreAuthorize("@authz.may(#id)") void e() {} }',
    'may',
    'can',
    ['mention C.java'],
  ],
  'a function that an attribute names is renamed': [
    '//- lib.rs\nfn port() {}\nstruct C {\n#[serde(default = "port")]\np: u16 }',
    'port',
    'usual',
    ['mention lib.rs'],
  ],
  'an interface gains a method that one class lacks': [
    `//- a.ts\nexport interface Shape { area(): number }
//- b.ts\nimport { Shape } from './a';\nexport class Box implements Shape { area() { return 1; } }
//- c.ts\nimport { Shape } from './a';\nexport class Disc implements Shape { area() { return 1; } draw() {} }`,
    'area(): number',
    'area(): number; draw(): void; fill?(): void',
    ['doubtful_reference b.ts'],
  ],
  'an interface gains a default method': [
    '//- A.java\ninterface A { }\n//- B.java\nclass B implements A { }',
    '{ }',
    '{ default void go() {} }',
  ],
  'a version in a script of Gradle changes': ["//- build.gradle\nversion = '1.0'", '1.0', '1.1'],
  'a parameter of a setter gains an annotation': [
    '//- Pet.java\npublic class Pet { public void setId(Integer id) {} }\n//- a.html\n<b th:text="${pet.id}"></b>',
    'Integer',
    '@Deprecated final Integer',
  ],
  'rows to start with change': ['//- db/data.sql\nINSERT INTO t VALUES (1);', '1', '2'],
  'a method is renamed that has the name of one of a request': [
    '//- a.py\nclass Cache:\n    def get(self): ...\n//- b.py\ndef f(request): return request.GET.get("a")',
    'get',
    'fetch',
  ],
};

describe('gaps in a change', () => {
  const project = useProjects();
  const placesOf = (gaps) => gaps?.map(({ kind, file }) => `${kind} ${file}`);

  for (const [title, edit, gaps] of CHANGES) check(title, APP, edit, gaps);
  for (const [title, [sample, from, to, gaps]] of Object.entries(EDITS)) {
    const files = filesOf(sample);
    const config = { '.plumbline/config.json': APP['.plumbline/config.json'] };
    check(title, { ...files, ...config }, replacing(Object.keys(files)[0], from, to), gaps);
  }
  const MODULES = filesOf(`
    //- shop/templatetags/money.py
    //- shop/management/commands/prune.py
    //- blog/__init__.py
    //- a.html
    {% load static money %} prune blog
    //- run.sh
    python manage.py prune money
    //- settings.py
    INSTALLED_APPS = ["django.contrib.auth", "blog"]
  `);
  check(
    'modules that Django finds by their name are deleted',
    MODULES,
    (shop) =>
      Object.keys(MODULES)
        .slice(0, 3)
        .forEach((file) => shop.remove(file)),
    ['mention settings.py', 'mention run.sh', 'mention a.html'],
  );

  function check(title: string, files: Record<string, string>, edit: (shop: Project) => void, gaps?: string[]) {
    it(`${gaps ? 'is unverified' : 'is accepted'} when ${title}`, async () => {
      const shop = project(files);
      shop.commit();
      const { call } = await openEngine(shop);
      const { intent_id } = await call('start_controlled_change', { scope: { allowed_files: ['**'] } });
      edit(shop);
      const finished = await call('finish_controlled_change', { intent_id });
      assert.deepEqual([finished.status, placesOf(finished.gaps)], [gaps ? 'unverified' : 'accepted', gaps]);
      assert.deepEqual(finished.receipt.gaps, finished.gaps);
      assert.deepEqual((await call('list_intents')).intents, []);
      const review = await call('analyze_changed_paths');
      assert.deepEqual([review.verdict, review.gaps], [gaps ? 'unverified' : 'stable', finished.gaps]);
    });
  }

  it('reviews a manifest that is no longer JSON as unverified', async () => {
    const shop = project({ 'package.json': '{}' });
    shop.commit();
    shop.write({ 'package.json': '{,,}' });
    const { verdict, gaps } = await (await openEngine(shop)).call('analyze_changed_paths');
    assert.deepEqual([verdict, placesOf(gaps)], ['unverified', ['syntax_error package.json']]);
  });

  it('does not take a changed file that the config excludes for a deleted one', async () => {
    const shop = project({ ...APP, '.plumbline/config.json': '{"analysis": {"exclude_patterns": ["shop/mw.py"]}}' });
    shop.commit();
    replacing('shop/mw.py', 'pass', 'x = 1')(shop);
    const { verdict, gaps } = await (await openEngine(shop)).call('analyze_changed_paths');
    assert.deepEqual([verdict, gaps], ['stable', undefined]);
  });

  it('names the gaps of an edit before it is written', async () => {
    const { call } = await openEngine(project(APP));
    const edit = { file_path: 'shop/cart.py', target_type: 'method', target_name: 'badge_text', dry_run: true };
    const gapsOf = async (new_code: string) => placesOf((await call('update_symbol', { ...edit, new_code })).gaps);
    assert.deepEqual(await gapsOf('def badge_text(self, short):\n    return 1'), ['mention templates/shop/cart.html']);
    assert.equal(await gapsOf('def badge_text(self):\n    return 1'), undefined);
  });

  it('ends a review with 4, unless gaps are allowed or a gate has failed', () => {
    const shop = project({ ...APP, 'main.py': 'from shop.post import postage\npostage(1)\n' });
    shop.commit();
    replacing('shop/mw.py', 'Stamp', 'Marker')(shop);
    const { status, stdout } = runCli(shop, ['review']);
    assert.deepEqual([status, runCli(shop, ['review', '--allow-gaps']).status], [4, 0]);
    assert.match(
      stdout,
      /^## Plumbline review: unverified\n[^]*### Not seen \(1\)\n\n- `shop\/settings\.py:1`: Stamp is gone/,
    );
    shop.remove('shop/post.py');
    assert.equal(runCli(shop, ['review', '--allow-gaps']).status, 3);
  });

  it('does not call a review stable whose new code cannot be parsed', async () => {
    const shop = project({ 'a.py': 'def f():\n    return 1\nf()\n' });
    shop.commit();
    const { call } = await openEngine(shop);
    for (const text of ['def f():\n    return (1\nf()\n', 'def f()\n    return 1\nf()\n']) {
      shop.write({ 'a.py': text });
      assert.notEqual((await call('analyze_changed_paths')).verdict, 'stable');
    }
  });
});

describe('the default base of a review', () => {
  const project = useProjects();
  async function onBranch() {
    const shop = project({ 'a.py': 'def old(): ...\n', 'main.py': 'from a import old\nold()\n' });
    shop.commit();
    shop.git('checkout', '-b', 'topic');
    shop.write({ 'a.py': 'X = 1\n' });
    shop.git('commit', '-am', 'Drop old');
    const { call } = await openEngine(shop);
    async function outcome(tool: 'analyze_changed_paths' | 'generate_pr_summary' = 'generate_pr_summary') {
      const { base, verdict } = await call(tool);
      return `${base?.ref} ${verdict}`;
    }
    return { shop, outcome };
  }

  it('is the default branch, or HEAD for the uncommitted changes of an agent', async () => {
    const { shop, outcome } = await onBranch();
    assert.deepEqual([await outcome(), await outcome('analyze_changed_paths')], ['main regressed', 'main regressed']);
    assert.equal(runCli(shop, ['review']).status, 3);
    shop.write({ 'notes.md': 'Later\n' });
    assert.deepEqual([await outcome(), await outcome('analyze_changed_paths')], ['main regressed', 'HEAD stable']);
    assert.equal(runCli(shop, ['review']).status, 3);
    shop.git('checkout', 'main');
    assert.equal(await outcome(), 'HEAD stable');
  });

  it('is the branch that the remote declares, in its newest copy', async () => {
    const { shop, outcome } = await onBranch();
    shop.git('update-ref', 'refs/remotes/origin/release', 'main');
    shop.git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/release');
    assert.equal(await outcome(), 'origin/release regressed');
    shop.git('branch', 'release', 'main');
    shop.git('update-ref', 'refs/remotes/origin/release', 'topic');
    assert.equal(await outcome(), 'origin/release stable');
  });

  it('is a gap if no default branch can be found, unless this is the only branch', async () => {
    const { shop, outcome } = await onBranch();
    shop.git('branch', '-D', 'main');
    assert.equal(await outcome(), 'HEAD stable');
    shop.git('checkout', '--detach');
    assert.equal(await outcome(), 'HEAD unverified');
  });
});
