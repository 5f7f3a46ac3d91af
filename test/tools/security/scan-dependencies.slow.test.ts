import assert from 'node:assert/strict';
import { userOsvSetting } from '../../../src/config/osv-setting';
import { openEngine } from '../../support/engine';
import { affected, CRITICAL_VECTOR, MEDIUM_VECTOR, OsvService } from '../../support/osv-service';
import { serve } from '../../support/product';
import { useProjects } from '../../support/project';

describe('scan_dependencies', () => {
  const makeProject = useProjects();

  async function open(files) {
    const project = makeProject(files);
    const service = await OsvService.start(project);
    const { envelope } = await openEngine(project);
    const scan = (input = {}) => envelope('scan_dependencies', input, { session: { osv: { url: service.url } } });
    return { project, service, scan };
  }

  it('gives the worst first, one entry for each fault, with the fix for the version in use', async () => {
    const { service, scan } = await open({
      'requirements.txt': 'clean==1.0\nDjango==3.2.1\nrich\n',
      'web/requirements.txt': 'django==3.2.1\n',
    });
    const branches = [{ fixed: '4.0.2' }, { introduced: '4.0' }, { introduced: '0' }, { fixed: '2.2.27' }];
    service.knows(
      'PyPI django 3.2.1',
      {
        id: 'PYSEC-1',
        aliases: ['CVE-1'],
        affected: [affected('PyPI', 'django', { introduced: '0' }, { fixed: '3.2.9' })],
      },
      {
        id: 'GHSA-1',
        aliases: ['CVE-1'],
        summary: 'SQL injection',
        severity: [CRITICAL_VECTOR],
        affected: [
          affected('PyPI', 'Django', ...branches),
          affected('PyPI', 'Django', { introduced: '3.2a1' }, { fixed: '3.2.12' }),
          affected('PyPI', 'decoy', { introduced: '0' }, { fixed: '9' }),
        ],
      },
      { id: 'GHSA-2', withdrawn: '2024-01-01T00:00:00Z' },
      {
        id: 'GHSA-3',
        details: 'A slow\npattern.\n\nMore.',
        database_specific: { severity: 'MODERATE' },
        affected: [affected('PyPI', 'django', { introduced: '0' }, { last_affected: '3.2.5' })],
      },
    );
    const place = { ecosystem: 'PyPI', file: 'requirements.txt' };
    assert.deepEqual((await scan()).data, {
      gaps: [
        {
          kind: 'not_checked',
          file: 'requirements.txt',
          line: 3,
          message: '1 package in requirements.txt:3 could not be looked up. unchecked says why.',
        },
      ],
      summary: { checked: 2, vulnerable: 1, unchecked: 1, critical: 1, high: 0, medium: 1, low: 0, unknown: 0 },
      dependencies: [
        {
          ...place,
          name: 'django',
          version: '3.2.1',
          line: 2,
          other_files: ['web/requirements.txt'],
          vulnerabilities: [
            {
              id: 'GHSA-1',
              aliases: ['CVE-1', 'PYSEC-1'],
              severity: 'CRITICAL',
              score: 9.8,
              summary: 'SQL injection',
              fixed: '3.2.12',
            },
            {
              id: 'GHSA-3',
              aliases: [],
              severity: 'MEDIUM',
              score: null,
              summary: 'A slow pattern.',
              fixed: null,
              last_affected: '3.2.5',
            },
          ],
          usage: {
            status: 'unknown',
            message:
              'No code that could import it was parsed. A tool, a framework or another package may still run it.',
          },
        },
        { ...place, name: 'clean', version: '1.0', line: 1, vulnerabilities: [] },
      ],
      unchecked: [{ name: 'rich', file: 'requirements.txt', line: 3, reason: 'No version is pinned.' }],
      files: [
        { file: 'requirements.txt', direct_only: true },
        { file: 'web/requirements.txt', direct_only: true },
      ],
    });
  });

  it('rates by the newest CVSS vector, then by the label, and else not at all', async () => {
    const { service, scan } = await open({ 'package.json': '{"dependencies": {"a": "1.0.0"}}' });
    const v4 = { type: 'CVSS_V4', score: 'CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:H/VI:H/VA:H/SC:N/SI:N/SA:N/E:U' };
    service.knows(
      'npm a 1.0.0',
      { id: 'V4', severity: [MEDIUM_VECTOR, v4] },
      { id: 'V2', severity: [{ type: 'CVSS_V2', score: 'AV:N/AC:L/Au:N/C:C/I:C/A:C' }] },
      {
        id: 'OWN',
        affected: [
          { ...affected('npm', 'a'), severity: [MEDIUM_VECTOR] },
          { ...affected('npm', 'b'), severity: [v4] },
        ],
      },
      { id: 'PART', severity: [{ type: 'CVSS_V3', score: 'CVSS:3.1/AV:N' }], database_specific: { severity: 'low' } },
      { id: 'MAL-1' },
      { id: 'ODD', database_specific: { severity: 7 } },
      'GONE',
    );
    const [{ vulnerabilities }] = (await scan()).data.dependencies;
    assert.deepEqual(
      vulnerabilities.map(({ id, severity, score }) => `${id} ${severity} ${score}`),
      [
        'V4 CRITICAL 9.3',
        'MAL-1 CRITICAL null',
        'V2 HIGH 10',
        'OWN MEDIUM 6.1',
        'PART LOW null',
        'GONE UNKNOWN null',
        'ODD UNKNOWN null',
      ],
    );
  });

  it('takes a file or a folder, and sends nothing when there is nothing to check', async () => {
    const { service, scan } = await open({ 'a/requirements.txt': 'a==1', 'b/requirements.txt': 'b==1', 'c/x.py': '' });
    assert.match((await scan({ path: 'c' })).error.message, /no manifest or lock file/);
    assert.deepEqual((await scan({ path: 'a/requirments.txt' })).error.suggestions[0], 'a/requirements.txt');
    assert.equal((await scan({ path: '../requirements.txt' })).error.code, 'PATH_OUTSIDE_WORKSPACE');
    assert.deepEqual(service.requests, []);
    for (const path of ['b', 'b/requirements.txt']) {
      assert.deepEqual(
        (await scan({ path })).data.dependencies.map(({ name }) => name),
        ['b'],
      );
    }
  });

  it("asks each client's own service, and never a repository's", async () => {
    const project = makeProject({ 'requirements.txt': 'a==1' });
    const [users, repositorys] = [await OsvService.start(project), await OsvService.start(project)];
    project.write({ '.plumbline/config.json': JSON.stringify({ advisories: { url: repositorys.url } }) });
    const first = await serve(project, undefined, { PLUMBLINE_OSV_URL: `${users.url}/v1/querybatch` });
    const { data, metadata } = await first.envelope('scan_dependencies');
    assert.equal(data.summary.checked, 1);
    assert.match(metadata.warnings[0], /A repository's file cannot choose the advisory service/);
    const { error } = await (await serve(project)).envelope('scan_dependencies');
    assert.deepEqual([error.code, /switched off/.test(error.message)], ['SERVICE_UNAVAILABLE', true]);
    assert.deepEqual([users.requests.length, repositorys.requests.length], [1, 0]);
  });

  it("never turns to the public service because of a mistake in the user's choice", () => {
    const chosen = '{"advisories": {"url": "http://127.0.0.1:1/osv/"}}';
    const project = makeProject({
      '../own.json': chosen,
      'inside.json': chosen,
      '../odd.json': chosen.replace('url', 'uri'),
    });
    const setting = (file?: string, env = {}) => userOsvSetting([project.root], file && project.path(file), env);
    assert.deepEqual(setting(), { url: 'https://api.osv.dev' });
    assert.deepEqual(setting('../own.json'), { url: 'http://127.0.0.1:1/osv' });
    assert.deepEqual(setting('../own.json', { PLUMBLINE_OSV_URL: 'http://127.0.0.1:2' }), {
      url: 'http://127.0.0.1:2',
    });
    assert.match(setting('inside.json').problem, /A repository's file cannot/);
    assert.match(setting('../odd.json').problem, /Did you mean url/);
    assert.match(setting(undefined, { PLUMBLINE_OSV_URL: 'mirror.invalid' }).problem, /must start with http/);
  });
});
