import assert from 'node:assert/strict';
import { servedTestFiles } from '../../src/security/served-files';
import { MemoryGraph } from '../support/graph';
import { checkFlows } from '../support/security';

describe('where untrusted data enters', () => {
  it("takes a Django view's path parameters from the route table, with their converters", () =>
    checkFlows(`
      //- shop/__init__.py
      //- shop/urls.py
      from django.urls import path, re_path
      from shop import views
      urlpatterns = [
          path("a/<int:number>/<name>", views.show, {"mode": "fixed"}),
          re_path(r"^b/(?P<code>[0-9]+)/(?P<rest>.+)$", views.Page.as_view()),
      ]
      //- shop/views.py
      import os
      from django.views import View
      def show(request, number, name, mode):
          os.system(f"{number} {mode}")
          os.system(name)  # CWE-78
          os.system(request.headers["X-Tool"])  # CWE-78
          helper(request, "fixed")
      def helper(request, text):
          os.system(text)
      class Page(View):
          def get(self, request, *args, **kwargs):
              os.system(kwargs["code"] + self.kwargs["code"])
              os.system(kwargs["rest"])  # CWE-78
              os.system(self.kwargs["rest"])  # CWE-78
    `));

  it('takes the fields of forms and serialisers, but not those that admit no text', () =>
    checkFlows(`
      //- forms.py
      from django import forms
      from rest_framework import serializers
      class Base(forms.Form):
          size = forms.IntegerField()
      class Label(Base):
          text = forms.CharField()
          colour = forms.ChoiceField(choices=COLOURS)
          code = forms.RegexField(r"^[a-z]+$")
          printer = forms.CharField()
          note = forms.CharField()
          def clean_printer(self):
              if self.cleaned_data["printer"] not in PRINTERS:
                  raise forms.ValidationError("unknown")
          def clean_note(self):
              return self.cleaned_data["note"].strip()
      class Job(serializers.Serializer):
          name = serializers.CharField()
          copies = serializers.IntegerField()
      //- views.py
      import os
      from django.views.generic import FormView
      from forms import Job, Label
      def label(request):
          form = Label(request.POST)
          data = form.cleaned_data
          os.system(f"{data['size']} {data['colour']} {data.get('code')} {data['printer']}")
          os.system("lp %(code)s -n %(size)d" % data)
          os.system("lp %(text)s" % data)  # CWE-78
          os.system(data["note"])  # CWE-78
      def job(request):
          job = Job(data=request.data)
          os.system(job.validated_data["copies"])
          os.system(job.validated_data["name"])  # CWE-78
      class Print(FormView):
          form_class = Label
          def form_valid(self, form):
              os.system(form.cleaned_data["size"])
              os.system(form.cleaned_data["text"])  # CWE-78
      //- pack.py
      import os
      from flask_wtf import FlaskForm
      from wtforms import SelectField, StringField
      from wtforms.validators import Regexp
      class Pack(FlaskForm):
          title = StringField("Title")
          name = StringField("Name", validators=[Regexp(r"^\\w+$")])
          kind = SelectField("Kind", choices=["a"])
      def pack():
          form = Pack()
          os.system(form.name.data + form.kind.data)
          os.system(form.title.data)  # CWE-78
    `));

  it("takes FastAPI's parameters, models and dependencies, with their declared constraints", () =>
    checkFlows(`
      //- api.py
      import os
      from enum import Enum
      from typing import Annotated, Literal
      from fastapi import Depends, FastAPI, Query
      from pydantic import BaseModel, Field
      app = FastAPI()
      NAME = r"^[a-z]+$"
      LONGEST: int = 40
      class Order(str, Enum):
          up = "up"
      Side = Literal["left", "right"]
      class ExportRequest(BaseModel):
          title: str = Field(max_length=LONGEST, default=Order.up.value)
          name: str = Field(pattern=NAME)
          count: int
          order: Order
          side: Side
      def chosen(folder: str):
          return "/srv/" + folder
      def fixed():
          return "/srv"
      Home = Annotated[str, Depends(fixed)]
      @app.post("/export")
      def export(body: ExportRequest, order: Order, home: Home, code: str = Query(pattern="^[0-9]+$"), folder=Depends(chosen)):
          os.system(f"{body.name} {body.count} {body.order.value} {body.side} {order} {code} {home}")
          os.system(body.title)  # CWE-78
          os.system(folder)  # CWE-78
          os.system(Order(body.title).value)
    `));

  it('takes what Next.js gives to routes, pages and actions', () =>
    checkFlows(`
      //- package.json
      { "dependencies": { "next": "15.0.0" } }
      //- app/test/[id]/route.js
      async function handle(incoming, context) {
        eval((await context.params).id); // CWE-94
        eval((await incoming.json()).code); // CWE-94
        eval(incoming.method);
        return Response.redirect(new URL('/login', incoming.url));
      }
      export { handle as POST };
      //- app/page.jsx
      export default async function Page(props) {
        eval((await props.searchParams).q); // CWE-94
        async function save(form) {
          'use server';
          eval(form.get('code')); // CWE-94
        }
        const local = (text) => eval(text);
      }
      export function Card({ params }) {
        eval(params.id);
      }
      //- app/actions.js
      'use server';
      export const rename = async (previous, name) => eval(name); // CWE-94
      function hidden(name) { eval(name); }
      //- pages/old.jsx
      export const getServerSideProps = async ({ query }) => eval(query.q); // CWE-94
      export default function Old({ url, params }) { eval(url + params); }
    `));

  it('takes the events of SvelteKit and React Router, and the location in a page', () =>
    checkFlows(`
      //- kit/package.json
      { "devDependencies": { "@sveltejs/kit": "2.0.0" } }
      //- kit/src/routes/+page.server.js
      import { redirect } from '@sveltejs/kit';
      export const actions = {
        default: async ({ request, url, locals }) => {
          eval((await request.formData()).get('code')); // CWE-94
          eval(locals.code);
          if (locals.back) redirect(303, url.pathname);
          redirect(303, url.searchParams.get('to') ?? '/'); // CWE-601
        },
      };
      //- kit/src/routes/+page.svelte
      <script>
        import { page } from '$app/stores';
        eval($page.url.searchParams.get('code')); // CWE-94
        fetch($page.params.address);
      </script>
      //- remix/package.json
      { "dependencies": { "@remix-run/react": "2.0.0" } }
      //- remix/app/routes/a.jsx
      import { redirect } from 'react-router';
      export const action = ({ params }) => redirect(params.to); // CWE-601
      export const loader = ({ params, context }) => eval(params.id) + // CWE-94
        eval(context.id);
      //- vue/view.js
      import { useRoute } from 'vue-router';
      const route = useRoute();
      location.href = route.query.to; // CWE-601
      location.href = route.name;
    `));

  it('takes messages from sockets, and the arguments of GraphQL, tRPC and hosted functions', () =>
    checkFlows(`
      //- package.json
      { "dependencies": { "socket.io": "4.0.0" } }
      //- chat.js
      const { run } = require('./run');
      module.exports = (socket) => {
        socket.on('say', (room, text) => eval(text)); // CWE-94
        socket.on('run', run);
        socket.on('disconnect', (reason) => eval(reason));
      };
      //- run.js
      exports.run = function (code) { eval(code); }; // CWE-94
      //- resolvers.js
      export const resolvers = {
        Query: { books: (parent, { title }, context) => [eval(title), // CWE-94
          eval(parent.id + context.id)] },
      };
      //- router.js
      import { initTRPC } from '@trpc/server';
      import { z } from 'zod';
      const t = initTRPC.create();
      export const list = t.procedure.input(z.object({ page: z.number(), word: z.string() })).query(({ input, ctx }) => {
        eval(input.page + ctx.id);
        eval(input.word); // CWE-94
      });
      //- lambda.js
      exports.handler = async (event) => {
        eval(event.requestContext.stage);
        eval(event.queryStringParameters.code); // CWE-94
      };
      //- function.py
      import graphene, json
      def lambda_handler(event, context):
          eval(json.loads(event["body"])["code"])  # CWE-94
          eval(event["stage"])
      class Query(graphene.ObjectType):
          def resolve_books(root, info, title):
              eval(info.context)
              eval(title)  # CWE-94
    `));

  it("takes Spring's forms, with their types and patterns", () =>
    checkFlows(`
      //- Search.java
      import jakarta.validation.constraints.Pattern;
      public class Search {
        enum Order { UP }
        private String word;
        private Integer page;
        private Order order;
        @Pattern(regexp = "[a-z]+")
        private String column;
        public String getWord() { return word; }
        public Integer getPage() { return page; }
        public Order getOrder() { return order; }
        public String getColumn() { return this.column; }
      }
      //- Api.java
      import org.springframework.ui.Model;
      import org.springframework.web.bind.annotation.*;
      @RestController
      class Api {
        @GetMapping("/a")
        void find(@Valid Search search, Model model, @RequestParam Search.Order order) throws Exception {
          Runtime.getRuntime().exec(search.getColumn() + search.getPage() + search.getOrder() + model + order);
          Runtime.getRuntime().exec(search.getWord()); // CWE-78
        }
      }
    `));

  it('finds no open redirect to the present address or to a fixed route', () =>
    checkFlows(`
      //- views.py
      from urllib.parse import parse_qs, urljoin, urlparse
      from django.http import HttpRequest
      from django.shortcuts import redirect
      from django.urls import reverse
      def parameter(address):
          return parse_qs(urlparse(address).query)["to"][0]
      def go(request: HttpRequest):
          redirect(request.get_full_path())
          redirect(request.path + "?" + request.GET.urlencode())
          redirect(request.META.get("HTTP_REFERER", "/"))
          redirect(reverse("shop:list") + request.GET["rest"])
          redirect(parameter(request.get_full_path()))  # CWE-601
          redirect(urljoin("https://example.com/", request.GET["to"]))  # CWE-601
      //- page.js
      const url = new URL(location.href);
      url.searchParams.set('q', location.hash);
      location.href = url.toString();
      location.href = location.href.split('#')[0];
      location.href = location.href.split('#')[1]; // CWE-601
      location.href = url.searchParams.get('to'); // CWE-601
    `));
});

describe('folders that only look like tests', () => {
  it('are served if the application leads to their routes', async () => {
    const { graph } = await MemoryGraph.of(`
      //- app.js
      const app = require('express')();
      app.use('/exams', require('./exams/test/index'));
      module.exports = app;
      //- exams/test/index.js
      module.exports = require('./routes');
      //- exams/test/routes.js
      const { grade } = require('./grading');
      module.exports = require('express').Router().get('/', grade);
      //- exams/test/grading.js
      exports.grade = () => {};
      //- test/server.js
      require('../app').get('/debug', () => {});
      //- shop/urls.py
      from django.urls import include, path
      urlpatterns = [path("t/", include("shop.tests.urls"))]
      //- shop/tests/urls.py
      from django.urls import path
      from shop.tests.views import show
      urlpatterns = [path("", show)]
      //- shop/tests/views.py
      def show(request): pass
      //- tests/urls.py
      from django.urls import path
      urlpatterns = [path("", lambda request: None)]
    `);
    assert.deepEqual([...servedTestFiles(graph)].sort(), [
      'exams/test/grading.js',
      'exams/test/routes.js',
      'shop/tests/urls.py',
      'shop/tests/views.py',
    ]);
    graph.close();
  });
});
