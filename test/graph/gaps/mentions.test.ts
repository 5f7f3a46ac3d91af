import assert from 'node:assert/strict';
import { mentionsOf } from '../../../src/graph/gaps/mentions';
import { findSymbol } from '../../../src/tools/symbol-lookup';
import { openEngine } from '../../support/engine';
import { filesOf } from '../../support/graph';
import { useProjects } from '../../support/project';

describe('mentions', () => {
  const project = useProjects();

  /** The symbol is mentioned exactly where its name is marked with «», and every other occurrence is a decoy. */
  function check(title: string, symbol: string, sample: string, more: Record<string, string | Buffer> = {}) {
    it(title, async () => {
      const marked = Object.entries(filesOf(sample));
      const expected = marked.flatMap(([file, text]) =>
        text
          .split('\n')
          .flatMap((line, index) => [...line.matchAll(/«(.*?)»/g)].map(([, word]) => `${file}:${index + 1} ${word}`)),
      );
      const files = Object.fromEntries(marked.map(([file, text]) => [file, text.replace(/[«»]/g, '')]));
      for (const spell of [(text) => text, (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
        const spelt = Object.fromEntries(Object.entries(files).map(([file, text]) => [file, spell(text)]));
        const { engine } = await openEngine(project({ ...spelt, ...more }));
        await engine.indexer.update(['']);
        const found = mentionsOf(engine.graph, findSymbol(engine, symbol));
        assert.deepEqual(found.map(({ file, line, word }) => `${file}:${line} ${word}`).sort(), expected.sort());
        for (const { file, offset, word } of found) assert.equal(spelt[file].slice(offset, offset + word.length), word);
      }
    });
  }

  check(
    'finds a method in the expressions of templates, but not in their prose or on another class',
    'Cart.total',
    `
    //- shop/cart.py
    class Cart:
        def total(self): ...
    class Invoice:
        def total(self): ...
    //- shop/templates/cart.html
    <p class="total">The total is {{ cart.«total» }}, or {% if basket.«total» %}
    {{ invoice.total }} {{ total }} <script>chart.total()</script>
    //- shop/templates/mail/receipt.txt
    You paid {{ order.cart.«total»|floatformat }}.
    //- docs/cart.md
    Write {{ cart.total }}, which calls shop.cart.Cart.total.
    //- static/cart.css
    .cart.total { color: red }
  `,
  );

  check(
    'finds a function in the JSON of a notebook that cannot be read',
    'purge',
    String.raw`
    //- jobs.py
    def purge(): ...
    //- tidy.ipynb
    {"worksheets": [{"input": "from jobs import *\n# purge first\n«purge»()\nprint('a\\npurge')"}]}
  `,
  );

  check(
    'searches settings of any length, but not long data',
    'Stamp',
    `
    //- shop/mw.py
    class Stamp: ...
    //- wiring.yml
    ${'#'.repeat(500_000)}
    filter: shop.mw.«Stamp»
    //- events.json
    ["${' '.repeat(500_000)}", "shop.mw.Stamp"]
  `,
  );

  check(
    'finds a class by its dotted path, wherever that is written',
    'shop/mw.py:Stamp',
    `
    //- shop/__init__.py
    from .mw import Stamp
    //- shop/mw.py
    class Stamp: ...
    //- shop/settings.py
    """Uses shop.mw.Stamp."""
    MIDDLEWARE = ["shop.mw.«Stamp»", "other.mw.Stamp", "shop.«Stamp»"]
    # shop.mw.Stamp comes first.
    LABEL = "Stamp"
    //- config/logging.yml
    filters:
      Stamp:
        (): shop.mw.«Stamp»
        # class: shop.mw.Stamp
        title: Stamp
    //- pyproject.toml
    [project.entry-points.x]
    stamp = "shop.mw:«Stamp»"
    //- deploy/run.sh
    echo Stamp
    gunicorn --worker-class shop.mw.«Stamp»
    //- locales/en.json
    { "Stamp": "shop.mw.Stamp" }
  `,
  );

  check(
    'finds a function in scripts and notebooks that import it and are not parsed',
    'jobs.py:purge',
    `
    //- jobs.py
    def purge(): ...
    //- bin/nightly.in
    #!/usr/bin/env python3
    from jobs import «purge»
    # purge is slow
    «purge»()
    //- bin/other.in
    #!/usr/bin/env python3
    def purge(): ...
    //- explore.ipynb
    {"worksheets": [{"cell_type": "code", "input": [
      "import jobs\\n",
      "jobs.«purge»()"
    ]}]}
    //- Makefile
    clean:
    \tpython -c "from jobs import «purge»"
    //- report.sql
    select purge from jobs;
    //- .github/workflows/ci.yml
    jobs:
      purge:
        name: purge
  `,
  );

  check(
    'finds a member in reflection and in the settings of a class',
    'Order.net_total',
    `
    //- models.py
    class Order:
        def net_total(self): ...
    class Refund:
        def net_total(self): ...
    //- admin.py
    from models import Order
    class OrderAdmin:
        model = Order
        list_display = ("id", "«net_total»")
        def row(self, each, refund):
            print("net_total", {"net_total": 1}, each["net_total"], getattr(refund, "net_total"))
            return getattr(each, "«net_total»")
    //- test_order.py
    patch("models.Order.«net_total»")
    patch("models.Refund.net_total")
  `,
  );

  check(
    'finds a view where it is looked up by its name',
    'login',
    `
    //- auth.py
    from flask import Blueprint, url_for
    bp = Blueprint("auth", __name__)
    @bp.route("/in")
    def login(): ...
    def out():
        print("login")
        return url_for("«login»")
    //- templates/base.html
    <a href="/login">login</a> <a href="{{ url_for('account.«login»') }}">{{ login }}</a>
  `,
  );

  check(
    'finds a getter by its property, and a method that wiring names',
    'Pet.getName',
    `
    //- src/main/java/shop/Pet.java
    package shop;
    public class Pet { public String getName() { return ""; } }
    //- src/main/resources/templates/pet.html
    <td name="name" th:text="\${pet.«name»}"></td><input th:field="*{«name»}" th:title="#{name}">
    //- src/main/resources/beans.xml
    <bean class="shop.Pet"><property name="«name»"/></bean>
    //- settings.gradle
    rootProject.name = 'shop'
  `,
  );

  check(
    'finds the method of a component in its own template only',
    'CartComponent.save',
    `
    //- cart.component.ts
    export class CartComponent { save() {} }
    //- cart.component.html
    <button (click)="«save»()">save</button>
    //- other.component.html
    <button (click)="save()">save</button>
  `,
  );

  check(
    "finds a script's function in the handlers of a page",
    'toggle',
    `
    //- static/menu.js
    function toggle() {}
    //- templates/menu.html
    {% if toggle %}<a class="toggle" onclick="«toggle»()">toggle</a>{% endif %}
    <script>
    // toggle()
    «toggle»(); menu.toggle();
    </script>
  `,
  );

  check(
    'finds an exported field in a Go template, and a handler by the file that it is built into',
    'Feed.Title',
    `
    //- model/feed.go
    package model
    type Feed struct { Title string }
    //- views/feed.tmpl
    Title: {{ .«Title» }} {{ range .Feeds }}{{ $.feed.«Title» }}{{ end }}
  `,
  );

  check(
    'finds a handler by the path of its built file',
    'src/orders.ts:create',
    `
    //- src/orders.ts
    export function create() {}
    //- serverless.yml
    functions:
      create:
        handler: dist/orders.«create»
        path: orders/create
      other:
        handler: dist/users.create
  `,
  );

  check(
    'finds a function in a source file that was skipped',
    'draw',
    `
    //- .plumbline/config.json
    { "analysis": { "max_file_size_mb": 0.001 } }
    //- util.js
    export function draw() {}
    //- big.js
    import { «draw» } from './util.js';
    ${'// filler\n    '.repeat(200)}«draw»();
    //- vendor/chart.min.js
    var util={};function draw(){}
  `,
  );

  check(
    'finds nothing for what a module keeps to itself',
    'formatPrice',
    `
    //- price.js
    function formatPrice() {}
    export const price = () => formatPrice();
    //- views/price.ejs
    <%= formatPrice(1) %>
  `,
  );
});
