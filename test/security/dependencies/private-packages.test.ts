import assert from 'node:assert/strict';
import { inventoryOfFile, inventoryOfFolder } from '../../../src/security/dependencies/inventory';
import { RepositoryGuard } from '../../../src/workspace/repository-guard';
import { useProjects } from '../../support/project';

const OURS = 'https://me:hunter2@packages.invalid';
const NPM = 'https://registry.npmjs.org';
const manifest = (...names: string[]) =>
  JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, '1.0.0'])) });
const lock = (registries: Record<string, string | undefined>) => {
  const packages = Object.entries(registries).map(([name, at]) => [
    `node_modules/${name}`,
    { version: '1.0.0', resolved: at && `${at}/${name}/-/x-1.0.0.tgz` },
  ]);
  return JSON.stringify({ packages: Object.fromEntries(packages) });
};
const pom = (rest: string, ...groups: string[]) => {
  const used = groups.map(
    (each) => `<dependency><groupId>${each}</groupId><artifactId>a</artifactId><version>1</version></dependency>`,
  );
  return `<project><groupId>com.shop.web</groupId>${rest}<dependencies>${used.join('')}</dependencies></project>`;
};
const repository = (url: string) => `<repositories><repository><url>${url}</url></repository></repositories>`;
const PYPROJECT = '[project]\ndependencies = ["open==1", "ours==1"]\n';

