import assert from 'node:assert/strict';
import { checkFlows, scanOf } from '../support/security';

const lines = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n)).join('\n');

describe('following untrusted data', () => {
  it('keeps to the order of statements, through branches, loops and handlers', () =>
    checkFlows(`
      //- a.js
      exports.run = (req) => {
        let a = 'safe', b = 'safe', c = 'safe', d = req.query.d;
        eval(a);
        if (req.flag) a = req.query.a;
        eval(a); // CWE-94
        if (req.flag) a = '1'; else a = '2';
        eval(a);
        while (req.more()) {
          eval(c); // CWE-94
          c = b;
          b = req.query.b;
        }
        try { d = 'safe'; req.fail(); } catch { eval(d); } // CWE-94
        { const a = req.query.a; }
        if (req.flag) { a = req.query.a; return; }
        eval(a);
      };
    `));

  it('follows data into tasks and threads, and into the only method of a name', () =>
    checkFlows(`
      //- jobs.py
      import os
      def pack(title, folder):
          os.system(title)  # CWE-78
          os.system(folder)
      def mail(address, subject):
          os.system(address)
          os.system(subject)  # CWE-78
      def ping(host):
          os.system(host)  # CWE-78
      class User:
          def export_posts(self, name):
              open(name)  # CWE-22
          def save_as(self, name):
              open(name)
      class Post:
          def save_as(self, name):
              open(name)
      //- app.py
      from pathlib import Path
      from threading import Thread
      from flask import request
      from jobs import mail, pack, ping
      def run(tasks, user):
          text = request.args["text"]
          tasks.add_task(pack, text, "fixed")
          Thread(target=mail, args=("fixed", text)).start()
          ping.delay(text)
          user.export_posts(text)
          user.save_as(text)
          open(Path(text).name)
    `));

  it('keeps keys, items and fields apart through spreads, copies and lists', () =>
    checkFlows(`
      //- a.js
      const last = (first, second) => eval(first);
      const forward = (...args) => last(...args);
      const query = (text, isRaw) => { if (isRaw) eval(text); };
      const pick = (all) => { const some = {}; for (const key of ['a', 'b']) some[key] = all[key]; return some; };
      exports.run = (req, res) => {
        const { word } = req.query;
        forward('fixed', word);
        query(word);
        const fixed = { a: word, b: 'fixed' };
        for (const key in fixed) eval(key);
        for (const [key, value] of Object.entries(fixed)) { eval(key);
          eval(value); } // CWE-94
        for (const key of Object.keys(req.body)) eval(key); // CWE-94
        eval(pick(fixed).b);
        eval(pick(fixed).a); // CWE-94
        eval({ order: 'name', ...req.query }.order); // CWE-94
        eval({ ...req.query, order: 'name' }.order);
        const rows = [].concat({ column: 'name', value: word }).map((row) => ({ ...row }));
        rows.forEach(({ column }) => eval(column));
        rows.forEach(({ value }) => eval(value)); // CWE-94
        eval(req.query.size); // CWE-94
        res.send(Object.assign(user, req.body));
        res.send(user.isNew ? { ...req.body } : word); // CWE-79
      };
    `));

  it('tells the parts of an object or a list apart', () =>
    checkFlows(`
      //- a.js
      const pick = ({ wanted }) => wanted;
      exports.run = (req) => {
        const options = { wanted: 'safe', other: req.query.a };
        const [first, second] = ['safe', req.query.a];
        eval(pick(options) + first + options.other.length);
        eval(second); // CWE-94
        eval(pick({ ...options, wanted: options.other })); // CWE-94
        const list = [], table = new Map();
        list.push(req.query.a);
        table.set('a', req.query.a).set('b', 'safe');
        for (const each of list) eval(each); // CWE-94
        eval(table.get('a')); // CWE-94
        eval(table.get('b') + { a: 'safe' }[req.query.a]);
      };
    `));

  it('follows closures, callbacks and promises', () =>
    checkFlows(`
      //- a.js
      exports.run = async (req) => {
        let body = '';
        const name = req.query.name;
        const later = () => eval(name); // CWE-94
        const wrap = (text) => \`(\${text})\`;
        eval(wrap('safe'));
        eval(wrap(name)); // CWE-94
        name.split(',').forEach((part) => { body += part; });
        eval(body); // CWE-94
        eval(name.split(',').map(() => 'safe').join());
        eval(await Promise.resolve(name).then((text) => text.trim())); // CWE-94
      };
    `));

  it("does not let one caller's data reach another's", () =>
    checkFlows(`
      //- text.py
      def wrap(text, prefix="("): return prefix + text
      def fill(target, text): target.append(text)
      class Job:
          def __init__(self, name, script):
              self.name = name
              self.script = script
          def show(self): return eval(self.name)
          def run(self): return eval(self.script)  # CWE-94
      //- views.py
      from flask import request
      from text import Job, fill, wrap
      def one():
          eval(wrap("safe", prefix=request.args["a"]))  # CWE-94
          job = Job("safe", request.args["a"])
          job.show()
          job.run()
          found = []
          fill(found, request.args["a"])
          eval(found[0])  # CWE-94
      def two():
          eval(wrap("safe"))
    `));

  it('judges SQL text where the caller puts it together', () =>
    checkFlows(`
      //- db.py
      def run(connection, text): connection.execute(text)  # CWE-89
      def start(pool, text): pool.execute(text)
      //- views.py
      import db, flask
      def view(c):
          db.run(c, "SELECT * FROM t WHERE a = " + flask.request.args["a"])
          db.start(c, "job " + flask.request.args["a"])
    `));

  it('counts a check against a fixed list, on the way that it guards', () =>
    checkFlows(`
      //- a.py
      from flask import abort, request
      ALLOWED = {"a", "b"}
      def view():
          a, b, c = request.args["a"], request.args["b"], request.args["c"]
          if a in ALLOWED: eval(a)
          else: eval(a)  # CWE-94
          eval(a)  # CWE-94
          if a in b: eval(a)  # CWE-94
          if a == "x" or a == "y": eval(a)
          if a == "x" or c: eval(a)  # CWE-94
          if b not in ("x", "y"): abort(400)
          eval(b)
          if ".." in c: return
          open("files/" + c)
          eval(c)  # CWE-94
      //- a.js
      exports.run = (req) => {
        if (['a'].includes(req.query.a)) eval(req.query.a);
        eval(req.query.a); // CWE-94
        if (/a+/.test(req.query.b)) eval(req.query.b); // CWE-94
        if (!/^[a-z]+$/.test(req.query.b)) return;
        eval(req.query.b);
        switch (req.query.c) {
          case 'a': case 'b': eval(req.query.c); break;
          default: eval(req.query.c); // CWE-94
        }
      };
      //- A.java
      class A {
        static final Set<String> ALLOWED = Set.of("a");
        void run(HttpServletRequest request) {
          String a = request.getParameter("a");
          if ("x".equals(a)) new FileReader(a);
          new FileReader(a); // CWE-22
          if (!ALLOWED.contains(a)) throw new Error();
          new FileReader(a);
        }
      }
    `));

  it('shows each step from the source to the sink', async () => {
    const { all } = await scanOf(`
      //- params.py
      from flask import request
      def wanted():
          return request.args["name"]
      //- shell.py
      import os
      def count(name):
          os.system("wc " + name)
      //- views.py
      import params, shell
      def show():
          name = params.wanted()
          shell.count(name)
    `);
    assert.deepEqual(all, [
      {
        type: 'COMMAND_INJECTION',
        cwe: 'CWE-78',
        severity: 'CRITICAL',
        remediation: 'Start a fixed program with a list of arguments and no shell.',
        message: 'Command injection: request.args reaches os.system.',
        file: 'shell.py',
        line: 3,
        function: 'count',
        source: 'request.args',
        sink: 'os.system',
        taint_flow: [
          { file: 'params.py', line: 3, description: 'request.args is untrusted' },
          { file: 'views.py', line: 3, description: 'comes back from wanted' },
          { file: 'views.py', line: 4, description: 'passed to count' },
          { file: 'shell.py', line: 3, description: 'reaches os.system' },
        ],
        confidence: 1,
      },
    ]);
  });

  it('is less sure of what passes through an unknown function or a likely check', async () => {
    const { all } = await scanOf(`
      //- a.py
      import flask, lookup
      def view():
          eval(lookup.find(flask.request.args["a"]))
          name = flask.request.args["a"]
          if lookup.is_valid(name): eval(name)
    `);
    assert.deepEqual(
      all.map(({ line, confidence }) => [line, confidence]),
      [
        [3, 0.6],
        [5, 0.6],
      ],
    );
  });

  it("takes a file's parameters as untrusted only when it is scanned alone", async () => {
    const text = `
      //- a.py
      def run(script, count: int):
          eval(script)  # CWE-94
          eval(count)
          def inner(other): eval(other)  # CWE-94
    `;
    await checkFlows(text, { alone: 'a.py' });
    assert.deepEqual((await scanOf(text)).all, []);
  });

  it("applies the user's sources, sinks and sanitisers", () =>
    checkFlows(
      `
      //- clean.py
      def tidy(text): return text
      //- a.py
      import bus, store
      from clean import tidy
      def work():
          text = bus.receive()
          store.ask(1, text)  # CWE-89
          store.ask(text, 1)
          store.ask(1, tidy(text))
          eval(tidy(text))  # CWE-94
    `,
      {
        security: {
          sources: ['bus.receive'],
          sinks: [{ match: 'store.{ask,tell}', kind: 'sql', arguments: [1] }],
          sanitisers: [{ match: 'clean.py::tidy', clears: ['sql'] }],
        },
      },
    ));

  it('finds the same in a file with a byte order mark and CRLF', async () => {
    const { all } = await scanOf({
      'a.js': "\uFEFFconst { exec: größe } = require('child_process');\r\n\r\ngröße(location.hash);\r\n",
    });
    assert.deepEqual(
      all.map(({ line, cwe }) => [line, cwe]),
      [[3, 'CWE-78']],
    );
  });

  it('keeps every part of a secret out of what it reports', async () => {
    const token = ['ghp', 'a1B2'.repeat(9)].join('_');
    const { all } = await scanOf({
      'a.js': `// ${token}\nconst password = 'a1B2c3D4';\neval('a1B2' + location.hash);`,
    });
    assert.deepEqual(
      all.map(({ line, cwe }) => `${line} ${cwe}`),
      ['3 CWE-94', '1 CWE-798', '2 CWE-798'],
    );
    assert.doesNotMatch(JSON.stringify(all), /a1B2/);
  });
});

