import { checkFlows } from '../support/security';

/** An Express handler, in which `input` is untrusted text. */
const handler = (imports: string, body: string) => `
      //- app.js
      ${imports}
      const app = require('express')();
      app.post('/', async (req, res) => {
        const input = req.params.name;
        ${body}
      });`;

describe('security rules for JavaScript, each with a safe twin', () => {
  const twins: Record<string, [imports: string, body: string]> = {
    SQL: [
      "const pool = new (require('pg').Pool)(); const mysql = require('mysql2');",
      `pool.query(input); // CWE-89
        pool.query({ text: 'SELECT * FROM t WHERE a = $1', values: [input] });
        req.db.query(\`SELECT * FROM t WHERE a = \${input}\`); // CWE-89
        req.db.query('SELECT * FROM t WHERE a = ' + mysql.escape(input));
        req.index.query('name:' + input);
        req.prisma.$queryRawUnsafe(input); // CWE-89
        req.prisma.$queryRaw\`SELECT * FROM t WHERE a = \${input}\`;
        req.table.whereRaw(input); // CWE-89
        req.table.whereRaw('a = ?', [input]);`,
    ],
    commands: [
      "const cp = require('node:child_process'); const run = require('util').promisify(cp.exec);",
      `await run('ls ' + input); // CWE-78
        /ls/.exec(input);
        cp.spawn(input); // CWE-78
        cp.spawn('ls', [input]);
        cp.spawn('ls', [input], { shell: true }); // CWE-78
        cp.execFile('sh', ['-c', input]); // CWE-78
        run('ls ' + require('shell-quote').quote([input]));`,
    ],
    code: [
      '',
      `eval(input); // CWE-94
        JSON.parse(input);
        new Function('a', input); // CWE-94
        new Function('a', 'return a')(input);`,
    ],
    paths: [
      "const { readFile, copyFile } = require('fs/promises'); const path = require('path');",
      `readFile(path.join(__dirname, input)); // CWE-22
        readFile(path.join(__dirname, path.basename(input)));
        copyFile('a', input); // CWE-22
        res.sendFile(input); // CWE-22
        res.sendFile(input, { root: __dirname });`,
    ],
    pages: [
      "const escape = require('escape-html');",
      `res.status(200).send('<p>' + input); // CWE-79
        res.send('<p>' + escape(input));
        res.send({ input });
        res.json(input);`,
    ],
    requests: [
      "const axios = require('axios');",
      `fetch(input); // CWE-918
        axios({ url: \`https://\${input}/a\` }); // CWE-918
        axios.get('https://example.com/users/' + input);
        axios.post(process.env.API + '/users/' + input, { input });`,
    ],
    deserialisation: [
      "const { unserialize } = require('node-serialize');",
      `unserialize(input); // CWE-502
        JSON.parse(input);`,
    ],
    redirects: [
      '',
      `res.redirect(input); // CWE-601
        res.redirect('/' + input); // CWE-601
        res.redirect('/users/' + input);`,
    ],
    templates: [
      "const ejs = require('ejs');",
      `ejs.render('<p>' + input); // CWE-1336
        ejs.render('<p><%= input %>', { input });`,
    ],
    NoSQL: [
      "const User = require('mongoose').model('User');",
      `User.findOne({ name: req.body.name }); // CWE-943
        User.findOne({ name: String(req.body.name) });
        User.findOne({ name: input });
        [1].find((n) => n === req.body.name);
        User.find({ $where: 'this.a == ' + input }); // CWE-943`,
    ],
    LDAP: [
      "const client = require('ldapjs').createClient();",
      `client.search('o=a', { filter: \`(uid=\${input})\` }); // CWE-90
        client.search('o=a', { filter: '(uid=a)', attributes: [input] });`,
    ],
    XPath: [
      "const xpath = require('xpath');",
      `xpath.select('//a[@b="' + input + '"]', req.doc); // CWE-643
        xpath.select('//a', input);`,
    ],
    secrets: [
      '',
      `const apiKey = 'k3j4h5g6f7d8s9a0'; // CWE-798
        const connection = 'postgres://app:s3cr3tpw@db/app'; // CWE-798
        const password = process.env.PASSWORD;
        const fields = { password: 'password', token: 'Identifier', secret: 'your-secret-here' };`,
    ],
    cryptography: [
      "const crypto = require('crypto');",
      `crypto.createHash('md5').update(req.password); // CWE-327
        crypto.createHash('sha256');
        crypto.createCipheriv('aes-128-ecb', req.key, null); // CWE-327
        crypto.createCipheriv('aes-256-gcm', req.key, req.iv);`,
    ],
    entities: [
      "const xml = require('libxmljs');",
      `xml.parseXml(input, { noent: true }); // CWE-611
        xml.parseXml(input, { noent: false });`,
    ],
    certificates: [
      "const https = require('https');",
      `new https.Agent({ rejectUnauthorized: false }); // CWE-295
        new https.Agent({ rejectUnauthorized: true });
        process.env.NODE_TLS_REJECT_UNAUTHORIZED = '0'; // CWE-295
        process.env.NODE_TLS_REJECT_UNAUTHORIZED = '1';`,
    ],
  };
  for (const [name, [imports, body]] of Object.entries(twins)) it(name, () => checkFlows(handler(imports, body)));
});