/** The files, the names that may be sent, and those that are held back. */
const CASES: Record<string, [Record<string, string>, string, string]> = {
  "npm's lock file": [
    {
      'package.json': manifest('open', 'ours'),
      'package-lock.json': lock({ open: NPM, ours: OURS, fake: `${NPM}.invalid` }),
    },
    'open',
    'fake ours',
  ],
  'a scope in an .npmrc above': [
    {
      'a/package.json': manifest('@open/a', '@ours/a'),
      '.npmrc': `\uFEFF; @open:registry=${OURS}\r\n@ours:registry = ${OURS}\r\n`,
    },
    '@open/a',
    '@ours/a',
  ],
  'a registry for all scopes, unless the lock file shows better': [
    { 'package-lock.json': lock({ open: NPM, ours: undefined }), '.npmrc': 'registry=${REGISTRY}' },
    'open',
    'ours',
  ],
  "Yarn's settings and lock file": [
    {
      'package.json': manifest('open', '@one/a', '@two/a', '@three/a'),
      '.yarnrc': `"@one:registry" "${OURS}"`,
      '.yarnrc.yml': `npmScopes:\n  two:\n    npmRegistryServer: "${OURS}"`,
      'yarn.lock': `  resolved "${OURS}/api/npm/@three/a/-/a-1.0.0.tgz"`,
    },
    'open',
    '@one/a @three/a @two/a',
  ],
  'the settings of pnpm and Bun': [
    {
      'package.json': manifest('open', '@one/a', '@two/a', '@three/a'),
      'pnpm-workspace.yaml': `registries:\n  default: ${NPM}\n  '@one': ${OURS}`,
      'bunfig.toml': `[install.scopes]\ntwo = "${OURS}"\n"@three" = { url = "${OURS}", token = "$TOKEN" }`,
    },
    'open',
    '@one/a @three/a @two/a',
  ],
  'an index in a Pipfile or a Dockerfile': [
    {
      'a/requirements.txt': 'one==1',
      'a/Pipfile': `[[source]]\nurl = "${OURS}"`,
      'b/requirements.txt': 'two==1',
      'b/Dockerfile': `RUN pip install --extra-index-url ${OURS} -r requirements.txt`,
      'c/requirements.txt': 'open==1',
      'c/Dockerfile': `# RUN pip install --index-url ${OURS}`,
    },
    'open',
    'one two',
  ],
  "a project's own settings for Maven": [
    { 'pom.xml': pom('', 'org.apache.logging', 'com.partner'), '.mvn/settings.xml': repository(OURS) },
    'org.apache.logging:a',
    'com.partner:a',
  ],
  "the workspace's own packages and scope": [
    {
      'package.json': manifest('open', 'ui', '@shop/b'),
      'a/package.json': '{"name": "@shop/a"}',
      'ui/package.json': '{"name": "ui"}',
    },
    'open',
    '@shop/b ui',
  ],
  'an index of pip, also for the files that it includes': [
    {
      'requirements-base.txt': 'ours==1',
      'requirements.txt': `-r requirements-base.txt\n--extra-index-url=${OURS}`,
      'a/requirements.txt': '-i https://pypi.org/simple\nopen==1',
    },
    'open',
    'ours',
  ],
  'pip.conf': [
    { 'requirements.txt': 'ours==1', 'pip.conf': `[global]\nextra-index-url =\n  https://pypi.org/simple\n  ${OURS}` },
    '',
    'ours',
  ],
  "Poetry's explicit source": [
    {
      'pyproject.toml': `[tool.poetry.dependencies]\nopen = "1"\nOurs = { version = "1", source = "x" }\n[[tool.poetry.source]]\nname = "x"\nurl = "${OURS}"\npriority = "explicit"`,
    },
    'open',
    'ours',
  ],
  "Poetry's lock file": [
    {
      'pyproject.toml': `${PYPROJECT}[[tool.poetry.source]]\nname = "x"\nurl = "${OURS}"`,
      'poetry.lock': `[[package]]\nname = "open"\nversion = "1"\n[[package]]\nname = "ours"\nversion = "1"\n[package.source]\ntype = "legacy"\nurl = "${OURS}"`,
    },
    'open',
    'ours',
  ],
  "uv's explicit index": [
    {
      'pyproject.toml': `${PYPROJECT}[tool.uv.sources]\nours = { index = "x" }\n[[tool.uv.index]]\nname = "x"\nurl = "${OURS}"\nexplicit = true`,
    },
    'open',
    'ours',
  ],
  "uv's lock file": [
    {
      'uv.lock': `[[package]]\nname = "open"\nversion = "1"\nsource = { registry = "https://pypi.org/simple" }\n[[package]]\nname = "ours"\nversion = "1"\nsource = { registry = "${OURS}" }`,
    },
    'open',
    'ours',
  ],
  "PDM's source": [
    { 'pyproject.toml': `${PYPROJECT}[[tool.pdm.source]]\nname = "x"\nurl = "${OURS}"` },
    '',
    'open ours',
  ],
  'a repository of Maven': [
    { 'pom.xml': pom(repository(OURS), 'org.apache.logging', 'com.partner') },
    'org.apache.logging:a',
    'com.partner:a',
  ],
  "the owner's groups in Maven": [
    { 'pom.xml': pom(repository('https://repo1.maven.org/maven2'), 'com.open', 'com.shop.billing') },
    'com.open:a',
    'com.shop.billing:a',
  ],
  "pnpm's lock file, and the settings beside it": [
    {
      'pnpm-lock.yaml': `lockfileVersion: '9.0'\npackages:\n  open@1.0.0: {}\n  '@one/a@1.0.0': {}\n  two@1.0.0:\n    resolution: {tarball: '${OURS}/two/-/two-1.0.0.tgz'}`,
      'old/pnpm-lock.yaml': 'lockfileVersion: 5.4\npackages:\n  packages.invalid/three/1.0.0: {}',
      '.npmrc': `@one:registry=${OURS}`,
    },
    'open',
    '@one/a three two',
  ],
  'the lock files of Yarn and Bun': [
    {
      'a/yarn.lock': `one@^1:\n  version "1.0.0"\n  resolved "${OURS}/one/-/one-1.0.0.tgz"`,
      'b/yarn.lock': `__metadata:\n  version: 8\n"two@npm:^1":\n  resolution: "two@npm:1.0.0::__archiveUrl=${encodeURIComponent(`${OURS}/download/two`)}"`,
      'c/bun.lock': `{"lockfileVersion": 1, "packages": {"three": ["three@1.0.0", "${OURS}", {}], "open": ["open@1.0.0", "", {}]}}`,
    },
    'open',
    'one three two',
  ],
  "a company's own release of a public package": [
    {
      'a/package-lock.json': lock({ open: NPM }).replace('"1.0.0"', '"2.0.0"'),
      'b/package-lock.json': lock({ open: OURS }),
    },
    'open',
    'open',
  ],
  "Pipenv's lock file": [
    {
      'Pipfile.lock': JSON.stringify({
        _meta: {
          sources: [
            { name: 'pypi', url: 'https://pypi.org/simple' },
            { name: 'x', url: OURS },
          ],
        },
        default: {
          open: { version: '==1', index: 'pypi' },
          one: { version: '==1', index: 'x' },
          two: { version: '==1' },
        },
      }),
    },
    'open',
    'one two',
  ],
  "Go's settings, a company's server, and the owner of the module": [
    {
      'go.mod': [
        'github.com/open/a',
        'github.com/shop/lib',
        'github.com/partner/a/v2',
        'x.example.org/a',
        'git.example.com/a',
        'github.com/partners/a',
      ].reduce((text, each) => `${text}\nrequire ${each} v1.0.0`, 'module github.com/Shop/web'),
      Makefile: 'export GOPRIVATE := github.com/partner,$(GOPRIVATE)',
      '.github/workflows/ci.yml': 'env:\n  GONOSUMDB: "*.example.org"',
    },
    'github.com/open/a github.com/partners/a',
    'git.example.com/a github.com/partner/a/v2 github.com/shop/lib x.example.org/a',
  ],
  'another registry of Cargo': [
    {
      'Cargo.lock': `[[package]]\nname = "open"\nversion = "1.0.0"\nsource = "sparse+https://index.crates.io/"\n[[package]]\nname = "one"\nversion = "1.0.0"\nsource = "sparse+${OURS}"`,
      'a/Cargo.toml': '[dependencies]\ntwo = { version = "=1.0.0", registry = "ours" }',
    },
    'open',
    'one two',
  ],
  'a repository of Gradle, but not one that is only published to': [
    {
      'a/settings.gradle.kts': `dependencyResolutionManagement { repositories { maven { url = uri("${OURS}") } } }`,
      'a/app/gradle.lockfile': 'com.one:a:1=runtime\norg.apache.x:a:1=runtime',
      'b/build.gradle': "repositories {\n  companyServer()\n}\ndependencies { api 'com.two:a:1' }",
      'c/build.gradle': `repositories {\n  mavenCentral()\n  maven { url 'https://repo.spring.io/x' }\n  // maven { url '${OURS}' }\n}\npublishing { repositories { maven { url '${OURS}' } } }\ndependencies { api 'com.open:a:1' }`,
    },
    'com.open:a org.apache.x:a',
    'com.one:a com.two:a',
  ],
  "a source of NuGet, and the owner's prefix": [
    {
      'a/NUGET.config': `<configuration><packageSources><add key="x" value="${OURS}" /></packageSources></configuration>`,
      'a/web/packages.config':
        '<packages><package id="One" version="1" /><package id="System.Text.Json" version="1" /></packages>',
      'b/nuget.config': `<configuration><packageSources><add key="x" value="${OURS}" /></packageSources><packageSourceMapping><packageSource key="nuget.org"><package pattern="*" /></packageSource><packageSource key="x"><package pattern="two.*" /></packageSource></packageSourceMapping></configuration>`,
      'b/Shop.Web.csproj':
        '<Project><ItemGroup><PackageReference Include="Open;Two.A;shop.Billing" Version="1" /></ItemGroup></Project>',
      'c/c.csproj': `<Project><PropertyGroup><RestoreSources>${OURS}</RestoreSources></PropertyGroup><ItemGroup><PackageReference Include="Three" Version="1" /></ItemGroup></Project>`,
    },
    'Open System.Text.Json',
    'One Three Two.A shop.Billing',
  ],
  'a repository of Composer': [
    {
      'composer.lock': JSON.stringify({
        packages: [
          { name: 'open/a', version: '1.0.0', 'notification-url': 'https://packagist.org/downloads/' },
          { name: 'one/a', version: '1.0.0', 'notification-url': OURS },
          { name: 'two/a', version: '1.0.0', source: { url: 'https://github.com/two/a.git' } },
        ],
      }),
      'a/composer.json': JSON.stringify({ repositories: [{ url: OURS }], require: { 'three/a': '1.0.0' } }),
    },
    'open/a',
    'one/a three/a two/a',
  ],
  'a remote of Bundler': [
    {
      'Gemfile.lock': `GEM\n  remote: https://rubygems.org/\n  specs:\n    open (1.0)\n\nGEM\n  remote: ${OURS}\n  remote: https://rubygems.org/\n  specs:\n    ours (1.0)`,
    },
    'open',
    'ours',
  ],
};

