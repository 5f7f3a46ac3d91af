import assert from 'node:assert/strict';
import fs from 'node:fs';
import { openEngine } from '../../support/engine';
import { filesOf } from '../../support/graph';
import { useProjects } from '../../support/project';

const SHOP = filesOf(`
  //- shop/app.py
  from flask import Blueprint, Flask
  app = Flask(__name__)
  orders = Blueprint("orders", __name__, url_prefix="/orders")
  @orders.route("/new", methods=["GET", "POST"])
  def place():
      return "placed"
  @orders.get("/<int:number>")
  def show(number):
      return "shown"
  @app.get("/about")
  def about():
      return "about"
  app.register_blueprint(orders)
  //- shop/links.py
  from flask import url_for
  def home():
      return url_for("about")
  //- till/client.py
  import requests
  def send():
      return requests.post("http://localhost/orders/new")
  def load(number):
      return requests.get(f"http://localhost/orders/{number}")
  def elsewhere():
      return requests.post("https://example.com/orders/new")
  def never_served():
      return requests.get("http://localhost/nowhere")
`);

const WEB = filesOf(`
  //- web/pages.jsx
  export const About = () => <p />;
  export const Missing = () => <p />;
  //- web/app.jsx
  import { Route, Routes } from 'react-router';
  import { About, Missing } from './pages';
  export const App = () => (
    <Routes>
      <Route path="/about" element={<About />} />
      <Route path="*" element={<Missing />} />
    </Routes>
  );
  //- web/nav.jsx
  import { Link } from 'react-router';
  export const Nav = () => <Link to="/about" />;
  export const load = () => fetch('/about');
  export const Foot = () => <p><a href="https://example.com/about" /><a href="#about" /><a href="/terms.pdf" /></p>;
`);

const linesOf = (references) => references.map(({ file, line, reason }) => `${file}:${line} ${reason}`);

