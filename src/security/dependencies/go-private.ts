// Tells which Go modules may be private. A go.mod does not say, so this goes by the patterns in `GOPRIVATE`, `GONOPROXY`
// and `GONOSUMDB` (Go Modules Reference, "Private modules"), and by the look of the host.
import os from 'node:os';
import { readTextIfPresent } from '../../workspace/files';
import { oncePerScan, textIfReadable } from './entry';
import { goSettingsFiles } from './user-registries';

const VARIABLES = ['GOPRIVATE', 'GONOPROXY', 'GONOSUMDB'];
/** Matches `GOPRIVATE=a,b` and its forms in YAML, JSON, TOML, a Makefile and a Dockerfile. */
const SETTING = /\bGO(?:PRIVATE|NOPROXY|NOSUMDB)["']?(?:[ \t]{0,40}[:?+]?[=:][ \t]*| (?=\S*[./*]))["']?([^\s"'`;]+)/g;
/** The files in which a project sets the environment of its builds, or tells its developers to. */
const SETS_ENVIRONMENT =
  /(^|\/)((GNU)?makefile|justfile|Jenkinsfile|Earthfile|(Docker|Container)file[^/]*|\.env[^/]*|(README|CONTRIBUTING)[^/]*|(settings|\.?devcontainer)\.json|[^/]+\.(mk|sh|env|ya?ml|toml|dockerfile))$/i;
const IGNORED_SETTINGS = ['.env', '.envrc', '.vscode/settings.json'];
/** A company's own server, such as `git.example.com` or `code.corp`, or a path that names its version control. */
const OWN_SERVER = new RegExp(
  [
    String.raw`^(?!gitlab\.com/|github\.com/|bitbucket\.org/|gitea\.com/|git\.sr\.ht/)(git|gitlab|github|gitea|bitbucket|ghe|stash|gerrit|scm)[.-]`,
    String.raw`^([^/]*\.)?(internal|intranet|corp|local|lan|private)[./]`,
    String.raw`^(dev\.azure\.com|[^/]*\.visualstudio\.com|[\d.:]+|[^./]+)(/|$)`,
    String.raw`\.git(/|$)`,
  ].join('|'),
);
/** No real list is as long. It bounds the work for each module. */
const MOST_PATTERNS = 1000;

/** Returns a test of a module's path. */
export const privateByGoSettings = oncePerScan((_, read, files): ((module: string) => boolean) => {
  const texts = [
    ...goSettingsFiles(process.env, os.homedir()).map((file) => readTextIfPresent(file) ?? ''),
    ...[...IGNORED_SETTINGS, ...files.filter((file) => SETS_ENVIRONMENT.test(file))].map((file) =>
      (textIfReadable(file, read).match(SETTING) ?? []).join('\n'),
    ),
  ];
  const lists = [
    ...VARIABLES.map((name) => process.env[name] ?? ''),
    ...texts.flatMap((text) => Array.from(text.matchAll(SETTING), ([, list]) => list!)),
  ];
  // `GOPRIVATE=$GOPRIVATE,more` adds to a list that is read in its own right.
  const written = lists.flatMap((list) => list.split(',')).filter((each) => !/^\$[({]?GO[A-Z]+[)}]?$/.test(each));
  const patterns = Array.from(new Set(written), (each) => each.trim().split('/').filter(Boolean));
  return (module) =>
    OWN_SERVER.test(module) ||
    patterns.length > MOST_PATTERNS ||
    patterns.some((pattern) => pattern.length > 0 && mayMatch(pattern, module.split('/')));
});

/**
 * A pattern matches the first elements of a path. Only the text before an element's first wildcard and after its last
 * is compared, and a variable stands for any text. That errs on the side of holding a name back.
 */
function mayMatch(pattern: string[], elements: string[]): boolean {
  return pattern.every((glob, index) => {
    const element = elements[index];
    const pieces = glob.replace(/\$.*/, '*').split(/[*?[\]]/);
    if (element === undefined || pieces.length === 1) return element === glob;
    return element.startsWith(pieces[0]!) && element.endsWith(pieces.at(-1)!);
  });
}
