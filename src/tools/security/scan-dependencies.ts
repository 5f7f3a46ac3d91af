// scan_dependencies: looks the workspace's pinned packages up in the advisory service.
import path from 'node:path';
import * as z from 'zod';
import { PlumblineError } from '../../workspace/errors';
import { entryAt } from '../../workspace/files';
import { nearestNames } from '../../workspace/names';
import { isWithin, workspacePath } from '../../workspace/paths';
import { defineTool } from '../tool';

export const scanDependencies = defineTool({
  name: 'scan_dependencies',
  title: 'Scan dependencies',
  description:
    'Known vulnerabilities in pinned PyPI, npm and Maven packages, worst first. Package names and versions leave the machine, for the OSV service. Entries in unchecked may be vulnerable too.',
  set: 'default',
  waits: 'verdict',
  usesNetwork: true,
  paged: true,
  asides: ['files'],
  input: { path: z.string().optional().describe('A manifest, lock file or folder. Default: all.') },
  freshness: () => ({ everything: true }),
  async run({ path: given }, { engine: { root, graph }, session, folder, signal }) {
    const target = given === undefined ? folder : workspacePath(root, given);
    const files = [...graph.files(), ...graph.otherFiles()].map((each) => each.path);
    const entry = entryAt(path.join(root, target));
    if (!entry) {
      throw new PlumblineError('FILE_NOT_FOUND', `${target} does not exist. Paths are relative to ${root}.`, {
        suggestions: nearestNames(target, files),
      });
    }
    const subject = entry.isDirectory() ? { among: files.filter((file) => isWithin(target, file)) } : { file: target };
    return loadAudit().audit(root, subject, session.osv, signal);
  },
});

/** Its parsers and tables would slow down the start of every command. */
function loadAudit(): typeof import('../../security/dependencies/audit') {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- The tests' loader does not follow `import()`.
  return require('../../security/dependencies/audit') as typeof import('../../security/dependencies/audit');
}
