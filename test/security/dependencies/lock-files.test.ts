import assert from 'node:assert/strict';
import { NOT_FROM_REGISTRY } from '../../../src/security/dependencies/entry';
import { inventoryOfFolder } from '../../../src/security/dependencies/inventory';
import { PackageTree } from '../../../src/security/dependencies/usage/package-tree';
import { RepositoryGuard } from '../../../src/workspace/repository-guard';
import { useProjects } from '../../support/project';

const json = (value) => JSON.stringify(value, null, 1);
const NPM = 'https://registry.yarnpkg.com';
const CRATES = 'source = "registry+https://github.com/rust-lang/crates.io-index"';
const PACKAGE_JSON = json({ dependencies: { '@a/web': '^1', old: 'npm:leaf@^1', tool: 'github:me/tool' } });

/** The files, and for each package its place, then `< name` for each direct dependency that pulls it in. */
const CASES: Record<string, [Record<string, string>, string[]]> = {
  "npm's tree": [
    {
      'package-lock.json': `{"packages": {
        "": {"dependencies": {"web": "^1", "leaf": "^1"}},
        "node_modules/leaf": {"version": "1.0.0"},
        "node_modules/web": {"version": "1.0.0", "dependencies": {"leaf": "^2"}},
        "node_modules/web/node_modules/leaf": {"version": "2.0.0"}}}`,
    },
    ['package-lock.json:3 leaf 1.0.0', 'package-lock.json:4 web 1.0.0', 'package-lock.json:5 leaf 2.0.0 < web'],
  ],
  'pnpm 5': [
    {
      'package.json': PACKAGE_JSON,
      'pnpm-lock.yaml': `lockfileVersion: 5.4
dependencies:
  '@a/web': 1.10.0_leaf@2.0.0
  old: /leaf/1.0.0
  tool: github.com/me/tool/abc
packages:
  /@a/web/1.10.0_leaf@2.0.0:
    dependencies: {leaf: 2.0.0}
  /leaf/1.0.0: {}
  /leaf/2.0.0: {}
  github.com/me/tool/abc:
    resolution: {tarball: https://codeload.github.com/me/tool/tar.gz/abc}
    name: tool
    version: 1.0.0
`,
    },
    [
      'pnpm-lock.yaml:7 @a/web 1.10.0',
      'pnpm-lock.yaml:9 leaf 1.0.0',
      'pnpm-lock.yaml:10 leaf 2.0.0 < @a/web',
      'pnpm-lock.yaml:11 tool? elsewhere',
    ],
  ],
  'pnpm 6': [
    {
      'pnpm-lock.yaml': `lockfileVersion: '6.0'
dependencies:
  '@a/web': {specifier: ^1, version: 1.0.0(@a/peer@1.0.0)}
packages:
  /@a/web@1.0.0(@a/peer@1.0.0):
    dependencies: {old: /leaf_js@1.0.0}
  /leaf_js@1.0.0: {}
`,
    },
    ['pnpm-lock.yaml:5 @a/web 1.0.0', 'pnpm-lock.yaml:7 leaf_js 1.0.0 < @a/web'],
  ],
  'pnpm 9, with a workspace and two documents': [
    {
      'app/package.json': json({ dependencies: { web: 'catalog:', ui: '^1', missing: '^1' } }),
      'pnpm-lock.yaml': `---
lockfileVersion: '9.0'
packages:
  pnpm@11.0.0: {}
---
lockfileVersion: '9.0'
importers:
  app:
    dependencies:
      web: {specifier: 'catalog:', version: 1.0.0(peer@1.0.0(x@1.0.0))}
      ui: {specifier: ^1, version: 'link:../ui'}
  ui: {}
packages:
  web@1.0.0: {}
  leaf@1.0.0: {}
  tool@git+https://me:hunter2@host.invalid/tool#abc:
    resolution: {type: git}
    version: 1.0.0
snapshots:
  web@1.0.0(peer@1.0.0(x@1.0.0)):
    optionalDependencies: {old: leaf@1.0.0}
`,
    },
    [
      'pnpm-lock.yaml:4 pnpm 11.0.0',
      'pnpm-lock.yaml:14 web 1.0.0',
      'pnpm-lock.yaml:15 leaf 1.0.0 < web',
      'app/package.json:5 missing? No version is pinned (^1).',
      'pnpm-lock.yaml:16 tool? elsewhere',
    ],
  ],
  'Yarn 1, with a workspace and a project that is none': [
    {
      'package.json': json({ workspaces: ['app'] }),
      'app/package.json': PACKAGE_JSON,
      'demo/package.json': json({ dependencies: { leaf: '^9' } }),
      'yarn.lock': `# yarn lockfile v1
"@a/web@^1", "@a/web@^1.1":
  version "1.1.0"
  resolved "${NPM}/@a/web/-/web-1.1.0.tgz#abc"
  dependencies:
    leaf ">= 2"

"leaf@>= 2":
  version "2.0.0"
"old@npm:leaf@^1":
  version "1.0.0"
"tool@github:me/tool":
  version "1.0.0"
  resolved "https://codeload.github.com/me/tool/tar.gz/abc"
`,
    },
    [
      'yarn.lock:2 @a/web 1.1.0',
      'yarn.lock:8 leaf 2.0.0 < @a/web',
      'yarn.lock:10 leaf 1.0.0',
      'demo/package.json:3 leaf? No version is pinned (^9).',
      'yarn.lock:12 tool? elsewhere',
      'demo/package.json needs a lock',
    ],
  ],
  'Yarn 4': [
    {
      'yarn.lock': `__metadata:
  version: 8
"app@workspace:.":
  resolution: "app@workspace:."
  dependencies: {web: "npm:^1"}
"web@npm:^1, web@npm:^1.1":
  resolution: "web@npm:1.1.0"
  dependencies: {leaf: "patch:leaf@npm%3A^1#fix"}
"leaf@patch:leaf@npm%3A^1#fix":
  resolution: "leaf@patch:leaf@npm%3A1.0.0#fix::version=1.0.0&hash=abc"
"tool@https://host.invalid/tool.git":
  version: 1.0.0
  resolution: "tool@https://host.invalid/tool.git#commit=abc"
`,
    },
    ['yarn.lock:6 web 1.1.0', 'yarn.lock:9 leaf 1.0.0 < web', 'yarn.lock:11 tool? elsewhere'],
  ],
  Bun: [
    {
      'package.json': PACKAGE_JSON,
      'bun.lock': `{"lockfileVersion": 1, "workspaces": {"": ${PACKAGE_JSON.replaceAll('\n', '')},}, "packages": {
        "@a/web": ["@a/web@1.0.0", "", {"dependencies": {"leaf": "^2"}}, "sha512-"],
        "@a/web/leaf": ["leaf@2.0.0", "", {}, "sha512-"],
        "old": ["leaf@1.0.0", "", {}, "sha512-"],
        "ui": ["ui@workspace:ui"],
        "tool": ["tool@github:me/tool#abc", {}, "me-tool-abc"],}}`,
    },
    [
      'bun.lock:2 @a/web 1.0.0',
      'bun.lock:3 leaf 2.0.0 < @a/web',
      'bun.lock:4 leaf 1.0.0',
      'bun.lock:6 tool? elsewhere',
    ],
  ],
  "Poetry's tree": [
    {
      'pyproject.toml': '[project]\ndependencies = ["Web"]',
      'poetry.lock':
        '[[package]]\nname = "web"\nversion = "1"\n[package.dependencies]\nLeaf = "*"\n[[package]]\nname = "leaf"\nversion = "2"',
    },
    ['poetry.lock:2 web 1', 'poetry.lock:7 leaf 2 < web'],
  ],
  Pipenv: [
    {
      Pipfile: '[packages]\nPyYAML = "*"\n[scripts]\nrun = "1"',
      'Pipfile.lock': `{"_meta": {"hash": {}},
        "default": {"pyyaml": {"version": "==5.3"}},
        "docs": {"tool": {"git": "https://host.invalid", "version": "==1"}}}`,
      'b/Pipfile': '[dev-packages]\nFlask = { version = "==2.0", extras = ["async"] }\nrich = "*"',
    },
    [
      'Pipfile.lock:2 pyyaml 5.3',
      'b/Pipfile:2 flask 2.0',
      'Pipfile.lock:3 tool? elsewhere',
      'b/Pipfile:3 rich? No version is pinned.',
      'b/Pipfile needs a lock',
    ],
  ],
  Go: [
    {
      'go.mod': `module shop.example/web
go 1.22
toolchain go1.22.3
require (
	a.org/plain v1.2.3 // indirect
	a.org/forked v1.0.0
	a.org/other v2.0.0+incompatible
	a.org/local v1.0.0
	a.org/gone v1.0.0
	shop.example/lib v0.0.0
	// a.org/comment v1.0.0
)
replace a.org/forked => b.org/fork v1.1.0
replace (
	a.org/other v1.0.0 => b.org/unused v1.0.0
	a.org/local => ../local
	shop.example/lib => ./lib
)
exclude a.org/gone v1.0.0
`,
      'go.sum': 'a.org/unused v1.0.0/go.mod h1:abc=',
      'lib/go.mod': 'module shop.example/lib\ngo 1.16\nrequire a.org/old v1.0.0',
      'lib/go.work': 'use .\nreplace a.org/old => a.org/old v1.0.1',
    },
    [
      'go.mod:3 stdlib 1.22.3',
      'go.mod:5 a.org/plain 1.2.3',
      'go.mod:7 a.org/other 2.0.0+incompatible',
      'go.mod:13 b.org/fork 1.1.0',
      'lib/go.work:2 a.org/old 1.0.1',
      'go.mod:9 a.org/gone? This version is excluded, so Go selects another.',
      'go.mod:16 a.org/local? elsewhere',
      'lib/go.mod needs a lock',
    ],
  ],
  Cargo: [
    {
      'Cargo.toml': '[workspace.dependencies]\nweb = "1"\nunused = "1"',
      'app/Cargo.toml':
        '[package]\nname = "app"\n[dependencies]\nweb.workspace = true\n[dependencies.missing]\nversion = "1.0.0"',
      'Cargo.lock': `[[package]]\nname = "app"\nversion = "0.1.0"\ndependencies = ["web"]
[[package]]\nname = "web"\nversion = "1.0.0"\n${CRATES}\ndependencies = ["leaf 2.0.0"]
[[package]]\nname = "leaf"\nversion = "1.0.0"\n${CRATES}
[[package]]\nname = "leaf"\nversion = "2.0.0"\n${CRATES}
[[package]]\nname = "tool"\nversion = "1.0.0"\nsource = "git+https://host.invalid/tool"
[[package]]\nname = "beside"\nversion = "1.0.0"`,
    },
    [
      'Cargo.lock:6 web 1.0.0',
      'Cargo.lock:11 leaf 1.0.0',
      'Cargo.lock:15 leaf 2.0.0 < web',
      'Cargo.lock:19 tool? elsewhere',
      'Cargo.lock:23 beside? elsewhere',
      'app/Cargo.toml:5 missing? No version is pinned (1.0.0).',
    ],
  ],
  "Gradle's lock file, which wins over the script": [
    {
      'build.gradle': "dependencies {\n  api 'a.b:raised:1.0'\n  api deps.other\n}",
      'gradle.lockfile': '# A comment\na.b:raised:1.2=compileClasspath,runtimeClasspath\nempty=annotationProcessor',
    },
    ['gradle.lockfile:2 a.b:raised 1.2'],
  ],
  "Gradle's scripts and catalogue": [
    {
      'gradle.properties': 'shared=3.0',
      'build.gradle.kts': `val own = "2.0"
plugins { id("a.b:plugin:1") }
dependencies {
  implementation("a.b:plain:1.0") { exclude(group = "a.b", module = "decoy") }
  // implementation("a.b:comment:1.0")
  api("a.b:own:$own"); api("a.b:shared:\${shared}:tests@jar")
  api(group = "a.b",
      name = "map", version = own)
  api("a.b:managed")
  api("a.b:floating:1.+")
  api("a.b:unset:\${versions.x}")
  api(project(":lib")); api(libs.ref)
  api(Deps.other)
}`,
      'gradle/libs.versions.toml': `[versions]\nref = "4.0"\n[libraries]\nref = { module = "a.b:ref", version.ref = "ref" }
text = "a.b:text:5.0"\nrich = { group = "a.b", name = "rich", version = { strictly = "[1,9)", prefer = "6.0" } }
[plugins]\ndecoy = { id = "a.b", version = "1" }`,
    },
    [
      'build.gradle.kts:4 a.b:plain 1.0',
      'build.gradle.kts:6 a.b:own 2.0',
      'build.gradle.kts:6 a.b:shared 3.0',
      'build.gradle.kts:7 a.b:map 2.0',
      'gradle/libs.versions.toml:4 a.b:ref 4.0',
      'gradle/libs.versions.toml:5 a.b:text 5.0',
      'gradle/libs.versions.toml:6 a.b:rich 6.0',
      'build.gradle.kts:9 a.b:managed? Its version is set by a platform or a plugin.',
      'build.gradle.kts:10 a.b:floating? No version is pinned (1.+).',
      "build.gradle.kts:11 a.b:unset? ${versions.x} has no plain value in the build's scripts.",
      'build.gradle.kts:13 null? The script works this dependency out.',
      'build.gradle.kts needs a lock',
      'gradle/libs.versions.toml needs a lock',
    ],
  ],
  "NuGet's lock file and packages.config": [
    {
      'a/a.csproj': '<Project><ItemGroup><PackageReference Include="web" Version="1.*" /></ItemGroup></Project>',
      'a/packages.lock.json': `{"dependencies": {"net8.0": {
        "Web": {"type": "Direct", "resolved": "1.2.0", "dependencies": {"leaf": "1.0.0"}},
        "Leaf": {"type": "Transitive", "resolved": "2.0.0"},
        "lib": {"type": "Project"}}}}`,
      'b/packages.config': '<packages>\n<package id="Old" version="1.01.0.0" />\n</packages>',
    },
    ['a/packages.lock.json:2 Web 1.2.0', 'a/packages.lock.json:3 Leaf 2.0.0 < Web', 'b/packages.config:2 Old 1.1.0'],
  ],
  "MSBuild's properties and central versions": [
    {
      'Directory.Build.props': '<Project><Import Project="$(MSBuildThisFileDirectory)eng\\versions.props" /></Project>',
      'eng/versions.props': `<Project><PropertyGroup><Shared>2.0</Shared><Either>1</Either><Either Condition="x">2</Either></PropertyGroup></Project>`,
      'Directory.Packages.props':
        '<Project><ItemGroup>\n<PackageVersion Include="Central" Version="$(Shared)" />\n</ItemGroup></Project>',
      'src/a.csproj': `<Project><ItemGroup>
        <PackageReference Include="central" />
        <PackageReference Include="Child"><Version>[3.0.0-rc.1]</Version></PackageReference>
        <PackageReference Include="Range" Version="[1,2)" />
        <PackageReference Include="Either" Version="$(Either)" />
        <!-- <PackageReference Include="Comment" Version="1" /> --><Reference Include="Decoy" Version="1" />
      </ItemGroup></Project>`,
    },
    [
      'Directory.Packages.props:2 Central 2.0.0',
      'src/a.csproj:3 Child 3.0.0-rc.1',
      'src/a.csproj:4 Range? No version is pinned ([1,2)).',
      "src/a.csproj:5 Either? $(Either) has no one value in the workspace's files.",
      'src/a.csproj needs a lock',
    ],
  ],
  Composer: [
    {
      'composer.json': json({ require: { php: '^8', 'ext-json': '*', 'A/Web': '^1' } }),
      'composer.lock': `{"packages": [
        {"name": "a/web", "version": "v1.2.0", "require": {"php": "*", "a/leaf": "^2"}},
        {"name": "a/branch", "version": "dev-main"},
        {"name": "a/local", "version": "1.0.0", "dist": {"type": "path"}}],
      "packages-dev": [{"name": "a/leaf", "version": "2.0.0-RC1"}]}`,
    },
    [
      'composer.lock:2 a/web 1.2.0',
      'composer.lock:5 a/leaf 2.0.0-RC1 < a/web',
      'composer.lock:3 a/branch? No version is pinned (dev-main).',
      'composer.lock:4 a/local? elsewhere',
    ],
  ],
  Bundler: [
    {
      Gemfile: 'gemspec',
      'app.gemspec': '',
      'b/Gemfile': "gem 'rails'",
      'Gemfile.lock': `GIT\n  remote: https://host.invalid/tool\n  revision: abc\n  specs:\n    tool (1.0)\n
PATH\n  remote: .\n  specs:\n    app (0.1)\n      web (~> 1)\n
GEM\n  remote: https://rubygems.org/\n  specs:
    leaf (2.0.rc1-arm64-darwin)\n    leaf (2.0.rc1-x86_64-linux)\n    web (1.0)\n      leaf (= 2.0.rc1)\n
DEPENDENCIES\n  app!\n\nCHECKSUMS\n  decoy (1.0) sha256=abc\n\nBUNDLED WITH\n   2.5.0\n`,
    },
    [
      'Gemfile.lock:16 leaf 2.0.rc1 < web',
      'Gemfile.lock:18 web 1.0',
      'Gemfile.lock:5 tool? elsewhere',
      'b/Gemfile:1 null? The file is a program, which is not run. Its gems are read from Gemfile.lock.',
    ],
  ],
};

