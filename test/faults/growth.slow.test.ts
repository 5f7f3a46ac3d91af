import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { shippedFile } from '../../src/base/installation';
import { MEGABYTE } from '../../src/workspace/files';
import { useProjects } from '../support/project';

describe('10,000 updates', () => {
  const project = useProjects();

  it('leave the heap and the database as large as they were', function () {
    this.timeout(300_000);
    // In a process of its own, whose heap holds nothing of other tests.
    const args = ['--expose-gc', '--require=tsx/cjs', shippedFile('test/support/many-updates.ts'), project().root];
    const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', timeout: 280_000 });
    assert.equal(stderr, '');
    const [early, late] = JSON.parse(stdout);
    const growth = (measure: string) => (late[measure] - early[measure]) / MEGABYTE;
    // The heap gains about 1.7 MB, ever more slowly. A leak of 150 bytes an update would break its bound, and one of 15 the last.
    assert.deepEqual(
      [growth('heap') < 2.5, growth('buffers') < 1.5, growth('database') < 0.15],
      [true, true, true],
      stdout,
    );
  });
});
