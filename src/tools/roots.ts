// Places the `root` of a call: in the served folder, in a sub-folder of it, or in a checkout of its own.
import path from 'node:path';
import { isCheckout } from '../workspace/checkout';
import { PlumblineError } from '../workspace/errors';
import { placeInside, realFolder, relativeInside } from '../workspace/paths';

/** The workspace that `root` lies in: the innermost of `served`, or a checkout nested in that. */
export function workspaceOf(served: readonly string[], root: string): string {
  if (!path.isAbsolute(root)) {
    throw new PlumblineError(
      'INVALID_INPUT',
      `root must be an absolute path, and ${root || 'an empty string'} is not.`,
      { suggestions: [...served] },
    );
  }
  const outer = servedFolderOf(served, root);
  if (!outer) {
    throw new PlumblineError(
      'PATH_OUTSIDE_WORKSPACE',
      `${root} is not served. Give ${served.join(' or ')}, or a folder inside.`,
      {
        suggestions: [...served],
      },
    );
  }
  let folder = realFolder(root);
  while (relativeInside(outer, folder) && !isCheckout(folder)) folder = path.dirname(folder);
  return folder;
}

/** The innermost of `served` that holds an absolute path. */
export function servedFolderOf(served: readonly string[], absolute: string): string | undefined {
  return served.filter((folder) => placeInside(folder, absolute) !== undefined).sort((a, b) => b.length - a.length)[0];
}
