import { checkFlows } from '../support/security';

describe('raw output in templates', () => {
  it('in Jinja, through keywords, loops, inclusions and bases', () =>
    checkFlows(`
      //- app.py
      import bleach
      from flask import Flask, render_template, request
      app = Flask(__name__)
      def page(name, **context):
          return render_template(name, **context)
      @app.get("/")
      def find():
          q = request.args["q"]
          return render_template("find.html", q=q, tags=[q], clean=bleach.clean(q), hit={"term": q, "title": "a"})
      @app.get("/wrapped")
      def wrapped():
          return page("wrapped.html", q=request.args["q"]) + render_template("bare.html.j2", q=request.args["q"])
      //- templates/find.html
      {% extends "base.html" %}
      {{ q }} {{ q|e|safe }} {{ q|tojson|safe }} {{ clean|safe }} {{ hit.title|safe }} {{ other|safe }}
      {{ q|trim|safe }} CWE-79
      {{ ("<b>" ~ hit.term ~ "</b>")|safe }} CWE-79
      {% for tag in tags %}{{ tag|safe }}{% endfor %} CWE-79
      {% autoescape false %}{{ q }}{% endautoescape %} CWE-79
      {{ q }} {# {{ q|safe }} #} {{ q|own_filter|safe }}
      {% with label = q %}{% include "label.html" %}{% endwith %}
      {{ request.args.get("page")|safe }} CWE-79
      {{ request.args.page }} {{ request.endpoint|safe }}
      //- templates/base.html
      <title>{{ q|safe }}</title> CWE-79
      //- templates/label.html
      {{ label|safe }} CWE-79
      //- templates/wrapped.html
      {% include "inner.html" %}
      //- templates/inner.html
      {{ q|safe }} CWE-79
      //- templates/bare.html.j2
      {{ q }} CWE-79
      {{ q|e }}
      //- templates/unused.html
      {{ q|safe }}
    `));

  it('in Django, through a dictionary and get_context_data', () =>
    checkFlows(`
      //- shop/views.py
      from django.shortcuts import render
      from django.views.generic import TemplateView
      def find(request):
          context = {"title": "Find"}
          context["q"] = request.GET["q"]
          context.update({"echo": context["q"], "heading": "Find"})
          return render(request, "find.html", context)
      class Tag(TemplateView):
          template_name = "tag.html"
          def get_context_data(self, **kwargs):
              context = super().get_context_data(**kwargs)
              context["tag"] = self.request.GET["tag"]
              return context
      //- shop/templates/find.html
      {{ title|safe }} {{ q|linebreaksbr|safe }} {% include "row.html" only %}
      {{ echo|safe }} CWE-79
      {% autoescape off %}{{ q|escape }} {{ heading }} {{ footer }}
      {{ q }}{% endautoescape %} CWE-79
      //- shop/templates/row.html
      {{ q|safe }}
      //- shop/templates/tag.html
      {{ tag|safe }} CWE-79
      {{ q|safe }}
    `));

  it('in a Jinja environment that does not escape', () =>
    checkFlows(`
      //- bare.py
      from flask import request
      from jinja2 import Environment
      env = Environment()
      def show():
          return env.get_template("a.html").render(q=request.args["q"])
      //- escaping.py
      from flask import request
      from jinja2 import Environment
      env = Environment(autoescape=True)
      def show():
          return env.get_template("b.html").render(q=request.args["q"])
      //- templates/a.html
      {{ q }} CWE-79
      //- templates/b.html
      {{ q }}
    `));

  it('in Pug, EJS, Handlebars and Nunjucks', () =>
    checkFlows(`
      //- app.js
      const app = require('express')();
      app.use((req, res) => { res.locals.theme = req.query.theme; });
      app.get('/', (req, res) => {
        const context = { q: req.query.q, rows: [{ name: req.query.q, id: 1 }], title: 'a' };
        res.render('card', context);
        res.status(200).render('shop/list', context);
        res.render('note', context);
        res.render('page.njk', context);
      });
      //- views/card.pug
      p Dear #{q} !{title}
      p Dear !{q} CWE-79
      if q != title
        p= q
      each row in rows
        li!= row.name // CWE-79
        li!= row.id
      // A comment
        p!= q
      body(class!=theme) CWE-79
      //- views/shop/list.ejs
      <%= q %> <%- title %> <%- escapeHtml(q) %> <%# q %>
      <%- locals.q || '' %> CWE-79
      <% rows.forEach(function (row) { %><%- include('../partials/row', { label: row.name, id: row.id }) %><% }) %>
      //- views/partials/row.ejs
      <%- label %> CWE-79
      <%- id %>
      //- views/note.hbs
      {{q}} {{{title}}} {{!-- {{{q}}} --}}
      {{#each rows}}{{{id}}}
      {{{this.name}}}{{/each}} CWE-79
      {{> quote text=q}}
      //- views/partials/quote.hbs
      {{{text}}} CWE-79
      //- views/page.njk
      {{ q }}
      {{ q | safe }} CWE-79
    `));

  it('in Thymeleaf', () =>
    checkFlows(`
      //- Pets.java
      import org.springframework.stereotype.Controller;
      import org.springframework.ui.Model;
      import org.springframework.web.bind.annotation.*;
      @Controller
      class Pets {
        @GetMapping("/find")
        String find(@RequestParam String q, @ModelAttribute Pet pet, Model model) {
          model.addAttribute("q", q);
          model.addAttribute("title", "Pets");
          addHint(model, q);
          return "pets/find";
        }
        void addHint(Model model, String text) { model.addAttribute("hint", "<b>" + text); }
      }
      class Pet { String name; }
      //- templates/pets/find.html
      <p th:text="\${q}">[[\${q}]]</p> <p th:utext="\${title}"></p> <p th:utext="\${#strings.escapeXml(q)}"></p>
      <p th:utext="'For ' + \${q}"></p> CWE-79
      <p>[(\${hint})]</p> CWE-79
      <p th:utext="#{found(\${q})}"></p> CWE-79
      <p th:utext="\${pet.name}"></p> CWE-79
      <p th:utext="\${param.page}"></p> CWE-79
    `));
});

