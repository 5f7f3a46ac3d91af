// Tells by its path whether a file holds messages, in which language, and which other files translate the same keys.

/** Where a file stands among the translations of one set of messages. */
export interface LocaleFile {
  /** The path with `*` for its locale and without its extension, which all the translations share. */
  bundle: string;
  /** Empty for the file that the others fall back on, such as `messages.properties`. */
  locale: string;
}

/** The languages that software is commonly translated into, by their codes in ISO 639. */
const LANGUAGES = new Set(
  `af am ar ast az be bg bn br bs ca ckb cn cs cy da de el en eo es et eu fa fi fil fo fr fy ga gd gl gu he hi hr hu hy
  ia id is it iw ja jp ka kab kk km kn ko ku ky lb lo lt lv mk ml mn mr ms mt my nan nb ne nl nn no oc pa pl pt ro ru si
  sk sl sq sr sv sw ta te tg th tk tl tr tt ug uk ur uz vi zh zu`.split(/\s+/),
);
const LOCALE =
  /^([a-z]{2,3})(?:[-_@](?:r?[A-Z]{2}|[a-z]{2}|[A-Z][a-z]{3}|hans|hant|latin|\d{3}|pehoeji)){0,2}$|^(en|zh)[A-Z]{2}$/;
const OWN_LOCALE = /^(?!ui|db|js|ts)[a-z]{2}$|^[a-z]{2,3}[-_][A-Z]{2}\b/;
const LOCALE_FOLDER = /(^|\/)(_?locales?|lang(uage)?s?|i18n|l10n|intl|translations?|messages|dictionaries|nls)\//i;
/** Formats that hold nothing but messages. */
const CATALOG = /\.(pot?|xlf|xliff|arb|resx|strings)$|(^|\/)values[\w+-]*\/strings\.xml$/i;
const DATA = /\.(json[c5]?|ya?ml|toml|ini|properties|ftl)$/i;
const MODULE = /(?<!\.(d|test|spec))\.([cm]?[jt]s|php)$/i;
const BUNDLE_NAME = /(messages?|labels|strings|texts|errors|resources|bundle|i18n|translations?|\.nls)$/i;
/** A service may be called `messages` too. Its settings must be read as config, or their secrets would not be masked. */
const CONFIG_NAME =
  /config|settings|(package|compose|values|application|bootstrap|secrets?|credentials)([.-][\w.-]{1,40})?$/i;

export function isLocale(name: string): boolean {
  const match = LOCALE.exec(name);
  return LANGUAGES.has(match?.[1] ?? match?.[2] ?? '');
}

export function isEnglish(locale: string): boolean {
  return /^(en|gb$|us$)/.test(locale);
}

export function localeFileOf(path: string): LocaleFile | undefined {
  if (!CATALOG.test(path) && !DATA.test(path) && !MODULE.test(path)) return undefined;
  const bare = path.slice(0, path.lastIndexOf('.'));
  const found = belowLocaleFolder(bare) ?? byName(bare) ?? byFolder(bare);
  if (CATALOG.test(path)) return found ?? { bundle: bare, locale: '' };
  const isInFolder = LOCALE_FOLDER.test(path);
  if (MODULE.test(path)) return isInFolder ? found : undefined;
  const isNamed = BUNDLE_NAME.test(found?.bundle ?? bare) && /\.(properties|nls(\.[\w-]+)?\.json)$/.test(path);
  if (isInFolder || isNamed) return found ?? (CONFIG_NAME.test(bare) ? undefined : { bundle: bare, locale: '' });
  // Elsewhere a folder such as `it` or a suffix such as `-id` seldom means a language, but a whole name does.
  return found && /(^|\/)\*$/.test(found.bundle) && /^(en|de|fr|es|zh|ja|ru|pt)|[-_]/.test(found.locale)
    ? found
    : undefined;
}

/** What lies directly in a folder of locales is one, even with a code of the project's own, such as `cz` for Czech. */
function belowLocaleFolder(bare: string): LocaleFile | undefined {
  const parts = bare.split('/');
  const at = parts.findLastIndex(
    (part, index) =>
      index > 0 && LOCALE_FOLDER.test(`${parts[index - 1]}/`) && (isLocale(part) || OWN_LOCALE.test(part)),
  );
  return at < 0 ? undefined : { bundle: parts.with(at, '*').join('/'), locale: parts[at]! };
}

/** `de.json`, `messages_de.properties` or `active.de.toml`. The latter two share a bundle with their bare name. */
function byName(bare: string): LocaleFile | undefined {
  const nameAt = bare.lastIndexOf('/') + 1;
  if (isLocale(bare.slice(nameAt))) return { bundle: `${bare.slice(0, nameAt)}*`, locale: bare.slice(nameAt) };
  for (const { index } of bare.slice(nameAt).matchAll(/[._-]/g)) {
    const locale = bare.slice(nameAt + index + 1);
    if (isLocale(locale)) return { bundle: bare.slice(0, nameAt + index), locale };
  }
  return undefined;
}

/** `de/common.json`, Apple's `de.lproj` or Android's `values-de`. */
function byFolder(bare: string): LocaleFile | undefined {
  const parts = bare.split('/');
  const localeOf = (folder: string): string => folder.replace(/^values-|\.lproj$/, '');
  const at = parts.slice(0, -1).findLastIndex((folder) => isLocale(localeOf(folder)));
  if (at < 0) return undefined;
  return {
    bundle: parts.with(at, parts[at]!.startsWith('values-') ? 'values' : '*').join('/'),
    locale: localeOf(parts[at]!),
  };
}
