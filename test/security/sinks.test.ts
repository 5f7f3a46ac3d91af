import { checkFlows } from '../support/security';

describe('sinks in Python, each with a safe twin', () => {
  it('raw fragments of ORMs', () =>
    checkFlows(`
      //- app.py
      import asyncpg, peewee, sqlalchemy as sa
      from django.db import connection
      from django.db.models.expressions import RawSQL
      from flask import request
      from flask_sqlalchemy import SQLAlchemy
      from sqlmodel import text
      from tortoise import connections
      db = SQLAlchemy()
      async def find(items, pool: asyncpg.Pool):
          q = request.args["q"]
          items.extra(where=[f"a = '{q}'"])  # CWE-89
          items.extra(select={"hit": f"a = '{q}'"})  # CWE-89
          items.extra(where=["a = %s"], params=[q], select={"hit": "a = %s"}, select_params=[q])
          items.annotate(n=RawSQL("a + " + q, []))  # CWE-89
          items.annotate(n=RawSQL("a + %s", [q]))
          with connection.cursor() as c:
              c.execute("a" + q)  # CWE-89
              c.execute("a %s", [q])
          items.order_by(sa.literal_column(q))  # CWE-89
          items.order_by(db.text(q))  # CWE-89
          items.where(text(f"a = {q}"))  # CWE-89
          items.where(text("a = :q").bindparams(q=q))
          items.where(peewee.SQL(q))  # CWE-89
          items.where(peewee.SQL("a = ?", [q]))
          await connections.get("default").execute_query(f"select {q}")  # CWE-89
          async with pool.acquire() as link:
              await link.fetch(f"select {q}")  # CWE-89
              await link.fetch("select $1", q)
    `));

  it('processes', () =>
    checkFlows(`
      //- app.py
      import anyio, asyncio, subprocess, trio
      from flask import request
      async def run():
          q = request.args["q"]
          await asyncio.create_subprocess_exec("bash", "-c", "du " + q)  # CWE-78
          await asyncio.create_subprocess_exec("ping", "-c", q)
          await anyio.run_process("du " + q)  # CWE-78
          await anyio.run_process(["du", q])
          await trio.run_process("du " + q, shell=True)  # CWE-78
          subprocess.run(["/bin/sh", "-c", "du " + q])  # CWE-78
          subprocess.run(["sh", "-c", 'du "$1"', "du", q])
          subprocess.run(["ping", "-c", "1", q], shell=0)
    `));

  it('files, pages, requests and redirects', () =>
    checkFlows(`
      //- app.py
      import httpx, pycurl
      from urllib.parse import urljoin
      from django.http import HttpResponse
      from django.utils.html import format_html
      from fastapi import Response
      from flask import request, send_from_directory
      async def run(folder):
          q = request.args["q"]
          (folder / q).unlink()  # CWE-22
          request.files["a"].open()
          send_from_directory("files/" + q, "a.txt")  # CWE-22
          send_from_directory("files", q)
          format_html(f"<b>{q}</b>")  # CWE-79
          HttpResponse(format_html("<b>{}</b>", q))
          Response(q, media_type="text/html")  # CWE-79
          Response(q, media_type="text/csv")
          async with httpx.AsyncClient() as client:
              client.stream("GET", q)  # CWE-918
              client.stream("GET", "https://a.example/", params={"q": q})
          httpx.get("https://{}/status".format(q))  # CWE-918
          httpx.get("https://%s:%d/status" % (q, 443))  # CWE-918
          httpx.get("https://%s/find/%s" % (HOST, q))
          httpx.get(urljoin(q, "/status"))  # CWE-918
          httpx.get(urljoin(HOST, "/find/" + q))
          curl = pycurl.Curl()
          curl.setopt(pycurl.URL, q)  # CWE-918
          curl.setopt(pycurl.USERAGENT, q)
          response = HttpResponse(status=302)
          response["Location"] = q  # CWE-601
          response["Location"] = "/find/" + q
    `));
});