describe('raw output in components', () => {
  it('in Vue', () =>
    checkFlows(`
      //- Find.vue
      <template>
        <p v-html="q" /> <!-- CWE-79 -->
        <p v-html="later" /> <!-- CWE-79 -->
        <p v-html="clean" :title="q">{{ q }}</p>
        <p v-for="word in words" v-html="word" /> <!-- CWE-79 -->
        <find-note :note-text="q" title="a" />
      </template>
      <script setup>
      import DOMPurify from 'dompurify';
      import { computed, onMounted, ref } from 'vue';
      import FindNote from './FindNote.vue';
      const q = computed(() => location.hash);
      const clean = computed(() => DOMPurify.sanitize(q.value));
      const words = q.value.split(' ');
      const later = ref('');
      onMounted(() => { later.value = location.search; });
      </script>
      //- FindNote.vue
      <script setup>
      const props = defineProps(['noteText', 'title']);
      </script>
      <template>
        <p v-html="noteText" /> <!-- CWE-79 -->
        <p v-html="props.title" />
      </template>
    `));

  it('in Svelte, from the function that loads its data', () =>
    checkFlows(`
      //- src/routes/+page.js
      export function load() {
        return { q: location.hash, title: 'a' };
      }
      //- src/routes/+page.svelte
      <script>
        import Note from './Note.svelte';
        const { data } = $props();
        const text = $derived(data.q);
      </script>
      {@html data.q} <!-- CWE-79 -->
      {@html data.title} {data.q}
      <Note {text} title={data.title} />
      //- src/routes/Note.svelte
      <script>
        export let text, title;
      </script>
      {@html text} <!-- CWE-79 -->
      {@html title}
    `));

  it('in React, through props', () =>
    checkFlows(`
      //- find.tsx
      function Note({ text, title }: { text: string; title: string }) {
        const head = <b dangerouslySetInnerHTML={{ __html: title }}>{text}</b>;
        return <p dangerouslySetInnerHTML={{ __html: text }}>{head}</p>; // CWE-79
      }
      export const Find = () => <Note text={location.hash} title="a" />;
    `));
});

describe('results that a framework sends', () => {
  it('in NestJS and FastAPI', () =>
    checkFlows(`
      //- pages.ts
      import { Get, Query, Redirect, Render } from '@nestjs/common';
      export class Pages {
        @Get() @Redirect() away(@Query('to') to: string) { return { url: to }; } // CWE-601
        @Get() link(@Query('to') to: string) { return { url: to }; }
        @Get() page(@Query('q') q: string) { return '<p>' + q; } // CWE-79
        @Get() @Render('find') find(@Query('q') q: string) { return { q }; }
      }
      //- views/find.hbs
      {{{q}}} CWE-79
      //- app.py
      from fastapi import FastAPI
      from fastapi.responses import HTMLResponse
      app = FastAPI()
      @app.get("/a", response_class=HTMLResponse)
      def page(q: str):
          return f"<p>{q}"  # CWE-79
      @app.get("/b")
      def text(q: str):
          return f"<p>{q}"
    `));
});

describe('MyBatis', () => {
  it('splices a parameter in a mapper file or an annotation, and binds one with #', () =>
    checkFlows(`
      //- mapper/PetMapper.xml
      <mapper namespace="zoo.PetMapper">
        <sql id="order">order by \${sort}</sql> <!-- CWE-89 -->
        <select id="named">select * from \${table} where name = #{name} <!-- \${name} -->
          <if test="size > 0"><include refid="order"/></if>
        </select>
        <delete id="remove">
          <foreach collection="list" item="id">\${id}</foreach> <!-- CWE-89 -->
        </delete>
        <select id="unused">\${name}</select>
      </mapper>
      //- zoo/PetMapper.java
      package zoo;
      import org.apache.ibatis.annotations.*;
      interface PetMapper {
        String named(@Param("table") String from, String name, @Param("sort") String column);
        void remove(java.util.List<String> ids);
        @Select("select * from pet where kind = '\${kind}'") // CWE-89
        String ofKind(String kind);
        @Select("select * from pet where town = #{town}")
        String inTown(String town);
      }
      //- zoo/PetApi.java
      package zoo;
      import org.springframework.web.bind.annotation.*;
      class PetApi {
        PetMapper pets;
        @GetMapping("/pets")
        void find(@RequestParam String q, @RequestParam java.util.List<String> ids) {
          pets.named("pet", q, q);
          pets.remove(ids);
          pets.ofKind(q);
          pets.inTown(q);
        }
      }
    `));
});
