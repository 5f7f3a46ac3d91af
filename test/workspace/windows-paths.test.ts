import assert from 'node:assert/strict';
import path from 'node:path';
import { withSlashes } from '../../src/workspace/globs';
import { relativeInside } from '../../src/workspace/paths';
import { isOnForeignVolume, windowsNameProblem } from '../../src/workspace/windows-paths';

const LOCAL = String.raw`C:\Work\shop`;
const SHARED = String.raw`\\files\team\shop`;

describe('Windows paths', () => {
  it('are compared by drive or share, in any letter case and with either slash', () => {
    const inside = (root: string, given: string) => relativeInside(root, path.win32.resolve(root, given), path.win32);
    const cases = [
      [LOCAL, String.raw`c:\work\SHOP\src\a.ts`, 'src/a.ts'],
      [LOCAL, 'C:/Work/shop', ''],
      [LOCAL, String.raw`src\lib/a.ts`, 'src/lib/a.ts'],
      [LOCAL, String.raw`\Work\shop\a.ts`, 'a.ts'],
      [LOCAL, String.raw`src\..\..\a.ts`, undefined],
      [LOCAL, String.raw`D:\Work\shop\a.ts`, undefined],
      [LOCAL, String.raw`C:\Work\shop2\a.ts`, undefined],
      [LOCAL, String.raw`\\files\Work\shop\a.ts`, undefined],
      [SHARED, '//FILES/team/shop/a.ts', 'a.ts'],
      [SHARED, String.raw`\\files\other\shop\a.ts`, undefined],
      [SHARED, String.raw`\\other\team\shop\a.ts`, undefined],
    ];
    assert.deepEqual(
      cases.map(([root, given]) => [root, given, inside(root, given)]),
      cases,
    );
  });

  it("are foreign on a device, and on any share but the workspace's own", () => {
    const cases = [
      [LOCAL, String.raw`\\files\team\a.ts`, true],
      [LOCAL, '//files/team/a.ts', true],
      [LOCAL, String.raw`\\?\UNC\files\team\a.ts`, true],
      [LOCAL, String.raw`\\.\pipe\a`, true],
      [LOCAL, String.raw`\\?\GLOBALROOT\Device\Mup\files\team`, true],
      [LOCAL, String.raw`\\?\c:\Work\shop\a.ts`, false],
      [SHARED, String.raw`\\FILES\Team`, false],
      [SHARED, String.raw`\\?\unc\files\team\shop\a.ts`, false],
      [SHARED, String.raw`\\files\team2\shop\a.ts`, true],
      // A drive may be mapped to the share.
      [SHARED, String.raw`Z:\shop\a.ts`, false],
    ] as const;
    assert.deepEqual(
      cases.map(([root, given]) => [root, given, isOnForeignVolume(root, given)]),
      cases,
    );
  });

  it('part the folders of a glob with a backslash, which elsewhere is an escape', () => {
    const glob = String.raw`src\**/\[id\]\*.ts`;
    assert.deepEqual([withSlashes(glob, 'win32'), withSlashes(glob, 'linux')], [String.raw`src/**/\[id\]/*.ts`, glob]);
  });

  it('name no plain file with a stream, a last dot or space, or a device', () => {
    const odd = ['a.ts:hidden', '.git::$INDEX_ALLOCATION/config', '.git./config', 'src /a.ts', 'src/Nul', 'COM1/a.ts'];
    assert.deepEqual(odd.map(windowsNameProblem), [
      'a colon names a hidden stream of a file',
      'a colon names a hidden stream of a file',
      'a name cannot end in a dot or a space',
      'a name cannot end in a dot or a space',
      'Nul is the name of a device',
      'COM1 is the name of a device',
    ]);
    const plain = ['', '.github/a b.ts', 'console/null.ts', 'com10', 'src/aux.c', 'src/**/*.{ts,js}', 'A~1.TS'];
    assert.deepEqual(plain.filter(windowsNameProblem), []);
  });
});
