// Reads the script of a Jupyter notebook (`workspace/notebooks/script.ts`) as one Python module. Each cell is a region,
// so a cell that was left unfinished does not hide the others.
import { Expression, Flag, UNKNOWN, named } from '../../syntax/expressions';
import type { Word } from '../../syntax/facts-builder';
import type { Grammar } from '../../syntax/parser';
import { cellsOfScript, withHardBreaks } from '../../workspace/notebooks/script';
import type { PreparedRegions } from '../language';
import { extractMentions } from '../plain-text';
import { extractModule } from './extract';
import { openModule } from './imports';
import { asPython } from './ipython';
import type { PyWalk } from './state';

/** What a command runs: a module after `-m`, or else the first word after the options. */
const RUN = /^(%?run|!?[ \t]*python[\d.]*)(?:[ \t]+-(?!m\b)\S+)*[ \t]+(-m[ \t]+)?("[^"]+"|'[^']+'|[^\s-]\S*)/d;
const IMPORTS_MODULE = /^%?(?:(?:re)?load_ext|aimport)[ \t]+([\w.]+)/d;
/** Matches a magic that assigns a variable: the output of a cell, or one that another notebook has stored. */
const ASSIGNS = /^(?:%%capture(?:[ \t]+--\S+)*|%store[ \t]+-r)((?:[ \t]+\w+)+)/;
/** A word where Python binds it, roughly. It only decides whether `$name` in a command is looked up. */
const BOUND_NAME = /\b(?:def|class|as|for|import)[ \t]+(\w+)|(?<![\w$.{-])(\w+)[ \t]*(?:=(?!=)|[,):])/g;

export function prepareNotebook(grammar: Grammar, path: string, script: string): PreparedRegions {
  const text = withHardBreaks(path, script);
  const python = text.replace(/^[ \t]*[!%].*/gm, '');
  const bound = new Set(Array.from(python.matchAll(BOUND_NAME), (match) => match[1] ?? match[2]));
  const cells = cellsOfScript(text).map(({ start, end }) => {
    const code = text.slice(start, end).trimEnd();
    const cell = asPython(code, (name) => bound.has(name));
    return { ...cell, code, region: { start, end: start + code.length, text: cell.text, before: '', after: '\n' } };
  });
  return {
    grammar,
    regions: cells.map(({ region }) => region),
    errors: [],
    lineCount: cells.reduce((sum, { code }) => sum + (code === '' ? 0 : code.split('\n').length), 0),
    extract: (facts, nodesOf) =>
      extractModule(facts, path, text.length, (walk) => {
        for (const { region, commands, unread, code } of cells) {
          for (const each of commands) recordCommand(walk, { text: each.text, start: region.start + each.start });
          walk.visitAll(nodesOf(region));
          for (const { start, end } of unread) extractMentions(code.slice(start, end), facts, region.start + start);
        }
        walk.finish();
      }),
  };
}

/** Records what a command imports, runs or assigns. */
function recordCommand(walk: PyWalk, command: Word): void {
  const { facts } = walk;
  const wordOf = (match: RegExpExecArray, group: number): Word => ({
    text: match[group]!.replace(/^["']|["']$/g, ''),
    start: command.start + match.indices![group]![0],
  });
  for (const name of ASSIGNS.exec(command.text)?.[1]!.match(/\w+/g) ?? []) facts.declare(name, UNKNOWN);
  const imported = IMPORTS_MODULE.exec(command.text);
  if (imported) facts.importSite(wordOf(imported, 1), named('module', imported[1]!));
  const run = RUN.exec(command.text);
  if (run) recordRun(walk, wordOf(run, 3), run[1]!.endsWith('run'), run[2] !== undefined);
}

/** `%run` leaves all of the file's names in the notebook, whereas `!python` runs it in another process. */
function recordRun(walk: PyWalk, target: Word, sharesNames: boolean, isModule: boolean): void {
  const isUnknown = /[${}~]|^\//.test(target.text) || !(sharesNames || isModule || target.text.endsWith('.py'));
  const module = named('module', isModule ? target.text : `${sharesNames ? '%run' : '!python'} ${target.text}`);
  if (!isUnknown) walk.facts.importSite(target, module, sharesNames ? 0 : Flag.Lazy);
  if (sharesNames) openModule(walk, new Expression('open', [isUnknown ? UNKNOWN : module]));
}
