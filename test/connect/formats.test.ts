import assert from 'node:assert/strict';
import { withValues } from '../../src/connect/format';
import { JSON_FORMAT } from '../../src/connect/json-format';
import { TOML_FORMAT } from '../../src/connect/toml-format';

const WANTED = { servers: { ours: { command: 'C:\\new' } } };

const JSON_CASES = {
  'adds beside others, whose comments and layout stay': [
    '// top\n{\n\t"servers": { // ours too\n\t\t// about a\n\t\t"a": {"args":[1,  2]}, // after a\n\t},\n}',
    '// top\n{\n\t"servers": { // ours too\n\t\t"ours": {\n\t\t\t"command": "C:\\\\new"\n\t\t},\n\t\t// about a\n\t\t"a": {"args":[1,  2]}, // after a\n\t},\n}',
  ],
  'adds the servers, indented as the file is': [
    '{\n    "big": 12345678901234567890\n}\n',
    '{\n    "servers": {\n        "ours": {\n            "command": "C:\\\\new"\n        }\n    },\n    "big": 12345678901234567890\n}\n',
  ],
  'fills an empty object, and of two the one that counts': [
    '{\n  "servers": {},\n  "servers": {}\n}',
    '{\n  "servers": {},\n  "servers": {\n    "ours": {\n      "command": "C:\\\\new"\n    }\n  }\n}',
  ],
  'fills a file of comments': [
    '// one\n// two',
    '// one\n// two\n{\n  "servers": {\n    "ours": {\n      "command": "C:\\\\new"\n    }\n  }\n}\n',
  ],
  'replaces only the value that differs': [
    '{"ours": {"command": 1},\n"servers": {"ours": {"command": /* was */ "old", "x": 1}}}',
    '{"ours": {"command": 1},\n"servers": {"ours": {"command": /* was */ "C:\\\\new", "x": 1}}}',
  ],
};

const TOML_CASES = {
  'adds after others, whose comments and layout stay': [
    "# top\nbig=9007199254740993\nday = 2024-01-01\n[servers.a] # a\n  command = 'a'",
    '# top\nbig=9007199254740993\nday = 2024-01-01\n[servers.a] # a\n  command = \'a\'\n\n[servers.ours]\ncommand = "C:\\\\new"\n',
  ],
  'replaces a value of several lines, and is not misled by a string or by another table': [
    'text = """\n[servers.ours]\ncommand = 1\n"""\n[ servers . "ours" ]\n  command = [\n"#", # one\n] # was\nx = 1\n[b]\ncommand = 2\n',
    'text = """\n[servers.ours]\ncommand = 1\n"""\n[ servers . "ours" ]\n  command = "C:\\\\new" # was\nx = 1\n[b]\ncommand = 2\n',
  ],
  'adds a key to its own table': [
    '[servers.ours]\nx = 1\n[servers.ours.env]\ncommand = 2\n',
    '[servers.ours]\ncommand = "C:\\\\new"\nx = 1\n[servers.ours.env]\ncommand = 2\n',
  ],
};

for (const [name, format, cases] of [
  ['JSON', JSON_FORMAT, JSON_CASES],
  ['TOML', TOML_FORMAT, TOML_CASES],
] as const) {
  describe(`changing a client's ${name}`, () => {
    for (const [title, texts] of Object.entries(cases)) {
      it(title, () => {
        for (const lineEnd of ['\n', '\r\n']) {
          const [before, after] = texts.map((text) => text.replaceAll('\n', lineEnd));
          assert.equal(withValues(format, before, WANTED), after);
          assert.equal(withValues(format, after, WANTED), after);
        }
      });
    }
  });
}
