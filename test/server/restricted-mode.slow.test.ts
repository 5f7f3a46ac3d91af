import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { EngineClient, type SessionOptions } from '../../src/server/client';
import { TOOLS } from '../../src/tools/registry';
import { ModelService } from '../support/model-service';
import { OsvService } from '../support/osv-service';
import { runCli, serve } from '../support/product';
import { eventually, SHOP, useProjects, type Project } from '../support/project';
import { posix } from '../support/systems';

const UNTRUSTED = { PLUMBLINE_TRUSTED: '0' };
const RESTRICTED_WINDOW = { editor: true, trusted: false };
const TAX = { file_path: 'src/tax.ts', target_type: 'function', target_name: 'salesTax' };
const EDIT = { ...TAX, new_code: 'export function salesTax(amount: number) {\n  return amount;\n}' };
const BRANCHES = Array.from({ length: 30 }, (_, n) => `  if (n === ${n}) return ${n * n};\n`).join('');
const TANGLE = { 'src/tangle.ts': `export function tangle(n: number) {\n${BRANCHES}}\n` };
const FILES = {
  ...SHOP,
  'kept.ts': 'export function keptDespiteTheRule() {}\n',
  'requirements.txt': 'django==3.2.1\n',
};

function connect(project: Project, session: SessionOptions) {
  const client = new EngineClient({ root: project.root, session });
  project.onCleanUp(() => client.close());
  return client;
}

/** Puts a `git` first on the PATH that notes each run and then is the real one. Gives the number of runs so far. */
function countGitRuns(project: Project) {
  const real = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  const [folder, log] = [path.join(project.scratch, 'bin'), path.join(project.scratch, 'git.log')];
  fs.mkdirSync(folder);
  fs.writeFileSync(log, '');
  fs.writeFileSync(path.join(folder, 'git'), `#!/bin/sh\nprintf . >> '${log}'\nexec '${real}' "$@"\n`, { mode: 0o755 });
  const before = process.env.PATH;
  process.env.PATH = `${folder}${path.delimiter}${before}`;
  project.onCleanUp(() => (process.env.PATH = before));
  return () => fs.statSync(log).size;
}

