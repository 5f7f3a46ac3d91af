import assert from 'node:assert/strict';
import { Ontology } from '../../src/knowledge/ontology';
import { RepositoryGuard } from '../../src/workspace/repository-guard';
import { useProjects } from '../support/project';

describe('the ontology', () => {
  const project = useProjects();
  const read = (text: string) => Ontology.read(new RepositoryGuard(project({ '.plumbline/ontology.json': text }).root));

  it('classifies by whole words in any form', () => {
    const texts = {
      'We chose SQLite instead of Postgres.': 'Decision',
      'This leaks a handle and crashes on Windows.': 'Risk',
      'Always name tests after behaviour.': 'Convention',
      'The asterisk is a wildcard.': 'Detail',
    };
    const ontology = Ontology.read(new RepositoryGuard(project().root));
    assert.deepEqual(
      Object.keys(texts).map((text) => ontology.classify(text)),
      Object.values(texts),
    );
  });

  it("takes a team's classes, and more keywords for its own", () => {
    const ontology = read(`\uFEFF{ // Ours.\r\n"version": 1, "classes": [
      {"name": "Outage", "extends": "incident"}, "Runbook",
      {"name": "Incident", "extends": "risk", "keywords": ["post mortem"]},
      {"name": "decision", "keywords": ["beschlossen"]},
    ]}`);
    assert.deepEqual(ontology.problems, []);
    assert.deepEqual(
      [ontology.classify('A crash; see the post-mortem.'), ontology.classify('Beschlossen.')],
      ['Incident', 'Decision'],
    );
    assert.deepEqual(
      [ontology.isA('Outage', 'Risk'), ontology.isA('Risk', 'Outage'), ontology.required('runbook')],
      [true, false, 'Runbook'],
    );
  });

  it('loses only what a mistake is in', () => {
    const classes = [
      { name: 'A', extends: 'B' },
      { name: 'B', extends: 'A' },
      { name: 'C', extends: 'Z' },
      { name: 'D', keyword: 'x' },
    ];
    const ontology = read(JSON.stringify({ classes }));
    assert.deepEqual(
      ontology.problems.map((each) => each.replace('.plumbline/ontology.json: ', '')),
      [
        'classes[3]: Unrecognized key: "keyword". The class is ignored.',
        'B cannot extend A: that is a cycle.',
        'C extends Z, which is no class.',
      ],
    );
    assert.deepEqual(
      ontology.classes.filter((each) => !each.built_in).map((each) => [each.name, each.extends]),
      [
        ['A', 'B'],
        ['B', null],
        ['C', null],
      ],
    );
  });

  it('ignores a file that is broken or newer', () => {
    assert.match(read('{"classes": [').problems[0], /Not valid JSON at line 1.*The whole file is ignored/);
    const newer = read('{"version": 2, "classes": ["A"]}');
    assert.deepEqual([newer.find('A'), /needs a newer Plumbline/.test(newer.problems[0])], [undefined, true]);
  });
});
