import assert from 'node:assert/strict';
import { openEngine } from '../../support/engine';
import { useProjects } from '../../support/project';

const LEAVES = ['Title', 'Icon', 'Badge', 'Footer'];
const TAGS = LEAVES.map((name) => `<${name} />`).join('');
const DECLARATIONS = LEAVES.map((name) => `function ${name}() { return <i />; }\n`).join('');

describe('a call graph that is cut short', () => {
  const project = useProjects();
  async function firstNodes(files: Record<string, string>, entry_point: string, max_nodes: number) {
    const { call } = await openEngine(project(files));
    return (await call('get_call_graph', { entry_point, max_nodes })).nodes.map(({ name }) => name);
  }

  it("keeps the path across a request to the database, and not the handler's helpers", async () => {
    const files = {
      'page.tsx': `${DECLARATIONS}function List() { fetch('/orders'); }\nexport function Page() { return <>${TAGS}<List /></>; }\n`,
      'app.py': [
        'import sqlite3\nfrom flask import Flask\napp = Flask(__name__)\ndb = sqlite3.connect("shop")',
        'def log(): ...\ndef query(): return db.execute("select 1")\ndef orders(): return query()',
        '@app.get("/orders")\ndef index():\n    log()\n    return orders()\n',
      ].join('\n'),
    };
    assert.deepEqual(await firstNodes(files, 'Page', 6), ['Page', 'List', 'index', 'orders', 'query', 'Badge']);
  });

  it("keeps the path to a store's action, and takes no namesake for a store", async () => {
    const files = {
      'store.ts':
        "import { defineStore } from 'pinia';\nexport const useCart = defineStore('cart', () => {\n  function add() {}\n  return { add };\n});\n",
      'page.tsx': [
        `import { useCart } from './store';\n${DECLARATIONS}const cart = useCart();\nfunction defineStore() {}`,
        'function Decoy() { defineStore(); }\nfunction Buy() { cart.add(); }\nfunction Row() { return <Buy />; }',
        `export function Page() { return <>${TAGS}<Decoy /><Row /></>; }\n`,
      ].join('\n'),
    };
    assert.deepEqual(await firstNodes(files, 'Page', 5), ['Page', 'Row', 'Buy', 'add', 'Badge']);
  });

  it('keeps each call of a shared client whose server is elsewhere', async () => {
    const verbs = ['list', 'read', 'create', 'update', 'remove'];
    const files = {
      'api.ts': `function send(url: string) { return fetch(url); }\n${verbs.map((verb) => `export function ${verb}() { return send(location.href); }\n`).join('')}`,
      'page.tsx': `import { list, remove } from './api';\n${DECLARATIONS}function Row() { remove(); }\nexport function Page() {\n  list();\n  return <>${TAGS}<Row /></>;\n}\n`,
    };
    assert.deepEqual(await firstNodes(files, 'Page', 4), ['Page', 'list', 'Row', 'remove']);
  });

  it("keeps the path to a repository's query", async () => {
    const files = {
      'Owners.java':
        'import org.springframework.data.jpa.repository.JpaRepository;\ninterface Owners extends JpaRepository<Object, Integer> { Object findByName(String name); }\n',
      'Shop.java':
        'class Shop {\n  Owners owners;\n  void log() {}\n  void find() { owners.findByName(""); }\n  void show() {\n    log();\n    find();\n  }\n}\n',
    };
    assert.deepEqual(await firstNodes(files, 'Shop.show', 3), ['show', 'find', 'findByName']);
  });

  it('shows calls before the functions of a file that make none', async () => {
    const files = {
      'lib.py': 'def helper(): ...\n',
      'app.py': 'import lib\ndef one(): ...\ndef two(): ...\ndef three(): lib.helper()\n',
    };
    assert.deepEqual(await firstNodes(files, 'app.py', 3), ['app.py', 'three', 'helper']);
  });
});
