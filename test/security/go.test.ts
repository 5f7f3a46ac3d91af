import { checkFlows } from '../support/security';

const IMPORTS = `crypto/md5 crypto/tls database/sql encoding/json fmt html html/template io net/http net/url os os/exec
  path/filepath regexp slices strconv strings github.com/jmoiron/sqlx gorm.io/gorm`.split(/\s+/);

/** A handler, in which `text` is untrusted. */
const handler = (parameters: string, body: string) => `
      //- main.go
      package main
      import (${IMPORTS.map((path) => `"${path}"`).join('; ')})
      type User struct { Name string }
      func show(w http.ResponseWriter, r *http.Request, ${parameters}) {
        text := r.URL.Query().Get("name")
        ${body}
      }`;

describe('security rules for Go, each with a safe twin', () => {
  const twins: Record<string, [parameters: string, body: string]> = {
    SQL: [
      'db *sql.DB, x *sqlx.DB, other Other',
      `db.Query("SELECT * FROM t WHERE a = '" + text + "'") // CWE-89
        db.Query("SELECT * FROM t WHERE a = $1", text)
        db.QueryContext(r.Context(), fmt.Sprintf("SELECT * FROM t ORDER BY %s LIMIT %d", text, 5)) // CWE-89
        db.Exec(fmt.Sprintf("DELETE FROM t WHERE a = %x", text))
        tx, _ := db.Begin()
        tx.Exec(text) // CWE-89
        statement, _ := tx.Prepare("SELECT $1")
        statement.Exec(text)
        id, _ := strconv.Atoi(text)
        db.Exec(fmt.Sprintf("DELETE FROM t WHERE a = %v", id))
        x.Select(&rows, text) // CWE-89
        x.Select(&rows, "SELECT ?", text)
        other.Exec("DELETE FROM t WHERE a = " + text) // CWE-89
        other.Exec("job " + text)
        var built strings.Builder
        built.WriteString("SELECT * FROM t")
        db.Query(built.String())
        fmt.Fprintf(&built, " ORDER BY %s", text)
        db.Query(built.String()) // CWE-89
        parts := []string{"a = 1"}
        parts = append(parts, "b = "+text)
        db.Query("SELECT * FROM t WHERE " + strings.Join(parts, " AND ")) // CWE-89`,
    ],
    GORM: [
      'db *gorm.DB',
      `db.Model(&User{}).Order(text).Find(&users) // CWE-89
        db.Where("name = '" + text + "'") // CWE-89
        db.Where("name = ?", text).Order("id")
        db.Where(&User{Name: text}).First(&user)
        db.Where(map[string]any{"name": text})
        db.First(&user, text) // CWE-89
        db.First(&user, "id = ?", text)
        db.Find(&users, strings.Split(text, ",")[0]) // CWE-89
        var filter User
        json.NewDecoder(r.Body).Decode(&filter)
        db.Where(&filter)
        db.Raw(filter.Name) // CWE-89`,
    ],
    commands: [
      'unused int',
      `exec.Command("sh", "-c", "ls "+text) // CWE-78
        exec.CommandContext(r.Context(), "/bin/bash", "-c", text) // CWE-78
        exec.Command(text) // CWE-78
        exec.Command("ping", "-c", text)
        exec.Command("sh", "-c", \`ls "$1"\`, "sh", text)`,
    ],
    paths: [
      'base string',
      `os.ReadFile(filepath.Join(base, text)) // CWE-22
        http.ServeFile(w, r, filepath.Clean(base+"/"+text)) // CWE-22
        os.Open(filepath.Join(base, filepath.Base(text)))
        os.Open(filepath.Join(base, filepath.Clean("/"+text)))
        if filepath.IsLocal(text) { os.Remove(filepath.Join(base, text)) }
        full := filepath.Join(base, text)
        if strings.HasPrefix(full, base+"/") { os.Open(full) }
        rel, err := filepath.Rel(base, full)
        if err != nil || strings.HasPrefix(rel, "..") { return }
        os.Open(full)
        _, header, _ := r.FormFile("file")
        os.Create(base + header.Filename)
        exec.Command(header.Filename) // CWE-78`,
    ],
    pages: [
      'unused int',
      `fmt.Fprintf(w, "<p>%s</p>", text) // CWE-79
        w.Write([]byte("<h1>" + text)) // CWE-79
        io.WriteString(w, text) // CWE-79
        fmt.Fprintf(w, "<p>%s</p>", html.EscapeString(text))
        fmt.Fprintf(w, "Hello, %s", text)
        fmt.Fprintf(os.Stdout, "<p>%s</p>", text)
        _ = template.HTML(text) // CWE-79
        template.New("page").Parse(text) // CWE-1336
        template.Must(template.New("page").Parse("{{.}}")).Execute(w, text)`,
    ],
    requests: [
      'client *http.Client',
      `http.Get(text) // CWE-918
        client.Get(fmt.Sprintf("https://%s/feed", text)) // CWE-918
        http.NewRequestWithContext(r.Context(), "GET", text, nil) // CWE-918
        http.Get("https://example.com/users/" + text)
        fixed := url.URL{Scheme: "https", Host: "example.com", Path: text}
        http.Get(fixed.String())
        base, _ := url.Parse("https://example.com")
        base.Path = text
        http.Get(base.String())
        parsed, err := url.Parse(text)
        http.Get(parsed.String()) // CWE-918
        if err != nil || parsed.Hostname() != "example.com" { return }
        http.Get(parsed.String())
        http.Get(text)`,
    ],
    redirects: [
      'unused int',
      `http.Redirect(w, r, text, 302) // CWE-601
        w.Header().Set("Location", text) // CWE-601
        w.Header().Set("ETag", text)
        http.Redirect(w, r, "/search?q="+text, 302)
        http.Redirect(w, r, r.URL.Path+"/", 302)
        if strings.HasPrefix(text, "/") { http.Redirect(w, r, text, 302) } // CWE-601
        if !strings.HasPrefix(text, "/") || strings.HasPrefix(text, "//") { text = "/" }
        http.Redirect(w, r, text, 302)`,
    ],
    guards: [
      'db *sql.DB, allowed map[string]bool',
      `if allowed[text] { db.Query(text) } else {
          db.Query(text) // CWE-89
        }
        if _, ok := allowed[text]; ok { db.Query(text) }
        if slices.Contains([]string{"a", "b"}, text) { db.Query(text) }
        if regexp.MustCompile(\`^[a-z]+$\`).MatchString(text) { db.Query(text) }
        if regexp.MustCompile(\`[a-z]+\`).MatchString(text) { db.Query(text) } // CWE-89
        if _, err := strconv.Atoi(text); err == nil { db.Query(text) }
        switch text {
        case "a", "b":
          db.Query(text)
        default:
          db.Query(text) // CWE-89
        }
        found := false
        for _, each := range []string{"a", "b"} { if each == text { found = true } }
        if found { db.Query(text) }
        if text := strings.ToLower(text); text != "" { db.Query(text) } // CWE-89`,
    ],
    'faults without data': [
      'password string, insecure bool',
      `_ = &tls.Config{InsecureSkipVerify: true} // CWE-295
        _ = &tls.Config{InsecureSkipVerify: insecure}
        md5.Sum([]byte(password)) // CWE-327
        apiKey := "q7Zr81LmWx0Pd4" // CWE-798
        other := os.Getenv("API_KEY")`,
    ],
  };
  for (const [name, [parameters, body]] of Object.entries(twins)) it(name, () => checkFlows(handler(parameters, body)));
});

