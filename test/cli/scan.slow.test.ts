import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { affected, MEDIUM_VECTOR, OsvService } from '../support/osv-service';
import { CLI, runCli } from '../support/product';
import { useProjects } from '../support/project';
import { validSarif } from '../support/sarif';
import { VULNERABLE_APP } from '../support/vulnerable-app';

const placeOf = ({ physicalLocation: { artifactLocation, region } }) => `${artifactLocation.uri}:${region.startLine}`;
const noticesOf = (run) => run.invocations[0].toolExecutionNotifications.map(({ message }) => message.text);
const LEFT_OUT = '1 file left out (the scan does not read rust): tool/main.rs';

describe('plumbline scan', () => {
  const makeProject = useProjects();

  it("prints a folder's flows and what was left out, and fails the gate", () => {
    const { status, stdout } = runCli(makeProject(VULNERABLE_APP), ['scan', '--security', '.', '--fail-on', 'high']);
    assert.equal(status, 3);
    assert.match(stdout, /^app\/store\.py:4 {2}\[critical, CWE-89, .*\n {2}SQL injection: .*\n {4}app\/views\.py:5 /);
    assert.ok(
      stdout.endsWith(`Not covered\n  ${LEFT_OUT}\n\nScanned 2 files: 1 critical, but not everything was covered.\n`),
      stdout,
    );
  });

  it('scans one file, from the current folder, and passes a gate above its findings', () => {
    const project = makeProject({
      'app/hash.py': 'import hashlib\n\ndef f(password):\n    return hashlib.md5(password)\n',
    });
    const args = ['scan', '--security', 'hash.py', '--root', '..', '--format', 'json', '--fail-on', 'high'];
    const { status, stdout } = runCli(project, args, project.path('app'));
    assert.deepEqual([status, JSON.parse(stdout).data.summary], [0, { critical: 0, high: 0, medium: 1, low: 0 }]);
  });

  it('writes valid SARIF with a code flow', () => {
    const { status, stdout } = runCli(makeProject(VULNERABLE_APP), ['scan', '--security', '.', '--format', 'sarif']);
    const run = validSarif(stdout);
    const flows = run.results.map(({ ruleId, codeFlows }) => [
      ruleId,
      ...codeFlows[0].threadFlows[0].locations.map(({ location }) => placeOf(location)),
    ]);
    assert.deepEqual(flows, [['SQL_INJECTION', 'app/views.py:5', 'app/views.py:6', 'app/store.py:4']]);
    assert.deepEqual(
      run.tool.driver.rules.map(({ id, properties }) => [id, properties]),
      [['SQL_INJECTION', { tags: ['security', 'external/cwe/cwe-89'], 'security-severity': '9.5' }]],
    );
    assert.deepEqual([status, noticesOf(run)], [0, [LEFT_OUT]]);
    assert.throws(() => validSarif(stdout.replace('threadFlows', 'threads')));
  });

  it('prints no report when it cannot scan', () => {
    const project = makeProject(VULNERABLE_APP);
    for (const [args, expected, cause] of [
      [[], 2, /give --security/],
      [['--security', '.', '--dependencies', '.'], 2, /cannot be used with/],
      [['--security', 'tool/main.rs'], 1, /UNSUPPORTED_LANGUAGE/],
      [['--dependencies', 'requirements.txt'], 1, /SERVICE_UNAVAILABLE/],
    ]) {
      const { status, stdout, stderr } = runCli(project, ['scan', ...args, '--format', 'sarif', '--fail-on', 'low']);
      assert.deepEqual([status, stdout], [expected, '']);
      assert.match(stderr, cause);
    }
  });

  it('reports on dependencies, and lets no unrated advisory pass a gate', async () => {
    const project = makeProject(VULNERABLE_APP);
    const service = await OsvService.start(project);
    const env = { ...process.env, PLUMBLINE_OSV_URL: service.url };
    // The service runs in this process, which therefore must not block.
    const scan = (...args) =>
      new Promise((resolve) => {
        const line = [CLI, 'scan', '--dependencies', 'requirements.txt', '--fail-on', 'high', ...args];
        execFile(process.execPath, line, { cwd: project.root, env }, (error, out) => resolve([error?.code ?? 0, out]));
      });
    const fixed = affected('PyPI', 'flask', { introduced: '0' }, { fixed: '2.2.5' });
    const leak = { id: 'A-1', summary: 'A leak', severity: [MEDIUM_VECTOR], affected: [fixed] };
    const direct = 'No lock file was read for it, so what its packages pull in is checked only if it is listed.';
    service.knows('PyPI flask 2.0.1', leak);
    assert.deepEqual(await scan(), [
      4,
      `requirements.txt:1  flask 2.0.1
  A-1  [medium, fixed in 2.2.5]  A leak
  Imported by 1 file.
    app/views.py:1  imports flask

Not covered
  requirements.txt:2  rich: No version is pinned.
  requirements.txt:1  ${direct}

Checked 1 package: 1 medium, but not everything was covered.
`,
    ]);

    service.knows('PyPI flask 2.0.1', leak, { id: 'A-2' });
    const [status, log] = await scan('--format', 'sarif');
    const run = validSarif(log);
    assert.deepEqual(
      run.results.map(({ message, locations }) => `${placeOf(locations[0])} ${message.text}`),
      [
        'requirements.txt:1 flask 2.0.1 is affected by A-1 (A leak). Fixed in 2.2.5. Imported by 1 file.',
        'requirements.txt:1 flask 2.0.1 is affected by A-2. No fixed version is named. Imported by 1 file.',
      ],
    );
    assert.deepEqual([status, noticesOf(run)], [3, ['rich: No version is pinned.', direct]]);
  });
});
