import assert from 'node:assert/strict';
import { withoutSecrets } from '../../../src/search/documents/secrets';

describe('a value that is one word with a digit, under a key that may be a secret’s', () => {
  it('is masked in any document', () => {
    const lines = ['key: a8f3k29dk3', 'db_password: "hunter2hunter"', '<password>s3cr3tvalue</password>'];
    for (const type of ['messages', 'markup', 'config'] as const) {
      assert.deepEqual(withoutSecrets(lines.join('\n'), type).split('\n'), [
        'key: (masked)',
        'db_password: "(masked)"',
        '<password>(masked)</password>',
      ]);
    }
  });

  it('is told from a message, a label and an expression', () => {
    const text =
      'password: Passwort\npassword: At least 12 characters\ntoken: {{ token_2fa }}\n<li :key="row2">\nkey: title';
    for (const type of ['messages', 'markup'] as const) assert.equal(withoutSecrets(text, type), text);
  });
});
