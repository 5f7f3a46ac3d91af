import { checkFlows } from '../support/security';

/** A controller's action, in which `text` is untrusted. */
const action = (parameters: string, body: string) => `
      //- PageController.cs
      using Microsoft.AspNetCore.Mvc;
      public class PageController : Controller {
        const string Root = "/srv/files";
        public async Task Show(string text, ${parameters}) {
          ${body}
        }
      }`;

describe('security rules for C#, each with a safe twin', () => {
  const twins: Record<string, [parameters: string, body: string]> = {
    SQL: [
      '[FromServices] Shop db, [FromServices] SqlConnection connection',
      `new SqlCommand("SELECT * FROM t WHERE a = '" + text + "'", connection); // CWE-89
        var command = connection.CreateCommand();
        command.CommandText = $"SELECT * FROM t ORDER BY {text}"; // CWE-89
        command.Parameters.AddWithValue("@a", text);
        SqlCommand other = new(text); // CWE-89
        db.Items.FromSqlRaw($@"SELECT * FROM t WHERE a = '{text}'"); // CWE-89
        db.Items.FromSqlRaw("SELECT * FROM t WHERE a = {0}", text);
        db.Items.FromSqlInterpolated($"SELECT * FROM t WHERE a = {text}");
        await connection.QueryAsync<Item>(string.Format("SELECT * FROM {0}", text)); // CWE-89
        await connection.QueryAsync<Item>("SELECT * FROM t WHERE a = @text", new { text });
        var built = new StringBuilder("SELECT * FROM t");
        connection.Execute(built.ToString());
        built.AppendLine(" WHERE a = ").Append(text);
        connection.Execute(built.ToString()); // CWE-89
        connection.Execute($"DELETE FROM t WHERE a = {int.Parse(text)}");`,
    ],
    'a shell': [
      'int unused',
      `Process.Start("/bin/sh", $"-c \\"ls {text}\\""); // CWE-78
        var start = new ProcessStartInfo { FileName = "cmd.exe", Arguments = "/c dir " + text }; // CWE-78
        Process.Start(start);`,
    ],
    'other programs': [
      'int unused',
      `Process.Start(text); // CWE-78
        var start = new ProcessStartInfo("convert");
        start.ArgumentList.Add(text);
        Process.Start(start);`,
    ],
    paths: [
      'IFormFile upload',
      `System.IO.File.ReadAllText(Path.Combine(Root, text)); // CWE-22
        using var stream = new FileStream(Path.Combine(Root, upload.FileName), FileMode.Create); // CWE-22
        PhysicalFile(Path.Combine(Root, Path.GetFileName(text)), "text/plain");
        if (text.IndexOfAny(Path.GetInvalidFileNameChars()) < 0) PhysicalFile(Root + text, "text/plain");
        PhysicalFile(Root + text.Length, "text/plain");
        new StreamReader(upload.OpenReadStream());
        var full = Path.GetFullPath(Path.Combine(Root, text));
        PhysicalFile(full, "text/plain"); // CWE-22
        if (!full.StartsWith(Root, StringComparison.Ordinal)) return;
        PhysicalFile(full, "text/plain");`,
    ],
    'pages and redirects': [
      'int unused',
      `Content($"<p>{text}</p>", "text/html"); // CWE-79
        Content($"<p>{WebUtility.HtmlEncode(text)}</p>", "text/html");
        Content(text);
        new HtmlString(text); // CWE-79
        Redirect(text ?? "/"); // CWE-601
        LocalRedirect(text);
        Redirect(Url.IsLocalUrl(text) ? text : "/");
        Redirect($"/search?q={text}");`,
    ],
    requests: [
      '[FromServices] HttpClient client',
      `await client.GetStringAsync(text); // CWE-918
        await client.GetAsync($"https://example.com/users/{text}");
        if (!Uri.TryCreate(text, UriKind.Absolute, out var address)) return;
        new HttpRequestMessage(HttpMethod.Get, address); // CWE-918
        if (address.Host != "example.com") return;
        await client.GetAsync(address);`,
    ],
    guards: [
      '[FromServices] Dictionary<string, string> known',
      `if (text is "a" or "b") Redirect(text);
        if (text is not null) Redirect(text); // CWE-601
        if (text is string { Length: > 0 } copy) Redirect(copy); // CWE-601
        if (new[] { "a", "b" }.Contains(text)) Redirect(text);
        if (known.TryGetValue(text, out var value)) Redirect(text + value);
        if (Guid.TryParse(text, out _)) Redirect(text);
        if (Regex.IsMatch(text, @"^\\w+$")) Redirect(text);
        Redirect(text switch { "a" => text, _ => "/" });
        Redirect(text switch { "a" => "/", _ => text }); // CWE-601
        switch (text) {
          case "a": case "b": Redirect(text); break;
          default: Redirect(text); break; // CWE-601
        }
        Redirect(text.Split(',').Where(each => each != "").Select(each => each.Trim()).First()); // CWE-601
        Redirect((from each in text.Split(',') select each).First()); // CWE-601
        Redirect(known.Keys.First(each => each == text));`,
    ],
    'other faults': [
      'string password',
      `new BinaryFormatter().Deserialize(Request.Body); // CWE-502
        new XmlDocument().SelectNodes($"//a[@b='{text}']"); // CWE-643
        new XmlDocument { XmlResolver = new XmlUrlResolver() }; // CWE-611
        new XmlDocument { XmlResolver = null };
        new HttpClientHandler { ServerCertificateCustomValidationCallback = (_, _, _, _) => true }; // CWE-295
        new HttpClientHandler { ServerCertificateCustomValidationCallback = (_, _, _, errors) => errors == 0 };
        MD5.HashData(Encoding.UTF8.GetBytes(password)); // CWE-327
        const string ApiKey = "q7Zr81LmWx0Pd4"; // CWE-798`,
    ],
  };
  for (const [name, [parameters, body]] of Object.entries(twins)) it(name, () => checkFlows(action(parameters, body)));
});