describe('sinks in JavaScript, each with a safe twin', () => {
  it('raw fragments of ORMs', () =>
    checkFlows(`
      //- app.ts
      import { createClient } from '@clickhouse/client';
      import { Prisma } from '@prisma/client';
      import { sql } from 'drizzle-orm';
      import { Request } from 'express';
      import { sql as kysely } from 'kysely';
      import mongoose from 'mongoose';
      import { Sequelize } from 'sequelize';
      import { getRepository, Raw, Repository } from 'typeorm';
      class Pet {}
      const Owner = mongoose.model('Owner', new mongoose.Schema({}));
      export class Pets {
        constructor(private readonly pets: Repository<Pet>) {}
        async find(req: Request, other) {
          const q = req.query.q;
          const builder = await getRepository(Pet).createQueryBuilder('pet').leftJoinAndSelect('pet.a', 'a');
          builder.andWhere(q); // CWE-89
          builder.andWhere('pet.name = :q', { q });
          builder.where({ name: q });
          this.pets.createQueryBuilder('pet').where('1 = 1').limit(5).orderBy('pet.' + q, 'ASC'); // CWE-89
          this.pets.query('call ' + q); // CWE-89
          this.pets.manager.query('call ' + q); // CWE-89
          this.pets.query('call a($1)', [q]);
          this.pets.find({ where: { name: Raw((column) => column + ' = ' + q) } }); // CWE-89
          this.pets.find({ where: { name: Raw((column) => column + ' = :q', { q }) } });
          other.where("name = '" + q + "'"); // CWE-89
          other.where(q, 1);
          Prisma.raw(q); // CWE-89
          Prisma.sql\`select \${q}\`;
          sql\`order by \${sql.raw(q)}\`; // CWE-89
          kysely.raw(q); // CWE-89
          Sequelize.literal(q); // CWE-89
          createClient().query({ query: 'select ' + q }); // CWE-89
          createClient().query({ query: 'select {q:String}', query_params: { q } });
          Owner.find({ name: q }); // CWE-943
          Owner.find({ name: { $eq: q }, town: { $in: [q] } });
          Owner.aggregate([{ $match: { name: q } }]); // CWE-943
          Owner.find().$where('this.name == ' + q); // CWE-943
        }
      }
    `));

  it('processes', () =>
    checkFlows(`
      //- app.js
      const { exec, spawn } = require('node:child_process');
      const { promisify } = require('node:util');
      const { $ } = require('zx');
      const run = promisify(exec);
      module.exports = async (req) => {
        const q = req.query.q;
        await run('du ' + q); // CWE-78
        spawn('bash', ['-c', 'du ' + q]); // CWE-78
        spawn('grep', ['-c', q]);
        await $\`du \${q}\`;
      };
    `));

  it('pages, requests and redirects', () =>
    checkFlows(`
      //- app.ts
      import { HttpService } from '@nestjs/axios';
      import { redirect } from '@sveltejs/kit';
      import axios from 'axios';
      import { Request, Response as Reply } from 'express';
      import { NextResponse } from 'next/server';
      const api = axios.create({ timeout: 5 });
      export class Pages {
        constructor(private readonly http: HttpService) {}
        show(req: Request, res: Reply) {
          const q = req.query.q;
          new NextResponse('<p>' + q, { headers: { 'Content-Type': 'text/html; charset=utf-8' } }); // CWE-79
          new Response('<p>' + q, { headers: { 'content-type': 'text/plain' } });
          new Response(null, { status: 302, headers: { Location: q } }); // CWE-601
          res.setHeader('Location', q); // CWE-601
          res.setHeader('X-Query', q);
          this.http.get(q); // CWE-918
          api.post(q); // CWE-918
          api.post('/find', q);
          redirect(303, q); // CWE-601
        }
      }
    `));
});

describe('sinks in Java, each with a safe twin', () => {
  it('in Spring and the libraries around it', () =>
    checkFlows(`
      //- Api.java
      import java.net.URI;
      import java.nio.file.*;
      import org.jooq.impl.DSL;
      import org.springframework.core.io.UrlResource;
      import org.springframework.http.*;
      import org.springframework.jdbc.core.simple.JdbcClient;
      import org.springframework.web.bind.annotation.*;
      import org.springframework.web.client.RestClient;
      import org.springframework.web.servlet.ModelAndView;
      class Api {
        JdbcClient jdbc;
        RestClient rest;
        @GetMapping("/")
        void run(@RequestParam String q, Path folder) throws Exception {
          jdbc.sql("a " + q); // CWE-89
          jdbc.sql("a :q").param("q", q);
          DSL.condition("a = " + q); // CWE-89
          DSL.condition("a = ?", q);
          new ProcessBuilder("sh", "-c", "du " + q); // CWE-78
          new ProcessBuilder("ping", "-c", "1", q);
          rest.get().uri(q); // CWE-918
          RestClient.create().get().uri(URI.create(q)); // CWE-918
          rest.get().uri("https://a.example/{q}", q);
          new UrlResource(Paths.get("files").resolve(q).toUri()); // CWE-22
          ResponseEntity.status(302).header(HttpHeaders.LOCATION, q); // CWE-601
          ResponseEntity.status(302).location(URI.create(q)); // CWE-601
          ResponseEntity.ok().header("X-Query", q).body(q);
          ResponseEntity.ok().contentType(MediaType.TEXT_HTML).body("<p>" + q); // CWE-79
          new ModelAndView("redirect:" + q); // CWE-601
          new ModelAndView("redirect:/pets/" + q);
        }
      }
    `));
});

describe('patterns, judged by the code around them', () => {
  it('reports a weak hash only if it guards a password, a token or a signature', () =>
    checkFlows(`
      //- hashes.py
      import hashlib, hmac
      def avatar(email):
          return hashlib.md5(email.encode()).hexdigest()
      def cache_key(token):
          return hashlib.md5(token.encode()).hexdigest()
      def short_name(text):
          # This is no password.
          return hashlib.sha1(text).hexdigest()
      def is_pwned(password):
          return hashlib.sha1(password).hexdigest() in LEAKS
      def limit_password_attempts(email):
          hashed = hashlib.sha1(email).hexdigest()
          return Bucket.take(hashed)
      def make_reset_token(user):
          return hashlib.sha1(user.email).hexdigest()  # CWE-327
      def store(user, password):
          digest = hashlib.md5()  # CWE-327
          digest.update(password)
      def hex_of(text):
          return hashlib.md5(text).hexdigest()  # CWE-327
      def log_in(user, password):
          return hmac.compare_digest(hex_of(password), user.digest)
    `));

  it('asks each function that parses XML to secure its own parser', () =>
    checkFlows(`
      //- Feeds.java
      import javax.xml.parsers.DocumentBuilderFactory;
      class Feeds {
        Object open(String name) throws Exception {
          return DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(name); // CWE-611
        }
        Object closed(String name) throws Exception {
          DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
          harden(factory);
          return factory.newDocumentBuilder().parse(name);
        }
        void harden(DocumentBuilderFactory factory) throws Exception {
          factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        }
      }
    `));

  it('lets a user ask for certificates not to be checked', () =>
    checkFlows(`
      //- mail.js
      exports.always = { tls: { rejectUnauthorized: false } }; // CWE-295
      exports.asked = (settings, tls) => {
        if (settings.allowSelfSigned) {
          tls.rejectUnauthorized = false;
        }
      };
    `));
});
