import assert from 'node:assert/strict';
import { brokenRequests } from '../../src/change/verify/broken-requests';
import { impactOf } from '../../src/tools/relationships/impact';
import { MemoryGraph } from '../support/graph';
import { routesOf, wiredEdgesOf } from '../support/wiring';

const EXPRESS = `
  //- package.json
  { "dependencies": { "express": "5" } }
  //- app.js
  import express from 'express';
  export const app = express();`;

const FLASK = `
  //- app.py
  from flask import Flask, redirect
  app = Flask(__name__)`;

function supertest(name: string, path: string) {
  return `
  //- test/${name}.test.js
  import request from 'supertest';
  import { app } from '../app.js';
  it('answers', () => request(app).get('${path}'));
  `;
}

/** The risk of a change to a symbol, its tests with `?` after a possible one, and its gaps. */
async function impactOn(name: string, files: string) {
  const { graph } = await MemoryGraph.of(files);
  const { risk, tests, gaps = [] } = impactOf(graph, { edited: graph.symbolsNamed(name) }, '');
  graph.close();
  return [
    risk,
    ...tests.map(({ file, confidence }) => file + (confidence === 'possible' ? '?' : '')),
    ...gaps.map(({ message }) => message),
  ];
}

describe('code that is only registered', () => {
  it('runs for a request that no route takes, if it is middleware above that path', async () => {
    const files = `${EXPRESS}
  function log() {}
  function graphql() {}
  function notFound() {}
  app.use(log);
  app.use('/graphql', graphql);
  app.use(notFound);${supertest('query', '/graphql')}${supertest('missing', '/none')}`;
    assert.deepEqual(await wiredEdgesOf(files), [
      'test/missing.test.js runs_with? log',
      'test/missing.test.js runs_with? notFound',
      'test/query.test.js runs_with? graphql',
      'test/query.test.js runs_with? log',
      'test/query.test.js runs_with? notFound',
    ]);
  });

  it('runs on the way if it is declared in the registration, or takes all methods below a path', async () => {
    const files = `${EXPRESS}
  app.use(function log() {});
  app.all('/api/*', function guard() {});
  app.get('/api/users', function users() {});
  app.get('/about', function about() {});
  `;
    assert.deepEqual(await wiredEdgesOf(files), [
      'about runs_with log',
      'guard runs_with log',
      'users runs_with guard',
      'users runs_with log',
    ]);
  });

  it('spreads a change through its registration if nothing is known to trigger it', async () => {
    const files = `${EXPRESS}
  import { EventEmitter } from 'node:events';
  const bus = new EventEmitter();
  function onPaid() {}
  bus.on('order.paid', onPaid);
  app.get('/pay', function pay(request) { bus.emit('order.' + request.query.state); });${supertest('pay', '/pay')}`;
    assert.deepEqual(await impactOn('onPaid', files), ['low', 'test/pay.test.js?']);
  });

  it('has the gaps of the handler without a name that runs it', async () => {
    const files = `${EXPRESS}
  function total() {}
  app.get('/about', () => {});
  app.get('/cart', () => total());
  //- web/cart.html
  <div data-source="/cart"></div>
  `;
    assert.deepEqual(await impactOn('total', files), [
      'unknown',
      'The path of GET /cart is in text that is not resolved: web/cart.html:1.',
    ]);
  });

  it('does not have the gaps of the table that lists it', async () => {
    const files = `
  //- settings.py
  ROOT_URLCONF = "urls"
  //- urls.py
  from django.urls import path
  def cart(request): ...
  urlpatterns = [path("cart/", cart)]
  //- test_cart.py
  from django.test import Client
  def test_cart(): Client().get("/cart/")
  `;
    assert.deepEqual(await impactOn('cart', files), ['low', 'test_cart.py']);
  });

  it('has the tests that hold its path in a table of cases', async () => {
    const files = `${FLASK}
  @app.get("/cart")
  def cart(): ...
  @app.get("/login")
  def login(): ...
  //- test_pages.py
  import pytest
  from app import app
  @pytest.mark.parametrize("path", ["/cart"])
  def test_page(path):
      app.test_client().get("/login")
      app.test_client().get(path)
  //- test_links.py
  def test_link(link): assert link == "/cart"
  //- test_menu.py
  def test_menu(menu):
      wanted = "/cart"
      assert wanted in menu
  `;
    assert.deepEqual(await impactOn('cart', files), [
      'unknown',
      'test_pages.py?',
      'The path of GET /cart is in text that is not resolved: test_links.py:1, test_menu.py:2, test_pages.py:3.',
    ]);
  });
});

