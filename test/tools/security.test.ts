import assert from 'node:assert/strict';
import { openEngine } from '../support/engine';
import { useProjects } from '../support/project';

const APP = {
  'db.py': 'import sqlite3\ncursor = sqlite3.connect("a").cursor()\n',
  'users.py': 'from db import cursor as c\ndef find(text):\n    c.execute(text)\n',
  'views.py': 'import flask, users\ndef show():\n    users.find(flask.request.args["q"])\n',
};

const places = ({ vulnerabilities }: { vulnerabilities: { file: string; line: number; cwe: string }[] }) =>
  vulnerabilities.map(({ file, line, cwe }) => `${file}:${line} ${cwe}`);

describe('the security tools', () => {
  const project = useProjects();

  it('scan the workspace, and say which files they left out', async () => {
    const { call } = await openEngine(
      project({ ...APP, 'main.rs': 'fn main() {}\n', 'tests/test_a.py': 'password = "a1b2c3d4"\n', 'blob.py': '\0' }),
    );
    const data = await call('cross_file_security_scan');
    assert.deepEqual(
      [places(data), data.summary],
      [['users.py:3 CWE-89'], { critical: 1, high: 0, medium: 0, low: 0 }],
    );
    assert.deepEqual(
      data.not_scanned.map(({ files }) => files),
      [['main.rs'], ['tests/test_a.py'], ['blob.py']],
    );
    assert.deepEqual(places(await call('cross_file_security_scan', { project_root: 'tests' })), [
      'tests/test_a.py:1 CWE-798',
    ]);
  });

  it('scan a file with what the workspace knows of its imports, and a snippet without', async () => {
    const { call } = await openEngine(project({ ...APP, 'users.py': `\uFEFF${APP['users.py']}` }));
    const data = await call('security_scan', { file_path: 'users.py' });
    assert.deepEqual([places(data), data.vulnerabilities[0]!.source], [['users.py:3 CWE-89'], 'parameter text']);
    const code = 'function run(name: string) {\n  require("child_process").exec(name);\n}';
    assert.deepEqual(places(await call('security_scan', { code, language: 'typescript' })), ['snippet.ts:2 CWE-78']);
    const strict = await call('security_scan', { code, language: 'typescript', confidence_threshold: 0.9 });
    assert.deepEqual([places(strict), strict.below_threshold], [[], 1]);
  });

  it('refuse another language rather than call it clean', async () => {
    const { refusal } = await openEngine(project({ 'main.rs': 'fn main() {}\n' }));
    for (const [tool, input] of [
      ['security_scan', { file_path: 'main.rs' }],
      ['security_scan', { code: 'fn main() {}', language: 'rust' }],
      ['cross_file_security_scan', {}],
    ] as const) {
      assert.equal((await refusal(tool, input)).code, 'UNSUPPORTED_LANGUAGE');
    }
  });

  it('give triage its findings, and a review only those that are new', async () => {
    const workspace = project(APP);
    workspace.commit();
    const { call } = await openEngine(workspace);
    const { items } = await call('list_findings', { family: 'security' });
    assert.deepEqual(
      items.map(({ title, severity, symbol }) => [title, severity, symbol]),
      [['SQL injection (CWE-89): c.execute', 'critical', 'find']],
    );
    workspace.write({ 'users.py': `\n${APP['users.py']}    c.execute(text + " LIMIT 1")\n` });
    const review = await call('analyze_changed_paths');
    assert.deepEqual([review.verdict, review.new_findings.map(({ line_start }) => line_start)], ['regressed', [5]]);
  });
});
