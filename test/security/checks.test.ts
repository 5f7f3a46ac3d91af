import assert from 'node:assert/strict';
import { FLOW_KINDS } from '../../src/base/finding-terms';
import { kindsSafeIfMatching, kindsSafeWithout } from '../../src/security/regular-expressions';
import { checkFlows, scanOf } from '../support/security';

describe('checks that the security scan believes', () => {
  it('applies a schema to what it parses, field by field', () =>
    checkFlows(`
      //- shapes.js
      import { z } from 'zod';
      const NAME = /^[a-z]+$/;
      const paging = { page: z.coerce.number().optional() };
      export const withPaging = (shape) => z.object({ ...paging, ...shape });
      export const base = z.object({ name: z.string().regex(NAME), mail: z.string().email(), order: z.enum(['a']), size: z.number() });
      export const wide = base.extend({ size: z.string(), any: z.union([z.number(), z.string()]) });
      //- input.js
      export async function input(request, schema) {
        const outcome = schema.safeParse(await request.json());
        return { body: outcome.data, failed: !outcome.success };
      }
      //- a.js
      import { z } from 'zod';
      import { input } from './input';
      import { base, wide, withPaging } from './shapes';
      export async function run(req) {
        const data = base.parse(req.body);
        eval(data.name + data.order + data.size);
        eval(data.mail); // CWE-94
        const other = wide.safeParse(req.query).data;
        eval(other.name);
        eval(other.size); // CWE-94
        eval(other.any); // CWE-94
        const { body } = await input(req.files, withPaging({ word: z.string(), unit: z.string().refine((it) => UNITS.includes(it)) }));
        eval(body.page + body.unit);
        eval(body.word); // CWE-94
      }
    `));

  it("applies the schemas in a route's middleware to its handler, if every route has them", () =>
    checkFlows(`
      //- rules.js
      const Joi = require('joi');
      const find = { query: Joi.object().keys({ mail: Joi.string(), order: Joi.string().valid('a', 'b') }) };
      module.exports = { find };
      //- handlers.js
      const Member = require('mongoose').model('Member', {});
      const wrap = (run) => (req, res) => run(req, res);
      const find = wrap(async (req, res) => {
        Member.find(req.query);
        eval(req.query.order);
        eval(req.query.mail); // CWE-94
        Member.find({ mail: req.body.mail }); // CWE-943
      });
      const shared = (req) => eval(req.query.order); // CWE-94
      module.exports = { find, shared };
      //- app.js
      const { body, param } = require('express-validator');
      const handlers = require('./handlers');
      const rules = require('./rules');
      const validate = (schema) => (req, res, next) => next(schema);
      const app = require('express')();
      app.route('/a').get(validate(rules.find), handlers.find);
      app.get('/b', validate(rules.find), handlers.shared);
      app.get('/c', handlers.shared);
      app.post('/d/:id', [param('id').isInt(), body('kind').isIn(['a']), body('text').notEmpty()], (req) => {
        eval(req.params.id + req.body.kind);
        eval(req.body.text); // CWE-94
        eval(req.query.kind); // CWE-94
      });
    `));

  it("believes class-validator's decorators and Nest's pipes, but not TypeScript's types", () =>
    checkFlows(`
      //- a.ts
      import { Body, Controller, Param, ParseIntPipe, Post } from '@nestjs/common';
      import { IsIn, IsString, Matches } from 'class-validator';
      enum Order { Up = 'up' }
      class Search {
        @IsIn(['a', 'b'])
        readonly column: string;
        @Matches(/^\\w+$/) name: string;
        @IsString() word: string;
        order: Order;
      }
      @Controller()
      export class Api {
        @Post(':id')
        find(@Body() search: Search, @Param('id', ParseIntPipe) id) {
          eval(search.column + search.name + id);
          eval(search.word); // CWE-94
          eval(search.order); // CWE-94
        }
      }
    `));

  it('believes what a function proves by its result, or by returning at all', () =>
    checkFlows(`
      //- checks.py
      import os
      from urllib.parse import urlsplit
      HOSTS = {"example.com"}
      def known(address):
          if not address:
              return False
          host = urlsplit(address).hostname
          return host in HOSTS
      def short(address):
          return len(address) < 100
      def confine(name):
          whole = os.path.realpath(os.path.join("/srv", name))
          if not whole.startswith("/srv/"):
              raise ValueError(name)
      def problem(column):
          if column not in ("a", "b"):
              return "unknown column"
          return None
      //- app.py
      import os, requests
      from flask import request
      from checks import confine, known, problem, short
      def run():
          address, name, column = request.args["a"], request.args["n"], request.args["c"]
          if short(address):
              requests.get(address)  # CWE-918
          is_known = known(address)
          if is_known:
              requests.get(address)
              os.system(address)  # CWE-78
          else:
              requests.get(address)  # CWE-918
          open(name)  # CWE-22
          confine(name)
          open(name)
          message = problem(column)
          if message is not None:
              return os.system(column)  # CWE-78
          os.system(column)
    `));

  it('believes the usual tests of paths, hosts, types and characters, each for its own kind', () =>
    checkFlows(`
      //- a.js
      const fs = require('fs'), path = require('path');
      const Member = require('mongoose').model('Member', {});
      const escape = (text) => text.replace(/&/g, '&amp;').replace(/</g, '&lt;');
      exports.run = (req, res) => {
        const { to, name, word, mail, file } = req.query;
        if (to.startsWith('/')) res.redirect(to); // CWE-601
        if (to.startsWith('/') && !to.startsWith('//')) res.redirect(to);
        if (HOSTS.some((each) => new URL(to).hostname === each)) fetch(to);
        if (!path.relative('/srv', path.resolve('/srv', name)).startsWith('..')) fs.readFile(name);
        if (path.basename(name) === name) fs.readFile(name);
        if (/^[\\w./-]+$/.test(name)) fs.readFile(name); // CWE-22
        if (/^[\\w-]+\\.png$/.test(name)) fs.readFile(name);
        if (/\\w+/.test(name)) fs.readFile(name); // CWE-22
        if (typeof mail === 'string') Member.find({ mail });
        if (typeof mail !== 'undefined') Member.find({ mail }); // CWE-943
        res.send(escape(word));
        res.send(word.replace(/</, '')); // CWE-79
        eval(escape(word)); // CWE-94
        eval(word.replace(/[^a-z0-9]/g, ''));
        fs.readFile(word.replace(/\\.\\.\\//g, '')); // CWE-22
        if (file && !FILES.includes(file.toLowerCase())) return;
        fs.readFile(file);
      };
    `));

  it('believes no check that leaves a way in', () =>
    checkFlows(`
      //- a.js
      const fs = require('fs'), db = new (require('pg').Pool)(), { z } = require('zod');
      exports.run = (req, res) => {
        let { s, u, n, t } = req.query;
        fs.readFile(s.replace(/\\/+/g, '/')); // CWE-22
        db.query("select * from a where b = '" + s.replace("'", '') + "'"); // CWE-89
        db.query("select * from a where b = '" + s.replace(/'/g, "''") + "'");
        db.query('select * from a order by ' + s.replace(/'/g, "''")); // CWE-89
        res.send('<img alt="' + s.replace(/</g, '&lt;') + '">'); // CWE-79
        res.send('<img alt="' + s.replace(/</g, '&lt;').replace(/"/g, '&quot;') + '">');
        if (!s.startsWith('..')) fs.readFile('files/' + s); // CWE-22
        if (!u.startsWith('//')) res.redirect(u); // CWE-601
        if (new URL(u).hostname.endsWith('example.com')) fetch(u); // CWE-918
        if (new URL(u).hostname.endsWith('.example.com')) fetch(u);
        fetch('http://' + req.headers.host); // CWE-918
        if (!Number.isNaN(n)) eval(n); // CWE-94
        if (!Number.isNaN(Number(n))) eval(n);
        if (users[s]) eval(s); // CWE-94
        if (COLUMNS[s]) eval(s);
        if (NAMES.indexOf(s) >= 0) eval(s);
        eval(s.split(',').map(Number).join() + s.split(',').filter((each) => NAMES.includes(each)).join());
        const isKnown = NAMES.includes(t);
        t = req.query.other;
        if (isKnown) eval(t); // CWE-94
        const outcome = z.object({ id: z.number() }).safeParse(req.body);
        if (!outcome.success) return eval(req.body.id); // CWE-94
        eval(req.body.id);
      };
      //- a.py
      import os
      from flask import request
      def run():
          name, number = request.args["name"], request.args["number"]
          joined = os.path.join(BASE, name)
          if joined.startswith(BASE):
              open(joined)  # CWE-22
          open(name.replace("/", os.sep))  # CWE-22
          resolved = os.path.realpath(joined)
          if resolved.startswith(BASE):
              open(resolved)
          int(number)
          eval(f"{number} {request.args.get('page', 1, type=int)}")
    `));

  it('takes a call that throws for the end of its branch', () =>
    checkFlows(`
      //- errors.js
      export function refuse(reason) { throw new Error(reason); }
      export function reportError(reason) { if (!reason) return; throw new Error(reason); }
      //- a.js
      import { error } from '@sveltejs/kit';
      import { refuse, reportError } from './errors';
      export function run(req) {
        const { a, b, c } = req.query;
        if (!NAMES.has(a)) error(400);
        if (!NAMES.has(b)) refuse('unknown');
        if (!NAMES.has(c)) reportError('');
        eval(a + b);
        eval(c); // CWE-94
      }
    `));

  it('reads from a regular expression which kinds of sink it guards', () => {
    const open = (bits: number) => FLOW_KINDS.filter((_, i) => !(bits & (1 << i))).join(' ');
    assert.deepEqual(
      [
        open(kindsSafeIfMatching('^[a-z0-9_]+$', 'none')),
        open(kindsSafeIfMatching('[\\\\w.-]+', 'whole')),
        open(kindsSafeIfMatching('/^[\\w./]+$/i', 'none')),
        open(kindsSafeIfMatching("^[a-z ']+$", 'none')),
        open(kindsSafeWithout('/[^\\w]+/g')),
      ],
      ['', 'request', 'path request deserialisation redirect', 'sql command code template nosql_text xpath', 'nosql'],
    );
    for (const loose of ['^a|b$', '^.+$', '^[^x]+$', '[a-z]+$', '^\\S+$'])
      assert.match(open(kindsSafeIfMatching(loose, 'none')), /^sql command code path xss request/, loose);
  });
});

describe('what tells two injections apart', () => {
  it('is the function that builds the text, and every way into it is listed', async () => {
    const { reported } = await scanOf(`
      //- db.js
      const pool = new (require('pg').Pool)();
      const ask = (text) => pool.query('/* shop */ ' + text);
      const byTown = (town) => ask("select * from shop where town = '" + town + "'");
      module.exports = { ask, byTown };
      //- routes.js
      const { ask, byTown } = require('./db');
      function names(req) { return ask('select * from shop order by ' + req.query.order); }
      function towns(req) { return byTown(req.query.town); }
      function near(req) { return byTown(req.body.town); }
    `);
    assert.deepEqual(
      reported.map(({ file, line, built_at, also_from }) => ({ at: `${file}:${line}`, built_at, also_from })),
      [
        {
          at: 'db.js:2',
          built_at: { file: 'db.js', line: 3, function: 'byTown' },
          also_from: [{ file: 'routes.js', line: 4 }],
        },
        { at: 'db.js:2', built_at: { file: 'routes.js', line: 2, function: 'names' }, also_from: undefined },
      ],
    );
  });
});
