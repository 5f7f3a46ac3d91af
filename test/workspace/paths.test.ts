import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { workspacePath } from '../../src/workspace/paths';
import { useProjects } from '../support/project';
import { posix, windows } from '../support/systems';

describe('the path guard', () => {
  const project = useProjects();

  posix.it('gives every spelling of a path inside the workspace in one form', () => {
    const shop = project({ 'src/a.ts': '', '..odd/b.ts': '' });
    fs.symlinkSync('src', shop.path('alias'));
    fs.symlinkSync(shop.root, shop.path('../door'));
    const spellings = [
      'src/a.ts',
      './src//a.ts',
      'lib/../src/a.ts',
      shop.path('src/a.ts'),
      'alias/a.ts',
      shop.path('../door/src/a.ts'),
    ];
    assert.deepEqual(
      spellings.map((given) => workspacePath(shop.root, given)),
      spellings.map(() => 'src/a.ts'),
    );
    assert.deepEqual(
      ['.', '..odd/b.ts', 'alias/new/c.ts'].map((given) => workspacePath(shop.root, given)),
      ['', '..odd/b.ts', 'src/new/c.ts'],
    );
  });

  posix.it('refuses what leads outside, whether or not it exists', () => {
    const shop = project({ '../outside.ts': '', '../project-twin/a.ts': '' });
    fs.symlinkSync('../outside.ts', shop.path('file-link.ts'));
    fs.symlinkSync('..', shop.path('folder-link'));
    fs.symlinkSync('../not-yet.ts', shop.path('dangling.ts'));
    for (const given of [
      '..',
      '../outside.ts',
      shop.path('../project-twin/a.ts'),
      'file-link.ts',
      'folder-link/new/x.ts',
      'dangling.ts',
    ]) {
      assert.throws(() => workspacePath(shop.root, given), { code: 'PATH_OUTSIDE_WORKSPACE' }, given);
    }
  });

  posix.it('refuses a ring of links, a NUL and an endless path', () => {
    const shop = project();
    fs.symlinkSync('b', shop.path('a'));
    fs.symlinkSync('a', shop.path('b'));
    assert.throws(() => workspacePath(shop.root, 'a'), { code: 'FILE_NOT_FOUND' });
    assert.throws(() => workspacePath(shop.root, 'a\0.ts'), { code: 'INVALID_INPUT' });
    assert.throws(() => workspacePath(shop.root, 'x/'.repeat(5000)), { code: 'INVALID_INPUT' });
  });

  windows.it('gives the spellings of Windows in one form, and refuses what is no file of the workspace', () => {
    const shop = project({ 'src/Cart.ts': '', '../outside/a.ts': '' });
    const absolute = shop.path('src/Cart.ts');
    const spellings = [
      String.raw`.\src\Cart.ts`,
      'SRC/cart.TS',
      absolute.toLowerCase(),
      path.toNamespacedPath(absolute),
    ];
    assert.deepEqual(
      spellings.map((given) => workspacePath(shop.root, given)),
      spellings.map(() => 'src/Cart.ts'),
    );
    for (const given of [String.raw`..\outside\a.ts`, String.raw`src\..\..\new.ts`])
      assert.throws(() => workspacePath(shop.root, given), { code: 'PATH_OUTSIDE_WORKSPACE' }, given);
    for (const given of ['src/Cart.ts:hidden', 'new./a.ts', 'a\0.ts'])
      assert.throws(() => workspacePath(shop.root, given), { code: 'INVALID_INPUT' }, given);
  });
});
