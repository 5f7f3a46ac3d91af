// Plants flaws and their safe twins in copies of real applications, and counts those that the security scan reports.
//
// Usage: node bench/security/planted.mjs FOLDER --repos CHECKOUTS [--only NAME] [--keep DIR]
// FOLDER has one file NAME.txt for each application, in the format that `README.md` describes.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { withPlumbline } from '../applications/plumbline.mjs';

const HEADER = /^\/\/- (?:(flaw \d+) (CWE-\d+)|(twin \d+|support)) (\S+)(?: after (\d+))?\s*$/;

const options = { repos: { type: 'string' }, only: { type: 'string' }, keep: { type: 'string' } };
const { values, positionals } = parseArgs({ allowPositionals: true, options });
const names = fs.readdirSync(positionals[0]).flatMap((file) => /^(.+)\.txt$/.exec(file)?.[1] ?? []);
const outcomes = [];
for (const name of names.filter((each) => (values.only ?? each) === each)) outcomes.push(...(await score(name)));
const count = (role) => {
  const all = outcomes.filter((each) => each.role.startsWith(role));
  return `${all.filter(({ isReported }) => isReported).length} of ${all.length}`;
};
console.log(`found ${count('flaw')} flaws, flagged ${count('twin')} twins`);

async function score(name) {
  const root = path.join(values.keep ?? fs.mkdtempSync(path.join(os.tmpdir(), 'plumbline-planted-')), name);
  const filter = (file) => !['.git', 'node_modules'].includes(path.basename(file));
  fs.cpSync(path.join(values.repos, name), root, { recursive: true, filter });
  const blocks = blocksOf(fs.readFileSync(path.join(positionals[0], `${name}.txt`), 'utf8'));
  const roles = plant(root, blocks);
  const found = await withPlumbline(root, (list) => list('cross_file_security_scan', {}, 'vulnerabilities'));
  if (!values.keep) fs.rmSync(path.dirname(root), { recursive: true });
  const planted = new Map(blocks.filter(({ role }) => role !== 'support').map(({ role, cwe }) => [role, cwe]));
  return [...planted].map(([role, cwe]) => {
    const touches = (each) => placesOf(each).some(({ file, line }) => roles.get(`${file}:${line}`) === role);
    const report = found.find((each) => (cwe ?? each.cwe) === each.cwe && touches(each));
    if (cwe && !report) console.log(`  ${name}: missed ${role} ${cwe}`);
    if (!cwe && report) console.log(`  ${name}: flagged ${role}, ${report.file}:${report.line} ${report.message}`);
    return { role, isReported: report !== undefined };
  });
}

function placesOf(vulnerability) {
  return [vulnerability, ...vulnerability.taint_flow, ...(vulnerability.also_from ?? [])];
}

function blocksOf(text) {
  const blocks = [];
  for (const line of text.trimEnd().split('\n')) {
    const [isHeader, flaw, cwe, other, file, after] = HEADER.exec(line) ?? [];
    if (isHeader) blocks.push({ role: flaw ?? other, cwe, file, after: Number(after ?? Infinity), lines: [] });
    else blocks.at(-1)?.lines.push(line);
  }
  return blocks;
}

/** Writes the blocks into their files. Returns the role of each added line, by `file:line`. */
function plant(root, blocks) {
  const roles = new Map();
  for (const file of new Set(blocks.map((each) => each.file))) {
    const target = path.join(root, file);
    const old = fs.existsSync(target) ? fs.readFileSync(target, 'utf8').replace(/\n$/, '').split('\n') : [];
    const added = blocks
      .filter((each) => each.file === file)
      .flatMap(({ role, after, lines }) =>
        lines.map((text) => ({ text, role, at: Math.min(after, old.length) + 0.5 })),
      );
    const all = [...old.map((text, i) => ({ text, at: i + 1 })), ...added].sort((a, b) => a.at - b.at);
    for (const [i, { role }] of all.entries()) roles.set(`${file}:${i + 1}`, role);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.writeFileSync(target, all.map(({ text }) => `${text}\n`).join(''));
  }
  return roles;
}
