// Finds credentials in config files: properties, dotenv, INI, TOML, YAML, JSON, XML and Dockerfiles. The files that git
// ignores are not in the graph, so they are never read.
import { isCredentialFile } from '../credentials/file-names';
import type { Graph } from '../graph/graph';
import type { OtherFile } from '../graph/model';
import { LOCK_FILE, valueReaderOf, XML_FILE } from '../syntax/settings/formats';
import { unquoted, type KeyedValue } from '../syntax/settings/keyed-value';
import { attributesOf, contentOf, elementsIn, withDescendants } from '../syntax/settings/xml';
import { isBundle, liesAmongData } from '../languages/text-formats';
import { withLineFeeds } from '../syntax/lines';
import { sourceKindOf } from '../workspace/source-kind';
import { ScannedFile } from './scanned-file';
import { namesDatabase, suspectedSecret, type SecretPlace } from './secret-values';
import { accessTokensIn, type SecretAt } from './secrets';
import type { ScanReport } from './vulnerabilities';

interface Setting {
  name: string;
  value: string;
  at: number;
}

/** A longer file holds data. */
const MAX_CHARACTERS = 200_000;
const DOCKERFILE = /(^|[/.])(Docker|Container)file([.-][\w.-]+)?$/i;
/** Samples, the settings of tests, translations, and descriptions of an API with their example values. */
const NOT_IN_USE =
  /(^|[/._-])(examples?|samples?|templates?|dist|tests?|testing|e2e|cypress|mocks?|locales?|i18n|l10n|lang|translations?|messages|openapi|swagger|postman\w*|docs?|schema)([/._-]|$)/i;
/** The files of continuous integration, and those for a developer's own machine. */
const LOCAL =
  /(^|[/._-])(ci|dev|develop|development|local|debug|override|devcontainer|github|gitlab|circleci|travis|drone|woodpecker|vscode|gitpod|launchSettings)([/._-]|$)/i;
const COMPOSE_FILE = /(^|[/.-])compose([.-](?!prod)[\w.-]+)?\.ya?ml$/i;
const MAY_HAVE_SECRET =
  /pass|pwd|secret|key|token|pepper|:\/\/[^\s/@]{1,300}@|AKIA|ASIA|gh[pousr]_|github_pat_|xox[abprs]-|k_live_|AIza/i;
const ASSIGNMENT = /^([A-Za-z_][\w.]{0,100})=(.*)$/;
/** `${NAME:fallback}` in Spring, and `${NAME:-fallback}` in Compose and the shell. */
const FALLBACK = /^\$\{[\w.-]+:[-=]?([^{}?][^{}]*)\}$/;

/** A file gets a new record whenever it changes, so this cannot go stale. The text is kept only if it has a secret. */
const known = new WeakMap<OtherFile, { text: string; secrets: SecretAt[] }>();

/** Whether the scan looks for secrets in a file that is not code. */
export function isScannedConfig(path: string): boolean {
  const hasFormat = valueReaderOf(path) ?? (XML_FILE.test(path) || DOCKERFILE.test(path) || isCredentialFile(path));
  if (!hasFormat || NOT_IN_USE.test(path) || LOCK_FILE.test(path)) return false;
  return !isBundle(path) && !liesAmongData(path) && sourceKindOf(path, '') === 'production';
}

export function reportSecretsInConfig(graph: Graph, other: OtherFile, report: ScanReport): void {
  if (!known.has(other)) {
    const text = withLineFeeds(graph.textOf(other.path) ?? '')
      .replace(/^\uFEFF/, '')
      .replaceAll('\r', '');
    const secrets = text.length <= MAX_CHARACTERS && MAY_HAVE_SECRET.test(text) ? secretsIn(other.path, text) : [];
    known.set(other, { text: secrets.length > 0 ? text : '', secrets });
  }
  const { text, secrets } = known.get(other)!;
  const flowFile = new ScannedFile(other.path, text, graph);
  for (const each of secrets) report.addPattern({ ...each, flowFile, kind: 'secret' });
}

function secretsIn(path: string, text: string): SecretAt[] {
  const named = settingsIn(path, text).flatMap(({ name, value, at }) => {
    const written = FALLBACK.exec(value)?.[1] ?? value;
    const secret = suspectedSecret({ name, text: written, place: placeOf(path, name) });
    return secret ? { ...secret, at } : [];
  });
  return [...accessTokensIn(text), ...named];
}

/** The databases of a Compose file are mostly thrown away with their containers. */
function placeOf(path: string, name: string): SecretPlace {
  return LOCAL.test(path) || (COMPOSE_FILE.test(path) && namesDatabase(name)) ? 'local' : 'config';
}

function settingsIn(path: string, text: string): Setting[] {
  if (DOCKERFILE.test(path)) return settingsInDockerfile(text);
  if (XML_FILE.test(path)) return settingsInXml(text);
  // A setting that is commented out shows what may be set.
  const values = (valueReaderOf(path)?.(text) ?? []).filter(
    ({ start, keys }) => !/[#;]/.test(text[start]!) && !keys.some((key) => /^examples?$/.test(key)),
  );
  return values.map((each, position) => settingOf(each, values[position - 1]));
}

/** A variable of a container may be an item `NAME=value` of a list, or a pair of the keys `name` and `value`. */
function settingOf({ keys, value, start: at }: KeyedValue, previous: KeyedValue | undefined): Setting {
  const key = keys.at(-1)!;
  const assignment = /^\d+$/.test(key) ? ASSIGNMENT.exec(value) : null;
  if (assignment) return { name: assignment[1]!, value: unquoted(assignment[2]!), at };
  if (key === 'value' && /^(name|key)$/.test(previous?.keys.at(-1) ?? '')) return { name: previous!.value, value, at };
  // The key above says what a `key` is for, and which server a `password` belongs to.
  return {
    name: keys.slice(/^[a-z]+$/i.test(key) ? -2 : -1).join('.'),
    value: unquoted(value.split(' #', 1)[0]!.trim()),
    at,
  };
}

function settingsInDockerfile(text: string): Setting[] {
  return [...text.matchAll(/^(?:ENV|ARG) (?:.*\\\n)*.*/gim)].flatMap(({ 0: line, index }) => {
    // The older form, `ENV NAME value`, has no equals sign.
    const pairs = /^\w+ +\w+ /.test(line) ? /^\w+ +(\w+) +(.+)/g : /\s(\w+)=("[^"\n]*"|\S+)/g;
    return Array.from(line.matchAll(pairs), (pair) => ({
      name: pair[1]!,
      value: unquoted(pair[2]!),
      at: index + pair.index + 1,
    }));
  });
}

/** A setting is an element, an attribute, or a pair of attributes such as `<add key="…" value="…"/>`. */
function settingsInXml(text: string): Setting[] {
  return withDescendants(elementsIn(text)).flatMap((element) => {
    const attributes = attributesOf(element);
    const name = attributes.get('name') ?? attributes.get('key') ?? element.tag;
    const value = attributes.get('value') ?? (element.children.length === 0 ? contentOf(text, element) : '');
    return [[name, value] as const, ...attributes].map(([key, written]) => ({
      name: key,
      value: written,
      at: element.start,
    }));
  });
}
