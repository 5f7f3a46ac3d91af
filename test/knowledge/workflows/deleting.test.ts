import assert from 'node:assert/strict';
import { useProjects } from '../../support/project';
import { openWorkflows, SHOP } from '../../support/workflows';

const LIST = '.plumbline/memory/.generated';

describe('a generated record that was deleted', () => {
  const newProject = useProjects();

  it('does not come back, whether a tool deleted it or its file was removed, until its line is', async () => {
    const { run, call, titled, titles, project, store } = await openWorkflows(newProject(SHOP));
    await run();
    const [tax, cart] = [(await titled('src/tax.py')).id, (await titled('src/cart.py')).id];
    await call('update_memory', { id: tax, delete: true });
    project.remove(`.plumbline/memory/${cart}.md`);
    assert.equal((await run()).records.kept, 2);
    assert.deepEqual(await titles(), ['project']);

    const list = store()['.generated'];
    project.write({ [LIST]: list.replace(`component-${tax.slice(-8)} deleted\n`, '').replaceAll('\n', '\r\n') });
    await run();
    assert.deepEqual(await titles(), ['project', 'src/tax.py']);
  });

  it('comes back only once the list is removed too, or if a run removed it and it is true again', async () => {
    const { run, titles, project, ids, change } = await openWorkflows(newProject(SHOP));
    await run();
    const all = await titles();
    for (const id of ids()) project.remove(`.plumbline/memory/${id}.md`);
    await run();
    assert.deepEqual(await titles(), []);
    project.remove(LIST);
    await run();
    await change({ 'src/cart.py': null });
    await run();
    assert.ok(!(await titles()).includes('src/cart.py'));
    await change(SHOP);
    await run();
    assert.deepEqual(await titles(), all);
  });
});
