import { checkFlows } from '../support/security';

/** A servlet's method, in which `text` is untrusted. */
const servlet = (parameters: string, body: string) => `
      //- Page.java
      import java.io.*;
      import java.sql.*;
      import jakarta.servlet.http.*;
      class Page {
        void show(HttpServletRequest request, ${parameters}) throws Exception {
          String text = request.getParameter("name");
          ${body}
        }
      }`;

describe('security rules for Java, each with a safe twin', () => {
  const twins: Record<string, [parameters: string, body: string]> = {
    SQL: [
      'Connection db, JdbcTemplate jdbc, Other other',
      `db.prepareStatement(text); // CWE-89
          db.prepareStatement("SELECT * FROM t WHERE a = ?").setString(1, text);
          jdbc.queryForList(String.format("SELECT * FROM t WHERE a = '%s'", text)); // CWE-89
          jdbc.queryForList("SELECT * FROM t WHERE a = ?", text);
          other.execute("DELETE FROM t WHERE a = " + text); // CWE-89
          other.execute("job " + text);
          db.createStatement().execute("DELETE FROM t WHERE a = " + Integer.parseInt(text));`,
    ],
    commands: [
      'int unused',
      `Runtime.getRuntime().exec("ls " + text); // CWE-78
          new ProcessBuilder("sh", "-c", text); // CWE-78
          new ProcessBuilder("ls", text);
          Runtime.getRuntime().exec(new String[] {"ls", text});`,
    ],
    code: [
      'ScriptEngine engine',
      `engine.eval(text); // CWE-94
          engine.put("text", text);`,
    ],
    paths: [
      'File base',
      `new FileInputStream(new File(base, text)); // CWE-22
          Files.readString(Paths.get("files").resolve(text)); // CWE-22
          new File(text).delete(); // CWE-22
          new FileInputStream(new File(base, FilenameUtils.getName(text)));
          Files.writeString(base.toPath(), text);`,
    ],
    pages: [
      'HttpServletResponse response',
      `PrintWriter out = response.getWriter();
          out.println("<p>" + text); // CWE-79
          response.getWriter().println("<p>" + HtmlUtils.htmlEscape(text));
          System.out.println(text);`,
    ],
    requests: [
      'RestTemplate rest',
      `new java.net.URL(text).openStream(); // CWE-918
          rest.getForObject(text, String.class); // CWE-918
          rest.getForObject("https://example.com/users/" + text, String.class);`,
    ],
    deserialisation: [
      'ObjectMapper mapper',
      `ObjectInputStream in = new ObjectInputStream(request.getInputStream());
          in.readObject(); // CWE-502
          mapper.readTree(request.getInputStream());`,
    ],
    redirects: [
      'HttpServletResponse response',
      `response.sendRedirect(text); // CWE-601
          response.sendRedirect("/users?name=" + text);`,
    ],
    templates: [
      'VelocityEngine engine, Writer out',
      `engine.evaluate(null, out, "tag", text); // CWE-1336
          engine.evaluate(null, out, text, "$text");`,
    ],
    NoSQL: [
      'int unused',
      `BasicDBObject.parse("{name: '" + text + "'}"); // CWE-943
          new BasicDBObject("name", text);`,
    ],
    LDAP: [
      'DirContext directory',
      `directory.search("o=a", "(uid=" + text + ")", null); // CWE-90
          directory.search("o=a", "(uid={0})", new Object[] {text}, null);`,
    ],
    XPath: [
      'Object document',
      `XPathFactory.newInstance().newXPath().evaluate("//a[@b='" + text + "']", document); // CWE-643
          XPathFactory.newInstance().newXPath().evaluate("//a", text);`,
    ],
    secrets: [
      'int unused',
      `String password = "Tr0ub4dor&3"; // CWE-798
          String dbPassword = System.getenv("PASSWORD");`,
    ],
    cryptography: [
      'int unused',
      `MessageDigest.getInstance("MD5").digest(token); // CWE-327
          MessageDigest.getInstance("SHA-256");
          Cipher.getInstance("AES"); // CWE-327
          Cipher.getInstance("AES/GCM/NoPadding");`,
    ],
    certificates: [
      'HttpsURLConnection connection',
      `connection.setHostnameVerifier((host, session) -> true); // CWE-295
          connection.setHostnameVerifier((host, session) -> host.equals("a"));
          new TrustAllStrategy(); // CWE-295`,
    ],
  };
  for (const [name, [parameters, body]] of Object.entries(twins)) it(name, () => checkFlows(servlet(parameters, body)));

  it('entities', () =>
    checkFlows(`
      //- Open.java
      class Open { Object factory = DocumentBuilderFactory.newInstance(); } // CWE-611
      //- Closed.java
      class Closed {
        void parse() {
          DocumentBuilderFactory.newInstance().setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        }
      }
    `));
});

describe('a switch in Java', () => {
  it('makes its subject safe under a constant label, but not under a pattern', () =>
    checkFlows(
      servlet(
        'Statement db',
        `switch (text) { case "a" -> db.executeQuery(text); default -> {} }
          switch (text) {
            case String other when other.isEmpty() -> db.executeQuery(text); // CWE-89
            case String query -> db.executeQuery(query); // CWE-89
            default -> {}
          }`,
      ),
    ));
});

describe('sources in Java', () => {
  it('knows the parameters of JAX-RS that a request fills', () =>
    checkFlows(`
      //- Files.java
      import jakarta.ws.rs.*;
      class Files {
        @GET void read(@QueryParam("a") String a, @CookieParam("b") String b, @MatrixParam("c") String c, @Inject String d) {
          new FileReader(a); // CWE-22
          new FileReader(b); // CWE-22
          new FileReader(c); // CWE-22
          new FileReader(d);
        }
      }
    `));

  it("knows Spring's parameters, and follows them through an interface", () =>
    checkFlows(`
      //- Users.java
      interface Users { void byName(String name); void byId(long id); }
      class SqlUsers implements Users {
        private JdbcTemplate jdbc;
        public void byName(String name) { jdbc.execute(name); } // CWE-89
        public void byId(long id) { jdbc.execute("SELECT " + id); }
      }
      //- Controller.java
      import org.springframework.web.bind.annotation.*;
      class Controller {
        private Users users;
        @GetMapping("/") void find(@RequestParam String name, @PathVariable long id, String plain, Principal user) {
          users.byName(name);
          users.byId(id);
          new FileReader(plain); // CWE-22
          new FileReader(user.getName());
        }
        @GetMapping("/next") String next(String target) {
          if (SAFE.matcher(target).matches()) return "redirect:" + target;
          if (target.isEmpty()) return "redirect:/users/" + target;
          return "redirect:" + target; // CWE-601
        }
      }
    `));
});