describe('Restricted Mode', () => {
  const newProject = useProjects();

  /** Only git can tell that `tangle.ts` has changed lately, and that `kept.ts` belongs to the project despite `rules`. */
  function checkout(rules = 'kept.ts\n') {
    const project = newProject(FILES);
    project.commit();
    project.write(TANGLE);
    project.commit();
    project.write({ '.gitignore': rules });
    return project;
  }

  // The recording `git` is a shell script, which Windows would pass over.
  posix.it(
    'runs no git and writes nothing, whichever tool is called, and refuses only what waits for trust',
    async () => {
      const shop = checkout();
      const status = shop.git('status', '--porcelain', '--ignored');
      const gitRuns = countGitRuns(shop);
      const window = connect(shop, RESTRICTED_WINDOW);
      const file = { filePath: 'src/tax.ts', changeType: 'modified' };
      const { data: context } = await window.call('get_implementation_context', { paths: ['src/tax.ts'] });
      const { data: intent } = await window.call('start_controlled_change', { scope: { allowed_files: ['src'] } });
      const inputs = {
        explore: { query: 'tax' },
        query_code: { query: 'tax' },
        query_code_with_context: { query: 'tax' },
        get_file_context: { filePath: 'src/tax.ts' },
        get_symbol_references: { symbol_name: 'salesTax' },
        get_blast_radius: { files: ['src/tax.ts'] },
        get_relationships: { filePath: 'src/tax.ts' },
        get_implementation_context: { paths: ['src/tax.ts'] },
        get_implementation_context_page: { context_id: context.context_id, facet: 'tests' },
        get_complexity: { path: 'src' },
        security_scan: { file_path: 'src/tax.ts' },
        analyze_code: { file_path: 'src/tax.ts' },
        extract_code: TAX,
        start_controlled_change: { scope: { allowed_files: ['docs'] }, owner: 'another' },
        finish_controlled_change: { intent_id: intent.intent_id },
        get_process: { name: 'none' },
        search_processes: { query: 'none' },
        get_checklist: { name: 'none' },
        update_file: file,
        update_files: { files: [file] },
      };
      const refused = {};
      for (const { name } of TOOLS) {
        const { error } = await window.call(name, inputs[name]);
        if (!error || ['PROCESS_NOT_FOUND', 'CHECKLIST_NOT_FOUND'].includes(error.code)) continue;
        assert.match(error.message, /the workspace is not trusted/, name);
        (refused[error.code] ??= []).push(name);
      }
      assert.deepEqual(refused, {
        GIT_ERROR: ['analyze_changed_paths', 'generate_pr_summary'],
        READ_ONLY: [
          'write_baseline',
          'update_symbol',
          'rename_symbol',
          'record_memory',
          'update_memory',
          'execute_workflow',
          'refresh_entity',
        ],
        SERVICE_UNAVAILABLE: ['scan_dependencies'],
      });
      assert.equal((await window.call('get_blast_radius')).error?.code, 'GIT_ERROR');
      assert.equal((await window.call('analyze_changed_paths', { changed_paths: ['src'] })).error?.code, 'GIT_ERROR');
      assert.equal((await window.exportGraph('nothing')).error?.code, 'INVALID_INPUT');

      const events = [];
      window.onEvent((event) => events.push(event));
      await eventually(async () => (await window.call('get_system_stats')).data.watching);
      shop.write({ '.gitignore': 'kept.ts\nlater.ts\n' });
      await eventually(() => events.some(({ files }) => files?.includes('.gitignore')));
      await window.close();
      await shop.enginesGone();
      assert.equal(gitRuns(), 0);
      assert.equal(shop.git('status', '--porcelain', '--ignored'), status);
      assert.equal(gitRuns(), 1);
    },
  );

  posix.it('lets the index use git only while a trusted client is there, and opens it to no other', async () => {
    const shop = checkout();
    const gitRuns = countGitRuns(shop);
    const untrusted = await serve(shop, [], { ...UNTRUSTED, PATH: process.env.PATH });
    assert.deepEqual([await untrusted.find('keptDespiteTheRule', { kind: 'function' }), gitRuns()], [[], 0]);

    const trusted = connect(shop, {});
    assert.equal((await trusted.call('analyze_changed_paths')).error, null);
    assert.equal((await untrusted.envelope('analyze_changed_paths')).error.code, 'GIT_ERROR');
    await trusted.call('get_production_triage');
    await trusted.close();
    shop.commit();
    const runs = gitRuns();
    assert.equal((await untrusted.envelope('analyze_repository')).data.total_files, 3);
    assert.deepEqual([runs > 0, gitRuns()], [true, runs]);
  });

  it('states the gap, and after trust is granted answers as if it had been there from the start', async () => {
    const shop = checkout();
    async function view(client: EngineClient) {
      const { data, metadata } = await client.call('get_production_triage');
      const { data: index } = await client.call('analyze_repository');
      const priority = data.hotspots.find(({ family }) => family === 'complexity').priority;
      return { run: data.run_id, priority, files: index.total_files, warnings: metadata.warnings };
    }
    // It stays, so that the one engine sees the change of trust.
    await connect(shop, { trusted: false }).ready();
    const window = connect(shop, RESTRICTED_WINDOW);
    const before = await view(window);
    await window.close();
    const after = await view(connect(shop, { editor: true, trusted: true }));
    assert.match(before.warnings!.join(), /^Git is not run, as the workspace is not trusted/);
    assert.deepEqual([before.files, after.files, after.warnings], [3, 4, undefined]);
    assert.ok(after.priority > before.priority);

    const fresh = runCli(shop, ['call', 'get_production_triage'], shop.root, {
      PLUMBLINE_CACHE_DIR: path.join(shop.scratch, 'another cache'),
    });
    const { run_id, hotspots } = JSON.parse(fresh.stdout).data;
    assert.deepEqual(
      [run_id, hotspots.find(({ family }) => family === 'complexity').priority],
      [after.run, after.priority],
    );
  });

  it('does not serve a saved run that lacks the history to a later, trusted engine', async () => {
    const shop = checkout('');
    const untrusted = await serve(shop, [], UNTRUSTED);
    const before = (await untrusted.envelope('list_findings', { family: 'complexity' })).data.items[0];
    await untrusted.envelope('get_run_summary');
    await untrusted.client.close();
    await shop.enginesGone();
    const after = (await (await serve(shop)).envelope('list_findings', { family: 'complexity' })).data.items[0];
    assert.ok(after.id === before.id && after.priority > before.priority);
  });

  it("refuses agents' writes for as long as a restricted window is open", async () => {
    const shop = newProject(SHOP);
    const agent = await serve(shop, ['--tools', 'all']);
    const window = connect(shop, RESTRICTED_WINDOW);
    await window.call('help');
    const { error } = await agent.envelope('update_symbol', EDIT);
    assert.equal(error.code, 'READ_ONLY');
    assert.match(error.message, /an editor window in Restricted Mode/);
    assert.equal((await agent.envelope('get_workflow_status', { cancel: true })).error.code, 'READ_ONLY');
    assert.equal((await connect(shop, {}).callPrivate('record', { text: 'A fact.' })).error?.code, 'READ_ONLY');
    assert.equal((await agent.envelope('extract_code', TAX)).error, null);
    assert.deepEqual(fs.readdirSync(shop.root, { recursive: true }).length, 3);

    // An untrusted agent is no window, and holds up nobody.
    await (await serve(shop, [], UNTRUSTED)).envelope('help');
    await window.close();
    assert.equal((await agent.envelope('update_symbol', EDIT)).data.status, 'updated');
  });

  it('asks no model and no advisory service, and says so', async () => {
    const shop = newProject(FILES);
    const [model, osv] = [await ModelService.start(shop), await OsvService.start(shop)];
    const env = {
      PLUMBLINE_CHAT_MODELS: 'custom/m',
      PLUMBLINE_EMBEDDING_MODEL: 'custom/e',
      PLUMBLINE_CUSTOM_URL: model.url,
      PLUMBLINE_OSV_URL: osv.url,
    };
    async function ask(more: object) {
      const { client, envelope } = await serve(shop, [], { ...env, ...more });
      const { data, metadata } = await envelope('query_code', { query: 'sales tax' });
      return {
        found: data.results.length > 0,
        warnings: metadata.warnings,
        isListed: (await client.listTools()).tools.some(({ name }) => name === 'scan_dependencies'),
        refusal: (await envelope('scan_dependencies')).error?.message,
        wereAsked: [model.requests.length > 0, osv.requests.length > 0],
      };
    }
    assert.deepEqual(await ask(UNTRUSTED), {
      found: true,
      warnings: ['No model is asked, as the workspace is not trusted.'],
      isListed: false,
      refusal: 'scan_dependencies asks an outside service, and the workspace is not trusted.',
      wereAsked: [false, false],
    });
    assert.deepEqual(await ask({ PLUMBLINE_TRUSTED: '1' }), {
      found: true,
      warnings: undefined,
      isListed: true,
      refusal: undefined,
      wereAsked: [true, true],
    });
  });

  it('starts no server whose trust is in doubt, and no untrusted one for HTTP', () => {
    const shop = newProject(SHOP);
    const doubtful = runCli(shop, ['serve'], shop.root, { PLUMBLINE_TRUSTED: 'false' });
    assert.equal(doubtful.status, 1);
    assert.match(doubtful.stderr, /PLUMBLINE_TRUSTED must be 0 or 1, and is "false"/);
    const http = runCli(shop, ['serve', '--http', '0'], shop.root, UNTRUSTED);
    assert.equal(http.status, 2);
    assert.match(http.stderr, /--http needs trust, and PLUMBLINE_TRUSTED is 0/);
  });
});
