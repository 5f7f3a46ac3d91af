// Tells the format of a config file by its name.
import { readKeyValues } from './key-values';
import type { KeyedValue } from './keyed-value';
import { readObjects } from './objects';
import { readYaml } from './yaml';

export const JSON_FILE = /\.(json[c5]?|arb|webmanifest)$|(^|\/)\.(babel|eslint|prettier|swc)rc$/i;
const YAML_FILE = /\.ya?ml$/i;
const KEY_VALUE_FILE =
  /\.(toml|ini|cfg|cnf|properties|service|timer|env|flaskenv|editorconfig)$|(^|\/)(\.?env([._-][\w.-]+)?|Procfile|Pipfile|\.(coverage|pylint)rc|\.flake8)$/i;
export const XML_FILE = /\.(xml|config|[cf]sproj|props|targets)$/i;
export const LOCK_FILE = /[.-]lock\.\w+$|(^|\/)(npm-shrinkwrap|documentation)\.json$|^\.plumbline\//i;

export function valueReaderOf(path: string): ((text: string) => KeyedValue[]) | undefined {
  if (JSON_FILE.test(path)) return readObjects;
  if (YAML_FILE.test(path)) return readYaml;
  return KEY_VALUE_FILE.test(path) ? readKeyValues : undefined;
}
