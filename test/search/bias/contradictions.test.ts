import assert from 'node:assert/strict';
import { useSearch } from '../../support/search';

describe('text that contradicts the code', () => {
  const open = useSearch();
  const faultsIn = async (files: string | Record<string, string>) => {
    const { indicators } = await (await open(files)).call('get_bias_analysis');
    return indicators.map((each) => `${each.file}:${each.line_start} ${each.description} ${each.suggestion}`);
  };

  it('compares JSDoc with parameters, defaults and results', async () => {
    const files = `
      //- a.js
      /** @param glue What goes between. */
      export function join() { return ''; }
      /** @param {{a: string}} user */
      export const greet = async (person) => person.name;
      /** @param {number} [size=10] */
      export function page(size = 20) { return size; }
      /** @returns {string} The id. */
      export function store(item) { items.push(item); }

      /** @param options @param options.port */
      export function start({ port }) { return port; }
      /** @param first */
      export function all(...items) { return items; }
      /** @param state */
      export const select = (key) => (state) => state[key];
      /** @param request */
      export const handler = wrap((req) => req);
      /** @param wait Defaults to 5 seconds. */
      export function pause(wait = 5000) { return wait; }
      /** @returns {Promise<void>} When it is done. */
      export async function flush() { await send(); }
      /** @returns The total. */
      export function total() { throw new Error('abstract'); }
    `;
    assert.deepEqual(await faultsIn(files), [
      'a.js:1 The docs describe `glue`, but join takes no parameters. Remove `glue` from the docs.',
      'a.js:3 The docs describe `user`, but greet takes `person`. Describe `person` in place of `user`.',
      'a.js:5 The docs give `size` the default 10, but it is 20. Write 20 in the docs, or correct the code.',
      'a.js:7 The docs describe a result, but store returns nothing. Remove the result from the docs, or return it.',
    ]);
  });

  const PYTHON = `def sphinx(path):
    """:param str name: The name."""
    return path

def google(rows, strict=True):
    """Loads.

    Args:
        rows (list): The rows.
            Note: they are copied.
        strict (bool): Defaults to False.

    Raises:
        ValueError: If there are none.
    """
    if not rows:
        raise PermissionError("none")
    return rows

def numpy(width: int) -> bool:
    """Measures.

    Parameters
    ----------
    width : str
        How wide.
    height : int

    See Also
    --------
    other : Something else.
    """
    return width > 0

class Cart:
    """A cart.

    Args:
        owner: Whose it is.
    """
    def __init__(self, customer):
        self.customer = customer

    def add(self, item, **options):
        """:param gift: Whether to wrap it.
        :return:
        """
        self.items.append(item)
`;
  const IN_PYTHON = [
    'a.py:2 The docs describe `name`, but sphinx takes `path`. Describe `path` in place of `name`.',
    'a.py:11 The docs give `strict` the default False, but it is True. Write True in the docs, or correct the code.',
    'a.py:14 The docs name the error `ValueError`, but google throws only `PermissionError`. Name `PermissionError` in the docs, or correct the code.',
    'a.py:25 The docs give `width` the type `str`, but it is `int`. Write `int` in the docs.',
    'a.py:27 The docs describe `height`, but numpy takes `width`. Remove `height` from the docs.',
    'a.py:39 The docs describe `owner`, but __init__ takes `customer`. Describe `customer` in place of `owner`.',
  ];

  it('reads the docstrings of Sphinx, Google and NumPy', async () =>
    assert.deepEqual(await faultsIn({ 'a.py': PYTHON }), IN_PYTHON));

  it('reads the same with a byte order mark and CRLF', async () =>
    assert.deepEqual(await faultsIn({ 'a.py': `\uFEFF${PYTHON.replaceAll('\n', '\r\n')}` }), IN_PYTHON));

  it('reads Javadoc, XML docs and rustdoc, with their links', async () => {
    const files = `
      //- Cart.java
      class Cart {
        /** Like {@link #grandTotal()}, and unlike {@link #hashCode} or {@link java.util.List#subList}. */
        int sum() { return 1; } int grandTotals() { return 1; }
        /**
         * @param <T> The type.
         * @param count How many, or a {@link StackOverflowError}.
         */
        <T> void add(final java.util.List<T> items) { items.clear(); }
      }
      class Rows extends java.util.ArrayList<String> {
        /** Calls {@link #trimToSize}. */
        void shrink() {}
      }
      //- Tax.cs
      class Tax {
        /// <param name="rate">The rate.</param>
        int Of(int amount) { return amount; }
      }
      //- src/lib.rs
      pub struct Pool;
      impl Pool {
          /// See [\`Self::check_out\`] and [\`spawn_blocking\`].
          ///
          /// * \`other\` - No argument.
          ///
          /// # Arguments
          ///
          /// * \`limit\` - The most.
          ///
          /// [\`spawn_blocking\`]: tokio::task::spawn_blocking
          pub fn grow(&self, by: usize) -> usize { by }
      }
      //- shop/tax.py
      def sales_tax():
          """See :func:\`shop.tax.vat_rate\`, :func:\`os.path.expanduser\` and :func:\`sales_tax\`."""
    `;
    assert.deepEqual(await faultsIn(files), [
      'Cart.java:6 The docs describe `count`, but add takes `items`. Describe `items` in place of `count`.',
      'Tax.cs:2 The docs describe `rate`, but Of takes `amount`. Describe `amount` in place of `rate`.',
      'src/lib.rs:9 The docs describe `limit`, but grow takes `by`. Describe `by` in place of `limit`.',
      'Cart.java:2 The docs link to `grandTotal`, which no code declares. Link to `grandTotals`, if that is meant.',
      'shop/tax.py:2 The docs link to `vat_rate`, which no code declares. Remove the link, or name what took its place.',
      'src/lib.rs:3 The docs link to `check_out`, which no code declares. Remove the link, or name what took its place.',
    ]);
  });

  it('finds docs that are about another symbol', async () => {
    const files = `
      //- store.go
      package store

      // FindUser returns a user.
      func UserByID() {}

      // Parse options from the command line.
      func readFlags() {}

      // NewStore makes a store.
      func newStore() {}
      //- cart.py
      def voucher_discounts(cart):
          """Return discounts from vouchers"""
          return cart.vouchers

      def shipping_discounts(cart):
          """Return discounts from vouchers"""
          return cart.shipping

      def discounts_async(cart):
          """Return discounts from vouchers"""
          return voucher_discounts(cart)
    `;
    assert.deepEqual(await faultsIn(files), [
      'cart.py:6 "Return discounts from vouchers" is copied from voucher_discounts, and describes that. Say what shipping_discounts is for.',
      'store.go:3 The doc comment of UserByID is about `FindUser`. Start it with `UserByID`, and check that the rest is true of it.',
    ]);
  });

  it("compares a handler's documented request with its routes", async () => {
    const files = `
      //- app.js
      const app = require('express')();
      /** @route POST /orders/:id */
      function update(req, res) { res.end(); }
      /** GET /orders/:orderId */
      function show(req, res) { res.end(); }
      /** Asks GET /rates of the bank. */
      function prices(req, res) { res.end(); }
      app.put('/api/orders/:id', update);
      app.get('/api/orders/:id', show);
      app.get('/api/prices', prices);
    `;
    assert.deepEqual(await faultsIn(files), [
      'app.js:2 The docs say `POST /orders/:id`, but update serves `PUT /api/orders/{id}`. Write `PUT /api/orders/{id}` in the docs, or correct the route.',
    ]);
  });

  it('calls only cryptic names opaque, and leaves vendored code out', async () => {
    const names = ['zq', 'doStuff', 'cn', 't', 'ok', 'objectId', 'formatPrice'];
    const user = (name: string) => `function ${name}() { ${names.map((each) => `${each}();`).join(' ')} }\n`;
    const wrong = '/** @param glue */\nfunction join(parts) { return parts; }\n';
    const { call } = await open({
      'a.js':
        names.map((name) => `function ${name}(a) { return a; }\n`).join('') +
        ['one', 'two', 'three'].map(user).join(''),
      'static/vendor/lib.js': wrong,
      'static/admin/core.js': wrong,
      'static/admin/core.58388953117f.js': wrong,
      'static/js/bootstrap.js': `/*! Bootstrap v3.4.1 */\n${wrong}`,
    });
    const { indicators, distribution } = await call('get_bias_analysis');
    assert.deepEqual(
      indicators.map(({ symbol }) => symbol),
      ['zq', 'doStuff'],
    );
    assert.equal(distribution!.low + distribution!.medium + distribution!.high, 1);
  });
});
