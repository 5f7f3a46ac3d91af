import { checkFlows } from '../support/security';

/** A Flask view, in which `text` is untrusted. */
const view = (imports: string, body: string) => `
      //- app.py
      import flask, ${imports}
      from flask import request
      def view(db):
          text = request.args["name"]
          ${body}`;

describe('security rules for Python, each with a safe twin', () => {
  const twins: Record<string, [imports: string, body: string]> = {
    SQL: [
      'sqlite3, sqlalchemy',
      `sqlite3.connect("a").cursor().execute(text)  # CWE-89
          sqlite3.connect("a").execute("SELECT * FROM t WHERE a = ?", (text,))
          db.execute("SELECT * FROM t WHERE a = '%s'" % text)  # CWE-89
          db.execute("DELETE FROM t WHERE a = {}".format(text))  # CWE-89
          db.execute("job " + text)
          db.cursor().execute(text)  # CWE-89
          sqlalchemy.text(f"a = {text}")  # CWE-89
          sqlalchemy.text("a = :a").bindparams(a=text)`,
    ],
    commands: [
      'os, shlex, subprocess as sp',
      `os.system("ls " + text)  # CWE-78
          os.system("ls " + shlex.quote(text))
          sp.run(f"ls {text}", shell=True)  # CWE-78
          sp.run(["ls", text])
          sp.run([text, "-l"])  # CWE-78
          sp.run(["sh", "-c", text])  # CWE-78`,
    ],
    code: [
      'ast',
      `eval(text)  # CWE-94
          ast.literal_eval(text)
          db.eval(text)`,
    ],
    paths: [
      'os, pathlib, shutil, werkzeug.utils',
      `open(os.path.join("files", text))  # CWE-22
          open(werkzeug.utils.secure_filename(text))
          (pathlib.Path("files") / text).read_text()  # CWE-22
          pathlib.Path("files/a").write_text(text)
          shutil.copy("a", text)  # CWE-22
          flask.send_from_directory("files", text)`,
    ],
    pages: [
      'html, markupsafe',
      `flask.make_response(f"<p>{text}")  # CWE-79
          flask.make_response(f"<p>{html.escape(text)}")
          flask.Response(text, mimetype="text/plain")
          markupsafe.Markup(text)  # CWE-79`,
    ],
    requests: [
      'requests',
      `requests.get(text)  # CWE-918
          requests.request("GET", url=text)  # CWE-918
          requests.get(f"https://example.com/{text}", params={"a": text})`,
    ],
    deserialisation: [
      'base64, pickle, yaml',
      `pickle.loads(base64.b64decode(text))  # CWE-502
          yaml.load(text, Loader=yaml.Loader)  # CWE-502
          yaml.load(text, Loader=yaml.SafeLoader)
          yaml.safe_load(text)`,
    ],
    redirects: [
      'os',
      `flask.redirect(text)  # CWE-601
          flask.redirect(flask.url_for("show", name=text))`,
    ],
    templates: [
      'os',
      `flask.render_template_string("<p>" + text)  # CWE-1336
          flask.render_template_string("<p>{{ text }}", text=text)`,
    ],
    NoSQL: [
      'os',
      `db.users.find_one({"name": request.json["name"]})  # CWE-943
          db.users.find_one({"name": str(request.json["name"])})
          db.users.find_one({"name": text})
          db.users.find_one({"$where": f"this.a == {text}"})  # CWE-943`,
    ],
    LDAP: [
      'ldap, ldap.filter, ldap3',
      `ldap.initialize("a").search_s("o=a", 2, f"(uid={text})")  # CWE-90
          ldap3.Connection("a").search("o=a", f"(uid={text})")  # CWE-90
          ldap.initialize("a").search_s("o=a", 2, f"(uid={ldap.filter.escape_filter_chars(text)})")`,
    ],
    XPath: [
      'os',
      `db.xpath(f"//a[@b='{text}']")  # CWE-643
          db.xpath("//a[@b=$b]", b=text)`,
    ],
    secrets: [
      'os',
      `db.connect(password="hunter2hunter2")  # CWE-798
          db.config["SECRET_KEY"] = "9f8e7d6c5b4a"  # CWE-798
          db.connect(password=os.environ["PASSWORD"])
          PASSWORD = "db.password"`,
    ],
    cryptography: [
      'hashlib, Crypto.Cipher.AES',
      `hashlib.md5(password)  # CWE-327
          hashlib.md5(password, usedforsecurity=False)
          hashlib.sha1(b"".join([text, os.urandom(8)]))
          hashlib.sha1(b"".join([text, os.getlogin()]))  # CWE-327
          hashlib.new("sha1")  # CWE-327
          hashlib.new("sha256")
          Crypto.Cipher.AES.new(db, Crypto.Cipher.AES.MODE_ECB)  # CWE-327
          Crypto.Cipher.AES.new(db, Crypto.Cipher.AES.MODE_GCM)`,
    ],
    entities: [
      'lxml.etree, xml.sax',
      `lxml.etree.XMLParser(resolve_entities=True)  # CWE-611
          lxml.etree.XMLParser(resolve_entities=False)
          xml.sax.make_parser().setFeature(xml.sax.handler.feature_external_ges, True)  # CWE-611
          xml.sax.make_parser().setFeature(xml.sax.handler.feature_external_ges, False)`,
    ],
    certificates: [
      'requests, ssl',
      `requests.get("https://example.com", verify=False)  # CWE-295
          requests.get("https://example.com", verify="ca.pem")
          db.verify_mode = ssl.CERT_NONE  # CWE-295
          db.verify_mode = ssl.CERT_REQUIRED
          ssl._create_unverified_context()  # CWE-295
          ssl.create_default_context()`,
    ],
  };
  for (const [name, [imports, body]] of Object.entries(twins)) it(name, () => checkFlows(view(imports, body)));
});

describe('sources in Python', () => {
  it("knows the parameters and the page of a Flask route, though its app is another file's", () =>
    checkFlows(`
      //- main.py
      from flask import Flask
      app = Flask(__name__)
      //- views.py
      from main import app
      @app.route("/<name>/<int:count>")
      def show(name, count):
          eval(count)
          if count: return {"name": name}
          return f"<p>{name}", 200  # CWE-79
    `));

  it('knows FastAPI and Django', () =>
    checkFlows(`
      //- api.py
      from fastapi import APIRouter, Depends, Request
      router = APIRouter()
      @router.get("/")
      async def show(name: str, count: int, incoming: Request, user=Depends(str)):
          eval(name)  # CWE-94
          eval(incoming.query_params["a"])  # CWE-94
          eval(count + user + incoming.app.title)
      //- views.py
      from django.http import HttpResponse
      def show(request, slug):
          eval(slug)  # CWE-94
          eval(request.user.name)
          return HttpResponse(request.GET.get("a"))  # CWE-79
    `));
});
