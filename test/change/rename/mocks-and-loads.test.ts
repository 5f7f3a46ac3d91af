import assert from 'node:assert/strict';
import { planRename } from '../../../src/change/rename/plan';
import { readSource } from '../../../src/languages/read-source';
import { filesOf, MemoryGraph } from '../../support/graph';

/** Renames a symbol to `fresh`. Exactly the words in `«»` must change, and the lines in `held` must hold it back. */
async function renames(id: string, text: string, held: string[] = []) {
  const files = filesOf(text.replace(/[«»]/g, ''));
  const { graph } = await MemoryGraph.of(files);
  const host = { graph, read: (file: string) => files[file]!, parse: readSource, signal: AbortSignal.any([]) };
  const { edits, kept, gaps } = await planRename(host, {
    symbol: graph.symbol(id)!,
    newName: 'fresh',
    also: new Set(),
  });
  graph.close();
  const after = { ...files, ...Object.fromEntries(edits.map((edit) => [edit.file, edit.after])) };
  const doubts = [...kept.filter(({ reason }) => reason !== 'text'), ...gaps].map(
    ({ file, line }) => `${file}:${line}`,
  );
  assert.deepEqual({ after, held: [...new Set(doubts)] }, { after: filesOf(text.replace(/«\w+»/g, 'fresh')), held });
}