describe('sources in JavaScript', () => {
  it('knows Koa, Fastify, Hono and Next.js', () =>
    checkFlows(`
      //- koa.js
      const router = new (require('@koa/router'))();
      router.get('/', (x) => eval(x.query.a)); // CWE-94
      router.get('/', (x) => eval(x.state.a));
      //- fastify.ts
      import Fastify from 'fastify';
      Fastify().get('/', async (q, r) => {
        r.type('text/html').send(q.params.a); // CWE-79
        r.send(q.params.a);
      });
      //- hono.ts
      import { Hono } from 'hono';
      const app = new Hono();
      app.get('/', (x) => x.html(x.req.param('a'))); // CWE-79
      app.get('/', (x) => x.text(x.req.param('a')));
      //- route.ts
      import type { NextRequest } from 'next/server';
      export async function GET(incoming: NextRequest) {
        return fetch(incoming.nextUrl.searchParams.get('a')); // CWE-918
      }
    `));

  it("knows NestJS's parameters, and follows them into a service", () =>
    checkFlows(`
      //- service.ts
      import { DataSource } from 'typeorm';
      export class Users {
        constructor(private db: DataSource) {}
        byName(name: string) { return this.db.query(name); } // CWE-89
        byId(id: unknown) { return this.db.query('SELECT ' + id); }
      }
      //- controller.ts
      import { Get, Param, Query } from '@nestjs/common';
      import { Users } from './service';
      export class Controller {
        constructor(private users: Users) {}
        @Get() find(@Query('name') name: string, @Param('id') id: number) {
          this.users.byName(name);
          this.users.byId(id);
        }
      }
    `));

  it("knows the browser's location", () =>
    checkFlows(`
      //- page.tsx
      const name = new URLSearchParams(window.location.search).get('name');
      document.body.innerHTML = name; // CWE-79
      document.body.textContent = name;
      document.body.insertAdjacentHTML('beforeend', name); // CWE-79
      document.write(location.hash); // CWE-79
      window.location.href = name; // CWE-601
      location.assign(name); // CWE-601
      export const Page = () => <p dangerouslySetInnerHTML={{ __html: name }} title={name} />; // CWE-79
    `));

  it('knows a handler in a file of its own by its parameter', () =>
    checkFlows(`
      //- show.js
      exports.show = (req, res) => res.send(req.query.name); // CWE-79
      exports.other = (options, res) => res.send(options.query.name);
    `));
});
