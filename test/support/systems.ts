// Registers a test only on the systems where it can run. A skipped one would fail the suite.

/** For symbolic links, file modes, signals and `sh`. */
export const posix = where(process.platform !== 'win32');
/** For a watch on each folder, and names that are not UTF-8. */
export const linux = where(process.platform === 'linux');
export const windows = where(process.platform === 'win32');

function where(isHere: boolean) {
  return {
    describe: (title: string, body: () => void) => void (isHere && describe(title, body)),
    it: (title: string, body: (this: Mocha.Context) => unknown) => void (isHere && it(title, body)),
  };
}