describe('the limits of a scan', () => {
  it('ends on recursion, and says where the depth stopped it', async () => {
    const chain = `${lines(4, (n) => `function f${n}(x) { f${n + 1}(x); }`)}\nfunction f4(x) { eval(x); f0(x + x); }\nf0(location.hash);`;
    const [deep, shallow] = [await scanOf({ 'a.js': chain }), await scanOf({ 'a.js': chain }, { maxDepth: 2 })];
    assert.deepEqual([deep.all.map(({ line }) => line), deep.cuts.map(({ line }) => line)], [[5], []]);
    assert.deepEqual([shallow.all, shallow.cuts.map(({ line }) => line)], [[], [2]]);
  });

  it('says that a function was too large or too deep, and goes on to the next', async () => {
    const huge = `function huge(req) {\n${lines(2000, (n) => `let v${n} = req.query.a; if (v${n}) v${n}++;`)}\n}`;
    const { all, cuts } = await scanOf({
      'a.js': `${huge}\nfunction small(req) { eval(req.query.a); }`,
      'b.js': `eval(${'('.repeat(500)}location.hash${')'.repeat(500)});`,
    });
    assert.deepEqual(
      all.map(({ function: name }) => name),
      ['small'],
    );
    assert.deepEqual(
      cuts.map(({ file, reason }) => `${file} ${/too large|too deeply/.exec(reason)}`),
      ['a.js too large', 'b.js too deeply'],
    );
  });

  it('says that it left overrides out, at a call that carries data', async () => {
    const heirs = lines(13, (n) => `class S${n} extends Store { put(x) { eval(x); } }`);
    const calls = "function save(store: Store) {\nstore.put('safe');\nstore.put(location.hash);\n}";
    const { all, cuts } = await scanOf({ 'a.ts': `${calls}\nclass Store { put(x) {} }\n${heirs}` });
    assert.equal(all.length, 12);
    assert.deepEqual(cuts, [
      { file: 'a.ts', line: 3, reason: "Data was followed into 12 of this method's 13 overrides." },
    ]);
  });

  it('names the files for which no time was left', async () => {
    const { all, cuts } = await scanOf({ 'a.js': 'eval(location.hash);' }, { security: { max_seconds: 1e-9 } });
    assert.deepEqual([all, cuts.map(({ file }) => file)], [[], ['a.js']]);
  });
});