describe('flows in C#', () => {
  it('follows data through services, records, extension methods and out parameters', () =>
    checkFlows(`
      //- Reports.cs
      public enum Format { Csv, Pdf }
      public record Query(string Name, int Year, Format Format);
      public class Filter {
        public string Order { get; set; }
        [RegularExpression("^[a-z]+$")] public string Code { get; set; }
      }
      public interface IReports { void Read(Query query); }
      public class Reports : IReports {
        public void Read(Query query) {
          File.Delete(query.Name.Tidy()); // CWE-22
          File.Delete($"{query.Year}.{query.Format}");
        }
      }
      public class Folder(string name) {
        public void Drop() => Directory.Delete(name); // CWE-22
      }
      public static class Texts {
        public static string Tidy(this string text) => text.Trim();
        public static bool TryName(string text, out string name) { name = text + ".csv"; return true; }
      }
      //- ReportsController.cs
      public class ReportsController(IReports reports) : ControllerBase {
        public void Post([FromBody] Query query, Filter filter, Format format, int year) {
          reports.Read(query);
          new Folder(filter.Order).Drop();
          Redirect(filter.Code + format + year);
          if (Texts.TryName(filter.Order, out var name)) Redirect(name); // CWE-601
        }
        [NonAction] public void Helper(string next) => Redirect(next);
        private void Hidden(string next) => Redirect(next);
      }`));

  it('knows minimal APIs, Razor Pages and hubs, and takes no service for a request', () =>
    checkFlows(`
      //- Program.cs
      var app = WebApplication.CreateBuilder(args).Build();
      app.MapGet("/a", (string next) => Results.Redirect(next)); // CWE-601
      app.MapGet("/b", (ISettings settings, ShopContext db) => Results.Redirect(settings.Home + db.Home));
      app.MapGet("/c", (HttpContext context) => Results.Redirect(context.Request.Query["next"])); // CWE-601
      app.MapGet("/d", Handlers.Go);
      static class Handlers {
        public static IResult Go(string next) => Results.Redirect(next); // CWE-601
      }
      //- Login.cshtml.cs
      public class LoginModel : PageModel {
        [BindProperty] public string Next { get; set; }
        public string Home { get; set; }
        public IActionResult OnGet(string next) => Redirect(next); // CWE-601
        public IActionResult OnPost() => Redirect(Next); // CWE-601
        public IActionResult OnPostHome() => Redirect(Home);
      }
      //- Chat.cs
      public class Chat : Hub {
        public void Load(string name) => File.ReadAllText(name); // CWE-22
      }`));
});
