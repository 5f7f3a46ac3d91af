import assert from 'node:assert/strict';
import { openEngine } from '../support/engine';
import { useProjects } from '../support/project';

describe('security findings', () => {
  const project = useProjects();

  it('makes a hotspot of a weak hash only where a secret is at hand, and of a weak cipher anywhere', async () => {
    const { call } = await openEngine(
      project({
        'a.js': `import crypto from 'node:crypto';
          export function alias(author) { return crypto.createHash('sha1').update(author).digest('hex'); }
          export function store(user) {
            const hash = crypto.createHash('md5');
            return hash.update(user.password).digest('hex');
          }
          export function seal(key, start) { return crypto.createCipheriv('des', key, start); }`,
        'package.json': '{"name": "a", "main": "a.js"}',
      }),
    );
    const rated = (findings) => findings.map(({ symbol, confidence }) => `${symbol} ${confidence}`);
    assert.deepEqual(rated((await call('list_findings', {})).items), ['seal high', 'store medium']);
    assert.deepEqual(rated((await call('get_production_triage', {})).hotspots), ['seal high', 'store medium']);
  });
});
