import assert from 'node:assert/strict';
import { checklistItems, parseDocument } from '../../src/knowledge/documents';

describe('a document that was copied from a web page', () => {
  it('keeps its metadata and its boxes, and the no-break spaces within its values', () => {
    const text = '---\nname: Go live\napplies_to:\n  - src/**\n---\n- [ ] Tag\n- [x] Push\n- Context\n';
    const bytes = Buffer.from(text.replaceAll(' ', '\u00A0').replace('src/**', 'my\u00A0src/**'));
    const { title, appliesTo, problems, content } = parseDocument({ stem: 'a', path: 'a.md', bytes });
    assert.deepEqual([title, appliesTo, problems], ['Go live', ['my\u00A0src/**'], []]);
    assert.deepEqual(checklistItems(content), [
      { text: 'Tag', checked: false },
      { text: 'Push', checked: true },
    ]);
  });
});
