// Tells the language of a file on disk. It reads the start of the few files whose path does not settle that.
import type { Language } from '../languages/language';
import { languageOf, probeSizeOf } from '../languages/registry';
import { readWorkspaceStart } from '../workspace/files';

/** Undefined for a file that is not source code. */
export function languageOfFile(root: string, file: string): Language | undefined {
  const size = probeSizeOf(file);
  return languageOf(file, size > 0 ? readWorkspaceStart(root, file, size) : undefined);
}
