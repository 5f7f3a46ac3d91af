// Where a folder lies that a setting names.
import os from 'node:os';
import path from 'node:path';

/** Absolute, and not yet through the path guard. `given` may have either kind of slash, and begin with `~`. */
export function namedFolder(root: string, given: string): string {
  return path.resolve(
    root,
    given.replaceAll('\\', '/').replace(/^~(?=\/|$)/, () => os.homedir()),
  );
}
