import assert from 'node:assert/strict';
import { IgnoreRules } from '../../src/workspace/ignore-rules';
import { watchWorkspace } from '../../src/workspace/watcher';
import { eventually, useProjects } from '../support/project';

describe('the watcher', () => {
  const project = useProjects();

  it('reports nothing from inside an ignored folder, even where the system does', async () => {
    const shop = project({ 'build/deep/a.ts': '', 'src/a.ts': '' });
    // The folder is ignored only once it is watched, as all are by a watch on the whole tree.
    let rules = new IgnoreRules(shop.root);
    const heard = new Set<string>();
    shop.onCleanUp(
      watchWorkspace(shop.root, {
        ignores: (file, isFolder) => rules.ignores(file, isFolder),
        onChange: (file) => heard.add(file),
        onReady: () => heard.add('ready'),
        onOverflow: assert.fail,
        onFailure: assert.fail,
      }),
    );
    await eventually(() => heard.has('ready'));
    rules = new IgnoreRules(shop.root, ['build']);
    shop.write({ 'build/deep/b.ts': '', 'src/b.ts': '' });
    await eventually(() => heard.has('src/b.ts'));
    assert.deepEqual(
      [...heard].filter((file) => file.startsWith('build/')),
      [],
    );
  });
});
