// Says under which names code imports a package. In npm and Go an import names its package. Elsewhere the name is in
// the package's own files, which are not at hand, so it comes from a table or else from the ecosystem's convention.
import type { Ecosystem } from '../entry';

export interface ImportNames {
  /** Each stands for itself, and for what lies below it: `yaml` for `yaml.constructor`. */
  names: string[];
  /** They only follow a convention, so the package may be imported under others. */
  isGuess: boolean;
}

/** A row is `package=name,name`. A package that stands alone is imported under the name that the convention gives. */
const PYTHON = tableOf(`
  pyyaml=yaml pillow=PIL beautifulsoup4=bs4 scikit-learn=sklearn scikit-image=skimage opencv-python=cv2
  opencv-python-headless=cv2 opencv-contrib-python=cv2 pyjwt=jwt python-jose=jose python-dateutil=dateutil
  python-dotenv=dotenv python-multipart=multipart,python_multipart python-magic=magic python-ldap=ldap
  python-socketio=socketio python-engineio=engineio python-docx=docx python-pptx=pptx python-gnupg=gnupg
  pyopenssl=OpenSSL pycryptodome=Crypto pycrypto=Crypto pycryptodomex=Cryptodome pynacl=nacl pysaml2=saml2
  psycopg2-binary=psycopg2 psycopg-binary=psycopg mysqlclient=MySQLdb mysql-connector-python=mysql.connector
  pymongo=pymongo,bson,gridfs dnspython=dns gitpython=git pygithub=github protobuf=google.protobuf grpcio=grpc
  google-auth=google.auth,google.oauth2 google-api-python-client=googleapiclient attrs=attr,attrs pyzmq=zmq
  setuptools=setuptools,pkg_resources pyserial=serial pymupdf=fitz,pymupdf pypdf2=PyPDF2 pdfminer-six=pdfminer
  ipython=IPython cython=Cython fonttools=fontTools markdown-it-py=markdown_it websocket-client=websocket
  argon2-cffi=argon2 apache-airflow=airflow kafka-python=kafka paho-mqtt=paho.mqtt discord-py=discord
  djangorestframework=rest_framework djangorestframework-simplejwt=rest_framework_simplejwt django-allauth=allauth
  django-cors-headers=corsheaders django-filter=django_filters django-debug-toolbar=debug_toolbar
  django-oauth-toolkit=oauth2_provider django-environ=environ social-auth-app-django=social_django
  aiohttp authlib bleach boto3 botocore celery certifi click cryptography django fastapi flask gunicorn h11 httpx idna
  itsdangerous jinja2 lxml mako markdown markupsafe numpy pandas paramiko pydantic pygments redis requests scipy
  sqlalchemy sqlparse starlette torch tornado tqdm transformers twisted urllib3 uvicorn waitress werkzeug
`);