describe('the route of a request', () => {
  it('is found whether or not the path is percent-encoded', async () => {
    const files = `${FLASK}
  @app.get("/café")
  def cafe(): ...
  @app.get("/100%")
  def whole(): ...
  //- web.js
  function escaped() { fetch('/caf%C3%A9'); }
  function stray() { fetch('/100%'); }
  `;
    assert.deepEqual(await wiredEdgesOf(files), ['escaped requests cafe', 'stray requests whole']);
  });

  it('is followed by the one that its handler redirects to by a path', async () => {
    const files = `${FLASK}
  @app.get("/old")
  def old(): return redirect("/new")
  @app.get("/new")
  def new(): ...
  //- test_old.py
  from app import app
  def test_old(): app.test_client().get("/old", follow_redirects=True)
  `;
    assert.deepEqual(await wiredEdgesOf(files), [
      'old requests~ new',
      'test_old requests old',
      'test_old runs_with? new',
    ]);
  });

  it('may lie below a base that is set elsewhere, though a route for all pages fits as well', async () => {
    const files = `${EXPRESS}
  app.get('/api/users', function users() {});
  app.get('/*', function page() {});
  //- web.js
  import axios from 'axios';
  function withDefaults() { axios.get('/users'); }
  function withSetting() { fetch((process.env.API ?? '') + '/users'); }
  function about() { axios.get('/about'); }
  `;
    assert.deepEqual(await wiredEdgesOf(files), [
      'about requests page',
      'withDefaults requests? page',
      'withDefaults requests? users',
      'withSetting requests? page',
      'withSetting requests? users',
    ]);
  });

  it('is read in a chain of hundreds of registrations', async () => {
    const paths = Array.from({ length: 600 }, (_, at) => `/${1000 + at}`);
    assert.deepEqual(
      await routesOf(`${EXPRESS}\n  app${paths.map((path) => `.get('${path}', () => {})`).join('')};\n`),
      paths.map((path) => `GET ${path} app.js`),
    );
  });
});

describe('two servers in one workspace', () => {
  const servers = (shopPath: string, client: string) => `
  //- shop/main.py
  from fastapi import FastAPI
  app = FastAPI()
  @app.get("${shopPath}")
  def in_shop(): ...
  //- admin/main.py
  from fastapi import FastAPI
  app = FastAPI()
  @app.get("/users/me")
  def in_admin(): ...
  //- shop/client.py
  import httpx, os
  def load(): httpx.get(${client})
  `;

  it('may each take a request whose nearer route is the less specific', async () => {
    assert.deepEqual(await wiredEdgesOf(servers('/users/{id}', '"http://localhost/users/me"')), [
      'load requests? in_admin',
      'load requests? in_shop',
    ]);
  });

  it('may each take a request whose base is computed', async () => {
    assert.deepEqual(await wiredEdgesOf(servers('/users/me', 'os.environ["PEER"] + "/users/me"')), [
      'load requests? in_admin',
      'load requests? in_shop',
    ]);
  });

  it('do not stand in for each other when a route moves', async () => {
    const client = '"http://localhost/users/me"';
    const { graph: before } = await MemoryGraph.of(servers('/users/me', client));
    const { graph: after } = await MemoryGraph.of(servers('/profile', client));
    const reason =
      'GET /users/me is gone, and only GET /users/me in admin/main.py takes this request. Its handler now serves GET /profile.';
    assert.deepEqual(brokenRequests(before, after), {
      broken: [],
      doubtful: [{ file: 'shop/client.py', line: 2, reason }],
    });
    before.close();
    after.close();
  });
});
