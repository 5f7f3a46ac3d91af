import assert from 'node:assert/strict';
import { checkFlows, scanOf } from '../support/security';

const KEY = 'Zq7mV2xLp9Rt4KcW8nHd3YbF6sJu1EgA';

describe('secrets in code', () => {
  it('are found in fallbacks, defaults and the keys of calls', () =>
    checkFlows(`
      //- settings.py
      import os, jwt
      from pydantic import Field
      SECRET_KEY = os.environ.get("SECRET_KEY") or "green-kettles-sing"  # CWE-798
      signer = os.getenv("SIGNING_SECRET", "green kettles sing")  # CWE-798
      API_KEY = config("VENDOR", default="${KEY}")  # CWE-798
      class Settings:
          webhook_secret: str = Field(default="${KEY}")  # CWE-798
          db_password = os.getenv("DB_PASSWORD", "postgres")
          jwt_secret = os.getenv("JWT_SECRET", "changeme")
          cache_key = os.getenv("CACHE_KEY", "green-kettles-sing")
          password = translate("password", "Choose a password")
      jwt.encode({}, "kettle")  # CWE-798
      jwt.encode({}, os.environ["KEY"], "HS256-long")
      //- config.js
      const jwt = require('jsonwebtoken');
      exports.key = () => process.env.JWT_SECRET ?? 'green-kettles-sing'; // CWE-798
      exports.schema = { SESSION_SECRET: Joi.string().default('green-kettles-sing').description('signs') }; // CWE-798
      exports.isAdmin = (req) => req.headers['x-api-key'] === '${KEY}'; // CWE-798
      exports.isComma = (token) => token === 'CommaToken';
      exports.sign = (user) => jwt.sign(user, 'green-kettles'); // CWE-798
      exports.STRIPE_PUBLISHABLE_KEY = '${KEY}';
      exports.labels = { forgotPassword: 'Forgot your password?', resetPassword: 'auth/reset-password' };
      //- Keys.java
      class Keys {
        @Value("\${jwt.secret:green-kettles-sing}") String first; // CWE-798
        @Value("\${jwt.secret:}") String second;
      }
    `));
});

describe('secrets in config files', () => {
  const FILES = `
      //- src/main/resources/application.properties
      token.secret=${KEY} # CWE-798
      jwt.secret=\${JWT_SECRET:green-kettles-sing} # CWE-798
      mail.password=\${MAIL_PASSWORD}
      spring.datasource.password=\${DB_PASSWORD:petclinic}
      #old.secret=${KEY}
      //- .env
      SECRET_KEY=changethis
      DATABASE_URL=postgres://shop:Tr0ub4dor3@db.shop.net/shop # CWE-798
      TEST_URL=postgres://shop:Tr0ub4dor3@localhost/shop
      NEXT_PUBLIC_MAPS_KEY=${KEY}
      //- docker-compose.yml
      services:
        web:
          environment:
            - SESSION_SECRET=${KEY} # CWE-798
            - POSTGRES_PASSWORD=Tr0ub4dor3
      //- deploy/web.yaml
      tls:
        secret: shop-web-tls
      env:
        - name: API_TOKEN
          value: ${KEY} # CWE-798
      //- config/default.json
      { "mail": { "password": "Tr0ub4dor&3" } } // CWE-798
      //- config.toml
      [auth]
      signing_key = "${KEY}" # CWE-798
      //- Dockerfile
      ENV PORT=80 \\
          APP_SECRET=${KEY} # CWE-798
      //- beans.xml
      <bean><property name="password" value="Tr0ub4dor3"/></bean> <!-- CWE-798 -->
      //- .env.example
      SECRET_KEY=${KEY}
      //- .github/workflows/check.yml
      env:
        SECRET_KEY: ${KEY}
      //- src/test/resources/application.properties
      token.secret=${KEY}
      //- locales/de.json
      { "password": "Passwort-hier-eingeben" }
    `;

  it('are found in each format, but not in samples, tests or throwaway settings', () => checkFlows(FILES));

  it('are found in a sentence that is used as a key, but not in a message', () =>
    checkFlows(`
      //- a.js
      const jwt = require('jsonwebtoken');
      const SECRET = 'Green kettles sing at noon!';
      const BAD_PASSWORD = 'That is not your password!';
      exports.sign = (claims) => jwt.sign(claims, SECRET); // CWE-798
    `));

  it('are not shown as the key of another secret, and may begin with a sign', async () => {
    const token = `ghp_${'aB3dE6gH9jK2mN5pQ8'.repeat(2)}`;
    const { reported } = await scanOf({
      'main.py': 'admin_password = "$uperS3cr3tP4ss!9x"\nroot_password = "$ROOT_PASSWORD"\n',
      'config/clients.yml': `${token}:\n  password: Zq7mV2xLp9Rt4KcW8nHd\n`,
    });
    assert.deepEqual(reported.map(({ file, line }) => `${file}:${line}`).sort(), [
      'config/clients.yml:1',
      'config/clients.yml:2',
      'main.py:1',
    ]);
    assert.equal(JSON.stringify(reported).includes(token), false);
  });

  it('are never quoted, and are on the same lines with a byte order mark and CRLF', async () => {
    const { all } = await scanOf({ 'app.ini': `\uFEFFsecret = ${KEY}\r\n[mail]\r\npassword = Tr0ub4dor3\r\n` });
    assert.deepEqual(
      all.map(({ line, message }) => `${line} ${message}`),
      [
        '1 Hard-coded secret: the value of secret (masked).',
        '3 Hard-coded secret: the value of mail.password (masked).',
      ],
    );
    assert.doesNotMatch(JSON.stringify(all), /Zq7m|Tr0ub/);
  });
});
