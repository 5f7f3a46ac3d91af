// Classifies the files that no grammar parses by how their text can use the workspace's code. A function's name in a
// template or a config file may be a use of it, whereas its name in a README is not.
import { posix } from 'node:path';
import { isTemplate, languageOf, type FileOrPath } from './registry';
import { hasShebang } from './shebang';

export type TextFormat =
  /** A program: a script with no extension, a notebook, a skipped source file, or a language without a grammar. */
  | 'code'
  | 'template'
  /** Settings and manifests. A file of an unknown type counts as one. */
  | 'config'
  /** Documents, styles, images and data. They may describe code, but cannot use it. */
  | 'content';

const TEMPLATE =
  /\.(x?html?|jinja2?|j2|djhtml|njk|hbs|handlebars|mustache|ejs|eta|liquid|twig|tm?pl|gohtml|gotmpl|templ|tera|jspx?|jspf|tagx?|ftl[hx]?|vm|mako|pt|erb|[hl]?eex|pug|jade|haml|slim|mdx|marko|mjml|hamlet|aspx|ascx)$/i;
/** Mail and messages are rendered from files of any type, which are known by their folder. */
const TEMPLATE_FOLDER = /(^|\/)(templates?|jinja2|views|partials|layouts|e?mails?)\//i;
const DOCUMENT =
  /\.(md|markdown|rst|adoc|asciidoc|txt|text|rtf|tex|pot?|xlf|xliff|arb|\d)$|(^|\/)(licen[sc]e|copying|notice|authors|contributors|changelog|changes|history|readme|codeowners)[^/.]*$/i;
/** These end in `.txt`, but tools read them. */
const SETTINGS_AS_TEXT = /(^|\/)(CMakeLists|entry_points)\.txt$/;
/** SQL files of initial data, as opposed to a schema or a migration. */
const SEED_DATA = /(^|\/)((seeds?|fixtures?|testdata)\/.*|(data|seeds?|import)([-_.][\w-]+)?)\.sql$/i;
const STYLE_OR_DATA =
  /\.(css|s[ac]ss|less|styl|svg|[ct]sv|jsonl|ndjson|geojson|log|map|snap|lock|lockb|sum|diff|patch|pem|crt|key|pub|har|bak|orig)$|[.-]lock\.\w+$|(^|\/)npm-shrinkwrap\.json$|(^|\/)\.\w*(ignore|attributes|keep)$/i;
const BINARY =
  /\.(png|jpe?g|gif|webp|avif|ico|icns|bmp|tiff?|psd|woff2?|[ot]tf|eot|mp[34]|wav|ogg|flac|webm|mov|pdf|docx?|xlsx?|pptx?|zip|gz|tgz|bz2|xz|7z|tar|[jw]ar|whl|class|pyc|so|dll|dylib|exe|o|a|wasm|bin|db|sqlite3?|mmdb|mo|parquet|npy|npz|pkl|onnx|safetensors)$/i;
const TRANSLATIONS =
  /(^|\/)(locales?|lang(uage)?s?|i18n|l10n|intl|translations?|messages)\/.*\.(json|ya?ml|properties)$/i;
/** Programs with an extension that says what runs them, and not what language they are in. */
const PROGRAM = /\.f?cgi$/i;
/** Plumbline's own baseline and memory name code without using it, and so does what Compodoc writes for Storybook. */
const RECORDS = /^\.plumbline\/|(^|\/)documentation\.json$/;

/** If the text is not given, a script without an extension is taken for a config file. */
export function textFormatOf(path: string, text = ''): TextFormat {
  if (RECORDS.test(path) || BINARY.test(path) || STYLE_OR_DATA.test(path) || SEED_DATA.test(path)) return 'content';
  if (TEMPLATE.test(path) || isTemplate(path)) return 'template';
  if (languageOf(path) || PROGRAM.test(path) || hasShebang(text)) return 'code';
  if (TEMPLATE_FOLDER.test(path) && posix.extname(path) !== '') return 'template';
  const isContent = (DOCUMENT.test(path) && !SETTINGS_AS_TEXT.test(path)) || TRANSLATIONS.test(path);
  return isContent ? 'content' : 'config';
}

/** Whether a file is build output or vendored code, which nobody edits by hand. */
export function isBundle(path: string): boolean {
  return /[.-](min|bundle|chunk)\.[cm]?js$|(^|\/)(_?vendor(ed)?|third[-_]?party|dist|\.yarn)\//i.test(path);
}

/** Whether a file is a script that builds, deploys or migrates a program, and is no part of that program. */
export function isToolScript(path: string, language?: string): boolean {
  return language === 'shell' || /\.(sh|bash|zsh|fish|ps1|psm1|bat|cmd|sql|gradle|gradle\.kts)$/i.test(path);
}

/**
 * Whether a file is a Gradle script, which is a manifest as `pom.xml` is, or a generated wrapper of Gradle or Maven.
 */
export function isBuildSetting(path: string): boolean {
  return /\.gradle(\.kts)?$|(^|\/)(gradlew|mvnw)(\.bat|\.cmd)?$/.test(path);
}

/**
 * Whether a file in a config format really holds data. Any such file in a data folder does, and so does a JSON file
 * unless its name suggests settings.
 */
export function isData(path: string): boolean {
  if (languageOf(path) || textFormatOf(path) !== 'config') return false;
  if (liesAmongData(path)) return true;
  return (
    /\.json$/i.test(path) &&
    !/^\.|package|composer|config|settings|manifest|^(angular|nest-cli|vercel|app|deno)\./i.test(posix.basename(path))
  );
}

export function liesAmongData(path: string): boolean {
  return /(^|\/)(_?data|fixtures?|__fixtures__|test[-_]?data|seeds?)\//i.test(path);
}

/** Whether settings name the file's code by its dotted path. */
export function hasDottedPath(file: FileOrPath): boolean {
  return languageOf(file)?.hasDottedPaths === true;
}
