// Lists every language, and tells a file's language by its extension, its folder or its content.
import { posix } from 'node:path';
import { isCredentialFile } from '../credentials/file-names';
import { CPP_LANGUAGES } from './cpp/language';
import { CSHARP } from './csharp/language';
import { GO } from './go/language';
import { JAVA } from './java/language';
import { JAVASCRIPT_LANGUAGES } from './javascript/language';
import type { Language } from './language';
import { PLAIN_TEXT_LANGUAGES, UNPARSED_NOTEBOOK } from './plain-text';
import { NOTEBOOK, PYTHON } from './python/language';
import { RUST } from './rust/language';
import type { Project } from './semantics';
import { hasScriptName, programsInShebang } from './shebang';
import { liesAmongTemplates, TEMPLATE } from './templates/language';

const PARSED_LANGUAGES: readonly Language[] = [
  ...JAVASCRIPT_LANGUAGES,
  PYTHON,
  NOTEBOOK,
  JAVA,
  GO,
  RUST,
  CSHARP,
  ...CPP_LANGUAGES,
];

/** A language that gets a grammar takes the place of its plain-text entry. */
export const LANGUAGES: readonly Language[] = [
  ...PARSED_LANGUAGES,
  TEMPLATE,
  UNPARSED_NOTEBOOK,
  ...PLAIN_TEXT_LANGUAGES.filter(({ id }) => PARSED_LANGUAGES.every((parsed) => parsed.id !== id)),
];

/**
 * A path, or something of the index that has the id of its language: a file's record, its facts, its code or a symbol.
 * Pass the latter where there is one, since a path does not tell the language of a script.
 */
export type FileOrPath = string | { language: string } | undefined;

/** Undefined for a file that is not source code. Given a path, it needs the `text` if `probeSizeOf` is not 0. */
export function languageOf(file: FileOrPath, text?: string): Language | undefined {
  if (typeof file !== 'string') return file && byId.get(file.language);
  return (
    (text === undefined ? undefined : languageByContent(file, text)) ??
    byExtension.get(posix.extname(file).toLowerCase()) ??
    (liesAmongTemplates(file) ? TEMPLATE : undefined)
  );
}

/** How many bytes from the start of a file can change what its path says of its language. For most files it is 0. */
export function probeSizeOf(path: string): number {
  return Math.max(mayBeScript(path) ? SCRIPT_PROBE_BYTES : 0, ...claimantsOf(path).map(({ claims }) => claims!.bytes));
}

/** Loads what the languages' module look-ups need for a workspace with these files. */
export async function prepareLookUps(files: Pick<Project, 'filesNamed' | 'hasFolder'>): Promise<void> {
  for (const semantics of new Set(PARSED_LANGUAGES.map((each) => each.semantics))) await semantics?.prepare?.(files);
}

/** The language of the interpreter that a text's shebang names, whatever the file is called. */
export function languageOfScript(text: string): Language | undefined {
  return programsInShebang(text).flatMap((program) => byInterpreter.get(program) ?? [])[0];
}

export function isTemplate(file: FileOrPath): boolean {
  return languageOf(file) === TEMPLATE;
}

/** Whether a file is HTML that is parsed. It may be a template as well, so its text is also searched for mentions. */
export function isHtml(file: FileOrPath): boolean {
  return languageOf(file)?.id === 'html';
}

function languageByContent(path: string, text: string): Language | undefined {
  // An installer or a zipped application has a shebang too, with an archive after it.
  if (mayBeScript(path) && !text.slice(0, SCRIPT_PROBE_BYTES).includes('\0')) return languageOfScript(text);
  return claimantsOf(path).find(({ claims }) => claims!.matches(text, path));
}

/** A file that is named for its credentials is never opened to see what it is. */
function mayBeScript(path: string): boolean {
  return hasScriptName(path) && !isCredentialFile(path);
}

function claimantsOf(path: string): Language[] {
  return LANGUAGES_WITH_CLAIMS.filter(({ claims }) => claims!.paths.test(path) && !isCredentialFile(path));
}

/** Enough to see both the shebang and whether the file is binary. */
const SCRIPT_PROBE_BYTES = 8000;

const LANGUAGES_WITH_CLAIMS = LANGUAGES.filter(({ claims }) => claims);
const byId = new Map(LANGUAGES.map((language) => [language.id, language]));
/** An extension that a language's own claim covers does not settle the matter. */
const byExtension = new Map(
  LANGUAGES.flatMap((language) =>
    language.extensions.filter((each) => !language.claims?.paths.test(each)).map((each) => [each, language]),
  ),
);
const byInterpreter = new Map(
  LANGUAGES.flatMap((language) => (language.interpreters ?? []).map((each) => [each, language])),
);
