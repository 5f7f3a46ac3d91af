import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { engineAddress, socketPath } from '../../src/server/address';
import { runCli } from '../support/product';
import { SHOP, useProjects } from '../support/project';
import { posix } from '../support/systems';

describe("the engine's address", () => {
  const project = useProjects();

  it('is the same through a link to the cache or the config, and differs for others', () => {
    const shop = project({ '../own/a.json': '{}' });
    const door = path.join(shop.scratch, 'door');
    fs.symlinkSync(shop.scratch, door, 'junction');
    shop.onCleanUp(() => fs.unlinkSync(door));
    const addressWith = (folder: string, cache: string, config: string) => {
      process.env.PLUMBLINE_CACHE_DIR = path.join(folder, cache);
      return engineAddress(shop.root, path.join(folder, config)).address;
    };
    const usual = addressWith(shop.scratch, 'cache', 'own/a.json');
    const others = [
      addressWith(door, 'cache', 'own/a.json'),
      addressWith(door, 'other', 'own/a.json'),
      addressWith(door, 'cache', 'own/b.json'),
    ];
    assert.deepEqual(
      others.map((address) => address === usual),
      [true, false, false],
    );
  });

  it("is a pipe on Windows, and elsewhere a path within the system's limit in bytes", () => {
    assert.equal(socketPath(`C:\\${'x'.repeat(200)}`, 'ab', 'win32'), String.raw`\\.\pipe\plumbline-ab`);
    for (const [platform, limit] of [
      ['linux', 107],
      ['darwin', 103],
    ] as const) {
      const folder = '/'.padEnd(limit - '/ab.sock'.length, 'x');
      assert.equal(socketPath(folder, 'ab', platform), `${folder}/ab.sock`);
      assert.throws(() => socketPath(folder.replace('x', 'é'), 'ab', platform), /too long for a socket.*TMPDIR/);
    }
  });

  posix.it('has an engine started at it although TMPDIR is gone', () => {
    const shop = project(SHOP);
    const { status, stderr } = runCli(shop, ['call', 'help'], shop.root, { TMPDIR: shop.path('gone') });
    assert.deepEqual([status, stderr], [0, '']);
  });
});
