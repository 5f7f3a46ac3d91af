// Scores `list_routes` against a framework's own route table. Build first.
//
// `found` is the share of the framework's routes that are listed, and `right` the share of listed rows that are true.
// A row is true if its method, its path and, where the oracle knows it, its handler agree with one route.
//
// - Parameters are compared by position, whatever their names. A wildcard is a parameter.
// - A trailing slash counts, unless the table says that its router ignores one.
// - ANY is true only of a route that the router serves for every method. A row with one method is true of such a route
//   too, but does not find it. Where the handler itself `allows` only some methods, as Django's `require_POST` does,
//   no other method is true, and a row for each of them finds the route as well as ANY does.
// - A route that is `exempt` (see the README) is not wanted, and a row with its method and path counts neither way.
// - With `--under`, only the rows of that folder count, for a checkout that has both a server and a front end.
// - Rows that repeat a method, path and handler count once.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { meanOf, withPlumbline } from './plumbline.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: 'boolean' }, under: { type: 'string', default: '' } },
});
if (positionals.length !== 2) {
  console.error('Usage: node bench/applications/routes.mjs CHECKOUT TRUTH [--misses] [--under FOLDER]');
  process.exit(2);
}
const [checkout, truthFile] = positionals;
const truth = JSON.parse(fs.readFileSync(truthFile, 'utf8'));
const wanted = truth.routes.filter((route) => !route.exempt);
const exempt = truth.routes.filter((route) => route.exempt);

const all = await withPlumbline(checkout, (list) => list('list_routes', {}, 'routes'));
const listed = all.filter(({ file }) => file.startsWith(values.under));
const rows = [...new Map(listed.map((row) => [`${row.method} ${row.path} ${row.handler}`, row])).values()];
const isRight = (row) => wanted.some((route) => isTrueOf(row, route));
const isExempt = (row) => exempt.some((route) => row.method === route.method && hasAddressOf(row, route));
const judged = rows.filter((row) => isRight(row) || !isExempt(row));

if (values.misses) {
  for (const route of wanted.filter((each) => !isFound(each))) {
    console.log(['missed', route.method, route.path, route.file, route.name].filter(Boolean).join(' '));
  }
  for (const row of judged.filter((each) => !isRight(each))) {
    console.log(`wrong  ${row.method} ${row.path} ${row.handler} at ${row.file}:${row.line}`);
  }
}
console.log(
  `${path.basename(path.resolve(checkout))}: routes ${wanted.length}, found ${meanOf(wanted.map(isFound))}, ` +
    `rows ${judged.length}, right ${meanOf(judged.map(isRight))}, exempt rows ${rows.length - judged.length}`,
);

function isFound(route) {
  const methods = new Set(rows.filter((row) => isTrueOf(row, route)).map((row) => row.method));
  return methods.has(route.method) || (route.allows?.every((method) => methods.has(method)) ?? false);
}

function isTrueOf(row, route) {
  return hasAddressOf(row, route) && [route, ...(route.alternatives ?? [])].some((each) => hasHandler(row, each));
}

function hasAddressOf(row, route) {
  const isServed =
    row.method === route.method || (route.method === 'ANY' && (route.allows?.includes(row.method) ?? true));
  return isServed && shapeOf(row.path) === shapeOf(route.path);
}

function shapeOf(pattern) {
  const shape = pattern.replace(/\{(?:[^{}]|\{[^{}]*\})*\}|\*+/g, '{}');
  return truth.ignoresTrailingSlash ? shape.replace(/(?<=.)\/$/, '') : shape;
}

/** Without a name, anything in the file will do. A view that is a class is also handled by each of its methods. */
function hasHandler({ handler = '' }, { file, name, isClass }) {
  if (!file) return true;
  const [rowFile, , qualifiedName = ''] = handler.split('::');
  if (rowFile !== file) return false;
  // What follows the name in an id only tells overloads apart.
  const dotted = `.${/^[\p{ID_Continue}$.]*/u.exec(qualifiedName)[0]}`;
  return !name || dotted.endsWith(`.${name}`) || (isClass === true && dotted.includes(`.${name}.`));
}
