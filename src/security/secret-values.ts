// Judges whether a text that is stored under a name is a secret, by what the name says and what the text looks like.

/** What a name says of its value. A `key` or a `token` may as well be a map's key or a parser's token. */
type Role = 'password' | 'secret' | 'token' | 'key';
type Look = 'random' | 'mixed' | 'phrase' | 'word';

/**
 * Where a text is written. In `code` it may only be a label. As a `fallback` for a setting, or as a call's key, it is
 * surely used as the secret. A `config` file often has the passwords of a developer's own machine, and a `local` one
 * has hardly any others.
 */
export type SecretPlace = 'code' | 'fallback' | 'config' | 'local';

/** A text that is stored under a name. */
export interface NamedText {
  name: string;
  text: string;
  place: SecretPlace;
}

export interface SuspectedSecret {
  /** What a finding calls it. This has no part of its text. */
  name: string;
  confidence: number;
}

const CONFIDENCE: Record<SecretPlace, Record<Role, Partial<Record<Look, number>>>> = {
  code: {
    password: { random: 0.85, mixed: 0.85, phrase: 0.7, word: 0.7 },
    secret: { random: 0.85, mixed: 0.85, phrase: 0.75, word: 0.7 },
    token: { random: 0.85, mixed: 0.6, phrase: 0.5, word: 0.5 },
    key: { random: 0.75 },
  },
  fallback: {
    password: { random: 0.85, mixed: 0.8, phrase: 0.75, word: 0.6 },
    secret: { random: 0.85, mixed: 0.85, phrase: 0.85, word: 0.75 },
    token: { random: 0.85, mixed: 0.8, phrase: 0.75, word: 0.6 },
    key: { random: 0.75 },
  },
  config: {
    password: { random: 0.85, mixed: 0.75, phrase: 0.7, word: 0.5 },
    secret: { random: 0.85, mixed: 0.8, phrase: 0.75, word: 0.6 },
    token: { random: 0.85, mixed: 0.7, phrase: 0.5, word: 0.5 },
    key: { random: 0.75 },
  },
  local: {
    password: { random: 0.6, mixed: 0.5 },
    secret: { random: 0.6, mixed: 0.5, phrase: 0.5 },
    token: { random: 0.6 },
    key: { random: 0.5 },
  },
};

/** These are matched against a name in lower case, with `_` between its words. The first that matches decides. */
const ROLES: [RegExp, Role | undefined][] = [
  [
    /(^|_)(public|publishable|site|anon|existing|csrf|page|next|cache|idempotency|storage)_(\w*_)?(key|token|secret)$/,
    undefined,
  ],
  [/(pass(_?word|wd|_?phrase)|pwd|(db|smtp|mail|admin|user|root|auth|redis)_pass|^pass)$/, 'password'],
  [
    /(secret(_or)?(_?key)?(_base)?|pepper|(api|access|private|sign|signing|encryption|auth|jwt|hmac|master|admin|webhook)_?key)$/,
    'secret',
  ],
  [/(api|auth|access|refresh|bearer|bot|admin)_?token$/, 'secret'],
  [/(token|^authorization)$/, 'token'],
  [/_key$/, 'key'],
];
/** Bundlers put the variables that begin so into the page, so they are meant to be seen. */
const PUBLISHED = /^(next_public|nuxt_public|expo_public|public|vite|react_app|vue_app)_(?!.*(secret|password))/;

