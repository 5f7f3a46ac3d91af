// Finds the gaps that concern a whole file: it is not parsed, or unresolved text refers to it by its name.
import { posix } from 'node:path';
import { BARE_MODULE_NAMES } from '../../frameworks/string-rules';
import { platformOf } from '../../languages/platforms';
import { isHtml, isTemplate, languageOf } from '../../languages/registry';
import { hasEngineTags } from '../../languages/template-code';
import { isBuildSetting, isBundle, isData, textFormatOf } from '../../languages/text-formats';
import type { Graph } from '../graph';
import { isUnrenderedTemplate } from '../queries/templates';
import { gapAt, type Gap } from './gap';
import { mentionAt, type Mention, type MentionSearch } from './mentions';
import { endsAlike, modulePathsOf, partsOf, pathBefore } from './mentions/qualifiers';
import type { SearchedFile, SearchedWord } from './mentions/searched-file';

/** These extensions count as one, since text may name `cart.ts` by its build output, `cart.js`. */
const SCRIPT_EXTENSION = /^\.[cm]?[jt]sx?$/;
/** Matches the text before the name of a template that is rendered or included. */
const RENDERS = /\b(render\w*|view|include|extends|return)\W+$/i;
/** An import through an alias that could not be resolved, as in `@/lib/vat`. */
const ALIASED = /^[@~#$].*\/$/;

/** How many characters before a bare module name are searched for the start of the list that it is in. */
const LONGEST_LIST = 2000;

/** Returns a gap if the file is source code that is not parsed. For a deleted file, pass its old `text`. */
export function gapOfUnparsedCode(graph: Graph, file: string, text?: string): Gap | undefined {
  const [language, skipped] = [languageOf(graph.file(file) ?? file, text), graph.otherFile(file)?.skipped];
  const isContent = !language?.syntax && textFormatOf(file) === 'content';
  // HTML that the index lacks is a template like any other.
  if (
    isBundle(file) ||
    isBuildSetting(file) ||
    isTemplate(graph.file(file) ?? file) ||
    language?.id === 'html' ||
    isContent
  )
    return undefined;
  if (skipped) return { kind: 'skipped_file', message: `It was skipped, so it was not checked: ${skipped}.`, file };
  if (language?.syntax && !graph.otherFile(file)) return undefined;
  if (language?.syntax) return { kind: 'skipped_file', message: 'The config leaves it out of the index.', file };
  if (!language && textFormatOf(file, text ?? graph.textOf(file)) !== 'code') return undefined;
  const what = language?.title ?? 'A script of this name';
  return { kind: 'unsupported_language', message: `${what} is not parsed, so nothing in it was checked.`, file };
}

/** Like `gapOfUnparsedCode`, but also for templates and config files. Documents, styles, images and data are no gap. */
export function gapOfUnparsedFile(graph: Graph, file: string): Gap | undefined {
  const code = gapOfUnparsedCode(graph, file);
  const isUnrendered = isUnrenderedTemplate(graph, file) || isUnlinkedHtml(graph, file);
  const isCode = graph.languageOf(file) !== undefined && !isBuildSetting(file) && !isUnrendered;
  if (code || isCode || isData(file) || textFormatOf(file) === 'content') return code;
  const message = graph.file(file)
    ? 'No code is known to render this template, so its users and names are not resolved.'
    : 'Templates and config files are not in the graph.';
  return { kind: 'not_checked', message, file };
}

/** Whether a file is HTML that nothing in the graph uses, and that may be a template: a fragment, or a page with tags. */
function isUnlinkedHtml(graph: Graph, file: string): boolean {
  if (!isHtml(graph.file(file))) return false;
  if (graph.links(file, 'incoming').some(({ type }) => type === 'renders' || type === 'imports')) return false;
  const text = graph.textOf(file) ?? '';
  return !/<(!doctype|html)\b/i.test(text) || hasEngineTags(file, text);
}

/** The words to search for when looking for mentions of a file. */
export function namesOfFile(file: string): string[] {
  return modulePathsOf(file).flatMap((module) => module.at(-1) ?? []);
}

/**
 * Reports the text that names a file, which may be a deleted one. `search` must have been created with `namesOfFile`.
 */
export function gapsOfNamedFile(graph: Graph, file: string, search: MentionSearch): Gap[] {
  return gapAt('mention', mentionsOfFile(graph, file, search), (locations) => `${file} is named in ${locations}.`);
}

function mentionsOfFile(graph: Graph, file: string, search: MentionSearch): Mention[] {
  // Where a file renders the template, or a template loads the module, the name is an edge already.
  const links = graph
    .links(file, 'incoming')
    .filter(
      ({ type, sourceFile }) =>
        type === 'renders' || (type === 'imports' && (isTemplate(sourceFile) || isHtml(graph.file(sourceFile)))),
    );
  const resolved = new Set([file, ...links.map(({ sourceFile }) => sourceFile)]);
  return [...new Set(namesOfFile(file))].flatMap((name) =>
    search
      .filesWith(name)
      .filter(({ path }) => !resolved.has(path) && !isBundle(path))
      .flatMap((text) =>
        text.wordsNamed(name).flatMap((word) => (namesFile(graph, text, word, file) ? mentionAt(text, word) : [])),
      ),
  );
}

/** Whether the word stands where a framework takes a module's name alone, with no path (`BARE_MODULE_NAMES`). */
function isBareNameOf(file: string, { text }: SearchedFile, { offset }: SearchedWord): boolean {
  const before = text.slice(Math.max(0, offset - LONGEST_LIST), offset);
  return BARE_MODULE_NAMES.some((rule) => rule.file.test(file) && rule.before.test(before));
}

/** Whether a word in `text`, together with the path before it and the extension after it, may mean `file`. */
function namesFile(graph: Graph, text: SearchedFile, word: SearchedWord, file: string): boolean {
  if (isBareNameOf(file, text, word)) return true;
  const before = pathBefore(text.text, word.offset);
  const written = [...partsOf(before), word.text];
  const [extension, writtenExtension = ''] = [posix.extname(file), /^\.\w+(?![\w.])/.exec(word.after)?.[0]];
  if (writtenExtension === extension || [extension, writtenExtension].every((each) => SCRIPT_EXTENSION.test(each))) {
    const isAlike = (path: string): boolean => endsAlike(written, modulePathsOf(path)[0]!);
    // If the written path fits another file too, it counts only if it leads exactly here from the mentioning file.
    const namesakes = graph
      .project()
      .filesNamed(posix.basename(file))
      .filter((each) => each !== file && isAlike(each));
    return (
      isAlike(file) &&
      (namesakes.length === 0 || posix.join(posix.dirname(text.path), before + posix.basename(file)) === file)
    );
  }
  // A controller and another template name a template without its extension, as in `render("cart/list")`.
  if (textFormatOf(file) === 'template' && /^(\s*::|["'`])/.test(word.after) && !before.startsWith('/'))
    return endsAlike(written, modulePathsOf(file)[0]!) && (written.length > 1 || RENDERS.test(word.before));
  if (ALIASED.test(before) && /^["'`]/.test(word.after) && text.platform === platformOf(file))
    return modulePathsOf(file).some((module) => endsAlike(written, module));
  // A module is also named by its dotted path, as in `include("shop.urls")`.
  const isDotted = /\w\.$/.test(before) && !before.includes('/') && text.format !== 'template';
  return (
    isDotted &&
    languageOf(file) !== undefined &&
    !isTemplate(file) &&
    modulePathsOf(file).some((module) => module.length > 1 && endsAlike(written, module))
  );
}