describe('a change to routes', () => {
  const newProject = useProjects();

  /** Each edit is a file, a text in it, and the text to put in its place. */
  async function finishAfter(edits: [string, string, string][], more = {}) {
    const project = newProject({ ...SHOP, ...more });
    const { call } = await openEngine(project);
    const { intent_id } = await call('start_controlled_change', { scope: { allowed_files: ['**'] } });
    for (const [file, from, to] of edits)
      project.write({ [file]: fs.readFileSync(project.path(file), 'utf8').replace(from, to) });
    const { status, verification, gaps = [] } = await call('finish_controlled_change', { intent_id });
    return [
      status,
      ...linesOf(verification.broken_references),
      ...gaps.map((gap) => `${gap.kind} ${gap.file}:${gap.line} ${gap.message}`),
    ];
  }

  it('breaks the clients of a route that has moved', async () => {
    assert.deepEqual(await finishAfter([['shop/app.py', '"/orders"', '"/sales"']]), [
      'violated',
      'till/client.py:3 POST /orders/new is gone, and no route takes this request. Its handler now serves POST /sales/new.',
      'till/client.py:5 GET /orders/{number} is gone, and no route takes this request. Its handler now serves GET /sales/{number}.',
    ]);
  });

  it('breaks the links to a page that has moved or is gone, though the server has its path', async () => {
    const lost = 'web/nav.jsx:2 GET /about is gone, and only GET /{} takes this request.';
    assert.deepEqual(await finishAfter([['web/app.jsx', '"/about"', '"/team"']], WEB), [
      'violated',
      `${lost} Its handler now serves GET /team.`,
    ]);
    const removal: [string, string, string] = ['web/app.jsx', '<Route path="/about" element={<About />} />', ''];
    assert.deepEqual(await finishAfter([removal], WEB), ['violated', lost]);
  });

  it("breaks a link by a page's old name, and doubts the text that has it", async () => {
    const files = filesOf(`
      //- web/router.js
      import { createRouter } from 'vue-router';
      export const router = createRouter({ routes: [{ path: '/cart', name: 'cart' }] });
      //- web/Nav.vue
      <template><router-link :to="{ name: 'cart' }" /></template>
      //- web/menu.js
      export const MENU = [{ name: 'cart' }];
      export const ICON = 'cart';
    `);
    assert.deepEqual(await finishAfter([['web/router.js', "name: 'cart'", "name: 'basket'"]], files), [
      'violated',
      'web/Nav.vue:1 The route named cart is gone, and no route takes this request.',
      'mention web/menu.js:1 The name of a page that is gone is in text that is not resolved: web/menu.js:1.',
    ]);
  });

  it('breaks a request although a page has its path, and no link that leads elsewhere', async () => {
    const edits: [string, string, string][] = [
      ['shop/app.py', '"/about"', '"/team"'],
      ['web/app.jsx', '<Route path="*" element={<Missing />} />', ''],
    ];
    assert.deepEqual(await finishAfter(edits, WEB), [
      'violated',
      'web/nav.jsx:3 GET /about is gone, and no route takes this request. Its handler now serves GET /team.',
    ]);
  });

  it('breaks the clients of a method that a route has lost', async () => {
    assert.deepEqual(await finishAfter([['shop/app.py', ', "POST"', '']]), [
      'violated',
      'till/client.py:3 POST /orders/new is gone, and no route takes this request.',
    ]);
  });

  it('does not take a route for any path as a replacement', async () => {
    const fallback = '@app.post("/<path:rest>")\ndef missing(rest):\n    return ""\n';
    const more = { 'shop/app.py': `${SHOP['shop/app.py']}\n${fallback}` };
    assert.deepEqual(await finishAfter([['shop/app.py', ', "POST"', '']], more), [
      'violated',
      'till/client.py:3 POST /orders/new is gone, and only POST /{rest} takes this request.',
    ]);
  });

  it('accepts a client that follows its route, and a link by name', async () => {
    const edits: [string, string, string][] = [
      ['shop/app.py', '"/new"', '"/fresh"'],
      ['till/client.py', 'localhost/orders/new', 'localhost/orders/fresh'],
      ['shop/app.py', '"/about"', '"/about-us"'],
    ];
    assert.deepEqual(await finishAfter(edits), ['accepted']);
  });

  it('accepts a test that asserts that the route is gone', async () => {
    const test =
      'import requests\ndef test_gone():\n    assert requests.get("http://localhost/about").status_code == 404\n';
    assert.deepEqual(await finishAfter([['shop/app.py', '"/about"', '"/us"']], { 'tests/test_gone.py': test }), [
      'accepted',
    ]);
  });

  it('only doubts the clients of a route that can no longer be read', async () => {
    const [status, ...rest] = await finishAfter([['shop/app.py', 'url_prefix="/orders"', 'url_prefix=input()']]);
    assert.deepEqual(
      [status, ...rest.map((line) => line.split(' ', 2).join(' '))],
      ['unverified', 'doubtful_reference till/client.py:3', 'doubtful_reference till/client.py:5'],
    );
  });

  it('doubts a new name or a changed URL that no route has, but not a library’s namespace', async () => {
    const edits: [string, string, string][] = [
      ['shop/links.py', 'url_for("about")', 'url_for("abuot") + \\\n url_for("debugger.console")'],
      ['till/client.py', 'localhost/orders/new', 'localhost/order/new'],
    ];
    assert.deepEqual(await finishAfter(edits), [
      'unverified',
      'doubtful_reference shop/links.py:3 No known route is named abuot. The nearest is about.',
      'doubtful_reference till/client.py:3 No known route takes POST /order/new. This code asked for POST /orders/new.',
    ]);
  });

  it('names a client that no rule reads', async () => {
    const more = {
      'phone/Api.kt': '// See "/about".\nfun other() = get("/aboutness")\nfun about() = get("$base/about")\n',
    };
    assert.deepEqual(await finishAfter([['shop/app.py', '"/about"', '"/us"']], more), [
      'unverified',
      'mention phone/Api.kt:3 The path of a route that is gone is in text that is not resolved: phone/Api.kt:3.',
    ]);
  });

  it('is reported by an edit before it is written, and by a review', async () => {
    const project = newProject(SHOP);
    project.commit();
    const { call } = await openEngine(project);
    const new_code = '@orders.get("/<int:number>/view")\ndef show(number):\n    return "shown"';
    const edit = { file_path: 'shop/app.py', target_type: 'function', target_name: 'show', new_code };
    const broken = [
      'till/client.py:5 GET /orders/{number} is gone, and no route takes this request. Its handler now serves GET /orders/{number}/view.',
    ];
    assert.deepEqual(linesOf((await call('update_symbol', { ...edit, dry_run: true })).broken_references), broken);
    await call('update_symbol', edit);
    const review = await call('analyze_changed_paths');
    assert.deepEqual([review.verdict, linesOf(review.broken_references)], ['regressed', broken]);
    assert.match(JSON.stringify(await call('generate_pr_summary')), /till\/client\.py:5/);
  });
});
