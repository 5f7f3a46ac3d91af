import assert from 'node:assert/strict';
import { openEngine } from '../support/engine';
import { useProjects } from '../support/project';

describe('security findings', () => {
  const project = useProjects();

  it('makes a hotspot of a weak hash only where a secret is at hand, and of a weak cipher anywhere', async () => {
    const { call } = await openEngine(
      project({
        'a.js': `import crypto from 'node:crypto';
          export function alias(author) { return crypto.createHash('sha1').update(author).digest('hex'); }
          export function store(user) {
            const hash = crypto.createHash('md5');
            return hash.update(user.password).digest('hex');
          }
          export function seal(key, start) { return crypto.createCipheriv('des', key, start); }`,
        'package.json': '{"name": "a", "main": "a.js"}',
      }),
    );
    const rated = (findings) => findings.map(({ symbol, confidence }) => `${symbol} ${confidence}`);
    assert.deepEqual(rated((await call('list_findings', {})).items), ['seal high', 'store medium']);
    assert.deepEqual(rated((await call('get_production_triage', {})).hotspots), ['seal high', 'store medium']);
  });

  it('takes a second injection through a shared helper for new, and a second way into the first', async () => {
    const route = (name, text) => `exports.${name} = (req) => ${text};\n`;
    const old = `const { ask, byTown } = require('./db');\n${route('towns', 'byTown(req.query.town)')}`;
    const shop = project({
      'db.js': `const pool = new (require('pg').Pool)();
        const ask = (text) => pool.query(text);
        const byTown = (town) => ask("select * from shop where town = '" + town + "'");
        module.exports = { ask, byTown };`,
      'routes.js': old,
    });
    shop.commit();
    const { call } = await openEngine(shop);
    const newAfter = async (added) => {
      shop.write({ 'routes.js': `// The routes.\n${old}${added}` });
      const { new_findings } = await call('analyze_changed_paths', { git_diff_ref: 'HEAD' });
      return new_findings
        .filter(({ family }) => family === 'security')
        .map(({ file, line_start }) => `${file}:${line_start}`);
    };
    assert.deepEqual(await newAfter(route('all', "ask('select * from shop')")), []);
    assert.deepEqual(await newAfter(route('sorted', "ask('select * from shop order by ' + req.query.by)")), [
      'routes.js:4',
    ]);
    assert.deepEqual(await newAfter(route('near', 'byTown(req.body.town)')), ['db.js:3']);
  });

  it('reviews the secrets in config files and the raw output of templates, and quotes no secret', async () => {
    const shop = project({
      'app.py': `from flask import render_template, request
def find():
    return render_template("find.html", q=request.args["q"])`,
      'templates/find.html': '{{ q }}',
      'pages/old.jsp': '<%= request.getParameter("q") %>',
      '.env': 'OLD_SECRET=Zq7mV2xLp9Rt4KcW8nHd\n',
    });
    shop.commit();
    const { call } = await openEngine(shop);
    shop.write({
      'templates/find.html': '{{ q|safe }}',
      'app.yml': 'secret: Zq7mV2xLp9Rt4KcW8nHd\n# plumbline-ignore security\ntoken: Zq7mV2xLp9Rt4KcW8nHd\n',
      'more.yml':
        'secret: Zq7mV2xLp9Rt4KcW8nHd # plumbline-ignore\ntoken: Zq7mV2xLp9Rt4KcW8nHd # plumbline-ignore securityy\n',
    });
    const review = await call('analyze_changed_paths', { git_diff_ref: 'HEAD' });
    const { items } = await call('list_findings', { family: 'security' });
    const scan = await call('cross_file_security_scan', {});
    const places = (findings) => findings.map(({ file, line_start }) => `${file}:${line_start}`).sort();
    assert.deepEqual(places(review.new_findings), ['app.yml:1', 'more.yml:2', 'templates/find.html:1']);
    assert.deepEqual(places(items), ['.env:1', 'app.yml:1', 'more.yml:2', 'templates/find.html:1']);
    assert.deepEqual([scan.not_scanned.flatMap(({ files }) => files), scan.gaps.length], [['pages/old.jsp'], 1]);
    const summary = await call('generate_pr_summary', { git_diff_ref: 'HEAD' });
    assert.doesNotMatch(JSON.stringify([review, items, scan, summary]), /Zq7m/);
  });

  it('takes an injection for new though another is mended, or a comment ends the function before it', async () => {
    const express = "const { exec } = require('child_process');\nconst app = require('express')();\n";
    const flask = 'import os\nfrom flask import request\n';
    const shop = project({
      'a.js': `${express}app.get('/a', (req) => exec('ls ' + req.query.a));\n`,
      'b.py': `${flask}def show():\n    os.system("ls " + request.args["a"])\n`,
    });
    shop.commit();
    const { call } = await openEngine(shop);
    shop.write({
      'a.js': `${express}app.get('/a', () => exec('ls'));\napp.get('/b', (req) => exec('rm ' + req.query.a));\n`,
      'b.py': `${flask}def show():\n    os.system("ls")\n    # plumbline-ignore security\ndef wipe():\n    os.system("ls " + request.args["a"])\n`,
    });
    const { new_findings } = await call('analyze_changed_paths', { git_diff_ref: 'HEAD' });
    const places = new_findings
      .filter(({ family }) => family === 'security')
      .map(({ file, line_start }) => `${file}:${line_start}`);
    assert.deepEqual(places.sort(), ['a.js:4', 'b.py:7']);
  });
});
