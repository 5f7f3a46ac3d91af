// Runs last, and holds the other tests to the manifest.
import assert from 'node:assert/strict';
import { commandsRun, extension } from './driver';

describe('the suite', () => {
  it('has run every command that the extension contributes', () => {
    const contributed = extension.packageJSON.contributes.commands.map((each) => each.command);
    assert.deepEqual(
      contributed.filter((id) => !commandsRun.has(id)),
      [],
    );
  });
});