/** Matches placeholders, references, paths and encrypted values. */
const NO_SECRET =
  /^[\W_]*$|^[<{%[(~]|^\$([\w.-]+$|[({]|\w{1,12}\$)|^#(\{|[\da-f]{3,8}$|[a-z_-]+$)|^@[\w./-]+@?$|^\/(?![\w+/]{24,}=*$)|^\/[a-z_]+\/|^\.{1,2}\/|\$\{|\{\{|[^ -~]|example|sample|dummy|placeholder|(change|replace).?(me|this|it)|your|xxx|\*\*\*|\.\.\.|^(test|fake|demo|mock)|[_-]test[_-][a-z]+$|:\/\/|^(enc\b|classpath:|file:|arn:|vault:)|^pk_|\.(pem|key|json|txt|p12|jks)$/i;
/** The passwords that people give to a database on their own machine, and what stands for a value that is hidden. */
const THROWAWAY =
  /^(my|db|root|admin|dev)?[_-]?(p[a@]ss(w[o0]rd)?|secret|admin|root|postgres|mysql|guest|redacted|unknown|undefined)?[\d!]*$/i;
const URL_PASSWORD = /^(?:jdbc:)?[a-z][\w+]*:\/\/[^\s:/@]*:([^\s/@]+)@([^\s:/?]*)/i;
const OWN_MACHINE = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|host\.docker\.internal)$|(^|\.)example\./;
const DATABASE =
  /postgres|mysql|maria|mongo|redis|rabbit|minio|elastic|clickhouse|(^|[_.])(db|database|datasource|pg)/i;
const WORDS = /^[A-Za-z]+([ _.:/-]+[A-Za-z]+)*$/;
/** Matches capitals where camel case rarely has them. Letters with more than one match are taken to be random. */
const ODD_CAPITALS = /[a-z][A-Z]{2}|[A-Z][a-z][A-Z]/g;
const [MIN_LENGTH, MIN_RANDOM_LENGTH, MAX_LENGTH] = [6, 16, 1000];
/** Of longer names, only the end is read. */
const MAX_NAME_LENGTH = 100;

export function suspectedSecret({ name, text, place }: NamedText): SuspectedSecret | undefined {
  if (text.length < MIN_LENGTH || text.length > MAX_LENGTH) return undefined;
  const [, password, host = ''] = URL_PASSWORD.exec(text) ?? [];
  if (password === undefined) {
    const confidence = confidenceIn({ name, text: text.replace(/^(Bearer|Basic|Token) /, ''), place });
    return confidence > 0 ? { name: `the value of ${name}`, confidence } : undefined;
  }
  // In a config file, a host without a dot is a container beside the application's own.
  const isLocal = OWN_MACHINE.test(host) || place === 'local' || (place === 'config' && !host.includes('.'));
  const confidence = confidenceIn({ name: 'password', text: password, place: isLocal ? 'local' : 'config' });
  return confidence > 0 ? { name: 'the password in an address', confidence } : undefined;
}

export function namesSecret(name: string): boolean {
  return roleOf(name) !== undefined;
}

export function namesDatabase(name: string): boolean {
  return DATABASE.test(name);
}

function confidenceIn({ name, text, place }: NamedText): number {
  const role = roleOf(name);
  if (!role || text.length < MIN_LENGTH || NO_SECRET.test(text) || isEncodedPlaceholder(text)) return 0;
  const look = lookOf(text);
  if (place !== 'fallback' && look !== 'random' && isLabel(name, text, place)) return 0;
  return CONFIDENCE[look === 'word' && place !== 'local' && namesDatabase(name) ? 'config' : place][role][look] ?? 0;
}

function isEncodedPlaceholder(text: string): boolean {
  return /^[ -~]*(change|example|secret.key)[ -~]*\n?$/i.test(Buffer.from(text, 'base64').toString('latin1'));
}

function roleOf(name: string): Role | undefined {
  const words = name.slice(-MAX_NAME_LENGTH).match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  const plain = words.join('_').toLowerCase();
  return PUBLISHED.test(plain) ? undefined : ROLES.find(([pattern]) => pattern.test(plain))?.[1];
}

function lookOf(text: string): Look {
  if (THROWAWAY.test(text) || /^[\d.]+$/.test(text)) return 'word';
  const hasOddCapitals = (text.match(ODD_CAPITALS)?.length ?? 0) > 1;
  if (WORDS.test(text) && !hasOddCapitals) return text.split(/[ _.:-]+|(?=[A-Z][a-z])/).length > 2 ? 'phrase' : 'word';
  const changes = text.match(/[A-Za-z]\d|\d[A-Za-z]/g)?.length ?? 0;
  return text.length >= MIN_RANDOM_LENGTH && !text.includes(' ') && (hasOddCapitals || changes > 2)
    ? 'random'
    : 'mixed';
}

/** Whether the text is a message, or only names a setting, a header or a column, as `"user.password"` does. */
function isLabel(name: string, text: string, place: SecretPlace): boolean {
  if (/[ \\]|^\^/.test(text)) return true;
  if (!WORDS.test(text)) return false;
  const [key, value] = [name, text].map((each) => each.toLowerCase().replace(/[^a-z]/g, '')) as [string, string];
  // Kubernetes and Helm refer to a stored secret by a name such as `shop-db-secret`.
  const namesStore = place !== 'code' && /[_-](secrets?|tls|cert|credentials|password)$/.test(text);
  const isAboutPassword = place === 'code' && /pass(word|wd|phrase)/.test(value);
  return value.endsWith(key) || key.endsWith(value) || namesStore || isAboutPassword || /^[A-Z_]+$|[.:/]/.test(text);
}
