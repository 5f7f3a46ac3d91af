import assert from 'node:assert/strict';
import { openEngine } from '../../support/engine';
import { OsvService } from '../../support/osv-service';
import { useProjects } from '../../support/project';

const STILL = 'A tool, a framework or another package may still run it.';
const brief = (users) => {
  const files = (list = []) => list.map(({ file, line }) => `${file}:${line}`);
  const { imported_by, imported_by_tests, routes = [], possible_routes = [] } = users;
  return [
    ...files(imported_by),
    ...files(imported_by_tests).map((each) => `test ${each}`),
    ...routes,
    ...possible_routes.map((each) => `maybe ${each}`),
  ].join(', ');
};

describe('the usage of a vulnerable package', () => {
  const makeProject = useProjects();

  /** Gives each of the packages an advisory. */
  async function usages(files, packages: string[]) {
    const project = makeProject(files);
    const service = await OsvService.start(project);
    for (const each of packages) service.knows(each, { id: 'A-1' });
    const { envelope } = await openEngine(project);
    const { data } = await envelope('scan_dependencies', { limit: 100 }, { session: { osv: { url: service.url } } });
    const vulnerable = data.dependencies.filter(({ usage }) => usage);
    const rowOf = ({ name, version, usage }) => {
      const through = (usage.through ?? []).map((each) => ` < ${each.name} (${brief(each)})`);
      return `${name} ${version} ${usage.status}: ${brief(usage)}${through.join('')}`.trim();
    };
    return {
      rows: vulnerable.map(rowOf),
      messages: Object.fromEntries(vulnerable.map(({ name, usage }) => [name, usage.message])),
    };
  }

  it('has the routes that run it, and not those that only share a file with them', async () => {
    const direct = {
      express: '4.0.0',
      helmet: '1.0.0',
      marked: '2.0.0',
      lodash: '1.0.0',
      'lodash.merge': '1.0.0',
      supertest: '1.0.0',
      pm2: '1.0.0',
    };
    const packages = {
      '': { dependencies: { ...direct, old: 'npm:marked@1' } },
      ...Object.fromEntries(Object.entries(direct).map(([name, version]) => [`node_modules/${name}`, { version }])),
      'node_modules/old': { name: 'marked', version: '1.0.0' },
      'node_modules/helmet': { version: '1.0.0', dependencies: { lodash: '0' } },
      'node_modules/helmet/node_modules/lodash': { version: '0.1.0' },
    };
    const { rows, messages } = await usages(
      {
        'package-lock.json': JSON.stringify({ packages }),
        'text.js': `import { parse } from 'marked';\nimport old from 'old';
          export function render(text) { return parse(text); }
          export function plain(text) { return text; }
          export function legacy(text) { return old(text); }`,
        'app.js': `import express from 'express';\nimport helmet from 'helmet';\nimport _ from 'lodash/fp';
          import { render, plain } from './text.js';
          const app = express();
          const admin = express.Router();
          function show(req, res) { res.send(render(req.query.q)); }
          app.get('/show', show);
          app.get('/inline', (req, res) => res.send(_.merge({}, req.body)));
          app.get('/plain', (req, res) => res.send(plain('a')));
          app.get('/asks', async (req, res) => res.send(await fetch('/show')));
          admin.use(helmet());
          admin.get('/users', (req, res) => res.send(render('a')));
          app.use('/admin', admin);`,
        'test/app.test.js': "import request from 'supertest';\nimport 'marked';",
      },
      [
        'helmet 1.0.0',
        'lodash 1.0.0',
        'lodash 0.1.0',
        'lodash.merge 1.0.0',
        'marked 1.0.0',
        'marked 2.0.0',
        'pm2 1.0.0',
        'supertest 1.0.0',
      ].map((each) => `npm ${each}`),
    );
    assert.deepEqual(rows, [
      'helmet 1.0.0 imported: app.js:2, GET /admin/users',
      'lodash 0.1.0 imported_indirectly:  < helmet (app.js:2, GET /admin/users)',
      'lodash 1.0.0 imported: app.js:3, GET /inline',
      'lodash.merge 1.0.0 no_import_found:',
      'marked 1.0.0 imported: text.js:2',
      'marked 2.0.0 imported: text.js:1, test test/app.test.js:2, GET /admin/users, GET /show',
      'pm2 1.0.0 no_import_found:',
      'supertest 1.0.0 tests_only: test test/app.test.js:1',
    ]);
    assert.equal(messages.marked, 'Imported by 1 file and 1 test file; reached by 2 routes.');
    assert.equal(messages.pm2, `No import was found outside tests. ${STILL}`);
  });

  it("goes by Python's import names, and says where it knows none", async () => {
    const { rows, messages } = await usages(
      {
        'requirements.txt': 'PyYAML==5.3\ngoogle-cloud-storage==1\ngoogle-cloud-pubsub==1\nodd-name==1\npillow==1',
        'store.py': 'from google.cloud import storage\nclient = storage.Client()',
        'app.py': `import yaml\nfrom flask import Flask\nfrom store import client\napp = Flask(__name__)
def load(text):\n    return yaml.load(text)
@app.post("/import")\ndef take():\n    return load("a")
@app.get("/files")\ndef files():\n    return client.list_blobs()
@app.get("/health")\ndef health():\n    return "ok"`,
      },
      ['pyyaml 5.3', 'google-cloud-storage 1', 'google-cloud-pubsub 1', 'odd-name 1', 'pillow 1'].map(
        (each) => `PyPI ${each}`,
      ),
    );
    assert.deepEqual(rows, [
      'google-cloud-pubsub 1 unknown:',
      'google-cloud-storage 1 imported: store.py:1, GET /files',
      'odd-name 1 unknown:',
      'pillow 1 no_import_found:',
      'pyyaml 5.3 imported: app.py:1, POST /import',
    ]);
    assert.equal(
      messages['odd-name'],
      `The name under which odd-name is imported is not known; "odd_name" was tried. ${STILL}`,
    );
  });

  it('is found in Go, Java, Rust and C#, and is unknown in Ruby', async () => {
    const { rows } = await usages(
      {
        'go/go.mod':
          'module shop.example/web\ngo 1.22\nrequire (\ngopkg.in/yaml.v3 v3.0.0\na.org/deep v1.0.0 // indirect\n)\nreplace gopkg.in/yaml.v3 => b.org/fork v3.0.1',
        'go/main.go': `package main\nimport (\n"net/http"\n"gopkg.in/yaml.v3"\n)
          func load(w http.ResponseWriter, r *http.Request) { yaml.Unmarshal(nil, nil) }
          func health(w http.ResponseWriter, r *http.Request) {}
          func main() { http.HandleFunc("POST /go", load); http.HandleFunc("GET /health", health) }`,
        'java/build.gradle':
          "dependencies {\napi 'org.apache.commons:commons-text:1.9'\napi 'org.apache.commons:commons-lang3:3.0'\n}",
        'java/Api.java': `import org.apache.commons.text.StringSubstitutor;\nimport org.springframework.web.bind.annotation.*;
          @RestController class Api {
            @GetMapping("/java") String fill() { return new StringSubstitutor().replace("a"); }
            @GetMapping("/other") String other() { return ""; }
          }`,
        'rust/Cargo.toml': '[package]\nname = "app"\n[dependencies]\nserde-yaml = "=0.8.0"',
        'rust/src/main.rs': 'fn main() {\n    serde_yaml::from_str("a");\n}',
        'cs/App.csproj':
          '<Project><ItemGroup><PackageReference Include="Serilog;Serilog.Sinks.File" Version="1.0.0" /></ItemGroup></Project>',
        'cs/Log.cs': 'using Serilog.Sinks.File;\nclass Log {}',
        'Gemfile.lock': 'GEM\n  remote: https://rubygems.org/\n  specs:\n    rack (1.0)\n\nDEPENDENCIES\n  rack',
        'app.rb': "require 'rack'",
      },
      [
        'Go b.org/fork 3.0.1',
        'Go a.org/deep 1.0.0',
        'Maven org.apache.commons:commons-text 1.9',
        'Maven org.apache.commons:commons-lang3 3.0',
        'crates.io serde-yaml 0.8.0',
        'NuGet Serilog 1.0.0',
        'NuGet Serilog.Sinks.File 1.0.0',
        'RubyGems rack 1.0',
      ],
    );
    assert.deepEqual(rows, [
      'Serilog 1.0.0 no_import_found:',
      'Serilog.Sinks.File 1.0.0 imported: cs/Log.cs:1',
      'a.org/deep 1.0.0 unknown:',
      'b.org/fork 3.0.1 imported: go/main.go:4, POST /go',
      'org.apache.commons:commons-lang3 3.0 unknown:',
      'org.apache.commons:commons-text 1.9 imported: java/Api.java:1, GET /java',
      'rack 1.0 unknown:',
      'serde-yaml 0.8.0 imported: rust/src/main.rs:2',
    ]);
  });
});
