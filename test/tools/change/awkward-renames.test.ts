import assert from 'node:assert/strict';
import fs from 'node:fs';
import { awkwardRenames, outcomeOf, replaceFiles, type AwkwardRename } from '../../support/awkward-renames';
import { openEngine } from '../../support/engine';
import { useProjects } from '../../support/project';

/** After a rename every line but those that say `@keeps` has the new name. Otherwise no file has changed. */
function wantedTexts({ outcome, input, files }: AwkwardRename) {
  if (outcome === 'gap' || outcome === 'refused') return Object.values(files);
  const oldName = /:\d+$/.test(input.target_name) ? 'old' : input.target_name.split('.').at(-1);
  const renamed = (line: string) =>
    line.includes('@keeps') ? line : line.replace(new RegExp(`\\b${oldName}\\b`, 'g'), input.new_name);
  return Object.values(files).map((text) => text.replace(/.+/g, renamed));
}

describe('rename_symbol on awkward programs', () => {
  const project = useProjects();

  // One engine serves all programs of a language, since starting it takes longer than a rename.
  for (const language of ['python', 'javascript', 'java', 'go', 'rust']) {
    it(`renames, lists or refuses in ${language}`, async () => {
      const shop = project();
      const { call } = await openEngine(shop);
      for (const program of awkwardRenames(language)) {
        const { name, input, files } = program;
        replaceFiles(shop.root, files);
        const paths = new Map(Object.keys(files).map((file) => [file, file]));
        const outcome = await outcomeOf(async (more) => {
          const answer = await call('rename_symbol', { ...input, ...more });
          if (answer.status === 'renamed') for (const { from, to } of answer.moved) paths.set(from, to);
          return answer;
        });
        const texts = [...paths.values()].map((file) => fs.readFileSync(shop.path(file), 'utf8'));
        assert.deepEqual({ name, outcome, texts }, { name, outcome: program.outcome, texts: wantedTexts(program) });
      }
    });
  }
});
