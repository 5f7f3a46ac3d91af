import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { openEngine } from '../support/engine';
import { useProjects, type Project } from '../support/project';
import { posix } from '../support/systems';
import { openWorkflows } from '../support/workflows';

const DECISION = '## User\n\nWe decided to keep the CANARY in its cage.\n';
const PRIVATE = {
  '.gitignore': 'private/\n*.local.*\n',
  'a.py': 'def f():\n    return 1\n',
  '.env': 'CANARY=1\n',
  'private/notes.md': DECISION,
  'private/keys.json': '{ "CANARY": 1, "project_name": "CANARY", "classes": [{ "name": "CANARY" }] }',
  'private/keys.py': 'def CANARY(): ...\n',
  'docs/mine.local.md': DECISION,
  'docs/review.md': 'Read it twice.\n',
};

function link(project: Project, links: Record<string, string>) {
  for (const [file, target] of Object.entries(links)) {
    fs.mkdirSync(path.dirname(project.path(file)), { recursive: true });
    fs.symlinkSync(project.path(target), project.path(file));
  }
}

describe('a path that a repository chooses', () => {
  const newProject = useProjects();

  posix.it("leads through no link to an ignored file, to credentials or to git's own", async () => {
    const project = newProject(PRIVATE);
    project.commit();
    project.git('remote', 'add', 'origin', 'https://example.invalid/CANARY.git');
    link(project, {
      'processes/env.md': '.env',
      'processes/git.md': '.git/config',
      'processes/notes.md': 'private/notes.md',
      'processes/review.md': 'docs/review.md',
      checklists: 'docs',
      '.plumbline/memory': 'private',
      '.plumbline/config.json': 'private/keys.json',
      '.plumbline/ontology.json': 'private/keys.json',
      '.plumbline/baseline.json': 'private/keys.json',
      '.plumbline/workflows/keys.json': 'private/keys.json',
      'keys.py': 'private/keys.py',
    });
    const { envelope, refusal } = await openEngine(project);
    const processes = await envelope('list_processes');
    assert.deepEqual(
      processes.metadata.warnings!.filter((each) => each.startsWith('processes')),
      [
        'processes/env.md is left out: it leads to a file for credentials.',
        "processes/git.md is left out: it leads to version control's own data.",
        'processes/notes.md is left out: it leads to a file that git ignores.',
      ],
    );
    const reads = [
      'query_memory',
      'generate_documentation',
      'list_ontology_classes',
      'list_workflows',
      'list_findings',
    ];
    const answers = await Promise.all([
      ...reads.map((tool) => envelope(tool)),
      envelope('get_system_stats'),
      envelope('search_processes', { query: 'cage twice' }),
      envelope('get_checklist', { name: 'mine.local' }),
      envelope('analyze_code', { file_path: 'keys.py' }),
      envelope('analyze_code', { file_path: '.git/config', language: 'python' }),
    ]);
    assert.match(JSON.stringify(answers), /Read it twice/);
    assert.doesNotMatch(JSON.stringify(answers), /CANARY/);

    await refusal('record_memory', { text: 'Prices are in euros.' });
    await refusal('write_baseline');
    assert.deepEqual(fs.readdirSync(project.path('private')).sort(), ['keys.json', 'keys.py', 'notes.md']);
    assert.equal(fs.readFileSync(project.path('private/keys.json'), 'utf8'), PRIVATE['private/keys.json']);
  });

  it("in its config shows nothing that git ignores, by the user's own rules too", async () => {
    const config = JSON.stringify({ processes: { dir: 'private', checklist_dir: 'docs' } });
    const project = newProject({ ...PRIVATE, '.plumbline/config.json': config, '../rules': 'todo.md\n' });
    project.commit();
    project.git('config', 'core.excludesFile', project.path('../rules'));
    project.write({ 'docs/todo.md': DECISION });
    const { call, envelope } = await openEngine(project);
    assert.deepEqual(
      (await call('list_checklists')).checklists.map(({ name }) => name),
      ['review'],
    );
    assert.deepEqual((await envelope('list_processes')).metadata.warnings, [
      'private is left out: it is a folder that git ignores.',
    ]);
  });

  it("may be a submodule, or excluded from the index; and Plumbline's own folders may be ignored", async () => {
    const config = { processes: { dir: 'handbook' }, analysis: { exclude_patterns: ['handbook'] } };
    const { call } = await openEngine(
      newProject({
        '.gitignore': '.plumbline/\nchecklists/\n',
        '.plumbline/config.json': JSON.stringify(config),
        '.plumbline/memory/a.md': 'Prices are in euros.',
        'checklists/release.md': '',
        'handbook/.git': 'gitdir: elsewhere',
        'handbook/review.md': '',
      }),
    );
    const [processes, checklists] = [await call('list_processes'), await call('list_checklists')];
    assert.deepEqual([processes.count, checklists.count, (await call('query_memory')).total], [1, 1, 1]);
  });

  posix.it('gives a workflow no ignored transcripts, though its caller may name them', async () => {
    const project = newProject(PRIVATE);
    link(project, { chats: 'private' });
    const { run, define } = await openWorkflows(project);
    define('read', {
      parameters: { at: 'private' },
      steps: [{ name: 'chat_history', input: { folder: '{{params.at}}' } }],
    });
    define('docs', { steps: [{ name: 'chat_history', input: { folder: 'docs' } }] });
    const summary = async (name: string, parameters = {}) => (await run(name, parameters)).steps[0].summary;
    assert.match(await summary('read'), /^private is a folder that git ignores/);
    assert.match(await summary('read', { at: 'chats' }), /^chats leads to a folder that git ignores/);
    assert.match(await summary('docs'), /0 decisions. .*Left out, as it is a file that git ignores: mine.local.md/);
    assert.match(await summary('read', { at: 'private' }), /^Read 1 transcript: 1 decision\./);
  });
});
