// scan_dependencies: looks the workspace's pinned packages up in the advisory service.
import path from 'node:path';
import * as z from 'zod';
import { PlumblineError } from '../../base/errors';
import { nearestNames } from '../../base/nearest-names';
import { pacer } from '../../base/pace';
import { withGraphSnapshot } from '../../index/graph-snapshot';
import type { AuditedWorkspace } from '../../security/dependencies/audit';
import { ecosystemsWithPrivateRegistry } from '../../security/dependencies/user-registries';
import { entryAt } from '../../workspace/files';
import { defineTool } from '../tool';

export const scanDependencies = defineTool({
  name: 'scan_dependencies',
  title: 'Scan dependencies',
  description:
    "Known vulnerabilities in locked packages, with the files and routes that use them. Sends public packages' names and versions to the outside OSV service. `unchecked` ones may be vulnerable too.",
  set: 'default',
  waits: 'verdict',
  usesNetwork: true,
  paged: true,
  asides: ['files'],
  details: { imported_by: 5, imported_by_tests: 2, routes: 5, possible_routes: 2, through: 2, other_files: 2 },
  input: {
    path: z.string().optional().describe('A manifest, lock file or folder. Default: all.'),
    include_private: z
      .boolean()
      .optional()
      .describe('Also send packages that may be private to OSV. Set only if the user asks.'),
  },
  freshness: () => ({ everything: true }),
  async run({ path: given, include_private }, { engine, session, folder, signal }) {
    const { root, graph } = engine;
    const guard = engine.guard();
    const target = given === undefined ? folder : guard.follow(given);
    const files = [...graph.files(), ...graph.otherFiles()].map((each) => each.path);
    const entry = entryAt(path.join(root, target));
    if (!entry) {
      throw new PlumblineError('FILE_NOT_FOUND', `${target} does not exist. Paths are relative to ${root}.`, {
        suggestions: nearestNames(target, files),
      });
    }
    const subject = entry.isDirectory() ? { folder: target } : { file: target };
    const privateEcosystems = ecosystemsWithPrivateRegistry();
    const workspace: AuditedWorkspace = {
      guard,
      files,
      includesPrivate: include_private,
      privateEcosystems,
      pace: pacer(signal),
      withGraph: (task) => withGraphSnapshot(engine, signal, task),
    };
    return loadAudit().audit(workspace, subject, session.osv, signal);
  },
});

/** The audit is loaded on demand, because its parsers and tables would slow down the start of every command. */
function loadAudit(): typeof import('../../security/dependencies/audit') {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- The tests' loader does not follow `import()`.
  return require('../../security/dependencies/audit') as typeof import('../../security/dependencies/audit');
}
