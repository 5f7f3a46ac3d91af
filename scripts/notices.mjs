// Gathers the licences of all that the bundles and wasm/ hold. `plumbline license info` reads the headings back.
import fs from 'node:fs';
import path from 'node:path';
import { WASM_SOURCES } from './copy-wasm.mjs';
import { IN_PACKAGE, IN_WASM, LICENSED_AS } from './embedded-works.mjs';
import { project } from './steps.mjs';

const INTRODUCTION = 'Plumbline includes the following works of others. Each heading is followed by its licence.';
const RULE = '#'.repeat(100);

/** Takes esbuild's metafiles. Throws if a work has no licence to show. */
export function noticesOf(metafiles) {
  const bundled = metafiles.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set([...bundled, ...WASM_SOURCES].flatMap(packageFolderOf));
  const packages = [...folders].map((folder) => packageIn(path.resolve(project, folder)));
  const embedded = [...packages.flatMap(({ name }) => IN_PACKAGE[name] ?? []), ...WASM_SOURCES.flatMap(worksInWasm)];
  const sections = new Set([...packages, ...embedded].map(sectionOf));
  return [`${INTRODUCTION}\n`, ...[...sections].sort((a, b) => a.localeCompare(b, 'en'))].join('\n');
}

function packageFolderOf(file) {
  return /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? [];
}

function packageIn(folder) {
  const { name, version, license } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const holder = name in LICENSED_AS ? path.join(project, 'node_modules', LICENSED_AS[name]) : folder;
  const files = fs.readdirSync(holder).filter((file) => /^(licen[cs]e|copying|notice)\b/i.test(file));
  if (!license || files.length === 0) throw new Error(`${name} names no licence, or has no file with its text.`);
  const texts = files.sort().map((file) => fs.readFileSync(path.join(holder, file), 'utf8').trim());
  return { name, version, license, text: texts.join('\n\n').replaceAll('\r\n', '\n') };
}

function worksInWasm(file) {
  const works = IN_WASM[path.basename(file)];
  if (!works) throw new Error(`Say in scripts/embedded-works.mjs whose work ${path.basename(file)} is.`);
  return works;
}

function sectionOf({ name, version, license, copyrights, text = mitText(copyrights) }) {
  return `${RULE}\n${name}${version ? ` ${version}` : ''} (${license})\n\n${text}\n`;
}

/** Plumbline's own licence has the same terms. */
function mitText(copyrights) {
  const own = fs.readFileSync(path.join(project, 'LICENSE'), 'utf8');
  return `${copyrights.join('\n')}\n\n${own.slice(own.indexOf('Permission is hereby granted')).trim()}`;
}
