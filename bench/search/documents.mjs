// Measures the search in files that are not code: node bench/search/documents.mjs CHECKOUT… [--misses]
//
// Messages, texts of templates, tables and settings are drawn at random, with a fixed seed, and each is asked for. They
// are read by other means than Plumbline's own: by parsers, and by what documents.json says of each application.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import YAML from 'yaml';
import { withPlumbline } from '../applications/plumbline.mjs';

const DRAWN = 30;
const CUT_OFF = 5;
const APPLICATIONS = JSON.parse(fs.readFileSync(path.join(import.meta.dirname, 'documents.json'), 'utf8'));
const SOURCE = /\.(py|java|go|[jt]sx?|vue|html|hbs|txt)$/;
const NOT_PRODUCTION = /(^|\/)(tests?|cypress|e2e|docs?|static|vendor|migrations?)\/|[._](test|spec)\.|\.min\./;
const PLACEHOLDER = /\{\{?[^{}]*\}\}?|%(\(\w+\))?[sdvq]/g;

const { values, positionals } = parseArgs({ allowPositionals: true, options: { misses: { type: 'boolean' } } });
const totals = new Map();
for (const checkout of positionals) {
  const name = path.basename(checkout);
  const files = filesOf(checkout);
  const tasks = {
    ...messageTasks(files, APPLICATIONS.find((each) => each.name === name)?.messages),
    template: templateTasks(files),
    table: tableTasks(files),
    setting: settingTasks(files),
  };
  const figures = await withPlumbline(checkout, (_, call) => measure(tasks, call));
  console.log(`${name}: ${figures.join(', ')}`);
}
console.log(`all: ${Array.from(totals, ([figure, hits]) => summaryOf(figure, hits)).join(', ')}`);

/** A task is a query with one or more sets of files. Each set should have a file among the first results. */
async function measure(tasks, call) {
  const figures = new Map();
  for (const [kind, all] of Object.entries(tasks)) {
    for (const { query, ...wanted } of drawn(all)) {
      const { results } = (await call('query_code', { query, maxResults: CUT_OFF })).data;
      for (const [part, files] of Object.entries(wanted)) {
        const isHit = results.some(({ file }) => files.includes(file));
        const figure = part === 'files' ? kind : `${kind} ${part}`;
        for (const each of [figures, totals]) each.set(figure, [...(each.get(figure) ?? []), isHit]);
        if (values.misses && !isHit) console.log(`  ${figure}: "${query}" wants ${files[0]}, got ${results[0]?.file}`);
      }
    }
  }
  return Array.from(figures, ([figure, hits]) => summaryOf(figure, hits));
}

function summaryOf(figure, hits) {
  return `${figure} ${hits.filter(Boolean).length}/${hits.length}`;
}

/** Only messages that have a user are drawn. Any file that has the same text, and any user of it, is right. */
function messageTasks(files, layout) {
  if (!layout) return {};
  const catalogs = filesMatching(files, new RegExp(layout.all));
  const sources = [...files].filter(([file]) => SOURCE.test(file) && !NOT_PRODUCTION.test(file));
  const messages = catalogs.flatMap(([file, text]) => messagesIn(file, text).map((each) => ({ ...each, file })));
  const usersOf = (key) => {
    const name = layout.table ? nameInTable(files.get(layout.table), key) : key;
    const use = name && new RegExp(layout.use.replaceAll('KEY', () => escaped(name)));
    return use ? sources.filter(([, text]) => text.includes(name) && use.test(text)).map(([file]) => file) : [];
  };
  const tasksOf = (wanted) =>
    drawn(wanted, 5 * DRAWN).flatMap(({ text, key }) => {
      const same = messages.filter((each) => each.text === text);
      const user = [...new Set(same.map((each) => each.key))].flatMap(usersOf);
      const query = text
        .replace(PLACEHOLDER, '42')
        .replace(/<[^<>]*>/g, '')
        .trim();
      return query && usersOf(key).length > 0 ? { query, files: same.map(({ file }) => file), user } : [];
    });
  const isSource = ({ file, key, text }) => (layout.source ? new RegExp(layout.source).test(file) : key === text);
  const sourceTexts = new Set(messages.filter(isSource).map(({ text }) => text));
  return {
    message: tasksOf(messages.filter(isSource)),
    translation: tasksOf(messages.filter(({ text }) => !sourceTexts.has(text))),
  };
}