describe('flows in Go', () => {
  it('follows data through helpers, several results, interfaces and builders', () =>
    checkFlows(`
      //- go.mod
      module app
      //- request/request.go
      package request
      import "net/http"
      func Text(r *http.Request, name string) (string, error) { return r.URL.Query().Get(name), nil }
      func Pair(r *http.Request) (fixed, given string) { fixed, given = "id", r.FormValue("a"); return }
      //- store/store.go
      package store
      import ("database/sql"; "strings")
      type Lister interface { List(order string) }
      type Store struct { db *sql.DB }
      func (s *Store) List(order string) { s.db.Query("SELECT * FROM t ORDER BY " + order) } // CWE-89
      func (s *Store) Fixed(order string) { s.db.Query("SELECT * FROM t ORDER BY " + order) }
      type Query struct { db *sql.DB; parts []string; args []any }
      func (q *Query) Bound(v string) *Query { q.args = append(q.args, v); return q }
      func (q *Query) Sorted(v string) *Query { q.parts = append(q.parts, v); return q }
      func (q *Query) Count() { q.db.Query(strings.Join(q.parts, " "), q.args...) }
      func (q *Query) All() { q.db.Query(strings.Join(q.parts, " "), q.args...) } // CWE-89
      //- main.go
      package main
      import ("net/http"; "app/request"; "app/store")
      func routes(lister store.Lister, s *store.Store, q *store.Query) http.HandlerFunc {
        return func(w http.ResponseWriter, r *http.Request) {
          order, _ := request.Text(r, "order")
          go func() { lister.List(order) }()
          fixed, given := request.Pair(r)
          s.Fixed(fixed)
          q.Bound(given).Count()
          q.Bound("a").Sorted(given)
          defer q.All()
        }
      }`));

  it('believes a helper that returns an error unless its argument is known', () =>
    checkFlows(`
      //- main.go
      package main
      import ("errors"; "net/http"; "os")
      func known(name string) error {
        switch name {
        case "a", "b":
          return nil
        }
        return errors.New("unknown")
      }
      func present(name string) error {
        if name == "" { return errors.New("empty") }
        return nil
      }
      func show(w http.ResponseWriter, r *http.Request) {
        name := r.PathValue("name")
        if err := present(name); err != nil { return }
        os.Open(name) // CWE-22
        err := known(name)
        if err != nil { return }
        os.Open(name)
      }`));

  it('believes helpers that test each letter, or the addresses of a host, and binds a struct that is a condition', () =>
    checkFlows(`
      //- main.go
      package main
      import ("encoding/json"; "net"; "net/http"; "net/url"; "os"; "strings"; "unicode"; "gorm.io/gorm")
      type Book struct { Title string }
      func word(text string) bool {
        for _, each := range text { if !unicode.IsLetter(each) { return false } }
        return true
      }
      func outside(address string) bool {
        parsed, _ := url.Parse(address)
        all, _ := net.LookupIP(parsed.Hostname())
        for _, each := range all { if each.IsPrivate() { return false } }
        return true
      }
      func byExample(db *gorm.DB, condition any) { db.Where(condition) }
      func byText(db *gorm.DB, condition any) { db.Where(condition) } // CWE-89
      func show(r *http.Request, db *gorm.DB) {
        text := r.FormValue("a")
        if word(text) { os.Open(text) }
        if !strings.ContainsAny(text, "/:") { os.Open(text) }
        if outside(text) { http.Get(text) }
        if outside(text) { os.Open(text) } // CWE-22
        var book Book
        json.NewDecoder(r.Body).Decode(&book)
        byExample(db, &book)
        byText(db, book.Title)
      }`));

  it('fills what Gin binds, also through wrappers, and believes types and tags', () =>
    checkFlows(`
      //- go.mod
      module app
      //- common/bind.go
      package common
      import "github.com/gin-gonic/gin"
      func Bind(c *gin.Context, target any) error { return c.ShouldBindJSON(target) }
      //- main.go
      package main
      import ("fmt"; "os"; "app/common"; "github.com/gin-gonic/gin")
      type Form struct {
        Report struct {
          Name string \`json:"name" binding:"required,max=20"\`
          Kind string \`json:"kind" binding:"required,oneof=csv pdf"\`
        }
        Year int
        Code string \`binding:"alphanum"\`
        file string
      }
      func (f *Form) Bind(c *gin.Context) error {
        if err := common.Bind(c, f); err != nil { return err }
        f.file = f.Report.Name
        return nil
      }
      func show(c *gin.Context) {
        form := Form{}
        if err := form.Bind(c); err != nil { return }
        os.Open(form.file) // CWE-22
        os.Open(form.Report.Kind + form.Code + fmt.Sprint(form.Year))
        var query struct {
          Sort string \`form:"sort" binding:"oneof=a b"\`
          Next string \`form:"next"\`
        }
        c.ShouldBindQuery(&query)
        c.File(query.Sort)
        c.Redirect(302, query.Next) // CWE-601
        c.Data(200, "text/html", []byte(c.Query("a"))) // CWE-79
        c.Data(200, "text/csv", []byte(c.Query("a")))
        c.String(200, "<p>%s", c.Param("a"))
      }`));

  it('follows a context into what a template marks as safe', () =>
    checkFlows(`
      //- templates/page.html
      {{ define "content" }}{{ .query }} {{/* safeHTML .query */}}
      {{ safeHTML .query }} <!-- CWE-79 -->
      {{ safeHTML .fixed }} {{ .query | html | safeHTML }}
      {{ range $i, $each := .items }}{{ printf "<b>%s</b>" (or $each "") | safeHTML }}{{ end }} <!-- CWE-79 -->
      {{ with .fixed }}{{ safeHTML . }}{{ end }}{{ end }}
      //- templates/list.tmpl
      {{ .Title | raw }} <!-- CWE-79 -->
      //- main.go
      package main
      import ("net/http"; "github.com/gin-gonic/gin")
      type View struct { values map[string]any }
      func (v *View) Set(key string, value any) { v.values[key] = value }
      func (v *View) Render(name string) []byte { return nil }
      func show(r *http.Request, c *gin.Context, v *View) {
        v.Set("query", r.FormValue("q"))
        v.Set("fixed", "<hr>")
        v.Set("items", []string{r.FormValue("item")})
        v.Render("page")
        c.HTML(200, "list.tmpl", gin.H{"Title": c.Query("title")})
      }`));

  it('knows the requests of Echo, Fiber, chi and gorilla/mux, and no look-alike', () =>
    checkFlows(`
      //- main.go
      package main
      import ("net/http"; "os"; "github.com/go-chi/chi/v5"; "github.com/gofiber/fiber/v2"; "github.com/gorilla/mux"; "github.com/labstack/echo/v4")
      type Context struct{}
      func (Context) Param(name string) string { return name }
      func show(e echo.Context, f *fiber.Ctx, r *http.Request, own Context) {
        e.HTML(200, e.QueryParam("a")) // CWE-79
        f.SendFile(f.Params("a")) // CWE-22
        os.Open(chi.URLParam(r, "a")) // CWE-22
        os.Open(mux.Vars(r)["a"]) // CWE-22
        os.Open(own.Param("a"))
      }`));
});
