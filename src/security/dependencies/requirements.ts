// Reads pip's requirements files, with the files that they include. The format is described at
// https://pip.pypa.io/en/latest/reference/requirements-file-format/
import path from 'node:path';
import { folderOf } from '../../workspace/paths';
import {
  isPinned,
  NOT_FROM_REGISTRY,
  possiblyPrivateOrigins,
  truncate,
  UnreadableFileError,
  type DependencyEntry,
  type ManifestLine,
  type ParsedManifest,
  type PinnedDependency,
  type ReadFile,
} from './entry';
import { addsPrivateIndex, hasPrivateIndexNearby } from './python-indexes';
import { requirementEntry } from './python-requirement';

const INCLUDE = /^(?:-([rc])\s*|--(requirement|constraint)[\s=]+)(.+)/;
const EDITABLE = /^(?:-e\s*|--editable[\s=]+)(.+)/;
/** The options that say where and how to install, and name no package. */
const SETTING =
  /^-[if]|^--((extra-)?index-url|no-index|find-links|(no|only|prefer)-binary|require-hashes|pre|trusted-host|use-feature|(all-releases|only-final))\b/;

interface Include {
  file: string;
  isConstraint: boolean;
  from?: ManifestLine;
}

export function readRequirements(file: string, read: ReadFile): ParsedManifest {
  const required: DependencyEntry[] = [];
  const constraints: DependencyEntry[] = [];
  const includes = new Map<string, Include>([[`false ${file}`, { file, isConstraint: false }]]);
  let hasPrivateIndex = hasPrivateIndexNearby(file, read);
  // The loop also visits the includes that are added as it runs. A file that is included twice is visited once.
  for (const { file: current, isConstraint, from } of includes.values()) {
    let text: string;
    try {
      text = read(current, from && 'included');
    } catch (error) {
      if (!from || !(error instanceof UnreadableFileError)) throw error;
      required.push({ name: null, ...from, reason: `It includes ${truncate(current)}, which ${error.message}.` });
      continue;
    }
    for (const { content, line } of logicalLines(text)) {
      hasPrivateIndex ||= addsPrivateIndex(content);
      const found = readLine(content, { file: current, line });
      if (!found) continue;
      if ('isConstraint' in found) includes.set(`${found.isConstraint} ${found.file}`, found);
      else (isConstraint ? constraints : required).push(found);
    }
  }
  const entries = withPins(required, constraints);
  // A requirements file may list the indirect dependencies too, as the output of `pip freeze` does.
  return {
    ecosystem: 'PyPI',
    entries,
    origins: possiblyPrivateOrigins(entries, () => hasPrivateIndex),
    needsLock: false,
  };
}

function readLine(content: string, place: ManifestLine): DependencyEntry | Include | undefined {
  if (!content.startsWith('-')) return requirementEntry(content.split(/\s--[a-z]/, 1)[0]!, place);
  const [, short, long, given] = INCLUDE.exec(content) ?? [];
  if (given) {
    const target = given.replace(/^(["'])(.*)\1$/, '$2').replaceAll('\\', '/');
    if (target.includes('://')) return { name: null, ...place, reason: 'It includes a URL, which is not fetched.' };
    const file = path.isAbsolute(target) ? target : path.posix.join(folderOf(place.file), target);
    return { file, isConstraint: (short ?? long)!.startsWith('c'), from: place };
  }
  const editable = EDITABLE.exec(content)?.[1];
  if (editable) return { name: requirementEntry(`./${editable}`, place).name, ...place, reason: NOT_FROM_REGISTRY };
  return SETTING.test(content) ? undefined : { name: null, ...place, reason: 'This is not an option that is known.' };
}

/** Drops each unpinned requirement that another line or a constraint pins, and adds the constraints that apply. */
function withPins(required: DependencyEntry[], constraints: DependencyEntry[]): DependencyEntry[] {
  const pinned = new Set<string | null>(required.filter(isPinned).map(({ name }) => name));
  const unpinned = required.filter((entry) => !isPinned(entry) && entry.reason !== NOT_FROM_REGISTRY);
  const unpinnedNames = new Set(unpinned.map(({ name }) => name));
  const applied: PinnedDependency[] = constraints.filter(isPinned).filter(({ name }) => unpinnedNames.has(name));
  for (const { name } of applied) pinned.add(name);
  const settled = new Set(unpinned.filter(({ name }) => pinned.has(name)));
  return [...required.filter((entry) => !settled.has(entry)), ...applied];
}

/** Joins the lines that end in a backslash, and then drops comments, in the same order as pip. */
function* logicalLines(text: string): Generator<{ content: string; line: number }> {
  const lines = [...text.split('\n'), ''];
  let parts: string[] = [];
  for (const [index, physical] of lines.entries()) {
    const isComment = physical.trimStart().startsWith('#');
    const trimmed = physical.trimEnd();
    const continues = !isComment && trimmed.endsWith('\\');
    parts.push(isComment ? '' : trimmed.slice(0, continues ? -1 : undefined));
    if (continues) continue;
    const content = parts.join('').split(/\s#/, 1)[0]!.trim();
    if (content) yield { content, line: index + 2 - parts.length };
    parts = [];
  }
}
