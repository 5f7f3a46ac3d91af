import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type { Framework } from '../../src/frameworks/framework';
import { checkingFor, conventionsFor, FRAMEWORKS, securityFor } from '../../src/frameworks/registry';
import { readSource } from '../../src/languages/read-source';
import { LANGUAGES, type FileOrPath } from '../../src/languages/registry';
import type { Project } from '../../src/languages/semantics';

const ROOT = path.join(__dirname, '../../src/frameworks');
const PARSED_LANGUAGES = LANGUAGES.filter(({ syntax }) => syntax);

/** For each framework with `enablers`, a file that it loads, by its path within the package. */
const LOADED_FILES: Record<string, string> = {
  Astro: 'pages/feed.ts',
  Docusaurus: 'theme/Footer.tsx',
  'React Email': 'emails/welcome.tsx',
  'Expo Router': 'app/profile.tsx',
  Fastify: 'routes/users.js',
  Gatsby: 'templates/post.jsx',
  'Next.js': 'app/users/page.tsx',
  Nuxt: 'plugins/cart.ts',
  'React Router': 'app/routes/home.tsx',
  SvelteKit: 'routes/users/+page.ts',
};

/** Every description that a file in a platform's folder exports. */
function exportedDescriptions(): { file: string; framework: Framework }[] {
  return fs
    .readdirSync(ROOT, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts') && file.includes(path.sep))
    .flatMap((file) =>
      Object.values(createRequire(__filename)(path.join(ROOT, file)) as Record<string, Framework>)
        .filter((value) => typeof value === 'object' && 'platform' in value)
        .map((framework) => ({ file, framework })),
    );
}

/** A workspace that holds just these manifests. */
function projectWith(manifests: Record<string, object>): Project {
  return {
    has: (file) => file in manifests,
    hasFolder: (folder) => Object.keys(manifests).some((file) => file.startsWith(`${folder}/`)),
    read: (file) => manifests[file] && JSON.stringify(manifests[file]),
    filesNamed: (name) => Object.keys(manifests).filter((file) => path.posix.basename(file) === name),
    filesUnder: (folder) => Object.keys(manifests).filter((file) => file.startsWith(`${folder}/`)),
    hasNamespace: () => false,
    memo: (_, compute) => compute(),
  };
}

function isLoaded(file: string, project: Project): boolean {
  return conventionsFor(file).usage!.isLoaded!(file, project);
}

function listedRulesOf({ hooks = [], namedAfter = [], security = {} }: Framework): object[] {
  return [...hooks, ...namedAfter, ...Object.values(security).filter(Array.isArray).flat()];
}

function listedRulesFor(file: FileOrPath): Set<object> {
  const { rules = [], namedAfter = [] } = conventionsFor(file).hooks ?? {};
  const security = Object.values(securityFor(file)?.rules ?? {});
  return new Set([...rules, ...namedAfter, ...security.filter(Array.isArray).flat()]);
}

describe('the registry of frameworks', () => {
  it('lists every description once, under a name of its own', () => {
    const exported = exportedDescriptions();
    const unlisted = exported.filter(({ framework }) => !FRAMEWORKS.includes(framework)).map(({ file }) => file);
    assert.deepEqual(unlisted, []);
    assert.equal(FRAMEWORKS.length, exported.length);
    assert.equal(new Set(FRAMEWORKS.map(({ name }) => name)).size, FRAMEWORKS.length);
  });

  it('has each description name a platform that exists, which is that of its folder', () => {
    const platforms = PARSED_LANGUAGES.map(({ platform }) => platform?.id);
    for (const { file, framework } of exportedDescriptions()) {
      assert.ok(platforms.includes(framework.platform), `${file} names no platform of a parsed language`);
      assert.equal(framework.platform, file.split(path.sep)[0], file);
    }
  });

  describe('loads the files of a framework only in a package that depends on it', () => {
    for (const { name, loads } of FRAMEWORKS) {
      for (const enabler of loads?.enablers ?? []) {
        it(`${name}, with ${enabler}`, () => {
          const file = LOADED_FILES[name];
          assert.ok(file, `Add a file of ${name} to LOADED_FILES.`);
          const project = projectWith({
            'site/package.json': { dependencies: { [enabler]: '1' } },
            'site/nested/package.json': {},
            'preview/package.json': { devDependencies: { [enabler]: '1' } },
            'decoy/package.json': { name: enabler, dependencies: { [`${enabler}-extra`]: '1' } },
          });
          const folders = ['site', 'site/src', 'site/lib', 'site/nested', 'preview', 'decoy', 'decoy/src', 'loose'];
          const loadedIn = folders.filter((folder) => isLoaded(`${folder}/${file}`, project));
          assert.deepEqual(loadedIn, ['site', 'site/src', 'preview']);
        });
      }
    }
  });

  for (const { id, title, platform } of PARSED_LANGUAGES) {
    it(`gives ${title} all hook and security rules of its platform's frameworks, and none of another's`, () => {
      const merged = listedRulesFor({ language: id });
      for (const framework of FRAMEWORKS) {
        const rules = listedRulesOf(framework);
        const expected = framework.platform === platform?.id ? rules : [];
        const found = rules.filter((rule) => merged.has(rule));
        assert.deepEqual(found, expected, framework.name);
      }
    });
  }

  it('keeps loaded paths, hook names and models to their platform', async () => {
    const project = projectWith({ 'package.json': { dependencies: { next: '1' } } });
    const files = ['pages/home.ts', 'pages/home.py', 'templatetags/shop.ts', 'templatetags/shop.py'];
    const loaded = files.filter((file) => isLoaded(file, project));
    assert.deepEqual(loaded, ['pages/home.ts', 'templatetags/shop.py']);

    const { facts } = await readSource('list.ts', 'class List { ngOnInit() {} }');
    const method = facts.symbols.find(({ name }) => name === 'ngOnInit')!;
    const withHook = ['list.ts', 'list.py', 'List.java'].filter((file) => conventionsFor(file).usage!.isHook!(method));
    assert.deepEqual(withHook, ['list.ts']);

    const withModel = ['user.py', 'user.ts'].filter((file) => checkingFor(file)?.knownBase?.('pydantic.BaseModel'));
    assert.deepEqual(withModel, ['user.py']);
  });

  it("loads each special file of Next.js's app router, and no other file beside them", () => {
    const project = projectWith({ 'package.json': { dependencies: { next: '1' } } });
    const special = ['not-found', 'global-not-found', 'forbidden', 'unauthorized'];
    const names = [...special, 'forbidden-words', 'button'];
    assert.deepEqual(
      names.filter((name) => isLoaded(`app/${name}.tsx`, project)),
      special,
    );
  });

  it('has no rules for a file that is not parsed', () => {
    for (const file of ['Main.kt', 'README.md'])
      assert.deepEqual([conventionsFor(file), checkingFor(file), securityFor(file)], [{}, undefined, undefined]);
  });
});
