// Describes how Python code runs without a call in the workspace: the commands and packages that a project installs,
// and the special methods that Python calls.
import { posix } from 'node:path';
import { withPlainLineEnds } from '../../base/line-ends';
import type { Conventions, DeclaredEntryPoint } from '../conventions';
import { asTable, readManifest, type ManifestTable } from '../manifests';
import { folderOf, joinPath } from '../paths';
import type { Project } from '../semantics';
import { hasShebang } from '../shebang';
import { MAIN_TEST } from './conditions';
import { HOOKS } from './hooks';
import { findModule, installablePackages } from './modules';
import { RUNTIME_ACCESS } from './runtime-access';
import { USAGE } from './usage';

/** The tables of `pyproject.toml` that declare commands (Python Packaging User Guide, "Entry points specification"). */
const SCRIPT_TABLES = ['project.scripts', 'project.gui-scripts', 'tool.poetry.scripts'];
/** `name = package.module:function`, as `setup.cfg` and `setup.py` list their scripts. */
const SETUP_SCRIPT = /(?<![\w.-])([\w.-]+)[ \t]*=[ \t]*([\w.]+[ \t]*:[ \t]*[\w.]+)/g;
/** Matches `console_scripts` or `gui_scripts` with its list, which in `setup.cfg` ends at the next unindented line. */
const SETUP_SCRIPT_LISTS = {
  'setup.py': /(?:console|gui)_scripts[^]*?(?:\](?=\s*[,})])|$)/g,
  'setup.cfg': /^(?:console|gui)_scripts[ \t]*[=:].*(?:\n(?:[ \t#;].*|(?=\n)))*/gm,
};
const MAIN_GUARD = new RegExp(`^if${MAIN_TEST.source}`, 'm');
/** The special methods, except two that Python calls on the class, whether or not it has any instances. */
const IMPLICITLY_CALLED = /^__(?!init_subclass__|class_getitem__)\w+__$/;

export const CONVENTIONS: Conventions = {
  usage: USAGE,
  hooks: HOOKS,
  runtimeAccess: RUNTIME_ACCESS,
  entries: (project) => [...commandsOf(project), ...runnablePackages(project), ...librariesOf(project)],
  isScript: (text) => hasShebang(text) || MAIN_GUARD.test(text),
  isCalledImplicitly: ({ name }) => IMPLICITLY_CALLED.test(name),
  isPackageFile: (path) => posix.basename(path) === '__init__.py',
};

/** The commands that installing a project creates. Each is declared as `name = "package.module:function"`. */
function commandsOf(project: Project): DeclaredEntryPoint[] {
  const declared = [
    ...project.filesNamed('pyproject.toml').map((path) => ({ path, scripts: scriptsIn(readManifest(project, path)) })),
    ...Object.entries(SETUP_SCRIPT_LISTS).flatMap(([name, group]) =>
      project.filesNamed(name).map((path) => ({ path, scripts: setupScriptsIn(project.read(path) ?? '', group) })),
    ),
  ];
  return declared.flatMap(({ path, scripts }) =>
    scripts.flatMap(([name, reference]) => {
      const [, module = '', symbol] = /^\s*([^\s:]*)\s*(?::\s*([^\s[]+))?/.exec(reference)!;
      const target = findModule(module, path, project);
      return target?.kind === 'file' ? { kind: 'program', path: target.path, symbol, name } : [];
    }),
  );
}

function scriptsIn(pyproject: ManifestTable | undefined): [name: string, reference: string][] {
  return SCRIPT_TABLES.flatMap((table) => {
    const scripts = table.split('.').reduce((holder, key) => asTable(holder[key]), pyproject ?? {});
    return Object.entries(scripts).filter((entry): entry is [string, string] => typeof entry[1] === 'string');
  });
}

function setupScriptsIn(text: string, group: RegExp): [name: string, reference: string][] {
  const lists = (withPlainLineEnds(text).match(group) ?? []).join('\n').replace(/^[ \t]*[#;].*/gm, '');
  return [...lists.matchAll(SETUP_SCRIPT)].map(([, name, reference]) => [name!, reference!]);
}

/** The packages that `python -m` can run, because they have a `__main__.py`. */
function runnablePackages(project: Project): DeclaredEntryPoint[] {
  return project.filesNamed('__main__.py').map((path) => {
    const names: string[] = [];
    for (
      let folder = folderOf(path);
      folder && project.has(joinPath(folder, '__init__.py'));
      folder = folderOf(folder)
    ) {
      names.unshift(posix.basename(folder));
    }
    return { kind: 'program', path, name: names.length > 0 ? `python -m ${names.join('.')}` : undefined };
  });
}

function librariesOf(project: Project): DeclaredEntryPoint[] {
  return [...installablePackages(project)].flatMap(([name, holders]) =>
    holders.map((holder) => ({ kind: 'library', path: joinPath(holder, name, '__init__.py'), name })),
  );
}