describe('a package is held back that may be private by', () => {
  const makeProject = useProjects();
  const workspaceOf = (files) => ({
    guard: new RepositoryGuard(makeProject(files).root),
    files: Object.keys(files),
    pace() {},
  });
  const namesIn = (rows) => [...new Set(rows.flatMap(({ name }) => name ?? []))].sort().join(' ');

  for (const [title, [files, sent, held]] of Object.entries(CASES)) {
    it(title, async () => {
      const inventory = await inventoryOfFolder(workspaceOf(files), '');
      assert.deepEqual([namesIn(inventory.packages), namesIn(inventory.unchecked)], [sent, held]);
      assert.doesNotMatch(JSON.stringify(inventory), /hunter2/);
    });
  }

  it('settings that cannot be read, which are named', async () => {
    const workspace = workspaceOf({ 'package.json': manifest('open'), 'bunfig.toml': '[install' });
    const { packages, unchecked } = await inventoryOfFolder(workspace, '');
    assert.deepEqual([packages, unchecked.map(({ file }) => file)], [[], ['package.json']]);
    assert.match(unchecked[0].reason, /^The file has settings in bunfig\.toml, which is not valid TOML at line 1/);
  });

  it('a lock file that is neither scanned nor tracked', async () => {
    const workspace = workspaceOf({
      'package.json': manifest('open', 'ours'),
      'package-lock.json': lock({ ours: OURS }),
    });
    const { packages } = await inventoryOfFile({ ...workspace, files: ['package.json'] }, 'package.json');
    assert.equal(namesIn(packages), 'open');
  });
});
