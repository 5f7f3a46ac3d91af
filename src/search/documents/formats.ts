// Decides by its path whether a file is a document, which is a file that search reads though it is not code, and how
// it is cut into passages. A format that is not listed here is never opened.
import { isCredentialFile } from '../../credentials/file-names';
import { JSON_FILE, LOCK_FILE, valueReaderOf, XML_FILE } from '../../syntax/settings/formats';
import { readKeyValues } from '../../syntax/settings/key-values';
import { readObjects } from '../../syntax/settings/objects';
import { isBundle, isData, liesAmongData, textFormatOf } from '../../languages/text-formats';
import { isEnglish, localeFileOf } from './locales';
import { readDeclarations, readDockerfile, readMakefile, readParagraphs } from './readers/blocks';
import { readGettext } from './readers/gettext';
import { readMarkup } from './readers/markup';
import { messagesOf } from './readers/messages';
import type { DocumentPassage } from './readers/passage';
import { settingsOf } from './readers/settings';
import { readSql } from './readers/sql';
import { readXml, readXmlMessages } from './readers/xml';

export interface DocumentFormat {
  type: 'messages' | 'markup' | 'schema' | 'config';
  /** What a query may call a file of this format. */
  words: string;
  /** A file with more characters than this is taken for data. */
  longest: number;
  read(text: string): DocumentPassage[];
}

/** In characters: for messages and schemas, for config and markup, and for JSON whose name does not suggest config. */
const LONGEST_DOCUMENT = 1_000_000;
const LONGEST_CONFIG = 200_000;
const LONGEST_OTHER_JSON = 20_000;

const MODULE_FILE = /\.([cm]?[jt]s|php)$/i;
/** The ending of a file that only shows what the real one looks like. */
const SAMPLE = /[._-](example|sample|template|dist|defaults?)$|(?<=(^|\/)\.?)(example|sample)[._-](?=env$)/i;
/** The ending of a template from which a config file is made, as in `database.yml.erb`. */
const CONFIG_TEMPLATE = /(?<=\.(ya?ml|toml|ini|cfg|conf|properties|env|json))\.(erb|tm?pl|gotmpl|ejs|hbs|mustache)$/i;
const SECRETS_FOLDER = /(^|\/)\.?secrets\/[^/]+$/i;
const BUILD_OUTPUT = /(^|\/)(htmlcov|lcov-report|_site|site-packages|bower_components|\.idea)\//;

const OTHER_FORMATS: [RegExp, DocumentFormat][] = [
  [/\.(sql|ddl|psql|pgsql|cql)$/i, schema('sql database schema', readSql)],
  [/\.prisma$/i, schema('database schema', readDeclarations)],
  [/\.(graphqls?|gql)$/i, schema('graphql schema', readDeclarations)],
  [/\.(proto|thrift)$/i, schema('protobuf grpc schema', readDeclarations)],
  [
    /(Mapper|Dao|\.hbm)\.xml$|(^|\/)(mappers?|mybatis|sqlmaps?)\/.*\.xml$/i,
    schema('sql mapper mybatis query statement', readXml),
  ],
  [/\.(tf|hcl)$/i, config('terraform', readDeclarations)],
  [/(^|[/.])(Docker|Container)file([.-][\w.-]+)?$/i, config('docker image container', readDockerfile)],
  [/(^|\/)((GNU)?makefile|justfile)$|\.mk$/i, config('make script', readMakefile)],
  [
    /\.conf$|(^|\/)(Caddyfile|Jenkinsfile|Vagrantfile|crontab|\.htaccess|requirements[\w-]*\.txt)$/i,
    config('', readParagraphs),
  ],
  [XML_FILE, config('', readXml)],
];
const MARKUP: DocumentFormat = { type: 'markup', words: 'template page', longest: LONGEST_CONFIG, read: readMarkup };

export function documentFormatOf(path: string): DocumentFormat | undefined {
  if (isBundle(path) || LOCK_FILE.test(path) || BUILD_OUTPUT.test(path)) return undefined;
  if (CONFIG_TEMPLATE.test(path)) return documentFormatOf(path.replace(CONFIG_TEMPLATE, ''));
  if (localeFileOf(path)) return messageFormatOf(path);
  const format = formatByName(path.replace(SAMPLE, ''));
  if (format?.type === 'schema') return format;
  if (isMarkup(path) && (!format || XML_FILE.test(path))) return MARKUP;
  const isPrivate = (isCredentialFile(path) || SECRETS_FOLDER.test(path)) && !SAMPLE.test(path);
  return isPrivate || liesAmongData(path) ? undefined : format;
}

/** Whether a source file only translates messages. Its words would be those of every other translation of them. */
export function isTranslationModule(path: string, text: string): boolean {
  const locale = MODULE_FILE.test(path) ? localeFileOf(path)?.locale : undefined;
  return locale !== undefined && !isEnglish(locale) && readMessageModule(text).length > 0;
}

function formatByName(path: string): DocumentFormat | undefined {
  const other = OTHER_FORMATS.find(([paths]) => paths.test(path));
  if (other) return other[1];
  const readValues = valueReaderOf(path);
  if (!readValues) return undefined;
  const words = /\.github\/workflows\/|gitlab-ci|circleci/.test(path)
    ? 'ci workflow pipeline'
    : /env/.test(path)
      ? 'environment variable'
      : '';
  const format = config(words, (text) =>
    /^\s*\[/.test(text) && JSON_FILE.test(path) ? [] : settingsOf(text, readValues(text)),
  );
  return isData(path) ? { ...format, longest: LONGEST_OTHER_JSON } : format;
}

function messageFormatOf(path: string): DocumentFormat | undefined {
  const format = { type: 'messages', words: 'translation locale', longest: LONGEST_DOCUMENT } as const;
  if (/\.pot?$/i.test(path)) return { ...format, read: readGettext };
  if (/\.(xlf|xliff|resx|xml)$/i.test(path)) return { ...format, read: readXmlMessages };
  if (MODULE_FILE.test(path)) return { ...format, read: readMessageModule };
  const readValues = valueReaderOf(path) ?? readKeyValues;
  return { ...format, read: (text) => messagesOf(readValues(text)) };
}

/** A module with logic in it is code, and has no passages here. */
function readMessageModule(text: string): DocumentPassage[] {
  const hasLogic = /^[ \t]+(if|for|switch|return|const|let)\b(?!['"]?:)/m.test(text.replace(/^[ \t]*return \[/m, ''));
  return hasLogic ? [] : messagesOf(readObjects(text).filter(({ end }) => `"'\``.includes(text[end - 1]!)));
}

/** Markdown is left out, also among templates, where it is the source of a manual. */
function isMarkup(path: string): boolean {
  return /\.(cshtml|razor|blade\.php)$/i.test(path) || (textFormatOf(path) === 'template' && !/\.mdx?$/i.test(path));
}

function schema(words: string, read: DocumentFormat['read']): DocumentFormat {
  return { type: 'schema', words, longest: LONGEST_DOCUMENT, read };
}

function config(words: string, read: DocumentFormat['read']): DocumentFormat {
  return { type: 'config', words: `config setting ${words}`, longest: LONGEST_CONFIG, read };
}
