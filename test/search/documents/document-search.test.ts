import assert from 'node:assert/strict';
import { useSearch } from '../../support/search';

describe('searching documents', () => {
  const open = useSearch();

  /** Gives the results that quote or use a message, each as its file and the first line that it shows. */
  async function openMessages(files: string | Record<string, string>) {
    const { results } = await open(files);
    return async (query: string) =>
      (await results(query))
        .filter(({ explanation }) => explanation.includes('the message'))
        .map(({ file, regions }) => `${file}:${regions[0]!.line_start}`);
  }

  describe('messages', () => {
    const SHOP = `
      //- locales/en.json
      { "cart": {
        "empty": "Nothing here yet, {name}!",
        "emptyish": "Few things"
      } }
      //- locales/de.json
      { "cart": { "empty": "Noch gähnende Leere, {name}!" } }
      //- locales/en-GB.json
      { "cart": { "empty": "Nothing here yet, {name}!" } }
      //- locales/zh-CN.json
      { "cart": { "empty": "购物车是空的" } }
      //- src/view.ts
      export function draw(t: (key: string) => string) {
        return t('cart.empty');
      }
      export function other(t: (key: string) => string) {
        // t('cart.empty')
        return t('cart.emptyish') + t('old.cart.empty');
      }
    `;

    it('gives a message once, and then the code that uses its key', async () => {
      const { results } = await open(SHOP);
      const found = await results('Nothing here yet, Ada!');
      assert.deepEqual(
        found.map(({ id, line_start, line_end, explanation, regions }) => [
          id,
          line_start,
          line_end,
          explanation,
          regions[0]!.snippet,
        ]),
        [
          [
            'locales/en.json',
            2,
            2,
            'The query quotes the message cart.empty.',
            '  "empty": "Nothing here yet, {name}!",',
          ],
          [
            'src/view.ts::function::draw',
            1,
            3,
            'It uses the message cart.empty of en.json, which matches.',
            "  return t('cart.empty');",
          ],
        ],
      );
      for (const { score, scores } of found) assert.equal(score, scores.textual + scores.semantic + scores.functional);
    });

    it('finds the key by its text in another language', async () => {
      const places = await openMessages(SHOP);
      assert.deepEqual(await places('Noch gähnende Leere, Ada'), ['locales/de.json:1', 'src/view.ts:2']);
      assert.deepEqual(await places('购物车是空的'), ['locales/zh-CN.json:1', 'src/view.ts:2']);
    });

    it('finds a text that a question puts in quotation marks, or that a report has', async () => {
      const places = await openMessages(SHOP);
      assert.deepEqual(await places('where is "Noch gähnende Leere" shown?'), ['locales/de.json:1', 'src/view.ts:2']);
      assert.deepEqual(await places('After paying it still says\nNothing here yet, Ada!\nand stays so'), [
        'locales/en.json:2',
        'src/view.ts:2',
      ]);
    });

    it('leads from a message outside the filter to its users inside', async () => {
      const { names } = await open(SHOP);
      assert.deepEqual(await names('Nothing here yet', { path: 'src/**' }), ['draw']);
      assert.deepEqual(await names('Nothing here yet', { kind: 'function' }), ['draw']);
    });

    it('follows a namespace, and a table of keys', async () => {
      const places = await openMessages(`
        //- messages/en.json
        { "Cart": { "title": "Things you chose" },
          "Home": { "title": "Welcome back home" },
          "label": { "log-out": "Leave this place" } }
        //- src/pages.tsx
        export function Cart() {
          const t = useTranslations('Cart');
          return t('title');
        }
        export async function Home() {
          const t = await getTranslations({ locale, namespace: 'Home' });
          return t.rich('title');
        }
        //- src/labels.ts
        export const labels = defineMessages({
          logOut: { id: 'label.log-out' },
        });
        //- src/menu.tsx
        export function Menu() {
          const { labels } = useMessages();
          return formatMessage(labels.logOut);
        }
        //- src/chart.ts
        const labels = { logOut: 1 };
        export const count = () => labels.logOut;
      `);
      assert.deepEqual(await places('Things you chose'), ['messages/en.json:1', 'src/pages.tsx:3']);
      assert.deepEqual(await places('Welcome back home'), ['messages/en.json:2', 'src/pages.tsx:7']);
      assert.deepEqual(await places('Leave this place'), ['messages/en.json:3', 'src/menu.tsx:3', 'src/labels.ts:2']);
    });

    it("takes a file's name for i18next's namespace", async () => {
      const places = await openMessages(`
        //- locales/en/cart.json
        { "title": "Things you chose" }
        //- locales/en/home.json
        { "title": "Welcome back home" }
        //- src/a.tsx
        export function A() { const { t } = useTranslation('cart'); return t('title'); }
        //- src/b.tsx
        export function B() { const { t } = useTranslation('home'); return t('title'); }
        //- src/c.tsx
        export const C = () => i18n.t('cart:title');
        //- src/d.tsx
        export const D = () => sortBy('title');
      `);
      assert.deepEqual(await places('Things you chose'), ['locales/en/cart.json:1', 'src/a.tsx:1', 'src/c.tsx:1']);
    });

    it('follows properties to Thymeleaf and to Java, also through a constant', async () => {
      const places = await openMessages(`
        //- src/main/resources/messages.properties
        owner=Keeper of the pet
        error.taken=That is in use
        //- src/main/resources/templates/pet.html
        <p th:text="\${owner}"></p>
        <p th:text="#{owner}"></p>
        //- src/main/java/Keys.java
        public class Keys {
          public static final String TAKEN = "error.taken";
        }
        //- src/main/java/Pets.java
        class Pets {
          void show(Model model) { model.put("owner", 1); }
          void save(Errors errors) { errors.reject(Keys.TAKEN); }
        }
      `);
      const bundle = 'src/main/resources/messages.properties';
      assert.deepEqual(await places('Keeper of the pet'), [`${bundle}:1`, 'src/main/resources/templates/pet.html:2']);
      assert.deepEqual(await places('That is in use'), [
        `${bundle}:2`,
        'src/main/java/Pets.java:3',
        'src/main/java/Keys.java:2',
      ]);
    });

    it("follows gettext's translation to the source that has its text", async () => {
      const places = await openMessages(`
        //- locale/es/LC_MESSAGES/django.po
        msgid "Please sign in before you pay for this."
        msgstr "Inicie sesión antes de pagar."

        msgid "%(name)s has left the shop"
        msgstr "%(name)s salió de la tienda"
        //- shop/views.py
        def pay():
            return _("Please sign in before "
                     "you pay for this.")
        //- templates/bye.html
        <p>{% blocktrans %}{{ name }} has left the shop{% endblocktrans %}</p>
      `);
      assert.deepEqual(await places('Inicie sesión antes de pagar'), [
        'locale/es/LC_MESSAGES/django.po:2',
        'shop/views.py:2',
      ]);
      assert.deepEqual(await places('Ada salió de la tienda'), [
        'locale/es/LC_MESSAGES/django.po:5',
        'templates/bye.html:1',
      ]);
    });

    it('gives modules of messages once, and says when a key may be computed', async () => {
      const module = (text: string) =>
        `export default {\n  status: { late: '${text}' },\n  pay: { now: 'Settle the bill' },\n};\n`;
      const { results } = await open({
        ...Object.fromEntries(
          ['de', 'en', 'fr', 'it'].map((each) => [`src/lang/${each}.js`, module(`Overdue by far ${each}`)]),
        ),
        'src/Pay.vue': `<template><b :title="$t('pay.now')" /></template>`,
        'src/status.js': 'export const show = (code) => t(`status.${code}`);',
      });
      const found = async (query: string) =>
        (await results(query)).map(({ file, explanation }) => `${file} ${explanation}`);
      assert.deepEqual(await found('Settle the bill'), [
        'src/lang/en.js The query quotes the message pay.now.',
        'src/Pay.vue It uses the message pay.now of en.js, which matches.',
      ]);
      assert.deepEqual(await found('Overdue by far'), [
        'src/lang/en.js The query quotes the message status.late.',
        'src/status.js It computes a key that starts with status. and so may use the message status.late of en.js, which matches.',
      ]);
    });
  });

  it('puts a symbol before a document of its name, and the schema before its migration', async () => {
    const { results } = await open(`
      //- db/migrations/1_init.sql
      CREATE TABLE gift_card (id int);
      //- db/schema.sql
      CREATE TABLE shop (id int);
      CREATE TABLE gift_card (
        spent_at date
      );
      //- schema.graphql
      type Mutation {
        redeemCard(id: ID): Boolean
      }
      //- src/cards.ts
      export function redeemCard() {}
    `);
    const places = async (query: string, more = {}) =>
      (await results(query, more)).map(({ file, line_start, line_end }) => `${file}:${line_start}-${line_end}`);
    assert.deepEqual(await places('table gift_card', { language: 'sql' }), [
      'db/schema.sql:2-4',
      'db/migrations/1_init.sql:1-1',
    ]);
    assert.deepEqual(await places('spent_at'), ['db/schema.sql:2-4']);
    assert.deepEqual((await places('redeemCard')).slice(0, 2), ['src/cards.ts:1-1', 'schema.graphql:2-2']);
  });

  it('finds the text of a template, whatever its line ends', async () => {
    const page =
      '<h1>Cart</h1>\n<p>All set</p>\n<h2>Trouble</h2>\n<p>We could not <b>charge</b>\n{{ card }} today.</p>\n';
    const { results } = await open({
      'templates/a.html': page,
      'views/b.hbs': `\uFEFF${page.replaceAll('\n', '\r\n')}`,
    });
    assert.deepEqual(
      (await results('We could not charge Visa today')).map(({ file, line_start, line_end, regions }) => [
        file,
        line_start,
        line_end,
        regions[0]!.line_start,
      ]),
      [
        ['templates/a.html', 3, 5, 4],
        ['views/b.hbs', 3, 5, 4],
      ],
    );
  });

  it('puts code before a page that only shares some words with a question', async () => {
    const { results } = await open(`
      //- templates/alert.html
      <p>{{ kind }} {{ name }} a check goes {{ status }}</p>
      <p>We send you an email. It is a notification.</p>
      //- alerts.py
      def notify_down(check):
          send_email(check)
    `);
    assert.equal((await results('send an email notification when a check goes down'))[0].file, 'alerts.py');
  });

  it('returns no secret, and finds nothing by one', async () => {
    const { results } = await open({
      '.env': 'MAIL_HOST=hunter\n',
      '.env.example': 'MAIL_HOST=localhost\n',
      'config.yml': 'mail:\n  password: hunter\n  url: smtp://ada:wombat99@localhost\n',
    });
    const snippets = async (query: string) =>
      (await results(query)).map(({ file, regions }) => `${file} ${regions[0]!.snippet}`);
    assert.deepEqual(await snippets('hunter'), []);
    assert.equal((await snippets('MAIL_HOST'))[0], '.env.example MAIL_HOST=localhost');
    assert.deepEqual(await snippets('mail.password'), ['config.yml   password: (masked)']);
    assert.doesNotMatch((await snippets('mail.url')).join(), /wombat/);
  });

  it('lets explore show a message with its user, but no credential', async () => {
    const { call } = await open({
      'locales/de.json': '{ "empty": "Gähnende Leere" }\n',
      'src/a.ts': "export const draw = () => t('empty');\nexport const other = () => sortBy('empty');\n",
      'config.yml': 'mail:\n  password: hunter\n',
    });
    const { code } = await call('explore', { query: 'Gähnende Leere' });
    assert.deepEqual(
      code!.map(({ file, line_start, line_end }) => `${file}:${line_start}-${line_end}`),
      ['locales/de.json:1-1', 'src/a.ts:1-1'],
    );
    assert.deepEqual(await call('explore', { query: 'mail.password' }), {
      message: 'config.yml:2 matches best, but may hold a credential. query_code shows it masked.',
    });
  });

  it('shows no password of a schema, of a template of config, or of a service that is named for messages', async () => {
    const { call, results } = await open({
      'schema.prisma': 'datasource main_db {\n  url = "postgres://ada:wombat@db/shop"\n}\n',
      'db/init.sql': "CREATE USER main_db WITH PASSWORD 'wombat';\n",
      'config/database.yml.erb': 'main_db:\n  password: wombat\n',
      'messages/src/main/resources/application.properties': 'main_db.password=wombat\n',
      'secrets/db.yml': 'main_db: wombat\n',
    });
    assert.deepEqual((await results('main_db')).map(({ file }) => file).sort(), [
      'config/database.yml.erb',
      'db/init.sql',
      'messages/src/main/resources/application.properties',
      'schema.prisma',
    ]);
    for (const tool of ['query_code', 'explore'] as const)
      assert.doesNotMatch(JSON.stringify(await call(tool, { query: 'main_db' })), /wombat/, tool);
  });

  it('leaves out what the config does not include', async () => {
    const { results } = await open({
      '.plumbline/config.json': JSON.stringify({ analysis: { include_patterns: ['app/**'] } }),
      'app/a.yml': 'retry_limit: 3\n',
      'old/a.yml': 'retry_limit: 4\n',
    });
    assert.deepEqual(
      (await results('retry_limit')).map(({ file }) => file),
      ['app/a.yml'],
    );
  });

  it('answers after updates as a fresh index does', async () => {
    const kept = {
      'src/a.ts': "export const a = () => t('cart.empty');\n",
      'locales/de.json': '{ "cart": { "empty": "Gähnende Leere" } }',
    };
    const changed = {
      'locales/en.json': '{ "cart": { "empty": "Nothing here yet" } }',
      'app.yml': 'cart:\n  limit: 30\n',
    };
    const updated = await open({ ...kept, 'app.yml': 'cart:\n  empty: 1\n', 'old.prisma': 'model Cart {}\n' });
    const answers = ({ results }: typeof updated) =>
      Promise.all(['cart', 'Nothing here yet', 'Gähnende Leere'].map((query) => results(query)));
    await answers(updated);
    updated.project.write(changed);
    updated.project.remove('old.prisma');
    await updated.engine.indexer.update(['']);
    assert.deepEqual(await answers(updated), await answers(await open({ ...kept, ...changed })));
  });
});