describe('a rename of what is loaded or mocked by name', () => {
  it('renames an export in every file from which a glob takes it', () =>
    renames(
      'parts/a.js::function::setup',
      `
      //- parts/a.js
      export function «setup»() {}
      //- parts/b.js
      export const «setup» = () => {};
      //- other.js
      export function setup() {}
      //- main.js
      import.meta.glob('./parts/*.js', { import: '«setup»' });
      for (const part of Object.values(import.meta.glob('./parts/*.js', { eager: true }))) part.«setup»();`,
    ));

  it('is held back where a type hides the loaded module', () =>
    renames(
      'parts/a.ts::variable::meta',
      `
      //- parts/a.ts
      export const «meta» = 1;
      //- parts/b.ts
      export const meta = 2;
      //- main.ts
      interface Part { meta: number }
      export const parts = import.meta.glob('./parts/*.ts', { eager: true }) as Record<string, Part>;
      //- list.ts
      import { parts } from './main';
      Object.values(parts).map((part) => part.meta);
      //- other.ts
      export const own = { meta: 2 }.meta;`,
      ['list.ts:2', 'main.ts:1', 'parts/b.ts:1'],
    ));

  it('is held back if a module is only handed on, unless the symbol is its default export', async () => {
    const loader = "//- main.js\nregister(import.meta.glob('./parts/*.js'));";
    await renames('parts/a.js::function::go', `//- parts/a.js\nexport function «go»() {}\n${loader}`, ['main.js:1']);
    const parts = '//- parts/a.js\nexport default function «go»() {}\n//- parts/b.js\nexport default function go() {}';
    await renames('parts/a.js::function::go', `${parts}\n${loader}`);
  });

  it('covers the file of each platform, though nothing imports the name', () =>
    renames(
      'buzz.ios.ts::function::buzz',
      `
      //- buzz.ios.ts
      export function «buzz»() {}
      //- buzz.android.tsx
      export function «buzz»() {}
      //- bee.ios.ts
      export function buzz() {}`,
    ));

  it("follows a factory's keys, a spy and a manual mock", () =>
    renames(
      'tax.ts::function::rate',
      `
      //- tax.ts
      export function «rate»() {}
      //- fee.ts
      export function rate() {}
      //- __mocks__/tax.ts
      export const «rate» = jest.fn();
      //- a.test.ts
      jest.mock('./tax', () => ({ ...jest.requireActual('./tax'), «rate»: jest.fn() }));
      jest.mock('./fee', () => ({ rate: jest.fn() }));
      //- b.test.ts
      import { vi } from 'vitest';
      import * as tax from './tax';
      import * as fee from './fee';
      vi.mock(import('./tax'), async () => { return { «rate»() {} }; });
      vi.spyOn(tax, '«rate»');
      vi.spyOn(fee, 'rate');`,
    ));

  it('follows a spy on a method', () =>
    renames(
      'cart.ts::method::Cart.total',
      `
      //- cart.ts
      export class Cart { «total»() {} }
      export class Bill { total() {} }
      //- cart.test.ts
      import { Bill, Cart } from './cart';
      const cart = new Cart();
      jest.spyOn(Cart.prototype, '«total»');
      spyOn(cart as any, '«total»');
      jest.spyOn(Bill.prototype, 'total');`,
    ));

  it('is held back by a key that is also a variable, and by the keys of a manual mock', () =>
    renames(
      'tax.js::function::rate',
      `
      //- tax.js
      export function «rate»() {}
      //- __mocks__/tax.js
      module.exports = { rate: jest.fn() };
      //- a.test.js
      const rate = jest.fn();
      jest.mock('./tax', () => ({ rate }));`,
      ['__mocks__/tax.js:1', 'a.test.js:2'],
    ));

  const SHOP = `
      //- shop/__init__.py
      //- shop/post.py
      def send(): ...`;

  it("follows Python's patches of a function, where it is declared and where it is imported", () =>
    renames(
      'shop/mail.py::function::send',
      `${SHOP}
      //- shop/mail.py
      def «send»(): ...
      //- shop/orders.py
      from shop.mail import «send»
      //- tests/test_orders.py
      from unittest import mock
      from unittest.mock import patch
      from shop import mail, post
      ORDERS = "shop.orders"
      @patch("shop.orders.«send»")
      @mock.patch("shop.post.send")
      def test_a(one, two, mocker, monkeypatch):
          mocker.patch("shop.mail.«send»")
          patch(f"{ORDERS}.«send»")
          patch.object(mail, "«send»")
          patch.object(post, "send")
          monkeypatch.setattr(mail, "«send»", None)
          monkeypatch.setattr("shop.mail.«send»", None)
          patch(one + ".send")`,
      ['tests/test_orders.py:14'],
    ));

  it('follows a class in the middle of a patched path', () =>
    renames(
      'shop/mail.py::class::Mailer',
      `${SHOP}
      //- shop/mail.py
      class «Mailer»:
          def send(self): ...
      //- tests/test_mail.py
      import unittest.mock
      unittest.mock.patch("shop.mail.«Mailer».send")`,
    ));

  it('renames a fixture with its marks and its overrides, but not a namesake in another folder', () =>
    renames(
      'tests/shop/conftest.py::function::basket',
      `
      //- tests/shop/conftest.py
      import pytest
      @pytest.fixture
      def «basket»(request): ...
      //- tests/shop/deep/conftest.py
      import pytest
      @pytest.fixture
      def «basket»(«basket»):
          return «basket»
      //- tests/shop/base.py
      class Checks:
          def test_shared(self, «basket»): ...
      //- tests/shop/test_pay.py
      import pytest
      pytestmark = pytest.mark.usefixtures("db", "«basket»")
      @pytest.mark.parametrize("«basket», size", [(1, 2)], indirect=["«basket»"])
      def test_a(«basket», size): ...
      @pytest.mark.parametrize("«basket»", [1], indirect=True)
      def test_b(request):
          request.getfixturevalue("«basket»")
      class TestOwn:
          @pytest.fixture
          def «basket»(self, «basket»): ...
          def test_c(self, «basket»): ...
      class TestHeir(TestOwn):
          def test_d(self, «basket»): ...
      //- tests/sport/conftest.py
      import pytest
      @pytest.fixture
      def basket(): ...
      //- tests/sport/test_ball.py
      import pytest
      @pytest.mark.usefixtures("basket")
      def test_e(basket): ...`,
    ));

  it("renames a plugin's fixture", () =>
    renames(
      'tests/fixtures/shop.py::function::basket',
      `
      //- tests/fixtures/shop.py
      import pytest
      @pytest.fixture
      def «basket»(): ...
      //- tests/conftest.py
      pytest_plugins = ["tests.fixtures.shop"]
      //- tests/test_pay.py
      def test_a(«basket»): ...`,
    ));

  it('leaves the requests of a fixture that has a name of its own', () =>
    renames(
      'conftest.py::function::make_basket',
      `
      //- conftest.py
      import pytest
      @pytest.fixture(name="basket")
      def «make_basket»(): ...
      //- test_pay.py
      def test_a(basket): ...`,
    ));

  it('renames that name too if it repeats the name of the function', () =>
    renames(
      'conftest.py::function::basket',
      `
      //- conftest.py
      import pytest
      @pytest.fixture(name="«basket»")
      def «basket»(): ...
      //- test_pay.py
      def test_a(«basket»): ...`,
    ));
});
