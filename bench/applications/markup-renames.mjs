// Renames declarations that markup uses, with the defaults, and asks the framework's own checker what that has broken:
//   node bench/applications/markup-renames.mjs CHECKOUT CHECKER
//
// CHECKOUT has its dependencies installed, and is not written to. CHECKER is a name in `markup/checkers.mjs`. COUNT is
// how many renames are tried (50), and SEED which. Each is first tried on the unchanged project. It goes through if the
// first call writes it, and it is breaking if the checker then has an error that it did not have before. A
// declaration that is no symbol, such as the key of an untyped object, cannot be asked for, and is counted apart.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { failingAmong } from '../changes/batches.mjs';
import { CHECKERS } from './markup/checkers.mjs';
import { ToolFailure, withPlumbline } from './plumbline.mjs';

const COUNT = Number(process.env.COUNT ?? 50);
const SEED = process.env.SEED ?? '';
const BATCH = 25;
const SHOWN_CAUSES = 3;

async function main([checkout, checkerName]) {
  const checker = CHECKERS[checkerName];
  if (!checker) throw new Error(`Give a checkout, and one of these checkers: ${Object.keys(CHECKERS).join(', ')}.`);
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'plumbline-bench-')));
  const copy = { original: path.resolve(checkout), root: path.join(scratch, path.basename(checkout)), checker };
  try {
    fill(copy);
    const used = await checker.usedByMarkup(copy.root);
    const baseline = checker.errors(copy.root);
    const counts = await withPlumbline(copy.root, (_, call) => measure({ ...copy, call, baseline }, drawn(used)));
    console.log(path.basename(checkout), JSON.stringify({ used: used.length, baseline: baseline.length, ...counts }));
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

function fill({ original, root }) {
  const filter = (file) => !['.git', 'node_modules'].includes(path.basename(file));
  fs.cpSync(original, root, { recursive: true, filter });
  fs.symlinkSync(path.join(original, 'node_modules'), path.join(root, 'node_modules'), 'junction');
}

/** Each gets a new name of its own, so that two renames in one batch cannot make up for each other. */
function drawn(declarations) {
  const rank = ({ id }) => createHash('sha256').update(`${SEED}${id}`).digest('hex');
  return declarations
    .map((each) => ({ ...each, id: `${each.file}:${each.line} ${each.kind} ${each.name}` }))
    .sort((a, b) => (rank(a) < rank(b) ? -1 : 1))
    .map((each, i) => ({ ...each, newName: `${each.name}Anew${i}` }));
}

async function measure(copy, renames) {
  const counts = { tried: 0, noSymbol: 0, written: 0, held: 0, refused: 0, breaking: 0 };
  const written = [];
  for (const each of renames) {
    if (counts.tried === COUNT) break;
    const { outcome, reason, answer } = await rename(copy, each);
    counts[outcome]++;
    if (outcome !== 'noSymbol') counts.tried++;
    console.log(`  ${outcome} ${each.id}${reason ? `: ${reason}` : ''}`);
    if (outcome !== 'written') continue;
    written.push(each);
    undo(copy, answer);
  }
  for (let start = 0; start < written.length; start += BATCH) {
    const failing = await failingAmong(written.slice(start, start + BATCH), (batch) => tryBatch(copy, batch));
    for (const { id, fault } of failing) console.log(`  BREAKS ${id}: ${fault}`);
    counts.breaking += failing.length;
  }
  return counts;
}

async function tryBatch(copy, renames) {
  const done = new Map();
  for (const each of renames) {
    const { outcome, answer } = await rename(copy, each);
    if (outcome === 'written') done.set(each, answer);
  }
  const added = addedErrors(copy.baseline, copy.checker.errors(copy.root));
  for (const answer of [...done.values()].reverse()) undo(copy, answer);
  const faults = added.map(({ file, line, message }) => `${file}:${line} ${message.slice(0, 200)}`);
  return { written: [...done.keys()], fault: faults.slice(0, SHOWN_CAUSES).join('; ') };
}

/** A rename keeps each line in its place, but changes columns and the names in messages, so those are not compared. */
function addedErrors(before, after) {
  const keyOf = ({ file, line, code }) => `${file}:${line} ${code}`;
  const known = before.map(keyOf);
  return after.filter((error) => {
    const at = known.indexOf(keyOf(error));
    if (at >= 0) known.splice(at, 1);
    return at < 0;
  });
}

async function rename(copy, declaration) {
  if (declaration.kind === 'field' && !(await isSymbol(copy, declaration))) return { outcome: 'noSymbol' };
  const {
    data: answer,
    warnings = [],
    error,
  } = await callOn(copy, declaration, 'rename_symbol', { new_name: declaration.newName });
  if (error?.code === 'SYMBOL_NOT_FOUND') return { outcome: 'noSymbol' };
  if (error) return { outcome: 'refused', reason: error.message };
  if (answer.status !== 'renamed') {
    const doubts = [...answer.not_renamed, ...(answer.gaps ?? [])];
    const causes = doubts.map(({ file, line, reason, message }) => `${file}:${line} ${reason ?? message}`);
    return { outcome: 'held', reason: (causes.length > 0 ? causes : warnings).slice(0, SHOWN_CAUSES).join('; ') };
  }
  const file = answer.moved.find(({ from }) => from === declaration.file)?.to ?? declaration.file;
  const line = fs.readFileSync(path.join(copy.root, file), 'utf8').split('\n')[declaration.line - 1];
  if (line.includes(declaration.newName)) return { outcome: 'written', answer };
  undo(copy, answer);
  return { outcome: 'refused', reason: 'The name led to another declaration.' };
}

/** A key's name may lead to a namesake that is declared elsewhere. */
async function isSymbol(copy, declaration) {
  const { data, error } = await callOn(copy, declaration, 'extract_code');
  if (error) return error.code !== 'SYMBOL_NOT_FOUND';
  return data.line_start <= declaration.line && declaration.line <= data.line_end;
}

/** Names the target as a user would: with its owner, or else bare, and by its id if that is ambiguous. */
async function callOn({ call }, { file, line, kind, name, owner }, tool, input = {}) {
  const ask = (target_name) =>
    call(tool, { file_path: file, target_type: kind, target_name, ...input }).catch((failure) => {
      if (failure instanceof ToolFailure) return JSON.parse(failure.text);
      throw failure;
    });
  let answer = await ask(owner ? `${owner}.${name}` : name);
  if (owner && answer.error?.code === 'SYMBOL_NOT_FOUND') answer = await ask(name);
  const candidate = answer.error?.details?.candidates?.findLast((each) => each.file === file && each.line <= line);
  return candidate ? ask(candidate.id) : answer;
}

function undo({ root }, { backup_path, moved }) {
  for (const { to } of moved) fs.rmSync(path.join(root, to));
  fs.cpSync(backup_path, root, { recursive: true });
}

await main(process.argv.slice(2));
