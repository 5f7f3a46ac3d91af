import assert from 'node:assert/strict';
import { runCli } from '../support/product';
import { useProjects } from '../support/project';

describe('plumbline explore', () => {
  const project = useProjects();

  it('prints numbered source under a heading for each symbol, and then the flow', () => {
    const shop = project({
      'a.py': 'def top():\n    return bottom()\n\ndef bottom():\n    return 1\n\ndef aside(): pass\n',
    });
    const expected = [
      'a.py:1  top',
      '     1  def top():',
      '     2      return bottom()',
      '',
      'a.py:4  bottom',
      '     4  def bottom():',
      '     5      return 1',
      '',
      'Flow',
      '  top calls bottom  a.py:2',
      '',
    ];
    assert.deepEqual(runCli(shop, ['explore', 'bottom']).stdout.split('\n'), expected);
    assert.deepEqual(runCli(shop, ['explore', '--from', 'top', '--to', 'bottom']).stdout.split('\n'), expected);
    assert.equal(runCli(shop, ['explore', '--from', 'top']).status, 2);
  });
});
