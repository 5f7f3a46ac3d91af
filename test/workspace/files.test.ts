import assert from 'node:assert/strict';
import { readSourceText, readWorkspaceText } from '../../src/workspace/files';
import { useProjects } from '../support/project';

describe('reading files', () => {
  const project = useProjects();
  const read = (content: string | Buffer, file = 'a.js') => {
    const result = readSourceText(project({ [file]: content }).root, file, 1024 * 1024);
    return 'text' in result ? result.text : result;
  };

  it('keeps a BOM and line ends, and replaces stray bytes', () => {
    assert.equal(read('\uFEFFa\r\nb'), '\uFEFFa\r\nb');
    assert.equal(read(Buffer.from('// café\nf()', 'latin1')), '// caf\uFFFD\nf()');
  });

  it('names the reason for skipping a file', () => {
    assert.deepEqual(read('x\n'.repeat(600_000)), { skipped: 'larger than 1 MB (analysis.max_file_size_mb)' });
    assert.deepEqual(read(Buffer.from('\uFEFFlet a;', 'utf16le')), {
      skipped: 'binary, or text that is not saved as UTF-8',
    });
    assert.deepEqual(read(`/*!\n * Licence\n */\n${'a();'.repeat(5000)}`), { skipped: 'minified' });
    assert.deepEqual(read('a();', 'lib.min.js'), { skipped: 'minified' });
    assert.deepEqual(readSourceText(project().root, 'gone.js', 1), { skipped: 'unreadable (ENOENT)' });
  });

  it('does not take one long line, or old Mac line ends, for minified code', () => {
    for (const text of [`const logo = '${'A'.repeat(9000)}';\n${'draw(logo);\n'.repeat(40)}`, 'a();\r'.repeat(5000)]) {
      assert.equal(read(text), text);
    }
  });

  it('does not take a short module with a long literal for minified code', () => {
    for (const literal of [
      `'data:image/png;base64,${'iVBORw0K'.repeat(80_000)}'`,
      `"${'<path style=\\"fill: url(#a);\\" d=\\"M 1 2\\"/>'.repeat(500)}"`,
      `\`\n${'.a{color:rgb(1,2,3);}'.repeat(500)}\n\``,
      `[${'0x89, '.repeat(5000)}]`,
      `[${'{ "code": "DE", "size": 1 }, '.repeat(500)}]`,
      `1;\n//# sourceMappingURL=data:application/json;base64,${'eyJ2ZXJz'.repeat(50_000)}`,
    ]) {
      const text = `import { draw } from './draw';\nconst LOGO = ${literal}\ndraw(LOGO);\n`;
      assert.equal(read(text), text, literal.slice(0, 40));
    }
    assert.deepEqual(read(`var a="${'A'.repeat(9000)}";${'b("c",/"/);d();'.repeat(400)}`), { skipped: 'minified' });
    assert.deepEqual(read(`load([${'[1,2],'.repeat(100_000)}])`), { skipped: 'minified' });
  });

  it('gives a manifest without its BOM, and nothing from outside the workspace', () => {
    const { root } = project({ 'package.json': '\uFEFF{}', '../other.json': '{}' });
    assert.deepEqual(
      ['package.json', '../other.json', 'none.json', '.'].map((file) => readWorkspaceText(root, file)),
      ['{}', undefined, undefined, undefined],
    );
  });
});
