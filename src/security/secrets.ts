// Finds credentials that are written into the code. No part of one, beyond its issuer's public prefix, is ever kept.
import { TOKEN_FORMATS } from '../credentials/formats';
import { offsetOf, type FlowCall, type FlowEntry, type FlowTest, type Term } from '../syntax/flow';
import { calleeNameOf, receiverOf } from './callee';
import type { FlowFile } from './flow-file';
import type { ScannedFile } from './scanned-file';
import { namesSecret, suspectedSecret, type NamedText, type SuspectedSecret } from './secret-values';
import type { CallSite } from './sinks';
import { UNKNOWN_TEXT } from './taint';
import type { FlowTracer } from './tracer';
import type { ScanReport } from './vulnerabilities';

export interface SecretAt extends SuspectedSecret {
  at: number;
}

type WrittenText = Omit<NamedText, 'name'>;

/** A quick test of a file's text: a file with no match has no secret. */
export const SECRET_HINT =
  /(?:pass(?:word|wd|phrase)?|pwd|secret|key|token|pepper|authorization)["'\]]{0,2}\s{0,20}(?::\s{0,5}\w{1,20}\s{0,5})?[=:,]={0,2}\s{0,20}(?:default=)?[bru]?["'`]|(?:password|secret|key|token)\b.{0,80}\s{0,20}(?:\bor\b|\|\||\?\?|default|orElse|Field\(|SecretStr\(|[!=]=).{0,3}\s{0,20}["'`]|"\$\{[\w.-]{1,100}:|jwt|jsonwebtoken|AKIA|ASIA|gh[pousr]_|github_pat_|xox[abprs]-|k_live_|AIza|PRIVATE KEY|:\/\/[^\s:/@]{0,100}:[^\s/@]{1,200}@/i;

/** The functions that take the name of a setting, and then the value to use if it is missing. */
const READS_SETTING =
  /^(get|setdefault|getOrDefault|getOrElse|get_?(property|string|setting|config)|config|str)$|^(?!require|must|assert).*env/i;
/** The methods by which a schema or an optional value is given its default. */
const GIVES_DEFAULT = /^(default|orElse|prefault)$/;
/** The calls that hand on the text of their receiver or their first argument. */
const CONVERTS = /^(encode|getBytes|toCharArray|from|SecretStr|Secret|Field|bytes)$/;
/** Spring's `@Value("${name:fallback}")`. */
const PLACEHOLDER = /"\$\{([\w.-]{1,100}):([^{}"\n]{1,200})\}"/g;
/** A module with the settings for a developer's own machine or for tests, such as `settings/development.py`. */
const LOCAL_SETTINGS = /(settings|config|env(ironment)?s?)[/._-](dev(elop(ment)?)?|local|ci|test(ing)?)\.\w+$/i;
/** Chains of calls and choices are followed this far. */
const MAX_DEPTH = 8;

/** Reports what is recognised in a file's raw text, comments included: access tokens, and Spring's fallbacks. */
export function reportSecretsInText(flowFile: ScannedFile, report: ScanReport): void {
  const fallbacks = [...flowFile.text.matchAll(PLACEHOLDER)].flatMap(({ 1: name = '', 2: text = '', index: at }) => {
    const secret = suspectedSecret({ name, text, place: 'fallback' });
    return secret ? { ...secret, at } : [];
  });
  for (const each of [...accessTokensIn(flowFile.text), ...fallbacks])
    report.addPattern({ ...each, flowFile, kind: 'secret' });
}

/** Finds text in the format of a known issuer's access tokens, unless it looks like an example. */
export function accessTokensIn(text: string): SecretAt[] {
  return Object.entries(TOKEN_FORMATS).flatMap(([name, format]) =>
    [...text.matchAll(format)].flatMap(({ 0: token, index: at }) =>
      /EXAMPLE|x{8}|0{8}/i.test(token) ? [] : { name, at, confidence: 0.95 },
    ),
  );
}

/** Reports a literal that is stored under a name such as `password`, or that is a URL with a password in it. */
export function checkForSecret(tracer: FlowTracer, flowFile: FlowFile, { key = '', value, at }: FlowEntry): void {
  // A fallback that has a secret's name of its own is reported where it is written.
  const texts = namesSecret(settingOf(value)) ? [] : textsOf(value);
  for (const each of texts) report(tracer, flowFile, at, { ...each, name: key });
}

/** Reports the secrets among a call's arguments: by their keywords, as a setting's default, or as the call's key. */
export function checkCallForSecrets(tracer: FlowTracer, flowFile: FlowFile, call: FlowCall, site: CallSite): void {
  for (const entry of call.args) checkForSecret(tracer, flowFile, entry);
  for (const { text } of defaultsOf(call))
    report(tracer, flowFile, call.at, { name: settingOf(call), text, place: 'fallback' });
  const keys = site.matches.patterns.flatMap(({ secretAt }) => secretAt?.split(' ') ?? []);
  for (const [position, { key, term, value, at }] of site.args.entries()) {
    if (!keys.includes(key ?? String(position)) || isReportedElsewhere(settingOf(term), value.text)) continue;
    const known = value.text === undefined || value.text.includes(UNKNOWN_TEXT) ? [] : [{ text: value.text }];
    for (const { text } of [...known, ...textsOf(term)])
      report(tracer, flowFile, at, { name: `the secret of ${site.name}`, text, place: 'fallback' }, true);
  }
}

/** Reports the literal in `process.env.SECRET || 'phrase'`, and in `token === 'text'` if it looks random. */
export function checkTestForSecret(tracer: FlowTracer, flowFile: FlowFile, test: FlowTest): void {
  const [left, right] = test.parts;
  if (!left || !right || (test.operator !== 'or' && test.operator !== 'equals')) return;
  const place = test.operator === 'or' ? 'fallback' : 'config';
  for (const { text } of textsOf(right))
    report(tracer, flowFile, offsetOf(left), { name: settingOf(left), text, place });
}

/** A variable with a secret's name is reported where it is set, unless its text passes for a message there. */
function isReportedElsewhere(name: string, text: string | undefined): boolean {
  return namesSecret(name) && (!text?.includes(' ') || suspectedSecret({ name, text, place: 'code' }) !== undefined);
}

/** With `isKey`, the text is known to be a secret, and its name is only what the finding calls it. */
function report(tracer: FlowTracer, flowFile: FlowFile, at: number, named: NamedText, isKey = false): void {
  const place = LOCAL_SETTINGS.test(flowFile.file) ? 'local' : named.place;
  const secret =
    tracer.remainingDepth >= 0 && suspectedSecret({ ...named, place, name: isKey ? 'secret' : named.name });
  if (secret)
    tracer.analysis.report.addPattern({ ...secret, ...(isKey && { name: named.name }), flowFile, at, kind: 'secret' });
}

/** The name of the setting or the variable that a term reads first. It is empty if there is none. */
function settingOf(term: Term, depth = 0): string {
  if (term.kind === 'name' || term.kind === 'member') return term.name;
  if (depth > MAX_DEPTH) return '';
  if (term.kind === 'test' && term.operator === 'or') return settingOf(term.parts[0]!, depth + 1);
  const first = term.kind === 'call' && READS_SETTING.test(calleeNameOf(term)) ? term.args[0]?.value : undefined;
  return first?.kind === 'literal' && /^[\w.-]+$/.test(first.text) ? first.text : '';
}

/** The texts that a call gives if a setting is missing. */
function defaultsOf(call: FlowCall, depth = 0): WrittenText[] {
  const name = calleeNameOf(call);
  const position = GIVES_DEFAULT.test(name) ? 0 : READS_SETTING.test(name) ? 1 : -1;
  const given = call.args.find(({ key }, at) => (key ? /^(default|fallback)$/.test(key) : at === position));
  return given ? asFallbacks(textsOf(given.value, depth + 1)) : [];
}

/** The literals that a term may evaluate to. */
function textsOf(term: Term, depth = 0): WrittenText[] {
  if (depth > MAX_DEPTH) return [];
  const within = (part: Term | undefined): WrittenText[] => (part ? textsOf(part, depth + 1) : []);
  switch (term.kind) {
    case 'literal':
      return [{ text: term.text, place: 'code' }];
    case 'join':
      return term.parts.length === 1 ? within(term.parts[0]) : [];
    case 'test':
      return term.operator === 'or' ? asFallbacks(within(term.parts.at(-1))) : [];
    case 'choice':
      return [...within(term.then), ...within(term.otherwise)];
    case 'record':
      return within(term.entries.find(({ key }) => key === 'default')?.value);
    case 'call': {
      const receiver = receiverOf(term);
      const inner = receiver?.kind === 'literal' ? receiver : term.args.find(({ key }) => !key)?.value;
      if (CONVERTS.test(calleeNameOf(term))) return [...within(inner), ...defaultsOf(term, depth)];
      return [...defaultsOf(term, depth), ...(receiver?.kind === 'call' ? within(receiver) : [])];
    }
    default:
      return [];
  }
}

function asFallbacks(texts: WrittenText[]): WrittenText[] {
  return texts.map(({ text }) => ({ text, place: 'fallback' }));
}
