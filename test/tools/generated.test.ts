import assert from 'node:assert/strict';
import fs from 'node:fs';
import { generatedFiles, settingsSections } from '../../scripts/generate';

describe('the generated references', () => {
  it('say what the sources do (if not, run `npm run generate`)', async () => {
    for (const [file, text] of await generatedFiles()) assert.equal(fs.readFileSync(file, 'utf8'), text, file);
  });

  it('give each section of settings a heading, and drop the links that work only in the editor', () => {
    const views = { title: 'Views', properties: { 'p.lens': { default: false, description: 'Above <each> one.' } } };
    const model = {
      default: 'off',
      scope: 'machine',
      enum: ['off', 'on'],
      enumDescriptions: ['None.', 'The first.'],
      markdownDescription: 'See `#p.lens#`.\n\nUse [Set Key](command:p.setKey) or [the web](https://example.com).',
    };
    const sections = [
      '## Views\n\n- **`p.lens`** = `false`. Above \\<each> one.',
      '## Models\n\n- **`p.model`** = `"off"`. See `p.lens`. Use Set Key or [the web](https://example.com). _User only._\n  - `off`: None.\n  - `on`: The first.',
    ];
    assert.deepEqual(settingsSections([views, { title: 'Models', properties: { 'p.model': model } }]), sections);
    assert.deepEqual(settingsSections(views), sections.slice(0, 1));
  });
});
