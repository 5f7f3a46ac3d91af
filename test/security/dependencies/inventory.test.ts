import assert from 'node:assert/strict';
import { inventoryOfFile, inventoryOfFolder } from '../../../src/security/dependencies/inventory';
import { RepositoryGuard } from '../../../src/workspace/repository-guard';
import { useProjects } from '../../support/project';

const ELSEWHERE = 'It comes from a folder, an archive or a repository, and not from the registry.';
const json = (value) => JSON.stringify(value, null, 1);
const dependency = (name: string, rest = '') => {
  const [group, artifact] = name.split(':');
  return `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId>${rest}</dependency>`;
};

describe('the inventory of dependencies', () => {
  const makeProject = useProjects();

  /** Of the first file, or of all. */
  async function read(files, which: 'first' | 'all' = 'first') {
    const { root } = makeProject(files);
    const names = Object.keys(files);
    const workspace = { guard: new RepositoryGuard(root), files: names, includesPrivate: true, pace() {} };
    const found = await (which === 'all' ? inventoryOfFolder(workspace, '') : inventoryOfFile(workspace, names[0]));
    return [
      ...found.packages.map(({ file, line, name, version }) => `${file}:${line} ${name} ${version}`),
      ...found.unchecked.map(({ file, line, name, reason }) => `${file}:${line} ${name}? ${reason}`),
    ];
  }

  const REQUIREMENTS = `# pinned==0.0 \\
--index-url https://user:hunter2@mirror.invalid/simple
Flask[async, dotenv] == 2.0.1  # not django==1
zope.Interface==5.4 ; python_version == "3.8"
requests==2.25.0 \\
    --hash=sha256:aa \\
    --hash=sha256:bb
    # via app
old (==1.0RC1)
exact>=1,===1.5
django>=3,<4
numpy==1.*
rich
-e git+https://user:hunter2@host.invalid/x.git#egg=My_Tool
wheelie @ https://host.invalid/w.whl#sha256=1
./local
built-1.0-py3-none-any.whl
conda=1.0
odd==banana
`;

  for (const [form, text] of [
    ['plain', REQUIREMENTS],
    ['with a BOM and CRLF', `\uFEFF${REQUIREMENTS.replaceAll('\n', '\r\n')}`],
  ]) {
    it(`reads a requirement file, ${form}`, async () => {
      assert.deepEqual(
        (await read({ 'r.txt': text })).map((row) => row.slice('r.txt:'.length)),
        [
          '3 flask 2.0.1',
          '4 zope-interface 5.4',
          '5 requests 2.25.0',
          '9 old 1.0rc1',
          '10 exact 1.5',
          '11 django? No version is pinned (>=3,<4).',
          '12 numpy? No version is pinned (==1.*).',
          '13 rich? No version is pinned.',
          `14 my-tool? ${ELSEWHERE}`,
          `15 wheelie? ${ELSEWHERE}`,
          `16 null? ${ELSEWHERE}`,
          `17 null? ${ELSEWHERE}`,
          '18 null? This is not a requirement that pip would accept.',
          '19 odd? banana is not a valid version.',
        ],
      );
    });
  }

  it('follows includes once, applies constraints, and stays in the workspace', async () => {
    const files = {
      'r.txt':
        '-r sub\\base.txt\n--constraint=pins.txt\nrich\n-r gone.txt\n-r ../out.txt\n-r https://host.invalid/r\n-r .env\n',
      '.env': 'hunter2\n',
      'sub/base.txt': '-r../r.txt\nflask==2.0\n',
      'pins.txt': 'rich==13.0\nunused==1.0\n',
      '../out.txt': 'secret==1.0\n',
    };
    assert.deepEqual(await read(files), [
      'pins.txt:1 rich 13.0',
      'sub/base.txt:2 flask 2.0',
      'r.txt:4 null? It includes gone.txt, which does not exist.',
      'r.txt:5 null? It includes ../out.txt, which lies outside the workspace.',
      'r.txt:6 null? It includes a URL, which is not fetched.',
      'r.txt:7 null? It includes .env, which is a file for credentials.',
    ]);
  });

  it('reads the standard tables of pyproject.toml, and those of Poetry and uv', async () => {
    const text = `[project]
name = "Shop"
dependencies = [
  # "flask==2.0",
  "flask==2.0",
  "forked==1.0",
]
optional-dependencies.all = ["shop[web]", 'rich>=1; os_name == "nt"']
[dependency-groups]
dev = ["pytest==7.0", { include-group = "lint" }]
[tool.uv.sources]
forked = { git = "https://host.invalid/f" }
[tool.poetry.dependencies]
python = "3.11"
Jinja2 = "2.11.0"
click = { version = "^8.0" }
[tool.poetry.group.docs.dependencies]
split = [{ version = "==1.0", python = "<3.9" }, { version = "2.0", python = ">=3.9" }]
`;
    assert.deepEqual(await read({ 'pyproject.toml': text }), [
      'pyproject.toml:5 flask 2.0',
      'pyproject.toml:10 pytest 7.0',
      'pyproject.toml:15 jinja2 2.11.0',
      'pyproject.toml:18 split 1.0',
      'pyproject.toml:18 split 2.0',
      `pyproject.toml:6 forked? ${ELSEWHERE}`,
      'pyproject.toml:8 rich? No version is pinned (>=1).',
      'pyproject.toml:16 click? No version is pinned (^8.0).',
    ]);
  });

  it('lets a Python lock file answer for its own manifests, and for no others', async () => {
    const manifest = '[project]\ndependencies = ["flask>=2", "member", "added"]\n';
    const files = {
      'pyproject.toml': manifest,
      'member/pyproject.toml': '[project]\ndependencies = ["flask"]\n',
      'apart/pyproject.toml': '[project]\ndependencies = ["flask"]\ndynamic = ["optional-dependencies"]\n',
      'uv.lock': `[[package]]\nname = "flask"\nversion = "2.0"\nsource = { registry = "https://host.invalid" }
[[package]]\nname = "member"\nsource = { editable = "member" }`,
      'old/poetry.lock': `[[package]]\nname = "PyYAML"\nversion = "5.3"
[[package]]\nname = "fork"\nversion = "1.0"\n[package.source]\ntype = "git"`,
    };
    assert.deepEqual(await read(files, 'all'), [
      'old/poetry.lock:2 pyyaml 5.3',
      'uv.lock:2 flask 2.0',
      'apart/pyproject.toml:2 flask? No version is pinned.',
      'apart/pyproject.toml:3 null? Its optional-dependencies are worked out by the build.',
      `old/poetry.lock:5 fork? ${ELSEWHERE}`,
      'pyproject.toml:2 added? No version is pinned.',
    ]);
  });

  it('reads package.json', async () => {
    const dependencies = { a: '1.2.3', b: '^1.2.3', c: 'npm:@real/c@2.0.0', d: 'me/d#v1', e: 'workspace:*', f: '1.2' };
    assert.deepEqual(await read({ 'package.json': json({ dependencies, devDependencies: { g: '=v3.0.0' } }) }), [
      'package.json:3 a 1.2.3',
      'package.json:5 @real/c 2.0.0',
      'package.json:11 g 3.0.0',
      'package.json:4 b? No version is pinned (^1.2.3).',
      `package.json:6 d? ${ELSEWHERE}`,
      'package.json:8 f? No version is pinned (1.2).',
    ]);
  });

  it('reads each version of package-lock.json, with its workspaces', async () => {
    const packages = {
      '': { name: 'shop', version: '1.0.0' },
      web: { name: 'web', version: '1.0.0' },
      'node_modules/web': { link: true, resolved: 'web' },
      'node_modules/a': { version: '1.0.0', resolved: 'https://host.invalid/a/-/a-1.0.0.tgz' },
      'node_modules/a/node_modules/@s/b': { version: '2.0.0' },
      'node_modules/alias': { name: 'real', version: '3.0.0' },
      'node_modules/fork': { version: '1.0.0', resolved: 'git+ssh://git@host.invalid/fork.git#abc' },
    };
    const nested = { x: { version: '1.0.0', dependencies: { y: { version: 'npm:z@2.0.0' } } } };
    const files = {
      'package.json': '{"dependencies": {"a": "^1", "web": "*"}}',
      'web/package.json': '{"dependencies": {"alias": "npm:real@^3"}}',
      'package-lock.json': JSON.stringify({
        lockfileVersion: 2,
        packages,
        dependencies: { decoy: { version: '1.0.0' } },
      }),
      'old/package-lock.json': JSON.stringify({ lockfileVersion: 1, dependencies: nested }),
    };
    assert.deepEqual(await read(files, 'all'), [
      'old/package-lock.json:1 x 1.0.0',
      'old/package-lock.json:1 z 2.0.0',
      'package-lock.json:1 a 1.0.0',
      'package-lock.json:1 @s/b 2.0.0',
      'package-lock.json:1 real 3.0.0',
      `package-lock.json:1 fork? ${ELSEWHERE}`,
    ]);
  });

  it("reads pom.xml with its parent's properties and managed versions", async () => {
    const parent = `<project><groupId>shop</groupId><artifactId>top</artifactId><version>7</version>
<name>S&oslash;ren</name><properties><log.version>1.0</log.version><loop>\${loop}\${loop}</loop></properties>
<dependencyManagement><dependencies>${dependency('g:managed', '<version>${log.version}</version>')}</dependencies></dependencyManagement>
<dependencies>${dependency('g:inherited', '<version>[4.0]</version>')}</dependencies></project>`;
    const child = `<project><parent><groupId>shop</groupId><artifactId>top</artifactId><version>7</version></parent>
<properties><log.version> 2.14.1 </log.version></properties><dependencies>
<!-- 😀 ${dependency('g:commented', '<version>1</version>')} -->
${dependency('g:managed', '<exclusions><exclusion><groupId>x</groupId></exclusion></exclusions>')}
${dependency('${project.groupId}:sibling', '<version>${project.version}</version>')}
${dependency('g:ranged', '<version>[1,2)</version>')}
${dependency('g:open')}
${dependency('g:round', '<version>${loop}</version>')}
</dependencies><dependencyManagement><dependencies>${dependency('g:bom', '<version>1</version><scope>import</scope>')}
</dependencies></dependencyManagement></project>`;
    assert.deepEqual(await read({ 'app/pom.xml': child.replaceAll('\n', '\r\n'), 'pom.xml': parent }), [
      'app/pom.xml:4 g:managed 2.14.1',
      'app/pom.xml:5 shop:sibling 7',
      'pom.xml:4 g:inherited 4.0',
      'app/pom.xml:6 g:ranged? No version is pinned ([1,2)).',
      'app/pom.xml:7 g:open? Its version is set by a bill of materials, or by a parent outside the workspace.',
      'app/pom.xml:8 g:round? ${loop} has no value in this pom.xml or its parents in the workspace.',
      'app/pom.xml:9 g:bom? It is a bill of materials, and the versions in it are not fetched.',
    ]);
    const stranger = await read({ 'app/pom.xml': child, 'pom.xml': parent.replace('>top<', '>other<') });
    assert.deepEqual(
      stranger.filter((row) => !row.includes('?')),
      ['app/pom.xml:5 shop:sibling 7'],
    );
  });

  for (const end of ['\r\n', '\r']) {
    it(`reads every kind of file whose lines end in ${JSON.stringify(end)}`, async () => {
      const files = {
        'a/package-lock.json': json({ packages: { 'node_modules/a': { version: '1.0.0' } } }),
        'b/pom.xml': `<project>\n<dependencies>\n${dependency('g:b', '<version>2</version>')}\n</dependencies></project>`,
        'c/pyproject.toml': '[project]\n# "c==0"\ndependencies = ["c==3"]\n',
        'd/requirements.txt': '# d==0\n\nd==4 \\\n  --hash=sha256:aa\n',
        'e/uv.lock': 'version = 1\n[[package]]\nname = "e"\nversion = "5"\n',
      };
      const saved = Object.entries(files).map(([file, text]) => [file, text.replaceAll('\n', end)]);
      assert.deepEqual(await read(Object.fromEntries(saved), 'all'), [
        'a/package-lock.json:3 a 1.0.0',
        'b/pom.xml:3 g:b 2',
        'c/pyproject.toml:3 c 3',
        'd/requirements.txt:3 d 4',
        'e/uv.lock:3 e 5',
      ]);
    });
  }

  it('names the files that it cannot read, and goes on', async () => {
    const files = {
      'a/package.json': '{\n<<<<<<< HEAD\n}',
      'b/package.json': '['.repeat(100_000),
      'c/pom.xml': '<project>\n<a></project>',
      'd/uv.lock': 'version = 1\nx =\n',
      'e/requirements.txt': Buffer.from('\uFEFFflask==2.0\r\n', 'utf16le'),
      'f/bun.lockb': '',
      'h/package.json': '{"dependencies": {"two words": "1.0.0"}}',
      'g/requirements-dev.txt': 'flask==2.0',
      'notes.txt': 'decoy==1.0',
    };
    assert.deepEqual(await read(files, 'all'), [
      'g/requirements-dev.txt:1 flask 2.0',
      'a/package.json:2 null? The file is not valid JSON at line 2: invalid symbol.',
      'b/package.json:1 null? The file is nested too deeply.',
      'c/pom.xml:2 null? The file is not valid XML at line 2: Missing end tag for element a.',
      'd/uv.lock:2 null? The file is not valid TOML at line 2: invalid value.',
      'e/requirements.txt:1 null? The file is not saved as UTF-8, as happens with > in Windows PowerShell.',
      'f/bun.lockb:1 null? The file is of a kind that Plumbline does not read.',
      'h/package.json:1 null? This is not the name of a package.',
    ]);
    await assert.rejects(read({ 'package.json': '{' }), { code: 'PARSE_ERROR' });
    await assert.rejects(read({ 'bun.lockb': '' }), { code: 'UNSUPPORTED_LANGUAGE' });
  });
});