function messagesIn(file, text) {
  if (file.endsWith('.po')) {
    const entries = text.replace(/"\n"/g, '').matchAll(/^msgid (".+")\nmsgstr (".*")/gm);
    return [...entries].flatMap(([, key, translation]) =>
      [key, translation]
        .filter((each) => each !== '""')
        .map((each) => ({ key: JSON.parse(key), text: JSON.parse(each) })),
    );
  }
  if (file.endsWith('.properties'))
    return Array.from(text.matchAll(/^([\w.-]+) ?= ?(.+)$/gm), ([, key, value]) => ({ key, text: value }));
  return leavesOf(file.endsWith('.json') ? JSON.parse(text) : YAML.parse(text, { uniqueKeys: false }));
}

function nameInTable(table, key) {
  const at = table.indexOf(`'${key}'`);
  const before = table.slice(0, Math.max(0, at));
  return at >= 0 && `${[...before.matchAll(/const (\w+)/g)].at(-1)[1]}.${/(\w+):\s*$/.exec(before.slice(-99))[1]}`;
}

function templateTasks(files) {
  const templates = filesMatching(files, /(^|\/)(templates?|views)\/.*\.(html|hbs)$/);
  const texts = templates.flatMap(([, text]) => text.match(/(?<=>\s*)[A-Z][a-z]* [\w ,.'?!-]{8,120}(?=\s*<)/g) ?? []);
  return [...new Set(texts)].map((query) => ({
    query,
    files: templates.filter(([, text]) => text.includes(query.trim())).map(([file]) => file),
  }));
}

/** Where a table is in a schema and in a migration, only the schema is right. */
function tableTasks(files) {
  const definition = /^(CREATE TABLE|model|message|enum) (?:IF NOT EXISTS )?[`"]?(?:\w+\.)?(\w+)/gm;
  const tables = filesMatching(files, /\.(sql|prisma|proto)$/).flatMap(([file, text]) =>
    Array.from(text.matchAll(definition), ([, kind, name]) => ({
      query: `${kind.replace('CREATE TABLE', 'table')} ${name}`,
      file,
    })),
  );
  return groupedByQuery(tables).map(({ query, files }) => {
    const current = files.filter((file) => !/migrations?\/(?!.*LATEST)/.test(file));
    return { query, files: current.length > 0 ? current : files };
  });
}

/** A setting is asked for by its last three keys, or by its whole key in a file of properties or variables. */
function settingTasks(files) {
  const configs = filesMatching(
    files,
    /(^|\/)(application|docker-compose|compose|\.github\/workflows\/)[\w.-]*\.ya?ml$/,
  );
  const nested = configs.flatMap(([file, text]) =>
    YAML.parseAllDocuments(text)
      .flatMap((document) => leavesOf(document.toJS()))
      .map(({ key }) => ({ query: key.split('.').slice(-3).join('.'), file })),
  );
  const flat = filesMatching(files, /application[\w-]*\.properties$|env\.(example|sample)$|\.example\.env$/).flatMap(
    ([file, text]) => Array.from(text.matchAll(/^([\w.-]+)=/gm), ([, query]) => ({ query, file })),
  );
  return groupedByQuery([...nested, ...flat]).filter(({ query }) => /[._]/.test(query));
}

function groupedByQuery(places) {
  return [...new Set(places.map(({ query }) => query))].map((query) => ({
    query,
    files: places.filter((each) => each.query === query).map(({ file }) => file),
  }));
}

function leavesOf(value, keys = []) {
  if (value === null || value === undefined || value === '') return [];
  if (typeof value !== 'object') return [{ key: keys.join('.'), text: String(value) }];
  return Object.entries(value).flatMap(([key, each]) => leavesOf(each, Array.isArray(value) ? keys : [...keys, key]));
}

function filesMatching(files, pattern) {
  return [...files].filter(([file]) => pattern.test(file));
}

function filesOf(checkout) {
  const listing = execFileSync('git', ['ls-files', '-z'], { cwd: checkout, encoding: 'utf8' }).split('\0');
  const isFile = (file) => fs.lstatSync(path.join(checkout, file), { throwIfNoEntry: false })?.isFile();
  return new Map(listing.filter(isFile).map((file) => [file, fs.readFileSync(path.join(checkout, file), 'utf8')]));
}

function escaped(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** The same items for the same list, by Park and Miller's generator. */
function drawn(items, count = DRAWN) {
  let state = 21;
  const keyed = items.map((item) => ({ item, key: (state = (state * 48271) % 2147483647) }));
  return keyed
    .sort((a, b) => a.key - b.key)
    .slice(0, count)
    .map(({ item }) => item);
}
