// A small Flask application for tests of the security scan. It has an SQL injection that spans two files, a similar
// route that is safe, and a Rust file, which the scan does not read.
export const VULNERABLE_APP = {
  'app/views.py': `from flask import request, redirect
from app.store import find

def user():
    name = request.args["name"]
    return find(name)

def safe():
    return redirect("/" + str(int(request.args["page"])))
`,
  'app/store.py': `import sqlite3

def find(name):
    sqlite3.connect("db").execute("SELECT * FROM users WHERE name = '" + name + "'")
`,
  'tool/main.rs': 'fn main() {}\n',
  'requirements.txt': 'flask==2.0.1\nrich\n',
};
