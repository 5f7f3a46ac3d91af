import assert from 'node:assert/strict';
import { manifestWarnings } from '../../src/languages/manifest-warnings';
import { readManifest } from '../../src/languages/manifests';
import { MemoryGraph, check } from '../support/graph';

const EFFECT = '. The imports and entry points that it settles may be missing or wrong.';

async function warningsOf(files: Record<string, string>) {
  const { graph } = await MemoryGraph.of(files);
  return manifestWarnings(graph.project()).map((warning) => warning.replace(EFFECT, ''));
}

describe('manifests', () => {
  it('that do not parse are named with the line and the cause', async () => {
    const { graph } = await MemoryGraph.of({ 'Cargo.toml': '[package]\r\nname = "a"\r\nname = "b"\r\n' });
    assert.deepEqual(manifestWarnings(graph.project()), [
      `Cargo.toml is not valid TOML at line 3: trying to redefine an already defined table or value${EFFECT}`,
    ]);
    assert.deepEqual(
      await warningsOf({
        'api/pyproject.toml': '[project]\nname = shop\n',
        'pnpm-workspace.yaml': 'packages: []\npackages: []\n',
        'web/tsconfig.base.json': '{\n"a": 1\n"b": 2 }',
      }),
      [
        'api/pyproject.toml is not valid TOML at line 2: invalid value',
        'pnpm-workspace.yaml is not valid YAML at line 2: Map keys must be unique',
        'web/tsconfig.base.json is not valid JSON at line 3: comma expected',
      ],
    );
  });

  it('are not named if they are sound, belong to tests or examples, or are never read', async () => {
    const warnings = await warningsOf({
      'Cargo.toml': '\uFEFF# Größe\r\n[package]\r\nname = "a"\r\n',
      'package.json': '\uFEFF{ // ours\r\n"name": "a", }',
      'tsconfig.json': '',
      'pnpm-workspace.yaml': '\uFEFFpackages:\r\n  - libs/*\r\n',
      'tests/broken/Cargo.toml': '[package',
      'examples/template/package.json': '{{name}}',
      'rustfmt.toml': '[',
      'my-package.json': '{',
    });
    assert.deepEqual(warnings, []);
  });

  it('in YAML are read whatever ends their lines', async () => {
    for (const end of ['\n', '\r\n', '\r']) {
      const { graph } = await MemoryGraph.of({ 'pnpm-workspace.yaml': `packages:${end}  - libs/*${end}  - app${end}` });
      assert.deepEqual(readManifest(graph.project(), 'pnpm-workspace.yaml'), { packages: ['libs/*', 'app'] });
    }
  });

  it('are only counted past the first three', async () => {
    const warnings = await warningsOf(Object.fromEntries([...'edcba'].map((name) => [`${name}/package.json`, '{'])));
    assert.deepEqual(warnings, [
      ...[...'abc'].map((name) => `${name}/package.json is not valid JSON at line 1: close brace expected`),
      'More manifests do not parse: 2.',
    ]);
  });

  it('that are nested without end are left out, and the rest still resolves', async () => {
    for (const text of ['['.repeat(100_000), `{ "exports": ${'['.repeat(100)}${']'.repeat(100)} }`]) {
      const files = {
        'package.json': text,
        'a.ts': "import { run } from 'b'; // @depends_on b\nimport { go } from './c';\ngo(); // @calls go",
        'c.ts': 'export function go() {}',
      };
      await check(files);
      assert.deepEqual(await warningsOf(files), ['package.json is nested more than 100 deep']);
    }
  });

  it('lose only the globs whose matching might never end', () => {
    const costly = ['a'.repeat(70_000), `${'*a'.repeat(30)}b`];
    const folder = 'a'.repeat(80);
    return check({
      'package.json': JSON.stringify({ workspaces: [...costly, 'libs/*'] }),
      'tsconfig.json': '{ "references": [{ "path": "./app.json" }] }',
      'app.json': JSON.stringify({ include: [...costly, folder], compilerOptions: { paths: { '~/*': ['libs/*'] } } }),
      'libs/dates/package.json': '{ "name": "dates" }',
      'libs/dates/index.ts': 'export function monday() {}\nexport function friday() {}',
      [`${folder}/package.json`]: '{}',
      [`${folder}/main.ts`]: `import { monday } from 'dates';
        import { friday } from '~/dates';
        monday(); // @calls monday
        friday(); // @calls friday`,
    });
  });
});
