// Tells which platform a file's code runs on, also for a script or a notebook that no grammar reads.
import { kernelOfScript } from '../workspace/notebooks/script';
import type { Language } from './language';
import { UNPARSED_NOTEBOOK } from './plain-text';
import type { Platform } from './platform';
import { languageOf, languageOfScript, LANGUAGES, type FileOrPath } from './registry';
import { isToolScript } from './text-formats';

const PLATFORMS = [...new Set(LANGUAGES.flatMap(({ platform }) => platform ?? []))];

/** Undefined for a file that cannot call any parsed language by name, such as a shell script. */
export function platformOf(file: FileOrPath, text?: string): Platform | undefined {
  if (typeof file === 'string' && isToolScript(file)) return undefined;
  const named = languageOf(file, text) ?? languageOfScript(text ?? '');
  const language = named === UNPARSED_NOTEBOOK ? languageOfKernel(text ?? '') : named;
  return language && (language.platform ?? PLATFORMS.find((each) => each.plainTextLanguages?.includes(language.id)));
}

/** A notebook that cannot be read is most likely in Python. */
function languageOfKernel(script: string): Language | undefined {
  const name = kernelOfScript(script) ?? 'python';
  return LANGUAGES.find(({ id, title }) => name === id || name === title.toLowerCase());
}
