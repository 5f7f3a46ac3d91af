// Measures how much of the production code each family of findings could analyse, and reports the rest as gaps.
import { groupBy } from '../base/collections';
import type { FamilyName } from '../base/finding-terms';
import type { Config } from '../config/config-schema';
import { gapAt, type Gap } from '../graph/gaps/gap';
import type { Graph } from '../graph/graph';
import { isTemplate, languageOf } from '../languages/registry';
import { isBundle, isToolScript } from '../languages/text-formats';
import { entryAt } from '../workspace/files';
import { globMatcher } from '../workspace/globs';
import { isWithin } from '../workspace/paths';
import { sourceKindOf, type SourceKind } from '../workspace/source-kind';
import { FAMILIES } from './families';

/** Used to estimate the length of a file that was not read. */
const BYTES_PER_LINE = 40;

export interface SourceFile {
  path: string;
  /** The id of its language. It is empty for a skipped file whose path does not tell it. */
  language: string;
  sourceKind: SourceKind;
  lines: number;
  syntaxErrors: number;
  /** Why the file is not in the index. If this is set, `lines` is an estimate. */
  skipped?: string;
  /** No findings are wanted in the file: it matches `findings.ignore_patterns`, or is vendored. */
  isLeftOut?: boolean;
}

export interface FamilyCoverage {
  analysedLines: number;
  lines: number;
}

export function skippedFiles(graph: Graph, root: string, { ignore_patterns }: Config['findings']): SourceFile[] {
  const isLeftOut = globMatcher(ignore_patterns);
  return graph.otherFiles().flatMap(({ path, skipped }) => {
    if (skipped === undefined) return [];
    const lines = Math.ceil((entryAt(`${root}/${path}`)?.size ?? 0) / BYTES_PER_LINE);
    const language = languageOf(path)?.id ?? '';
    return {
      path,
      language,
      sourceKind: sourceKindOf(path, ''),
      lines,
      syntaxErrors: 0,
      skipped,
      isLeftOut: isLeftOut(path),
    };
  });
}

export function coverageOf(files: readonly SourceFile[], family: FamilyName, folder: string): FamilyCoverage {
  const code = productionCode(files, folder);
  const sum = (some: readonly SourceFile[]): number => some.reduce((total, { lines }) => total + lines, 0);
  return { analysedLines: sum(code.filter((file) => isAnalysedBy(file, family))), lines: sum(code) };
}

/** The titles of the languages whose production code a family has analysed. */
export function languagesAnalysedBy(files: readonly SourceFile[], family: FamilyName, folder: string): string[] {
  const analysed = productionCode(files, folder).filter((file) => isAnalysedBy(file, family));
  return [...new Set(analysed.map((file) => languageOf(file)!.title))].sort();
}

/** The files in which a finding of one of these families could have gone unseen. */
export function gapsInFindings(files: readonly SourceFile[], families: readonly FamilyName[], folder: string): Gap[] {
  if (families.length === 0) return [];
  const code = productionCode(files, folder);
  const placesOf = (some: readonly SourceFile[]): { file: string }[] => some.map(({ path }) => ({ file: path }));
  const skipped = code.filter((file) => file.skipped);
  const misparsed = code.filter(({ syntaxErrors }) => syntaxErrors > 0);
  const byLanguage = groupBy(
    code.filter((file) => !file.skipped),
    (file) => languageOf(file)!.title,
  );
  return [
    ...[...byLanguage].flatMap(([title, inLanguage]) => {
      const missed = families.filter((family) => !isAnalysedBy(inLanguage[0]!, family));
      if (!languageOf(inLanguage[0])!.syntax)
        return gapAt(
          'unsupported_language',
          placesOf(inLanguage),
          (named) => `${title} is not parsed, so it gets no findings: ${named}.`,
        );
      const places = placesOf(missed.length > 0 ? inLanguage : []);
      return gapAt('not_checked', places, () => `${title} is not checked for ${missed.join(' or ')} findings.`);
    }),
    ...gapAt('skipped_file', placesOf(skipped), (named) => `Skipped source files get no findings: ${named}.`),
    ...gapAt('syntax_error', placesOf(misparsed), (named) => `Some code could not be parsed in ${named}.`),
  ];
}

/** Templates are not a program's code. Nor are the scripts that build, deploy or migrate it, unless they are all. */
function productionCode(files: readonly SourceFile[], folder: string): SourceFile[] {
  const all = files
    .filter((file) => !isTemplate(file.path) && (!languageOf(file)?.isProse || file.syntaxErrors > 0))
    .filter(
      ({ path, sourceKind, skipped, isLeftOut }) =>
        sourceKind === 'production' &&
        !isLeftOut &&
        isWithin(folder, path) &&
        !isBundle(path) &&
        skipped !== 'minified',
    );
  const code = all.filter(({ path, language }) => !isToolScript(path, language));
  return code.length > 0 ? code : all;
}

function isAnalysedBy(file: SourceFile, family: FamilyName): boolean {
  const language = languageOf(file);
  return !file.skipped && language?.syntax !== undefined && (FAMILIES[family].reads?.(language) ?? true);
}