describe('the packages of', () => {
  const makeProject = useProjects();

  it('a Gemfile that its lock file lags behind, and of a catalogue in the settings, are unchecked', async () => {
    assert.deepEqual(
      await read({
        Gemfile: "gem 'web'\ngem 'rails', '4.0.0'\ngem 'wdm' if Gem.win_platform?\n",
        'Gemfile.lock': 'GEM\n  remote: https://rubygems.org/\n  specs:\n    web (1.0)\n\nDEPENDENCIES\n  web\n',
        'settings.gradle': "library('log', 'org.log:core:2.1')\n",
        'build.gradle': 'dependencies {\n  implementation libs.log\n}\n',
      }),
      [
        'Gemfile.lock:4 web 1.0',
        'Gemfile:2 rails? The lock file does not have it. Run bundle install.',
        'build.gradle:2 null? The catalogue in the settings script is not read.',
        'build.gradle needs a lock',
      ],
    );
  });

  async function read(files: Record<string, string>) {
    const workspace = {
      guard: new RepositoryGuard(makeProject(files).root),
      files: Object.keys(files),
      includesPrivate: true,
      pace() {},
    };
    const { packages, unchecked, unlocked, manifests } = await inventoryOfFolder(workspace, '');
    return [
      ...packages.map((used) => {
        const through = new PackageTree(used.ecosystem, manifests).leadingTo(used, [used.file]);
        return [`${used.file}:${used.line} ${used.name} ${used.version}`, ...through.map(({ name }) => name)].join(
          ' < ',
        );
      }),
      ...unchecked.map(
        ({ file, line, name, reason }) => `${file}:${line} ${name}? ${reason.replace(NOT_FROM_REGISTRY, 'elsewhere')}`,
      ),
      ...unlocked.map((file) => `${file} needs a lock`),
    ];
  }

  for (const [title, [files, rows]] of Object.entries(CASES)) {
    it(`${title}, also with a BOM and CRLF`, async () => {
      assert.deepEqual(await read(files), rows);
      const windows = Object.entries(files).map(([file, text]) => [file, `\uFEFF${text.replaceAll('\n', '\r\n')}`]);
      assert.deepEqual(await read(Object.fromEntries(windows)), rows);
    });
  }

  it('a lock file with a merge conflict, or of a later format, are not taken for none', async () => {
    const names =
      'Cargo.lock Gemfile.lock Pipfile.lock bun.lock composer.lock go.mod gradle.lockfile packages.lock.json pnpm-lock.yaml yarn.lock'.split(
        ' ',
      );
    const files = Object.fromEntries(names.map((name) => [name, '<<<<<<< HEAD\n=======\n>>>>>>> main\n']));
    const rows = await read({ ...files, 'z/pnpm-lock.yaml': "lockfileVersion: '12.0'" });
    assert.deepEqual(
      rows.map((row) => /^(.*):\d null\? The file /.exec(row)?.[1]),
      [...names, 'z/pnpm-lock.yaml'],
    );
  });
});