const JAVA = tableOf(`
  com.fasterxml.jackson.core:jackson-databind=com.fasterxml.jackson.databind
  com.fasterxml.jackson.core:jackson-core=com.fasterxml.jackson.core
  com.fasterxml.jackson.core:jackson-annotations=com.fasterxml.jackson.annotation
  com.google.guava:guava=com.google.common com.google.code.gson:gson=com.google.gson
  com.google.protobuf:protobuf-java=com.google.protobuf com.h2database:h2=org.h2 com.mysql:mysql-connector-j=com.mysql
  mysql:mysql-connector-java=com.mysql com.squareup.okhttp3:okhttp=okhttp3 com.squareup.okio:okio=okio
  com.squareup.retrofit2:retrofit=retrofit2 com.zaxxer:HikariCP=com.zaxxer.hikari org.projectlombok:lombok=lombok
  org.apache.logging.log4j:log4j-core=org.apache.logging.log4j log4j:log4j=org.apache.log4j junit:junit=org.junit,junit
  org.apache.logging.log4j:log4j-api=org.apache.logging.log4j org.slf4j:slf4j-api=org.slf4j
  org.apache.httpcomponents:httpclient=org.apache.http org.apache.httpcomponents.client5:httpclient5=org.apache.hc.client5
  org.apache.tomcat.embed:tomcat-embed-core=org.apache.catalina,org.apache.coyote,org.apache.tomcat
  org.springframework:spring-webmvc=org.springframework.web.servlet
  org.springframework:spring-webflux=org.springframework.web.reactive
  org.springframework:spring-web=org.springframework.web,org.springframework.http
  org.springframework:spring-core=org.springframework.core,org.springframework.util
  org.springframework:spring-tx=org.springframework.transaction,org.springframework.dao
  org.hibernate:hibernate-core=org.hibernate org.hibernate.orm:hibernate-core=org.hibernate org.mybatis:mybatis=org.apache.ibatis
  org.bouncycastle:bcprov-jdk15on=org.bouncycastle org.bouncycastle:bcprov-jdk18on=org.bouncycastle
  io.jsonwebtoken:jjwt=io.jsonwebtoken io.jsonwebtoken:jjwt-api=io.jsonwebtoken com.auth0:java-jwt=com.auth0.jwt
  joda-time:joda-time=org.joda.time xerces:xercesImpl=org.apache.xerces org.freemarker:freemarker=freemarker
  org.yaml:snakeyaml org.jsoup:jsoup org.json:json org.postgresql:postgresql commons-io:commons-io
`);

const DOTNET = tableOf(`
  sharpziplib=ICSharpCode.SharpZipLib dotnetzip=Ionic.Zip bouncycastle=Org.BouncyCastle ssh.net=Renci.SshNet
  bouncycastle.cryptography=Org.BouncyCastle portable.bouncycastle=Org.BouncyCastle awssdk.s3=Amazon.S3
  htmlsanitizer=Ganss.Xss,Ganss.XSS bcrypt.net-next=BCrypt.Net nunit=NUnit.Framework xunit=Xunit
  newtonsoft.json system.text.json automapper dapper npgsql restsharp serilog sixlabors.imagesharp
`);

export function importNamesOf(ecosystem: Ecosystem, name: string): ImportNames {
  if (ecosystem === 'PyPI') return fromTable(PYTHON.get(name), pythonConvention(name));
  if (ecosystem === 'Maven') return fromTable(JAVA.get(name), [javaConvention(name)]);
  if (ecosystem === 'NuGet') return fromTable(DOTNET.get(name.toLowerCase()), [name]);
  return { names: [ecosystem === 'crates.io' ? name.replaceAll('-', '_') : name], isGuess: false };
}

function fromTable(row: string[] | undefined, conventional: string[]): ImportNames {
  return { names: row?.length ? row : conventional, isGuess: row === undefined };
}

/** `zope-interface` is `zope.interface`, `flask-login` is `flask_login`, and `python-slugify` is `slugify`. */
function pythonConvention(name: string): string[] {
  const bare = name.replace(/^python3?-|-python$/, '');
  return [...new Set([name.replaceAll('-', '_'), name.replaceAll('-', '.'), bare.replaceAll('-', '_')])];
}

/** The group, followed by the words of the artifact that are not in it: `org.apache.commons.text` for `commons-text`. */
function javaConvention(name: string): string {
  const [written = '', artifact = ''] = name.split(':');
  const group = written.startsWith('commons-') ? 'org.apache.commons' : written;
  const parts = group.split('.');
  const isInGroup = (word: string): boolean => parts.some((part) => part.startsWith(word));
  return [group, ...artifact.split('-').filter((word) => !isInGroup(word) && !/^(api|java)$/.test(word))].join('.');
}

function tableOf(rows: string): Map<string, string[]> {
  return new Map(
    rows.match(/\S+/g)!.map((row) => {
      const [name, names] = row.split('=');
      return [name!, names?.split(',') ?? []];
    }),
  );
}
