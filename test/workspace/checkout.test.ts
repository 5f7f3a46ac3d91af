import assert from 'node:assert/strict';
import { headCommit } from '../../src/workspace/checkout';
import { useProjects } from '../support/project';

describe('the commit that is checked out', () => {
  const project = useProjects();

  it('is what git says: on a branch, packed, detached and in a worktree', () => {
    const shop = project({ 'src/a.ts': '' });
    shop.git('init', '-b', 'main');
    assert.equal(headCommit(shop.root), undefined);
    shop.commit();
    for (const step of [
      ['status'],
      ['pack-refs', '--all'],
      ['checkout', '--detach'],
      ['commit', '--allow-empty', '-m', 'More'],
    ]) {
      shop.git(...step);
      assert.equal(headCommit(shop.path('src')), shop.git('rev-parse', 'HEAD').trim(), step[0]);
    }
    shop.git('worktree', 'add', '../twin', 'main');
    assert.equal(headCommit(shop.path('../twin')), shop.git('rev-parse', 'main').trim());
  });

  it('is none after git init in the reftable format, and then another at each commit', () => {
    const shop = project({ '.git/HEAD': 'ref: refs/heads/.invalid\n' });
    const [fresh, first, second] = [1, 2, 3].map((update) => {
      shop.write({ '.git/reftable/tables.list': `0x000000000001-0x00000000000${update}-5b2e41c7.ref\n` });
      return headCommit(shop.root);
    });
    assert.deepEqual([fresh, typeof first, typeof second, first === second], [undefined, 'string', 'string', false]);
  });
});
