import { checkFlows } from '../support/security';

describe('small applications', () => {
  it('in TypeScript and JavaScript', () =>
    checkFlows(`
      //- db.ts
      import mysql from 'mysql2/promise';
      export const pool = mysql.createPool({});
      export class Repo {
        private conn = pool;
        async find(where: { name: string; id: number }) {
          const parts: string[] = ['SELECT * FROM u WHERE 1=1'];
          if (where.name) parts.push(\`AND name = '\${where.name}'\`);
          return this.conn.query(parts.join(' ')); // CWE-89
        }
        async sort(col: string) {
          const c = ['a', 'b'].includes(col) ? col : 'a';
          return pool.execute('SELECT * FROM u ORDER BY ' + c);
        }
        async map(col: string) {
          const COLS = { a: 'a', b: 'b' };
          return pool.execute('SELECT * FROM u ORDER BY ' + (COLS[col] ?? 'a'));
        }
      }
      //- app.ts
      import express, { Request, Response } from 'express';
      import * as cp from 'child_process';
      import fs from 'node:fs';
      import path from 'path';
      import { Repo } from './db';
      const router = express.Router();
      const repo = new Repo();
      const wrap = (fn) => (req, res, next) => fn(req, res).catch(next);
      async function getName(r: Request) { return r.body.name; }
      router.get('/', wrap(async (req, res) => {
        await repo.find({ name: await getName(req), id: +req.query.id });
        await repo.sort(req.query.s); await repo.map(req.query.s);
        const { file = 'a', ...rest } = req.query;
        const full = path.resolve('/base', file);
        fs.readFile(full, () => {}); // CWE-22
        if (!full.startsWith('/base/')) return res.status(400).end();
        fs.readFile(full, () => {});
        cp.exec('ls ' + rest.x); // CWE-78
        cp.exec('ls ' + Number(req.query.n));
        cp.exec('ls ' + req.query.n * 2);
        let s = 'ls '; s += req.headers['x-a'];
        cp.execSync(s); // CWE-78
        res.redirect(302, req.query.next); // CWE-601
        const o = {}; o.cmd = req.query.c; o.ok = 'ls';
        cp.exec(o.ok);
        cp.exec(o.cmd); // CWE-78
        for (const k of Object.keys(req.body)) cp.exec(k); // CWE-78
        setTimeout(() => cp.exec(s), 1); // CWE-78
        const user = await Users.findOne({ name: req.body.name }); // CWE-943
      }));
      import mongoose from 'mongoose';
      const Users = mongoose.model('U');
      //- m.js
      const User = require('./user');
      module.exports = async function (request, reply) {
        await User.findOne({ a: request.body.a }); // CWE-943
      };
      //- user.js
      module.exports = require('mongoose').model('U');
  `));
  it('in Python', () =>
    checkFlows(`
      //- svc.py
      import subprocess, sqlite3, os
      from os import system as run
      class Svc:
          def __init__(self):
              self.conn = sqlite3.connect("a")
          def find(self, **kw):
              q = "SELECT * FROM t WHERE 1=1"
              for k, v in kw.items():
                  q += f" AND {k} = '{v}'"
              with self.conn as c:
                  return c.execute(q)  # CWE-89
          @staticmethod
          def ping(host): run("ping " + host)  # CWE-78
          @classmethod
          def make(cls, p): return open(p)  # CWE-22
      class Sub(Svc):
          def go(self, x): return self.ping(x)
      //- app.py
      from flask import Flask, request as rq, jsonify, render_template
      from svc import Svc, Sub
      import os, re
      app = Flask(__name__)
      svc = Svc()
      @app.post("/")
      def v():
          data = rq.get_json()
          svc.find(name=data.get("name"))
          Sub().go(data["h"].strip().lower())
          Svc.make(rq.form.get("p", ""))
          a, b = rq.args["a"], "x"
          os.system(b)
          os.system(" ".join(["ls", a]))  # CWE-78
          os.system("ls %d" % int(a))
          os.system("ls {x}".format(x=a))  # CWE-78
          if (n := rq.args.get("n")) and n.isdigit(): os.system("kill " + n)
          names = [x.strip() for x in a.split(",")]
          os.system(names[0])  # CWE-78
          if len(a) > 9: return jsonify(a=a)
          if b: return render_template("a.html", a=a)
          if n: return open("f").read()
          return "<b>" + a  # CWE-79
  `));
  it('in Java', () =>
    checkFlows(`
      //- A.java
      import java.util.*;
      import javax.servlet.http.*;
      import java.sql.*;
      public class A extends HttpServlet {
        static class Form { private String name; private String safe = "a"; void setName(String n) { name = n; } String getName() { return name; } String getSafe() { return safe; } }
        record Q(String text) {}
        protected void doGet(HttpServletRequest req, HttpServletResponse resp) throws Exception {
          String p = req.getParameter("a");
          Form f = new Form(); f.setName(p);
          Runtime r = Runtime.getRuntime();
          r.exec(f.getSafe());
          r.exec(f.getName()); // CWE-78
          r.exec(new Q(p).text()); // CWE-78
          List<String> l = new ArrayList<>(); l.add(p);
          r.exec(l.get(0)); // CWE-78
          Map<String,String> m = new HashMap<>(); m.put("a", p); m.put("b", "x");
          r.exec(m.get("b"));
          r.exec(m.get("a")); // CWE-78
          for (Cookie c : req.getCookies()) r.exec(c.getValue()); // CWE-78
          try (Connection c = DriverManager.getConnection("x"); Statement s = c.createStatement()) {
            s.executeQuery(build(p)); // CWE-89
            s.executeQuery(build("x"));
          }
          l.forEach(x -> resp.getWriter().write(x)); // CWE-79
          r.exec(java.net.URLDecoder.decode(p, "UTF-8")); // CWE-78
        }
        private String build(String v) { return new StringBuilder().append("SELECT ").append(v).toString(); }
      }
      //- B.java
      import org.springframework.web.bind.annotation.*;
      class Dto { private String cmd; public String getCmd() { return cmd; } }
      class B { @PostMapping void x(@RequestBody Dto d) throws Exception { Runtime.getRuntime().exec(d.getCmd()); } } // CWE-78
  `));
});
