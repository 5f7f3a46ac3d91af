// Tells which platform a file's code runs on, also for a script or a notebook that no grammar reads.
import { posix } from 'node:path';
import type { Platform } from './platform';
import { languageOf, languageOfScript, LANGUAGES, type FileOrPath } from './registry';
import { isToolScript } from './text-formats';

const PLATFORMS = [...new Set(LANGUAGES.flatMap(({ platform }) => platform ?? []))];

/** Undefined for a file that cannot call any parsed language by name, such as a shell script. */
export function platformOf(file: FileOrPath, text = ''): Platform | undefined {
  const language = languageOf(file, text) ?? languageOfScript(text);
  if (typeof file === 'string' && isToolScript(file)) return undefined;
  if (language) return language.platform ?? PLATFORMS.find((each) => each.plainTextLanguages?.includes(language.id));
  return PLATFORMS.find(({ scripts }) => typeof file === 'string' && scripts?.test(posix.extname(file).toLowerCase()));
}
