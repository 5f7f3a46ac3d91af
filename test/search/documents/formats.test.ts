import assert from 'node:assert/strict';
import { documentFormatOf } from '../../../src/search/documents/formats';
import { localeFileOf } from '../../../src/search/documents/locales';
import { withoutSecrets } from '../../../src/search/documents/secrets';
import { Lines } from '../../../src/syntax/lines';

/** Each passage as its lines, kind and name, and what it shows. */
function passagesOf(path: string, ...lines: string[]): string[] {
  const text = `${lines.join('\n')}\n`;
  const numbers = new Lines(text);
  return documentFormatOf(path)!
    .read(text)
    .map(({ start, end, kind, name, shown }) =>
      [`${numbers.at(start)}-${numbers.at(end - 1)}`, kind, name, shown && `= ${shown.join(' | ')}`]
        .filter(Boolean)
        .join(' '),
    );
}

describe('the formats of documents', () => {
  it('opens no lock file, bundle, data, manual or file of credentials', () => {
    const unread = `package-lock.json pnpm-lock.yaml poetry.lock vendor/a/config.yml dist/index.html data/cities.json
      fixtures/users.yml README.md templates/docs/intro.md .env .env.local prod.env config/secrets.yml credentials.json
      id_rsa terraform.tfvars src/app.ts src/i18n/index.ts style.css`.split(/\s+/);
    assert.deepEqual(unread.filter(documentFormatOf), []);
    const read = `.env.example .example.env env.sample config.yml.dist templates/credentials.html chart/templates/a.yaml
      Dockerfile.dev Makefile views/a.ejs mail/a.gotmpl templates/a.txt db/a.sql`.split(/\s+/);
    assert.deepEqual(
      read.map((path) => documentFormatOf(path)?.type).join(' '),
      'config config config config markup config config config markup markup markup schema',
    );
  });

  it('tells the bundle and the locale of a file of messages', () => {
    const expected = {
      'src/locales/pt-BR.json': 'src/locales/* pt-BR',
      'public/locales/de/common.json': 'public/locales/*/common de',
      'res/messages_zh_CN.properties': 'res/messages zh_CN',
      'res/messages.properties': 'res/messages ',
      'i18n/active.es.toml': 'i18n/active es',
      'config/locales/devise.fr.yml': 'config/locales/devise fr',
      'locale/sr_Latn/LC_MESSAGES/django.po': 'locale/*/LC_MESSAGES/django sr_Latn',
      'res/values-de/strings.xml': 'res/values/strings de',
      'src/lang/zh-cn.ts': 'src/lang/* zh-cn',
      'assets/en.json': 'assets/* en',
      'src/it/config.yml': undefined,
      'application-it.properties': undefined,
      'src/en.ts': undefined,
    };
    const describeFile = (path: string) => localeFileOf(path) && Object.values(localeFileOf(path)!).join(' ');
    assert.deepEqual(Object.fromEntries(Object.keys(expected).map((path) => [path, describeFile(path)])), expected);
  });

  it('reads messages under the keys that code uses', () => {
    const json = [
      '{ "cart": {',
      '"item_one": "An item", "item_other": "Items",',
      '"days": ["Day", "Days"],',
      '"error": { "title": "Oh", "message": "Caf\\u00e9" } } }',
    ];
    assert.deepEqual(passagesOf('locales/en.json', ...json), [
      '2-2 message cart.item = An item | Items',
      '3-3 message cart.days = Day | Days',
      '4-4 message cart.error.title = Oh',
      '4-4 message cart.error.message = Café',
    ]);
    assert.deepEqual(passagesOf('lang/en.json', '{ "a.b": { "defaultMessage": "Pay", "description": "A button" } }'), [
      '1-1 message a.b = Pay',
    ]);
    assert.deepEqual(
      passagesOf(
        'i18n/en.json',
        '[{ "id": "api.pay", "translation": "Pay" },',
        '{ "id": "n", "translation": { "one": "A", "other": "B" } }]',
      ),
      ['1-1 message api.pay = Pay', '2-2 message n = A | B'],
    );
    assert.deepEqual(
      passagesOf(
        'i18n/active.en.toml',
        'Hi = "Hello"',
        '[Cats]',
        'description = "A count"',
        'one = "A cat"',
        'other = """',
        'Cats"""',
      ),
      ['1-1 message Hi = Hello', '4-6 message Cats = A cat | \nCats'],
    );
    assert.deepEqual(
      passagesOf(
        'config/locales/en.yml',
        'en:',
        '  cart:',
        "    empty: 'It''s empty' # why",
        '    help: >-',
        '      Note: add',
        '      more',
        '    pay: Pay',
      ),
      ["3-3 message cart.empty = It's empty", '4-6 message cart.help = Note: add more', '7-7 message cart.pay = Pay'],
    );
    assert.deepEqual(passagesOf('messages.properties', '# a note', 'a.b = One \\', '  two', 'c: Gr\\u00fc\\u00df'), [
      '2-3 message a.b = One  two',
      '4-4 message c = Grüß',
    ]);
    assert.deepEqual(
      passagesOf(
        'locales/en.ts',
        "import type { M } from './m';",
        'export const en: M = {',
        "  // don't",
        "  cart: { pay: 'Pay ' +",
        "    'now', max: 3 },",
        '};',
      ),
      ['4-5 message cart.pay = Pay  now'],
    );
    assert.deepEqual(passagesOf('lang/en/auth.php', '<?php', 'return [', "  'failed' => 'No match',", '];'), [
      '3-3 message failed = No match',
    ]);
    assert.deepEqual(
      passagesOf(
        'de.po',
        'msgid ""',
        'msgstr "Language: de"',
        '',
        'msgid ""',
        '"Log "',
        '"in"',
        'msgstr "Anmelden"',
        '#~ msgid "Old"',
      ),
      ['4-7 message Log in = Log in | Anmelden'],
    );
    assert.deepEqual(
      passagesOf(
        'messages.de.xlf',
        '<xliff><file><trans-unit id="pay">',
        '<source>Pay</source><target>Zahlen</target>',
        '</trans-unit></file></xliff>',
      ),
      ['1-3 message pay = Pay | Zahlen'],
    );
  });

  it('takes a module with logic for code', () => {
    assert.deepEqual(
      passagesOf('locales/en.ts', 'export default (n) => {', "  if (n) return { text: 'Some' };", '};'),
      [],
    );
  });

  it('cuts SQL at its statements, and leaves out rows', () => {
    const sql = [
      'BEGIN;',
      '-- People; who buy',
      'CREATE TABLE IF NOT EXISTS shop."customer" (',
      "  note text DEFAULT 'a;b');",
      'INSERT INTO customer VALUES',
      "  ('a');",
      "INSERT INTO customer VALUES ('b');",
      'CREATE OR REPLACE FUNCTION touch() RETURNS trigger AS $$ BEGIN; END $$;',
      'create trigger log after insert on customer begin',
      '  if a then b; end if; select case when a then b end;',
      'end;',
      '-- name: ListCustomers :many',
      'SELECT * FROM customer',
    ];
    assert.deepEqual(passagesOf('schema.sql', ...sql), [
      '1-1 statement',
      '2-4 table customer',
      '5-5 rows customer',
      '8-8 function touch',
      '9-11 trigger log',
      '12-13 query ListCustomers',
    ]);
  });

  it('cuts schemas at their declarations and operations', () => {
    assert.deepEqual(
      passagesOf('a.prisma', '/// A gift', 'model Gift {', '  type String', '}', '', 'enum Tier {', '  GOLD', '}'),
      ['1-4 model Gift', '6-8 enum Tier'],
    );
    assert.deepEqual(
      passagesOf(
        'a.graphql',
        'scalar Date',
        '',
        'extend type Query {',
        '  # All',
        '  gifts(',
        '    after: ID',
        '  ): [Gift]',
        '  me: User',
        '}',
      ),
      ['1-1 scalar Date', '3-9 type Query', '4-7 query gifts', '8-8 query me'],
    );
    assert.deepEqual(
      passagesOf('a.proto', 'service Shop {', '  rpc Pay(Bill) returns (Receipt);', '}', 'message Bill {}'),
      ['1-3 service Shop', '4-4 message Bill', '2-2 rpc Pay'],
    );
    const mapper = [
      '<mapper namespace="a.UserMapper">',
      '<!-- <select id="old"/> -->',
      '',
      '<select id="byMail">',
      '<if test="a > 1">x</if> <![CDATA[ a <b ]]>',
      '</select>',
      '<delete id="purge">x</delete>',
      '</mapper>',
    ];
    assert.deepEqual(passagesOf('UserMapper.xml', ...mapper), ['4-6 select byMail', '7-7 delete purge']);
  });

  it('cuts config at its jobs, services, scripts and keys', () => {
    assert.deepEqual(
      passagesOf(
        'ci.yml',
        'jobs:',
        '  lint:',
        '    steps:',
        '    - run: a',
        '    # Why',
        '    - run: |',
        '        b: c',
      ),
      [
        '1-7 setting jobs',
        '2-7 job jobs.lint',
        '3-7 setting jobs.lint.steps',
        '4-4 step jobs.lint.steps',
        '6-7 step jobs.lint.steps',
        '4-4 setting jobs.lint.steps.run',
        '6-7 setting jobs.lint.steps.run',
      ],
    );
    assert.deepEqual(passagesOf('package.json', '{', '"scripts": {', '"seed": "node a" } }'), [
      '2-3 setting scripts',
      '3-3 script scripts.seed',
    ]);
    assert.deepEqual(passagesOf('.env.example', '# The port', 'PORT=1', '', '# SMTP_HOST=a'), [
      '1-2 setting PORT',
      '4-4 setting SMTP_HOST',
    ]);
    assert.deepEqual(
      passagesOf('Makefile', 'CC := gcc', '# Ships', 'ship: all', '\tscp a b:c', '', '.PHONY: all', 'all:'),
      ['1-1 variable CC', '2-4 target ship', '7-7 target all'],
    );
    assert.deepEqual(passagesOf('Dockerfile', 'FROM node AS build', 'RUN a \\', '  && b', 'ENV PORT=1'), [
      '1-1 stage build',
      '2-3 instruction',
      '4-4 variable PORT',
    ]);
  });

  it('reads what a template shows, and not its code', () => {
    const page = [
      '{% extends "base.html" %}{# Hidden #}<!-- Hidden -->',
      '<h1 class="big title">{% trans "Your cart" %}</h1>',
      '<p>Hello {{ user.name }}, <a href="<%= url %>">sign out</a></p>',
      '<style>p { color: red }</style><script>if (a < b) alert("Are you sure?")</script>',
      '<h2>Pay</h2>{{#if due}}<input placeholder="Card number" th:value="${a > b}">{{/if}}',
    ];
    assert.deepEqual(passagesOf('templates/cart.html', ...page), [
      '2-4 text = Your cart | Hello {} , sign out | Hello {} , | sign out | Are you sure?',
      '5-5 text = Pay | Card number',
    ]);
  });

  it('masks the values of secret settings, and keeps the others', () => {
    const masked = [
      ['db.password=${PASS:hunter}', 'db.password=(masked)'],
      ['  - API_KEY=hunter', '  - API_KEY=(masked)'],
      ['{ "clientSecret": "hunter", "a": 1 }', '{ "clientSecret": "(masked)", "a": 1 }'],
      ['- name: DB_PASS\n  value: hunter', '- name: DB_PASS\n  value: (masked)'],
      ['<property name="password" value="hunter"/>', '<property name="password" value="(masked)"/>'],
      ['<password>hunter</password>', '<password>(masked)</password>'],
      ['ENV DB_PASSWORD hunter', 'ENV DB_PASSWORD (masked)'],
      ['jwtKey: hunter\nDB_PASSWORD_PROD: hunter', 'jwtKey: (masked)\nDB_PASSWORD_PROD: (masked)'],
      ['password={noop}hunter\nport=1', 'password=(masked)\nport=1'],
      ['password=hun\\\nter\nport=1', 'password=(masked)\n (masked)\nport=1'],
      ["password: 'it''s hunter'", "password: '(masked)'"],
      ['password = """\nhunter\n"""\nport = 1', 'password = "(masked)\n (masked)\n (masked)"\nport = 1'],
      ['password:\n  hunter\nport: 1', 'password:\n  (masked)\nport: 1'],
      ['- token: |2 # Old\n    hunter\n  host: here', '- token: |2 # Old\n    (masked)\n  host: here'],
      ['api_keys: [hunter, b]', 'api_keys: (masked)'],
      ['api_keys:\n- hunter\nhosts:\n- here', 'api_keys:\n- (masked)\nhosts:\n- here'],
      ['passwords:\n  admin: hunter', 'passwords:\n  admin: (masked)'],
      ['  "apiKeys": [\n    "hun",\n    "ter"\n  ]', '  "apiKeys": [\n    "(masked)",\n    "(masked)"\n  ]'],
      ['- value: hunter\n  name: DB_PASS', '- value: (masked)\n  name: DB_PASS'],
      ['<password><![CDATA[hunter]]></password>', '<password><![CDATA[(masked)]]></password>'],
      ['<property name="password">hunter</property>', '<property name="password">(masked)</property>'],
      ['variable "db_password" {\n  default = "hunter"\n}', 'variable "db_password" {\n  default = "(masked)"\n}'],
      ['url=jdbc:oracle:thin:scott/hunter@db', 'url=jdbc:oracle:thin:scott/(masked)@db'],
      ['token: |\n  hunter\nport: 1', 'token: |\n  (masked)\nport: 1'],
      ['kind: Secret\ndata:\n  user: aHVudGVy\ntype: Opaque', 'kind: Secret\ndata:\n  user: (masked)\ntype: Opaque'],
    ];
    assert.deepEqual(
      masked.map(([text]) => [text, withoutSecrets(text!, 'config')]),
      masked,
    );
    const kept = 'password_min_length: 1200\ntoken: ${{ secrets.NPM }}\nauth:\n  url: here\nPASSWORD=\nbypass: cache';
    assert.equal(withoutSecrets(kept, 'config'), kept);
  });
});
